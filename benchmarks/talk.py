"""What talk costs, beside TinyMUX."""

import asyncio
import gc
import itertools
from collections.abc import Sequence

from benchmarks import load, tinymux
from benchmarks.games import Running, Sayso
from benchmarks.report import Report, progress

_LENGTH = 280


async def _measure(game: Running, halls: Sequence[Sequence[load.Player]], seconds: int) -> dict[str, float]:
    await asyncio.sleep(3)
    gc.freeze()
    latencies = await load.steady(halls, seconds, length=_LENGTH)
    before = game.cpu()
    poses, took = await load.flat_out(halls, seconds / 2, length=_LENGTH)
    return {
        "p50": load.percentile(latencies, 0.5),
        "most": poses / took,
        "cpu": (game.cpu() - before) / poses,
    }


async def _in_sayso(game: Sayso, players: int, seconds: int) -> dict[str, float]:
    _, everyone = await game.gather(players)
    return await _measure(game, list(itertools.batched(everyone, load.HALL)), seconds)


async def _in_tinymux(game: tinymux.TinyMux, players: int, seconds: int) -> dict[str, float]:
    return await _measure(game, await game.gather(players), seconds)


def compare(report: Report, game: Sayso, players: int, seconds: int) -> None:
    if not tinymux.is_installed():
        progress("TinyMUX is not installed, so its rows are skipped. On Debian: apt install tinymux")
        return
    progress("sayso and tinymux: long poses in rooms of 40")
    game.seed(players, load.HALL)
    with game:
        ours = asyncio.run(_in_sayso(game, players, seconds))
    with tinymux.TinyMux(game.folder.with_name("tinymux")) as peer:
        theirs = asyncio.run(_in_tinymux(peer, players, seconds))
    report.ratio(
        "CPU a pose, flat out, against TinyMUX", ours["cpu"], theirs["cpu"], "ms", 3, needs_load=True
    )
    report.ratio(
        "Most poses, against TinyMUX",
        ours["most"],
        theirs["most"],
        "a second",
        0.75,
        at_least=True,
        needs_load=True,
    )
    report.ratio("A pose's p50, against TinyMUX", ours["p50"], theirs["p50"], "ms", 1.5, needs_load=True)
