"""Web Push, against a stand-in for a push service that decrypts what it gets."""

import json
import queue
import ssl
import subprocess
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid02

from tests.crawl import logged_in
from world.models import Outgoing, PushDevice
from world.push import devices, keys, sending

BROWSERS_KEY, SECRET = ec.generate_private_key(ec.SECP256R1()), b"sixteen-byte-key"


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        notice = json.loads(http_ece.decrypt(body, private_key=BROWSERS_KEY, auth_secret=SECRET))
        self.server.got.put((self.path, self.headers, notice))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "cert.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push -days 36500"
    subprocess.run(
        [*making.split(), "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.got, server.status, server.host = queue.Queue(), 201, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name, value in (
            ("SAYSO_PUSH_HOSTS", server.host),
            ("REQUESTS_CA_BUNDLE", certificate),
            ("NO_PROXY", "*"),
        ):
            monkeypatch.setenv(name, str(value))
        monkeypatch.setattr(sending.sender, "attempt", None)
        monkeypatch.setattr(sending.sender, "not_before", 0)
        yield server
        server.shutdown()


@pytest.fixture
def phone(game, ann, service):
    game.wait("1m")
    point = BROWSERS_KEY.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    encoded = {
        name: urlsafe_b64encode(each).decode().rstrip("=")
        for name, each in (("p256dh", point), ("auth", SECRET))
    }
    phone = logged_in("Ann")
    assert phone.post("/push/", {"endpoint": f"https://{service.host}/ann", **encoded}).status_code == 204
    return phone


def deliver(game):
    game.tick()
    if attempt := sending.sender.attempt:
        attempt.outcome.result(30)
        game.tick()


def test_an_invitation_is_pushed_signed_and_with_no_words_from_play(game, ann, bob, service, phone):
    ann.leave()
    bob.does("scene/start The Secret Tryst", "scene/invite Ann")
    deliver(game)
    _, headers, notice = service.got.get_nowait()
    assert notice == {"title": "Sayso", "body": "You are invited to play, in scene 1.", "scene": 1}
    assert keys.public() in headers["Authorization"] and Vapid02.verify(headers["Authorization"])
    assert keys.public() in phone.get("/play/").content.decode() and not Outgoing.objects.exists()


@pytest.mark.parametrize(("acts", "pushes"), [(True, 0), (False, 1)])
def test_someone_who_is_connected_is_pushed_only_if_they_do_not_act(
    game, ann, bob, service, phone, acts, pushes
):
    ann.does("narrate The door is shut.")
    bob.does("challenge Ann/physical = It is open.")
    game.wait("30s")
    if acts:
        ann.session.update_session_counters()
    game.wait("31s")
    deliver(game)
    assert service.got.qsize() == pushes


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (307, True), (503, True)])
def test_a_device_that_is_gone_is_forgotten_and_no_redirect_is_followed(
    game, ann, bob, service, phone, status, is_kept
):
    service.status = status
    ann.leave()
    bob.does("scene/start Tea", "scene/invite Ann")
    deliver(game)
    assert service.got.qsize() == 1 and PushDevice.objects.exists() == is_kept


def test_logging_out_ends_it(phone):
    phone.post("/logout/")
    assert not PushDevice.objects.exists()


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
    ],
)
def test_only_a_known_service_is_taken(endpoint, is_allowed):
    assert devices.is_allowed(endpoint) == is_allowed
