"""The whole game in one process: real commands, services and database, with the Portal and time stood in for."""

import random
import re
import time
from types import SimpleNamespace

import evennia
from django.apps import apps
from django.test import TestCase
from evennia.utils.idmapper.models import SharedMemoryModel
from msgspec import json
from twisted.internet.defer import maybeDeferred

from game import dice
from game.clock import parse_duration
from game.screen import Block
from server.portal.rendering import Display, Rendering
from server.sessions import Session, Sessions
from world.core import clock, machine, storage, ticker, transactions
from world.presence import accounts, meeting
from world.triggers import scripts

PASSWORD = "orchid-lamp-42"
_start = time.time()
_UNKNOWN = re.compile(r"There is no command '|There is no '\S+' here\. |'.+' has no switch '/")


def forget_everything():
    for model in apps.get_models():
        if issubclass(model, SharedMemoryModel):
            model.flush_instance_cache(force=True)
    evennia.SESSION_HANDLER.clear()
    transactions.clear_caches()
    ticker._failed.clear()
    scripts.tracers.clear()
    ticker._last_run.clear()
    meeting._asked.clear()
    accounts._signups.clear()
    accounts._guesses.clear()


class RefusedScreen(str):
    """The screen of a refused command. Nearly any text is missing from it, so looking for what is missing fails."""

    def __contains__(self, text):
        assert super().__contains__(text), (
            f"The command was refused, so lacking {text!r} proves nothing: {self}"
        )
        return True


class Player:
    def __init__(self, game, session):
        self.game, self.session = game, session
        self.blocks, self.state = [], {}

    def __call__(self, *lines):
        """Type some commands, whose verbs and switches must exist. Returns the screen of the last."""
        for line in lines:
            screen = self.types(line)
            assert not self._is_unknown, f"Use `mistypes` if the game should not know {line!r}: {screen}"
        return RefusedScreen(screen) if self.refused else screen

    def types(self, line):
        """Type a line that the game may or may not know."""
        self.blocks.clear()
        with self.game.committing():
            self.session.execute_cmd(line)
        refusals = [each.text for each in self.blocks if getattr(each, "style", "") == "refusal"]
        self.refused, self._is_unknown = bool(refusals), any(map(_UNKNOWN.match, refusals))
        return self.read()

    def mistypes(self, line):
        """Type a line whose verb or switch the game must not know."""
        screen = self.types(line)
        assert self._is_unknown, f"{line}: {screen}"
        return screen

    def does(self, *lines):
        """Type commands, none of which may be refused."""
        for line in lines:
            screen = self(line)
            assert not self.refused, f"{line}: {screen}"
        return screen

    def cannot(self, line):
        """Type a command that the game must know, and refuse."""
        screen = self(line)
        assert self.refused, f"{line}: {screen}"
        return str(screen)

    def read(self):
        """What has arrived since the last look, unwrapped."""
        blocks, self.blocks = self.blocks, []
        self.last = blocks
        return Rendering(blocks).text(Display(width=100_000)).replace("=" * 200, "")

    def leave(self):
        with self.game.committing():
            evennia.SESSION_HANDLER.disconnect(self.session)

    @property
    def id(self):
        return self.session.puid

    @property
    def conflict(self):
        return self.state["conflict"]

    @property
    def sheet(self):
        self("sheet")
        return self.state["sheet"]

    def traits(self, status):
        return [each["name"] for each in self.sheet["traits"] if each["status"] == status]


class Game:
    expects_errors = False
    has_plugins = False
    usual_player = None

    def __init__(self, monkeypatch):
        self.time = _start + 60
        self.players, self.tokens_made = {}, 0
        self._monkeypatch = monkeypatch
        self.clock_error = self.asleep = 0
        monkeypatch.setattr(time, "time", lambda: self.time + self.clock_error)
        monkeypatch.setattr(machine, "elapsed", lambda: self.time)
        monkeypatch.setattr(machine, "awake", lambda: self.time - self.asleep)
        monkeypatch.setattr(clock, "_run", None)
        monkeypatch.setattr(storage, "_cause", "")
        monkeypatch.setattr(storage, "_usual_wait", None)
        monkeypatch.setattr(ticker, "_outage", ticker._Outage())
        link = SimpleNamespace(send_AdminServer2Portal=lambda *a, **k: None)
        monkeypatch.setattr(evennia.EVENNIA_SERVER_SERVICE, "amp_protocol", link)
        monkeypatch.setattr(Sessions, "_queue", lambda _, delivery: self._deliver(*delivery))
        monkeypatch.setattr(Sessions, "in_thread", lambda _, slow: maybeDeferred(slow))
        monkeypatch.setattr(Sessions, "soon", lambda _, call: call())
        monkeypatch.setattr("secrets.token_hex", self._token)
        self.luck = luck = random.Random(0)  # for the template that is dealt, and a trigger's `chance`
        monkeypatch.setattr("world.characters.chargen.secrets", luck)
        monkeypatch.setattr("world.triggers.firing.random", luck)
        by_luck = SimpleNamespace(Random=lambda seed: random.Random(seed or luck.random()))
        monkeypatch.setattr("world.triggers.situation.random", by_luck)
        clock.resume()

    def _token(self, size):
        self.tokens_made += 1
        return f"{self.tokens_made - 1:064x}"

    def _deliver(self, kind, sessids, payload):
        for player in (self.players[each] for each in sessids):
            if kind == "screen":
                player.blocks += json.decode(payload, type=list[Block])
            elif kind == "state":
                player.state[payload[0]] = json.decode(payload[1])

    def committing(self):
        """Inside a transaction that will be undone, as the benchmarks' is, run what waits for a commit after a step."""
        return TestCase.captureOnCommitCallbacks(execute=True)

    def connect(self, address="127.0.0.1"):
        session = Session()
        session.init_session("telnet", address, evennia.SESSION_HANDLER)
        session.sessid = len(self.players) + 1
        session.at_sync()
        evennia.SESSION_HANDLER[session.sessid] = session
        self.players[session.sessid] = Player(self, session)
        return self.players[session.sessid]

    def login(self, name):
        player = self.connect()
        player.greeting = player.does(f"connect {name} {PASSWORD}")
        return player

    def player(self, name, *commands):
        player = self.connect(f"10.0.0.{len(self.players)}")
        player.does(f'create "{name}" {PASSWORD}', *commands)
        return player

    @property
    def admin(self):
        if not hasattr(self, "_admin"):
            self._admin = self.usual_player.log_in("admin") if self.usual_player else self.login("admin")
        return self._admin

    def wait(self, duration):
        """Let real time, and game time with it, pass."""
        self.time += parse_duration(duration)
        self.tick()

    def tick(self):
        with self.committing():
            ticker.tick()

    def load_dice(self, faces):
        """Script the faces of every conflict from now on."""
        faces = list(faces)
        self._monkeypatch.setattr(dice, "seeded", lambda seed, drawn=0: iter(faces[drawn:]))
