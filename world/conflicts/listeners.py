"""What a move sets in motion beyond its own conflict: seats, claims, facts, logs and effects on the world."""

from game.registry import RULESETS
from world.characters import seats, sheets
from world.characters.events import Deleting, Renamed
from world.conflicts import announcing, events, invocations, playing, records, second_looks, texts, verdicts
from world.core import clock, ticker
from world.core.app import App
from world.core.events import publish
from world.ledger.events import FactChanged, Vetoed, VetoUndone
from world.models import Appearance, ConflictRow, SheetRow
from world.roleplay import claims, hosting
from world.roleplay.events import MembersChanged, PaceChanged, PublishingChanged
from world.roleplay.scenes import StartedScene


def register(app: App) -> None:
    app.text(texts.TEXT)
    app.listener(PublishingChanged, _follow_publishing, in_transaction=True)
    app.listener(events.PlayersJoined, _seat, in_transaction=True)
    app.listener(events.ConflictClosing, _write_verdict, in_transaction=True)
    app.listener(events.ConflictClosing, _unseat_opponent, in_transaction=True)
    app.listener(
        events.ConflictClosing,
        lambda event: invocations.free_the_unspent(event.conflict),
        in_transaction=True,
    )
    app.listener(Deleting, lambda event: invocations.forget(event.character), in_transaction=True)
    app.listener(events.PlayersLeft, _unseat, in_transaction=True)
    app.listener(events.ConflictChanged, announcing.keep_in_scene, in_transaction=True)
    app.listener(events.ConflictChanged, announcing.tell_of_change, in_transaction=True)
    app.listener(events.StakesChanged, verdicts.follow_versions, in_transaction=True)
    app.listener(events.ConflictClosed, _pass_losses_on, in_transaction=True)
    app.listener(events.ConflictClosed, _end_its_own_scene, in_transaction=True)
    app.listener(FactChanged, lambda event: second_looks.end_if_moot(event.fact), in_transaction=True)
    app.listener(Vetoed, lambda event: texts.withhold(event.naming.statement), in_transaction=True)
    app.listener(
        VetoUndone, lambda event: texts.withhold(event.naming.statement, on=False), in_transaction=True
    )
    app.listener(events.ConflictClosed, _apply_effects)
    app.listener(MembersChanged, lambda event: playing.recheck_waiting(event.scene), in_transaction=True)
    app.listener(PaceChanged, lambda event: playing.follow_pace(event.scene), in_transaction=True)
    app.listener(Renamed, lambda event: playing.rename(event.who, event.name), in_transaction=True)
    app.listener(Deleting, _cancel_for_deletion, in_transaction=True)
    app.job(_attend_to_deadlines, every=0)


def _seat(event: events.PlayersJoined) -> None:
    seats.take(event.conflict.id, event.rules, event.characters, event.scene.place)
    claims.pause(event.characters, event.scene)
    sheets.note_played(event.characters, event.rules)
    playing.recheck_waiting(event.scene, but=event.conflict.id)


def _write_verdict(event: events.ConflictClosing) -> None:
    if event.conflict.appeals:
        second_looks.conclude(event.conflict)
    elif not event.conflict.plot and (fact := verdicts.conclude(event.conflict, event.scene)):
        event.conflict.fact = fact.pk


def _unseat(event: events.PlayersLeft) -> None:
    seats.vacate(event.conflict.id, event.characters)
    claims.resume(event.characters, event.scene)
    playing.recheck_waiting(event.scene, but=event.conflict.id)


def _unseat_opponent(event: events.ConflictClosing) -> None:
    if event.conflict.is_against_opponent:
        seats.vacate(event.conflict.id, [event.conflict.resisting.id])


def _pass_losses_on(event: events.ConflictClosed) -> None:
    """Give a successor what the sheet before it has just lost, in a conflict that it was still playing out."""
    seated = SheetRow.objects.filter(pk__in=event.conflict.seats.values(), state="retired")
    for character in seated.values_list("character", flat=True):
        sheets.sheets_of(character).inherit(event.rules)


def _end_its_own_scene(event: events.ConflictClosed) -> None:
    """End a scene that was opened for a challenge, once it has no conflict left."""
    scene = event.scene
    if isinstance(scene, StartedScene) and scene.row.host is None and not records.open_in(scene).exists():
        hosting.close(scene)


def _follow_publishing(event: PublishingChanged) -> None:
    """Make a private scene's conflicts public with it, or private again. One that wrote a public fact shows its dice."""
    scene = event.scene
    rows = ConflictRow.objects.filter(scene=scene.id, is_open=False)
    if scene.row.is_published:
        omitted = scene.row.members.filter(is_omitted=True).values("character")  # they never agreed
        for row in rows.filter(is_private=True).exclude(seats__character__in=omitted):
            row.is_private = False
            row.save(update_fields=["is_private"])
            publish(events.ConflictPublished(row))
    else:
        private = rows if scene.row.is_private else rows.filter(after_line__lt=scene.row.private_to)
        Appearance.objects.filter(conflict__in=private).delete()
        private.update(is_private=True)


def _apply_effects(event: events.ConflictClosed) -> None:
    if event.conflict.flights:
        playing.apply_effects(event.conflict.id)


def _cancel_for_deletion(event: Deleting) -> None:
    for seated in seats.all_of(event.character):
        playing.cancel(seated.conflict, f"{event.name} has left the game.")


def _attend_to_deadlines() -> None:
    due = ConflictRow.objects.filter(due__lte=clock.uptime(), ruleset__in=RULESETS)
    ticker.handle_each(due.order_by("due"), playing.attend)
