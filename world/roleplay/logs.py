"""Logs of rooms' scenes. Everyone present knows of one, and it is published only when all its players agree.

Someone who came in after it began, and has had only a line or two, is passing by. It does not wait for them, and is
published without their lines unless they agree.
"""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from game.clock import HOUR
from game.conflict import Person, Player
from game.refusal import Refusal
from game.text import Sentence
from world.characters.texts import TextKind, blank
from world.core import clock
from world.core.events import publish
from world.core.transactions import transaction
from world.models import LogPlayer, Profile, SceneLog, Utterance
from world.roleplay import line_kinds, publishing
from world.roleplay.events import LogConsentChanged, LogStarted, LogStopped
from world.roleplay.scenes import Scene, running_logs
from world.stage import accounts

_ABANDONED = 6 * HOUR
_MOST_IN_PASSING = 2


def include(log: int, players: Iterable[Person]) -> None:
    """Give these characters a say in publishing a log."""
    rows = (
        LogPlayer(log_id=log, character=who.id, account=who.account, name=who.name, has_say=True)
        for who in players
        if who.account is not None
    )
    LogPlayer.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["log", "character"], update_fields=["has_say"]
    )


def count_line(log: int, who: Player, *, is_narration: bool = False) -> None:
    """Note that a log has another line of someone's, or about them."""
    player = LogPlayer.objects.filter(log=log, character=who.id).first()
    if player is None:
        was_there = who.id in SceneLog.objects.get(pk=log).present
        player = LogPlayer(
            log_id=log, character=who.id, account=who.account, name=who.name, has_say=was_there
        )
    if player.pk is None or not player.has_say:
        player.line_count += 1
        player.has_say |= player.line_count > _MOST_IN_PASSING or is_narration
        player.save()


def published_lines(log: SceneLog, lines: Iterable[Utterance]) -> list[Utterance]:
    """Some of a log's lines, without those by or about a passer-by who has not agreed."""
    omitted = set(log.players.filter(has_say=False, agrees=False).values_list("character", flat=True))
    return [
        each
        for each in lines
        if each.author not in omitted
        and (each.kind == line_kinds.CONFLICT.name or omitted.isdisjoint(each.named))
    ]


@transaction()
def start(who: Player, scene: Scene, title: Sentence) -> SceneLog:
    if scene.id:
        raise Refusal(f"Scene {scene.id} is its own log already. See 'scene/read' and 'scene/publish'.")
    if scene.log:
        raise Refusal("This scene is being logged already. Type 'log/stop' to end that log.")
    TEXT.admit(who, title or scene.room_name)
    log = SceneLog.objects.create(
        account=who.account,
        room=scene.room,
        room_name=scene.room_name,
        title=title or scene.room_name,
        started=clock.wall(),
        present=scene.audience(),
    )
    running_logs.changed()
    include(log.pk, [who])
    publish(LogStarted(scene, log, who))
    return log


@transaction()
def stop(who: Player, scene: Scene) -> None:
    """Stop the room's log. A passer-by may do so only once its players have all gone."""
    if scene.log is None:
        raise Refusal("No log is running here. Type 'log/start <title>' to begin one.")
    log = SceneLog.objects.get(pk=scene.log)
    players = {*log.present, *log.players.filter(has_say=True).values_list("character", flat=True)}
    if who.id not in players and not players.isdisjoint(scene.audience()) and not accounts.is_staff(who):
        raise Refusal(
            f"Log {log.pk} is for its players to stop. Nothing of yours is published unless you agree."
        )
    _end(log, who)


def _end(log: SceneLog, cause: Person | str) -> None:
    SceneLog.objects.filter(pk=log.pk).update(is_running=False)
    running_logs.changed()
    publish(LogStopped(log, cause))


def end_in(room: int) -> None:
    """Stop the log of a room that is being destroyed."""
    if key := running_logs().get(room):
        _end(SceneLog.objects.get(pk=key), "its room is gone")


@transaction()
def end_abandoned() -> None:
    """Stop the logs whose scenes have gone quiet, so that none goes on recording whoever comes by."""
    cutoff = clock.wall() - _ABANDONED
    for log in SceneLog.objects.filter(is_running=True, started__lt=cutoff):
        if not log.lines.filter(said__gt=cutoff).exclude(kind=line_kinds.ROOM.name).exists():
            _end(log, "its scene went quiet")


def _says(who: Player) -> QuerySet[LogPlayer]:
    return publishing.spoken_for(who, LogPlayer.objects.all())


def own(who: Player) -> QuerySet[SceneLog]:
    """The logs in which someone has a say, latest first."""
    return SceneLog.objects.filter(pk__in=_says(who).values("log")).order_by("-id")


def readable(who: Player, number: int | None) -> SceneLog:
    """A published log, or one of the player's own; with no number, their latest."""
    log = own(who).first() if number is None else TEXT.readable(who).filter(pk=number).first()
    if log is None:
        raise Refusal("There is no such log that you can read. Type 'log' to see yours.")
    return log


def to_decide_on(who: Player, number: int | None, *, agrees: bool) -> SceneLog:
    """The log that a publish or an unpublish means. With no number, it is the latest on which that changes something."""
    if number is not None:
        taken_down = (
            SceneLog.objects.filter(pk=number, is_taken_down=True) if accounts.is_staff(who) else None
        )
        return (taken_down and taken_down.first()) or readable(who, number)
    undecided = own(who).filter(pk__in=_says(who).filter(agrees=not agrees).values("log"))
    if log := (None if agrees else undecided.filter(is_published=True).first()) or undecided.first():
        return log
    raise Refusal(f"You have no log to {'publish' if agrees else 'unpublish'}. Type 'log' to see yours.")


@transaction()
def set_consent(who: Player, log: SceneLog, *, agrees: bool) -> None:
    own = _says(who).filter(log=log)
    if own.exists() and log.is_running:
        raise Refusal(f"Log {log.pk} is still running. Type 'log/stop' in {log.room_name} first.")
    publishing.set_consent(who, log, own, agrees=agrees)
    log.refresh_from_db()
    publish(LogConsentChanged(log, who, agrees))


def forget(character: int) -> None:
    """If a character who is being deleted is their account's last, keep that account's lines off the web."""
    account = Profile.objects.get(pk=character).account
    if not Profile.objects.filter(account=account).exclude(pk=character).exists():
        LogPlayer.objects.filter(account=account).update(has_say=False, agrees=False)


TEXT = TextKind(
    "log title",
    SceneLog,
    ("title",),
    public=lambda: Q(is_published=True),
    readers=lambda who: Q(pk__in=_says(who).values("log")),
    blocked="shown",
    purge=blank("title", is_published=False),
)
