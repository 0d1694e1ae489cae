"""Handing one email to the mail server. It runs off the reactor, and touches no game state."""

import contextlib
import smtplib

from django.core.mail import EmailMessage, get_connection

from world.core.outbox import Outcome

_LOGIN_NEEDED = 530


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
        return _judge(error)
    return Outcome("sent")


def _judge(error: Exception) -> Outcome:
    name = type(error).__name__
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return _answered(next(iter(error.recipients.values()))[0])
    if isinstance(error, smtplib.SMTPDataError):
        return _answered(error.smtp_code)
    if isinstance(error, smtplib.SMTPResponseException):
        return Outcome("failed", f"{name} {error.smtp_code}")
    if isinstance(error, OSError):
        return Outcome("failed", f"{name}: {error}")
    return Outcome("deferred", name)  # the email could not be encoded, so its tries must be limited


def _answered(code: int) -> Outcome:
    if code == _LOGIN_NEEDED:
        return Outcome("failed", f"SMTP {code}, a login or TLS is needed")
    return Outcome("refused" if code >= 500 else "deferred", f"SMTP {code}")
