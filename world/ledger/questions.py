"""Questions for the other players: whether a text contradicts a cited fact, or is about whoever vetoed it."""

from django.db.models import QuerySet

from game import house, newcomers
from game.conflict import Person, Player
from game.record import questions as rules
from game.refusal import Refusal
from world.characters import blocking, restrictions
from world.characters.texts import TextKind
from world.core import audit, clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import facts, statements, vetoes
from world.ledger.events import QuestionAsked, QuestionSettled
from world.models import Answer, Fact, Question, Statement
from world.stage import accounts


def all_open() -> QuerySet[Question]:
    return Question.objects.filter(due__isnull=False).select_related("statement__fact", "cited", "naming")


def awaiting(who: Player) -> int:
    """How many open questions someone could answer."""
    unanswered = Question.objects.filter(due__isnull=False).exclude(answers__account=who.account)
    return sum(who.account not in barred for barred in unanswered.values_list("barred", flat=True))


def get(number: int) -> Question:
    if (question := all_open().filter(pk=number).first()) is None:
        raise Refusal(f"There is no open question {number}. Type 'questions' to see those that are.")
    return question


def check_none_open(statement: Statement) -> None:
    """Refuse to reword a text that the players are judging, or they would judge one wording and pass another."""
    if question := statements.open_questions(statement).first():
        raise Refusal(
            f"#{statement.claim} is before the players, as question {question.pk}, so its wording stands. "
            "Its author can still 'withdraw' it."
        )


def is_hidden_from(who: Person, question: Question) -> bool:
    """Whether a question is about this player's veto of someone whom they have blocked."""
    is_theirs = question.naming is not None and question.naming.account == who.account
    return is_theirs and blocking.made_by(who, statements.author_of(question.statement))


def _entry(fact: Fact) -> rules.CitedFact:
    return rules.CitedFact(
        id=fact.pk,
        stands=fact.stands,
        is_locked=facts.is_locked(fact),
        is_canon=fact.is_canon,
        is_open_to_challenge=facts.is_open_to_challenge(fact),
        changes=fact.changes_id,
    )


@transaction()
def cite(who: Player, statement: Statement, cited: Fact) -> Question:
    """Set a fact against a statement, which stays out of the ledger, or is marked as disputed, until that is settled."""
    later = statement.fact
    if statement.is_secret:
        raise Refusal(
            "A question is public, and that was written in private. You can 'challenge' it, or cite the fact "
            "against it once it is revealed."
        )
    if statement.account == who.account:
        raise Refusal("That is your own. Type 'withdraw' to take back a narration, or see 'help narrate'.")
    if statement.state not in ("open", "written"):
        raise Refusal(
            "That is not going into the ledger just now, so there is nothing to cite a fact against."
        )
    rules.check_citation(_entry(cited), _entry(later) if later else None)
    if asked := statement.questions.filter(cited=cited, is_superseded=False).exclude(outcome="moot").first():
        state = f"as question {asked.pk}. See 'questions'" if asked.due else "and that has been settled"
        raise Refusal(f"Fact {cited.pk} has been cited against it already, {state}.")
    # Nobody had the chance to cite against an unseen narration before it was a fact.
    is_narration = statement.is_narration and (later is None or facts.is_open_to_challenge(later))
    question = _ask(
        who,
        statement,
        cited.account,
        cited=cited,
        prevails=rules.prevails_unanswered(_entry(cited), statement.reminders, is_narration=is_narration),
    )
    if later:
        facts.change(later, disputes=cited)
    return question


@transaction()
def cite_against_fact(who: Player, later: Fact, cited: Fact) -> Question:
    return cite(who, statements.of_fact(later), cited)


@transaction()
def question_veto(who: Player, candidates: list[Statement]) -> Question:
    """As its author, ask the other players whether a vetoed text is about the character who vetoed it."""
    own = [each for each in candidates if each.account == who.account]
    cast = [naming for each in own for naming in each.namings.filter(veto="cast").order_by("id")]
    if not cast:
        raise Refusal("Nothing of yours with that number is vetoed.")
    if (naming := next((each for each in cast if not each.questions.exists()), None)) is None:
        raise Refusal("That veto has been put to the players already. See 'questions'.")
    return _ask(who, naming.statement, naming.account, naming=naming, prevails=True)


