"""Lines, recaps and logs, as screens."""

from collections.abc import Iterable

from game.clock import roughly
from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, faint, notice, title
from game.text import listed
from world.core import clock
from world.models import SceneLog, Utterance
from world.roleplay import logs, recap
from world.roleplay.scenes import Scene

_LOGS_SHOWN = 20


def line_blocks(utterance: Utterance, *, numbered: bool = False) -> list[Line]:
    """How a stored line reads. A player's starts with their name or a label, so none can pass for the game's."""
    kind, author, text = utterance.kind, utterance.author_name, utterance.text
    if kind == "room":
        return [room_line(text)]
    if utterance.author is None:
        return list(map(notice, text.split("\n")))
    if kind == "ooc":
        return [Line(text, "aside", "OOC")]
    # ";abel grins" from Ann must not read as Annabel's pose.
    runs_on = text.partition(author)[2][:1].isalnum()
    labels = [
        f"{author} narrates" if kind == "narrate" else f"by {author}" if kind == "emit" or runs_on else ""
    ]
    if kind == "narrate" or (numbered and utterance.claim):
        labels.append(f"#{utterance.pk}")
    return [Line(text, "prose", ", ".join(filter(None, labels)))]


def room_line(text: str) -> Line:
    """A trigger's words, labelled so that they pass neither for a player's nor for the game's."""
    return Line(text, "prose", "Room")


def replay(lines: Iterable[Utterance], *, numbered: bool = False) -> list[Block]:
    return [block for each in lines for block in line_blocks(each, numbered=numbered)]


def recent_lines(who: Person, scene: Scene, amount: int) -> list[Block]:
    if not (found := recap.readable(who, scene)[-amount:]):
        return [notice("Nothing has happened here lately that you could have seen.")]
    return [title(f"Lately in {scene.room_name}"), *replay(found, numbered=True)]


def pose_order(who: Person, scene: Scene) -> list[Block]:
    """Everyone in the scene, starting with whoever has waited longest since their last pose."""
    last = {each.author: each.said for each in recap.readable(who, scene)}
    rows = [
        (each.name, f"{roughly(clock.wall() - last[each.id])} ago" if each.id in last else "not yet")
        for each in sorted(scene.people(), key=lambda each: last.get(each.id, 0))
    ]
    return [
        title("Pose order"),
        Grid(("Next", "Last posed"), rows),
        faint("This is a courtesy. Nothing enforces it."),
    ]


def log_title(log: SceneLog) -> Line:
    return title(f"Log {log.pk}: {log.title}")


def own_logs(who: Person) -> list[Block]:
    rows = [
        (str(log.pk), clock.stamp(log.started)[:10], log.title, _status(log))
        for log in logs.own(who).prefetch_related("players")[:_LOGS_SHOWN]
    ]
    if not rows:
        return [notice("You are in no logs yet."), Hint("log/start <title>", "Start one here.")]
    return [
        title("Your logs"),
        Grid(("Log", "Date", "Title", "Status"), rows),
        Hint("log <number>", "Read one."),
    ]


def _status(log: SceneLog) -> str:
    if log.is_running or log.is_published:
        return "running" if log.is_running else "published"
    return f"private; awaits {listed(each.name for each in log.players.all() if not each.agrees)}"
