"""Writing facts, and their locks and history."""

from django.db.models import Q

from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import saving
from world.ledger import index
from world.ledger.events import FactChanged, FactUnlocked, FactVoided, FactWritten
from world.models import Fact, Utterance

_LONGEST_HISTORY = 50


def record(
    text: str,
    author: Person,
    room_name: str,
    *,
    lock: int = 0,
    conflict: int | None = None,
    claim: Utterance | None = None,
    **fields: object,
) -> Fact:
    """Write a fact. `claim` is the narration that came true, which may change or dispute another.

    `fields` are further columns of the fact, such as its `room`.
    """
    now = clock.now()
    until = now + lock if lock else None
    old = claim.changes if claim and claim.changes and stands(claim.changes) else None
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
        disputes_id=claim.cited_id if claim else None,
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


def history(fact: Fact) -> list[Fact]:
    """The line of facts that this one belongs to, oldest first."""
    first = fact.origin or fact.pk
    return list(Fact.objects.filter(Q(pk=first) | Q(origin=first)).order_by("-id")[:_LONGEST_HISTORY])[::-1]


@saving()
def unlock(key: int) -> None:
    """Publish, once, that a fact's lock has run out."""
    change(fact := get(key), due=None)
    publish(FactUnlocked(fact))


@saving()
def strike_out(staff: Person, fact: Fact, reason: Sentence) -> None:
    """Void a fact. The one that it had changed stands again."""
    if fact.voided:
        raise Refusal(f"Fact {fact.pk} is void already.")
    take_down(fact, voided=reason)
    audit.record(staff, "void", f"fact {fact.pk}", reason)
    publish(FactVoided(fact, staff))


def take_down(fact: Fact, **why: object) -> None:
    """Void a fact or set it aside, by the column given. If it was the latest of its history, the one before stands."""
    stood = stands(fact)
    change(fact, **why, **({"due": None, "locked_until": None, "is_canon": False} if "voided" in why else {}))
    earlier = fact.changes if stood else None
    while earlier:
        change(earlier, superseded=False)
        earlier = None if stands(earlier) else earlier.changes
