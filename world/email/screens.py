"""A player's own email settings, as screens."""

from game.conflict import Player
from game.screen import Block, Grid, Hint, Line, notice, title
from world.email import addresses, setup
from world.models import EmailAccount

RESET_ASKED = (
    "If that character has a confirmed email address, a link to reset the password is on its way there. "
    "If none comes, look in your spam folder, and then ask the game's staff."
)
"""The one answer to every request for a reset."""

_MEANINGS = {
    "move": "It is your move",
    "invited": "You are invited to a scene",
    "named": "Someone names you",
    "event": "An event that you signed up for is an hour away",
}
_CONFIRM = Hint("email/confirm <code>", "Confirm it with the code in the email, or follow the link there.")


def reasons(row: EmailAccount) -> list[tuple[str, bool, str]]:
    """Each reason for an email, with whether it is on, and what it means."""
    found = [(why, why not in row.muted, meaning) for why, meaning in _MEANINGS.items()]
    return [*found, ("story", row.wants_story, "A game week has ended, even if you are not away")]


def status(who: Player) -> list[Block]:
    row, waiting = addresses.confirmed(who), addresses.unconfirmed(who)
    blocks: list[Block] = [title("Email")]
    if not setup.is_on():
        blocks.append(Line("This game does not send email."))
    elif row is None and waiting is None:
        blocks += [
            Line(
                "Give an address to hear when you are wanted while away, and to reset a forgotten password."
            ),
            Hint("email <address> = <password>", "Give one. No other player sees it."),
        ]
    if row:
        rows = [(why, "on" if is_on else "off", meaning) for why, is_on, meaning in reasons(row)]
        blocks += [
            Line(row.address, label="Address"),
            Grid(("Reason", "Email", "When you are away and"), rows),
            Hint("email/on <reasons>", "Start some, or with no reason, all but story."),
            Hint("email/off <reasons>", "Stop some, or with no reason, all."),
        ]
    if waiting:
        state = "is waiting to be sent" if waiting.expires is None else "has been sent"
        blocks += [Line(f"{waiting.address}. Its code {state}.", label="Unconfirmed"), _CONFIRM]
    if row or waiting:
        blocks.append(Hint("email/remove", "Have the game forget your address."))
    return blocks


def offered(address: str) -> list[Block]:
    return [notice(f"An email is on its way to {address}."), _CONFIRM]


def confirmed() -> Line:
    return notice("Your email address is confirmed. Type 'email' to see or choose what it gets.")


def refused() -> Line:
    return notice(
        "An email to you could not be delivered. Type 'email' to check your address or give another."
    )
