"""What importing a world file would add, change and remove. Nothing here writes."""

import json
from dataclasses import dataclass, field
from hashlib import sha256

from msgspec.structs import replace

from game import world_merging, worldfile
from game.refusal import Refusal
from game.text import excerpt
from game.world_merging import Path, Verb
from game.worldfile import FORMAT, WorldSpec
from world.characters import lookup
from world.core import settings
from world.ledger import canon
from world.models import ImportedPart
from world.subjects import editing as subjects
from world.triggers import clashes
from world.worldfiles.exporting import export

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
    removed: list[Path] = field(default_factory=list)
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
    """Work out an import, or refuse one that could not be finished."""
    present, made = export(), Plan(WorldSpec(FORMAT), warnings=clashes.in_world(world))
    if not world.lobby and not present.lobby:
        raise Refusal('A new game needs a lobby. Name one at the top of the file, as in: lobby = "square"')
    _plan_rooms(made, present, world, prune=prune)
    _plan_theme(made, present, world)
    return made


def _plan_rooms(made: Plan, present: WorldSpec, world: WorldSpec, *, prune: bool) -> None:
    imported = dict(ImportedPart.objects.values_list("key", "value"))
    merge = world_merging.Merge(lambda path, value: imported.get(digest(path)) == digest(value), prune)
    merged = {key: merge.room(key, present.rooms.get(key), room) for key, room in world.rooms.items()}
    made.steps += [(verb, world_merging.in_words(path)) for verb, path in merge.steps]
    made.removed = [path for verb, path in merge.steps if verb == "remove"]
    changed = {path[0] for verb, path in merge.steps if verb != "keep"}
    made.changes.rooms = {key: room for key, room in merged.items() if key in changed}
    for key, room in made.changes.rooms.items():
        try:
            worldfile.check_fits(room)
        except Refusal as refusal:
            raise Refusal(
                f"rooms.{key}, with what was built there in play: {refusal.message} Or add --prune."
            ) from None
        for each in (*room.partners, *room.opponents):
            if lookup.named(each.name):
                raise Refusal(f"rooms.{key}: {each.name} has the name of a player's character. Rename them.")
    if world.lobby not in ("", present.lobby):
        made.changes.lobby = world.lobby
        made.steps.append(("change" if present.lobby else "add", f"the lobby: {world.lobby}"))


def _plan_theme(made: Plan, present: WorldSpec, world: WorldSpec) -> None:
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
    changes.facts = canon.not_yet_written(world.facts)
    made.steps += [("add", f"canon: {excerpt(each, 70)}") for each in changes.facts]
