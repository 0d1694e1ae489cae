"""Bringing a world file into the game."""

from collections import Counter
from collections.abc import Iterable

from game import world_merging
from game.clock import parse_duration
from game.refusal import Refusal
from game.steps import Steps, finish
from game.text import count, fold, listed
from game.worldfile import ExitSpec, OpponentSpec, RoomSpec, WorldSpec
from world.building import details, opponents, zoning
from world.characters import partners
from world.core import audit, settings
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import canon
from world.models import Detail, ImportedPart, Partner, StoredTemplate, Trigger
from world.presence.events import RoomChanged
from world.staff import tuning
from world.stage import accounts, building, places, rooms
from world.stage.rooms import RoomInfo
from world.subjects import editing as subjects
from world.theme import help_pages, templates
from world.triggers import editing
from world.worldfiles import cast, planning, season

AUTHOR = "A world file"
UNCHANGED = "The world is as the file has it already. Nothing changed."


_PAST: dict[world_merging.Verb, str] = {"add": "added", "change": "changed", "remove": "removed"}


def apply(world: WorldSpec, *, prune: bool = False) -> str:
    """Import a world, all or nothing, and say how much changed. `game.world_merging` has the rule for what stays."""
    with accounts.creating():
        # Whatever can be refused comes first, since Evennia's objects keep their changes through a rollback.
        plan = finish(planning.working_out(world, prune=prune))
        apply_theme(plan.changes)
        return finish(applying_the_rest(world, plan, prune=prune))


def applying_the_rest(world: WorldSpec, plan: planning.Plan, *, prune: bool) -> Steps[str]:
    """Bring in all that follows `apply_theme`, and say how much changed. Each step is a transaction.

    If it is cut short, importing the file again finishes it.
    """
    for name, aliases in plan.changes.subjects.items():
        with transaction():
            subjects.add_from_file(AUTHOR, name, aliases)
        yield
    yield from _applying_rooms(world, plan, prune=prune)
    for text in plan.changes.facts:
        with transaction():
            canon.add_from_file([text])
        yield
    yield from season.apply(plan.changes)
    yield from cast.apply(plan.changes)
    if plan.is_empty:
        return UNCHANGED
    amounts = Counter(verb for verb, _ in plan.steps)
    done = (f"{count(amounts[verb], 'thing')} {past}" for verb, past in _PAST.items() if amounts[verb])
    said = f"Imported the world, with {listed(done)}."
    with transaction():
        audit.record(AUTHOR, "import", "world", said)
    return said


def _remember(key: str, given: RoomSpec) -> None:
    ImportedPart.objects.bulk_create(
        [
            ImportedPart(planning.digest(path), planning.digest(value))
            for path, value in world_merging.parts(key, given)
        ],
        update_conflicts=True,
        update_fields=["value"],
        unique_fields=["key"],
    )


@transaction()
def apply_theme(changes: WorldSpec) -> None:
    """Store the templates, settings and help pages, all or nothing."""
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


def _applying_rooms(world: WorldSpec, plan: planning.Plan, *, prune: bool) -> Steps[None]:
    """New rooms are furnished before old ones gain exits to them, and all have their rulesets before any patrol."""
    ids, changed = plan.ids, plan.changes.rooms
    new = [key for key in changed if key not in ids]
    old = [key for key in changed if key in ids]
    for key in new:
        with accounts.creating():
            ids[key] = building.make_room(changed[key].name, key)
        yield
    for key in old:  # first, so that there is room in a full zone for those that take their places
        if places.zones().get(ids[key], "") != changed[key].zone:
            zoning.store(ids[key], "")
        yield
    for key in (*new, *old):
        with accounts.creating():
            room, removed = _merged_now(key, world.rooms[key], ids, prune=prune)
            zoning.store(ids[key], room.zone)
            _furnish(ids[key], room, ids)
            _forget(path for path in removed if path[1] not in ("partners", "opponents"))
            publish(RoomChanged(ids[key]))
        yield
    for key, given in world.rooms.items():
        with transaction():
            if key in changed:
                room, removed = _merged_now(key, given, ids, prune=prune)
                _place_partners(ids[key], room, ids)
                _forget(removed)
                publish(RoomChanged(ids[key]))
            _remember(key, given)
        yield
    opposing = Partner.objects.filter(is_opponent=True)
    for number in list(opposing.values_list("pk", flat=True)) if plan.changes.templates else ():
        with transaction():
            if row := opposing.filter(pk=number).first():
                opponents.settle(row)
        yield
    if lobby := plan.changes.lobby:
        building.set_lobby(_standing(lobby, ids).id)


def _standing(key: str, ids: dict[str, int]) -> RoomInfo:
    if (place := rooms.info(ids[key])) is None:
        raise Refusal(f"rooms.{key} was destroyed during the import.")
    return place


def _merged_now(
    key: str, given: RoomSpec, ids: dict[str, int], *, prune: bool
) -> tuple[RoomSpec, list[world_merging.Path]]:
    """What a room is to be, and the parts that it loses. Builders may have been at work since the plan was made."""
    room, steps = planning.merged(key, place := _standing(key, ids), given, prune=prune)
    stops = (stop for each in partners.placed_in(place.id) for stop in each.patrol if rooms.info(stop))
    ids |= {
        building.file_key(each): each
        for each in (*stops, *(way.destination for way in rooms.exits(place.id)))
    }
    for way in room.exits:
        _standing(way.to, ids)
    return room, [path for verb, path in steps if verb == "remove"]


def _forget(removed: Iterable[world_merging.Path]) -> None:
    ImportedPart.objects.filter(key__in=[planning.digest(each) for each in removed]).delete()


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
