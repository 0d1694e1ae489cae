"""What a character may read of a scene's recent lines."""

from collections.abc import Iterable
from typing import cast

from django.db.models import QuerySet

from game.clock import DAY, HOUR
from game.conflict import Person
from game.text import squeeze
from world.core import clock, ticker
from world.core.transactions import transaction, unsynced_transaction
from world.models import Profile, Utterance
from world.roleplay import line_kinds, logs, transcript
from world.roleplay.scenes import Scene

RECENT = 3 * HOUR
_KEPT = 7 * DAY
_MOST = 60
_MOST_SEARCHED = 3000
_MOST_REPORTED = 100
_FORGOTTEN_AT_ONCE = 100


def lately(who: Person, scene: Scene) -> QuerySet[Utterance]:
    """The lines that are worth searching, newest first. In a room they are also of the last hours."""
    lines = transcript.lines_for(scene, who.id).order_by("-id")
    floor = lines.values_list("pk", flat=True)[_MOST_SEARCHED:].first() or 0
    return (
        lines.filter(pk__gt=floor) if scene.id else lines.filter(pk__gt=floor, said__gt=clock.wall() - RECENT)
    )


def readable(who: Person, scene: Scene, *, asides: bool = False) -> list[Utterance]:
    """The last lines of a scene that this character may read, oldest first.

    In a room, that is what they saw, and what followed while they stayed, connected or not. They also read the lines
    of those who are still here, so a newcomer can catch up while an empty room gives nothing away. Asides and
    whispers are counted apart, so that a flood of them pushes nothing else out.
    """
    recent = lately(who, scene)
    extra = (
        [
            each
            for each in recent.filter(kind__in=line_kinds.where(lambda kind: kind.aside_label))[:_MOST]
            if who.id in each.witnesses
        ]
        if asides
        else []
    )
    lines = list(recent.exclude(kind__in=line_kinds.where(lambda kind: not kind.is_in_recap))[:_MOST])[::-1]
    if not scene.id:
        arrived = Profile.objects.values_list("arrived_after", flat=True).get(pk=who.id)
        present, joined, found = scene.audience(), False, []
        for each in lines:
            saw = who.id in each.witnesses
            joined = joined or saw
            if saw or (joined and each.pk > arrived) or each.author in present:
                found.append(each)
        lines = found
    return sorted(lines + extra, key=lambda each: each.pk)


def for_report(who: Person, scene: Scene, about: Person | None) -> list[Utterance]:
    """What goes with a report: the recent scene, and the first and last of what the reporter saw of `about`'s."""
    lines = {each.pk: each for each in readable(who, scene, asides=True)}
    if about:
        theirs = lately(who, scene).filter(account=about.account).exclude(kind=line_kinds.FIX.name)
        # Thousands may be looked through, so they are read as named tuples, which cost far less than models.
        columns = theirs.values_list("pk", "kind", "witnesses", "original", "text", named=True)
        seen = {
            each.original or each.text: each.pk
            for each in cast("Iterable[Utterance]", columns)
            if who.id in each.witnesses or (scene.id and transcript.is_readable(each, who.id))
        }
        distinct = list(seen.values())
        lines |= Utterance.objects.in_bulk(distinct[:_MOST_REPORTED] + distinct[-_MOST_REPORTED:])
    return [lines[key] for key in sorted(lines)]


def unseen(who: Person, lines: list[Utterance]) -> list[Utterance]:
    """Those of some lines that came after the last one that this character saw.

    The results of their own conflicts are left out, since those are kept for their login.
    """
    seen = [index for index, each in enumerate(lines) if who.id in each.witnesses]
    later = lines[seen[-1] + 1 if seen else 0 :]
    return [each for each in later if each.kind != line_kinds.CONFLICT.name or who.id not in each.named]


@unsynced_transaction()
def note_arrival(character: int, room: Scene) -> None:
    """Note that someone has come into a room's scene, so that they cannot read on from an earlier visit."""
    Profile.objects.filter(pk=character).update(arrived_after=transcript.last_line(room))


def keep_conflict(scene: Scene, players: list[Person], sentences: list[str], source: str) -> None:
    """Store a room's closed conflict, folded into one line, for its recap and any log."""
    if log := scene.log:
        logs.include(log, players)
    line = Utterance(kind=line_kinds.CONFLICT.name, log_id=log, source=source)
    line.text, line.named = "\n".join(map(squeeze, sentences)), [each.id for each in players]
    transcript.store(scene, line)


def forget_old_lines() -> None:
    """Delete rooms' lines that are in no log and are over a week old."""
    ticker.repeat(_forget_some)


@transaction()
def _forget_some() -> bool:
    unkept = Utterance.objects.filter(scene=None, log=None, claim="").order_by("id")
    oldest = unkept.values_list("pk", "said")[:_FORGOTTEN_AT_ONCE]
    old = [key for key, said in oldest if said < clock.wall() - _KEPT]
    Utterance.objects.filter(pk__in=old).delete()
    return len(old) == _FORGOTTEN_AT_ONCE
