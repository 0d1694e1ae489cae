"""What a character may read of a scene's recent lines."""

from game.clock import DAY, HOUR
from game.conflict import Person
from game.text import squeeze
from world.core import clock
from world.core.transactions import saving
from world.models import Utterance
from world.roleplay import logs, speech
from world.roleplay.scenes import Scene

RECENT = 3 * HOUR
_KEPT = 7 * DAY
_MOST = 60
_FORGOTTEN_AT_ONCE = 2000


def readable(who: Person, scene: Scene, *, asides: bool = False) -> list[Utterance]:
    """What this character may read of the scene's last hours, oldest first.

    Someone who was in the scene reads all of it from then on. A newcomer reads only the lines of those who
    are still here, so that an empty room does not give away what was said in it.
    """
    latest = Utterance.objects.filter(room=scene.room).order_by("-id")[:_MOST]
    present, joined, found = scene.audience(), False, []
    for each in reversed([each for each in latest if each.said > clock.wall() - RECENT]):
        saw = who.id in each.witnesses
        joined = joined or saw
        if (asides and saw) if each.kind == "ooc" else (joined or each.author in present):
            found.append(each)
    return found


def unseen(who: Person, lines: list[Utterance]) -> list[Utterance]:
    """Those of some lines that came after the last one that this character saw."""
    seen = [index for index, each in enumerate(lines) if who.id in each.witnesses]
    return lines[seen[-1] + 1 if seen else 0 :]


def keep_conflict_lines(scene: Scene, players: list[Person], sentences: list[str], *, closing: bool) -> None:
    """Store what a move did. A log keeps every move; a scene with no log keeps only the result."""
    if log := scene.log:
        logs.include(log, players)
    if sentences and (log or closing):
        speech.store(scene, Utterance(kind="conflict", text="\n".join(map(squeeze, sentences)), log_id=log))


@saving()
def forget_old_lines() -> None:
    """Delete a batch of the lines that are in no log and are over a week old."""
    oldest = (
        Utterance.objects.filter(log=None, claim="")
        .order_by("id")
        .values_list("pk", "said")[:_FORGOTTEN_AT_ONCE]
    )
    Utterance.objects.filter(pk__in=[key for key, said in oldest if said < clock.wall() - _KEPT]).delete()
