"""The Server's part in trouble: telling the terminal of faults, and saving the logins made in an outage."""

import logging

from server import unsaved_login
from server.process import report
from world.core import clock
from world.core.app import App
from world.core.outbox import SenderFailed
from world.staff import trouble

log = logging.getLogger("sayso")


def register(app: App) -> None:
    app.listener(clock.GapChanged, lambda event: _warn(trouble.gap_news(event.gap)))
    app.listener(clock.DateSet, _warn_of_date)
    app.listener(SenderFailed, lambda event: _warn(event.advice))
    app.job(unsaved_login.save, every=0)


def _warn_of_date(event: clock.DateSet) -> None:
    if event.gap.is_worth_telling:
        _warn(trouble.date_news(event))


def _warn(news: str) -> None:
    log.warning("%s", news)
    report(news)
