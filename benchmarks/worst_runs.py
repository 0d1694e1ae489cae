"""Plays the worst cases of samples.txt, in a game that is held in memory.

Cases run in a forked process, so that whatever they do to the game, the samples go on from where they were.
"""

import gc
import json
import logging
import os
import signal
import sqlite3
import statistics
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any
from unittest import mock
from urllib.parse import parse_qsl

from django.db import connection, transaction
from django.http import QueryDict
from django.test import Client

from benchmarks import sampling, worst_cases
from benchmarks.worst_cases import FILLERS, Fill, Filler
from game.text import LINE_CAP, PROSE_CAP, QUERY_CAP, REQUEST_CAP, SENTENCE_CAP
from server.portal.rendering import Display, Rendering
from server.web.client import dispatch
from world.core import transactions

_SCALE = 0.02
_STORED_SIZES = (PROSE_CAP, SENTENCE_CAP, 200)
"""Each is tried until one is accepted. All are too long for a name, which later samples may need as it was."""
_NOTABLE = 25
"""Poses. A case that costs more is measured again, and at a quarter of its size."""
_PATIENCE = 2
"""CPU seconds, after which a case is stopped."""

type Attempt = Callable[[], bool]
"""Sends something, and returns whether it was accepted."""
type Field = Callable[[Fill], Attempt]


@dataclass
class Result:
    name: str
    seconds: float
    quarter: float = 0
    """What a quarter of the input cost, if that was measured."""
    error: str = ""


@dataclass
class _Sample:
    plain: Attempt
    fields: list[Field]
    numbers: list[Attempt]
    limit: int


class _TooSlow(BaseException):
    pass


