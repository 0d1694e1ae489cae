"""The messages that Sayso adds to the AMP link between Evennia's Server and Portal."""

import time
from typing import Any, Literal

from evennia.server.portal.amp import Compressed, loads
from twisted.protocols import amp

from server.patches.link import AddedResponders
from server.runtime import running

type Delivery = tuple[Literal["screen", "state", "unfinished", "limit", "listing"], list[int], Any]
"""What kind of thing, for which sessions, and the thing itself."""

_MOST_WAIT_CHARGED = 0.1
"""Seconds. A command is charged all its CPU time, but a long wait for the disk or a lock is not the player's doing."""


class Turn(amp.Command):
    """Commands from different connections, to be run one after another. The answer is the seconds that each took."""

    arguments = [(b"commands", Compressed())]
    response = [(b"costs", amp.ListOf(amp.Float()))]


class TurnTaker(AddedResponders):
    """The Server's answer to `Turn`."""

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

    arguments = [(b"deliveries", Compressed())]
    requiresAnswer = False
