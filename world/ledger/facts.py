"""Writing facts, and their locks and history."""

from collections.abc import Iterable
from functools import partial

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce

from game.conflict import Person
from game.record.denials import denial_of
from game.record.settings import APPEAL
from game.redaction import REMOVED, without_text
from game.refusal import Refusal
from game.registry import RULESETS
from game.text import Sentence
from world.characters import copies
from world.characters.texts import Owner, TextKind
from world.core import audit, clock
from world.core.app import app
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import index
from world.ledger.events import FactChanged, FactUnlocked, FactVoided, FactWritten
from world.models import Fact, Knower, Statement
from world.models.ledger import FactQuerySet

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
    """Write a fact, which may change or dispute another. A secret changes nothing until it is revealed.

    `fields` are further columns of the fact, such as its `room`.
    """
    now = clock.now()
    until = now + lock if lock else None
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
        disputes_id=disputes,
        account=author.account,
        recorded=clock.wall(),
        **fields,
    )
    index.add(fact)
    if not fact.is_secret:
        enter_record(fact, changes)
    return fact


def enter_record(fact: Fact, changes: Fact | None) -> None:
    """Let a fact that has become public take the place of the one that it changes, if that is still open to change."""
    if changes:
        changes.refresh_from_db()
    if changes and changes.stands and not is_locked(changes):
        fact.changes, fact.origin = changes, changes.origin or changes.pk
        fact.save(update_fields=["changes", "origin"])
        change(changes, status=Fact.Status.CHANGED)
    publish(FactWritten(fact, author_of(fact)))


def change(fact: Fact, **fields: object) -> None:
    """Save new values for some of a fact's columns, and publish that it has changed."""
    for name, value in fields.items():
        setattr(fact, name, value)
    fact.save(update_fields=list(fields))
    publish(FactChanged(fact))


def rewrite(fact: Fact, text: str, answers: str, **fields: object) -> None:
    change(fact, text=text, words=index.searchable(text), answers=answers, **fields)


def get(number: int, reader: Person | None = None) -> Fact:
    """A public fact, or a secret that the reader knows. Any other secret is refused as if it did not exist."""
    fact = Fact.with_secrets.filter(pk=number).first()
    if fact is None or (fact.is_secret and not (reader and TEXT.can_read(fact, reader))):
        raise Refusal(f"There is no fact {number}. Type 'facts' to see the ledger.")
    return fact


def get_public(number: int, reader: Person) -> Fact:
    """A public fact. Someone who names a secret that they know is told why it will not do."""
    if (fact := get(number, reader)).is_secret:
        raise Refusal(f"Fact {fact.pk} is a secret, and that needs a public fact. See 'fact {fact.pk}'.")
    return fact


def get_for_staff(number: int) -> Fact:
    """A fact to void or erase. It may be a secret that was reported, which staff can remove without reading."""
    return Fact.with_secrets.filter(pk=number).first() or get(number)


def is_locked(fact: Fact) -> bool:
    return fact.stands and (fact.is_canon or (fact.locked_until or 0) > clock.now())


def is_open_to_change(fact: Fact) -> bool:
    """Whether a narration could change a fact. Only a plot changes one that gives a title."""
    is_free = fact.stands and not fact.is_secret and not is_locked(fact) and not fact.contested_in
    return is_free and not hasattr(fact, "title")


def is_open_to_second_look(fact: Fact) -> bool:
    """Whether the time to deny a fact is still running, or its second look is open."""
    return (fact.open_until or 0) > clock.uptime() or fact.contested_in is not None


def second_look_ends(ruleset: str) -> float | None:
    """The real time until which a fact that becomes public now can be denied; None if it cannot be."""
    has_one = ruleset in RULESETS and RULESETS[ruleset].has_second_look and rates()[APPEAL]
    return clock.uptime() + rates()[APPEAL] if has_one else None


def _line_of(fact: Fact) -> FactQuerySet:
    first = fact.origin or fact.pk
    order = Coalesce("revealed", "made").desc(), "-id"  # a secret takes its place when it is revealed
    return Fact.objects.filter(Q(pk=first) | Q(origin=first)).order_by(*order)


