"""`sayso check`, against stand-ins on loopback."""

import datetime
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.e2e.harness import free_ports, run
from tests.smtp import MailServer


@pytest.fixture
def web():
    """Answers every request with its `answer`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(server.answer[0])
            self.end_headers()
            self.wfile.write(server.answer[1])

        def log_message(self, *ignored):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        server.url = f"http://127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


@pytest.fixture
def mail():
    yield (server := MailServer().start())
    server.stop()


def certificate(folder, name, days):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    until = now + datetime.timedelta(days)
    made = x509.CertificateBuilder(
        subject, subject, key.public_key(), 1, until - datetime.timedelta(90), until
    )
    made = made.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := folder / "both.pem").write_bytes(made.public_bytes(pem) + private)
    return {"SAYSO_TLS_PORT": "4005", "SAYSO_TLS_CERT": str(path), "SAYSO_HOSTNAME": "game.example.org"}


def check(data, env):
    status, output = run("check", "--data", data, env=env)
    assert "Traceback" not in output and "the-secret" not in output, output
    return status, dict(line.split(": ", 1) for line in output.splitlines())


def test_a_running_game_with_all_its_services_passes_and_nothing_is_sent(server, mail, web, tmp_path):
    web.answer = 200, b'{"type": 1, "channel_id": "7"}'
    env = server.env | certificate(tmp_path, "game.example.org", 60)
    env |= {
        "SAYSO_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
        "SAYSO_WEBHOOK_URL": f"{web.url}/the-secret",
        "SAYSO_PUBLIC_URL": f"http://127.0.0.1:{server.port + 1}",
    }
    status, said = check(server.data, env)
    assert status == 0 and len(said) == 5 and all(each.startswith("good") for each in said.values()), said
    assert mail.tries == 1 and mail.inbox.empty()


def test_each_fault_is_named_and_none_hides_another(mail, web, tmp_path):
    (tmp_path / "sayso.sqlite3").write_text("These are not the tables. " * 100)
    web.answer, mail.answer = (404, b'{"code": 10015}'), "553 5.7.1 Sender address rejected"
    env = certificate(tmp_path, "other.example.org", 60) | {
        "SAYSO_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
        "SAYSO_WEBHOOK_URL": f"{web.url}/the-secret",
        "SAYSO_PUBLIC_URL": web.url,
    }
    status, said = check(tmp_path, env)
    assert status == 1 and "damaged" in said["Database"] and "no such webhook" in said["Webhook"]
    assert "SAYSO_EMAIL_FROM" in said["Mail server"] and "Sender address rejected" in said["Mail server"]
    assert "HTTP 404" in said["Public URL"] and "not for game.example.org" in said["Certificate"]


@pytest.mark.parametrize(("days", "answer"), [(-1, "expired"), (5, "port 80")])
def test_what_is_down_or_out_of_date_is_named(tmp_path, days, answer):
    closed = f"127.0.0.1:{free_ports(1)}"
    env = certificate(tmp_path, "game.example.org", days) | {
        "SAYSO_DATABASE_URL": f"postgresql://sayso:the-secret@{closed}/sayso",
        "SAYSO_EMAIL_URL": f"smtp://{closed}",
        "SAYSO_WEBHOOK_URL": f"http://{closed}/the-secret",
        "SAYSO_PUBLIC_URL": f"http://{closed}",
    }
    status, said = check(tmp_path, env)
    assert status == 1 and "Cannot open" in said.pop("Database") and answer in said.pop("Certificate")
    assert len(said) == 3 and all("cannot be reached" in each for each in said.values())
