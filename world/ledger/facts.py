"""The ledger: facts, their locks and their history."""

import re
import unicodedata

from django.db.models import Q, QuerySet

from game.clock import date, when
from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, faint, heading, notice, title
from game.text import excerpt, fold, identifier, sentence
from world.core import audit, clock
from world.core.transactions import saving
from world.models import Fact, FactKey, Utterance
from world.stage import notify, sessions

PAGE = 20
_SHORT_KEY, _LONG_KEY = 3, 5
_MOST_WORDS = 8
_RUN_TOGETHER = re.compile("CJK|IDEOGRAPHIC|HIRAGANA|KATAKANA|THAI|LAO|KHMER|MYANMAR|TIBETAN|ARABIC|HEBREW")
"""How Unicode names the letters of scripts that have no spaces, or that join articles to the next word."""
_LONGEST_HISTORY = 50


def record(
    text: str,
    author: Person,
    room_name: str,
    *,
    lock: int = 0,
    conflict: int | None = None,
    claim: Utterance | None = None,
) -> Fact:
    """Write a fact. `claim` is the narration that came true, which may change or dispute another."""
    now = clock.now()
    until = now + lock if lock else None
    old = claim.changes if claim and claim.changes and stands(claim.changes) else None
    fact = Fact.objects.create(
        text=text,
        words=" " + " ".join(_words(text)),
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
    )
    FactKey.objects.bulk_create(FactKey(key=key, fact=fact) for key in keys(text))
    if old:
        Fact.objects.filter(pk=old.pk).update(superseded=True)
    if fact.disputes_id:
        dispute = f"Fact {fact.pk} is disputed: fact {fact.disputes_id} was cited against it."
        audit.record(author, "dispute", f"fact {fact.pk}", dispute)
        notify.tell(sessions.staff_ids(), notice(dispute))
    return fact


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _is_spaced(word: str) -> bool:
    """Whether its script has word starts to go by."""
    return not any(_RUN_TOGETHER.match(unicodedata.name(each, "")) for each in word)


def keys(text: str) -> set[str]:
    return {word[:size] for word in _words(text) for size in (_SHORT_KEY, _LONG_KEY)}


def search(typed: str = "", *, before: int | None = None, old: bool = False) -> QuerySet[Fact]:
    """Facts with a word that starts with each of those typed, newest first. `old` adds those that no longer stand."""
    found = Fact.objects.all() if old else Fact.objects.filter(superseded=False, voided="")
    words = _words(typed)[:_MOST_WORDS]
    for word in words:
        found = found.filter(words__contains=f" {word}" if _is_spaced(word) else word)
    if longest := max(filter(_is_spaced, words), key=len, default=""):
        key = longest[: _LONG_KEY if len(longest) >= _LONG_KEY else _SHORT_KEY]
        earlier = {"keys__fact__lt": before} if before else {}
        return found.filter(keys__key=key, **earlier).order_by("-keys__fact_id")
    return (found.filter(pk__lt=before) if before else found).order_by("-id")


def find(typed: str) -> Fact:
    number = identifier(typed, "fact")
    if (fact := Fact.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no fact {number}. Type 'facts' to see the ledger.")
    return fact


def stands(fact: Fact) -> bool:
    return not fact.superseded and not fact.voided


def is_locked(fact: Fact) -> bool:
    return stands(fact) and fact.locked_until is not None and fact.locked_until > clock.now()


def status(fact: Fact) -> str:
    if fact.voided:
        return "void"
    if fact.superseded:
        return "changed since"
    lock = f"locked until {date(fact.locked_until or 0)}" if is_locked(fact) else "unlocked"
    return f"{lock}; disputed" if fact.disputes_id else lock


def state(fact: Fact) -> dict[str, object]:
    """`Sayso.Fact`."""
    return {"id": fact.pk, "text": fact.text, "locked_until": fact.locked_until, "status": status(fact)}


def announcement(fact: Fact) -> Line:
    lock = f"Its lock ends {when(fact.locked_until, fact.made)}." if fact.locked_until else "It has no lock."
    changes = f" It changes fact {fact.changes_id}." if fact.changes_id else ""
    return notice(f"Fact {fact.pk} is written. {lock}{changes} It reads: {fact.text}")


def history(fact: Fact) -> list[Fact]:
    """The line of facts that this one belongs to, oldest first."""
    first = fact.origin or fact.pk
    return list(Fact.objects.filter(Q(pk=first) | Q(origin=first)).order_by("-id")[:_LONGEST_HISTORY])[::-1]


def show(viewer: Person, typed: str) -> list[Block]:
    fact = find(typed)
    notify.push([viewer.id], "fact", state(fact))
    blocks: list[Block] = [
        title(f"Fact {fact.pk}"),
        Line(fact.text, label="Reads"),
        Line(f"{fact.author_name}, in {fact.room_name}, on {date(fact.made)}", label="From"),
        Line(status(fact), label="Status"),
    ]
    if fact.voided:
        blocks.append(Line(fact.voided, label="Voided because"))
    if fact.disputes_id:
        blocks.append(Line(f"fact {fact.disputes_id} was cited against it", label="Disputed"))
    if len(line := history(fact)) > 1:
        blocks += [heading("History"), _grid(line)]
    if fact.conflict_id:
        blocks.append(Hint(f"conflict {fact.conflict_id}", "See the conflict behind it."))
    if is_locked(fact):
        blocks.append(Hint(f"cite <name> = {fact.pk}", "Set it against a narration that contradicts it."))
    elif stands(fact):
        blocks.append(Hint(f"narrate/change {fact.pk} = <text>", "Narrate a later event that changes it."))
    return blocks


def listing(found: QuerySet[Fact], more: str) -> list[Block]:
    """One page of facts. `more` is the command that found them."""
    page = list(found[: PAGE + 1])
    if not page:
        return [notice("No fact matches. Facts come from narrations and from conflicts over them.")]
    blocks: list[Block] = [title("Facts"), _grid(page[:PAGE])]
    if len(page) > PAGE:
        blocks.append(Hint(f"{more.strip()} = {page[PAGE - 1].pk}", "See older ones."))
    return [*blocks, faint("Type 'fact <number>' to read one in full.")]


def _grid(facts: list[Fact]) -> Grid:
    return Grid(
        ("Fact", "Status", "Text"), [(str(each.pk), status(each), excerpt(each.text, 160)) for each in facts]
    )


@saving()
def unlock(key: int) -> None:
    """For the ticker: say that a lock has ended."""
    fact = Fact.objects.get(pk=key)
    Fact.objects.filter(pk=key).update(due=None)
    notify.tell_or_keep(fact.author, notice(f"The lock on fact {key} has ended: {excerpt(fact.text)}"))
    notify.push([fact.author], "fact", state(fact))


@saving()
def void(staff: Person, typed: str, reason: str) -> str:
    """Strike a fact out. The one it had changed stands again."""
    fact = find(typed)
    if fact.voided:
        raise Refusal(f"Fact {fact.pk} is void already.")
    fact.voided, fact.due, fact.locked_until = sentence(reason, "The reason"), None, None
    fact.save()
    if fact.changes_id and not fact.superseded:
        Fact.objects.filter(pk=fact.changes_id).update(superseded=False)
    audit.record(staff, "void", f"fact {fact.pk}", fact.voided)
    said = f"{staff.name} voided fact {fact.pk}: {fact.voided}"
    if fact.author != staff.id:
        notify.tell_or_keep(fact.author, notice(said))
    notify.push({fact.author, staff.id}, "fact", state(fact))
    return said
