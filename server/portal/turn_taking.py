"""Whose commands the Server runs next. It gets them in short turns, and cheap commands go first."""

import heapq
import itertools
import re
import time
from collections.abc import Callable
from typing import Any

from evennia.server.portal import amp

from server.link import Turn

type Message = dict[str, Any]

_TURN_SECONDS = 0.005
"""The expected work that fills a turn, and the cost expected of a command that has not been seen before."""
_CHEAP = 0.003
_CHEAP_TURN_SECONDS = 0.015
"""When talk is backed up, longer turns put more lines in each write to a socket."""
_YIELDING = 500
"""A command lets cheaper ones pass it for this many times its own cost, up to `_LONGEST_YIELD` seconds."""
_LONGEST_YIELD = 2.5
_MOST_KINDS = 1000
_SUSPECT = "a suspect request"
"""A kind whose cost is never learnt, so that it is always expected to fill a turn."""
_KIND = re.compile(r"""[:;"“\\]|\S{0,20}""")


def _kind(session: Any, message: Message) -> str:
    """What a command's cost is guessed from: its verb, or a request's name. Before login it may be a password."""
    ((name, ((value,), _)),) = message.items()
    if name == "request":
        return "request " + "".join(re.findall(r'"name":"(\w{1,20})"', value[:120]))
    if name == "text" and session.logged_in and (found := _KIND.match(value)):
        return found[0]
    return name


class Turns:
    def __init__(
        self, server: Callable[[], Any], finished: Callable[[Any, Message, float | None], None]
    ) -> None:
        """`finished` is given the seconds that a command took, or None if the link broke before the answer."""
        self._server, self._finished = server, finished
        self._waiting: list[tuple[float, int, str, Any, Message]] = []
        self._usual: dict[str, float] = {}
        self._numbers = itertools.count()
        self._in_hand = 0
        self._is_finishing = False

    def add(self, session: Any, message: Message, *, is_suspect: bool = False) -> None:
        """Queue a command. A suspect, which the Server has died on once, runs alone so that no other shares the blame."""
        kind = _SUSPECT if is_suspect else _kind(session, message)
        due = time.monotonic() + min(_YIELDING * self._usual.get(kind, _TURN_SECONDS), _LONGEST_YIELD)
        heapq.heappush(self._waiting, (due, next(self._numbers), kind, session, message))
        self.send()

    def _next_cost(self) -> float:
        """The seconds that the next command is expected to take."""
        return self._usual.get(self._waiting[0][2], _TURN_SECONDS)

    def send(self) -> None:
        """Send a turn if the Server has none. It may have a second of talk, to run while the Portal writes the first."""
        while self._waiting and not self._is_finishing and (server := self._server()):
            if self._in_hand >= (2 if self._next_cost() < _CHEAP else 1):
                return
            self._send_turn(server)

    def _send_turn(self, server: Any) -> None:
        turn: list[tuple[str, Any, Message]] = []
        expected = 0.0
        while self._waiting:
            cost = self._next_cost()
            expected += cost
            is_full = expected > (_CHEAP_TURN_SECONDS if cost < _CHEAP else _TURN_SECONDS)
            if turn and (is_full or turn[0][0] == _SUSPECT):
                break
            turn.append(heapq.heappop(self._waiting)[2:])
        self._in_hand += 1
        commands = amp.dumps([(session.sessid, message) for _, session, message in turn])
        answered = server.callRemote(Turn, commands=commands)
        answered.addErrback(server.errback, "a turn").addCallback(self._finish, turn)

    def _finish(self, answer: dict[str, list[float]] | None, turn: list[tuple[str, Any, Message]]) -> None:
        if len(self._usual) > _MOST_KINDS:
            self._usual.clear()
        self._in_hand -= 1
        self._is_finishing = True
        costs = answer["costs"] if answer else []
        try:
            for (kind, session, message), cost in itertools.zip_longest(turn, costs):
                if cost is not None and kind != _SUSPECT:
                    self._usual[kind] = 0.8 * self._usual.get(kind, cost) + 0.2 * cost
                self._finished(session, message, cost)
        finally:
            self._is_finishing = False
        self.send()
