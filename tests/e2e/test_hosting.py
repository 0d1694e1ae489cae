"""The steps of docs/hosting.md, with its own nginx configuration."""

import contextlib
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request

import pytest

from tests.e2e.harness import MSSP, PASSWORD, PATIENCE, ROOT, WebSocket, free_ports, run, sayso

GUIDE = (ROOT / "docs" / "hosting.md").read_text()
SECRET = "only-in-the-link"


def needs(program):
    if not (path := shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH.")
    return path


@pytest.fixture
def certificate(tmp_path):
    cert, key = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    request = [
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=localhost",
        "-addext",
        "subjectAltName=DNS:localhost",
    ]
    subprocess.run(
        [needs("openssl"), *request, "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    return cert, key


@contextlib.contextmanager
def nginx(folder, game_port, port):
    site = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    swaps = {
        "443": f"127.0.0.1:{port}",
        "/etc/sayso": folder,
        "/var/log/nginx": folder,
        "game.example.org": "localhost",
        ":4001": f":{game_port + 1}",
        ":4002": f":{game_port + 2}",
    }
    site = re.sub("|".join(swaps), lambda found: str(swaps[found[0]]), site)
    temporary = "".join(
        f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/nginx.pid; events {{}} http {{ access_log {folder}/access.log; {temporary} {site} }}"
    )
    process = subprocess.Popen([needs("nginx"), "-e", folder / "nginx.log", "-c", folder / "nginx.conf"])
    try:
        give_up = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < give_up and not (folder / "nginx.pid").exists():
            time.sleep(0.05)  # nginx announces nothing; its pid file appears once it listens
        yield
    finally:
        process.terminate()
        process.wait()


def follow_secret_links(browser, url):
    for path in (
        "reset/?token",
        "email/confirm/?token",
        "email/stop/?token",
        "signup/?invitation",
        "gone/?token",
    ):
        link = f"{url}/{path}={SECRET}"
        try:
            browser.open(urllib.request.Request(link, headers={"Referer": link})).close()
        except urllib.error.HTTPError as refusal:
            refusal.close()


def test_tls_for_telnet_and_the_web_behind_nginx_with_the_real_client_address(
    own_server, certificate, tmp_path
):
    (cert, key), https = certificate, free_ports()
    url = f"https://localhost:{https}"
    server = own_server(
        "--hostname",
        "localhost",
        "--public-url",
        url,
        "--tls-port",
        https + 1,
        "--tls-cert",
        cert,
        "--tls-key",
        key,
    )
    assert url in server.start().printed[-1]
    trust = ssl.create_default_context(cafile=cert)

    server.port, plain = https + 1, server.port
    secure = server.player("Ann", wrap=lambda each: trust.wrap_socket(each, server_hostname="localhost"))
    assert '"Zoë"' in secure.do("say Zoë") and "Clock" in secure.state
    server.port = plain
    assert b"\1SSL\2%d\1" % (https + 1) in server.connect(accepts=(MSSP,)).subnegotiated[MSSP]

    with nginx(tmp_path, server.port, https):
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=trust),
            urllib.request.HTTPCookieProcessor(),
        )
        assert browser.open(f"{url}/health").read() == b"ok\n"
        follow_secret_links(browser, url)
        token = re.search(
            r'name="csrfmiddlewaretoken" value="(\w+)"', browser.open(f"{url}/login/").read().decode()
        )[1]
        form = urllib.parse.urlencode(
            {"name": "Ann", "password": PASSWORD, "csrfmiddlewaretoken": token}
        ).encode()
        page = browser.open(urllib.request.Request(f"{url}/login/", form, {"Origin": url})).read().decode()
        assert f'data-socket="wss://localhost:{https}/ws"' in page

        from_elsewhere = socket.create_connection(("127.0.0.1", https), source_address=("127.0.0.7", 0))
        forged = {"X-Forwarded-For": "127.0.0.66"}
        client = server.connect(
            WebSocket,
            url=f"wss://localhost:{https}/ws",
            sock=from_elsewhere,
            ssl=trust,
            origin=url,
            additional_headers=forged,
        )
        client.send("connect Ann not-the-password")
        client.send(f"connect Ann {PASSWORD}")
        client.expect("Here: Ann")
    secure.do("city")
    for line in ("chargen/quick", "attack Sergeant/social", "bid all", "ready"):
        secure.do(line)
    log = server.log()
    assert SECRET not in log
    assert "127.0.0.7" in log and "127.0.0.66" not in log
    assert not any(
        each in log for each in (PASSWORD, "not-the-password", secure.conflict["seed"], "Traceback")
    )


def test_nginx_logs_no_secret_from_a_link_even_while_the_game_is_down(certificate, tmp_path):
    port, trust = free_ports(), ssl.create_default_context(cafile=certificate[0])
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
    )
    with nginx(tmp_path, port, port + 5):
        follow_secret_links(browser, f"https://localhost:{port + 5}")
    logged = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert '"GET /reset/" 502' in logged and SECRET not in logged


def test_a_bad_certificate_gets_one_clear_line(tmp_path):
    (tmp_path / "bad.pem").write_text("not a certificate")
    port = free_ports()
    status, output = run(
        "--data", tmp_path, "--port", port, "--tls-port", port + 5, "--tls-cert", tmp_path / "bad.pem"
    )
    assert (status, output.count("\n")) == (1, 1) and "PEM" in output


def test_the_first_password_is_not_written_to_the_journal(tmp_path):
    reading, writing = os.pipe()
    stream = os.fstat(writing)
    env = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}", "SAYSO_ADMIN_PASSWORD": None}
    with (
        open(reading) as journal,
        sayso("--data", tmp_path, "--port", free_ports(), env=env, stdout=writing) as game,
    ):
        os.close(writing)
        created = next((line for line in journal if "Created the account" in line), "")
        game.terminate()
    assert "sayso password admin" in created and "shown only" not in created
