"""Pages and the public channel. Neither is written to disk."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Line, notice, title
from game.text import listed
from world.characters import blocking, lookup
from world.core.transactions import Cached, saving
from world.models import Profile
from world.roleplay import speech
from world.stage import notify, sessions

_RECALLED = 20


@dataclass
class _Pager:
    wrote_to: list[Person] = field(default_factory=list)
    heard_from: list[Person] = field(default_factory=list)
    recent: deque[tuple[Person, Line]] = field(default_factory=lambda: deque(maxlen=_RECALLED))


_pagers: defaultdict[int, _Pager] = defaultdict(_Pager)
_channel: deque[tuple[Person, Line]] = deque(maxlen=_RECALLED)
_muted = Cached(lambda: set(Profile.objects.filter(on_channel=False).values_list("pk", flat=True)))


def page(who: Person, names: str, typed: str) -> None:
    """With no names, it goes to whoever was last paged, or else to whoever last paged."""
    pager = _pagers[who.id]
    _send(who, lookup.find_all(names, who) if names else pager.wrote_to or pager.heard_from, typed)


def reply(who: Person, typed: str) -> None:
    _send(who, _pagers[who.id].heard_from, typed)


def _send(who: Person, recipients: list[Person], typed: str) -> None:
    if not recipients:
        raise Refusal("There is nobody to answer yet. Type 'page <name> = <text>'.")
    text = speech.spoken(who.name, speech.words(typed, "page Bob = Hello."))
    for each in recipients:
        blocking.check_message(who, each)
        if not sessions.is_online(each.id):
            raise Refusal(
                f"{each.name} is not connected, so nothing was sent. Try 'mail {each.name} = <subject>/<text>'."
            )
    line = Line(text, "aside", f"Page to {listed(each.name for each in recipients)}")
    everyone = list(dict.fromkeys([who, *recipients]))
    _pagers[who.id].wrote_to = recipients
    for each in everyone:
        _pagers[each.id].recent.append((who, line))
        if each != who:
            _pagers[each.id].heard_from = [other for other in everyone if other != each]
    notify.tell((each.id for each in everyone), line)


def pages_of(who: Person, sender: Person | None = None) -> list[Line]:
    """The last few pages that someone sent or got, or those from one sender's account."""
    return [line for each, line in _pagers[who.id].recent if sender is None or each.account == sender.account]


def broadcast(who: Person, typed: str) -> None:
    if not is_listening(who):
        raise Refusal("You have left the channel. Type 'pub/on' to come back.")
    line = Line(speech.spoken(who.name, speech.words(typed, "pub Hello, all.")), "aside", "Public")
    _channel.append((who, line))
    listeners = (each.person for each in sessions.online())
    notify.tell(
        (each.id for each in listeners if is_listening(each) and not blocking.between(who, each)), line
    )


def recall(who: Person) -> list[Block]:
    lines = [line for speaker, line in _channel if not blocking.between(who, speaker)]
    return (
        [title("Lately on the public channel"), *lines]
        if lines
        else [notice("The public channel has been quiet.")]
    )


def is_listening(who: Person) -> bool:
    return who.id not in _muted()


@saving()
def listen(who: Person, *, on: bool) -> None:
    Profile.objects.filter(pk=who.id).update(on_channel=on)
    _muted.changed()
