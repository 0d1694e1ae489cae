"""Citations. Each marks a text as disputed, and asks the other players whether it contradicts the cited fact."""

from django.db.models import Q, QuerySet

from game import house, newcomers
from game.clock import DAY
from game.conflict import Person, Player
from game.record import questions as rules
from game.refusal import Refusal
from world.characters import restrictions
from world.characters.texts import TextKind
from world.core import audit, clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import facts, statements
from world.ledger.events import QuestionAsked, QuestionSettled
from world.models import Answer, Fact, Question, Statement, Utterance
from world.stage import accounts

_MOST_LINKS = 10


def all_open() -> QuerySet[Question]:
    return Question.objects.filter(due__isnull=False).select_related("statement__fact", "cited__statement")


def barred(question: Question) -> set[int | None]:
    """The accounts that have no answer: the citer's, both authors', and all that took a side over either text."""
    cited = getattr(question.cited, "statement", None)
    sides = [*question.statement.parties, *(cited.parties if cited else ())]
    return {question.account, question.statement.account, question.cited.account, *sides}


def open_to(who: Player) -> list[Question]:
    """The open questions that someone could answer, oldest first."""
    unanswered = all_open().exclude(answers__account=who.account).order_by("id")
    return [each for each in unanswered if who.account not in barred(each)]


def get(number: int) -> Question:
    if (question := all_open().filter(pk=number).first()) is None:
        raise Refusal(f"There is no open question {number}. Type 'questions' to see those that are.")
    return question


def links(fact: Fact) -> list[int]:
    """The facts that were cited against one, or that it was cited against, with nothing decided."""
    undecided = Question.objects.filter(outcome="undecided", statement__fact__isnull=False).order_by("-id")
    earlier = undecided.filter(statement__fact=fact).values_list("cited", flat=True)
    later = undecided.filter(cited=fact).values_list("statement__fact", flat=True)
    return sorted({*earlier[:_MOST_LINKS], *later[:_MOST_LINKS]})


def _entry(fact: Fact) -> rules.CitedFact:
    return rules.CitedFact(id=fact.pk, stands=fact.stands, is_canon=fact.is_canon, changes=fact.changes_id)


@transaction()
def cite(who: Player, statement: Statement, cited: Fact) -> Question:
    """Set a fact against a statement, which is marked as disputed until that is settled. It delays nothing."""
    later = statement.fact
    if statement.is_secret:
        raise Refusal(
            "A question is public, and that was written in private. You can 'challenge' it, or cite the fact "
            "against it once it is revealed."
        )
    if statement.account == who.account:
        raise Refusal("That is your own. Type 'withdraw' to take back a narration, or see 'help narrate'.")
    if statement.state not in ("open", "written") or statements.held_by(statement):
        raise Refusal(
            "That is not going into the ledger just now, so there is nothing to cite a fact against."
        )
    rules.check_citation(_entry(cited), _entry(later) if later else None)
    if asked := statement.questions.filter(cited=cited).exclude(outcome="moot").first():
        state = f"as question {asked.pk}. See 'questions'" if asked.due else "and that has been settled"
        raise Refusal(f"Fact {cited.pk} has been cited against it already, {state}.")
    _check_citer(who)
    now, step = clock.uptime(), rates()[house.SLOW]
    question = Question.objects.create(
        statement=statement,
        cited=cited,
        asker=who.id,
        asker_name=who.name,
        account=who.account,
        asked=now,
        step=step,
        due=now + step,
    )
    publish(QuestionAsked(question))
    if later:
        facts.change(later, disputes=cited)
    return question


def _check_citer(who: Player) -> None:
    theirs = Question.objects.filter(account=who.account)
    if question := theirs.filter(settled=None).first():
        raise Refusal(
            f"You can cite one at a time, and your question {question.pk} is open. 'cite/withdraw' takes it back."
        )
    since = clock.uptime() - DAY
    if theirs.filter(settled__gt=since, asked__gt=since).count() >= rules.MOST_A_DAY:
        raise Refusal(
            f"You have cited {rules.MOST_A_DAY} facts within a day, which is the most. Try tomorrow."
        )


@transaction()
def cite_against_fact(who: Player, later: Fact, cited: Fact) -> Question:
    return cite(who, statements.of_fact(later), cited)


