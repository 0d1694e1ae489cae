"""Telling a room who comes and goes, and showing a newcomer what is going on in it."""

from game.clock import MINUTE
from game.conflict import Person
from game.screen import Hint, faint, notice
from world.characters import status
from world.conflicts import playing
from world.core import clock, ticker
from world.core.app import App
from world.models import Profile
from world.presence import arrivals, client_state, events, leaving, logins, looking, screens, watching
from world.roleplay import line_kinds, recap, scenes, speech
from world.roleplay.events import FocusMoved, LineAdded
from world.roleplay.scenes import Scene
from world.stage import notify, rooms, sessions


def register(app: App) -> None:
    app.listener(events.Connected, _connected)
    app.listener(events.ConnectionClosed, _connection_closed)
    app.listener(events.Disconnected, _disconnected)
    app.listener(events.Leaving, _leaving)
    app.listener(events.Arrived, _arrived)
    app.listener(FocusMoved, _focus_moved)
    app.listener(events.RoomChanged, lambda event: client_state.room_changed(event.room))
    app.listener(events.AskedToMeet, _tell_of_asking)
    app.listener(LineAdded, _end_afk)
    app.job(logins.end_outdated, every=5)
    app.job(logins.expire, every=MINUTE)
    app.job(_delete_those_who_waited, every=1)


def _delete_those_who_waited() -> None:
    ticker.handle_each(Profile.objects.filter(deletion_due__lte=clock.now()), leaving.try_again)


def _connected(event: events.Connected) -> None:
    if event.is_first:
        _tell_others(event.who, scenes.of_room(event.room), f"{event.who.name} has connected.")
        _tell_watchers(event.who, scenes.of_room(event.room), "connected")
    if leaving.call_off(event.who):
        notify.tell(
            [event.who.id],
            notice(f"You are playing {event.who.name} again, so their deletion is called off."),
        )
    client_state.send_state(event.who)


def _connection_closed(event: events.ConnectionClosed) -> None:
    if event.focus:
        playing.recheck_waiting(scenes.started(event.focus))
    elif sessions.is_online(event.who.id) and (here := rooms.find_room_of(event.who.id)):
        _someone_left(scenes.of_room(here))


def _disconnected(event: events.Disconnected) -> None:
    scene = scenes.of_room_id(event.room)
    _tell_others(event.who, scene, f"{event.who.name} has disconnected.")
    _tell_watchers(event.who, scene, "disconnected")
    _someone_left(scene)


def _leaving(event: events.Leaving) -> None:
    scene = scenes.of_room(event.room)
    _tell_others(event.who, scene, f"{speech.name_in(scene, event.who)} leaves for {event.destination}.")


def _arrived(event: events.Arrived) -> None:
    who, origin, scene = event.who, event.origin, scenes.of_room(event.room)
    name = speech.name_in(scene, who)
    if origin:
        _someone_left(scenes.of_room(origin))
    _tell_others(who, scene, f"{name} arrives from {origin.name}." if origin else f"{name} arrives.")
    notify.tell([who.id], *looking.room(who), *screens.catch_up(who, scene, replay=False))
    client_state.send_room(who)
    if scene.ruleset and (origin is None or origin.ruleset is not scene.ruleset):
        client_state.send_sheet(who.id)
    arrivals.join_bystanders(who)


def _focus_moved(event: FocusMoved) -> None:
    """Recheck whom each scene's conflicts wait for, and tell the room when someone turns from it or back to it."""
    who = event.who
    if (here := rooms.find_room_of(who.id)) is None:
        return
    room = scenes.of_room(here)
    for key in (event.before, event.after):
        playing.recheck_waiting(scenes.started(key) if key else room)
    if event.is_busy and not event.was_busy:
        _tell_others(who, room, f"{who.name} is busy in another scene.")
    elif event.was_busy and not event.is_busy:
        recap.note_arrival(who.id, room)
        if not event.reason:
            _tell_others(who, room, f"{who.name} turns back to the room.")
    client_state.send_people(here.id)
    client_state.send_sheet(who.id)


def _tell_others(who: Person, scene: Scene, text: str) -> None:
    scene.tell((each for each in scene.audience() if each != who.id), notice(text))


def _tell_watchers(who: Person, room: Scene, what: str) -> None:
    notify.tell(set(watching.to_tell_of(who)) - set(room.audience()), notice(f"{who.name} has {what}."))


def _tell_of_asking(event: events.AskedToMeet) -> None:
    name = event.who.name
    notify.tell(
        [event.other.id],
        notice(f"{name}, who is in {event.room.name}, would like to meet you."),
        Hint(f"meetme/join {name}", "Go there."),
        Hint(f"meetme/bring {name}", "Bring them here."),
    )


def _end_afk(event: LineAdded) -> None:
    """Take someone who plays on for being back. An aside may be how they said that they were going."""
    if event.who and event.line.kind != line_kinds.OOC.name and status.away_text(event.who.id) is not None:
        status.set_away(event.who.as_player(), None)
        notify.tell([event.who.id], faint("You are no longer afk."))


def _someone_left(scene: Scene) -> None:
    playing.recheck_waiting(scene)
    client_state.send_people(scene.room)
