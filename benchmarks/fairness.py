"""What a crowd, a burst and one greedy player cost everyone else."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Sequence

from benchmarks import load
from benchmarks.games import Sayso
from benchmarks.load import Player, percentile
from benchmarks.report import Report, progress

_CROWD, _FEW = 100, 5
_COSTLY = (
    "who",
    "where",
    "help",
    "recap 60",
    "facts the",
    "odds 30 = 30",
    f"facts/check {'the rocket engine ' * 500}",
)


async def _cpu_time(game: Sayso, player: Player, line: str) -> float:
    """The game's CPU seconds for one command."""
    await asyncio.sleep(0.15)
    before = game.cpu()
    player.send(line)
    await player.ask("think done", b"done")
    return game.cpu() - before


async def _conflicts(game: Sayso) -> list[float]:
    """The median CPU time of a whole combat, in all processes, in a full room and in a small one. They alternate."""
    _, everyone = await game.gather(_CROWD + _FEW)
    rooms = (everyone[:_CROWD], everyone[_CROWD:])
    costs: tuple[list[float], ...] = ([], [])
    for first, attribute in itertools.product((0, 2), load.ATTRIBUTES):
        for room, its in zip(rooms, costs, strict=True):
            one, other = room[first : first + 2]
            moves = [(one, f"attack {other.name}/{attribute}")]
            moves += [(who, line) for line in ("bid all", "ready") for who in (other, one)]
            idle = await _cpu_time(game, one, "@@")
            its.append(sum([await _cpu_time(game, who, line) - idle for who, line in moves]))
    return [statistics.median(each) for each in costs]


async def _burst(rooms: Sequence[Sequence[Player]]) -> None:
    """An attack in every room, in the same instant."""
    await asyncio.sleep(0.2)
    await asyncio.gather(*(other.hears(one, f"attack {other.name}/social") for one, other, *_ in rooms))


async def _repeat(player: Player, line: str, seconds: float) -> None:
    """Keep a command waiting, for as long as the game will run it."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        player.send(line)
        await asyncio.sleep(0.1)


async def _bystanders(game: Sayso, players: int, seconds: int) -> tuple[str, dict[str, float]]:
    _, everyone = await game.gather(players)
    *rooms, last = itertools.batched(everyone, _FEW)
    quiet = await load.steady(rooms, seconds)
    burst = await load.during(_burst([*rooms, last]), rooms, skip=2)
    costs = {line: min([await _cpu_time(game, last[3], line) for _ in range(2)]) for line in _COSTLY}
    line = max(costs, key=costs.__getitem__)
    _, disturbed = await asyncio.gather(_repeat(last[4], line, seconds), load.steady(rooms, seconds))
    figures = {"p50": percentile(quiet, 0.5), "p99": percentile(quiet, 0.99)}
    return line.split()[0], figures | {"burst": max(burst), "greedy": percentile(disturbed, 0.99)}


def measure(report: Report, crowded: Sayso, spread: Sayso, players: int, seconds: int) -> None:
    progress("a conflict in a room of 100")
    crowded.seed(_CROWD + _FEW, _CROWD)
    with crowded:
        many, few = asyncio.run(_conflicts(crowded))
    report.ratio("A conflict in a room of 100, against one of 5", many, few, "ms", 2)
    progress("a burst of moves, and a greedy player")
    spread.seed(players, _FEW)
    with spread:
        verb, found = asyncio.run(_bystanders(spread, players, seconds))
    measure = f"A bystander's longest wait in {players // _FEW} attacks at once, against a pose's p50"
    report.ratio(measure, found["burst"], found["p50"], "ms", 10, needs_load=True)
    measure = f"Bystanders' p99 while one repeats `{verb}`, against the quiet p99"
    report.ratio(measure, found["greedy"], found["p99"], "ms", 2, needs_load=True)
