"""Keeping a client in step with its character's surroundings: `Sayso.Room` and `Sayso.People`, and the rest again."""

from collections.abc import Mapping, Sequence

from game import wording
from game.conflict import Person
from game.gmcp import Message
from game.places import SHORT
from game.screen import Hint
from world.characters import partners, seats
from world.characters import screens as character_screens
from world.characters.sheets import sheets_of
from world.conflicts import records
from world.conflicts import screens as conflict_screens
from world.core import clock, settings
from world.core.transactions import log_errors
from world.ledger import dispute_screens
from world.roleplay import focus, scene_screens, scenes
from world.stage import connections, notify, rooms, sessions
from world.stage.connections import Connection
from world.stage.rooms import ExitInfo, RoomInfo


class RoomState(Message, frozen=True):
    topic = "room"

    id: int
    name: str
    ruleset: str | None
    exits: Sequence[str]
    locked: Sequence[str]
    attributes: Sequence[str]
    moves: Sequence[Hint]
    partners: Sequence[str]
    you: str
    opponents: Sequence[str] = ()
    attribute_names: Mapping[str, str] = {}
    """What each of the `attributes` is called in this game."""
    move_labels: Sequence[str] = ()
    """What to write on a button for each of the `moves`."""


class _MapperRoom(Message, frozen=True):
    """A room as stock mappers expect it."""

    topic = "Room.Info"

    num: int
    name: str
    area: str
    environment: str
    exits: Mapping[str, int]


class PeopleState(Message, frozen=True):
    topic = "people"

    names: Sequence[str]
    busy: Sequence[str]


def send_state(who: Person, *, is_news: bool = True) -> None:
    """Send a character everything, as a client that has just connected needs.

    If their being there `is_news`, the rest of the room is also sent who is in it.
    """
    send_surroundings(who, is_news=is_news)
    notify.send([who.id], dispute_screens.message())
    for connection in sessions.connections_of([who.id]):
        with connections.acting(connection):
            _send_what_is_in_focus(who, connection)


def _send_what_is_in_focus(who: Person, connection: Connection) -> None:
    notify.send_on([connection], scene_screens.message(who.id))
    if scene := scenes.find_current(who.id):
        with log_errors("Sending a conflict"):
            in_view = conflict_screens.in_view(who, scene).messages
            for key in {each.conflict for each in seats.all_of(who.id)} - {each.id for each in in_view}:
                notify.send_on([connection], *conflict_screens.board(who, records.get(key)).messages)
            notify.send_on([connection], *in_view)


def send_surroundings(who: Person, *, is_news: bool = True) -> None:
    """Send a character the clock, their sheet and their room."""
    notify.send([who.id], clock.message())
    send_sheet(who.id)
    send_room(who, is_news=is_news)


def send_sheet(character: int) -> None:
    """Send each of a character's connections their sheet in the ruleset that is in play there, if they have one."""
    for connection in sessions.connections_of([character]):
        with log_errors("Sending a sheet"), connections.acting(connection):
            for view in sheets_of(character).history(scenes.ruleset_in_play(character))[:1]:
                notify.send_on([connection], character_screens.sheet_message(view, own=True))


def send_room(who: Person, *, is_news: bool = True) -> None:
    if here := rooms.find_room_of(who.id):
        _send_room(here, [who])
        send_people(here.id, None if is_news else who)


def room_changed(room: int) -> None:
    """Send a room again to everyone in it."""
    if (here := rooms.info(room)) and (present := sessions.present(room)):
        _send_room(here, [each.person for each in present])


def _send_room(here: RoomInfo, audience: list[Person]) -> None:
    rules = here.ruleset
    moves = [rules.hint(*each) for each in (rules.first_move, *rules.other_moves)] if rules else []
    standing = partners.in_room(here.id) if rules else []
    for who in audience:
        exits = rooms.exits(here.id, who.id)
        state = RoomState(
            id=here.id,
            name=here.name,
            ruleset=rules.name if rules else None,
            exits=[way.name for way in exits],
            locked=[way.name for way in exits if way.locked],
            attributes=rules.attributes if rules else (),
            moves=moves,
            partners=[each.name for each in partners.for_practice(standing)],
            you=who.name,
            opponents=[each.name for each in standing if each.is_opponent],
            attribute_names={each: wording.label(each) for each in (rules.attributes if rules else ())},
            move_labels=[each.command.split()[0].capitalize() for each in moves],
        )
        leads = {_for_mappers(way): way.destination for way in exits}
        area = settings.rates()[settings.NAME]
        notify.send([who.id], state, _MapperRoom(here.id, here.name, area, state.ruleset or "none", leads))


def _for_mappers(way: ExitInfo) -> str:
    """An exit's name, or the short form of the compass direction that is one of its names."""
    names = {each.lower() for each in way.names}
    found = (short for long, short in SHORT.items() if long in names)
    return next((each for each in found if each not in ("i", "o")), way.name)


def send_people(room: int, only_to: Person | None = None) -> None:
    """Send everyone in a room, or one of them, the names of those in it."""
    present = sessions.people_in(room)
    busy = [each.name for each in present if focus.is_busy(each.id)]
    audience = [only_to] if only_to else present
    notify.send((each.id for each in audience), PeopleState([each.name for each in present], busy))
