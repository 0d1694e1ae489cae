"""The stored queue of what is sent out of the game, and the loop that sends it and tries again.

A row is deleted only once the other end has answered, so a crash may send one twice and loses none.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from django.db.models import QuerySet

from game.clock import MINUTE, roughly
from world.core import clock, ticker
from world.core.events import Event, publish
from world.core.outcome import Outcome
from world.core.transactions import log, transaction
from world.models import Outgoing

_FIRST_WAIT = 5
_LONGEST_WAIT = 30 * MINUTE
_MOST_DEFERRALS = 250
"""About five days of them, which is as long as mail servers try."""


class SenderFailed(Event, frozen=True):
    """Nothing can be sent, for a reason that the operator must put right. It is published once for each reason."""

    advice: str


class Delivery(NamedTuple):
    send: Callable[[], Outcome]
    """Runs off the reactor, so it must touch no game state. It returns its errors, and raises none."""
    finish: Callable[[Outcome], None]
    """Runs in the transaction that deletes the row, once it has been sent or given up."""


class _Attempt(NamedTuple):
    key: int
    delivery: Delivery
    outcome: Future[Outcome]


class Sender(ABC):
    """One way out of the game. Subclass it, and register its `send_due` as a job.

    Each has one row on its way at a time, so a silent server holds up no other sender.
    """

    name: str
    keeps_order = False
    """Whether a row that must be tried again holds up those behind it."""
    gap: float = 0
    """The fewest seconds between two tries."""
    attempt: _Attempt | None = None
    not_before: float = 0
    advice = ""
    """What the operator must put right, until something is next sent."""
    _given: frozenset[str] = frozenset()

    @abstractmethod
    def is_on(self) -> bool: ...

    @abstractmethod
    def prepare(self, row: Outgoing) -> Delivery | None:
        """Put a row into words, or return None if it should no longer be sent."""

    def discard(self, row: Outgoing) -> None:
        """Delete a row that `prepare` turned down."""
        row.delete()

    def rows(self) -> QuerySet[Outgoing]:
        return Outgoing.objects.filter(sender=self.name)

    def send_due(self) -> None:
        """Record how the last try went, if that is known, and then start the next that is due."""
        if self.attempt and self.attempt.outcome.done():
            self._record(self.attempt)
            self.attempt = None
        if self.attempt or not self.is_on() or clock.elapsed() < self.not_before:
            return
        due = self.rows().filter(due__lte=clock.wall())
        if self.keeps_order:
            due = due.filter(pk__in=self.rows().order_by("id").values("pk")[:1])
        ticker.handle_each(due.order_by("due", "id"), self._start)

    def _start(self, key: int) -> None:
        if self.attempt:
            return
        row = Outgoing.objects.get(pk=key)
        if delivery := self.prepare(row):
            self.attempt = _Attempt(key, delivery, _in_thread(delivery.send))
        else:
            with transaction():
                self.discard(row)

    @transaction()
    def _record(self, attempt: _Attempt) -> None:
        outcome = attempt.outcome.result()
        self.not_before = clock.elapsed() + max(self.gap, outcome.wait)
        self._advise(outcome)
        row = Outgoing.objects.filter(pk=attempt.key).first()  # it may have been cancelled on its way
        if row is None or outcome.result == "limited":
            return
        if outcome.result in ("deferred", "failed") and row.deferrals < _MOST_DEFERRALS:
            _put_off(row, outcome)
            return
        if outcome.result != "sent":
            log.warning("%s was refused, and is dropped: %s.", _label(row), outcome.detail)
        row.delete()
        attempt.delivery.finish(outcome)

    def _advise(self, outcome: Outcome) -> None:
        if outcome.advice or outcome.result == "sent":
            self.advice = outcome.advice
        if outcome.advice and outcome.advice not in self._given:
            self._given |= {outcome.advice}
            publish(SenderFailed(outcome.advice))


def _in_thread(send: Callable[[], Outcome]) -> Future[Outcome]:
    """Start sending. The thread is a daemon, so that a silent server cannot hold up a stop."""
    future: Future[Outcome] = Future()
    threading.Thread(target=lambda: future.set_result(send()), name="outbox", daemon=True).start()
    return future


def _put_off(row: Outgoing, outcome: Outcome) -> None:
    wait = min(_FIRST_WAIT * 2 ** min(row.tries, 20), _LONGEST_WAIT)
    row.due = clock.wall() + wait
    row.tries += 1
    if outcome.result == "deferred":
        row.deferrals += 1
    row.save()
    log.warning("%s will be tried again in %s: %s.", _label(row), roughly(wait), outcome.detail)


def _label(row: Outgoing) -> str:
    return f"{row.sender.capitalize()} {row.pk} ({row.kind})"
