"""Makes the players that most tests begin with once in each process, and restores them for the later tests."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import evennia
import pytest
from django.conf import UserSettingsHolder, settings

from server.sessions import Session
from tests import database
from tests.stage import Game, Player, forget_everything
from world.stage import accounts

_PLAIN = (str, bool, int, float, dict, list, tuple, type(None))


def _plain_attributes(holder: object) -> dict[str, Any]:
    return copy.deepcopy({name: value for name, value in vars(holder).items() if type(value) in _PLAIN})


@dataclass(frozen=True)
class _Snapshot:
    """A game and its connections. Restoring it is like a reload of the Server: the caches start empty."""

    rows: database.SqliteCopy | database.PostgresCopy
    sessions: dict[int, dict[str, Any]]
    players: dict[int, dict[str, Any]]
    luck: tuple[Any, ...]
    tokens_made: int

    @classmethod
    def of(cls, game: Game) -> "_Snapshot":
        return cls(
            database.copy(),
            {key: _plain_attributes(each.session) for key, each in game.players.items()},
            {key: _plain_attributes(each) for key, each in game.players.items()},
            game.luck.getstate(),
            game.tokens_made,
        )

    def restore(self, game: Game) -> None:
        forget_everything()
        self.rows.restore()
        game.luck.setstate(self.luck)
        game.tokens_made = self.tokens_made
        for key, attributes in self.sessions.items():
            session = evennia.SESSION_HANDLER[key] = Session()
            session.init_session("telnet", attributes["address"], evennia.SESSION_HANDLER)
            session.account = accounts.find(attributes["uid"])
            vars(session).update(copy.deepcopy(attributes))
            session.at_sync()
            player = game.players.setdefault(key, Player(game, session))
            vars(player).update(copy.deepcopy(self.players[key]), session=session)


_snapshots: dict[tuple[tuple[str, ...], ...], _Snapshot] = {}
"""By the steps taken so far, in order."""


class UsualPlayers:
    """Does what `Game.player` does. Once a test has done anything else, no snapshot fits, and it calls that."""

    def __init__(self, game: Game, monkeypatch: pytest.MonkeyPatch) -> None:
        self._game, self._monkeypatch = game, monkeypatch
        self._made: tuple[tuple[str, ...], ...] = ()
        self._queries = 0
        self._left_at = self._progress()

    def count_query(self, execute: Callable[..., object], *query: object) -> object:
        self._queries += 1
        return execute(*query)

    def _progress(self) -> tuple[object, ...]:
        """What changes when a test plays, waits or patches something."""
        return self._queries, self._game.time, len(self._game.players), len(self._monkeypatch._setattr)

    def __call__(self, name: str, *commands: str) -> Player:
        self._step(("create", name, *commands), lambda: self._game.player(name, *commands))
        return self._game.players[len(self._game.players)]

    def log_in(self, name: str) -> Player:
        self._step(("connect", name), lambda: self._game.login(name))
        return self._game.players[len(self._game.players)]

    def does(self, player: Player, *commands: str) -> None:
        self._step((str(player.session.sessid), *commands), lambda: player.does(*commands))

    def _step(self, key: tuple[str, ...], play: Callable[[], object]) -> None:
        game = self._game
        if (
            self._progress() != self._left_at
            or game.has_plugins
            or isinstance(settings._wrapped, UserSettingsHolder)
        ):
            play()
            return
        self._made += (key,)
        if self._made not in _snapshots:
            play()
            _snapshots[self._made] = _Snapshot.of(game)
        _snapshots[self._made].restore(game)  # the first time too, so that the order of tests changes nothing
        self._left_at = self._progress()
