"""The Twisted loop that drives recovery and deadlines.

It is no Script, since after a kill a Script's timer can be dead while it still reports active. All it
needs to know is in the database, so there is nothing to restore.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile

from twisted.internet.defer import Deferred
from twisted.internet.task import Cooperator, LoopingCall

from world.core import clock, ticker


def _start_a_slice() -> Callable[[], bool]:
    end = clock.elapsed() + ticker.SLICE
    return lambda: clock.elapsed() >= end


_cooperator = Cooperator(_start_a_slice)


def between_commands(steps: Iterator[None]) -> Deferred[Iterator[None]]:
    """Take some steps a slice of time at a time, for as long as the ticker turns."""
    return _cooperator.coiterate(takewhile(lambda _: is_turning(), steps))


_loop = LoopingCall(lambda: between_commands(ticker.steps(ticker.INTERVAL * 0.9)))


def start() -> None:
    clock.resume()
    _loop.start(ticker.INTERVAL, now=False)


def is_turning() -> bool:
    return _loop.running


def stop() -> None:
    if _loop.running:
        _loop.stop()
        clock.heartbeat(force=True)
