import ssl
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from server import mailserver
from server.site import Problem, Site
from tests.e2e.test_hosting import certificate  # noqa: F401
from tests.smtp import MailServer
from world.email import smtp


@pytest.fixture
def read(monkeypatch):
    def read(url, sender="", **site):
        monkeypatch.setenv("SAYSO_EMAIL_URL", url)
        monkeypatch.setenv("SAYSO_EMAIL_FROM", sender)
        return mailserver.django_settings(Site(Path("data"), **site))

    return read


@pytest.mark.parametrize(
    "url",
    [
        "localhost:25",
        "http://me:hunter2@localhost",
        "smtp://",
        "smtp://localhost:port",
        "smtp://localhost:0",
        "smtp://[::1",
        "smtp://a..b",
        "smtp://me@localhost",
        "smtp://me:hunter2/x@localhost",
        "smtp://me:hunter2%C3%A9@localhost",
        "smtp://localhost?tls=1",
    ],
)
def test_a_malformed_url_is_refused_and_not_repeated(read, url):
    with pytest.raises(Problem, match="SAYSO_EMAIL_URL must look like") as problem:
        read(url)
    assert "hunter2" not in str(problem.value)


def test_the_defaults(read):
    ports = [read(f"{each}://localhost")["EMAIL_PORT"] for each in ("smtp", "smtp+starttls", "smtps")]
    assert ports == [25, 587, 465]
    assert read("smtp://localhost")["DEFAULT_FROM_EMAIL"] == "noreply@localhost"
    public = read("smtp://localhost", public_url="https://game.example.org")
    assert public["DEFAULT_FROM_EMAIL"] == "noreply@game.example.org"
    assert public["SAYSO_WEB_URL"] == "https://game.example.org"


def test_the_sender_is_checked(read):
    assert read("smtp://localhost", "Us <us@example.org>")["DEFAULT_FROM_EMAIL"] == "Us <us@example.org>"
    with pytest.raises(Problem, match="SAYSO_EMAIL_FROM"):
        read("smtp://localhost", "us")


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+starttls", "smtps"])
def test_tls_and_a_login(read, settings, monkeypatch, certificate, scheme):  # noqa: F811
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*certificate)
    # aiosmtpd counts only STARTTLS as TLS.
    tls = (
        {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    )

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"me@example.org", b"p/w"), handled=False)

    def send(login):
        for name, value in read(f"{scheme}://{login}@localhost:{post.port}").items():
            setattr(settings, name, value)
        return smtp.send(EmailMessage("Hello", "Hello.", to=["ann@example.org"]))

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    post = MailServer(authenticator=check, auth_required=True, **tls).start()
    try:
        assert "CERTIFICATE_VERIFY_FAILED" in send("me%40example.org:p%2Fw").detail
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        refused = send("me:wrong")
        assert (refused.result, refused.detail) == ("failed", "SMTPAuthenticationError 535")
        assert "user or password in SAYSO_EMAIL_URL" in refused.advice
        assert send("me%40example.org:p%2Fw").result == "sent"
        assert post.next().recipients == ["ann@example.org"]
    finally:
        post.stop()
