"""Waiting until the reactor has caught up with its work."""

import time

from twisted.internet.task import deferLater

from server.runtime import reactor

_GLANCE = 0.01
_IDLE = _GLANCE / 3
"""The CPU seconds in one glance below which the reactor is keeping up."""
_LONGEST = 0.25


async def wait() -> None:
    """Return once the reactor is mostly idle, or after a quarter of a second, so that a busy game starves nobody."""
    end = reactor.seconds() + _LONGEST
    while reactor.seconds() < end:
        before = time.thread_time()
        await deferLater(reactor, _GLANCE)
        if time.thread_time() - before < _IDLE:
            return
