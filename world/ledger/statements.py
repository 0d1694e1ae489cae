"""Statements: a claim or a version, from when it is said until it is written, held back or dropped."""

from django.db.models import QuerySet

from game.clock import HOUR, WEEK, roughly
from game.conflict import Person
from game.record.settings import NARRATIONS
from game.redaction import without_text
from game.refusal import Refusal
from world.characters.texts import Owner, TextKind
from world.core import clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import facts, reminders
from world.ledger.events import StatementDropped, StatementReleased, StatementReworded
from world.models import Fact, Knower, Member, Plot, Question, SceneRow, Secret, Statement, Utterance

_KEPT = WEEK
"""How long one that is no fact is kept after the last thing that happened to it."""


def make(author: Person, text: str, **fields: object) -> Statement:
    """Store a statement, with the facts that it touches."""
    now = clock.uptime()
    return Statement.objects.create(
        text=text,
        author=author.id,
        author_name=author.name,
        account=author.account,
        made=now,
        due=now + _KEPT,
        reminders=[each.pk for each in reminders.related(text)],
        **fields,
    )


def of_fact(fact: Fact) -> Statement:
    """A fact's statement. One is made for a fact that has none."""
    fields = {"author": fact.author, "author_name": fact.author_name, "account": fact.account}
    return Statement.objects.get_or_create(
        {"state": "written", "disputes_id": fact.disputes_id, **fields}, fact=fact
    )[0]


def behind(fact: Fact) -> list[Statement]:
    """A fact's statement, in a list that is empty if it has none."""
    return list(Statement.objects.filter(fact=fact))


def on_claim(number: int) -> QuerySet[Statement]:
    """A claim's own statement, and then each challenger's version of it."""
    return Statement.objects.filter(claim=number).order_by("id")


def author_of(statement: Statement) -> Person:
    return Person(statement.author, statement.author_name, statement.account)


def number(statement: Statement) -> str:
    """How a command that takes either a claim or a fact names a statement."""
    if statement.fact_id:
        return f"fact {statement.fact_id}"
    return f"#{statement.claim}" if statement.claim else f"plot {statement.plot}"


def open_questions(statement: Statement) -> QuerySet[Question]:
    return statement.questions.filter(due__isnull=False).order_by("id")


def check_rate(who: Person) -> None:
    """Refuse a narration from an account that has made its hour's worth."""
    if most := rates()[NARRATIONS]:
        now = clock.uptime()
        recent = Statement.objects.filter(account=who.account, made__gt=now - HOUR, is_narration=True)
        recent = recent.exclude(state=Statement.State.WITHDRAWN)
        for oldest in recent.order_by("-made").values_list("made", flat=True)[most - 1 : most]:
            raise Refusal(
                f"You have made {most} narrations within the hour, which is the most. "
                f"Narrate again in {roughly(oldest + HOUR - now)}, or use 'pose' or 'emit' meanwhile."
            )


def save(statement: Statement, **fields: object) -> None:
    for name, value in fields.items():
        setattr(statement, name, value)
    statement.due = None if statement.state == "written" else clock.uptime() + _KEPT
    statement.save(update_fields=[*fields, "due"])


def reword(statement: Statement, text: str) -> bool:
    """Give an open statement a new text, against which any fact can be cited afresh. Returns whether it is new."""
    if statement.state != "open" or text == statement.text:
        return False
    publish(StatementReworded(statement))
    save(statement, text=text, reminders=[each.pk for each in reminders.related(text)])
    return True


def settle(statement: Statement, **won: object) -> Fact | None:
    """Write a statement that has come true, unless it is vetoed. `won` is what its conflict gave it."""
    if statement.state != "open":
        return None
    statement.namings.filter(account__in=statement.parties).update(veto="")
    save(statement, state="held", **won)
    return None if held_by(statement) else write(statement)


