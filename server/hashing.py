"""The thread in which passwords are hashed."""

from functools import cache

from twisted.python.threadpool import ThreadPool

from server.runtime import reactor


@cache
def hashing_pool() -> ThreadPool:
    """One thread, so that a rush of logins takes one core and leaves the rest to the game."""
    pool = ThreadPool(0, 1, "passwords")
    pool.start()
    reactor.addSystemEventTrigger("during", "shutdown", pool.stop)
    return pool
