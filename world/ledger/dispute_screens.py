"""Reminders, vetoes and questions, as screens and as structured state."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from msgspec import Struct

from game.clock import roughly
from game.conflict import Person
from game.gmcp import Message
from game.record.questions import STEPS
from game.screen import Block, Hint, Line, faint, heading, notice, title
from game.text import count, excerpt, listed
from world.core import clock
from world.ledger import questions, screens, statements, vetoes
from world.models import Fact, Naming, Question, Statement

NAMINGS_SHOWN = 5
_QUESTIONS_SHOWN = 10
_QUOTED = 200


class _QuestionState(Struct, frozen=True):
    id: int
    text: str
    against: str
    seconds: float
    fact: int


class QuestionsState(Message, frozen=True):
    topic = "questions"
    questions: Sequence[_QuestionState]


def label(statement: Statement) -> str:
    """What players call a statement, as in "Ann's #12"."""
    if statement.fact_id:
        return f"{statement.author_name}'s fact {statement.fact_id}"
    if statement.claim is None and statement.plot:
        return f"{statement.author_name}'s plot {statement.plot}"
    return f"{statement.author_name}'s {'version of ' if statement.version_in else ''}#{statement.claim}"


def reminder(fact: Fact) -> str:
    return f"Fact {fact.pk}, {screens.status(fact)}: {screens.in_brief(fact, _QUOTED)}"


def citable(statement: Statement, fact: Fact) -> Block:
    """A reminder for a witness, with the way to cite it."""
    if fact.is_secret or statement.is_secret:
        return faint(reminder(fact))
    whose = f"{statement.author_name} " if statement.version_in else ""
    return Hint(f"cite {whose}#{statement.claim} = {fact.pk}", f"If it contradicts this. {reminder(fact)}")


def to_the_author(namings: list[Naming]) -> list[Block]:
    """Tells an author whom they have named."""
    told = [each.name for each in namings if each.until is None]
    can_veto = (
        ", and can veto it" if any(not vetoes.why_not(each) for each in namings if each.until is None) else ""
    )
    blocks: list[Block] = [faint(f"It names {listed(told)}, who will be told{can_veto}.")] if told else []
    if blocked := [each.name for each in namings if each.veto]:
        blocks.append(notice(f"It names {listed(blocked)} across a block, which keeps it out of the ledger."))
    return blocks


def way_to_veto(statement: Statement) -> str:
    return f"fact/veto {statement.fact_id}" if statement.fact_id else f"veto {statements.number(statement)}"


def to_the_named(naming: Naming, *, has_read_it: bool = False) -> list[Block]:
    """Tells someone what names them, and offers the veto if they have one."""
    statement = naming.statement
    words = statement.reads
    if statement.fact and statement.fact.answers:
        words += f" (In answer to: {statement.fact.answers})"
    text: list[Block] = [] if has_read_it else [Line(words, "prose", f"{label(statement)} names you")]
    if vetoes.why_not(naming):
        return text
    command = way_to_veto(statement)
    within = roughly((naming.until or 0) - clock.uptime())
    whose = f"{label(statement)} names you. " if has_read_it else ""
    return [*text, Hint(command, f"{whose}Keep it out of the record, within {within}.")]


def namings_page(namings: list[Naming], more: str) -> list[Block]:
    """Some things that name a player. `more` is the command for the rest, if there are any."""
    blocks = [block for each in namings for block in to_the_named(each)]
    return [*blocks, Hint(more, "See what else names you.")] if more else blocks


def veto_cast(naming: Naming) -> Line:
    statement = naming.statement
    fate = (
        "It is now hearsay, and its words leave the record."
        if statement.fact_id
        else "It stays out of the ledger."
    )
    if naming.veto == Naming.Veto.OF_ANSWER:
        fate = "It stands, and the claim that it answered leaves the record."
    return notice(f"{naming.name} vetoes {label(statement)}. {fate}")


def way_past_veto(naming: Naming) -> Line:
    return faint(f"If it is not about {naming.name}, narrate it again without that name.")


def way_to_withdraw(statement: Statement) -> Hint:
    command = f"fact/withdraw {statement.fact_id}" if statement.fact_id else f"withdraw {statement.claim}"
    return Hint(command, "Take it back. Otherwise it goes ahead, marked as disputed.")


def _asks(question: Question) -> str:
    return f"Does {label(question.statement)} contradict fact {question.cited_id}?"


def asked(question: Question, *, is_quoted: bool = True) -> Line:
    quoted = f" The fact reads: {excerpt(question.cited.text, _QUOTED)}" if is_quoted else ""
    return notice(
        f"{question.asker_name} cites fact {question.cited_id} against {label(question.statement)}, "
        f"as question {question.pk}.{quoted}"
    )


def invitation(question: Question) -> Hint:
    return Hint(f"questions {question.pk}", f"Help to settle this: {_asks(question)}")


def settled(question: Question) -> Line:
    if question.outcome == "moot":
        return notice(f"Question {question.pk} has ended, since there is nothing left to decide.")
    result = {"yes": "Yes, so it is struck.", "no": "No, so it is no longer disputed."}.get(
        question.outcome, "Nothing is struck, and the two are simply linked."
    )
    return notice(f"Question {question.pk} is settled. {_asks(question)} {result}")


def _seconds_left(question: Question) -> float:
    return max(0.0, question.asked + STEPS * question.step - clock.uptime())


def message() -> QuestionsState:
    """The oldest open questions, with long texts cut short."""
    return QuestionsState(
        [
            _QuestionState(
                each.pk,
                excerpt(each.statement.reads, 1000),
                excerpt(each.cited.text, 1000),
                _seconds_left(each),
                each.cited_id,
            )
            for each in questions.all_open().order_by("id")[: 5 * _QUESTIONS_SHOWN]
        ]
    )


def in_full(who: Person, question: Question, length: int = 20_000) -> list[Block]:
    blocks: list[Block] = [
        heading(f"Question {question.pk}"),
        Line(_asks(question)),
        Line(excerpt(question.statement.reads, length), "prose", label(question.statement)),
        Line(screens.in_brief(question.cited, length), "prose", f"Fact {question.cited_id}"),
    ]
    answered = list(question.answers.values_list("account", flat=True))
    state = f"{count(len(answered), 'answer')} so far, and at most {roughly(_seconds_left(question))} left."
    if who.account == question.account:
        blocks.append(Hint("cite/withdraw", "Take your citation back."))
    elif who.account not in (*questions.barred(question), *answered):
        blocks.append(Hint(f"answer {question.pk} = yes", "It contradicts or reverses the fact."))
        blocks.append(Hint(f"answer {question.pk} = no", "Both can be true."))
    return [*blocks, faint(state)]


def listing(who: Person, number: int) -> list[Block]:
    page = Paginator(questions.all_open().order_by("id"), _QUESTIONS_SHOWN).get_page(number)
    if not page:
        return [notice("No question is open. One arises when a player cites a fact against something.")]
    blocks = [title("Open questions"), *(block for each in page for block in in_full(who, each, 2 * _QUOTED))]
    if page.has_next():
        blocks.append(Hint(f"questions = {page.number + 1}", "See more."))
    return [*blocks, faint("Type 'questions <number>' to read one whole.")]
