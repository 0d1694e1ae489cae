"""Sayso beside a stock Evennia game."""

import asyncio
import itertools

from benchmarks import load
from benchmarks.games import Game, Sayso, Stock
from benchmarks.load import percentile
from benchmarks.report import Report, progress


async def _measure(game: Game, players: int, seconds: int) -> dict[str, float]:
    start, everyone = await game.gather(players)
    parlours, halls = (list(itertools.batched(everyone, each)) for each in (5, load.HALL))
    progress(f"{game.kind}: rooms of 5")
    small = await load.steady(parlours, seconds)
    figures = {"start": start, "small p50": percentile(small, 0.5), "small p99": percentile(small, 0.99)}
    if game.kind == "sayso":
        figures["move p99"] = percentile(await load.fighting(parlours, seconds), 0.99)
    progress(f"{game.kind}: fifty logins at once")
    late = await asyncio.gather(*(load.connect(game.port, players + n) for n in range(load.LATECOMERS)))
    rush = asyncio.gather(*(each.log_in() for each in late))
    figures["rush p99"] = percentile(await load.during(rush, parlours), 0.99)
    progress(f"{game.kind}: rooms of 40")
    for player in everyone:
        await player.ask("hall", b"Hall")
    await asyncio.sleep(3)
    figures["large p99"] = percentile(await load.steady(halls, seconds), 0.99)
    poses, took = await load.flat_out(halls, seconds / 2)
    return figures | {"most": poses / took, "memory": game.memory()}


def compare(report: Report, game: Sayso, players: int, seconds: int) -> None:
    peer, results = Stock(game.folder.with_name("stock")), []
    peer.create()
    for each in (game, peer):
        each.seed(players, 5)
        with each:
            results.append(asyncio.run(_measure(each, players, seconds)))
    ours, stock = results
    for measure, mine, theirs, target in (
        ("`pose` in rooms of 40, p99", "large p99", "large p99", 0.1),
        ("`pose` in rooms of 5, p50", "small p50", "small p50", 0.25),
        ("A conflict move, p99, against stock's `pose`", "move p99", "small p99", 1),
        ("A bystander's p99 while 50 log in", "rush p99", "rush p99", 0.1),
    ):
        report.ratio(measure, ours[mine], stock[theirs], "ms", target, needs_load=True)
    report.ratio("Most poses, rooms of 40", ours["most"], stock["most"], "a second", 3, at_least=True)
    report.ratio("Memory", ours["memory"], stock["memory"], "MB", 1.25, needs_load=True)
    report.ratio("Warm start to a login", ours["start"], stock["start"], "s", 1)