@transaction()
def take_back(who: Player) -> None:
    """End one's own open citation."""
    if not (own := all_open().filter(account=who.account)).exists():
        raise Refusal("You have no citation open. Type 'questions' to see those that are.")
    _end(own)


@transaction()
def answer(who: Player, question: Question, *, is_yes: bool) -> None:
    """Answer a question. One answer settles it, from staff who neither wrote the text nor took a side over it."""
    account, statement = who.account, question.statement
    restrictions.check_approved(who, "answer questions")
    if accounts.is_staff(who) and account not in (statement.account, *statement.parties):
        audit.record(who, "answer", f"question {question.pk}", "yes" if is_yes else "no")
        _settle(question, "yes" if is_yes else "no")
        return
    if account in barred(question):
        role = "asked it" if account == question.account else "have a stake in it"
        raise Refusal(f"Question {question.pk} is for the other players, since you {role}.")
    if question.answers.filter(account=account).exists():
        raise Refusal(f"You have answered question {question.pk} already.")
    newcomers.check(accounts.age(account), rates(), "answer questions", "account")
    Answer.objects.create(question=question, account=account, is_yes=is_yes)
    count(question.pk)


@transaction()
def count(key: int) -> None:
    """Settle a question if its answers and its age allow."""
    question = get(key)
    left_out = barred(question)
    answers = [each.is_yes for each in question.answers.all() if each.account not in left_out]
    steps = (clock.uptime() - question.asked) / question.step
    is_for_the_dice = _is_for_the_dice(question.statement)
    if outcome := rules.tally(
        answers.count(True), answers.count(False), steps, is_for_the_dice=is_for_the_dice
    ):
        _settle(question, outcome)
    elif steps >= 1:
        question.due = question.asked + rules.STEPS * question.step
        question.save(update_fields=["due"])


def _is_for_the_dice(statement: Statement) -> bool:
    if fact := statement.fact:
        return facts.is_locked(fact) or fact.contested_in is not None or hasattr(fact, "title")
    return Utterance.objects.filter(pk=statement.claim or 0, claim="contested").exists()


def _settle(question: Question, outcome: str) -> None:
    question.outcome, question.due, question.settled = outcome, None, clock.uptime()
    question.save(update_fields=["outcome", "due", "settled"])
    statement = Statement.objects.get(pk=question.statement_id)
    if (fact := statement.fact) and fact.disputes_id != (cited := statements.disputed_by(statement)):
        facts.change(fact, disputes_id=cited)
    if outcome == "yes":
        _strike(statement)
    publish(QuestionSettled(question))


def _strike(statement: Statement) -> None:
    if (fact := statement.fact) is None:
        statements.drop(statement)
    elif fact.was_ever_true and not fact.is_canon:
        facts.set_status(fact, Fact.Status.STRUCK)


@transaction()
def withdraw(who: Person, candidates: list[Statement]) -> None:
    """As its author, give up a statement that a fact is cited against."""
    cited = (each for each in candidates if statements.open_questions(each).exists())
    if (statement := next((each for each in cited if each.account == who.account), None)) is None:
        raise Refusal("Nothing of yours with that number has a fact cited against it.")
    _strike(statement)
    end_those_on(statement)


def end_those_on(statement: Statement) -> None:
    """End the questions about a statement that has gone, or been vetoed."""
    _end(statements.open_questions(statement))


def start_afresh(statement: Statement) -> None:
    """End the questions about a statement that is being reworded. Those that were settled no longer count."""
    end_those_on(statement)
    statement.questions.update(outcome="moot")


def end_those_asked_by(account: int) -> None:
    _end(all_open().filter(account=account))


def end_those_of(fact: Fact) -> None:
    """End the questions that a fact is a side of, if it has left the world's history or become canon."""
    if not fact.was_ever_true:
        _end(all_open().filter(Q(cited=fact) | Q(statement__fact=fact)))
    elif fact.is_canon:
        _end(all_open().filter(statement__fact=fact))


def _end(questions: QuerySet[Question]) -> None:
    for key in list(questions.values_list("pk", flat=True)):
        if question := all_open().filter(pk=key).first():  # ending one may have ended the next
            _settle(question, "moot")


TEXT = TextKind("question", Question, (), bylines=("asker_name",), purge="keep")
