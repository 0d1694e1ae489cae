"""Telling players what names them and what is being asked, and counting answers on the clock."""

from game.conflict import Person
from game.screen import notice
from world.characters import blocking
from world.characters.events import BlockMade, Deleting, Wanted
from world.core import clock, ticker
from world.core.app import App
from world.core.events import publish
from world.ledger import dispute_screens as screens
from world.ledger import events, facts, questions, statements, vetoes
from world.ledger import screens as fact_screens
from world.models import Fact, Member, Question, Statement, Utterance
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.CharactersNamed, _tell_the_named, in_transaction=True)
    app.listener(events.Vetoed, _tell_of_veto, in_transaction=True)
    app.listener(events.QuestionAsked, _tell_of_question, in_transaction=True)
    app.listener(events.QuestionSettled, _tell_of_outcome, in_transaction=True)
    app.listener(events.QuestionAsked, _send_questions)
    app.listener(events.QuestionSettled, _send_questions)
    app.listener(events.StatementReleased, _tell_of_release, in_transaction=True)
    app.listener(
        events.StatementDropped, lambda event: questions.end_those_on(event.statement), in_transaction=True
    )
    app.listener(
        events.StatementReworded, lambda event: questions.start_afresh(event.statement), in_transaction=True
    )
    app.listener(
        events.Vetoed, lambda event: questions.end_those_on(event.naming.statement), in_transaction=True
    )
    app.listener(events.VetoUndone, _tell_of_undoing, in_transaction=True)
    app.listener(events.FactChanged, lambda event: questions.end_those_of(event.fact), in_transaction=True)
    app.listener(Deleting, lambda event: vetoes.forget(event.character), in_transaction=True)
    app.listener(BlockMade, lambda event: vetoes.veto_untold(event.who, event.other), in_transaction=True)
    app.job(_count_answers, every=1)
    app.job(_forget_statements)


def _tell_the_named(event: events.CharactersNamed) -> None:
    """Tell those who are connected. The rest are told at their next login."""
    statement = event.statement
    notify.tell([statement.author], *screens.to_the_author(event.namings))
    readers = _just_read_by(statement)
    for naming in (each for each in event.namings if each.until is None):
        if sessions.is_online(naming.character):
            vetoes.mark_told([naming])
            has_read_it = naming.character in readers or naming.account in statement.parties
            notify.tell([naming.character], *screens.to_the_named(naming, has_read_it=has_read_it))
        else:
            publish(Wanted(naming.character, "named", None))


def _just_read_by(statement: Statement) -> set[int]:
    """Those who have been shown a claim or a version in its scene, as it now reads."""
    line = Utterance.objects.filter(pk=statement.claim or 0).first()
    if line is None or statement.fact_id:
        return set()
    if line.scene_id:
        caught_up = Member.objects.filter(scene=line.scene_id, state="in", unread=0)
        return set(caught_up.values_list("character", flat=True))
    if line.text == statement.text:
        return set(line.witnesses)
    return set(line.witnesses).intersection(sessions.present_ids(line.room))


def _tell_of_veto(event: events.Vetoed) -> None:
    naming, statement = event.naming, event.naming.statement
    vetoer = Person(naming.character, naming.name, naming.account)
    notify.tell_or_keep(
        statement.author, screens.veto_cast(naming), screens.way_past_veto(naming), sender=vetoer
    )
    if statement.fact:
        notify.send({statement.author, naming.character}, fact_screens.message(statement.fact))


def _tell_of_undoing(event: events.VetoUndone) -> None:
    naming, statement = event.naming, event.naming.statement
    said = notice(
        f"Staff ({event.staff.name}) have undone {naming.name}'s veto of {screens.label(statement)}."
    )
    for each in {statement.author, naming.character, event.staff.id}:
        notify.tell_or_keep(each, said)


def _tell_of_question(event: events.QuestionAsked) -> None:
    question, statement = event.question, event.question.statement
    author, barred = statements.author_of(statement), questions.barred(question)
    notify.tell([question.asker], screens.asked(question))
    notify.tell_or_keep(
        statement.author,
        screens.asked(question, is_quoted=not blocking.made_by(author, _asker(question))),
        screens.way_to_withdraw(statement),
        sender=_asker(question),
        source=facts.TEXT.key(question.cited_id),
    )
    others = (each.person for each in sessions.online() if each.person.account not in barred)
    notify.tell(
        (each.id for each in others if not blocking.between(each, author)), screens.invitation(question)
    )


def _asker(question: Question) -> Person:
    return Person(question.asker, question.asker_name, question.account)


def _tell_of_outcome(event: events.QuestionSettled) -> None:
    question = event.question
    for each in {question.asker, question.statement.author}:
        notify.tell_or_keep(each, screens.settled(question), sender=_asker(question))


def _send_questions(event: events.QuestionAsked | events.QuestionSettled) -> None:
    """Send the open questions to everyone, and to those concerned the fact that may have changed with them."""
    question = event.question
    notify.send(sessions.online_ids(), screens.message())
    if fact := Fact.objects.filter(statement=question.statement_id).first():
        notify.send({question.asker, fact.author}, fact_screens.message(fact))


def _tell_of_release(event: events.StatementReleased) -> None:
    fact = event.fact
    notify.tell_or_keep(fact.author, fact_screens.announcement(fact), source=facts.TEXT.key(fact.pk))
    notify.send([fact.author], fact_screens.message(fact))


def _count_answers() -> None:
    ticker.handle_each(Question.objects.filter(due__lte=clock.uptime()).order_by("due"), questions.count)


def _forget_statements() -> None:
    ticker.handle_each(Statement.objects.filter(due__lte=clock.uptime()).order_by("due"), statements.forget)
