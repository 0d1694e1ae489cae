"""Telling players what names them and what is being asked, and counting answers on the clock."""

from game.conflict import Person
from world.characters import blocking
from world.characters.events import BlockMade, Deleting, Wanted
from world.core import clock, ticker
from world.core.app import App
from world.core.events import publish
from world.ledger import dispute_screens as screens
from world.ledger import events, facts, questions, statements, vetoes
from world.ledger import screens as fact_screens
from world.models import Fact, Question, Statement, Utterance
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
    app.listener(events.FactChanged, lambda event: questions.end_those_of(event.fact), in_transaction=True)
    app.listener(Deleting, lambda event: vetoes.forget(event.character), in_transaction=True)
    app.listener(BlockMade, lambda event: vetoes.veto_untold(event.who, event.other), in_transaction=True)
    app.job(_count_answers, every=1)
    app.job(_forget_statements)


def _tell_the_named(event: events.CharactersNamed) -> None:
    """Tell those who are connected. The rest are told at their next login."""
    statement = event.statement
    notify.tell([statement.author], *screens.to_the_author(event.namings))
    in_room = Utterance.objects.filter(pk=statement.claim or 0, scene=None, text=statement.text).first()
    for naming in (each for each in event.namings if each.until is None):
        if sessions.is_online(naming.character):
            vetoes.mark_told([naming])
            is_witness = in_room is not None and naming.character in in_room.witnesses
            has_read_it = is_witness or naming.account in statement.parties
            notify.tell([naming.character], *screens.to_the_named(naming, has_read_it=has_read_it))
        else:
            publish(Wanted(naming.character, "named", None))


def _tell_of_veto(event: events.Vetoed) -> None:
    naming, statement = event.naming, event.naming.statement
    vetoer = Person(naming.character, naming.name, naming.account)
    notify.tell_or_keep(
        statement.author, screens.veto_cast(naming), screens.way_to_question(naming), sender=vetoer
    )
    if statement.fact:
        notify.send({statement.author, naming.character}, fact_screens.message(statement.fact))


def _tell_of_question(event: events.QuestionAsked) -> None:
    question, statement = event.question, event.question.statement
    said, author = screens.asked(question), statements.author_of(statement)
    if question.cited_id:
        notify.tell([question.asker], said)
        if blocking.made_by(author, _asker(question)):
            said = screens.asked(question, is_quoted=False)
        notify.tell_or_keep(
            statement.author,
            said,
            screens.way_to_withdraw(statement),
            sender=_asker(question),
            source=facts.TEXT.key(question.cited_id),
        )
    else:
        notify.tell([question.asker, *_vetoer(question)], said)
    others = (each.person for each in sessions.online() if each.person.account not in question.barred)
    notify.tell(
        (each.id for each in others if not blocking.between(each, author)), screens.invitation(question)
    )


def _asker(question: Question) -> Person:
    return Person(question.asker, question.asker_name, question.account)


def _vetoer(question: Question) -> list[int]:
    """The character whose veto is in question, if there is one and they have not blocked its author."""
    if (naming := question.naming) is None:
        return []
    who = Person(naming.character, naming.name, naming.account)
    return [] if questions.is_hidden_from(who, question) else [who.id]


def _tell_of_outcome(event: events.QuestionSettled) -> None:
    question = event.question
    for each in {question.asker, question.statement.author, *_vetoer(question)}:
        notify.tell_or_keep(each, screens.settled(question), sender=_asker(question))


def _send_questions(event: events.QuestionAsked | events.QuestionSettled) -> None:
    """Send the open questions to everyone, and to those concerned the fact that may have changed with them."""
    question = event.question
    vetoers = set(questions.all_open().values_list("naming__account", flat=True))
    apart = [each.person for each in sessions.online() if each.person.account in vetoers]
    notify.send(set(sessions.online_ids()) - {who.id for who in apart}, screens.message())
    for who in apart:
        notify.send([who.id], screens.message(who))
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
