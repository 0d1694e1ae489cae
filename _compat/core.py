"""0.1.0's calls into the clock, the ticker and `telling`."""

from collections.abc import Iterable, Mapping

from _compat.rules import as_dict
from game.screen import Screen, heading
from world.core import clock
from world.core.app import app
from world.core.transactions import log_errors, on_commit
from world.stage import notify, sessions


class Clock:
    @staticmethod
    def state() -> dict[str, float]:
        return as_dict(clock.message())


class Ticker:
    TIDY_INTERVAL = 60

    @staticmethod
    def tidy() -> None:
        for job in (each for each in app.jobs if each.every):
            with log_errors("Tidying"):
                job.call()


class Telling:
    @staticmethod
    def push(characters: Iterable[int], name: str, state: Mapping[str, object]) -> None:
        audience = list(characters)
        on_commit(lambda: sessions.push(audience, name, state))

    @staticmethod
    def collect(character: int) -> Screen:
        return [heading("While you were away"), *kept] if (kept := notify.take_kept(character)) else []
