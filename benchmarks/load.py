"""The load generator: telnet clients on loopback, and the loads that they make. Every load ends by itself."""

import asyncio
import contextlib
import itertools
import random
import re
import time
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import cast

PASSWORD = "orchid-lamp-42"
HALL = 40
LATECOMERS = 50
EVERY = 5.0
"""Seconds between one player's commands."""

ATTRIBUTES = ("technological", "mechanical", "intellectual", "stealth", "social")

_COMBAT = 5 * EVERY / 2
_PATIENCE = 60
_TOKEN = re.compile(rb"zq(\d+)qz")
_POSE = "leans on the rail, and watches the rain come in over the harbour. "
_tokens = itertools.count()


def player_name(number: int) -> str:
    return "Bench" + "".join("abcdefghjk"[int(digit)] for digit in f"{number:04}")


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


@dataclass
class Flight:
    """A line on its way to some listeners."""

    unheard: int
    landed: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def heard(self) -> None:
        self.unheard -= 1
        if self.unheard == 0 and not self.landed.done():
            self.landed.set_result(None)


_flights: dict[int, Flight] = {}


class Player(asyncio.Protocol):
    def __init__(self, number: int) -> None:
        self.name = player_name(number)
        self._partial = b""
        self._watches: list[tuple[bytes, Flight]] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        lines, _, self._partial = (self._partial + data).rpartition(b"\n")
        for token in _TOKEN.findall(lines):
            if flight := _flights.get(int(token)):
                flight.heard()
        for watch in [each for each in self._watches if each[0] in lines]:
            self._watches.remove(watch)
            watch[1].heard()

    def send(self, line: str) -> None:
        self.transport.write(line.encode() + b"\r\n")

    def watch(self, text: bytes, flight: Flight | None = None) -> Flight:
        self._watches.append((text, flight := flight or Flight(1)))
        return flight

    async def ask(self, line: str, answer: bytes) -> None:
        flight = self.watch(answer)
        self.send(line)
        await asyncio.wait_for(flight.landed, 5 * _PATIENCE)

    async def hears(self, other: "Player", line: str) -> None:
        """Have another player send a line, and wait until this one is told of them."""
        flight = self.watch(other.name.encode())
        other.send(line)
        await asyncio.wait_for(flight.landed, _PATIENCE)

    async def log_in(self) -> None:
        await self.ask(f"connect {self.name} {PASSWORD}", b"Parlour")


async def connect(port: int, number: int, patience: float = _PATIENCE) -> Player:
    """Returns once the welcome screen has come."""
    player = Player(number)
    welcome = player.watch(b"connect <")
    await asyncio.get_running_loop().create_connection(lambda: player, "127.0.0.1", port)
    try:
        await asyncio.wait_for(welcome.landed, patience)
    except TimeoutError:
        player.transport.close()
        raise
    return player


async def first_connection(port: int) -> Player:
    """Keep knocking at a game that is starting."""
    async with asyncio.timeout(2 * _PATIENCE):
        while True:
            with contextlib.suppress(OSError):
                return await connect(port, 0, patience=0.8)
            await asyncio.sleep(0.05)


async def log_in_all(port: int, numbers: range) -> list[Player]:
    async def one(number: int) -> Player:
        player = await connect(port, number)
        await player.log_in()
        return player

    return [
        player
        for batch in itertools.batched(numbers, 25)
        for player in await asyncio.gather(*map(one, batch))
    ]


async def _timed(flight: Flight) -> float:
    """Seconds until the last listener has it; infinite if one never does."""
    start = time.perf_counter()
    try:
        await asyncio.wait_for(flight.landed, _PATIENCE)
    except TimeoutError:
        return float("inf")
    return time.perf_counter() - start


async def pose(player: Player, listeners: int, length: int = len(_POSE)) -> float:
    token = next(_tokens)
    _flights[token] = Flight(listeners)
    player.send(f"pose {(_POSE * 5)[:length]}zq{token}qz")
    try:
        return await _timed(_flights[token])
    finally:
        del _flights[token]


async def steady(
    rooms: Sequence[Sequence[Player]],
    seconds: float,
    *,
    skip: int = 0,
    length: int = len(_POSE),
    every: float = EVERY,
) -> list[float]:
    """Everyone but each room's first `skip` poses on schedule, answered or not. Latencies, in the order sent."""
    chance, start = random.Random(1), time.perf_counter()
    phases = sorted(
        ((chance.uniform(0, every), player, len(room)) for room in rooms for player in room[skip:]),
        key=lambda each: each[0],
    )
    sent = []
    for lap in range(int(seconds / every)):
        for phase, player, listeners in phases:
            await asyncio.sleep(max(0.0, start + lap * every + phase - time.perf_counter()))
            sent.append(asyncio.create_task(pose(player, listeners, length)))
    return list(await asyncio.gather(*sent))


async def flat_out(
    rooms: Sequence[Sequence[Player]], seconds: float, *, length: int = len(_POSE)
) -> tuple[int, float]:
    """How many poses were heard and in how many seconds, with four always on their way in each room."""
    start = time.perf_counter()

    async def lane(room: Sequence[Player], first: int) -> int:
        speakers, done = itertools.cycle(room[first::4]), 0
        while time.perf_counter() < start + seconds:
            done += await pose(next(speakers), len(room), length) < _PATIENCE
        return done

    total = sum(await asyncio.gather(*(lane(room, first) for room in rooms for first in range(4))))
    return total, time.perf_counter() - start


async def fighting(rooms: Sequence[Sequence[Player]], seconds: float) -> list[float]:
    """The first two in each room play combats, while the rest pose. The latencies of the moves.

    The rooms start over the length of one combat, and timing begins once all have.
    """
    chance, timed = random.Random(2), time.perf_counter() + _COMBAT

    async def duel(room: Sequence[Player], phase: float) -> list[float]:
        one, other = room[:2]
        script = [
            step
            for attribute in ATTRIBUTES
            for step in (
                (one, f"attack {other.name}/{attribute}"),
                (other, "bid all"),
                (one, "bid all"),
                (other, "ready"),
                (one, "ready"),
            )
        ]
        latencies = []
        for turn, (player, line) in enumerate(script):
            if (moment := timed - phase + turn * EVERY / 2) > timed + seconds:
                break
            await asyncio.sleep(max(0.0, moment - time.perf_counter()))
            flight = Flight(len(room))
            for each in room:
                each.watch(player.name.encode(), flight)
            player.send(line)
            latency = await _timed(flight)
            latencies += [latency] if moment >= timed else []
        return latencies

    posing = asyncio.create_task(steady(rooms, _COMBAT + seconds + EVERY / 2, skip=2))
    duels = await asyncio.gather(*(duel(room, chance.uniform(0, _COMBAT)) for room in rooms))
    await posing
    return [latency for each in duels for latency in each]


async def during(
    event: Awaitable[object], rooms: Sequence[Sequence[Player]], *, skip: int = 0
) -> list[float]:
    """Bystanders' latencies while something else goes on, at the usual rate of commands."""
    task, sent = asyncio.ensure_future(event), []
    everyone = [(player, len(room)) for room in rooms for player in room[skip:]]
    random.Random(3).shuffle(everyone)
    for player, listeners in itertools.cycle(everyone):
        if task.done():
            break
        sent.append(asyncio.create_task(pose(player, listeners)))
        await asyncio.sleep(EVERY / len(everyone))
    await task
    return list(await asyncio.gather(*sent))
