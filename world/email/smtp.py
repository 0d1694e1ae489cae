"""Handing one email to the mail server. It runs off the reactor, and touches no game state."""

import contextlib
import re
import smtplib
import ssl

from django.core.mail import EmailMessage, get_connection

from world.core.outcome import Outcome

_LOGIN_NEEDED = 530
_NO_SUCH_MAILBOX = (550, 551, 552, 553)
_ENHANCED_CODE = re.compile(r"[45]\.([0-9]{1,3})\.([0-9]{1,3})\b")
_BAD_SENDER = (("1", "7"), ("1", "8"))
"""In RFC 3463, subjects 1 and 2 are the recipient's address and mailbox, but for these two."""
_ABOUT_THE_SENDER = re.compile(r"\bsender\b|\brelay", re.IGNORECASE)
WHAT_HAPPENS = "Emails are kept and tried again. 'sayso check' shows the server's own words."


def send(email: EmailMessage) -> Outcome:
    try:
        connection = get_connection()
        try:
            connection.open()
            connection.send_messages([email])
        finally:
            with contextlib.suppress(OSError):  # an email that was taken is sent, however the goodbye goes
                connection.close()
    except Exception as error:
        return judge(error)
    return Outcome("sent")


def judge(error: Exception) -> Outcome:
    """Say what an error means, and whose fault it is."""
    name = type(error).__name__
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError | smtplib.SMTPSenderRefused):
        return _refusal(error)
    if isinstance(error, smtplib.SMTPAuthenticationError) and error.smtp_code >= 500:
        return _failure(
            f"{name} {error.smtp_code}", "refuses the user or password in SAYSO_EMAIL_URL. Correct them"
        )
    if isinstance(error, smtplib.SMTPResponseException):
        return Outcome("failed", f"{name} {error.smtp_code}")
    if isinstance(error, ssl.SSLCertVerificationError):
        return _failure(
            f"{name}: {error}",
            "has a certificate that is not trusted. Use the name on it in SAYSO_EMAIL_URL, or set SSL_CERT_FILE",
        )
    if isinstance(error, ssl.SSLError | smtplib.SMTPNotSupportedError):
        return _failure(
            f"{name}: {error}",
            "does not offer the TLS or the login that SAYSO_EMAIL_URL asks for. Check its scheme and port",
        )
    if isinstance(error, OSError):
        return _failure(
            f"{name}: {error}",
            "cannot be reached. Check that it is up, and the host and port in SAYSO_EMAIL_URL",
        )
    return Outcome("deferred", name)  # the email could not be encoded, so its tries must be limited


def reply_in(error: Exception) -> tuple[int, str]:
    """The code and the words with which the server refused. The words may quote a player's address."""
    code, words = 0, str(error).encode()
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException) and isinstance(error.smtp_error, bytes):
        code, words = error.smtp_code, error.smtp_error
    return code, words.decode(errors="replace")


def _failure(detail: str, what: str) -> Outcome:
    return Outcome("failed", detail, advice=f"The mail server {what}. {WHAT_HAPPENS}")


def _refusal(error: Exception) -> Outcome:
    """Judge a refusal by its enhanced code, since servers put off refusing a sender until RCPT or DATA."""
    code, words = reply_in(error)
    enhanced = _ENHANCED_CODE.match(words)
    detail = f"SMTP {code} {enhanced[0]}" if enhanced else f"SMTP {code}"
    if code == _LOGIN_NEEDED:
        return _failure(
            detail, "wants a login or TLS. Use smtp+starttls://user:password@host in SAYSO_EMAIL_URL"
        )
    if isinstance(error, smtplib.SMTPSenderRefused):
        return _failure(
            detail, f"refuses the sender ({detail}). Set SAYSO_EMAIL_FROM to an address that it sends for"
        )
    if _ABOUT_THE_SENDER.search(re.sub(r"\S+@\S+", "", words)):
        is_about_address = False
    elif enhanced:
        is_about_address = enhanced[1] in ("1", "2") and enhanced.groups() not in _BAD_SENDER
    else:
        is_about_address = isinstance(error, smtplib.SMTPRecipientsRefused) and (
            code < 500 or code in _NO_SUCH_MAILBOX
        )
    if is_about_address:
        return Outcome("refused" if code >= 500 else "deferred", detail)
    advice = (
        f"The mail server will not send the game's email ({detail}). Check that it sends for SAYSO_EMAIL_FROM, that "
        f"it relays for this machine or login, and that the account is within its limits. {WHAT_HAPPENS}"
    )
    return Outcome("deferred", detail, advice=advice)
