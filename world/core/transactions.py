"""Transactions, what waits for them, and caches that keep in step with them."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction as database

from world.core import storage

log = logging.getLogger("sayso")

_caches: list["Cached[Any]"] = []
_changed: set["Cached[Any]"] = set()
_amended: set["Cached[Any]"] = set()
_extra_writes: list[Callable[[], object]] = []


class Cached[T]:
    """Something small that is read on every command, and loaded again only after it changes."""

    def __init__(self, load: Callable[[], T]) -> None:
        self._load = load
        self._box: list[T] = []
        _caches.append(self)

    def __call__(self) -> T:
        box = self._box  # if a web thread races with `clear`, its stale value goes into the discarded list
        if not box:
            if self in _changed and not database.get_connection().in_atomic_block:
                return self._load()  # a web thread, which cannot see the change yet
            box.append(self._load())
        return box[0]

    def clear(self) -> None:
        self._box = []

    def changed(self) -> None:
        """Drop the value, now and again when the transaction ends. Call it after writing, inside `transaction`."""
        _changed.add(self)
        self.clear()

    def amend(self) -> T:
        """Return the cached value, for the caller to change in place inside `transaction`. A rollback clears it."""
        _amended.add(self)
        return self()


def clear_caches() -> None:
    for cache in _caches:
        cache.clear()


@contextmanager
def transaction() -> Iterator[None]:
    """Run a block or a function in one transaction. Only the reactor thread writes."""
    assert threading.current_thread() is threading.main_thread(), "Write through `on_reactor`."
    extra = _extra_writes.copy()
    _extra_writes.clear()
    try:
        with database.atomic():
            for write in extra:
                write()
            yield
    except BaseException as error:
        storage.note_failure(error)
        _extra_writes.extend(extra)
        for cache in _amended:
            cache.clear()
        raise
    finally:
        for cache in _changed:
            cache.clear()
        if not database.get_connection().in_atomic_block:
            _changed.clear()
            _amended.clear()


@contextmanager
def with_first_write(write: Callable[[], object]) -> Iterator[None]:
    """Add `write` to the first transaction that the block commits. If the block saves nothing, `write` is skipped.

    Evennia saves outside any transaction. If the block does that first, the write is committed just before.
    """
    connection = database.get_connection()

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if _extra_writes and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            with transaction():
                pass  # it makes the extra writes
        return execute(sql, *rest)

    _extra_writes.append(write)
    try:
        with connection.execute_wrapper(watch):
            yield
    finally:
        _extra_writes.clear()


@contextmanager
def unsynced_transaction() -> Iterator[None]:
    """Like `transaction`, but on SQLite the commit does not wait for the disk. It is for talk that is not kept.

    It survives any crash of the game. It reaches the disk with the next move or the clock's next heartbeat,
    so only a power cut within those few seconds could lose it.
    """
    connection = database.get_connection()
    if connection.in_atomic_block or connection.vendor != "sqlite":
        with transaction():
            yield
        return

    def wait_for_the_disk() -> None:
        connection.connection.execute("PRAGMA synchronous=FULL")

    connection.cursor().execute("PRAGMA synchronous=NORMAL")
    try:
        with transaction():
            database.on_commit(wait_for_the_disk)  # before whatever the talk sets off
            yield
    finally:
        wait_for_the_disk()


def on_commit(action: Callable[[], object]) -> None:
    """Do this once what is being saved has committed, or now if nothing is.

    Evennia's objects keep changes in memory through a rollback, so they are touched only this way, and
    nobody is told of a move that was not saved.
    """

    def guarded() -> None:
        with log_errors("An action after a commit"):
            action()

    if database.get_connection().in_atomic_block:
        database.on_commit(guarded)
    else:  # Django would connect first, and PostgreSQL may be stopped
        guarded()


@contextmanager
def log_errors(what: str) -> Iterator[None]:
    """Log a failure and carry on, so that one bad row does not stop the rest. An outage is logged only once."""
    try:
        yield
    except Exception as error:
        if not storage.note_failure(error):
            log.exception("%s failed.", what)


def reconnect_if_broken() -> None:
    """Close the database connection if an error has left it dead, since PostgreSQL may have been restarted.

    Django does this between web requests, and the reactor has none. SQLite's stays open: on a full disk, a new
    one could not even read.
    """
    connection = database.get_connection()
    if connection.errors_occurred and not connection.in_atomic_block:
        connection.errors_occurred = False
        if connection.connection is not None and not connection.is_usable():
            connection.close()
            storage.note_lost_connection()
