"""Writing facts, and their locks and history."""

from django.db.models import Q, QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import saving
from world.ledger import index
from world.ledger.events import FactChanged, FactUnlocked, FactVoided, FactWritten
from world.models import Fact

_LONGEST_HISTORY = 50


def record(
    text: str,
    author: Person,
    room_name: str,
    *,
    lock: int = 0,
    conflict: int | None = None,
    changes: Fact | None = None,
    disputes: int | None = None,
    **fields: object,
) -> Fact:
    """Write a fact, which may change or dispute another.

    `fields` are further columns of the fact, such as its `room`.
    """
    now = clock.now()
    until = now + lock if lock else None
    old = changes if changes and stands(changes) and not is_locked(changes) else None
    fact = Fact.objects.create(
        text=text,
        words=index.searchable(text),
        author=author.id,
        author_name=author.name,
        room_name=room_name,
        made=now,
        locked_until=until,
        due=until,
        conflict_id=conflict,
        changes=old,
        origin=(old.origin or old.pk) if old else None,
        disputes_id=disputes,
        account=author.account,
        recorded=clock.wall(),
        **fields,
    )
    index.add(fact)
    if old:
        change(old, superseded=True)
    publish(FactWritten(fact, author))
    return fact


def change(fact: Fact, **fields: object) -> None:
    """Save new values for some of a fact's columns, and publish that it has changed."""
    for name, value in fields.items():
        setattr(fact, name, value)
    fact.save(update_fields=list(fields))
    publish(FactChanged(fact))


def get(number: int) -> Fact:
    if (fact := Fact.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no fact {number}. Type 'facts' to see the ledger.")
    return fact


def stands(fact: Fact) -> bool:
    return not fact.superseded and not fact.voided and not fact.set_aside


def is_locked(fact: Fact) -> bool:
    return stands(fact) and (fact.is_canon or (fact.locked_until or 0) > clock.now())


def is_open_to_challenge(fact: Fact) -> bool:
    """Whether a fact was made unseen, and the time to challenge it has not run out."""
    in_time = (fact.open_until or 0) > clock.uptime() or fact.contested_in is not None
    return stands(fact) and not fact.conflict_id and not fact.is_canon and in_time


def _line_of(fact: Fact) -> QuerySet[Fact]:
    first = fact.origin or fact.pk
    return Fact.objects.filter(Q(pk=first) | Q(origin=first)).order_by("-id")


def history(fact: Fact) -> list[Fact]:
    """The line of facts that this one belongs to, oldest first."""
    return list(_line_of(fact)[:_LONGEST_HISTORY])[::-1]


def author_of(fact: Fact) -> Person:
    return Person(fact.author, fact.author_name, fact.account)


def set_lock(fact: Fact, until: float | None, **fields: object) -> None:
    """Move the end of a fact's lock, and save any other `fields` with it."""
    change(fact, locked_until=until, due=until if (until or 0) > clock.now() else None, **fields)


@saving()
def unlock(key: int) -> None:
    """Publish, once, that a fact's lock has run out."""
    change(fact := get(key), due=None)
    if stands(fact):
        publish(FactUnlocked(fact))


@saving()
def strike_out(staff: Person, fact: Fact, reason: Sentence) -> None:
    """Void a fact. The one that it had changed stands again."""
    if fact.voided:
        raise Refusal(f"Fact {fact.pk} is void already.")
    set_lock(fact, None, voided=reason, is_canon=False)
    _let_the_latest_stand(fact)
    audit.record(staff, "void", f"fact {fact.pk}", reason)
    publish(FactVoided(fact, staff))


def set_aside(fact: Fact, why: str) -> None:
    """Take a fact out of those that stand, for one of `Fact.SetAside`; with "", put it back."""
    change(fact, set_aside=why)
    _let_the_latest_stand(fact)


def _let_the_latest_stand(fact: Fact) -> None:
    """Of the facts in one history that are neither void nor set aside, let the latest stand, and no other."""
    sound = _line_of(fact).filter(voided="", set_aside="")
    if latest := sound.first():
        for each in sound.filter(superseded=False).exclude(pk=latest.pk):
            change(each, superseded=True)
        if latest.superseded:
            change(latest, superseded=False)
    fact.refresh_from_db(fields=["superseded"])