class _Errors(logging.Handler):
    """Keeps the last exception that the game logged."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            self.last = repr(record.exc_info[1])[:200]


def _give_up(*_: object) -> None:
    raise _TooSlow


def _forked(work: Callable[[], Iterator[Result]]) -> list[Result]:
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            with open(writing, "w") as pipe:
                json.dump([asdict(each) for each in work()], pipe)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        results = [Result(**each) for each in json.load(pipe)]
    os.waitpid(child, 0)
    return results


def _least_of_two(work: Callable[[], Iterator[Result]]) -> Iterator[Result]:
    for pair in zip(_forked(work), _forked(work), strict=True):
        yield min(pair, key=lambda each: (not each.error, each.seconds))


class _Trials:
    def __init__(self, run: sampling.Run) -> None:
        self._run, self._errors = run, _Errors()
        self.pose = 0.0
        logging.getLogger("sayso").addHandler(self._errors)
        signal.signal(signal.SIGPROF, _give_up)

    def _type(self, name: str, line: str) -> bool:
        """The Portal's drawing of the answer counts too, since it also has one thread for everyone."""
        player = self._run.player(name)
        with self._run.game.committing():
            player.session.execute_cmd(line)
        Rendering(player.blocks).text(Display(width=78, colour=True))
        return not any(getattr(each, "style", "") == "refusal" for each in player.blocks)

    def _ask(self, name: str, request: str, values: dict[str, Any]) -> bool:
        player = self._run.player(name)
        encoded = json.dumps({"id": os.urandom(8).hex(), "name": request, "values": values})
        with self._run.game.committing():
            dispatch.take(player.session, encoded)
        return "refusal" not in player.state["receipt"]

    def _visit(self, browser: Client, method: str, path: str, values: dict[str, Any]) -> bool:
        with self._run.game.committing():
            response = browser.post(path, values) if method == "POST" else browser.get(path, values)
            response.getvalue()
        return response.status_code < 400

    def _fields_read(self, visit: Attempt) -> set[str]:
        """The fields that a page looks for in its form or its query, whether or not the sample gives them."""
        with mock.patch.object(
            QueryDict, "__getitem__", autospec=True, side_effect=QueryDict.__getitem__
        ) as get:
            self._undone("", visit)
        return {call.args[1] for call in get.call_args_list}

    def _sample(self, line: str, *, explores: bool) -> _Sample | None:
        """The ways to send a line of samples.txt, unless it only sets the stage."""
        first, _, rest = line.format_map(self._run.blanks).partition(" ")
        if first.endswith((":", "!")):
            send: Callable[[Any], bool] = partial(self._type, first[:-1])
            given: Any = rest
            fields: list[Callable[[Fill], Any]] = [*worst_cases.of_line(rest)]
            if first.endswith("!"):
                fields += [lambda fill: fill(rest), lambda fill: f"{rest.split()[0]}/{fill('')}"]
            numbers: list[Attempt] = [partial(send, each) for each in worst_cases.with_large_numbers(rest)]
            limit = LINE_CAP - len(rest[:100])
        elif first == "ASK":
            name, request, text = [*rest.split(" ", 2), ""][:3]
            send, given = partial(self._ask, name, request), json.loads(f"{{{text}}}")
            fields = [*worst_cases.of_values(given, given)]
            numbers = [
                partial(send, json.loads(f"{{{each}}}")) for each in worst_cases.with_large_numbers(text)
            ]
            limit = REQUEST_CAP - 200
        elif first in ("GET", "POST"):
            name, address, form = [*rest.split(" ", 2), ""][:3]
            path, _, query = address.partition("?")
            visit = partial(self._visit, self._run.browser(name), first)
            send, given = partial(visit, path), dict(parse_qsl(form or query, keep_blank_values=True))
            known = [*given, *(self._fields_read(partial(send, given)) - given.keys() if explores else ())]
            fields = [*worst_cases.of_values(given, known)]
            numbers = [partial(visit, each, given) for each in worst_cases.with_large_numbers(path)]
            numbers += [
                partial(send, given | {key: each})
                for key in known
                for each in worst_cases.with_large_numbers("1")
            ]
            limit = (QUERY_CAP if first == "GET" else REQUEST_CAP) - 200
        else:
            return None

        def attempt(field: Callable[[Fill], Any], fill: Fill) -> Attempt:
            return partial(send, field(fill))

        return _Sample(partial(send, given), [partial(attempt, each) for each in fields], numbers, limit)

    def _timed(self, name: str, attempt: Attempt) -> tuple[Result, bool]:
        self._errors.last, is_accepted = "", False
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
        start = time.thread_time()
        try:
            is_accepted = attempt()
        except (Exception, _TooSlow) as error:
            self._errors.last = repr(error)[:200]
        signal.setitimer(signal.ITIMER_PROF, 0)
        seconds = time.thread_time() - start
        while transactions._changed:  # as a real commit would
            transactions._changed.pop().clear()
        gc.collect(0)
        return Result(name, seconds, error=self._errors.last), is_accepted

    def _undone(self, name: str, attempt: Attempt) -> tuple[Result, bool]:
        with transaction.atomic():
            result, is_accepted = self._timed(name, attempt)
            transaction.set_rollback(True)
        if is_accepted:
            transactions.clear_caches()
        return result, is_accepted

    def _case(self, name: str, field: Field, filler: Filler, size: int) -> tuple[Result, bool]:
        whole, quarter = (partial(field, partial(filler.text, each)) for each in (size, size // 4))
        result, is_accepted = self._undone(f"{name}, {size:,}", whole())
        if result.seconds > _NOTABLE * self.pose and not result.error:
            result.seconds = min(result.seconds, self._undone("", whole())[0].seconds)
            smaller, is_smaller_accepted = self._undone("", quarter())
            result.quarter = smaller.seconds if is_smaller_accepted == is_accepted else 0
        return result, is_accepted

    def alone(self, line: str) -> Iterator[Result]:
        """Every case of one sample, each of which is undone."""
        if not (sample := self._sample(line, explores=True)):
            return
        for attempt in sample.numbers:
            self._undone("", attempt)
            yield self._undone(f"`{line}` with a large number", attempt)[0]
        for number, field in enumerate(sample.fields, 1):
            for kind, filler in FILLERS.items():
                for size in (
                    sample.limit,
                    *(each for each in (PROSE_CAP, SENTENCE_CAP) if each < sample.limit),
                ):
                    result, is_accepted = self._case(
                        f"`{line}` with {kind} in field {number}", field, filler, size
                    )
                    yield result
                    if is_accepted:
                        break

    def stored(self, lines: list[str], kind: str) -> Iterator[Result]:
        """All the samples, each with as much of one filler in its last field as it accepts. Nothing is undone."""
        for line in lines:
            with suppress(Exception):  # the filler may have changed what a later sample relies on
                if not (sample := self._sample(line, explores=False)):
                    self._run.play(line)
                    continue
                fields = [] if line.startswith("GET") or "{password}" in line else sample.fields[-1:]
                filled = [
                    each(partial(FILLERS[kind].text, size)) for each in fields for size in _STORED_SIZES
                ]
                for attempt in (*filled, sample.plain):
                    result, is_accepted = self._timed(f"`{line}` among stored {kind}", attempt)
                    yield result
                    if is_accepted:
                        break

    def time_a_pose(self) -> Iterator[Result]:
        self._run.play("cy: connect Cy {password}\ndi: connect Di {password}")
        for name in ("cy", "di") * 50:
            yield self._timed("", partial(self._type, name, f"pose {self._run.blanks['paragraph']}"))[0]


def _move_into_memory() -> None:
    """A forked process then has a database of its own."""
    connection.ensure_connection()
    on_disk: sqlite3.Connection = connection.connection
    connection.settings_dict["NAME"], connection.connection = ":memory:", None
    connection.ensure_connection()
    on_disk.backup(connection.connection)
    on_disk.close()


def measure(only: list[str]) -> Iterator[Result]:
    """The cost of a pose, and then of each case."""

    def is_wanted(name: str) -> bool:
        return not only or any(each in name for each in only)

    _move_into_memory()
    aged = sampling.prepare(_SCALE)
    aged.grow(1)
    lines = [each for each in sampling.SAMPLES.splitlines() if each and not each.startswith("#")]
    sampling.sample(aged, online=2)  # so that no case pays for a first import
    with sampling.staged(aged, online=2) as run:
        run.play("owner: connect admin {password}\nowner: tune limit.daily = 0\nowner: quit")
        trials = _Trials(run)
        trials.pose = statistics.median(each.seconds for each in _forked(trials.time_a_pose))
        yield Result("a pose", trials.pose)
        for kind in filter(lambda kind: is_wanted(f"stored {kind}"), worst_cases.STORED):
            yield from _least_of_two(partial(trials.stored, lines, kind))
        tried = set()
        for line in lines:
            if is_wanted(line) and (words := line.partition(" ")[2]) not in tried:
                tried.add(words)
                yield from _forked(partial(trials.alone, line))
            run.play(line)
    if run.failures:
        raise SystemExit("\n".join(["Some samples failed:", *run.failures]))
