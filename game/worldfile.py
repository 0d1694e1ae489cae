"""World files: rooms and what is in them, templates, canon, subjects, plots, groups, settings and help, as TOML."""

import difflib
from collections.abc import Iterator, Mapping, Sized
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from game import creation, opponents, places, season_file, theme
from game.clock import exactly, parse_duration
from game.names import character_name
from game.plots.spec import PlotSpec
from game.record import subjects
from game.refusal import Refusal
from game.registry import RULESETS
from game.season_file import GroupSpec, RosterSpec
from game.settings import Setting, SettingValues
from game.sheet import Template
from game.steps import Steps, finish
from game.text import PROSE_CAP, bare, capped, clean, fold, listed, number, sentence
from game.toml_reading import at, convert, load, table_of
from game.triggers.parsing import parse, parse_lock

FORMAT = 1


class ExitSpec(Struct, omit_defaults=True):
    name: str
    to: str
    aliases: list[str] = []
    locked: bool = False
    description: str = ""
    hidden: bool = False
    lock: str = ""
    """The condition under which someone passes while it is locked."""


class PartnerSpec(Struct, omit_defaults=True):
    name: str
    template: str
    description: str = ""
    claim: str = ""


class OpponentSpec(PartnerSpec, omit_defaults=True):
    orders: str = ""
    patrol: list[str] = []
    every: str = ""


class RoomSpec(Struct, omit_defaults=True):
    name: str
    description: str = ""
    ruleset: str = ""
    wailey: int | None = None
    triggers: list[str] = []
    triggers_off: list[str] = []
    exits: list[ExitSpec] = []
    partners: list[PartnerSpec] = []
    opponents: list[OpponentSpec] = []
    details: dict[str, str] = {}
    """By each one's name and aliases, with semicolons between."""
    zone: str = ""


class TemplateSpec(Struct):
    blurb: str
    fields: dict[str, str | int]


class WorldSpec(Struct, omit_defaults=True):
    format: int
    lobby: str = ""
    rooms: dict[str, RoomSpec] = {}
    templates: dict[str, dict[str, TemplateSpec]] = {}
    facts: list[str] = []
    settings: dict[str, str] = {}
    help: dict[str, str] = {}
    subjects: dict[str, list[str]] = {}
    groups: dict[str, GroupSpec] = {}
    plots: dict[str, PlotSpec] = {}
    roster: dict[str, RosterSpec] = {}


def write(world: WorldSpec) -> str:
    tables = msgspec.to_builtins(world)
    for way in (way for room in tables.get("rooms", {}).values() for way in room.get("exits", ())):
        if "lock" in way:  # which by itself would mean that it is locked
            way.setdefault("locked", False)
    return tomli_w.dumps(tables, multiline_strings=True)


def read(data: bytes, *, settings: Mapping[str, Setting[Any]] | None = None) -> WorldSpec:
    """The whole file, checked and tidied. A refusal names the place and the cause.

    `settings` is all that the game has, by name. Without it, the file's are checked only when it is imported.
    """
    return finish(reading(data, settings=settings))


def reading(data: bytes, *, settings: Mapping[str, Setting[Any]] | None = None) -> Steps[WorldSpec]:
    """`read`, a room at a time."""
    top = table_of(load(data), (*WorldSpec.__struct_fields__,))
    version = str(top.get("format", FORMAT))
    if not version.isdecimal():
        raise Refusal(f"format: It must be a whole number. Write 'format = {FORMAT}'.")
    if version != str(FORMAT):
        raise Refusal(
            f"This file is in format {version}, and this Sayso reads format {FORMAT}. Upgrade Sayso."
        )
    world = WorldSpec(FORMAT)
    with at("settings"):
        world.settings = dict(_settings("", top.get("settings", {}), settings))
    with at("templates"):
        for ruleset, named in table_of(top.get("templates", {}), tuple(RULESETS)).items():
            with at(ruleset):
                world.templates[ruleset] = {
                    name: _template(ruleset, name, raw, world.settings)
                    for name, raw in table_of(named).items()
                }
    with at("rooms"):
        for key, raw in table_of(top.get("rooms", {})).items():
            with at(key):
                world.rooms[places.place_name(key, "A room's key")] = _room(raw)
            yield
        for key, room in world.rooms.items():
            with at(key):
                _connect(world, room)
            yield
    if "lobby" in top:
        with at("lobby"):
            world.lobby = _key(world, str(top["lobby"]))
    with at("facts"):
        world.facts = _facts(top.get("facts", []))
    with at("help"):
        world.help = dict(
            theme.help_page(topic, _text(text)) for topic, text in table_of(top.get("help", {})).items()
        )
    with at("subjects"):
        world.subjects = dict(_subjects(top.get("subjects", {})))
    with at("groups"):
        world.groups = season_file.groups(top.get("groups", {}))
    with at("plots"):
        world.plots = season_file.plots(top.get("plots", {}))
    with at("roster"):
        world.roster = season_file.roster(top.get("roster", {}), world.templates)
    parts = (world.rooms, world.facts, world.settings, world.help, world.subjects, world.groups, world.plots)
    if not any((*parts, world.roster, *world.templates.values())):
        raise Refusal(
            "The file has no rooms and no templates. A room starts with a line like [rooms.square]."
        )
    return world


