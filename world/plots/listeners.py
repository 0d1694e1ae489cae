"""Moving plots when their facts are written or fall, and on the clock."""

from world.characters.events import Deleting, SheetChanged, SheetStarted
from world.conflicts.events import ConflictClosed, ConflictClosing
from world.core import clock, ticker
from world.core.app import App
from world.ledger.events import FactChanged, StatementReleased, Vetoed, VetoUndone
from world.models import Plot, Title
from world.plots import (
    announcing,
    events,
    finishing,
    progress,
    schedule,
    stepping,
    texts,
    titles,
    views,
    watching,
)
from world.roleplay.events import NarrationSettled


def register(app: App) -> None:
    app.text(texts.TEXT, texts.TITLE)
    app.listener(
        NarrationSettled, lambda event: progress.count_narration(event.fact, event.scene), in_transaction=True
    )
    app.listener(
        StatementReleased, lambda event: progress.count_narration(event.fact, None), in_transaction=True
    )
    app.listener(ConflictClosing, _write_step, in_transaction=True)
    app.listener(ConflictClosed, _count_step, in_transaction=True)
    app.listener(FactChanged, _follow_fact, in_transaction=True)
    app.listener(Vetoed, lambda event: finishing.follow_veto(event.naming.statement), in_transaction=True)
    app.listener(
        VetoUndone,
        lambda event: finishing.follow_veto(event.naming.statement, is_undone=True),
        in_transaction=True,
    )
    app.listener(
        SheetStarted, lambda event: titles.show_on_sheet(event.who.id, event.rules.name), in_transaction=True
    )
    app.listener(SheetChanged, _vacate_titles_of_the_fallen, in_transaction=True)
    app.listener(Deleting, _forget, in_transaction=True)
    app.listener(events.PlotStarted, announcing.tell_of_start, in_transaction=True)
    app.listener(events.PlotMoved, announcing.tell_of_move, in_transaction=True)
    app.listener(events.PlotFinished, announcing.tell_of_finish, in_transaction=True)
    app.listener(events.TitleGiven, announcing.tell_of_title, in_transaction=True)
    app.job(_attend_to_those_due, every=0)
    app.home_sections.insert(0, views.home_section)


def _write_step(event: ConflictClosing) -> None:
    if event.conflict.plot:
        stepping.write_if_won(event.rules, event.conflict, event.scene)


def _count_step(event: ConflictClosed) -> None:
    if event.conflict.plot:
        progress.count_roll(event.rules, event.conflict, event.fact, event.scene)
    else:
        progress.count_narration(event.fact, event.scene)


def _follow_fact(event: FactChanged) -> None:
    fact = event.fact
    schedule.review_those_waiting_for(fact)
    titles.follow(fact)
    if fact.plot:
        finishing.follow_ending(fact)
        progress.follow(fact)


def _vacate_titles_of_the_fallen(event: SheetChanged) -> None:
    if event.has_just_retired:
        titles.vacate(event.character, event.view.rules.name)


def _forget(event: Deleting) -> None:
    watching.forget(event.character)
    titles.vacate(event.character)
    finishing.forget(event.character)


def _attend_to_those_due() -> None:
    ticker.handle_each(Plot.objects.filter(due__lte=clock.now()).order_by("due", "moved"), progress.attend)
    ticker.handle_each(Title.objects.filter(is_due=True).order_by("id"), titles.catch_up)
