"""What a character sees when they look, as screens."""

from typing import Any

from game.conflict import Person
from game.ruleset import AnyRuleset
from game.screen import Block, Hint, Line, faint, heading, notice, title
from game.sheet import Sheet
from world.characters import partners, profiles, seats, sheets, tokens
from world.characters import screens as character_screens
from world.characters.sheet_view import SheetView
from world.characters.sheets import sheets_of
from world.core import settings
from world.core.transactions import log_errors
from world.models import Partner
from world.presence import partner_screens
from world.roleplay import focus, scene_screens, scenes, speech
from world.roleplay.scenes import Scene, StartedScene
from world.stage import places, rooms
from world.stage.rooms import ExitInfo


def room(who: Person) -> list[Block]:
    scene = scenes.of_room(rooms.room_of(who.id))
    rules = scene.ruleset
    blocks: list[Block] = [title(scene.room_name), *_description(scene.room)]
    if rules:
        off = "" if settings.rates()[settings.enabled(rules)] else " Staff have switched it off for now."
        blocks.append(faint(f"This room plays {rules.name}. {rules.summary}{off}"))
    names = sheets.display_names(rules, scene.people()).items()
    blocks.append(
        Line(", ".join(f"{name} (busy)" if focus.is_busy(key) else name for key, name in names), label="Here")
    )
    blocks += partner_screens.in_room(scene)
    if things := [*(each.name for each in places.details(scene.room)), *rooms.things(scene.room)]:
        blocks.append(Line(", ".join(things), label="You see"))
    if exits := rooms.exits(scene.room, who.id):
        blocks.append(Line(", ".join(map(_exit_label, exits)), label="Exits"))
    if scene.log:
        blocks.append(notice(f"This scene is being kept as log {scene.log}. See 'help log'."))
    with log_errors("A newcomer's hints"):
        blocks += _newcomer_hints(who, scene)
    return blocks


def _description(thing: int) -> list[Block]:
    return [Line(each) for each in rooms.description(thing).splitlines()]


def _exit_label(way: ExitInfo) -> str:
    destination = rooms.info(way.destination)
    return f"{way.name} ({'locked' if way.locked else destination.name if destination else 'nowhere'})"


def around(who: Person, scene: Scene) -> list[Block]:
    """The scene that someone is focused on, which may be their room."""
    if isinstance(scene, StartedScene):
        return [*scene_screens.card(scene, with_description=True), scene_screens.where_words_go(scene)]
    return room(who)


def _newcomer_hints(who: Person, scene: Scene) -> list[Block]:
    """What to type next. These stop once the sheet has seen a real conflict."""
    if scene.room == rooms.lobby():
        return [
            heading("You can type"),
            *_lobby_hints(),
            Hint("help start", "Learn the game in two minutes."),
        ]
    if scene.ruleset is None or seats.of(who.id):
        return []
    if (sheet := sheets_of(who.id).get(scene.ruleset)) is None:
        return [heading("You can type"), *sheets.need_sheet(scene.ruleset).more]
    return [] if sheet.played else [heading("You can type"), *first_steps(scene, scene.ruleset, sheet)]


def _lobby_hints() -> list[Block]:
    hints: list[Block] = []
    for way in rooms.exits(rooms.lobby()):
        there = rooms.info(way.destination)
        if (
            there
            and there.ruleset
            and not way.is_hidden
            and settings.rates()[settings.enabled(there.ruleset)]
        ):
            sparring = partners.for_practice(partners.in_room(there.id))
            practice = "".join(f" Practise there on {each.name}." for each in sparring[:1])
            hints.append(Hint(way.name, f"Play {there.ruleset.name}. {there.ruleset.summary}{practice}"))
    return hints


def first_steps(scene: Scene, rules: AnyRuleset, sheet: Sheet) -> list[Block]:
    """How someone with a sheet starts playing from where they are."""
    if scene.ruleset is not rules:
        leads = [
            way
            for way in rooms.exits(scene.room)
            if (to := rooms.info(way.destination)) and to.ruleset is rules and not way.is_hidden
        ]
        return [Hint(way.name, f"Go where {rules.name} is played.") for way in leads[:1]] or [
            Hint("home", f"Return to the lobby, and find a {rules.name} room from there.")
        ]
    practice = [rules.practice(each.name, sheet) for each in partners.for_practice(scene.partners())[:1]]
    return [rules.hint(*each) for each in (*practice, rules.first_move)]


def new_sheet(who: Person, scene: Scene, view: SheetView[Any]) -> list[Block]:
    """A sheet that has just entered play, and what to do with it."""
    blocks = character_screens.sheet(view)
    blocks += [
        notice("Your sheet is ready. You can redo it until your first real conflict."),
        heading("You can type"),
    ]
    if len(sheets_of(who.id).history(view.rules)) > 1:
        blocks.append(Hint("chargen/name <new name>", "Give your successor a name of their own."))
    return blocks + first_steps(scene, view.rules, view.sheet)


def sights(who: Person, scene: Scene) -> dict[str, list[Block]]:
    """What someone would see of each token that they hold and each detail of the room, by its names."""
    held = [(each.name, (), each.description or "You hold it.") for each in tokens.held_by(who)]
    here = [(each.name, each.aliases, each.text) for each in places.details(scene.room)]
    return {
        called: [title(name), *map(Line, text.splitlines())]
        for name, aliases, text in (*held, *here)
        for called in (name, *aliases)
    }


def at_exit(way: ExitInfo) -> list[Block]:
    return [Line(_exit_label(way), label="Exit"), *_description(way.id)]


def at_thing(name: str, thing: int) -> list[Block]:
    return [title(name), *_description(thing)]


def at_character(viewer: Person, scene: Scene, target: Person) -> list[Block]:
    """A character, a sparring partner or an opponent."""
    if not target.is_player:
        return at_partner(scene, partners.behind(target))
    missing = "No description yet." + (" Write one with 'desc me = <text>'." if target == viewer else "")
    return [
        title(speech.name_in(scene, target)),
        Line(profiles.description(target.id) or missing, label="Description"),
    ]


def at_partner(scene: Scene, partner: Partner) -> list[Block]:
    return partner_screens.close_up(scene, partner)
