"""Plays samples.txt on the tests' stage, and notes what each line costs and what it reaches."""

import gc
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock
from urllib.parse import parse_qs

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.contrib.sites.models import Site
from django.db import connection, transaction
from django.test import Client, override_settings

from benchmarks.ageing import Ageing
from benchmarks.prose import WORDS, prose
from commands.base import Command
from game.conflict import Person
from game.text import PROSE_CAP
from server.sessions import Sessions
from server.web.client import dispatch
from world import models
from world.characters import lookup, portraits
from world.core import actions, machine, transactions
from world.core.app import app
from world.email import tokens
from world.presence.accounts import create, hash_password
from world.stage import accounts, rooms

_stage, _table = (
    import_module("tests.stage"),
    import_module("tests.game.table"),
)  # they have no types to check
PASSWORD: str = _stage.PASSWORD
_BEFORE, SAMPLES = Path(__file__).with_name("samples.txt").read_text().split("\n## Samples\n")
_LATER = ", a later part"
_SETTINGS = {
    "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
    "EMAIL_HOST": "mail.invalid",
    "EMAIL_BACKEND": "django.core.mail.backends.locmem.EmailBackend",
}
"""Passwords are hashed in a thread, for which nobody waits. Email is on, and never leaves the process."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    queries: list[str]


def _name_of(command: type, handler: str) -> str:
    """Two spellings of a switch have one name."""
    first = next(each for each in dir(command) if getattr(command, each, None) is getattr(command, handler))
    return f"{command.__module__}.{command.__name__}.{first}"


def everything() -> set[str]:
    """Every command and switch, route, and request of the web client's."""
    commands: set[Any] = {
        *app.commands,
        *app.guest_commands,
        *(c for each in app.ruleset_commands.values() for c in each),
    }
    return {
        *(
            _name_of(each, name)
            for each in commands
            for name in dir(each)
            if name.startswith("on_") or (name == "run" and each.run is not Command.run)
        ),
        *(f"/{each.pattern}" for each in app.routes),
        *dispatch._handlers,
        *actions.by_name,
    }


class _Blanks(dict[str, object]):
    """What goes in a sample's braces. A model's name stands for the id of its latest row."""

    def __missing__(self, name: str) -> object:
        if name == "invitation":
            return models.Invitation.objects.get().code
        return apps.get_model("world", name)._base_manager.order_by("pk").values_list("pk", flat=True).last()


def _as_if_emailed() -> dict[str, str]:
    models.EmailConfirmation.objects.update(expires=time.time() + 60)
    waiting = models.EmailConfirmation.objects.get()
    return {
        "code": tokens.code(waiting),
        "confirm": tokens.for_confirming(waiting),
        "stop": tokens.for_stopping(waiting.account, waiting.address),
        "reset": tokens.for_resetting(lookup.find("Ann"), waiting.address),
    }


class _Patches(ExitStack):
    """What the stage asks of pytest's `monkeypatch`, since the benchmarks run without pytest."""

    def setattr(self, *what: Any) -> None:
        self.enter_context(mock.patch(*what) if isinstance(what[0], str) else mock.patch.object(*what))


