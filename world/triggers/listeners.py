"""Turns what happens in the game into the events that triggers wait for. None run in a started scene."""

from game.conflict import Conflict
from game.triggers.situation import TriggerEvent
from world.characters.events import Deleting
from world.conflicts.events import ConflictClosed, ConflictOpening
from world.core import clock, ticker
from world.core.app import App
from world.core.events import publish
from world.ledger import facts
from world.ledger.events import StatementReleased
from world.models import Delay, Fact, Plot, Trigger
from world.plots.events import PlotFinished, PlotMoved
from world.presence.events import Arrived
from world.roleplay.events import LineAdded, NarrationSettled
from world.triggers import clashes, firing, flags, scripts
from world.triggers.events import RoomEvent


def register(app: App) -> None:
    # These run in the transaction so that what is owed is stored with the action. Effects wait for the commit.
    app.listener(RoomEvent, lambda event: firing.fire(event.room, event.what), in_transaction=True)
    app.listener(LineAdded, _on_line, in_transaction=True)
    app.listener(Arrived, _on_arrival, in_transaction=True)
    app.listener(NarrationSettled, _on_narration_settled, in_transaction=True)
    app.listener(StatementReleased, _on_release, in_transaction=True)
    app.listener(ConflictOpening, _on_opening, in_transaction=True)
    app.listener(ConflictClosed, _on_close, in_transaction=True)
    app.listener(PlotMoved, _on_plot_moved, in_transaction=True)
    app.listener(PlotFinished, lambda event: _on_plot(event.plot), in_transaction=True)
    app.listener(Deleting, lambda event: flags.forget_character(event.character), in_transaction=True)
    app.job(scripts.live, every=0)  # so that they are read at the start, and not in the first pose
    app.job(firing.strike_hours, every=0)
    app.job(firing.run_owed, every=0)
    app.job(clashes.review_older_rooms, every=3600)
    app.job(_run_delays, every=0)
    app.job(_repeat_those_due, every=0)


def _on_line(event: LineAdded) -> None:
    if event.scene.id is None and event.line.kind in ("say", "pose"):
        publish(RoomEvent(event.scene.room, TriggerEvent("say", event.who, text=event.words)))


def _on_arrival(event: Arrived) -> None:
    if event.origin:
        publish(RoomEvent(event.origin.id, TriggerEvent("leave", event.who)))
    publish(RoomEvent(event.room.id, TriggerEvent("enter", event.who)))


def _on_narration_settled(event: NarrationSettled) -> None:
    if event.fact and event.scene.id is None:
        _on_fact(event.scene.room, event.fact)


def _on_release(event: StatementReleased) -> None:
    if event.statement.room and event.statement.scene is None:
        _on_fact(event.statement.room, event.fact)


def _on_opening(event: ConflictOpening) -> None:
    if event.scene.id:
        return
    event.bonuses.extend(
        firing.gate(event.scene.room, event.rules, conflict_event("challenge", event.conflict))
    )


def _on_close(event: ConflictClosed) -> None:
    if event.scene.id:
        return
    conflict = event.conflict
    publish(RoomEvent(event.scene.room, conflict_event("resolve", conflict)))
    if event.fact:
        _on_fact(event.scene.room, event.fact)


def _on_fact(room: int, fact: Fact) -> None:
    what = TriggerEvent("fact", facts.author_of(fact), text=fact.text, changed=fact.changes_id is not None)
    publish(RoomEvent(room, what))


def _on_plot_moved(event: PlotMoved) -> None:
    if event.step.shift:
        _on_plot(event.plot)


def _on_plot(plot: Plot) -> None:
    """Set off the triggers of every room that awaits a plot, wherever its step was made."""
    what = TriggerEvent("plot", plot=(str(plot.pk), plot.key or ""), status=plot.status)
    for room in [room for room, event in scripts.live() if event == "plot"]:
        publish(RoomEvent(room, what))


def conflict_event(name: str, conflict: Conflict) -> TriggerEvent:
    return TriggerEvent(
        name,
        *conflict.principals,
        kind=conflict.kind,
        attribute=conflict.attribute,
        winner=conflict.winner or "",
        margin=conflict.margin or "",
        depth=conflict.depth,
    )


def _run_delays() -> None:
    ticker.handle_each(Delay.objects.filter(due__lte=clock.now()).order_by("due", "id"), firing.run_delay)


def _repeat_those_due() -> None:
    ticker.handle_each(Trigger.objects.filter(due__lte=clock.now()).order_by("due"), firing.repeat)
