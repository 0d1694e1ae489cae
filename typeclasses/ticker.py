"""The Twisted loop that drives recovery and deadlines.

It is no Script, since after a kill a Script's timer can be dead while it still reports active. All it
needs to know is in the database, so there is nothing to restore.
"""

from twisted.internet.task import LoopingCall

from world.core import clock, ticker

_loop = LoopingCall(ticker.tick)


def start() -> None:
    clock.resume()
    _loop.start(ticker.INTERVAL, now=False)


def is_turning() -> bool:
    return _loop.running


def stop() -> None:
    if _loop.running:
        _loop.stop()
        clock.heartbeat(force=True)
