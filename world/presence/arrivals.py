"""What happens when a character logs in, logs out, enters a room or leaves it."""

from game.conflict import Person
from game.screen import Block, Hint, heading, notice
from game.text import count
from game.triggers.situation import TriggerEvent
from world.characters import seats, sheets
from world.comms import boards, mail, requests
from world.conflicts import conflict_store, records
from world.core import clock, events
from world.core.transactions import saving
from world.models import Profile
from world.presence import looking
from world.roleplay import recap, speech
from world.stage import notify, rooms, sessions

_REPLAYED = 20


def logged_in(who: Person, *, first_connection: bool) -> list[Block]:
    """Returns what the new connection should read."""
    here = rooms.room_of(who.id)
    if first_connection:
        _tell_others(who, here.id, f"{who.name} has connected.")
    _send_surroundings(who)
    return [
        *looking.room(who),
        *_catch_up(who, replay=first_connection),
        *notify.collect(who.id),
        *_unread(who),
        *records.in_view(who),
    ]


def _catch_up(who: Person, *, replay: bool) -> list[Block]:
    """Someone whose connection dropped mid-scene reads what they missed. A newcomer is told how to."""
    missed = recap.missed(who)
    if not missed:
        return []
    if replay and len(missed) < len(recap.recent(who)):
        return [heading("What you missed"), *recap.replay(missed[-_REPLAYED:])]
    return [Hint("recap", "Catch up on the scene here.")]


def _unread(who: Person) -> list[Block]:
    waiting = {
        "mail": (mail.unread(who), "letter"),
        "bb/next": (boards.unread(who).count(), "post"),
        "request": (requests.unread(who), "request"),
    }
    return [Hint(verb, f"You have {count(n, 'unread ' + noun)}.") for verb, (n, noun) in waiting.items() if n]


def send_state(who: Person) -> None:
    _send_surroundings(who)
    records.in_view(who)


def _send_surroundings(who: Person) -> None:
    notify.push([who.id], "clock", clock.state())
    sheets.send_state(who.id)
    looking.send_room(who)


@saving()
def logged_out(who: Person, room: int | None) -> None:
    Profile.objects.filter(pk=who.id).update(last_seen=clock.wall())
    if room is not None:
        _tell_others(who, room, f"{who.name} has disconnected.")
        _thinned(room)


def leaving(who: Person, destination: str) -> None:
    _tell_others(who, rooms.room_of(who.id).id, f"{speech.display_name(who)} leaves for {destination}.")


def arrived(who: Person, origin: int | None) -> None:
    here = rooms.room_of(who.id)
    before = rooms.info(origin) if origin else None
    name = speech.display_name(who)
    if before:
        _thinned(before.id)
    _tell_others(who, here.id, f"{name} arrives from {before.name}." if before else f"{name} arrives.")
    notify.tell([who.id], *looking.room(who), *_catch_up(who, replay=False))
    looking.send_room(who)
    if here.ruleset and (before is None or before.ruleset is not here.ruleset):
        sheets.send_state(who.id)
    join_bystanders(who)
    if before:
        events.happen(before.id, TriggerEvent("leave", who))
    events.happen(here.id, TriggerEvent("enter", who))


def join_bystanders(who: Person) -> None:
    """Someone who has just arrived, or just got a sheet, sees what they could help with here."""
    if not seats.of(who.id) and (board := records.in_view(who)):
        notify.tell([who.id], *board)
        conflict_store.recheck_waiting(rooms.room_of(who.id).id)


def _tell_others(who: Person, room: int, text: str) -> None:
    others = [each for each in sessions.present_ids(room) if each != who.id]
    notify.tell(others, notice(text))


def _thinned(room: int) -> None:
    conflict_store.recheck_waiting(room)
    looking.send_people(room)
