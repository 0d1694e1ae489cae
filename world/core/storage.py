"""Whether the game can save, and why not.

Writes are still tried after a failure, so the first one after a lock has gone succeeds. They stop waiting for locks,
though, since the whole game would wait with them. The ticker finds out when saving works again.
"""

import logging
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import Error, InterfaceError, OperationalError, connection, transaction

log = logging.getLogger("sayso")

_LOCKED = "another program has locked the database"
_FULL = "the database's disk is full"
_UNWRITABLE = "the database cannot be written, as when its disk is full, failing or read-only"
_UNREACHABLE = "PostgreSQL is not answering"
_CAUSES = {
    "SQLITE_BUSY": _LOCKED,
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": _UNWRITABLE,
    "SQLITE_READONLY": _UNWRITABLE,
    "SQLITE_CANTOPEN": _UNWRITABLE,
    "55P03": _LOCKED,
    "53100": _FULL,
    "25006": _UNWRITABLE,
    "58030": _UNWRITABLE,
    "57P": _UNREACHABLE,
    "08": _UNREACHABLE,
}
"""By the start of SQLite's name for an error, or of PostgreSQL's code."""
_ROOM = 1_000_000
"""The free bytes that a full disk needs again. With fewer, a small write could succeed while moves still failed."""

_cause = ""
_usual_wait: str | None = None
"""The normal lock timeout, kept here while an outage has it switched off."""
_on_failure: list[Callable[[], None]] = []


def why_not_saving() -> str:
    """Why the game cannot save, as in "the database's disk is full", or "" if it can. Any thread may ask."""
    return _cause


def is_unreachable() -> bool:
    """Whether nothing can be read either."""
    return _cause == _UNREACHABLE


def when_saving_stops(call: Callable[[], None]) -> None:
    _on_failure.append(call)


def note_failure(error: BaseException) -> bool:
    """Take note of an error, and return whether the database is to blame. If so, it needs no more logging."""
    cause = _cause_of(error)
    if cause and threading.current_thread() is threading.main_thread():
        _fail(cause)
    return bool(cause)


@contextmanager
def unless_unable_to_save() -> Iterator[None]:
    """Skip the rest of a block if the database cannot save. It is for incidental writes, such as read marks.

    The error is still raised if it has broken an enclosing transaction, which would otherwise fail unnoticed.
    """
    try:
        yield
    except Error as error:
        if not note_failure(error) or connection.needs_rollback:
            raise


def note_lost_connection() -> None:
    _fail(_UNREACHABLE)


def try_again(write: Callable[[], None]) -> bool:
    """Make a write to find out whether the game can save again, and return the answer."""
    global _cause, _usual_wait
    try:
        if connection.vendor == "postgresql":
            _lock_every_table()
        elif _cause == _FULL and _is_short_of_room():
            return False
        write()
        if _usual_wait is not None:
            _set_wait(_usual_wait)
    except Error as error:
        if not note_failure(error):
            raise
        return False
    _cause, _usual_wait = "", None
    log.info("The game can save again.")
    return True


def _cause_of(error: BaseException) -> str:
    if not isinstance(error, Error) or (inner := error.__cause__) is None:
        return ""
    if code := getattr(inner, "sqlite_errorname", None) or getattr(inner, "sqlstate", None):
        return next((cause for start, cause in _CAUSES.items() if code.startswith(start)), "")
    is_lost = connection.vendor == "postgresql" and isinstance(error, OperationalError | InterfaceError)
    return _UNREACHABLE if is_lost else ""


def _fail(cause: str) -> None:
    global _cause, _usual_wait
    before, _cause = _cause, cause
    if cause != before:
        log.warning("The game cannot save: %s.", cause)
    if not before:
        for call in _on_failure:
            call()
    if cause == _UNREACHABLE:
        _usual_wait = None  # the next connection starts with it
    elif _usual_wait is None and not connection.in_atomic_block:
        with suppress(Error):
            _usual_wait = _set_wait("1")


def _set_wait(wait: str) -> str:
    """Set how many milliseconds a write waits for a lock, and return the setting that it replaces."""
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA busy_timeout" if is_sqlite else "SHOW lock_timeout")
        before = str(cursor.fetchone()[0])
        cursor.execute(f"PRAGMA busy_timeout = {wait}" if is_sqlite else f"SET lock_timeout = '{wait}'")
    return before


def _lock_every_table() -> None:
    """Fail as a write to any table would. PostgreSQL locks them one by one."""
    with transaction.atomic(), connection.cursor() as cursor:
        tables = map(
            connection.ops.quote_name, connection.introspection.django_table_names(only_existing=True)
        )
        cursor.execute(f"LOCK TABLE {', '.join(tables)} IN ROW EXCLUSIVE MODE NOWAIT")


def _is_short_of_room() -> bool:
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < _ROOM
