"""What importing a world file would add, change and remove. Nothing here writes."""

import json
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256

from msgspec.structs import replace

from game import world_merging, worldfile
from game.places import MOST_IN_ZONE
from game.refusal import Refusal
from game.steps import Steps, finish
from game.text import excerpt
from game.world_merging import Path, Verb
from game.worldfile import FORMAT, RoomSpec, WorldSpec
from world.characters import lookup
from world.core import settings
from world.ledger import canon
from world.models import ImportedPart
from world.stage import building, places, rooms
from world.stage.rooms import RoomInfo
from world.subjects import editing as subjects
from world.triggers import clashes
from world.worldfiles import cast, exporting, season

_HEADINGS: dict[Verb, str] = {
    "add": "Add",
    "change": "Change",
    "remove": "Remove",
    "keep": "Keep, since it was built in play (--prune would remove it)",
}


@dataclass
class Plan:
    changes: WorldSpec
    """Only what would differ, with each room whole as it would be."""
    steps: list[tuple[Verb, str]] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)
    """Of the game's rooms, by key."""
    warnings: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return all(verb == "keep" for verb, _ in self.steps)

    def listing(self) -> list[str]:
        lines = []
        for verb, heading in _HEADINGS.items():
            if found := [f"  {what}" for each, what in self.steps if each == verb]:
                lines += [f"{heading}:", *found]
        return lines + self.warnings


def digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()


def plan(world: WorldSpec, *, prune: bool = False) -> Plan:
    """Work out an import, with its warnings, or refuse one that could not be finished."""
    made = finish(working_out(world, prune=prune))
    made.warnings = clashes.in_world(world)
    return made


def working_out(world: WorldSpec, *, prune: bool) -> Steps[Plan]:
    """`plan`, a room at a time, and with no warnings."""
    present, made = exporting.theme(), Plan(WorldSpec(FORMAT))
    if not world.lobby and not present.lobby:
        raise Refusal('A new game needs a lobby. Name one at the top of the file, as in: lobby = "square"')
    for room in rooms.names():
        if rooms.info(room):  # it may have been destroyed since the last step
            made.ids[building.file_key(room)] = room
        yield
    yield from _plan_rooms(made, present, world, prune=prune)
    _check_zones(made)
    yield from _plan_theme(made, present, world)
    for step in season.plan(world, made.changes):
        made.steps += [step] if step else []
        yield
    for step in cast.plan(world, made.changes):
        made.steps.append(step)
        yield
    return made


def _was_imported(path: Path, value: object) -> bool:
    return ImportedPart.objects.filter(key=digest(path), value=digest(value)).exists()


def merged(
    key: str, place: RoomInfo | None, given: RoomSpec, *, prune: bool
) -> tuple[RoomSpec, list[tuple[Verb, Path]]]:
    """What a room would be if it were imported now, and how that differs from what it is. Refuses what cannot be."""
    merge = world_merging.Merge(_was_imported, prune)
    room = merge.room(key, exporting.describe(place) if place else None, given)
    if any(verb != "keep" for verb, _ in merge.steps):
        _check_room(key, room)
    return room, merge.steps


def _check_room(key: str, room: RoomSpec) -> None:
    try:
        worldfile.check_fits(room)
    except Refusal as refusal:
        raise Refusal(
            f"rooms.{key}, with what was built there in play: {refusal.message} Or add --prune."
        ) from None
    for each in (*room.partners, *room.opponents):
        if lookup.named(each.name):
            raise Refusal(f"rooms.{key}: {each.name} has the name of a player's character. Rename them.")


def _check_zones(made: Plan) -> None:
    moved = {made.ids.get(key) for key in made.changes.rooms}
    sizes = Counter(zone for room, zone in places.zones().items() if room not in moved)
    for key, room in made.changes.rooms.items():
        sizes[room.zone] += 1
        if room.zone and sizes[room.zone] > MOST_IN_ZONE:
            raise Refusal(
                f"rooms.{key}: The zone {room.zone} has {MOST_IN_ZONE} rooms, which is the most. Start another."
            )


def _plan_rooms(made: Plan, present: WorldSpec, world: WorldSpec, *, prune: bool) -> Steps[None]:
    for key, given in world.rooms.items():
        room, steps = merged(key, rooms.info(made.ids[key]) if key in made.ids else None, given, prune=prune)
        made.steps += [(verb, world_merging.in_words(path)) for verb, path in steps]
        if any(verb != "keep" for verb, _ in steps):
            made.changes.rooms[key] = room
        yield
    if world.lobby not in ("", present.lobby):
        made.changes.lobby = world.lobby
        made.steps.append(("change" if present.lobby else "add", f"the lobby: {world.lobby}"))


def _plan_theme(made: Plan, present: WorldSpec, world: WorldSpec) -> Steps[None]:
    """None of these is ever removed, since another file may have brought it."""
    changes, rates = made.changes, settings.rates()
    for name, text in world.settings.items():
        setting = settings.find(name)
        if setting.parse(text) != rates[setting]:
            changes.settings[name] = text
            made.steps.append(("change", f"setting {name}: {excerpt(text)}"))
    for topic, text in world.help.items():
        if present.help.get(topic) != text:
            changes.help[topic] = text
            made.steps.append(("change" if topic in present.help else "add", f"help page {topic}"))
    for ruleset, named in world.templates.items():
        stored = present.templates.get(ruleset, {})
        for name in (name for name, spec in named.items() if stored.get(name) != spec):
            changes.templates.setdefault(ruleset, {})[name] = replace(named[name])
            made.steps.append(("change" if name in stored else "add", f"{ruleset} template {name}"))
    for name, aliases in world.subjects.items():
        if subjects.is_lacking(name, aliases):
            changes.subjects[name] = aliases
            made.steps.append(("change" if name in present.subjects else "add", f"subject {name}"))
        yield
    changes.facts = canon.not_yet_written(world.facts)
    made.steps += [("add", f"canon: {excerpt(each, 70)}") for each in changes.facts]
