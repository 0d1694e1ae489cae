"""Runs each benchmark in turn, and prints each ratio beside its target."""

import argparse
import json
import resource
import shutil
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks import aged, crowd, fairness, phone, search, stock, talk
from benchmarks.games import Sayso
from benchmarks.report import Report, progress

_PARTS = ("talk", "fairness", "stock", "search", "aged", "worst", "phone", "crowd", "limit")
_MOST_POSES = 100
_MOST_GROWTH = 8
"""For four times the input. Linear growth gives at most 4 and quadratic gives 16, so this parts them through noise."""


@dataclass(frozen=True)
class Size:
    players: int
    talkers: int
    seconds: int
    crowd: int
    crowd_seconds: int
    age: float


FULL = Size(players=500, talkers=400, seconds=30, crowd=1000, crowd_seconds=600, age=1)
QUICK = Size(players=120, talkers=120, seconds=10, crowd=200, crowd_seconds=20, age=0.1)


def _worst(report: Report, game: Sayso) -> None:
    """Report the costliest case and the one that grows fastest, and each sample's worst if it misses a target."""
    progress("worst cases")
    printed = game.run(sys.executable, "-P", "-m", "benchmarks.worst", env=game.django())
    pose, *cases = map(json.loads, printed.splitlines())
    failed = [f"{each['name']}: {each['error']}" for each in cases if each["error"]]
    report.row(
        "Worst cases that end in an error", f"{len(failed)} of {len(cases):,}", "", "", "none", met=not failed
    )
    for each in failed[:20]:
        progress(each)
    for against, based, target in (
        ("a pose", [(each, pose["seconds"]) for each in cases], _MOST_POSES),
        (
            "a quarter of its input",
            [(each, each["quarter"]) for each in cases if each["quarter"]],
            _MOST_GROWTH,
        ),
    ):
        ranked = sorted(based, key=lambda pair: pair[0]["seconds"] / pair[1])
        missed = {
            case["name"].split("`")[1]: (case, base)
            for case, base in ranked
            if case["seconds"] > target * base
        }
        for case, base in list(missed.values()) or ranked[-1:]:
            report.ratio(f"{case['name']}, against {against}", case["seconds"], base, "ms", target)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="a light load, which judges only what it can show"
    )
    parser.add_argument("--only", action="append", choices=_PARTS, help="run this part; it can be repeated")
    options = parser.parse_args()
    size, parts = QUICK if options.quick else FULL, options.only or _PARTS
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(8192, hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1]), hard)
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the games are stopped on the way out
    report = Report(is_light=options.quick)
    with tempfile.TemporaryDirectory(prefix="sayso-bench-") as scratch:
        folder = Path(scratch)
        Sayso(folder / "empty").create()

        def fresh(name: str) -> Sayso:
            return Sayso(Path(shutil.copytree(folder / "empty", folder / name)))

        if "talk" in parts:
            talk.compare(report, fresh("talk"), size.talkers, size.seconds)
        if "fairness" in parts and sys.platform != "linux":
            progress("Reading a process's CPU time needs Linux, so the rows on fairness are skipped.")
        elif "fairness" in parts:
            fairness.measure(report, fresh("crowded"), fresh("spread"), size.players, size.seconds)
        if "stock" in parts:
            stock.compare(report, fresh("compared"), size.players, size.seconds)
        if "search" in parts:
            search.measure(report, fresh("search"), round(100_000 * size.age))
        if "aged" in parts:
            aged.compare(report, fresh("young"), fresh("aged"), size.age)
        if "worst" in parts:
            _worst(report, fresh("worst"))
        if "phone" in parts:
            phone.measure(report, fresh("phone"))
        if "crowd" in parts:
            crowd.endure(report, fresh("crowd"), size.crowd, size.crowd_seconds)
        if "limit" in parts and sys.platform == "linux":
            crowd.grow(report, fresh("limit"), (2 * size.crowd, 4 * size.crowd), 2 * size.seconds)
    return 0 if report.met else 1


if __name__ == "__main__":
    sys.exit(main())
