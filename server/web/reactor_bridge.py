"""Django answers in threads, but only the reactor may write game state or touch Evennia's objects."""

from collections.abc import Callable

from twisted.internet import threads

from server.runtime import reactor
from server.sessions import hashing_pool


def on_reactor[T](action: Callable[[], T]) -> T:
    if not reactor.running:
        return action()
    result: T = threads.blockingCallFromThread(reactor, action)
    return result


def hashing[T](slow: Callable[[], T]) -> T:
    """Wait for the one thread that hashes passwords, so that the site cannot take more of the machine than telnet."""
    if not reactor.running:
        return slow()
    result: T = threads.blockingCallFromThread(
        reactor, threads.deferToThreadPool, reactor, hashing_pool(), slow
    )
    return result
