"""What the operator and staff have chosen about email."""

from django.conf import settings

from game.refusal import Refusal


def is_on() -> bool:
    """Whether the game has a mail server."""
    return bool(settings.EMAIL_HOST)


def check_on(instead: str) -> None:
    """Refuse if the game has no mail server. `instead` says what to do."""
    if not is_on():
        raise Refusal(f"This game does not send email. {instead}")
