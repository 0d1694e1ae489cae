"""The body of each child process: `python -m server.process portal` or `server`."""

import contextlib
import gc
import logging
import os
import resource
import sys
import threading
import time
from logging.handlers import RotatingFileHandler
from typing import Any

import django
from django.conf import settings
from twisted.application.service import IService
from twisted.logger import STDLibLogObserver, globalLogBeginner

from server.runtime import reactor, running
from server.site import Problem, Site
from server.supervisor import REFUSED

_LOG_BYTES = 5_000_000
_LOGS_KEPT = 5
_GRACE = 10
_OPEN_FILES = 10_000


def report(line: str) -> None:
    """Say something on the supervisor's terminal. Everything else that is printed goes to the log."""
    with contextlib.suppress(OSError):
        os.write(1, f"{line}\n".encode())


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
    """The usual limit of 1,024 open files would cap them."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = min(hard, _OPEN_FILES) if hard > 0 else _OPEN_FILES
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def main(role: str) -> None:
    threading.Thread(target=_watch_supervisor, daemon=True).start()
    _start_logging(role)
    _allow_more_connections()
    if role == "portal":  # importing Evennia runs a query, which must not get in the way of a migration
        settings.DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    django.setup()
    if role == "server":
        from server import preparing

        preparing.prepare_game(report)
        preparing.warn_if_unguarded(report)

    running._init(portal_mode=role == "portal")
    service: Any = IService(running.TWISTED_APPLICATION)
    service.privilegedStartService()
    service.startService()
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)
    gc.freeze()  # what start-up made never dies, and scanning it again would stall play
    reactor.run()


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except Problem as problem:
        report(str(problem))
        sys.exit(REFUSED)
