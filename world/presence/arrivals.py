"""A character logs in, logs out, enters a room or leaves it. The typeclasses call these."""

from game.conflict import Person
from game.screen import Block
from world.characters import seats, status
from world.comms import chat_screens, pages
from world.conflicts import playing, records
from world.conflicts import screens as conflict_screens
from world.core import clock
from world.core.events import publish
from world.core.transactions import log_errors, saving
from world.ledger import dispute_screens, vetoes
from world.models import Profile
from world.presence.events import Arrived, Connected, Disconnected, Leaving
from world.roleplay import focus, membership, recap, scenes
from world.stage import notify, rooms


def connected(who: Person, *, first_connection: bool) -> None:
    publish(Connected(who, rooms.room_of(who.id), first_connection))


@saving()
def logged_out(who: Person, room: int | None) -> None:
    Profile.objects.filter(pk=who.id).update(last_seen=clock.wall())
    status.clear(who)
    if room is not None:
        publish(Disconnected(who, room))


def leaving(who: Person, destination: str) -> None:
    publish(Leaving(who, rooms.room_of(who.id), destination))


def arrived(who: Person, origin: int | None, *, by_choice: bool = True) -> None:
    """Walking returns a character's focus to the room. Being moved by anything else leaves it where it was."""
    room = rooms.room_of(who.id)
    recap.note_arrival(who.id, scenes.of_room(room))
    if by_choice and focus.chosen(who.id):
        membership.move_focus(who, None, "You have walked on")
    publish(Arrived(who, room, rooms.info(origin) if origin else None))


def join_bystanders(who: Person) -> None:
    """Bring someone who has just arrived, or just got a sheet, into view of the conflict that they could help with."""
    scene = scenes.find_current(who.id)
    if (
        scene is None
        or seats.at(who.id, scene.place)
        or not records.open_in(scene).filter(sparring=False).exists()
    ):
        return
    if (board := conflict_screens.in_view(who, scene)).blocks:
        notify.send([who.id], *board.messages)
        notify.tell([who.id], *board.blocks)
        playing.recheck_waiting(scene)


def take_news(who: Person) -> list[Block]:
    """Return what was kept for a character's login, with the first of what named them and of their pages, as told."""
    blocks = notify.take_kept(who.id)
    with log_errors("Telling of what names a character"):
        named = list(vetoes.untold(who.id)[: dispute_screens.NAMINGS_SHOWN + 1])
        if shown := named[: dispute_screens.NAMINGS_SHOWN]:
            vetoes.mark_told(shown)
            blocks += dispute_screens.namings_page(shown, "veto" if shown != named else "")
    with log_errors("Showing the pages that waited"):
        blocks += chat_screens.waiting_pages(*pages.take_waiting(who))
    return blocks
