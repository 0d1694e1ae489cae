"""Scene logs. Everyone present knows of one, and it is published only when all its players agree."""

from collections.abc import Iterable

from django.db.models import QuerySet

from game.clock import HOUR
from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import saving
from world.models import LogPlayer, Profile, SceneLog
from world.roleplay.events import LogConsentChanged, LogStarted, LogStopped
from world.roleplay.scenes import Scene, running_logs
from world.stage import accounts

_ABANDONED = 6 * HOUR


def include(log: int, players: Iterable[Person]) -> None:
    """Give these characters a say in publishing a log."""
    rows = (
        LogPlayer(log_id=log, character=who.id, account=who.account or 0, name=who.name)
        for who in players
        if who.is_player
    )
    LogPlayer.objects.bulk_create(rows, ignore_conflicts=True)


@saving()
def start(who: Person, scene: Scene, title: Sentence) -> SceneLog:
    if scene.log:
        raise Refusal("This scene is being logged already. Type 'log/stop' to end that log.")
    log = SceneLog.objects.create(
        room=scene.room, room_name=scene.room_name, title=title or scene.room_name, started=clock.wall()
    )
    running_logs.changed()
    include(log.pk, [who])
    publish(LogStarted(scene, log, who))
    return log


@saving()
def stop(who: Person, scene: Scene) -> None:
    if scene.log is None:
        raise Refusal("No log is running here. Type 'log/start <title>' to begin one.")
    _end(SceneLog.objects.get(pk=scene.log), who)


def _end(log: SceneLog, cause: Person | str) -> None:
    SceneLog.objects.filter(pk=log.pk).update(is_running=False)
    running_logs.changed()
    publish(LogStopped(log, cause))


def end_in(room: int) -> None:
    """Stop the log of a room that is being destroyed."""
    if key := running_logs().get(room):
        _end(SceneLog.objects.get(pk=key), "its room is gone")


@saving()
def end_abandoned() -> None:
    """Stop the logs whose scenes have gone quiet, so that none goes on recording whoever comes by."""
    cutoff = clock.wall() - _ABANDONED
    for log in SceneLog.objects.filter(is_running=True, started__lt=cutoff):
        if not log.lines.filter(said__gt=cutoff).exclude(kind="room").exists():
            _end(log, "its scene went quiet")


def _says(who: Person) -> QuerySet[LogPlayer]:
    """The places in logs that this character speaks for: their own, and those of their account's deleted ones."""
    others = Profile.objects.filter(account=who.account or 0).exclude(pk=who.id).values("pk")
    return LogPlayer.objects.filter(account=who.account or 0).exclude(character__in=others)


def own(who: Person) -> QuerySet[SceneLog]:
    """The logs in which someone has a say, latest first."""
    return SceneLog.objects.filter(pk__in=_says(who).values("log")).order_by("-id")


def readable(who: Person, number: int | None) -> SceneLog:
    """A published log, or one of the player's own; with no number, their latest."""
    if number is None:
        log = own(who).first()
    else:
        log = (
            own(who).filter(pk=number).first()
            or SceneLog.objects.filter(pk=number, is_published=True).first()
        )
    if log is None:
        raise Refusal("There is no such log that you can read. Type 'log' to see yours.")
    return log


@saving()
def set_consent(who: Person, log: SceneLog, *, agrees: bool) -> None:
    """Give or take back one's agreement to publish. Taking it back unpublishes at once."""
    if not _says(who).filter(log=log).update(agrees=agrees):
        if agrees or not accounts.is_staff(who):
            raise Refusal(
                f"Only the players of log {log.pk} have a say in it. To have it taken down, 'report' it."
            )
        log.players.update(agrees=False)
        audit.record(who, "unpublish", f"log {log.pk}", log.title)
    if log.is_running:
        raise Refusal(f"Log {log.pk} is still running. Type 'log/stop' in {log.room_name} first.")
    log.is_published = not log.players.filter(agrees=False).exists()
    log.save(update_fields=["is_published"])
    publish(LogConsentChanged(log, who, agrees))
