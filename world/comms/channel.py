"""The public channel. Its lines are not written to disk."""

from collections import deque

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Line
from game.text import Prose
from world.characters import blocking
from world.comms.chat_events import ChannelSpoken
from world.core.events import publish
from world.core.transactions import Cached, saving
from world.models import Profile
from world.roleplay import speech

_RECALLED = 20
_channel: deque[tuple[Person, Line]] = deque(maxlen=_RECALLED)
_muted = Cached(lambda: set(Profile.objects.filter(on_channel=False).values_list("pk", flat=True)))


def speak(who: Person, words: Prose) -> None:
    if not is_listening(who):
        raise Refusal("You have left the channel. Type 'pub/on' to come back.")
    line = Line(speech.spoken(who.name, words), "aside", "Public")
    _channel.append((who, line))
    publish(ChannelSpoken(who, line))


def recent(who: Person) -> list[Line]:
    """The last few lines, without those from across a block."""
    return [line for speaker, line in _channel if not blocking.between(who, speaker)]


def is_listening(who: Person) -> bool:
    return who.id not in _muted()


@saving()
def listen(who: Person, *, on: bool) -> None:
    Profile.objects.filter(pk=who.id).update(on_channel=on)
    _muted.changed()
