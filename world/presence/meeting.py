"""Two characters agree to meet, and one is moved to the other."""

from game.clock import MINUTE
from game.conflict import Person, Player
from game.refusal import Refusal
from world.characters import blocking, restrictions
from world.core import clock
from world.core.events import publish
from world.presence.events import AskedToMeet
from world.stage import rooms, sessions

WAITS = 15 * MINUTE

_asked: dict[tuple[int, int], float] = {}
"""When each character asked each other. A reload forgets them, and they are soon asked again."""


def _forget_stale() -> None:
    for pair in [pair for pair, when in _asked.items() if when < clock.elapsed() - WAITS]:
        del _asked[pair]


def askers_of(who: Person) -> list[Person]:
    """Those who are connected and have asked to meet someone."""
    _forget_stale()
    present = (sessions.presence(asker) for asker, asked in _asked if asked == who.id)
    return [each.person for each in present if each and not blocking.between(who, each.person)]


def ask(who: Player, other: Player) -> None:
    restrictions.check_unmuted(who.account)
    blocking.check(who, other)
    if not sessions.is_online(other.id):
        raise Refusal(f"{other.name} is not connected. A page would wait for them.")
    if rooms.room_of(who.id) == rooms.room_of(other.id):
        raise Refusal(f"{other.name} is here already.")
    if who in askers_of(other):
        raise Refusal(f"You have asked {other.name} already.")
    _asked[who.id, other.id] = clock.elapsed()
    publish(AskedToMeet(who, other, rooms.room_of(who.id)))


def accept(who: Person, asker: Person, *, is_going: bool) -> None:
    """Go to one of `askers_of`, or bring them. Nobody is moved past a lock that would stop them."""
    traveller, host = (who, asker) if is_going else (asker, who)
    there = rooms.room_of(host.id)
    if rooms.room_of(traveller.id) == there:
        raise Refusal(f"{asker.name} is here already.")
    if rooms.is_behind_a_lock(there.id, traveller.id):
        raise Refusal(f"{there.name} is behind a lock that stops {traveller.name}. Meet somewhere else.")
    rooms.teleport(traveller.id, there.id)
    del _asked[asker.id, who.id]
