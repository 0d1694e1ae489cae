"""Runs each game in turn, and prints each ratio beside its target."""

import argparse
import asyncio
import gc
import itertools
import json
import resource
import shutil
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks import load
from benchmarks.games import Game, Sayso, Stock
from benchmarks.load import percentile


@dataclass(frozen=True)
class Size:
    players: int
    seconds: int
    crowd: int
    crowd_seconds: int
    sheets: int


FULL = Size(players=500, seconds=30, crowd=1000, crowd_seconds=600, sheets=10_000)
QUICK = Size(players=120, seconds=10, crowd=200, crowd_seconds=20, sheets=1_000)


def progress(text: str) -> None:
    print(f"[{time.strftime('%H:%M:%S')}] {text}", file=sys.stderr, flush=True)


async def _gather(game: Game, players: int) -> tuple[float, list[load.Player]]:
    """Start a game and fill it. Returns the seconds until its first login, and everyone."""
    start = time.perf_counter()
    game.launch()
    first = await load.first_login(game.port)
    started = time.perf_counter() - start
    everyone = [first, *await load.log_in_all(game.port, range(1, players))]
    await asyncio.sleep(3)
    gc.freeze()
    return started, everyone


async def compare(game: Game, size: Size) -> dict[str, float]:
    start, everyone = await _gather(game, size.players)
    parlours, halls = (list(itertools.batched(everyone, each)) for each in (5, load.HALL))
    progress(f"{game.kind}: rooms of 5")
    small = await load.steady(parlours, size.seconds)
    figures = {"start": start, "small p50": percentile(small, 0.5), "small p99": percentile(small, 0.99)}
    if game.kind == "sayso":
        figures["move p99"] = percentile(await load.fighting(parlours, size.seconds), 0.99)
    progress(f"{game.kind}: fifty logins at once")
    late = await asyncio.gather(*(load.connect(game.port, size.players + n) for n in range(load.LATECOMERS)))
    figures["rush p99"] = percentile(
        await load.during(asyncio.gather(*(each.log_in() for each in late)), parlours), 0.99
    )
    progress(f"{game.kind}: rooms of 40")
    for player in everyone:
        await player.ask("hall", b"Hall")
    await asyncio.sleep(3)
    figures["large p99"] = percentile(await load.steady(halls, size.seconds), 0.99)
    figures["most"] = await load.flat_out(halls, size.seconds / 2)
    return figures | {"memory": game.memory()}


async def endure(game: Game, size: Size) -> dict[str, float]:
    _, everyone = await _gather(game, size.crowd)
    running = asyncio.create_task(load.steady(list(itertools.batched(everyone, 20)), size.crowd_seconds))
    await asyncio.sleep(size.crowd_seconds / 5)
    early = await asyncio.to_thread(game.memory)
    latencies = await running
    return {
        "lost": sum(each == float("inf") for each in latencies),
        "sent": len(latencies),
        "last p99": percentile(latencies[-len(latencies) // 10 :], 0.99),
        "early": early,
        "late": game.memory(),
    }


class Report:
    met = True

    def row(self, measure: str, ours: str, theirs: str, result: str, target: str, met: bool) -> None:
        self.met &= met
        print(
            f"| {measure} | {ours} | {theirs} | {result} | {target} | {'met' if met else 'MISSED'} |",
            flush=True,
        )

    def ratio(
        self, measure: str, ours: float, theirs: float, unit: str, target: float, *, at_least: bool = False
    ) -> None:
        scale, ratio = 1000 if unit == "ms" else 1, ours / theirs
        met = ratio >= target if at_least else ratio <= target
        shown = (f"{each * scale:,.1f} {unit}" for each in (ours, theirs))
        self.row(
            measure,
            next(shown),
            next(shown),
            f"{ratio:.3f}",
            f"at {'least' if at_least else 'most'} {target:g}",
            met,
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="a small load, for a few minutes; the targets are set for the full one",
    )
    size = QUICK if parser.parse_args().quick else FULL
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(8192, hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1]), hard)
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the games are stopped on the way out
    report = Report()
    with tempfile.TemporaryDirectory(prefix="sayso-bench-") as scratch:
        folder = Path(scratch)
        progress("making the games")
        Sayso(folder / "empty").create()

        def fresh(name: str) -> Sayso:
            return Sayso(Path(shutil.copytree(folder / "empty", folder / name)))

        results = []
        for game in (fresh("compared"), Stock(folder / "stock")):
            if isinstance(game, Stock):
                game.create()
            game.seed(size.players, 5)
            try:
                results.append(asyncio.run(compare(game, size)))
            finally:
                game.stop()
        ours, stock = results
        print("| Measure | Sayso | Against | Ratio | Target | |\n|---|---|---|---|---|---|")
        report.ratio("`pose` in rooms of 40, p99", ours["large p99"], stock["large p99"], "ms", 0.1)
        report.ratio("`pose` in rooms of 5, p50", ours["small p50"], stock["small p50"], "ms", 0.25)
        report.ratio("Most poses, rooms of 40", ours["most"], stock["most"], "a second", 3, at_least=True)
        report.ratio(
            "A conflict move, p99, against stock's `pose`", ours["move p99"], stock["small p99"], "ms", 1
        )
        report.ratio("A bystander's p99 while 50 log in", ours["rush p99"], stock["rush p99"], "ms", 0.1)
        report.ratio("Memory", ours["memory"], stock["memory"], "MB", 1.25)
        report.ratio("Warm start to a login", ours["start"], stock["start"], "s", 1)

        progress("a large database")
        large = fresh("large")
        costs = json.loads(
            large.run(sys.executable, "-P", "-m", "benchmarks.scale", size.sheets, env=large.django())
        )
        for name, (tenth, whole) in costs.items():
            report.ratio(f"{size.sheets:,} sheets against a tenth: {name}", whole, tenth, "ms", 2)

        progress(f"{size.crowd:,} online for {size.crowd_seconds} s")
        crowded = fresh("crowded")
        crowded.seed(size.crowd, 20)
        try:
            crowd = asyncio.run(endure(crowded, size))
        finally:
            crowded.stop()
        title = f"{size.crowd:,} online"
        report.row(
            f"{title}: lines lost",
            f"{crowd['lost']:.0f} of {crowd['sent']:,.0f}",
            "",
            "",
            "none",
            not crowd["lost"],
        )
        report.row(
            f"{title}: p99 in the last tenth",
            f"{crowd['last p99'] * 1000:,.1f} ms",
            "",
            "",
            "under 1 s",
            crowd["last p99"] < 1,
        )
        report.ratio(
            f"{title}: memory at the end, against a fifth of the way",
            crowd["late"],
            crowd["early"],
            "MB",
            1.1,
        )
    return 0 if report.met else 1


if __name__ == "__main__":
    sys.exit(main())