def _ask(who: Player, statement: Statement, other: int | None, **fields: object) -> Question:
    """Store a question. `other` is the account of the cited fact's author, or of whoever vetoed."""
    is_citation, now, step = "cited" in fields, clock.uptime(), rates()[house.SLOW]
    theirs = Question.objects.filter(account=who.account, cited__isnull=not is_citation)
    lost = theirs.filter(settled__gt=now - rules.WAIT_AFTER_LOSING, outcome="no" if is_citation else "yes")
    last_loss = lost.order_by("-settled").values_list("settled", flat=True).first()
    rules.check_asker(
        theirs.filter(settled=None).values_list("pk", flat=True).first(),
        now - last_loss if last_loss else None,
    )
    question = Question.objects.create(
        statement=statement,
        asker=who.id,
        asker_name=who.name,
        account=who.account,
        barred=[who.account, statement.account, other],
        asked=now,
        step=step,
        due=now + step,
        **fields,
    )
    publish(QuestionAsked(question))
    return question


@transaction()
def answer(who: Player, question: Question, *, is_yes: bool) -> None:
    """Answer a question. One answer from staff who had no part in it settles it."""
    account = who.account
    if account in question.barred:
        role = "asked it" if account == question.account else "have a stake in it"
        raise Refusal(f"Question {question.pk} is for the other players, since you {role}.")
    if question.answers.filter(account=account).exists():
        raise Refusal(f"You have answered question {question.pk} already.")
    restrictions.check_approved(who, "answer questions")
    is_staff = accounts.is_staff(who)
    if not is_staff:
        newcomers.check(accounts.age(account), rates(), "answer questions", "account")
    Answer.objects.create(question=question, account=account, is_yes=is_yes)
    if is_staff and account not in question.statement.parties:
        audit.record(who, "answer", f"question {question.pk}", "yes" if is_yes else "no")
        _settle(question, "yes" if is_yes else "no")
    else:
        count(question.pk)


@transaction()
def count(key: int) -> None:
    """Settle a question if its answers and its age allow."""
    question = get(key)
    answers = list(question.answers.values_list("is_yes", flat=True))
    steps = (clock.uptime() - question.asked) / question.step
    if outcome := rules.tally(answers.count(True), answers.count(False), steps):
        _settle(question, outcome)
    elif steps >= 1:
        question.due = question.asked + rules.STEPS * question.step
        question.save(update_fields=["due"])


def is_upheld(question: Question) -> bool:
    """Whether a settled question's citation or veto holds."""
    return question.outcome == "yes" or (question.outcome == "undecided" and question.prevails)


def _settle(question: Question, outcome: str) -> None:
    question.outcome, question.due, question.settled = outcome, None, clock.uptime()
    question.save(update_fields=["outcome", "due", "settled"])
    publish(QuestionSettled(question))
    statement = Statement.objects.get(pk=question.statement_id)
    statements.save(statement)
    if question.cited_id and is_upheld(question):
        _strike(statement)
    elif question.cited_id:
        statements.release(statement)
        if (fact := statement.fact) and fact.disputes_id != (cited := statements.disputed_by(statement)):
            facts.change(fact, disputes_id=cited)
    elif outcome == "no" and question.naming:
        question.naming.statement = statement
        vetoes.overrule(question.naming)


def _strike(statement: Statement) -> None:
    if (fact := statement.fact) is None:
        statements.drop(statement)
    elif not fact.is_void and not fact.is_canon:
        facts.set_status(fact, Fact.Status.STRUCK)


@transaction()
def withdraw(who: Person, candidates: list[Statement]) -> None:
    """As its author, give up a statement that a fact is cited against."""
    cited = (each for each in candidates if statements.open_questions(each).exclude(cited=None).exists())
    if (statement := next((each for each in cited if each.account == who.account), None)) is None:
        raise Refusal("Nothing of yours with that number has a fact cited against it.")
    _strike(statement)
    end_those_on(statement)


def end_those_on(statement: Statement) -> None:
    """End the questions about a statement that has gone."""
    _end(statements.open_questions(statement))


def end_those_asked_by(account: int) -> None:
    _end(all_open().filter(account=account))


def end_those_of(fact: Fact) -> None:
    """End the questions that a fact is a side of, if it has been voided or struck, or made canon."""
    if not fact.was_ever_true:
        _end(all_open().filter(cited=fact))
    if fact.is_canon or not (fact.was_ever_true or fact.status == Fact.Status.HEARSAY):
        _end(all_open().filter(statement__fact=fact))


def _end(questions: QuerySet[Question]) -> None:
    for key in list(questions.values_list("pk", flat=True)):
        if question := all_open().filter(pk=key).first():  # ending one may have ended the next
            _settle(question, "moot")


TEXT = TextKind("question", Question, (), bylines=("asker_name",), purge="keep")
