"""The words of each email. But for the week's story, which is public, they hold no words from play."""

from collections.abc import Sequence
from email.message import Message
from email.policy import default
from email.utils import formataddr, make_msgid, parseaddr
from typing import Any

from django.conf import settings as django_settings
from django.core.mail import EmailMessage

from game.clock import exactly
from game.conflict import Person, Player
from game.text import listed, squeeze
from world.characters import lookup
from world.core import settings
from world.email import tokens
from world.models import EmailConfirmation, EmailWant
from world.story import chronicle

_STORY_ENTRIES = 20
_SENTENCES = {
    "move": "It is {name}'s move {where}.",
    "invited": "{name} is invited to play {where}.",
    "named": "{name} was named {where}.",
    "event": "{name} has signed up for an event that is about to start.",
}


class _Email(EmailMessage):
    stop_link = ""

    def message(self, *, policy: Any = default) -> Any:
        """Add the headers of RFC 8058. Python would fold a long link into encoded words, which no mail app follows."""
        message: Message = super().message(policy=policy.clone(refold_source="none"))
        if self.stop_link:
            message.set_raw("List-Unsubscribe", f"<{self.stop_link}>")
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return message


def wanted(account: int, address: str, gathered: Sequence[EmailWant]) -> EmailMessage:
    names = {each.id: each.name for each in lookup.characters_of(account)}
    lines = [
        _SENTENCES[each.why].format(
            name=names[each.character], where="in a room" if each.scene is None else f"in scene {each.scene}"
        )
        for each in gathered
    ]
    wanted = list(dict.fromkeys(names[each.character] for each in gathered))
    subject = f"{listed(wanted)} {'is' if len(wanted) == 1 else 'are'} wanted"
    stop_link = _link("email/stop/", tokens.for_stopping(account, address))
    email = _email(
        address,
        lines[0].removesuffix(".") if len(lines) == 1 else subject,
        "\n".join(lines),
        f"Come and play:\n{_link('play/')}",
        "You will get no more of these until you have been back, or a day has passed.\n"
        f"To stop them, type 'email/off' in the game, or follow this link:\n{stop_link}",
    )
    email.stop_link = stop_link
    return email


def story(account: int, address: str, week: int) -> EmailMessage:
    stop_link = _link("email/stop/", tokens.for_stopping(account, address))
    email = _email(
        address,
        chronicle.name_of(week),
        "\n".join(chronicle.as_lines(chronicle.between(*chronicle.span_of(week)), _STORY_ENTRIES)),
        f"Read it all:\n{_link(f'story/{week}/')}",
        f"To stop these, type 'email/off story' in the game, or follow this link:\n{stop_link}",
    )
    email.stop_link = stop_link
    return email


def confirmation(who: Person, waiting: EmailConfirmation) -> EmailMessage:
    return _email(
        waiting.address,
        "Confirm your address",
        f"The player of {who.name} on {_game()} gave this address.",
        f"If that is you, type this in the game:\n\n    email/confirm {tokens.code(waiting)}",
        f"Or follow this link:\n{_link('email/confirm/', tokens.for_confirming(waiting))}",
        f"Both work for {exactly(tokens.LIFETIME)}. If it is not you, do nothing, and the address is forgotten.",
    )


def reset(who: Player, address: str) -> EmailMessage:
    return _email(
        address,
        f"Reset {who.name}'s password",
        f"Someone asked to reset the password of {who.name} on {_game()}.",
        f"If it was you, choose a new one here:\n{_link('reset/', tokens.for_resetting(who, address))}",
        f"The link works once, for {exactly(tokens.LIFETIME)}. If it was not you, do nothing, "
        "and the password stays as it is.",
    )


def farewell(who: Person, address: str, *, is_replaced: bool) -> EmailMessage:
    """Tell an address that it is no longer an account's."""
    what = "replaced" if is_replaced else "removed"
    advice = (
        "someone knows your password. Tell the game's staff at once."
        if is_replaced
        else "someone has used your connection. Change your password, and give the address again."
    )
    return _email(
        address,
        f"{who.name}'s address was {what}",
        f"This address was {what} on the account of {who.name} on {_game()}. "
        "It gets no more email, and cannot reset the password.",
        f"If that was not your doing, {advice}\n{_link('play/')}",
    )


def _email(address: str, subject: str, *paragraphs: str) -> _Email:
    name, sender = parseaddr(django_settings.DEFAULT_FROM_EMAIL)
    return _Email(
        f"[{_game()}] {subject}",
        "\n\n".join(paragraphs) + "\n",
        formataddr((name or _game(), sender)),
        [address],
        # Django's own Message-ID would give away the machine's name.
        headers={"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=sender.split("@")[-1])},
    )


def _game() -> str:
    return squeeze(settings.rates()[settings.NAME])


def _link(path: str, token: str = "") -> str:
    """Make a link to the site. A token goes in the query, which the game never logs."""
    site: str = getattr(django_settings, "SAYSO_WEB_URL", "")
    return f"{site}/{path}?token={token}" if token else f"{site}/{path}"