def history(fact: Fact) -> list[Fact]:
    """The line of facts that this one belongs to, oldest first."""
    return list(_line_of(fact)[:_LONGEST_HISTORY])[::-1]


def author_of(fact: Fact) -> Person:
    return Person(fact.author, fact.author_name, fact.account)


def set_lock(fact: Fact, until: float | None, **fields: object) -> None:
    """Move the end of a fact's lock, and save any other `fields` with it."""
    change(fact, locked_until=until, due=until if (until or 0) > clock.now() else None, **fields)


@transaction()
def unlock(key: int) -> None:
    """Publish, once, that a fact's lock has run out."""
    change(fact := Fact.with_secrets.get(pk=key), due=None)
    if fact.stands:
        publish(FactUnlocked(fact))


@transaction()
def strike_out(staff: Person, fact: Fact, reason: Sentence) -> None:
    """Void a fact, and keep its words only where staff can read them. The one that it had changed stands again."""
    if fact.is_void:
        raise Refusal(f"Fact {fact.pk} is void already.")
    set_lock(fact, None, status=Fact.Status.VOID, void_reason=reason, is_canon=False)
    _withhold(fact)
    _let_the_latest_stand(fact)
    audit.record(staff, "void", f"fact {fact.pk}", reason)
    publish(FactVoided(fact, staff))


def _withhold(fact: Fact) -> None:
    """Take a fact's words out of everything that holds them. A denial's include the claim that it denies."""
    text = fact.withheld or fact.text  # a veto has withheld it already
    wordings = [text, fact.answers] if text == denial_of(fact.answers) else [text]
    rewrite(fact, REMOVED, "", withheld=text)
    for words in wordings:
        copies.redact(TEXT.key(fact.pk), partial(without_text, words=words))
        for kind in app.texts.values():
            if kind.erase:
                kind.erase(fact, words)


def set_status(fact: Fact, status: Fact.Status) -> None:
    """Take a fact out of the world's history, or with `STANDS` put it back in its place there."""
    change(fact, status=status)
    _let_the_latest_stand(fact)


def _let_the_latest_stand(fact: Fact) -> None:
    """Of the facts in one history that are still a part of it, have the latest stand and the rest be changed."""
    history = _line_of(fact)
    if latest := history.filter(status__in=(Fact.Status.STANDS, Fact.Status.CHANGED)).first():
        for each in history.standing().exclude(pk=latest.pk):
            change(each, status=Fact.Status.CHANGED)
        if not latest.stands:
            change(latest, status=Fact.Status.STANDS)
    fact.refresh_from_db(fields=["status"])


def _take_out_of_answers(found: Iterable[Fact], words: str) -> None:
    for each in found:
        rewrite(each, without_text(each.text, words), without_text(each.answers, words))


def _erase(fact: Fact, words: str) -> None:
    """Take a void fact's words out of any fact that overturned it."""
    if claim := Statement.objects.filter(fact=fact).values_list("claim", flat=True).first():
        _take_out_of_answers(Fact.with_secrets.filter(statement__claim=claim).exclude(pk=fact.pk), words)


def _purge(fact: Fact, owner: Owner) -> None:
    if not fact.is_void and not fact.is_canon:
        strike_out(owner.staff, fact, Sentence("Staff have removed its author's words."))


def _purge_answered(fact: Fact, owner: Owner) -> None:
    """Take the account's claim out of another player's fact that won against it."""
    words = fact.answers
    _take_out_of_answers([fact], words)
    copies.redact(TEXT.key(fact.pk), partial(without_text, words=words))


TEXT = TextKind(
    "fact",
    Fact,
    ("text", "words"),
    bylines=("author_name",),
    owner=lambda owner: Q(account=owner.account) | Q(author__in=owner.characters),
    public=lambda: Q(is_secret=False),
    readers=lambda who: Q(Exists(Knower.objects.filter(fact=OuterRef("pk"), character=who.id))),
    weight=5,  # it is also indexed word by word
    purge=_purge,
    erase=_erase,
)
ANSWERED = TextKind(
    "lost claim",
    Fact,
    ("answers",),
    owner=lambda owner: Q(answers_account=owner.account),
    public=TEXT.public,
    readers=TEXT.readers,
    purge=_purge_answered,
    is_counted=False,
)
