"""Django answers in threads, but only the reactor may write game state or touch Evennia's objects."""

from collections.abc import Callable

from django.db import DatabaseError
from twisted.internet import threads

from game.refusal import Refusal
from server.hashing import hashing_pool
from server.runtime import reactor


def on_reactor[T](action: Callable[[], T]) -> T:
    if not reactor.running:
        return action()
    result: T = threads.blockingCallFromThread(reactor, action)
    return result


def writing[T](action: Callable[[], T]) -> T:
    """Like `on_reactor`, but a database that cannot be written is a refusal, which a form can show."""
    try:
        return on_reactor(action)
    except DatabaseError:
        raise Refusal("The game cannot save just now. Try again in a moment.") from None


def hashing[T](slow: Callable[[], T]) -> T:
    """Wait for the one thread that hashes passwords, so that the site cannot take more of the machine than telnet."""
    if not reactor.running:
        return slow()
    result: T = threads.blockingCallFromThread(
        reactor, threads.deferToThreadPool, reactor, hashing_pool(), slow
    )
    return result
