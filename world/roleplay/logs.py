"""Scene logs. Everyone present knows of one, and it is published only when all its players agree."""

from collections.abc import Iterable

from django.db.models import QuerySet

from game.clock import HOUR
from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import TITLE_CAP, identifier, listed, sentence
from world.core import audit, clock
from world.core.transactions import Cached, saving
from world.models import LogPlayer, Profile, SceneLog, Utterance
from world.stage import accounts, notify, rooms, sessions

_ABANDONED = 6 * HOUR
_SHOWN = 20

_running = Cached(lambda: dict(SceneLog.objects.filter(is_running=True).values_list("room", "pk")))


def running_in(room: int) -> int | None:
    return _running().get(room)


def include(log: int, players: Iterable[Person]) -> None:
    rows = (
        LogPlayer(log_id=log, character=who.id, account=who.account or 0, name=who.name)
        for who in players
        if who.is_player
    )
    LogPlayer.objects.bulk_create(rows, ignore_conflicts=True)


@saving()
def start(who: Person, typed: str) -> None:
    here = rooms.room_of(who.id)
    if running_in(here.id):
        raise Refusal("This scene is being logged already. Type 'log/stop' to end that log.")
    name = sentence(typed, "The title", TITLE_CAP) or here.name
    log = SceneLog.objects.create(room=here.id, room_name=here.name, title=name, started=clock.wall())
    _running.changed()
    include(log.pk, [who])
    said = (
        f"{who.name} starts log {log.pk}: {name}. It keeps speech, poses and conflicts, but no asides or pages, and "
        "is published only if all its players agree. Anyone here can type 'log/stop'."
    )
    notify.tell(sessions.present_ids(here.id), notice(said))


@saving()
def stop(who: Person) -> None:
    if (key := running_in(rooms.room_of(who.id).id)) is None:
        raise Refusal("No log is running here. Type 'log/start <title>' to begin one.")
    _end(SceneLog.objects.get(pk=key), f"{who.name} stops log {key}.")


def _end(log: SceneLog, said: str) -> None:
    SceneLog.objects.filter(pk=log.pk).update(is_running=False)
    _running.changed()
    players = set(log.players.values_list("character", flat=True))
    notify.tell(set(sessions.present_ids(log.room)) - players, notice(said))
    for each in players:
        notify.tell_or_keep(each, notice(said), Hint(f"log/publish {log.pk}", "Agree to put it on the web."))


def end_in(room: int) -> None:
    if key := running_in(room):
        _end(SceneLog.objects.get(pk=key), f"Log {key} has stopped, since its room is gone.")


@saving()
def end_abandoned() -> None:
    """A forgotten log must not go on recording whoever comes by."""
    cutoff = clock.wall() - _ABANDONED
    for log in SceneLog.objects.filter(is_running=True, started__lt=cutoff):
        if not log.lines.filter(said__gt=cutoff).exclude(kind="room").exists():
            _end(log, f"Log {log.pk} has stopped, since its scene went quiet.")


def _says(who: Person) -> QuerySet[LogPlayer]:
    """Those of this character, and of their account's deleted ones."""
    others = Profile.objects.filter(account=who.account or 0).exclude(pk=who.id).values("pk")
    return LogPlayer.objects.filter(account=who.account or 0).exclude(character__in=others)


def _own(who: Person) -> QuerySet[SceneLog]:
    return SceneLog.objects.filter(pk__in=_says(who).values("log"))


def _find(who: Person, typed: str) -> SceneLog:
    """A published log, or one of the player's own; with no number, their latest."""
    mine = _own(who)
    if typed:
        key = identifier(typed, "log")
        log = mine.filter(pk=key).first() or SceneLog.objects.filter(pk=key, is_published=True).first()
    else:
        log = mine.order_by("-id").first()
    if log is None:
        raise Refusal("There is no such log that you can read. Type 'log' to see yours.")
    return log


@saving()
def consent(who: Person, typed: str, *, agrees: bool) -> None:
    """Give or take back one's agreement. Taking it back unpublishes at once."""
    log = _find(who, typed)
    if not _says(who).filter(log=log).update(agrees=agrees):
        if agrees or not accounts.is_staff(who):
            raise Refusal(
                f"Only the players of log {log.pk} have a say in it. To have it taken down, 'report' it."
            )
        log.players.update(agrees=False)
        audit.record(who, "unpublish", f"log {log.pk}", log.title)
    if log.is_running:
        raise Refusal(f"Log {log.pk} is still running. Type 'log/stop' in {log.room_name} first.")
    missing = [each.name for each in log.players.filter(agrees=False)]
    SceneLog.objects.filter(pk=log.pk).update(is_published=not missing)
    state = f"It awaits {listed(missing)}." if missing else "It is on the web."
    said = (
        f"{who.name} agrees to publish log {log.pk}. {state}"
        if agrees
        else f"{who.name} keeps log {log.pk} private."
    )
    if not log.players.filter(character=who.id).exists():  # staff, or the heir to a deleted character's say
        notify.tell([who.id], notice(said))
    for each in log.players.all():
        hints = [Hint(f"log/publish {log.pk}", "Agree too.")] if agrees and not each.agrees else []
        notify.tell_or_keep(each.character, notice(said), *hints)


def lines(who: Person, typed: str) -> tuple[Line, list[Utterance]]:
    log = _find(who, typed)
    return title(f"Log {log.pk}: {log.title}"), list(log.lines.order_by("id"))


def listing(who: Person) -> list[Block]:
    logs = _own(who).prefetch_related("players").order_by("-id")
    rows = [(str(log.pk), clock.stamp(log.started)[:10], log.title, _status(log)) for log in logs[:_SHOWN]]
    if not rows:
        return [notice("You are in no logs yet."), Hint("log/start <title>", "Start one here.")]
    return [
        title("Your logs"),
        Grid(("Log", "Date", "Title", "Status"), rows),
        Hint("log <number>", "Read one."),
    ]


def _status(log: SceneLog) -> str:
    if log.is_running or log.is_published:
        return "running" if log.is_running else "published"
    return f"private; awaits {listed(each.name for each in log.players.all() if not each.agrees)}"
