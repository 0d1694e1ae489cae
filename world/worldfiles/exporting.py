"""The world as a file would have it."""

from game.clock import exactly
from game.refusal import Refusal
from game.registry import RULESETS
from game.triggers.parsing import parse, parse_lock
from game.worldfile import FORMAT, ExitSpec, OpponentSpec, PartnerSpec, RoomSpec, TemplateSpec, WorldSpec
from world.characters import partners
from world.core import settings
from world.ledger import canon
from world.models import Group, Partner, StoredTemplate, Subject
from world.stage import building, places, rooms
from world.stage.rooms import ExitInfo, RoomInfo
from world.subjects import lookup
from world.theme import help_pages
from world.triggers import editing
from world.worldfiles import cast, season


def export() -> WorldSpec:
    world = theme()
    world.rooms = {building.file_key(each.id): describe(each) for each in rooms.all_rooms()}
    season.export(world)
    cast.export(world)
    return world


def theme() -> WorldSpec:
    """All of the world but its rooms."""
    lobby = rooms.lobby()
    world = WorldSpec(FORMAT, building.file_key(lobby) if lobby and rooms.info(lobby) else "")
    for each in StoredTemplate.objects.filter(ruleset__in=RULESETS).order_by("ruleset", "name"):
        world.templates.setdefault(each.ruleset, {})[each.name] = TemplateSpec(each.blurb, dict(each.values))
    rates = settings.rates()
    world.settings = {
        name: each.written(rates[each])
        for name, each in settings.declared().items()
        if rates[each] != each.default
    }
    world.facts, world.help = canon.texts(), help_pages.texts()
    added = Subject.objects.filter(kind=Subject.Kind.ADDED, merged_into=None).order_by("id")
    world.subjects = {each.name: lookup.aliases(each) for each in added}
    own_groups = Group.objects.exclude(key=None).values("pk")
    for subject in Subject.objects.filter(kind=Subject.Kind.GROUP, source__in=own_groups, merged_into=None):
        if aliases := lookup.aliases(subject):
            world.subjects[subject.name] = aliases
    return world


def describe(place: RoomInfo) -> RoomSpec:
    """A room as a world file has it. A trigger that no longer fits is written as switched off, so that it loads."""
    triggers = [
        (each.source, each.is_on and not editing.misfit(place, each.source))
        for each in editing.of(place.id)
        if _is_readable(each.source)
    ]
    placed = partners.placed_in(place.id) if place.ruleset else []
    return RoomSpec(
        name=place.name,
        description=rooms.description(place.id),
        ruleset=place.ruleset.name if place.ruleset else "",
        wailey=place.difficulty,
        triggers=[source for source, on in triggers if on],
        triggers_off=[source for source, on in triggers if not on],
        exits=[_describe_exit(way) for way in rooms.exits(place.id)],
        partners=[
            PartnerSpec(each.name, _template(place, each), each.description, each.claim)
            for each in placed
            if not each.is_opponent
        ],
        opponents=[_describe_opponent(place, each) for each in placed if each.is_opponent],
        details={";".join([each.name, *each.aliases]): each.text for each in places.details(place.id)},
        zone=places.zones().get(place.id, ""),
    )


def _describe_exit(way: ExitInfo) -> ExitSpec:
    condition = way.condition if _is_readable(way.condition, is_lock=True) else ""
    description = rooms.description(way.id)
    return ExitSpec(
        way.name,
        building.file_key(way.destination),
        list(way.aliases),
        way.locked,
        description,
        way.is_hidden,
        condition,
    )


def _template(place: RoomInfo, partner: Partner) -> str:
    """A partner's template, or the one that stands in for it since its room changed its ruleset."""
    assert place.ruleset
    stored = StoredTemplate.objects.filter(ruleset=place.ruleset.name, name=partner.template)
    is_known = partner.template in place.ruleset.templates or stored.exists()
    return partner.template if is_known else next(iter(place.ruleset.templates))


def _describe_opponent(place: RoomInfo, row: Partner) -> OpponentSpec:
    stops = [
        building.file_key(each)
        for each in row.patrol
        if (there := rooms.info(each)) and there.ruleset is place.ruleset
    ]
    every = exactly(row.patrol_every) if stops else ""
    return OpponentSpec(row.name, _template(place, row), row.description, row.claim, row.orders, stops, every)


def _is_readable(source: str, *, is_lock: bool = False) -> bool:
    """Whether a stored trigger or lock still parses. One does not once the plugin that gave it a word is removed."""
    try:
        (parse_lock if is_lock else parse)(source)
    except Refusal:
        return False
    return True


def astray() -> list[str]:
    """The rooms with a trigger that `export` has to write as switched off."""
    return [place.name for place in rooms.all_rooms() if editing.astray(place)]
