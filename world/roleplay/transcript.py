"""Storing a scene's lines, and how far each member of a started scene has read."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from django.db.models import F, QuerySet

from game.refusal import Refusal
from world.core import clock, fast_rows
from world.core.events import publish
from world.core.storage import unless_unable_to_save
from world.core.transactions import transaction, unsynced_transaction
from world.models import ConflictRow, Member, SceneRow, Utterance
from world.roleplay import line_kinds, texts
from world.roleplay.events import LineMissed, LinesRead, ScenesChanged
from world.roleplay.scenes import Scene, StartedScene

PAGE = 40
MOST_LINES = 20_000
_MOST_SCANNED = 10 * PAGE


def transaction_for(scene: Scene) -> AbstractContextManager[None]:
    """The transaction for a new line. One that is kept, in a started scene or a log, waits for the disk."""
    if isinstance(scene, StartedScene) or scene.log:
        return transaction()
    return unsynced_transaction()


def store(scene: Scene, line: Utterance, also_shown: Iterable[int] = ()) -> list[int]:
    """Save a new line, and return the characters who are to be shown it now.

    It is for all the scene's witnesses, unless it names its own. `also_shown` are shown it wherever their focus is.
    """
    line.room_name, line.said = scene.room_name, clock.wall()
    if not isinstance(scene, StartedScene):
        line.room, line.witnesses = scene.room, line.witnesses or scene.witnesses()
        fast_rows.insert(line)
        return list(line.witnesses)
    line.room, line.scene_id, line.witnesses = 0, scene.id, line.witnesses or scene.witnesses()
    if line.kind != line_kinds.FIX.name:  # a line has at most one, so they are bounded without being counted
        _count_line(scene, is_refused_when_full=bool(line.account))
    shown = [each for each in {*scene.audience(), *also_shown} if each in line.witnesses]
    members, last = Member.objects.filter(scene=scene.id, state="in"), last_line(scene)
    reading = _taken_to_read(scene, shown, line.author)
    for behind in members.filter(character__in=reading, read_to__lt=last):
        if behind.character == line.author and confirms_reading(scene, line.author):
            continue
        if lines := take_unread(scene, behind):
            publish(LinesRead(scene, behind.character, lines))
    fast_rows.insert(line)
    members.filter(character__in=reading, read_to__gte=last).update(read_to=line.pk)
    missing = [each for each in line.witnesses if each not in reading and each != line.author]
    if missing and line_kinds.named(line.kind).is_news:
        members.filter(character__in=missing).update(unread=F("unread") + 1)
        publish(LineMissed(scene, [each for each in missing if each not in shown]))
    return shown


def confirms_reading(scene: StartedScene, character: int) -> bool:
    """Whether every connection that would show someone a line says for itself when that has been on its screen."""
    return all(each.remembered.get("confirms_reading") for each in scene.connections([character]))


def _taken_to_read(scene: StartedScene, shown: list[int], author: int | None) -> list[int]:
    """Those for whom being sent a line counts as reading it: its author, and whoever is on a terminal."""
    on_terminals = {
        each.puid for each in scene.connections(shown) if not each.remembered.get("confirms_reading")
    }
    return [each for each in shown if each in on_terminals or each == author]


def _count_line(scene: StartedScene, *, is_refused_when_full: bool) -> None:
    """Count a new line. A full scene still takes the game's own, so that it can be ended and its conflicts played."""
    counted = SceneRow.objects.filter(pk=scene.id)
    if is_refused_when_full:
        counted = counted.filter(line_count__lt=MOST_LINES)
    if not counted.update(line_count=F("line_count") + 1):
        raise Refusal(
            f"Scene {scene.id} has {MOST_LINES:,} lines, which is the most. Start another to go on in."
        )


def last_line(scene: Scene) -> int:
    return scene.lines().order_by("-id").values_list("pk", flat=True).first() or 0


def lines_for(scene: Scene, character: int) -> QuerySet[Utterance]:
    """A scene's lines, without any that were written in private before one of its members joined."""
    return _without(scene.lines(), scene.hidden.get(character) if isinstance(scene, StartedScene) else None)


def _without(lines: QuerySet[Utterance], hidden: range | None) -> QuerySet[Utterance]:
    return lines.exclude(pk__gte=hidden.start, pk__lt=hidden.stop) if hidden else lines


def is_readable(line: Utterance, character: int) -> bool:
    """Whether a member may read a line of their scene."""
    kind = line_kinds.named(line.kind)
    return kind.is_shown_live and (not kind.is_for_witnesses_only or character in line.witnesses)


def count_unread(scene: StartedScene, member: Member) -> int:
    """Work out afresh how many lines a member has to read."""
    lines = (
        _without(scene.lines(), member.hidden)
        .filter(pk__gt=member.read_to, is_withdrawn=False)
        .exclude(kind__in=line_kinds.where(lambda kind: kind.is_for_witnesses_only or not kind.is_news))
    )
    return lines.exclude(author=member.character).count()


def take_unread(scene: StartedScene, member: Member) -> list[Utterance]:
    """Mark the next page of what a member has not read as read, and return it. Their own lines are left out."""
    scanned = list(
        _without(scene.lines(), member.hidden).filter(pk__gt=member.read_to).order_by("id")[:_MOST_SCANNED]
    )
    if not scanned:
        return []
    page = [
        each for each in scanned if is_readable(each, member.character) and each.author != member.character
    ]
    is_all, page = len(page) <= PAGE and len(scanned) < _MOST_SCANNED, page[:PAGE]
    member.read_to = page[-1].pk if len(page) == PAGE and not is_all else scanned[-1].pk
    news = sum(line_kinds.named(each.kind).is_news and not each.is_withdrawn for each in page)
    member.unread = 0 if is_all else max(1, member.unread - news)
    _store_mark(member)
    return page


def mark_read(scene: StartedScene, member: Member, line: int) -> None:
    """Count everything up to a line as read."""
    if line > member.read_to:
        member.read_to = line
        recount(scene, member)


def recount(scene: StartedScene, member: Member) -> None:
    member.unread = count_unread(scene, member)
    _store_mark(member)


@unless_unable_to_save()
@transaction()
def _store_mark(member: Member) -> None:
    member.save(update_fields=["read_to", "unread"])
    publish(ScenesChanged([member.character]))


def story(scene: StartedScene, reader: Member | None) -> QuerySet[Utterance]:
    """A scene as its log: what was said and done in character, with each conflict folded to its stakes and result.

    With no `reader` it is as published. One who has left reads up to where they left, unless it has been published.
    """
    lines = scene.lines().exclude(kind__in=line_kinds.where(lambda kind: not kind.is_in_story)).order_by("id")
    if reader is None or (scene.row.is_published and (reader.state != "in" or reader.hidden)):
        omitted = scene.row.members.filter(is_omitted=True).values("account")
        unpublished = ConflictRow.objects.filter(scene=scene.id, is_private=True).values_list("pk", flat=True)
        lines = lines.exclude(source__in=[f"conflict:{each}" for each in unpublished])
        return lines.filter(texts.LINE.public()).exclude(account__in=omitted)
    lines = _without(lines, reader.hidden)
    return lines if reader.state == "in" else lines.filter(pk__lte=reader.left_at)
