"""How rooms are built, as screens for their builders."""

from game.conflict import Person
from game.screen import Block, Grid, Line, notice, title
from game.text import fold
from world.building.owning import may_edit
from world.characters import lookup, partners
from world.stage import building as stage
from world.stage import rooms
from world.stage.rooms import RoomInfo
from world.triggers import screens as trigger_screens


def listing(who: Person, words: str) -> list[Block]:
    """The rooms with these words in their names."""
    rows = [
        (
            f"#{each.id}",
            each.name,
            each.ruleset.name if each.ruleset else "none",
            "yes" if may_edit(who, each.id) else "no",
        )
        for each in rooms.all_rooms()
        if fold(words) in fold(each.name)
    ]
    return (
        [title("Rooms"), Grid(("Room", "Name", "Ruleset", "Yours"), rows)]
        if rows
        else [notice("No room matches.")]
    )


def construction(room: RoomInfo) -> list[Block]:
    builders = [each.name for account in stage.editors(room.id) for each in lookup.characters_of(account)[:1]]
    exits = [
        (";".join(way.names), f"#{way.destination}", "locked" if way.locked else "open")
        for way in rooms.exits(room.id)
    ]
    return [
        title(f"{room.name}, #{room.id}"),
        Line(stage.file_key(room.id), label="Key in world files"),
        Line(", ".join(builders) or "staff only", label="Builders"),
        Line(room.ruleset.name if room.ruleset else "none", label="Ruleset"),
        Line(str(room.difficulty or "the default"), label="Wailey"),
        *(
            Line(f"{each.name}, a {each.template}", label="Sparring partner")
            for each in partners.in_room(room.id)
        ),
        *([Grid(("Exit", "To", "State"), exits)] if exits else []),
        *trigger_screens.listing(room),
    ]
