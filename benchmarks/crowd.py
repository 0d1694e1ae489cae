"""A crowd for a long time, and ever larger crowds for a short one."""

import asyncio
import itertools
import os
import signal
import time

from benchmarks import load
from benchmarks.games import Sayso
from benchmarks.report import Report, progress
from server.site import Site

_ROOM = 20
_LONGEST_PAUSE = 0.02
_MUSH_PACE = 60
"""Seconds between one player's poses, on a busy night."""


async def _endure(report: Report, game: Sayso, players: int, seconds: int) -> None:
    _, everyone = await game.gather(players)
    running = asyncio.create_task(load.steady(list(itertools.batched(everyone, _ROOM)), seconds))
    await asyncio.sleep(seconds / 5)
    early = await asyncio.to_thread(game.memory)
    latencies, title = await running, f"{players:,} online"
    lost, last = latencies.count(float("inf")), load.percentile(latencies[-len(latencies) // 10 :], 0.99)
    report.row(f"{title}: lines lost", f"{lost} of {len(latencies):,}", "", "", "none", met=not lost)
    report.row(f"{title}: p99 in the last tenth", f"{last * 1000:,.1f} ms", "", "", "under 1 s", met=last < 1)
    report.ratio(f"{title}: memory at the end, against a fifth of the way", game.memory(), early, "MB", 1.1)


def _report_pauses(report: Report, game: Sayso, title: str) -> None:
    """Report the collector's longest pause in either process, from the first login on."""
    noted = [each.split() for each in (game.folder / "pauses").read_text().splitlines()]
    pauses = [float(seconds) for at, seconds, *_ in noted if float(at) > game.first_login]
    longest = max(pauses, default=0)
    report.row(
        f"{title}: the longest of {len(pauses):,} pauses of the garbage collector",
        f"{longest * 1000:.1f} ms",
        "",
        "",
        f"under {_LONGEST_PAUSE * 1000:.0f} ms",
        met=longest < _LONGEST_PAUSE,
    )


def endure(report: Report, game: Sayso, players: int, seconds: int) -> None:
    progress(f"{players:,} online for {seconds} s")
    game.seed(players, _ROOM)
    with Site(game.folder).own_settings.open("a") as settings:
        settings.write("\nimport benchmarks.pauses\n")
    with game:
        asyncio.run(_endure(report, game, players, seconds))
        _report_pauses(report, game, f"{players:,} online")


async def _restart(game: Sayso, player: load.Player) -> float:
    """Kill the Server, and return the seconds until the next one has answered a command."""
    began = time.perf_counter()
    os.kill(game.pid("server"), signal.SIGKILL)
    await asyncio.sleep(1)  # a command that the crash caught would not be run
    await player.ask("think back again", b"back again")
    return time.perf_counter() - began


async def _grow(report: Report, game: Sayso, crowds: tuple[int, ...], seconds: int) -> None:
    _, everyone = await game.gather(1)
    for players in crowds:
        title, began, before = f"{players:,} connections", time.perf_counter(), len(everyone)
        everyone += await load.log_in_all(game.port, range(before, players))
        rate = (players - before) / (time.perf_counter() - began)
        rooms = list(itertools.batched(everyone, _ROOM))
        report.note(f"{title}: logins", f"{rate:.0f} a second")
        used = game.cpu("server"), game.cpu("portal")
        latencies = await load.steady(rooms, seconds, every=min(seconds, _MUSH_PACE))
        server, portal = (game.cpu("server") - used[0]) / seconds, (game.cpu("portal") - used[1]) / seconds
        p50, p99 = (load.percentile(latencies, each) for each in (0.5, 0.99))
        cell = f"p50 {p50 * 1000:.1f} ms, p99 {p99 * 1000:,.0f} ms"
        report.row(f"{title}: a pose", cell, "", "", "p99 under 1 s", met=p99 < 1)
        report.note(f"{title}: use of a core", f"the Server {server:.0%}, the Portal {portal:.0%}")
        poses, took = await load.flat_out(rooms[::4], seconds / 6)
        report.note(f"{title}: most poses", f"{poses / took:,.0f} a second")
        report.note(f"{title}: memory", f"{await asyncio.to_thread(game.memory):,.0f} MB")
        report.note(f"{title}: the Server's restart", f"{await _restart(game, everyone[0]):.0f} s")


def grow(report: Report, game: Sayso, crowds: tuple[int, ...], seconds: int) -> None:
    progress(f"up to {max(crowds):,} connections at a MUSH's pace")
    game.seed(max(crowds), _ROOM)
    with game:
        asyncio.run(_grow(report, game, crowds, seconds))
