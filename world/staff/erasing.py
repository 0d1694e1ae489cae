"""Taking a text out of the record: from its fact, and from the conflicts and scenes that quote it."""

import re
from collections.abc import Callable, Iterable

from django.db.models import Q, QuerySet
from msgspec import json

from game.conflict import Conflict, Person
from game.refusal import Refusal
from game.registry import ruleset_named
from game.text import Sentence, squeeze
from world.conflicts import records
from world.conflicts.conflict_store import decode
from world.core import audit
from world.core.transactions import saving
from world.ledger import facts, index
from world.models import AuditEntry, ConflictRow, Fact, Utterance

REMOVED = "(Removed by staff.)"
_TELLS_AN_EXCERPT = 40
_QUOTING = ("conflict", "summary", "news")
"""The kinds of line in which the game repeats what a player wrote."""

type Remover = Callable[[str], str]


def remover(words: str) -> Remover:
    """A function that takes these words out of a text.

    The game quotes a player at the end of a line, after a colon, whole or cut short. Looking only there keeps a
    short text such as "No." from being found inside others.
    """
    forms = [re.escape(words), re.escape(squeeze(words))]
    if len(squeeze(words)) > _TELLS_AN_EXCERPT:
        forms.append(re.escape(squeeze(words)[:_TELLS_AN_EXCERPT]) + r".*\.\.\.")
    pattern = re.compile(f"(?:^|(?<=: ))(?:{'|'.join(forms)})$", re.MULTILINE)
    return lambda text: pattern.sub(REMOVED, text)


def remove_from_conflict(row: ConflictRow, remove: Remover) -> None:
    """Take a text out of a conflict's stakes and story, and out of the lines that told of it. The dice stay."""
    stakes = set(ruleset_named(row.ruleset).stakes(decode(row)).values()) - {""}
    document = json.decode(row.document)

    def from_stakes(value: object) -> object:
        if isinstance(value, dict):
            return {key: from_stakes(each) for key, each in value.items()}
        return remove(value) if isinstance(value, str) and value in stakes else value

    for name in document.keys() - set(Conflict.__struct_fields__) | document.keys() & {"verdict"}:
        document[name] = from_stakes(document[name])
    for name in ("journal", "aftermath"):
        document[name] = list(map(remove, document.get(name, ())))
    row.document = json.encode(document).decode()
    row.save(update_fields=["document"])
    _remove_from_lines(_quoting(row.scene, row.room).filter(said__gte=row.opened), remove)


def _quoting(scene: int | None, room: int | None) -> QuerySet[Utterance]:
    return Utterance.objects.filter(Q(scene=scene) if scene else Q(room=room or -1), kind__in=_QUOTING)


def _remove_from_lines(lines: QuerySet[Utterance], remove: Remover) -> None:
    for key, text in list(lines.values_list("pk", "text")):
        if (kept := remove(text)) != text:
            Utterance.objects.filter(pk=key).update(text=kept)


def blank(lines: QuerySet[Utterance]) -> None:
    lines.update(text=REMOVED, original="", words_from=None)


def rewrite(fact: Fact, text: str, answers: str, **fields: object) -> None:
    facts.change(fact, text=text, words=index.searchable(text), answers=answers, **fields)


def _conflicts_over(fact: Fact, claim: int | None) -> Iterable[ConflictRow]:
    over_it = Q(pk=fact.conflict_id or 0) | Q(claim=claim or 0)
    appeals = records.of(fact.author).filter(document__contains=f'"appeals":{fact.pk},')
    return {*ConflictRow.objects.filter(over_it), *appeals}


@saving()
def withhold(key: int) -> None:
    """Put a void fact's text where only staff can read it."""
    fact = facts.get(key)
    remove, statement = remover(fact.text), getattr(fact, "statement", None)
    for row in _conflicts_over(fact, statement and statement.claim):
        remove_from_conflict(row, remove)
    if statement and statement.scene:
        _remove_from_lines(_quoting(statement.scene, None), remove)
    blank(Utterance.objects.filter(author=fact.author, kind__in=("narrate", "pose", "emit"), text=fact.text))
    for answer in (
        Fact.objects.filter(statement__claim=statement.claim) if statement and statement.claim else ()
    ):
        if answer != fact:  # it overturned this one
            rewrite(answer, remove(answer.text), remove(answer.answers))
    rewrite(fact, REMOVED, "", withheld=fact.text)


@saving()
def erase(staff: Person, fact: Fact, reason: Sentence) -> None:
    """Void a fact, if it is not void, and keep no copy of its text, even for staff."""
    if fact.withheld == "":
        raise Refusal(f"Fact {fact.pk} is erased already.")
    if not fact.voided:
        facts.strike_out(staff, fact, reason)
    if facts.get(fact.pk).withheld is None:
        withhold(fact.pk)
    fact.refresh_from_db()
    facts.change(fact, withheld="")
    fact.mentions.all().delete()
    for entry in AuditEntry.objects.filter(action__in=("canon", "lock", "unlock"), subject=f"fact {fact.pk}"):
        audit.reword(entry, REMOVED)
    audit.record(staff, "erase", f"fact {fact.pk}", reason)
