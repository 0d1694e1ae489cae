"""Controls for the verbs that have no pane of their own, and for starting a conflict in the scene on show."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from game.conflict import Player
from game.forms import Field, form
from game.ruleset import AnyRuleset
from game.screen import Hint, heading
from server.web.client import panes
from server.web.client.dispatch import Asker, query
from world.characters import lookup, partners, tokens
from world.characters.sheets import sheets_of
from world.core.actions import Layout, Offer, Part, View
from world.core.app import App
from world.presence import meeting
from world.roleplay import npcs, scenes
from world.roleplay.scenes import Scene
from world.stage import sessions

_MOST_TARGETS = 12


class _Starters(Struct):
    ruleset: str
    buttons: Sequence[object]


def _others(who: Player, scene: Scene) -> list[str]:
    return [each.name for each in scene.people() if each.account != who.account]


@query
def starters(asker: Asker) -> _Starters:
    """The ruleset of the scene in focus, and the ways to start a conflict there."""
    who, scene = asker.who, scenes.current(asker.who.id)
    if (rules := scene.ruleset) is None:
        return _Starters("", [])
    people = [each for each in scene.people() if each.account != who.account][:_MOST_TARGETS]
    sheets = {each.name: sheet for each in people if (sheet := sheets_of(each.id).get(rules))}
    sheets |= {each.name: partners.sheet_to_face(rules, each) for each in scene.partners()}
    offers = (Offer(label, hint) for label, hint in rules.starters(sheets))
    return _Starters(rules.name, [panes.control(each)[1] for each in offers])


def _offer(label: str, usage: str, *lists: Field, confirm: str = "") -> list[Offer]:
    """A control for a command, whose answer is read in the scene. There is none if a blank has nothing to choose from."""
    if not all(each.choices for each in lists):
        return []
    return [Offer(label, Hint(usage, label, form(usage, lists)), confirm=confirm, tab="scene")]


def _in_the_scene(who: Player) -> Iterator[Offer]:
    scene = scenes.current(who.id)
    here = Field("name", tuple(_others(who, scene)))
    carried = Field("token", tuple(each.name for each in tokens.held_by(who)))
    yield from _offer("Look around", "look")
    yield from _offer("Look at someone", "look <name>", here)
    yield from _offer("Read someone's profile", "finger <name>", here)
    yield from _offer("Read someone's sheet", "sheet <name>", here)
    yield from _offer("Whisper", "whisper <name> = <text>", here)
    yield from _offer("Roll some dice", "roll <dice, such as 2d6>")
    yield from _offer("See whose turn it is", "order")
    yield from _offer("Thank someone", "thank <name>", here)
    yield from _offer("Give something", "give <name> = <token>", here, carried)
    yield from _offer(
        "Drop something", "drop <token>", carried, confirm="What you drop is gone for good. Go on?"
    )
    yield from _offer("See what you carry", "inventory")
    yield from _offer("Write a secret", "narrate/secret <what only you know>")
    yield from _offer("Give something a page", "subject/add <its name>")
    if scene.id is None:
        yield from (
            _offer("Stop the log", "log/stop") if scene.log else _offer("Start a log", "log/start <title>")
        )
        yield from _offer("Go to the lobby", "home")


def _with_people(who: Player) -> Iterator[Offer]:
    online = Field(
        "name", tuple(sorted(each.person.name for each in sessions.online() if each.person != who)[:100])
    )
    asking = Field("name", tuple(each.name for each in meeting.askers_of(who)))
    yield from _offer("See who is where", "where")
    yield from _offer("Ask to meet someone", "meetme <name>", online)
    yield from _offer("Go to someone who asked", "meetme/join <name>", asking)
    yield from _offer("Look for a scene", "looking <what kind>")
    yield from _offer("Say what you are doing", "doing <text>")
    yield from _offer("Say that you are away", "afk")
    yield from _offer("Be told when a friend connects", "watch <name>", online)
    yield from _offer("Plan an event", "event/create <title> = <when>")
    yield from _offer("Report someone to staff", "report <name> = <what happened>")
    yield from _offer("Read the news", "news")
    yield from _offer("Read notices that are waiting", "missed")


def _for_the_character(who: Player) -> Iterator[Offer]:
    rules: AnyRuleset = scenes.ruleset_in_play(who.id)
    if sheet := sheets_of(who.id).get(rules):
        yield from (Offer(label, hint, tab="scene") for label, hint in rules.sheet_controls(sheet))
    voiced = Field("NPC", tuple(each.name for each in npcs.voiced_by(who)))
    alts = Field("name", tuple(each.name for each in lookup.characters_of(who.account) if each != who))
    yield from _offer("See your conflicts", "history")
    yield from _offer("Read your notes", "notes")
    yield from _offer("Write a note", "notes <title> = <text>")
    yield from _offer("Make an NPC", "npc/create <name>")
    yield from _offer("Describe an NPC", "npc/desc <NPC> = <text>", voiced)
    yield from _offer("Make another character", "alts/new <name>")
    yield from _offer("Play another character", "switch <name>", alts)
    for name in alts.choices:
        warning = f"That deletes {name}'s mail, pages, notes and scenes, and cannot be undone. Go on?"
        yield from _offer(f"Give {name} to the roster", f"roster/give {name} = {name}", confirm=warning)


class MoreToDo(View, frozen=True):
    def build(self, who: Player) -> Layout:
        parts: list[Part] = [heading("In the scene"), *_in_the_scene(who)]
        parts += [
            heading("With other players"),
            *_with_people(who),
            heading(who.name),
            *_for_the_character(who),
        ]
        return Layout("More to do", parts)


def register(app: App) -> None:
    app.home_leads.append(lambda who: [Offer("More to do", MoreToDo())])
