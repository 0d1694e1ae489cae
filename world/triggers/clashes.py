"""Telling builders which of their rooms' verbs and exits the game's own commands come before."""

from collections import defaultdict
from collections.abc import Iterable

from game.refusal import Refusal
from game.screen import Line, notice
from game.triggers.parsing import parse
from game.worldfile import WorldSpec
from world.characters import lookup
from world.core import ticker
from world.core.app import app
from world.core.transactions import transaction
from world.models import RoomReview
from world.stage import accounts, building, notify, rooms
from world.triggers import editing, scripts

_HEADING = "The game's commands now come before a room's verbs and exits. Check these:"


def of_trigger(source: str) -> str:
    try:
        verb = parse(source).verb
    except Refusal:  # a plugin's word has gone
        return ""
    return app.verb_caution(verb) if verb else ""


def _of_exit(names: Iterable[str]) -> list[str]:
    return [caution for name in names if (caution := app.exit_caution(name))]


def in_world(world: WorldSpec) -> list[str]:
    """A line for each clash in a world file. None of them stops it from loading."""
    found = []
    for key, room in world.rooms.items():
        for number, way in enumerate(room.exits, start=1):
            found += [f"rooms.{key}.exits[{number}]: {each}" for each in _of_exit([way.name, *way.aliases])]
        for number, source in enumerate(room.triggers, start=1):
            if caution := of_trigger(source):
                found.append(f"rooms.{key}.triggers[{number}]: {caution}")
    return [f"Warning: {each}" for each in found]


def review_older_rooms() -> None:
    ticker.handle_each(RoomReview.objects.order_by("pk"), _review)


@transaction()
def _review(room: int) -> None:
    """Tell each trigger's author of its clash, and the room's owner of an exit's. Staff stand in for either."""
    RoomReview.objects.filter(pk=room).delete()
    if rooms.info(room) is None:
        return
    found: defaultdict[int, list[Line]] = defaultdict(list)
    for row in editing.of(room):
        if caution := of_trigger(row.source):
            for reader in _readers(room, row.author):
                found[reader].append(
                    Line(f"{caution} It reads: {row.source}", label=f"Trigger {scripts.subject(row)}")
                )
    for way in rooms.exits(room):
        for caution in _of_exit(way.names):
            for reader in _readers(room):
                found[reader].append(Line(caution, label=f"An exit of #{room}"))
    for reader, lines in found.items():
        notify.tell_or_keep(reader, notice(_HEADING), *lines)


def _readers(room: int, author: int | None = None) -> list[int]:
    if author and rooms.lookup(author):
        return [author]
    if owners := lookup.characters_of(building.owner(room)):
        return [owners[0].id]
    return [each.id for account in accounts.staff() for each in lookup.characters_of(account)[:1]]
