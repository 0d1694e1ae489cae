"""What a move sets in motion beyond its own conflict: seats, claims, facts, logs and effects on the world."""

from game import prompts
from game.registry import RULESETS
from world.characters import seats, sheets
from world.characters.events import Deleting, Renamed
from world.conflicts import announcing, events, playing
from world.core import clock, ticker
from world.core.app import App
from world.ledger import screens as fact_screens
from world.models import ConflictRow
from world.roleplay import claims, recap


def register(app: App) -> None:
    app.listener(events.PlayersJoined, _seat, in_transaction=True)
    app.listener(events.ConflictClosing, _write_verdict, in_transaction=True)
    app.listener(events.PlayersLeft, _unseat, in_transaction=True)
    app.listener(events.ConflictChanged, _announce, in_transaction=True)
    app.listener(events.ConflictChanged, _keep_in_scene, in_transaction=True)
    app.listener(events.ConflictClosed, _apply_effects)
    app.listener(Renamed, lambda event: playing.rename(event.who, event.name), in_transaction=True)
    app.listener(Deleting, _cancel_for_deletion, in_transaction=True)
    app.job(_attend_to_deadlines, every=0)


def _seat(event: events.PlayersJoined) -> None:
    seats.take(event.conflict.id, event.rules, event.characters)
    claims.pause(event.characters)
    sheets.note_played(event.characters, event.rules)
    playing.recheck_waiting(event.scene, but=event.conflict.id)


def _write_verdict(event: events.ConflictClosing) -> None:
    if fact := claims.conclude(event.conflict, event.scene.room_name):
        event.conflict.fact = fact.pk


def _unseat(event: events.PlayersLeft) -> None:
    seats.vacate(event.conflict.id, event.characters)
    claims.resume(event.characters)
    playing.recheck_waiting(event.scene, but=event.conflict.id)


def _announce(event: events.ConflictChanged) -> None:
    full = event.opened or event.rolled
    announcing.announce(
        event.conflict, event.view, event.watchers, events=event.entries, full=full, fact=event.fact
    )
    announcing.dismiss(event.conflict, event.freed)


def _keep_in_scene(event: events.ConflictChanged) -> None:
    conflict = event.conflict
    if not conflict.sparring:
        sentences = event.entries + (prompts.story(event.rules, conflict) if conflict.closed else [])
        sentences += [fact_screens.announcement(event.fact).text] if event.fact else []
        recap.keep_conflict_lines(event.scene, conflict.people, sentences, closing=conflict.closed)


def _apply_effects(event: events.ConflictClosed) -> None:
    if event.conflict.flights:
        playing.apply_effects(event.conflict.id)


def _cancel_for_deletion(event: Deleting) -> None:
    if seated := seats.of(event.character):
        playing.cancel(seated.conflict, f"{event.name} has left the game.")


def _attend_to_deadlines() -> None:
    due = ConflictRow.objects.filter(due__lte=clock.uptime(), ruleset__in=RULESETS)
    ticker.handle_each(due.order_by("due"), playing.attend)
