"""The scene in a room: catching up on it, and whose turn it is."""

from django.db.models import QuerySet

from game.clock import DAY, HOUR, roughly
from game.conflict import Person
from game.screen import Block, Grid, faint, notice, title
from game.text import squeeze
from world.core import clock
from world.core.transactions import saving
from world.models import Utterance
from world.roleplay import logs, speech
from world.stage import rooms, sessions

RECENT = 3 * HOUR
_KEPT = 7 * DAY
_MOST = 60
_FORGOTTEN_AT_ONCE = 2000


def _latest(room: int) -> QuerySet[Utterance]:
    return Utterance.objects.filter(room=room).order_by("-id")


def recent(who: Person, *, asides: bool = False) -> list[Utterance]:
    """What this character may read of the room's last hours, oldest first.

    Someone who was in the scene reads all of it from then on. A newcomer reads only the lines of those who
    are still here, so that an empty room does not give away what was said in it.
    """
    room = rooms.room_of(who.id).id
    present, joined, found = sessions.present_ids(room), False, []
    for each in reversed([each for each in _latest(room)[:_MOST] if each.said > clock.wall() - RECENT]):
        saw = who.id in each.witnesses
        joined = joined or saw
        if (asides and saw) if each.kind == "ooc" else (joined or each.author in present):
            found.append(each)
    return found


def missed(who: Person) -> list[Utterance]:
    """The lines since this character last saw one."""
    lines = recent(who)
    seen = [index for index, each in enumerate(lines) if who.id in each.witnesses]
    return lines[seen[-1] + 1 if seen else 0 :]


def replay(lines: list[Utterance], *, numbered: bool = False) -> list[Block]:
    return [block for each in lines for block in speech.lines(each, numbered=numbered)]


def recap(who: Person, amount: int) -> list[Block]:
    lines = recent(who)[-amount:]
    if not lines:
        return [notice("Nothing has happened here lately that you could have seen.")]
    return [title(f"Lately in {rooms.room_of(who.id).name}"), *replay(lines, numbered=True)]


def order(who: Person) -> list[Block]:
    """Advisory: whoever has waited longest since their last pose comes first."""
    last = {each.author: each.said for each in recent(who)}
    here = [each.person for each in sessions.present(rooms.room_of(who.id).id)]
    here.sort(key=lambda each: last.get(each.id, 0))
    rows = [
        (each.name, f"{roughly(clock.wall() - last[each.id])} ago" if each.id in last else "not yet")
        for each in here
    ]
    return [
        title("Pose order"),
        Grid(("Next", "Last posed"), rows),
        faint("This is a courtesy. Nothing enforces it."),
    ]


def note_conflict(
    room: int, room_name: str, players: list[Person], sentences: list[str], *, closing: bool
) -> None:
    """A log keeps every move of a conflict. A scene with no log keeps the result, for those catching up."""
    log = logs.running_in(room)
    if log:
        logs.include(log, players)
    if sentences and (log or closing):
        Utterance.objects.create(
            room=room,
            room_name=room_name,
            kind="conflict",
            text="\n".join(map(squeeze, sentences)),
            said=clock.wall(),
            witnesses=sessions.present_ids(room),
            log_id=log,
        )


@saving()
def forget_old_lines() -> None:
    """Lines that are in no log are kept for a week."""
    oldest = (
        Utterance.objects.filter(log=None, claim="")
        .order_by("id")
        .values_list("pk", "said")[:_FORGOTTEN_AT_ONCE]
    )
    Utterance.objects.filter(pk__in=[key for key, said in oldest if said < clock.wall() - _KEPT]).delete()
