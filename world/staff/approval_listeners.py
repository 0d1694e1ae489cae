"""Holding unapproved characters back from the ledger and the web site, and telling each side of an application."""

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Hint, Line, notice
from game.text import count
from world.calendar.events import EventPlanned
from world.characters import restrictions
from world.characters.events import Created, Deleting
from world.conflicts.events import ConflictOpening
from world.core import settings
from world.core.app import App
from world.ledger.events import QuestionAsked
from world.presence.events import Connected
from world.roleplay.events import LogConsentChanged, Narrated, NpcCreated, SceneConsentChanged
from world.staff import approval, events
from world.staff import approval_screens as screens
from world.stage import accounts, notify, sessions


def register(app: App) -> None:
    app.listener(Created, lambda event: approval.begin(event.who), in_transaction=True)
    app.listener(Deleting, lambda event: approval.forget(event.character), in_transaction=True)
    app.listener(events.SettingChanged, _follow_setting, in_transaction=True)
    app.listener(
        Narrated, lambda event: restrictions.check_approved(event.who, "narrate"), in_transaction=True
    )
    app.listener(
        NpcCreated, lambda event: restrictions.check_approved(event.who, "make an NPC"), in_transaction=True
    )
    app.listener(
        EventPlanned,
        lambda event: restrictions.check_approved(event.who, "plan an event"),
        in_transaction=True,
    )
    app.listener(ConflictOpening, _check_opening, in_transaction=True)
    app.listener(QuestionAsked, _check_question, in_transaction=True)
    app.listener(LogConsentChanged, _check_consent, in_transaction=True)
    app.listener(SceneConsentChanged, _check_consent, in_transaction=True)
    app.listener(events.ApplicationSubmitted, _tell_staff)
    app.listener(events.ApplicationAnswered, _tell_of_answer, in_transaction=True)
    app.listener(events.Approved, _tell_of_approval, in_transaction=True)
    app.listener(Connected, _remind)


def _follow_setting(event: events.SettingChanged) -> None:
    if event.name == settings.APPROVAL.name:
        for each in approval.approve_everyone():
            notify.tell_or_keep(
                each, notice("This game no longer asks for approval. You can now play in full.")
            )


def _check_opening(event: ConflictOpening) -> None:
    for who in sorted(event.conflict.principals, key=lambda each: each.id != event.conflict.starter):
        if who.id == event.conflict.starter:
            restrictions.check_approved(who, "start a real conflict")
        elif who.id in restrictions.unapproved():
            raise Refusal(f"{who.name} is not approved yet, so no conflict can involve them.")


def _check_question(event: QuestionAsked) -> None:
    question = event.question
    restrictions.check_approved(Person(question.asker, question.asker_name), "cite a fact")
    if question.statement.author in restrictions.unapproved():
        raise Refusal(f"{question.statement.author_name} is not approved yet, so that cannot become a fact.")


def _check_consent(event: LogConsentChanged | SceneConsentChanged) -> None:
    if event.agrees:
        restrictions.check_approved(event.who, "publish")


def _tell_staff(event: events.ApplicationSubmitted) -> None:
    name = event.who.name
    notify.tell(sessions.staff_ids(), Hint(f"approve/read {name}", f"{name} asks for approval."))


def _comment(staff: Person, text: str) -> list[Block]:
    return [Line(text, "prose", staff.name)] if text else []


def _tell_of_answer(event: events.ApplicationAnswered) -> None:
    done = (
        "handed your application back for changes" if event.is_returned else "commented on your application"
    )
    notify.tell_or_keep(
        event.applicant.id,
        notice(f"Staff have {done}."),
        *_comment(event.staff, event.text),
        Hint("apply <text>", "Apply again when you are ready." if event.is_returned else "Answer."),
    )


def _tell_of_approval(event: events.Approved) -> None:
    said = notice(f"Staff ({event.staff.name}) have approved {event.who.name}. You can now play in full.")
    notify.tell_or_keep(event.who.id, said, *_comment(event.staff, event.text))


def _remind(event: Connected) -> None:
    if not approval.is_on() or not event.is_first:
        return
    if application := approval.find(event.who):
        notify.tell([event.who.id], *screens.greeting(application))
    elif accounts.is_staff(event.who) and (waiting := approval.awaiting_staff()):
        notify.tell([event.who.id], Hint("approve", f"See {count(waiting, 'application')} for approval."))
