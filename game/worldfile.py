"""World files: rooms, exits, triggers, sparring partners, sheet templates and canon, as TOML."""

import codecs
import difflib
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from game import creation, places
from game.names import character_name
from game.refusal import Refusal
from game.registry import RULESETS
from game.settings import SettingValues
from game.sheet import Template
from game.text import PROSE_CAP, bare, capped, clean, fold, listed, number, sentence
from game.triggers.parsing import parse

FORMAT = 1
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class ExitSpec(Struct, omit_defaults=True):
    name: str
    to: str
    aliases: list[str] = []
    locked: bool = False
    description: str = ""


class PartnerSpec(Struct, omit_defaults=True):
    name: str
    template: str
    description: str = ""
    claim: str = ""


class RoomSpec(Struct, omit_defaults=True):
    name: str
    description: str = ""
    ruleset: str = ""
    wailey: int | None = None
    triggers: list[str] = []
    triggers_off: list[str] = []
    exits: list[ExitSpec] = []
    partners: list[PartnerSpec] = []


class TemplateSpec(Struct):
    blurb: str
    fields: dict[str, str | int]


class WorldSpec(Struct, omit_defaults=True):
    format: int
    lobby: str = ""
    rooms: dict[str, RoomSpec] = {}
    templates: dict[str, dict[str, TemplateSpec]] = {}
    facts: list[str] = []


def write(world: WorldSpec) -> str:
    return tomli_w.dumps(msgspec.to_builtins(world), multiline_strings=True)


def read(data: bytes, is_game_verb: Callable[[str], bool]) -> WorldSpec:
    """The whole file, checked and tidied. A refusal names the place and the cause."""
    top = _table(_toml(data), (*WorldSpec.__struct_fields__,))
    version = str(top.get("format", FORMAT))
    if not version.isdecimal():
        raise Refusal(f"format: It must be a whole number. Write 'format = {FORMAT}'.")
    if version != str(FORMAT):
        raise Refusal(
            f"This file is in format {version}, and this Sayso reads format {FORMAT}. Upgrade Sayso."
        )
    world = WorldSpec(FORMAT)
    with _at("templates"):
        for ruleset, named in _table(top.get("templates", {}), tuple(RULESETS)).items():
            with _at(ruleset):
                world.templates[ruleset] = {
                    name: _template(ruleset, name, raw) for name, raw in _table(named).items()
                }
    with _at("rooms"):
        for key, raw in _table(top.get("rooms", {})).items():
            with _at(key):
                world.rooms[places.place_name(key, "A room's key")] = _room(raw)
        for key, room in world.rooms.items():
            with _at(key):
                _connect(world, room, is_game_verb)
    if "lobby" in top:
        with _at("lobby"):
            world.lobby = _key(world, str(top["lobby"]))
    with _at("facts"):
        world.facts = _facts(top.get("facts", []))
    if not world.rooms and not any(world.templates.values()) and not world.facts:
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


class _Misplaced(Refusal):
    """A refusal whose message starts with where in the file it arose."""


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _Misplaced(
            f"{place}{'.' if isinstance(refusal, _Misplaced) else ': '}{refusal.message}", refusal.more
        ) from None


