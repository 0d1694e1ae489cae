"""Our addition to the AMP link between Evennia's Server and Portal."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from evennia.server.portal.amp import Compressed, loads
from twisted.protocols import amp

from server import tcp
from server.runtime import running

type Delivery = tuple[Literal["screen", "state", "limit", "listing"], list[int], Any]
"""What kind of thing, for which sessions, and the thing itself."""

_MOST_WAIT_CHARGED = 0.1
"""Seconds. A command is charged all its CPU time, but a long wait for the disk or a lock is not the player's doing."""


def patch(link: Any) -> None:
    """For both ends. Evennia guesses from each read's first byte whether it is HTTP, and under load drops a sound link."""
    link.dataReceived = partial(amp.AMP.dataReceived, link)
    link.transport.setTcpNoDelay(True)  # or Nagle's algorithm holds each message for 40 ms
    link.locator = _TurnTaker(link)
    tcp.write_at_once(link.transport)  # so that one end starts on a turn while the other goes on
    link.ampBoxReceived = partial(_answer_in_one_write, link, link.ampBoxReceived)


def _answer_in_one_write(link: Any, receive: Callable[[amp.AmpBox], None], box: amp.AmpBox) -> None:
    """Send a turn's output together with the word that it ran, so that no crash can come between the two."""
    with tcp.one_write(link.transport):
        receive(box)


class _Long(Compressed):
    """Bytes of any length. Evennia's would compress them, which on loopback only costs time."""

    def toString(self, inObject: bytes) -> bytes:
        return inObject

    def fromString(self, inString: bytes) -> bytes:
        return inString


class Turn(amp.Command):
    """Commands from different connections, to be run one after another. The answer is the seconds that each took."""

    arguments = [(b"commands", _Long())]  # type: ignore[no-untyped-call]
    response = [(b"costs", amp.ListOf(amp.Float()))]


class _TurnTaker(amp.CommandLocator):
    """Answers `Turn`, and leaves the rest to the link, whose class Evennia lets nobody replace in the Server."""

    def __init__(self, link: Any) -> None:
        self._link = link

    def locateResponder(self, name: bytes) -> Any:
        return super().locateResponder(name) or self._link.locateResponder(name)  # type: ignore[no-untyped-call]

    @Turn.responder
    def _take(self, commands: bytes) -> dict[str, list[float]]:
        costs = []
        for sessid, message in loads(commands):
            began, cpu_before = time.perf_counter(), time.thread_time()
            if session := running.SESSION_HANDLER.get(sessid):
                session.data_in(**message)
            waited = min(time.perf_counter() - began, _MOST_WAIT_CHARGED)
            costs.append(max(time.thread_time() - cpu_before, waited))
        running.SESSION_HANDLER.flush()
        return {"costs": costs}


class Started(amp.Command):
    """The Server has finished starting. Evennia's Portal would send commands as soon as it had connected."""

    requiresAnswer = False


class Batch(amp.Command):
    """Everything that one turn of the Server has to say. Stock Evennia sends a message per listener."""

    arguments = [(b"deliveries", _Long())]  # type: ignore[no-untyped-call]
    requiresAnswer = False
