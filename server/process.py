"""The body of each child process: `python -m server.process portal` or `server`."""

import contextlib
import faulthandler
import logging
import os
import resource
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from typing import Any

import django
from django.conf import settings
from twisted.application.service import IService
from twisted.internet.task import LoopingCall
from twisted.logger import STDLibLogObserver, globalLogBeginner

from server import collector
from server.patches import timers
from server.reports import BRIEFLY, FAILED, PULSE
from server.runtime import reactor, running
from server.site import Problem, Site
from server.supervisor import REFUSED
from world.core import storage

_LOG_BYTES = 5_000_000
_LOGS_KEPT = 5
_GRACE = 10
_THREAD_TURN = 0.0005
"""Seconds for which a web page may hold up play at a time. Play waits its turn again after every query and write."""
_OPEN_FILES = 10_000


def report(line: str) -> None:
    """Say something on the supervisor's terminal. Everything else that is printed goes to the log."""
    with contextlib.suppress(OSError):
        os.write(1, f"{line}\n".encode())


def pulse() -> None:
    """Show the supervisor that this process has not hung, but never wait for one that has been suspended."""
    if select.select([], [1], [], 0)[1]:
        report(PULSE)


@contextlib.contextmanager
def _taking_its_time() -> Iterator[None]:
    """Keep up the pulse through work that may rightly take many minutes, as an upgrade can."""
    done = threading.Event()

    def keep_pulsing() -> None:
        while not done.wait(1):
            pulse()

    threading.Thread(target=keep_pulsing, daemon=True).start()
    try:
        yield
    finally:
        done.set()


@contextlib.contextmanager
def or_exit() -> Iterator[None]:
    """End the process, saying why, if a step of its start fails. Evennia would log it and stay half started."""
    try:
        yield
    except Problem as problem:
        logging.getLogger("sayso").warning("%s", problem)
        report(f"{FAILED}{problem}".replace("\n", " "))
        if cause := _fault_of_database(problem):
            report(f"{BRIEFLY}The game cannot start: {cause}.")
        os._exit(REFUSED)
    except Exception as error:
        report(f"{FAILED}The game cannot start: {explain(error)}.")
        os._exit(REFUSED)


def _fault_of_database(error: BaseException | None) -> str:
    """Why the database refused, if it caused this error or one before it. Evennia can fail anew while handling that."""
    while error and not storage.note_failure(error):
        error = error.__context__
    return storage.why_not_saving() if error else ""


def explain(error: BaseException) -> str:
    """Put a fault in a few words, and log it in full unless the database is to blame."""
    if cause := _fault_of_database(error):
        return cause
    logging.getLogger("sayso").error("Starting or stopping failed.", exc_info=error)
    first_line = str(error).strip().partition("\n")[0].rstrip(".")
    return f"{type(error).__name__}: {first_line} (see {Site.from_environment().logs})"


def _start_logging(role: str) -> None:
    handler = RotatingFileHandler(
        Site.from_environment().logs / f"{role}.log",
        maxBytes=_LOG_BYTES,
        backupCount=_LOGS_KEPT,
        encoding="utf-8",
    )
    logging.basicConfig(
        handlers=[handler], level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s"
    )
    logging.raiseExceptions = False  # a full disk must not turn logging into a second fault
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
    sys.stdout = sys.stderr


def _watch_supervisor() -> None:
    """Stop when standard input closes: the supervisor has asked for it, or has been killed."""
    os.read(0, 1)
    if reactor.running:
        reactor.callFromThread(reactor.stop)
        time.sleep(_GRACE)
    os._exit(0)


def _allow_more_connections() -> None:
    """Raise the limit on open files, whose usual 1,024 would cap the number of connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = min(hard, _OPEN_FILES) if hard > 0 else _OPEN_FILES
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def main(role: str) -> None:
    threading.Thread(target=_watch_supervisor, daemon=True).start()
    faulthandler.register(signal.SIGUSR1)  # the supervisor asks where a hung process is, before killing it
    timers.ignore_system_clock(reactor)
    with or_exit():
        _start(role)
    collector.start()
    sys.setswitchinterval(_THREAD_TURN)
    reactor.run()


def _start(role: str) -> None:
    _start_logging(role)
    _allow_more_connections()
    if role == "portal":  # importing Evennia runs a query, which must not get in the way of a migration
        settings.DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    django.setup()
    if role == "server":
        from server import preparing

        with _taking_its_time():
            preparing.prepare_game(report)
            preparing.redo_removals(report)
        preparing.report_withheld_posts(report)
    else:
        LoopingCall(pulse).start(1)

    running._init(portal_mode=role == "portal")
    service: Any = IService(running.TWISTED_APPLICATION)
    service.privilegedStartService()
    service.startService()
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)


if __name__ == "__main__":
    main(sys.argv[1])