def held_by(statement: Statement) -> str:
    """What keeps a statement out of the ledger, as in "Ann has vetoed it"; empty if nothing does."""
    veto = statement.namings.filter(veto="cast").exclude(account__in=statement.parties).first()
    return f"{veto.name} has vetoed it" if veto else ""


def release(statement: Statement) -> None:
    """Write a statement that was held back, if nothing holds it any longer."""
    if statement.state == "held" and not held_by(statement):
        publish(StatementReleased(statement, write(statement)))


def disputed_by(statement: Statement) -> int | None:
    """The latest fact that is cited against a statement."""
    latest = open_questions(statement).last()
    return latest.cited_id if latest else statement.disputes_id


def write(statement: Statement, *, is_final: bool = False) -> Fact:
    """Make a statement a fact, whatever would hold it back. One that `is_final` has no second look."""
    fact = facts.record(
        statement.text,
        author_of(statement),
        statement.room_name,
        lock=statement.lock,
        conflict=statement.won_in,
        changes=statement.changes,
        disputes=disputed_by(statement),
        room=statement.room,
        answers=statement.answers,
        answers_account=statement.answers_account,
        is_secret=statement.is_secret,
        ruleset=statement.ruleset,
        plot=statement.plot,
        open_until=None if statement.is_secret or is_final else facts.second_look_ends(statement.ruleset),
    )
    save(statement, state="written", fact=fact, text="", answers="")
    if fact.is_secret:
        _keep_secret(statement, fact)
    return fact


def _keep_secret(statement: Statement, fact: Fact) -> None:
    """Let a new secret be known to its author, and to the members of its scene who could read its claim."""
    is_published = SceneRow.objects.filter(pk=statement.scene or 0, is_published=True).exists()
    Secret.objects.create(
        fact=fact, scene=statement.scene, awaits=statement.answers_author, is_due=is_published
    )
    members = Member.objects.filter(scene=statement.scene or 0, state="in").exclude(character=fact.author)
    claim = statement.claim or 0
    readers = members.exclude(hidden_after__lt=claim, hidden_to__gte=claim).values_list(
        "character", flat=True
    )
    Knower.objects.bulk_create(
        [
            Knower(fact=fact, character=fact.author, may_tell=True),
            *(Knower(fact=fact, character=each) for each in readers),
        ]
    )


def drop(statement: Statement, state: str = Statement.State.DROPPED) -> None:
    """End a statement that is not to be a fact."""
    if statement.state in ("open", "held"):
        save(statement, state=state)
        publish(StatementDropped(statement))
        statement.namings.all().delete()


@transaction()
def forget(key: int) -> None:
    """Delete a statement that never became a fact, unless its claim is still open. Write one that nothing holds."""
    statement = Statement.objects.get(pk=key)
    release(statement)
    is_proposed = (
        statement.claim is None and Plot.objects.filter(pk=statement.plot or 0, status="open").exists()
    )
    if (
        statement.fact_id
        or is_proposed
        or Utterance.objects.filter(pk=statement.claim or 0).exclude(claim="").exists()
    ):
        save(statement)
    else:
        statement.delete()


def _erase(fact: Fact, words: str) -> None:
    """Take a void fact's words out of the other statements in its conflict, such as a denial of it."""
    if claim := Statement.objects.filter(fact=fact).values_list("claim", flat=True).first():
        _take_out(on_claim(claim), words)


def _take_out(found: QuerySet[Statement], words: str) -> None:
    for each in found:
        save(each, text=without_text(each.text, words), answers=without_text(each.answers, words))


def _purge(statement: Statement, owner: Owner) -> None:
    drop(statement)
    if statement.claim and statement.text:
        _take_out(on_claim(statement.claim), statement.text)
    elif statement.plot and statement.text:
        _take_out(Statement.objects.filter(pk=statement.pk), statement.text)


TEXT = TextKind(
    "statement",
    Statement,
    ("text", "answers"),
    bylines=("author_name",),
    purge=_purge,
    erase=_erase,
    is_counted=False,
)