class Run:
    """One playing of a script, from cold caches."""

    def __init__(self, patch: _Patches) -> None:
        self.is_timed = False
        """Whether the stage's clock runs during a sample, so that the ticker's slices end as they would in play."""
        self.costs: dict[str, Cost] = {}
        self.reached: set[str] = set()
        self.failures: list[str] = []
        self.game, self.blanks = _stage.Game(patch), _Blanks(password=PASSWORD)
        self._players: dict[str, Any] = {}
        self._browsers: dict[str, Client] = {}
        self._times: Counter[str] = Counter()
        self._put_off: list[Callable[[], None]] = []
        patch.setattr(Sessions, "soon", lambda _, call: self._put_off.append(call))
        choose = Command._handler

        def noting(command: Command) -> str:
            self.reached.add(_name_of(type(command), handler := choose(command)))
            return handler

        def performing(who: Any, request: actions.Action | actions.View) -> object:
            self.reached.add(request.key)
            return perform(who, request)

        perform = actions.perform
        patch.setattr(Command, "_handler", noting)
        patch.setattr(actions, "perform", performing)

    def play(self, script: str) -> None:
        for line in script.splitlines():
            if line and not line.startswith("#"):
                try:
                    self._step(line)
                except Exception as error:
                    self.failures.append(f"{line}: {error!r:.300}")

    def _step(self, line: str) -> None:
        first, _, rest = line.partition(" ")
        filled = rest.format_map(self.blanks)
        match first:
            case "wait":
                self.game.wait(filled)
            case "tick":
                self._measure("an idle tick", self.game.tick)
            case "let":
                name, value = filled.split(" = ")
                self.blanks[name] = value
            case "emailed":
                self.blanks.update(_as_if_emailed())
            case "dice":
                self.game.load_dice(map(int, filled.split()))
            case "rounds":
                winners, name = filled.split()
                conflict = self._players[name].conflict
                drawn = [face for each in conflict["rolls"] for face in each["faces"]]
                self.game.load_dice(
                    drawn + _table.rounds(winners, *(each["dice"] for each in conflict["sides"]))
                )
            case "GET" | "POST":
                self._visit(f"{first} {rest.split()[1]}", first, *filled.split(" ", 2))
            case "ASK":
                self._ask(f"client: {rest.split()[1]}", *filled.split(" ", 2))
            case _:
                self._type(f"`{rest[:60]}`", first.rstrip(":!"), filled, is_refused=first.endswith("!"))

    def _measure[T](self, name: str, action: Callable[[], T]) -> T:
        queries: list[str] = []

        def count(execute: Callable[..., object], sql: str, *more: object) -> object:
            queries.append(sql)
            return execute(sql, *more)

        with connection.execute_wrapper(count), _Patches() as patch:
            start = time.process_time()
            if self.is_timed:
                patch.setattr(machine, "elapsed", lambda: self.game.time + time.process_time() - start)
            with self.game.committing():
                result = action()
            seconds = time.process_time() - start
        self.game.time += seconds if self.is_timed else 0
        while transactions._changed:  # as a real commit would
            transactions._changed.pop().clear()
        self._times[name] += 1
        self.costs[f"{name} ({self._times[name]})" if name in self.costs else name] = Cost(seconds, queries)
        while self._put_off:
            self._measure(f"{name.removesuffix(_LATER)}{_LATER}", self._put_off.pop(0))
        return result

    def seat(self, who: Person, room: int) -> None:
        """Log an onlooker in to a room, from start to finish, and measure none of it."""
        with self.game.committing():
            rooms.lookup(who.id).db.prelogout_location = rooms.lookup(room)
            self.game.connect().session.log_in(who)
        while self._put_off:
            with self.game.committing():
                self._put_off.pop(0)()

    def player(self, name: str) -> Any:
        if name not in self._players:
            self._players[name] = self.game.connect(f"10.0.0.{len(self._players)}")
        self._players[name].blocks.clear()
        return self._players[name]

    def browser(self, name: str) -> Client:
        return self._browsers.setdefault(name, Client(headers={"host": "localhost"}))

    def _type(self, label: str, name: str, line: str, *, is_refused: bool) -> None:
        player = self.player(name)
        self._measure(label, lambda: player.session.execute_cmd(line))
        was_refused = any(getattr(each, "style", "") == "refusal" for each in player.blocks)
        assert was_refused == is_refused, player.read()

    def _visit(self, label: str, method: str, name: str, path: str, form: str = "") -> None:
        browser = self.browser(name)

        def fetch() -> Any:
            response = browser.post(path, parse_qs(form)) if method == "POST" else browser.get(path)
            response.getvalue()
            return response

        response = self._measure(label, fetch)
        self.reached.add("/" + response.resolver_match.route.replace("<id:", "<int:"))
        is_turned_away = response.get("Location", "").startswith("/login/?next")
        assert response.status_code < 400 and not is_turned_away, response

    def _ask(self, label: str, name: str, request: str, values: str = "") -> None:
        player, key = self.player(name), str(len(self.costs))
        encoded = json.dumps({"id": key, "name": request, "values": json.loads(f"{{{values}}}")})
        self._measure(label, lambda: dispatch.take(player.session, encoded))
        self.reached.add(request)
        assert "refusal" not in player.state["receipt"], player.state["receipt"]


@contextmanager
def running() -> Iterator[Run]:
    _stage.forget_everything()
    ContentType.objects.clear_cache()
    Site.objects.clear_cache()
    with _Patches() as patch, override_settings(**_SETTINGS):
        patch.setattr("server.web.views.theme._FOLDER", Path(str(settings.STATIC_ROOT)))
        patch.setattr("typeclasses.ticker.is_turning", lambda: True)  # for /health, since no reactor runs
        patch.setattr("server.health._answers_a_command", lambda: True)  # its answer waits for a commit
        yield Run(patch)
    _stage.forget_everything()


def prepare(scale: float) -> Ageing:
    """Make the players of the samples in a new game, which is then ready to be aged."""
    with running() as run, transaction.atomic():
        if owner := lookup.exactly("admin"):
            accounts.set_password_hash(owner.account or 0, hash_password(PASSWORD))
        else:
            create("admin", hash_password(PASSWORD), owner=True)
        run.play(_BEFORE)
        assert not run.failures, run.failures
        for name in ("Ann", "Bob"):
            portraits.put_up(lookup.find(name), portraits.Picture(bytes(20_000)))
        for player in run.game.players.values():
            player.leave()
        connection.run_on_commit.clear()  # the stage has run them
        return Ageing(scale)


@contextmanager
def staged(aged: Ageing, online: int) -> Iterator[Run]:
    """A run that is ready for the samples, with some of the aged game's characters looking on. It is undone at the end."""
    with running() as run, transaction.atomic():
        for number, who in enumerate(aged.people[:online]):
            run.seat(who, aged.room_for(number))
        run.blanks.update(_known(aged))
        gc.collect()
        gc.disable()  # or whichever sample set it off would be charged for a whole collection
        try:
            yield run
        finally:
            gc.enable()
        transaction.set_rollback(True)


def sample(aged: Ageing, online: int, *, is_timed: bool = False) -> Run:
    with staged(aged, online) as run:
        run.is_timed = is_timed
        run.play(SAMPLES)
    return run


def _known(aged: Ageing) -> dict[str, object]:
    chance, square = random.Random(4), models.Subject.objects.get(name="Gantry Square")
    return {
        **{name.lower(): lookup.find(name).id for name in ("Ann", "Bob")},
        "square": square.source,
        "square_subject": _with_a_picture(square),
        "long_log": aged.talk.long_log,
        "long_scene": aged.talk.long_scene,
        "old_hand": aged.people[0].name,
        "yard": aged.room_for(0),
        "word": WORDS,
        "sentence": prose(chance, 1),
        "paragraph": prose(chance, 5),
        "longest": prose(chance, 300)[:PROSE_CAP].strip(),
    }


def _with_a_picture(subject: models.Subject) -> int:
    models.SubjectPicture.objects.create(subject=subject, image=bytes(20_000), digest="0", account=0)
    return subject.pk
