"""Lines, recaps, logs and NPCs, as screens."""

from collections.abc import Iterable

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from msgspec.structs import replace

from game.clock import roughly
from game.conflict import Person, Player
from game.screen import Block, Grid, Hint, Line, faint, notice, title
from game.text import count, excerpt, listed
from world.core import clock, paging
from world.models import Npc, Profile, SceneLog, Utterance
from world.roleplay import line_kinds, logs, npcs, publishing, recap, transcript
from world.roleplay.scenes import Scene


def line_blocks(utterance: Utterance, *, numbered: bool = False) -> list[Line]:
    """How a stored line reads. A player's starts with their name or a label, so none can pass for the game's."""
    kind, author, text = line_kinds.named(utterance.kind), utterance.author_name, utterance.text
    if kind is line_kinds.ROOM:
        return [room_line(text)]
    if utterance.author is None:
        return list(map(notice, text.split("\n")))
    if kind is line_kinds.FIX:
        return [correction(utterance, utterance.corrects or 0)]
    if utterance.is_withdrawn:
        return [notice(f"{author} took back a {'narration' if kind.becomes_fact else 'line'} here.")]
    if kind.aside_label:
        return [Line(text, "aside", kind.aside_label)]
    # ";abel grins" from Ann must not read as Annabel's pose.
    runs_on = text.partition(author)[2][:1].isalnum()
    labels = []
    if kind.becomes_fact:
        labels.append(f"{author} narrates")
    elif kind is line_kinds.EMIT or utterance.npc or runs_on:
        labels.append(f"by {author}")
    if kind.becomes_fact or (numbered and utterance.claim):
        labels.append(f"#{utterance.pk}")
    if utterance.original:
        labels.append("edited")
    return [Line(text, "prose", ", ".join(labels))]


def correction(line: Utterance, number: int) -> Line:
    """Tells someone who has read line `number` what it now says."""
    if line.is_withdrawn:
        return Line(f"{line.author_name} withdraws #{number}.", "notice", corrects=number)
    return Line(line.text, "prose", f"{line.author_name} edited #{number}", corrects=number)


def room_line(text: str) -> Line:
    """A trigger's words, labelled so that they pass neither for a player's nor for the game's."""
    return Line(text, "prose", "Room")


def from_scene(scene: Scene, blocks: Iterable[Block]) -> list[Block]:
    """Label what was said and what happened with the scene that it is from."""
    name = scene.name.capitalize() if scene.id else scene.name
    return [
        replace(each, label=", ".join(filter(None, (name, each.label))))
        if isinstance(each, Line) and each.style in ("prose", "aside", "notice", "title")
        else each
        for each in blocks
    ]


def live(scene: Scene, lines: Iterable[Utterance], *, numbered: bool = False) -> list[Block]:
    """Lines for someone in their scene. A started scene's talk is labelled, so that none looks like the room's."""
    blocks: list[Block] = []
    for line in lines:
        drawn = [
            replace(each, number=line.pk, scene=scene.id or 0)
            for each in line_blocks(line, numbered=numbered)
        ]
        blocks += from_scene(scene, drawn) if scene.id and line.kind != line_kinds.CONFLICT.name else drawn
    return blocks


def replay(lines: Iterable[Utterance], *, numbered: bool = False) -> list[Block]:
    return [block for each in lines for block in line_blocks(each, numbered=numbered)]


def recent_lines(who: Person, scene: Scene, amount: int) -> list[Block]:
    if not (found := recap.readable(who, scene)[-amount:]):
        return [notice("Nothing has happened here lately that you could have seen.")]
    return [title(f"Lately in {scene.name}"), *live(scene, found, numbered=True)]


def pose_order(who: Person, scene: Scene) -> list[Block]:
    """Everyone in the scene, starting with whoever has waited longest since their last pose."""
    last = {each.author: each.said for each in recap.readable(who, scene)}
    rows = [
        (each.name, f"{roughly(clock.wall() - last[each.id])} ago" if each.id in last else "not yet")
        for each in sorted((each.person for each in scene.present()), key=lambda each: last.get(each.id, 0))
    ]
    return [
        title("Pose order"),
        Grid(("Next", "Last posed"), rows),
        faint("This is a courtesy. Nothing enforces it."),
    ]


def page_of(lines: QuerySet[Utterance], number: object) -> "Page[Utterance]":
    """One page of a log or a story. A number that is out of range gives the nearest."""
    return Paginator(lines, transcript.PAGE).get_page(str(number))


def turn_page(page: "Page[Utterance]", command: str) -> list[Block]:
    """Where a page stands, and the way to the next. `command` is what showed it."""
    where = f"This is page {page.number} of {page.paginator.num_pages}."
    if page.has_next():
        return [Hint(f"{command} = {page.number + 1}", f"Read on. {where}")]
    return [faint(where)] if page.has_previous() else []


def log_title(log: SceneLog) -> Line:
    return title(f"Log {log.pk}: {log.title}")


def log_page(who: Player, log: SceneLog, number: int) -> list[Block]:
    """A page of a log: whole for its players, and as published for anyone else."""
    page = page_of(log.lines.order_by("id"), number)
    lines = page if logs.own(who).filter(pk=log.pk).exists() else logs.published_lines(log, page)
    return [log_title(log), *replay(lines), *turn_page(page, f"log {log.pk}")]


def own_logs(who: Player, number: int = 1) -> list[Block]:
    found, more = paging.one_page(logs.own(who).prefetch_related("players"), number, "log =")
    rows = [(str(log.pk), clock.stamp(log.started)[:10], log.title, _status(log)) for log in found]
    if not rows:
        return [notice("You are in no logs yet."), Hint("log/start <title>", "Start one here.")]
    return [
        title("Your logs"),
        Grid(("Log", "Date", "Title", "Status"), rows),
        Hint("log <number>", "Read one."),
        *more,
    ]


def _status(log: SceneLog) -> str:
    if log.is_running or log.is_published or log.is_taken_down:
        return "running" if log.is_running else "published" if log.is_published else "taken down by staff"
    return f"private; awaits {listed(publishing.awaited(log)) or 'you'}"


def own_npcs(who: Person) -> list[Block]:
    rows = [
        (each.name, "yours" if each.owner == who.id else "shared with you", excerpt(each.description))
        for each in npcs.voiced_by(who)
    ]
    if not rows:
        return [notice("You have no NPCs."), Hint("npc/create <name>", "Make one.")]
    return [
        title(f"Your {count(len(rows), 'NPC')}"),
        Grid(("Name", "Whose", "Description"), rows),
        Hint("npc <name> = <text>", "Speak for one. Start with : to pose."),
    ]


def npc(shown: Npc) -> list[Block]:
    names = dict(
        Profile.objects.filter(
            pk__in=[shown.owner, *shown.shares.values_list("character", flat=True)]
        ).values_list("pk", "name")
    )
    return [
        title(f"{shown.name}, an NPC"),
        Line(shown.description or "No description yet.", label="Description"),
        Line(listed([names.pop(shown.owner), *sorted(names.values())]), label="Played by"),
    ]
