"""Moving a world between the database and a file."""

from game.refusal import Refusal
from game.registry import RULESETS
from game.text import count
from game.triggers.parsing import parse
from game.worldfile import FORMAT, ExitSpec, PartnerSpec, RoomSpec, TemplateSpec, WorldSpec
from world.characters import chargen, lookup, partners
from world.core import audit
from world.ledger import canon
from world.models import Partner, StoredTemplate
from world.stage import accounts, building, rooms
from world.stage.rooms import RoomInfo
from world.triggers import editing

AUTHOR = "A world file"


def export() -> WorldSpec:
    everywhere = rooms.all_rooms()
    keys = {each.id: building.file_key(each.id) for each in everywhere}
    world = WorldSpec(
        FORMAT, keys[rooms.lobby()], {keys[each.id]: _describe(each, keys) for each in everywhere}
    )
    for each in StoredTemplate.objects.filter(ruleset__in=RULESETS).order_by("ruleset", "name"):
        world.templates.setdefault(each.ruleset, {})[each.name] = TemplateSpec(each.blurb, dict(each.values))
    world.facts = canon.texts()
    return world


def _describe(place: RoomInfo, keys: dict[int, str]) -> RoomSpec:
    """A room as a world file has it. A trigger that no longer fits is written as switched off, so that it loads."""
    triggers = [
        (each.source, each.is_on and editing.fits(place, each.source))
        for each in editing.of(place.id)
        if _is_readable(each.source)
    ]
    templates = chargen.templates(place.ruleset) if place.ruleset else {}
    return RoomSpec(
        name=place.name,
        description=rooms.description(place.id),
        ruleset=place.ruleset.name if place.ruleset else "",
        wailey=place.difficulty,
        triggers=[source for source, on in triggers if on],
        triggers_off=[source for source, on in triggers if not on],
        exits=[
            ExitSpec(
                way.name, keys[way.destination], list(way.aliases), way.locked, rooms.description(way.id)
            )
            for way in rooms.exits(place.id)
        ],
        partners=[
            PartnerSpec(
                each.name,
                each.template if each.template in templates else next(iter(templates)),
                each.description,
                each.claim,
            )
            for each in (partners.in_room(place.id) if templates else ())
        ],
    )


def _is_readable(source: str) -> bool:
    """Whether a stored trigger still parses. One does not once the plugin that gave it a word is removed."""
    try:
        parse(source)
    except Refusal:
        return False
    return True


def astray() -> list[str]:
    """The rooms with a trigger that `export` has to write as switched off."""
    return [place.name for place in rooms.all_rooms() if editing.astray(place)]


def apply(world: WorldSpec) -> str:
    """Make each room in the file as the file has it, all or nothing. Rooms that it does not mention stay."""
    with accounts.creating():
        before = export() if rooms.lobby() else WorldSpec(FORMAT)
        if not world.lobby and not before.lobby:
            raise Refusal(
                'A new game needs a lobby. Name one at the top of the file, as in: lobby = "square"'
            )
        ids = {building.file_key(each.id): each.id for each in rooms.all_rooms()}
        ids |= {
            key: building.make_room(room.name, key) for key, room in world.rooms.items() if key not in ids
        }
        changed = [key for key, room in world.rooms.items() if before.rooms.get(key) != room]
        for key in changed:
            _furnish(ids[key], world.rooms[key], ids)
        templates = [
            (ruleset, name, spec)
            for ruleset, named in world.templates.items()
            for name, spec in named.items()
            if before.templates.get(ruleset, {}).get(name) != spec
        ]
        for ruleset, name, spec in templates:
            StoredTemplate.objects.update_or_create(
                {"blurb": spec.blurb, "values": list(spec.fields.items())}, ruleset=ruleset, name=name
            )
        if moved := world.lobby not in ("", before.lobby):
            building.set_lobby(ids[world.lobby])
        facts = canon.add_from_file(world.facts)
        if not (changed or templates or moved or facts):
            return "The world is as the file has it already. Nothing changed."
        said = f"Made or changed {count(len(changed), 'room')} and {count(len(templates), 'template')}."
        said += f" Wrote {count(facts, 'fact')} of canon." if facts else ""
        audit.record(AUTHOR, "import", "world", said)
        return said


def _furnish(room: int, spec: RoomSpec, ids: dict[str, int]) -> None:
    building.rename(room, spec.name)
    building.configure(room, desc=spec.description, ruleset=spec.ruleset, difficulty=spec.wailey)
    for way in rooms.exits(room):
        building.destroy(way.id)
    for each in spec.exits:
        door = building.make_exit(room, ids[each.to], each.name, each.aliases)
        building.set_locked(door, each.locked)
        if each.description:
            building.configure(door, desc=each.description)
    Partner.objects.filter(room=room).delete()
    for partner in spec.partners:
        if lookup.named(partner.name):
            raise Refusal(
                f"The sparring partner {partner.name} has the name of a player's character. Rename the partner."
            )
        Partner.objects.create(
            room=room,
            name=partner.name,
            template=partner.template,
            description=partner.description,
            claim=partner.claim,
        )
    _replace_triggers(
        room, [(each, True) for each in spec.triggers] + [(each, False) for each in spec.triggers_off]
    )


def _replace_triggers(room: int, wanted: list[tuple[str, bool]]) -> None:
    """Make a room's triggers those `wanted`. Unchanged ones at the start keep their numbers, authors and delays."""
    rows = sorted(editing.of(room), key=lambda each: not each.is_on)
    while rows and wanted and (rows[0].source, rows[0].is_on) == wanted[0]:
        del rows[0], wanted[0]
    for row in rows:
        editing.remove(AUTHOR, row)
    for source, on in wanted:
        editing.create(AUTHOR, room, source, on=on)
