"""The greeting at login, and who is on and where, as screens."""

from collections.abc import Callable
from itertools import groupby

from game.conflict import Person, Player
from game.screen import Block, Grid, Hint, Line, faint, heading, in_pane, notice, title
from game.text import count, fold
from world.boards import boards
from world.calendar import screens as calendar_screens
from world.characters import blocking, lookup, seats, sheets, status
from world.characters.screens import idle_time, whereabouts
from world.conflicts import screens as conflict_screens
from world.core import paging
from world.core.app import app
from world.core.transactions import log_errors
from world.ledger import questions
from world.mail import mail
from world.models import Profile
from world.presence import looking, watching
from world.requests import requests
from world.roleplay import recap, scenes
from world.roleplay import screens as scene_screens
from world.roleplay.scene_screens import at_login as scenes_at_login
from world.roleplay.scene_screens import message as scenes_message
from world.roleplay.scenes import Scene
from world.stage import accounts, rooms, sessions
from world.stage.connections import Connection

_REPLAYED = 20
_WHO_PAGE = 60


def greet(
    connection: Connection, who: Player, take_kept: Callable[[], list[Block]], *, first_connection: bool
) -> None:
    """Show a new connection its greeting. `take_kept` gives what the character was told while they were away.

    That takes many queries, so others get a turn between its parts.
    """
    scene = scenes.current(who.id)
    connection.show(*looking.room(who), *([] if scene.id else catch_up(who, scene, replay=first_connection)))
    ending: list[Block] = []

    def prepare_ending() -> None:
        if connection.puid == who.id and not seats.at(who.id, scene.place):
            for each in app.greetings:
                with log_errors("The end of a greeting"):
                    ending.extend(each(who))

    def show_the_rest() -> None:
        if connection.puid != who.id:
            return
        kept = take_kept()
        blocks = [in_pane("home", heading("While you were away")), *kept] if kept else []
        blocks += _what_waits(who)
        is_at_home = kept and all(
            map(sessions.is_browser, sessions.connections_of([who.id]))
        )  # which has the ending
        if not is_at_home:
            blocks += ending
        if blocks:
            connection.show(*blocks)

    connection.later(prepare_ending)
    connection.later(show_the_rest)


def _what_waits(who: Player) -> list[Block]:
    scene = scenes.current(who.id)
    blocks = [*_unread(who), *calendar_screens.coming_up(who)]
    if waiting := len(questions.open_to(who)):
        blocks.append(
            Hint("questions", f"You can help to settle {count(waiting, 'question')} about the record.")
        )
    with log_errors("Showing a conflict"):
        blocks += [] if scene.id else conflict_screens.in_view(who, scene).blocks
    return [*blocks, *scenes_at_login(scene, scenes_message(who.id))]


def catch_up(who: Person, scene: Scene, *, replay: bool) -> list[Block]:
    """The lines that someone missed when their connection dropped mid-scene, or for a newcomer, how to read them."""
    lines = recap.readable(who, scene)
    if not (missed := recap.unseen(who, lines)):
        return []
    if replay and len(missed) < len(lines):
        return [heading("What you missed"), *scene_screens.live(scene, missed[-_REPLAYED:])]
    return [Hint("recap", "Catch up on the scene here.")]


def _unread(who: Player) -> list[Block]:
    waiting = {
        "mail": (mail.unread(who), "letter"),
        "bb/next": (boards.unread(who).count(), "post"),
        "request": (requests.unread(who), "request"),
    }
    return [Hint(verb, f"You have {count(n, 'unread ' + noun)}.") for verb, (n, noun) in waiting.items() if n]


def who(*, logged_in: bool, viewer: Person | None = None, starting: str = "", number: int = 1) -> list[Block]:
    """Who is connected. Someone who has not logged in is not told where they are, or what they are doing."""
    online = sorted(sessions.online(), key=lambda each: fold(each.person.name))
    wanted = [each for each in online if fold(each.person.name).startswith(starting)]
    shown, more = paging.one_page(wanted, number, f"who {starting} =" if starting else "who", _WHO_PAGE)
    doings = Profile.objects.filter(pk__in=[each.person.id for each in shown]).exclude(doing="")
    doing = dict(doings.exclude(account__in=_across(viewer)).values_list("pk", "doing")) if logged_in else {}
    columns = ("Name", "Idle", "Where", "Doing")[: 4 if doing else 3 if logged_in else 2]
    rows = []
    for each in shown:
        here, role = rooms.info(each.room or 0), accounts.role(each.person.account or 0)
        name = each.person.name if role == "player" else f"{each.person.name} ({role})"
        idle = idle_time(each.idle) if status.away_text(each.person.id) is None else "afk"
        rows.append((name, idle, here.name if here else "", doing.get(each.person.id, ""))[: len(columns)])
    grid = [Grid(columns, rows)] if rows else []
    return [title("Who is on"), *grid, faint(f"{count(len(online), 'character')} connected."), *more]


def _across(viewer: Person | None) -> set[int]:
    return blocking.accounts_across(viewer) if viewer else set()


def where(viewer: Person | None = None, number: int = 1) -> list[Block]:
    """Who is in each room, and then who is looking for a scene."""
    by_room = groupby(sorted(sessions.online(), key=lambda each: each.room or 0), lambda each: each.room or 0)
    groups, more = paging.one_page(
        [(room, list(group)) for room, group in by_room], number, "where", _WHO_PAGE
    )
    rows = []
    for room, group in groups:
        if here := rooms.info(room):
            names = sheets.display_names(here.ruleset, (each.person for each in group)).values()
            rows.append((here.name, here.ruleset.name if here.ruleset else "nothing", ", ".join(names)))
    seeking = Profile.objects.filter(pk__in=[each.person.id for _, group in groups for each in group])
    found = seeking.exclude(looking=None).exclude(account__in=_across(viewer)).order_by("name")
    wanted: list[Block] = [Line(each.looking or "any scene", "item", each.name) for each in found]
    if wanted:
        wanted = [heading("Looking for a scene"), *wanted, Hint("meetme <name>", "Ask to meet.")]
    return [title("Where everyone is"), Grid(("Room", "Plays", "Who"), rows), *wanted, *more]


def friends(viewer: Person, number: int) -> list[Block]:
    found, more = paging.one_page(watching.watched_by(viewer), number, "watch/list")
    profile, add = lookup.profile_of(viewer), Hint("watch <name>", "Be told when a friend comes and goes.")
    rows = [(each.name, whereabouts(viewer, each)) for each in found]
    return [
        *(
            [title("Whom you watch"), Grid(("Name", "Status"), rows)]
            if rows
            else [notice("You watch nobody.")]
        ),
        *more,
        add if profile.hears_watch else Hint("watch/on", "You have turned the notices off. Hear them again."),
        *([Hint("watch/unhide", "Nobody is told when you come and go. Let them be.")] * profile.is_unwatched),
    ]