def _facts(raw: object) -> list[str]:
    if not isinstance(raw, list) or not all(isinstance(each, str) and clean(each).strip() for each in raw):
        raise Refusal(
            'This should be a list of sentences, above the first [table]: facts = ["It never rains."]'
        )
    return [capped(clean(each).strip(), PROSE_CAP, "A fact") for each in raw]


def _text(raw: object) -> str:
    if not isinstance(raw, str):
        raise Refusal("Each value here should be text, in quotes.")
    return raw


def _settings(
    prefix: str, raw: object, known: Mapping[str, Setting[Any]] | None
) -> Iterator[tuple[str, str]]:
    """Each setting's name and its value as `tune` takes it. TOML makes tables of the dots in a name."""
    for key, value in table_of(raw).items():
        name = prefix + key
        if isinstance(value, Mapping):
            yield from _settings(f"{name}.", value, known)
            continue
        text = clean(", ".join(map(str, value)) if isinstance(value, list) else str(value)).strip()
        with at(name):
            if known is not None and name not in known:
                raise Refusal(f"There is no such setting.{_nearest(name, known)} 'help settings' lists them.")
            setting = known and known[name]
            yield name, setting.written(setting.parse(text)) if setting else text


def _subjects(raw: object) -> Iterator[tuple[str, list[str]]]:
    table_of(raw)
    for name, aliases in raw.items() if isinstance(raw, Mapping) else ():
        with at(name):
            if isinstance(aliases, Mapping):
                aliases = table_of(aliases, ("aliases",)).get("aliases", [])
            given = aliases if isinstance(aliases, list) else _text(aliases).split(",")
            yield (
                subjects.checked(clean(name)),
                [subjects.checked(clean(_text(each))) for each in given if each],
            )


def _nearest(typed: str, known: Mapping[str, object]) -> str:
    return "".join(f" Did you mean '{each}'?" for each in difflib.get_close_matches(typed, known, n=1))


def check_fits(room: RoomSpec) -> None:
    """Refuse a room that has too much in it, or two exits of one name."""
    sizes: dict[str, tuple[Sized, int]] = {
        "exits": (room.exits, places.MOST_EXITS),
        "partners and opponents": ([*room.partners, *room.opponents], places.MOST_PARTNERS),
        "triggers": (room.triggers + room.triggers_off, places.MOST_TRIGGERS),
        "details": (room.details, places.MOST_DETAILS),
    }
    for name, (things, most) in sizes.items():
        if len(things) > most:
            raise Refusal(f"A room has at most {most} {name}.")
    taken: list[str] = []
    for index, way in enumerate(room.exits, start=1):
        with at(f"exits[{index}]"):
            way.name, *way.aliases = places.exit_names([way.name, *way.aliases], taken)
            taken += [way.name, *way.aliases]


def _entry(raw: object, kind: type[Struct]) -> object:
    table = table_of(raw, kind.__struct_fields__)
    if table.get("lock"):
        table.setdefault("locked", True)
    if "orders" in table:
        table["orders"] = str(table["orders"])
    return msgspec.to_builtins(convert(table, kind))


def _room(raw: object) -> RoomSpec:
    table = table_of(raw, RoomSpec.__struct_fields__)
    for name, kind in (("exits", ExitSpec), ("partners", PartnerSpec), ("opponents", OpponentSpec)):
        entries = table.get(name, [])
        for index, each in enumerate(entries if isinstance(entries, list) else ()):
            with at(f"{name}[{index + 1}]"):
                entries[index] = _entry(each, kind)
    room = convert(table, RoomSpec)
    with at("details"):
        table_of(room.details)
        room.details = {
            ";".join(places.detail_names(name)): _description(text) for name, text in room.details.items()
        }
    room.zone = room.zone and places.zone_name(room.zone)
    room.name = places.place_name(room.name)
    room.description = _description(room.description)
    room.ruleset = "" if bare(room.ruleset) == "none" else bare(room.ruleset)
    if room.ruleset and room.ruleset not in RULESETS:
        raise Refusal(f"There is no ruleset '{room.ruleset}'. Use {listed(RULESETS, 'or')}.")
    if room.wailey is not None:
        number(str(room.wailey), 1, places.MOST_DIFFICULTY, "wailey")
    check_fits(room)
    return room


