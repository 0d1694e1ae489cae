"""How rooms are built, as screens for their builders."""

from collections import Counter

from game.conflict import Player
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import fold
from world.building import patrols
from world.building.ownership import may_edit
from world.characters import lookup, partners
from world.core import paging
from world.models import Profile
from world.stage import accounts, places, rooms
from world.stage import building as stage
from world.stage.rooms import ExitInfo, RoomInfo
from world.triggers import screens as trigger_screens


def listing(who: Player, words: str, number: int = 1) -> list[Block]:
    """A page of the rooms with these words in their names."""
    wanted = fold(words)
    found = [(room, name) for room, name in rooms.names().items() if not wanted or wanted in fold(name)]
    shown, more = paging.one_page(found, number, f"rooms {words} =" if words else "rooms =")
    editors = rooms.attribute_of_each("editors", [room for room, _ in shown])
    rows = [
        (
            f"#{each.id}",
            each.name,
            each.ruleset.name if each.ruleset else "none",
            "yes" if accounts.is_staff(who) or who.account in editors.get(each.id, ()) else "no",
        )
        for each in rooms.described(dict(shown))
    ]
    if not rows:
        return [notice("No room matches.")]
    return [title("Rooms"), Grid(("Room", "Name", "Ruleset", "Yours"), rows), *more]


def construction(room: RoomInfo) -> list[Block]:
    builders = [each.name for account in stage.editors(room.id) for each in lookup.characters_of(account)[:1]]
    exits = [(";".join(way.names), f"#{way.destination}", _state(way)) for way in rooms.exits(room.id)]
    blocks: list[Block] = [
        title(f"{room.name}, #{room.id}"),
        Line(stage.file_key(room.id), label="Key in world files"),
        Line(", ".join(builders) or "staff only", label="Builders"),
        Line(room.ruleset.name if room.ruleset else "none", label="Ruleset"),
        Line(places.zones().get(room.id, "none"), label="Zone"),
        Line(", ".join(each.name for each in places.details(room.id)) or "none", label="Details"),
        Line(str(room.difficulty or "the default"), label="Wailey"),
    ]
    for each in partners.placed_in(room.id):
        if each.is_opponent:
            blocks.append(Line(f"{each.name}, a {each.template}, {patrols.describe(each)}", label="Opponent"))
        else:
            blocks.append(Line(f"{each.name}, a {each.template}", label="Sparring partner"))
    if exits:
        blocks.append(Grid(("Exit", "To", "State"), exits))
    return [*blocks, *trigger_screens.listing(room)]


def _state(way: ExitInfo) -> str:
    state = "locked" if way.locked else "open"
    if way.condition and way.locked:
        state += f", unless {way.condition}"
    elif way.condition:
        state += f"; when locked, unless {way.condition}"
    return f"hidden, {state}" if way.is_hidden else state


def zone_list(number: int) -> list[Block]:
    sizes = sorted(Counter(places.zones().values()).items())
    shown, more = paging.one_page([(name, str(size)) for name, size in sizes], number, "zone")
    hint = Hint("zone <room> = <name>", "Put a room in one.")
    if not shown:
        return [notice("There are no zones."), hint]
    return [title("Zones"), Grid(("Zone", "Rooms"), shown), *more, hint]


def kept_room(who: Player, room: RoomInfo) -> list[Block]:
    """Who keeps a room and, for its keeper, who may enter it."""
    if (row := places.kept().get(room.id)) is None:
        return [notice(f"No player keeps {room.name}. Staff can hand a room to you: ask with 'request'.")]
    names = dict(Profile.objects.filter(pk__in=[row.keeper, *row.guests]).values_list("pk", "name"))
    said = notice(
        f"{room.name} is kept by {names.pop(row.keeper)}, and is {'closed' if row.is_closed else 'open'}."
    )
    if row.keeper != who.id and not may_edit(who, room.id):
        return [said]
    return [
        said,
        Line(", ".join(sorted(names.values())) or "none", label="Guests"),
        Hint("desc here = <text>", "Describe it."),
        Hint("detail/set here/<name> = <text>", "Add something to look at."),
        Hint("room/allow <name>", "Let someone in, and keep others out."),
        Hint("room/open", "Let anyone in.")
        if row.is_closed
        else Hint("room/close", "Let only your guests in."),
    ]
