"""Following staff's answer to a claim."""

from world.core.app import App
from world.roster import handover, roster, views
from world.staff.events import ApplicationAnswered, Approved


def register(app: App) -> None:
    app.text(roster.GIVEN)
    app.text(handover.HANDED_ON)
    app.listener(Approved, lambda event: roster.follow_approval(event.who), in_transaction=True)
    app.listener(ApplicationAnswered, _follow_answer, in_transaction=True)
    app.home_sections.append(views.home_section)


def _follow_answer(event: ApplicationAnswered) -> None:
    roster.follow_answer(event.applicant, event.text, is_returned=event.is_returned)
