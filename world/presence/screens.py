"""The greeting at login, and who is on and where, as screens."""

from itertools import groupby

from game.conflict import Person
from game.screen import Block, Grid, Hint, faint, heading, title
from game.text import count
from world.characters import sheets
from world.characters.screens import idle_time
from world.comms import boards, mail, requests
from world.conflicts import screens as conflict_screens
from world.core.transactions import log_errors
from world.ledger import questions
from world.presence import looking
from world.roleplay import recap, scenes
from world.roleplay import screens as scene_screens
from world.roleplay.scene_screens import at_login as scenes_at_login
from world.roleplay.scene_screens import message as scenes_message
from world.roleplay.scenes import Scene
from world.stage import accounts, rooms, sessions

_REPLAYED = 20


def greeting(who: Person, kept: list[Block], *, first_connection: bool) -> list[Block]:
    """What a new connection reads. `kept` is what the character was told while they were away."""
    scene = scenes.current(who.id)
    blocks = [*looking.room(who), *([] if scene.id else catch_up(who, scene, replay=first_connection))]
    blocks += [heading("While you were away"), *kept] if kept else []
    blocks += _unread(who)
    if waiting := questions.awaiting(who):
        blocks.append(
            Hint("questions", f"You can help to settle {count(waiting, 'question')} about the record.")
        )
    with log_errors("Showing a conflict"):
        blocks += [] if scene.id else conflict_screens.in_view(who, scene).blocks
    return blocks + scenes_at_login(scene, scenes_message(who.id))


def catch_up(who: Person, scene: Scene, *, replay: bool) -> list[Block]:
    """The lines that someone missed when their connection dropped mid-scene, or for a newcomer, how to read them."""
    lines = recap.readable(who, scene)
    if not (missed := recap.unseen(who, lines)):
        return []
    if replay and len(missed) < len(lines):
        return [heading("What you missed"), *scene_screens.replay(missed[-_REPLAYED:])]
    return [Hint("recap", "Catch up on the scene here.")]


def _unread(who: Person) -> list[Block]:
    waiting = {
        "mail": (mail.unread(who), "letter"),
        "bb/next": (boards.unread(who).count(), "post"),
        "request": (requests.unread(who), "request"),
    }
    return [Hint(verb, f"You have {count(n, 'unread ' + noun)}.") for verb, (n, noun) in waiting.items() if n]


def who(*, logged_in: bool) -> list[Block]:
    """Who is connected. Someone who has not logged in is not told where they are."""
    rows = []
    for each in sorted(sessions.online(), key=lambda each: each.person.name.casefold()):
        here, role = rooms.info(each.room or 0), accounts.role(each.person.account or 0)
        name = each.person.name if role == "player" else f"{each.person.name} ({role})"
        rows.append((name, idle_time(each.idle), *([here.name if here else ""] if logged_in else [])))
    grid = [Grid(("Name", "Idle", *(["Where"] if logged_in else [])), rows)] if rows else []
    return [title("Who is on"), *grid, faint(f"{count(len(rows), 'character')} connected.")]


def where() -> list[Block]:
    rows = []
    for room, group in groupby(
        sorted(sessions.online(), key=lambda each: each.room or 0), lambda each: each.room
    ):
        if here := rooms.info(room or 0):
            names = sheets.display_names(here.ruleset, (each.person for each in group)).values()
            rows.append((here.name, here.ruleset.name if here.ruleset else "nothing", ", ".join(names)))
    return [title("Where everyone is"), Grid(("Room", "Plays", "Who"), rows)]