def _toml(data: bytes) -> dict[str, Any]:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"Line {line} is not valid {encoding.upper()}. Save the file as UTF-8.") from None
    text = re.sub("\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        line_text = text.split("\n")[int(found[1]) - 1] if found else ""
        advice = ""
        if set(line_text) & set("“”‘’\u00a0"):
            advice = " That line has curly quotes or a non-breaking space; TOML needs plain ones."
        raise Refusal(f"This is not valid TOML: {error}.{advice}") from None


def _table(raw: object, known: tuple[str, ...] = ()) -> dict[str, Any]:
    """A TOML table with its keys folded, so that their case does not matter."""
    if not isinstance(raw, Mapping):
        raise Refusal("This should be a table of keys and values.")
    table: dict[str, Any] = {}
    for typed, value in raw.items():
        key = fold(typed)
        if known and key not in known:
            near = difflib.get_close_matches(key, known, n=1)
            raise Refusal(
                f"'{typed}' is not a key here. "
                + (f"Did you mean '{near[0]}'?" if near else f"Use {listed(known, 'or')}.")
            )
        table[key] = _merged(typed, table[key], value) if key in table else value
    return table


def _merged(key: str, first: object, second: object) -> dict[str, object]:
    """[rooms.a] and [Rooms.b] are parts of one table."""
    if not isinstance(first, dict) or not isinstance(second, dict):
        raise Refusal(f"'{key}' is given twice, in different cases.")
    return first | {
        name: _merged(name, first[name], each) if name in first else each for name, each in second.items()
    }


def _convert[T: Struct](raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(_table(raw, kind.__struct_fields__), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error).replace('`$.', '`').replace('`', "'")}.") from None


def _room(raw: object) -> RoomSpec:
    table = _table(raw, RoomSpec.__struct_fields__)
    for name, kind in (("exits", ExitSpec), ("partners", PartnerSpec)):
        entries = table.get(name, [])
        for index, each in enumerate(entries if isinstance(entries, list) else ()):
            with _at(f"{name}[{index + 1}]"):
                entries[index] = msgspec.to_builtins(_convert(each, kind))
    room = _convert(table, RoomSpec)
    room.name = places.place_name(room.name)
    room.description = _description(room.description)
    room.ruleset = "" if bare(room.ruleset) == "none" else bare(room.ruleset)
    if room.ruleset and room.ruleset not in RULESETS:
        raise Refusal(f"There is no ruleset '{room.ruleset}'. Use {listed(RULESETS, 'or')}.")
    if room.wailey is not None:
        number(str(room.wailey), 1, places.MOST_DIFFICULTY, "wailey")
    sizes = {"exits": places.MOST_EXITS, "partners": places.MOST_PARTNERS, "triggers": places.MOST_TRIGGERS}
    for name, most in sizes.items():
        if len(getattr(room, name) + (room.triggers_off if name == "triggers" else [])) > most:
            raise Refusal(f"A room has at most {most} {name}.")
    return room


def _description(text: str) -> str:
    return capped(clean(text).strip(), PROSE_CAP, "The description")


def _key(world: WorldSpec, typed: str) -> str:
    if (key := fold(typed)) not in world.rooms:
        near = difflib.get_close_matches(key, world.rooms, n=1)
        raise Refusal(
            f"The file has no room with the key '{typed}'." + (f" Did you mean '{near[0]}'?" if near else "")
        )
    return key


def _connect(world: WorldSpec, room: RoomSpec, is_game_verb: Callable[[str], bool]) -> None:
    """Check what a room refers to: other rooms, templates, and its own exits."""
    taken: list[str] = []
    for index, way in enumerate(room.exits, start=1):
        with _at(f"exits[{index}]"):
            way.name, *way.aliases = places.exit_names([way.name, *way.aliases], taken)
            way.to, way.description = _key(world, way.to), _description(way.description)
            taken += [way.name, *way.aliases]
    for index, partner in enumerate(room.partners, start=1):
        with _at(f"partners[{index}]"):
            _partner(world, room, partner)
    around = places.surroundings(([way.name, *way.aliases] for way in room.exits), is_game_verb)
    for name, sources in (("triggers", room.triggers), ("triggers_off", room.triggers_off)):
        for index, source in enumerate(sources):
            with _at(f"{name}[{index + 1}]"):
                sources[index] = sentence(clean(source), "That trigger")
                parse(sources[index], around if name == "triggers" else None)


def _partner(world: WorldSpec, room: RoomSpec, partner: PartnerSpec) -> None:
    partner.name, partner.template = character_name(partner.name), fold(partner.template)
    partner.claim = sentence(clean(partner.claim), "The claim")
    partner.description = sentence(clean(partner.description), "The description")
    if not room.ruleset:
        raise Refusal("A sparring partner needs a room with a ruleset.")
    if sum(fold(each.name) == fold(partner.name) for each in room.partners) > 1:
        raise Refusal(f"Two partners here are called {partner.name}.")
    if partner.template not in (
        known := [*RULESETS[room.ruleset].templates, *world.templates.get(room.ruleset, {})]
    ):
        raise Refusal(f"There is no {room.ruleset} template '{partner.template}'. Use {listed(known, 'or')}.")


def _template(ruleset: str, name: str, raw: object) -> TemplateSpec:
    rules = RULESETS[ruleset]
    rates = SettingValues(rules.settings, {})
    with _at(name):
        capped(name, 40, "A template's name")
        spec = _convert(raw, TemplateSpec)
        spec.blurb = sentence(clean(spec.blurb), "The blurb", 200)
        values = {
            field: clean(str(value)) for field, value in _table(spec.fields, tuple(rules.fields)).items()
        }
        if missing := [each for each in rules.fields if each not in values]:
            raise Refusal(f"Its fields lack {listed(missing)}.")
        spec.fields = {each: values[each] for each in rules.fields}
        sheet = creation.from_template(rules, Template(spec.blurb, values), rates)
        if lacks := rules.lacks(sheet, rates):
            raise Refusal(" ".join(lacks))
    return spec
