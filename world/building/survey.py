"""How rooms are built, for their builders to read."""

from game.conflict import Person
from game.screen import Block, Grid, Line, notice, title
from game.text import fold
from world.building.owning import may_edit, own_room
from world.characters import lookup
from world.stage import building as stage
from world.stage import rooms
from world.triggers import editing


def listing(who: Person, words: str) -> list[Block]:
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


def examine(who: Person, target: str) -> list[Block]:
    place = own_room(who, target)
    builders = [
        each.name for account in stage.editors(place.id) for each in lookup.characters_of(account)[:1]
    ]
    ways = [
        (";".join(way.names), f"#{way.destination}", "locked" if way.locked else "open")
        for way in rooms.exits(place.id)
    ]
    return [
        title(f"{place.name}, #{place.id}"),
        Line(stage.file_key(place.id), label="Key in world files"),
        Line(", ".join(builders) or "staff only", label="Builders"),
        Line(place.ruleset.name if place.ruleset else "none", label="Ruleset"),
        Line(str(place.difficulty or "the default"), label="Wailey"),
        *(
            Line(f"{each.name}, a {each.template}", label="Sparring partner")
            for each in lookup.partners(place.id)
        ),
        *([Grid(("Exit", "To", "State"), ways)] if ways else []),
        *editing.listing(place),
    ]
