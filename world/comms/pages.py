"""Pages: private messages between connected characters. They are not written to disk."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Line
from game.text import Prose, listed
from world.characters import blocking
from world.comms.chat_events import PageSent
from world.core.events import publish
from world.roleplay import speech
from world.stage import sessions

_RECALLED = 20


@dataclass
class _Pager:
    wrote_to: list[Person] = field(default_factory=list)
    heard_from: list[Person] = field(default_factory=list)
    recent: deque[tuple[Person, Line]] = field(default_factory=lambda: deque(maxlen=_RECALLED))


_pagers: defaultdict[int, _Pager] = defaultdict(_Pager)


def last_partners(who: Person) -> list[Person]:
    """Whoever someone last paged, or else whoever last paged them."""
    return _pagers[who.id].wrote_to or last_senders(who)


def last_senders(who: Person) -> list[Person]:
    """Everyone else on the last page that someone got."""
    return _pagers[who.id].heard_from


def send(who: Person, recipients: list[Person], words: Prose) -> None:
    if not recipients:
        raise Refusal("There is nobody to answer yet. Type 'page <name> = <text>'.")
    for each in recipients:
        blocking.check_message(who, each)
        if not sessions.is_online(each.id):
            raise Refusal(
                f"{each.name} is not connected, so nothing was sent. Try 'mail {each.name} = <subject>/<text>'."
            )
    line = Line(
        speech.spoken(who.name, words), "aside", f"Page to {listed(each.name for each in recipients)}"
    )
    everyone = list(dict.fromkeys([who, *recipients]))
    _pagers[who.id].wrote_to = recipients
    for each in everyone:
        _pagers[each.id].recent.append((who, line))
        if each != who:
            _pagers[each.id].heard_from = [other for other in everyone if other != each]
    publish(PageSent(who, recipients, line))


def pages_of(who: Person, sender: Person | None = None) -> list[Line]:
    """The last few pages that someone sent or got, or those from one sender's account."""
    return [line for each, line in _pagers[who.id].recent if sender is None or each.account == sender.account]
