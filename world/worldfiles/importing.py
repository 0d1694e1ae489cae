"""Bringing a world file into the game."""

from collections import Counter

from game import world_merging
from game.clock import parse_duration
from game.text import count, fold, listed
from game.worldfile import ExitSpec, OpponentSpec, RoomSpec, WorldSpec
from world.building import details, opponents, zoning
from world.characters import partners
from world.core import audit, settings
from world.core.events import publish
from world.ledger import canon
from world.models import Detail, ImportedPart, Partner, StoredTemplate, Trigger
from world.presence.events import RoomChanged
from world.staff import tuning
from world.stage import accounts, building, rooms
from world.subjects import editing as subjects
from world.theme import help_pages, templates
from world.triggers import editing
from world.worldfiles import planning

AUTHOR = "A world file"
UNCHANGED = "The world is as the file has it already. Nothing changed."


def apply(world: WorldSpec, *, prune: bool = False) -> str:
    """Import a world, all or nothing, and say how much changed. `game.world_merging` has the rule for what stays."""
    with accounts.creating():
        plan = planning.plan(world, prune=prune)
        _remember(world, plan)
        if plan.is_empty:
            return UNCHANGED
        # Whatever can still be refused comes first, since Evennia's objects keep their changes through a rollback.
        _apply_theme(plan.changes)
        _apply_rooms(plan.changes)
        canon.add_from_file(plan.changes.facts)
        amounts = Counter(verb for verb, _ in plan.steps)
        done = (f"{count(amounts[verb], 'thing')} {past}" for verb, past in _PAST.items() if amounts[verb])
        said = f"Imported the world, with {listed(done)}."
        audit.record(AUTHOR, "import", "world", said)
        return said


_PAST: dict[world_merging.Verb, str] = {"add": "added", "change": "changed", "remove": "removed"}


def _remember(world: WorldSpec, plan: planning.Plan) -> None:
    ImportedPart.objects.filter(key__in=[planning.digest(each) for each in plan.removed]).delete()
    given = (part for key, room in world.rooms.items() for part in world_merging.parts(key, room))
    ImportedPart.objects.bulk_create(
        [ImportedPart(planning.digest(path), planning.digest(value)) for path, value in given],
        update_conflicts=True,
        update_fields=["value"],
        unique_fields=["key"],
    )


def _apply_theme(changes: WorldSpec) -> None:
    for ruleset, named in changes.templates.items():
        for name, spec in named.items():
            StoredTemplate.objects.update_or_create(
                {"blurb": spec.blurb, "values": list(spec.fields.items())}, ruleset=ruleset, name=name
            )
    for name, text in changes.settings.items():
        tuning.store(AUTHOR, setting := settings.find(name), setting.parse(text))
    templates.check_some_are_offered()
    for topic, text in changes.help.items():
        help_pages.store(AUTHOR, topic, text)
    for name, aliases in changes.subjects.items():
        subjects.add_from_file(AUTHOR, name, aliases)


def _apply_rooms(changes: WorldSpec) -> None:
    ids = {building.file_key(each.id): each.id for each in rooms.all_rooms()}
    ids |= {key: building.make_room(room.name, key) for key, room in changes.rooms.items() if key not in ids}
    for key, room in changes.rooms.items():
        zoning.store(ids[key], room.zone)
    for key, room in changes.rooms.items():
        _furnish(ids[key], room, ids)
    for key, room in changes.rooms.items():
        _place_partners(ids[key], room, ids)
        publish(RoomChanged(ids[key]))
    for each in Partner.objects.filter(is_opponent=True) if changes.templates else ():
        opponents.settle(each)
    if changes.lobby:
        building.set_lobby(ids[changes.lobby])


def _furnish(room: int, spec: RoomSpec, ids: dict[str, int]) -> None:
    building.rename(room, spec.name)
    building.configure(room, desc=spec.description, ruleset=spec.ruleset, difficulty=spec.wailey)
    doors = {fold(way.name): way.id for way in rooms.exits(room)}
    for each in spec.exits:
        _set_exit(doors.pop(fold(each.name), 0) or building.make_exit(room, room, each.name, ()), each, ids)
    for door in doors.values():
        building.destroy(door)
    Detail.objects.filter(room=room).delete()
    for names, text in spec.details.items():
        details.store(room, names.split(";"), text)
    _set_triggers(room, spec)


def _set_exit(door: int, spec: ExitSpec, ids: dict[str, int]) -> None:
    building.rename(door, spec.name)
    building.set_aliases(door, spec.aliases)
    building.link(door, ids[spec.to])
    building.configure(door, desc=spec.description, is_hidden=spec.hidden, condition=spec.lock)
    building.set_locked(door, spec.locked)


def _set_triggers(room: int, spec: RoomSpec) -> None:
    """Make a room's triggers those wanted, in order.

    Those that builders wrote, and a file's unchanged ones at the start, keep their numbers, authors and delays.
    """
    wanted = [(each, True) for each in spec.triggers] + [(each, False) for each in spec.triggers_off]
    stale: list[Trigger] = []
    for row in sorted(editing.of(room), key=lambda each: (each.author is None, not each.is_on)):
        state = (row.source, row.is_on)
        if state in (
            wanted if row.author else () if any(each.author is None for each in stale) else wanted[:1]
        ):
            wanted.remove(state)
        else:
            stale.append(row)
    for row in stale:
        editing.remove(AUTHOR, row)
    for source, on in wanted:
        editing.create(AUTHOR, room, source, on=on)


def _place_partners(room: int, spec: RoomSpec, ids: dict[str, int]) -> None:
    """Those who stay keep their rows, and so an opponent keeps its losses and its conflict."""
    rows = {(fold(each.name), each.is_opponent): each for each in partners.placed_in(room)}
    for each in (*spec.partners, *spec.opponents):
        is_opponent = isinstance(each, OpponentSpec)
        row = rows.pop((fold(each.name), is_opponent), None) or Partner(room=room, is_opponent=is_opponent)
        row.name, row.template, row.description, row.claim = (
            each.name,
            each.template,
            each.description,
            each.claim,
        )
        if isinstance(each, OpponentSpec):
            row.orders, row.patrol_every = each.orders, parse_duration(each.every or "0")
            if (stops := [ids[key] for key in each.patrol]) != row.patrol:
                row.patrol, row.patrol_by = stops, None
        row.save()
        opponents.settle(row)
    for row in rows.values():
        opponents.remove(row)