def _description(text: str) -> str:
    return capped(clean(text).rstrip(), PROSE_CAP, "The description")


def _key(world: WorldSpec, typed: str) -> str:
    if (key := fold(typed)) not in world.rooms:
        raise Refusal(f"The file has no room with the key '{typed}'.{_nearest(key, world.rooms)}")
    return key


def _connect(world: WorldSpec, room: RoomSpec) -> None:
    """Check what a room refers to: other rooms, templates, and its own exits.

    Any release or plugin can bring a new command, so a verb that the game has does not make a file bad.
    """
    around = places.surroundings(([way.name, *way.aliases] for way in room.exits), lambda verb: False)
    for index, way in enumerate(room.exits, start=1):
        with at(f"exits[{index}]"):
            way.to, way.description = _key(world, way.to), _description(way.description)
            way.lock = sentence(clean(way.lock), "That condition")
            if way.lock:
                parse_lock(way.lock, around)
    for index, partner in enumerate(room.partners, start=1):
        with at(f"partners[{index}]"):
            _partner(world, room, partner)
    for index, opponent in enumerate(room.opponents, start=1):
        with at(f"opponents[{index}]"):
            _opponent(world, room, opponent)
    for name, sources in (("triggers", room.triggers), ("triggers_off", room.triggers_off)):
        for index, source in enumerate(sources):
            with at(f"{name}[{index + 1}]"):
                sources[index] = sentence(clean(source), "That trigger")
                parse(sources[index], around if name == "triggers" else None)


def _partner(world: WorldSpec, room: RoomSpec, partner: PartnerSpec) -> None:
    partner.name, partner.template = character_name(partner.name), fold(partner.template)
    partner.claim = sentence(clean(partner.claim), "The claim")
    partner.description = sentence(clean(partner.description), "The description")
    if not room.ruleset:
        raise Refusal("A sparring partner or an opponent needs a room with a ruleset.")
    if sum(fold(each.name) == fold(partner.name) for each in (*room.partners, *room.opponents)) > 1:
        raise Refusal(f"Two partners here are called {partner.name}.")
    if partner.template not in (
        known := [*RULESETS[room.ruleset].templates, *world.templates.get(room.ruleset, {})]
    ):
        raise Refusal(f"There is no {room.ruleset} template '{partner.template}'. Use {listed(known, 'or')}.")


def _opponent(world: WorldSpec, room: RoomSpec, opponent: OpponentSpec) -> None:
    _partner(world, room, opponent)
    if not RULESETS[room.ruleset].has_opponents:
        raise Refusal(f"There are no opponents in {room.ruleset}. Make it a partner.")
    opponent.orders = opponents.tidy_orders(opponent.orders)
    opponent.patrol = [_key(world, each) for each in opponent.patrol]
    if astray := [each for each in opponent.patrol if world.rooms[each].ruleset != room.ruleset]:
        raise Refusal(f"The patrol has the room '{astray[0]}', which does not play {room.ruleset}.")
    seconds = parse_duration(opponent.every or "1h")
    opponents.check_patrol(len(opponent.patrol), seconds)
    opponent.every = exactly(seconds) if opponent.patrol else ""


def _template(ruleset: str, name: str, raw: object, settings: Mapping[str, str]) -> TemplateSpec:
    """A template, which must keep to the creation budget as the file sets it."""
    rules = RULESETS[ruleset]
    tuned = {each.name: each.parse(settings[each.name]) for each in rules.settings if each.name in settings}
    rates = SettingValues(rules.settings, tuned)
    labels = theme.LABELS.parse(settings.get(theme.LABELS.name, theme.LABELS.default)).split(", ")
    keys = dict(zip(map(fold, labels), fold(theme.LABELS.default).split(", "), strict=True))
    with at(name):
        capped(name, 40, "A template's name")
        spec = convert(raw, TemplateSpec)
        spec.blurb = sentence(clean(spec.blurb), "The blurb", 200)
        keys = {label: key for label, key in keys.items() if key in rules.fields}
        given = table_of(spec.fields, tuple(dict.fromkeys((*rules.fields, *keys))))
        values = {keys.get(field, field): clean(str(value)) for field, value in given.items()}
        if missing := [each for each in rules.fields if each not in values]:
            raise Refusal(f"Its fields lack {listed(missing)}.")
        spec.fields = {each: values[each] for each in rules.fields}
        sheet = creation.from_template(rules, Template(spec.blurb, values), rates)
        if lacks := rules.lacks(sheet, rates):
            raise Refusal(" ".join(lacks))
    return spec
