"""Linking facts and closed conflicts to their subjects: new ones at once, and older ones a batch at a time."""

from collections.abc import Iterable
from itertools import accumulate

from django.db.models import Max

from game.conflict import Conflict
from game.record import subjects as rules
from game.record.mentions import speaks_of_self
from game.registry import ruleset_named
from world.conflicts.conflict_store import decode
from world.core import clock
from world.core.transactions import transaction
from world.ledger import facts, index, naming
from world.models import Appearance, ConflictRow, Fact, Mention, Subject, SubjectSweep
from world.subjects import lookup

_BATCH = 40
_BATCH_LETTERS = 8_000
"""A batch of long facts is cut short, so that it takes no longer than one of short ones."""
_OVER_A_CLAIM = "narrative"
"""The kind of conflict whose result is a fact. The fact is on the timeline, or was kept off it for a reason."""


def _state(fact: Fact) -> Mention.State:
    if not fact.stands:
        return Mention.State.CHANGED if fact.was_ever_true else Mention.State.REMOVED
    if fact.disputes_id:
        return Mention.State.DISPUTED
    return Mention.State.LOCKED if facts.is_locked(fact) else Mention.State.STANDS


def _words_of(fact: Fact) -> str:
    return f"{fact.text}\n{fact.answers}"


def _subjects_for_fact(fact: Fact) -> set[Subject]:
    named = naming.subjects_in(_words_of(fact))
    people = lookup.for_sources(Subject.Kind.CHARACTER, _people_of(fact))
    return {*named, *people, *lookup.for_sources(Subject.Kind.ROOM, [fact.room])}


def _people_of(fact: Fact) -> list[int]:
    """Both sides of the conflict that wrote a fact, and its author if it says I, me, my or mine."""
    sides = [who.id for who in decode(fact.conflict).principals] if fact.conflict else []
    return [*sides, fact.author] if fact.ruleset and speaks_of_self(fact.text) else sides


def _subjects_for_conflict(row: ConflictRow, conflict: Conflict) -> set[Subject]:
    players = [who.id for who in (*conflict.people, *conflict.freed) if who.is_player]
    stakes = ruleset_named(row.ruleset).stakes(conflict).values() if row.has_result else ()
    return {
        *naming.subjects_in("\n".join(stakes)),
        *lookup.for_sources(Subject.Kind.CHARACTER, players),
        *lookup.for_sources(Subject.Kind.ROOM, [row.room]),
    }


def link_fact(fact: Fact) -> None:
    """Link a new fact to what it or the claim that it answered names, to its people, and to where it was made."""
    state = _state(fact)
    _show_room(fact.room)
    Mention.objects.bulk_create(
        Mention(subject=each, fact=fact, state=state) for each in _subjects_for_fact(fact)
    )


def link_also(fact: Fact, subjects: Iterable[Subject]) -> None:
    """Link a fact to subjects that its words may not name."""
    Mention.objects.bulk_create(
        (Mention(subject=each, fact=fact, state=_state(fact)) for each in subjects), ignore_conflicts=True
    )


def follow_fact(fact: Fact) -> None:
    Mention.objects.filter(fact=fact).update(state=_state(fact))


def link_conflict(row: ConflictRow) -> None:
    """Put a real, public conflict that someone has won on the timelines of its players, its place and its stakes."""
    if (
        row.kind == _OVER_A_CLAIM
        or row.claim
        or not row.winner
        or row.outcome == "cancelled"
        or row.is_private
    ):
        return
    if (conflict := decode(row)).plot:  # a step is there as its fact
        return
    after, now = Fact.objects.aggregate(last=Max("id"))["last"] or 0, clock.now()
    _show_room(row.room)
    Appearance.objects.bulk_create(
        (
            Appearance(subject=each, conflict=row, after=after, closed=now)
            for each in _subjects_for_conflict(row, conflict)
        ),
        ignore_conflicts=True,
    )


def _show_room(room: int | None) -> None:
    """Stop hiding a room's subject, since the public record now says what happened there."""
    Subject.objects.filter(kind=Subject.Kind.ROOM, source=room or 0, is_hidden=True).update(is_hidden=False)


def unlink_all(subject: Subject) -> None:
    subject.mentions.all().delete()
    subject.appearances.all().delete()


def start_sweep(subject: Subject, name: str, *, with_conflicts: bool = False) -> None:
    """Check older facts for a name that a subject has gained or lost. The ticker does all but the latest."""
    for of_conflicts in (False, True) if with_conflicts else (False,):
        sweep, _ = SubjectSweep.objects.update_or_create(
            {"before": None}, subject=subject, text=rules.without_article(name), of_conflicts=of_conflicts
        )
        _advance(sweep)


@transaction()
def continue_sweep(key: int) -> None:
    _advance(SubjectSweep.objects.select_related("subject").get(pk=key))


def _advance(sweep: SubjectSweep) -> None:
    """Do one batch. An unfinished sweep goes to the back of the queue, so that a long one holds up no other."""
    sweep.before = _sweep_conflicts(sweep) if sweep.of_conflicts else _sweep_facts(sweep)
    sweep.delete()
    if sweep.before is not None:
        sweep.save()


def _sweep_facts(sweep: SubjectSweep) -> int | None:
    subject = sweep.subject
    batch, before = index.having(rules.search_words(sweep.text), before=sweep.before, limit=_BATCH)
    sizes = accumulate(len(_words_of(each)) for each in batch)
    if (fitting := 1 + sum(size < _BATCH_LETTERS for size in sizes)) < len(batch):
        batch, before = batch[:fitting], batch[fitting - 1].pk
    rooms = set(
        Subject.objects.filter(kind=Subject.Kind.ROOM, merged_into=subject).values_list("source", flat=True)
    )
    rooms |= {subject.source} if subject.kind == Subject.Kind.ROOM else set()
    named = naming.subjects_in_each(map(_words_of, batch))
    about = [
        fact
        for fact, found in zip(batch, named, strict=True)
        if subject in found or (fact.room and fact.room in rooms)
    ]
    if not subject.names.filter(key=rules.key(sweep.text)).exists():
        unnamed = set(batch) - set(about)
        if subject.kind == Subject.Kind.CHARACTER:
            unnamed = {each for each in unnamed if subject.source not in _people_of(each)}
        subject.mentions.filter(fact__in=unnamed).delete()
    Mention.objects.bulk_create(
        (Mention(subject=subject, fact=each, state=_state(each)) for each in about), ignore_conflicts=True
    )
    return before


def _sweep_conflicts(sweep: SubjectSweep) -> int | None:
    subject, key = sweep.subject, rules.key(sweep.text)
    earlier = (
        Appearance.objects.filter(conflict__lt=sweep.before) if sweep.before else Appearance.objects.all()
    )
    places = list(
        earlier.order_by("-conflict_id").values_list("conflict", "after", "closed").distinct()[:_BATCH]
    )
    rows = ConflictRow.objects.in_bulk([each[0] for each in places])
    for number, after, closed in places:
        row = rows[number]
        conflict = decode(row)
        if not rules.Reading("\n".join(ruleset_named(row.ruleset).stakes(conflict).values())).has(key):
            continue
        if subject in _subjects_for_conflict(row, conflict):
            Appearance.objects.get_or_create(
                {"after": after, "closed": closed}, subject=subject, conflict=row
            )
        else:
            subject.appearances.filter(conflict=row).delete()
    return places[-1][0] if len(places) == _BATCH else None
