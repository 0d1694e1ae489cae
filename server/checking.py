"""`sayso check`: tries each thing that a game depends on, changes and sends nothing, and says what is wrong."""

import http.client
import smtplib
import sqlite3
import ssl
import urllib.error
import urllib.request
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509
from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname

from game.text import squeeze
from server import datafolder, mailserver, pairing, postgres, webhook_url
from server.site import Problem, Site, database_url
from server.supervisor import check_tls
from world.email import smtp
from world.staff.webhook import discord

_TIMEOUT = 15
_RENEWAL_IS_LATE = timedelta(days=10)
_UNSET = "not set."


def run(site: Site) -> bool:
    """Print a line for each thing. Returns whether all that are set up are well."""
    checks: dict[str, Callable[[Site], str]] = {
        "Database": _database,
        "Mail server": _mail_server,
        "Webhook": _webhook,
        "Public URL": _public_url,
        "Certificate": _certificate,
    }
    is_well = True
    for name, check in checks.items():
        try:
            print(f"{name}: {check(site)}", flush=True)
        except Problem as problem:
            print(f"{name}: PROBLEM. {problem}", flush=True)
            is_well = False
    return is_well


def _database(site: Site) -> str:
    if database_url():
        postgres.check_url(database_url())
        postgres.check_encoding()
        postgres.tools()
        if postgres.column("SELECT has_schema_privilege(current_schema(), 'CREATE')") != [True]:
            raise Problem(
                "The user in SAYSO_DATABASE_URL may not make tables. Make that user the database's owner."
            )
        has_game = postgres.has_table("world_profile")
        if has_game:
            datafolder.require_game(site)
            pairing.check(site)
    else:
        has_game = _is_sound_on_sqlite(site)
    if not has_game:
        datafolder.refuse_if_lost(site)
        return f"good. There is no game in {site.data} yet, and the first start makes one."
    datafolder.refuse_if_left_behind(site)
    return f"good, on {'PostgreSQL' if database_url() else 'SQLite'}."


def _is_sound_on_sqlite(site: Site) -> bool:
    """Whether there is a database. A damaged one is refused."""
    if not site.database.exists() or not site.database.stat().st_size:
        return False
    try:
        with datafolder.open_database(site) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot open {site.database}: {error}. Run this as the game's own user.") from None
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Problem(f"{site.database} is damaged ({squeeze(verdict)}). {datafolder.way_back(site)}")
    return True


def _mail_server(site: Site) -> str:
    """Log in, and begin an email from the game to itself. Many servers judge the sender only once they have both."""
    chosen = mailserver.django_settings(site)
    if not chosen["EMAIL_HOST"]:
        return _UNSET
    settings.configure(**chosen | {"EMAIL_TIMEOUT": _TIMEOUT})
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    try:
        with EmailBackend() as backend:
            assert backend.connection
            _begin_email(backend.connection, sender)
    except OSError as error:
        if advice := smtp.judge(error).advice or _unless_refused_as_a_recipient(error):
            advice = advice.removesuffix(f" {smtp.WHAT_HAPPENS}")
            raise Problem(f"{advice} The error was: {squeeze(smtp.reply_in(error)[1])[:300]}") from None
    return f"good. It accepts {sender} as the sender."


def _unless_refused_as_a_recipient(error: OSError) -> str:
    """The game's own address need have no mailbox, so a refusal to deliver to it is no fault."""
    return (
        ""
        if isinstance(error, smtplib.SMTPRecipientsRefused)
        else "The mail server is not taking email just now."
    )


def _begin_email(connection: smtplib.SMTP, address: str) -> None:
    connection.ehlo_or_helo_if_needed()
    code, words = connection.mail(address)
    if code >= 400:
        raise smtplib.SMTPSenderRefused(code, words, address)
    code, words = connection.rcpt(address)
    if code >= 400:
        raise smtplib.SMTPRecipientsRefused({address: (code, words)})


def _webhook(site: Site) -> str:
    if not (url := webhook_url.read()):
        return _UNSET
    if fault := discord.check(url):
        raise Problem(fault)
    return "good."


def _public_url(site: Site) -> str:
    if not site.public_url:
        return _UNSET
    page = f"{site.public_url}/health"
    try:
        with urllib.request.urlopen(page, timeout=_TIMEOUT) as response:
            said = response.read(200).strip()
    except urllib.error.HTTPError as error:
        raise Problem(f"{page} answers HTTP {error.code}. {_advice_on_status(site, error)}") from None
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error) if isinstance(error, urllib.error.URLError) else error
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise Problem(
                f"Browsers will not trust {site.public_url}: {cause.verify_message.rstrip('.')}. "
                "Give the proxy a current certificate for that name, with its whole chain."
            ) from None
        raise Problem(
            f"{page} cannot be reached ({squeeze(str(cause))}). Check the name's DNS, the firewall and the proxy."
        ) from None
    if said != b"ok":
        raise Problem(
            f"{page} is answered by something other than this game. Point the proxy at port {site.web_port}."
        )
    return "good."


def _advice_on_status(site: Site, error: urllib.error.HTTPError) -> str:
    if error.code == 503 and error.headers.get_content_type() == "text/plain":
        return f"The game says: {squeeze(error.read(500).decode(errors='replace'))}"
    if error.code == 400:
        return "Have the proxy pass on the Host header, and restart the game with this public URL."
    return f"Check that the game is running, and that the proxy passes requests to port {site.web_port}."


def _certificate(site: Site) -> str:
    check_tls(site)
    if not site.tls_cert:
        return _UNSET
    certificate = x509.load_pem_x509_certificates(Path(site.tls_cert).read_bytes())[0]
    until, now = certificate.not_valid_after_utc, datetime.now(UTC)
    if until < now:
        raise Problem(f"It expired on {until:%Y-%m-%d}. Renew it, and restart the game.")
    if name := site.hostname or urlsplit(site.public_url).hostname:
        try:
            verify_certificate_hostname(certificate, name)
        except (VerificationError, CertificateError, ValueError):
            raise Problem(
                f"It is not for {name}, so clients will refuse it. Get one for that name."
            ) from None
    if until - now < min(_RENEWAL_IS_LATE, (until - certificate.not_valid_before_utc) / 4):
        raise Problem(
            f"It expires on {until:%Y-%m-%d}. Check that its renewal works: Certbot needs port 80 open."
        )
    return f"good until {until:%Y-%m-%d}."
