"""A character logs in, logs out, enters a room or leaves it. The typeclasses call these."""

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Block
from world.characters import seats, status
from world.conflicts import playing, records
from world.conflicts import screens as conflict_screens
from world.core import clock
from world.core.events import publish
from world.core.transactions import log_errors, transaction
from world.ledger import dispute_screens, vetoes
from world.models import Profile
from world.pages import pages
from world.pages import screens as page_screens
from world.presence.events import Arrived, Connected, ConnectionClosed, Disconnected, Leaving
from world.roleplay import focus, membership, recap, scenes
from world.roleplay.scenes import Scene
from world.stage import connections, notify, rooms, sessions
from world.stage.connections import Connection
from world.stage.rooms import ExitInfo

_NOTICES_AT_LOGIN = 6


def take_up(connection: Connection) -> None:
    """Start a connection afresh, now that it plays a character."""
    connection.remembered = {}
    focus.begin(connection)


def put_down(who: Player, connection: Connection) -> None:
    """Follow up a connection's closing, or its switch to another character."""
    if not sessions.is_browser(connection):  # a browser's lines name their own scene
        focus.note_closing(who.id, connection)
    publish(ConnectionClosed(who, focus.held_by(connection).scene))


def resumed(who: Player, connection: Connection) -> None:
    """Check a connection's focus after a restart, since a crash may have kept a change of it from the Portal.

    A command that the crash cut short may have been meant to move it, so the lines typed behind that are in doubt.
    """
    if (interrupted_at := connection.remembered.get("interrupted_at", 0)) > focus.held_by(
        connection
    ).doubted_at:
        focus.doubt(connection, interrupted_at)
    if key := focus.held_by(connection).scene:
        is_member = membership.memberships(who.id).filter(scene=key, state="in").exists()
        if not is_member:
            membership.send_back(who, connection, f"You are no longer in scene {key}")


def connected(who: Player, *, first_connection: bool) -> None:
    publish(Connected(who, rooms.room_of(who.id), first_connection))


@transaction()
def logged_out(who: Player, room: int | None) -> None:
    Profile.objects.filter(pk=who.id).update(last_seen=clock.wall())
    status.clear(who)
    if room is not None:
        publish(Disconnected(who, room))


def walk(who: Player, way: ExitInfo) -> None:
    """Take an exit. If it is shut, the lines that were typed ahead for the room beyond it are handed back."""
    try:
        rooms.traverse(who.id, way)
    except Refusal:
        if connection := connections.acting_for(who.id):
            focus.doubt(connection)
        raise


def leaving(who: Player, destination: str) -> None:
    publish(Leaving(who, rooms.room_of(who.id), destination))


def arrived(who: Player, origin: int | None, *, by_choice: bool = True) -> None:
    """Walking returns the focus of the connection that walked to the room. Any other stays where it was."""
    room = rooms.room_of(who.id)
    recap.note_arrival(who.id, scenes.of_room(room))
    mover = connections.acting_for(who.id)
    for each in focus.watching([who.id], None):
        if each is not mover or not by_choice:
            focus.doubt(each)
    if mover and by_choice:
        focus.note_aware(mover)
        if focus.held_by(mover).scene:
            membership.move_focus(who, None, "You have walked on")
    elif mover:
        focus.note_room(mover)
    publish(Arrived(who, room, rooms.info(origin) if origin else None))


def join_bystanders(who: Player) -> None:
    """Bring someone who has just arrived, or just got a sheet, into view of the conflict that they could help with."""
    if here := rooms.find_room_of(who.id):
        for key in {focus.held_by(each).scene for each in sessions.connections_of([who.id])}:
            _join_bystanders_in(who, scenes.started(key) if key else scenes.of_room(here))


def _join_bystanders_in(who: Player, scene: Scene) -> None:
    if seats.at(who.id, scene.place) or not records.open_in(scene).filter(sparring=False).exists():
        return
    if (board := conflict_screens.in_view(who, scene)).blocks:
        scene.send([who.id], *board.messages)
        scene.tell([who.id], *board.blocks)
        playing.recheck_waiting(scene)


def take_news(who: Player) -> list[Block]:
    """Return what was kept for a character's login, with the first of what named them and of their pages, as told."""
    blocks = notify.take_kept(who.id, _NOTICES_AT_LOGIN)
    with log_errors("Telling of what names a character"):
        named = list(vetoes.untold(who.id)[: dispute_screens.NAMINGS_SHOWN + 1])
        if shown := named[: dispute_screens.NAMINGS_SHOWN]:
            vetoes.mark_told(shown)
            blocks += dispute_screens.namings_page(shown, "veto" if shown != named else "")
    with log_errors("Showing the pages that waited"):
        blocks += page_screens.waiting(*pages.take_waiting(who))
    return blocks
