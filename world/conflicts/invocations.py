"""Which facts a character may invoke, and which the game offers them."""

from django.db.models import Exists, OuterRef, Q

from game import invoking
from game.conflict import Conflict, Person, other
from game.text import excerpt
from world.core import clock
from world.core.transactions import Cached
from world.models import Fact, GroupMember, Invoked, Mention, Subject

_MOST_OFFERED = 6
_EACH = 2
"""Facts that are offered about one subject."""
_MOST_REMEMBERED = 500

_found: Cached[dict[tuple[int, int], list[int]]] = Cached(dict)
"""The numbers of the facts on offer, by conflict and character, so that each move need not look again."""


def offered(conflict: Conflict, room: int, who: Person) -> dict[int, str]:
    """A few facts about a principal, their opponent, their groups and the place, each with the start of its text."""
    rival = conflict.principal(other(conflict.side_of(who) or "acting"))
    known, key = _found(), (conflict.id, who.id)
    if key not in known:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[key] = _find(who.id, rival.id, room)
    numbers = known[key]
    used = {each.fact for each in conflict.invocations}
    found = Fact.objects.standing().only("text").in_bulk([each for each in numbers if each not in used])
    return {each: excerpt(found[each].text, 120) for each in numbers if each in found}


def _find(character: int, rival: int, room: int) -> list[int]:
    groups = GroupMember.objects.filter(character=character, state="in").values("group")
    subjects = Subject.objects.filter(
        Q(kind=Subject.Kind.CHARACTER, source__in=(character, rival))
        | Q(kind=Subject.Kind.GROUP, source__in=groups)
        | Q(kind=Subject.Kind.ROOM, source=room)
    )
    usable = Mention.objects.filter(
        ~Exists(Invoked.objects.filter(character=character, fact=OuterRef("fact"))),
        ~Q(state__gt=Mention.State.DISPUTED),  # with `lte`, SQLite would use another index, and sort them all
        fact__made__lte=clock.now() - invoking.YOUNGEST,
    ).order_by("-fact_id")
    found: list[int] = []
    for each in sorted(subjects, key=lambda each: (each.kind, each.source != character)):
        about = usable.filter(subject=each.merged_into_id or each.pk).exclude(fact__in=found)
        found += about.values_list("fact", flat=True)[:_EACH]
    return found[:_MOST_OFFERED]


def free_the_unspent(conflict: Conflict) -> None:
    """Let the facts that did not count in a closed conflict be invoked again."""
    for each in conflict.invocations:
        if not each.is_spent or conflict.outcome == "cancelled":
            Invoked.objects.filter(character=conflict.principal(each.side).id, fact=each.fact).delete()


def forget(character: int) -> None:
    Invoked.objects.filter(character=character).delete()
