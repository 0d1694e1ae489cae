"""The web client on a slow phone: how soon it can be used, and how a long scene scrolls. It needs Chromium."""

import asyncio
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from typing import TYPE_CHECKING

from benchmarks import load
from benchmarks.games import Sayso
from benchmarks.report import Report, progress

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page

_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
"""Milliseconds, and bytes a second: 1.6 Mbit/s down."""
_SLOWER = 4
_RUNS = 5
_SHORT, _LONG = 200, 20_000
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_SCROLL = """async () => {
  const scene = document.getElementById("scene");
  const began = performance.now();
  for (let frame = 0; frame < 120; frame++) {
    scene.scrollTop += 60;
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - began) / 120 / 1000;
}"""


async def _start_scenes(game: Sayso) -> None:
    """Players 0 and 1 each join a slow scene of player 2's, and leave it with one line unread."""
    _, (*readers, host) = await game.gather(3)
    for number, reader in enumerate(readers, 1):
        await host.ask(f"scene/start Night {number}", b"Night")
        await reader.hears(host, f"scene/invite {reader.name}")
        await host.hears(reader, f"scene/join {number}")
        await reader.ask("quit", b"")
        await host.ask(
            "emit The rain comes in over the harbour, and the lamps are lit one by one along the wall.",
            b"rain",
        )


def _lengthen(game: Sayso, scene: int, lines: int) -> None:
    """Repeat a scene's last line, in a stopped game."""
    with closing(sqlite3.connect(game.folder / "sayso.sqlite3")) as database, database:
        names = (row[1] for row in database.execute("PRAGMA table_info(world_utterance)"))
        columns = ", ".join(f'"{each}"' for each in names if each != "id")
        query = "SELECT MAX(id) FROM world_utterance WHERE scene_id = ? AND text LIKE '%rain%'"
        (last,) = database.execute(query, [scene]).fetchone()
        copy = f"INSERT INTO world_utterance ({columns}) SELECT {columns} FROM world_utterance WHERE id = ?"
        database.executemany(copy, [[last]] * (lines - 10))


def _throttled(context: "BrowserContext") -> "Page":
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
    return page


def _first_visit(context: "BrowserContext", player: int) -> float:
    """Seconds for the login page, and then for the game, with an empty cache. Typing is not counted."""
    page, began = _throttled(context), time.perf_counter()
    page.goto("/play/")
    loading = time.perf_counter() - began
    form = page.get_by_role("form", name="I have a character")
    form.get_by_label("Name").fill(load.player_name(player))
    form.get_by_label("Password").fill(load.PASSWORD)
    began = time.perf_counter()
    form.get_by_label("Password").press("Enter")
    page.wait_for_function("() => document.querySelector('#ways button')")
    taken = loading + time.perf_counter() - began
    page.close()
    return taken


def _return(context: "BrowserContext", scene: int) -> tuple[float, float]:
    """Seconds from a tap on a notification until the first unread line is shown, and then for each frame of a scroll."""
    page, began = _throttled(context), time.perf_counter()
    page.goto(f"/play/#scene-{scene}", wait_until="commit")
    page.wait_for_function("() => document.querySelector('.left-off')?.offsetParent")
    taken = time.perf_counter() - began
    frame: float = page.evaluate(_SCROLL)
    page.close()
    return taken, frame


def measure(report: Report, game: Sayso) -> None:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        progress("Playwright is not installed, so the phone's rows are skipped. './run test' installs it.")
        return
    if not (chromium := shutil.which("chromium")):
        progress("Chromium is not on PATH, so the phone's rows are skipped.")
        return
    progress("a slow phone")
    game.seed(3, 3)
    with game:
        asyncio.run(_start_scenes(game))
    _lengthen(game, 1, _SHORT)
    _lengthen(game, 2, _LONG)
    game.launch()
    asyncio.run(load.first_connection(game.port))
    with game, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        phone = {**playwright.devices["Pixel 5"], "base_url": f"http://127.0.0.1:{game.port + 1}"}
        first_visits = [_first_visit(browser.new_context(**phone), 2) for _ in range(_RUNS)]
        returns = {}
        for scene, runs in ((1, 1), (2, _RUNS)):
            _first_visit(context := browser.new_context(**phone), scene - 1)
            returns[scene] = [_return(context, scene) for _ in range(runs)]
    for title, seconds, most in (
        ("A first visit on a slow phone, until it can be played", statistics.median(first_visits), 4),
        ("A return to it, until the first unread line", statistics.median(each[0] for each in returns[2]), 2),
    ):
        report.row(title, f"{seconds:.2f} s", "", "", f"at most {most} s", met=seconds <= most)
    short, long = (statistics.median(each[1] for each in returns[scene]) for scene in (1, 2))
    report.ratio(f"A frame of scrolling in {_LONG:,} lines, against {_SHORT}", long, short, "ms", 1.25)
