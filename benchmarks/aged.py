"""What everything costs in an aged game, beside a tenth of it.

`python -m benchmarks.aged SCALE TENTHS`, in a new game's folder, makes one of the two. It then plays the samples
once for each line that it reads, and prints their costs. A SCALE of 1 is the whole of `ageing.WHOLE`.
"""

import json
import statistics
import subprocess
import sys
from contextlib import ExitStack

import django
import evennia

from benchmarks.games import Sayso
from benchmarks.report import Report, progress

_ONLINE = 500
_RUNS = 3
_POSE = "`pose {paragraph}`"
_MOST_GROWTH, _MOST_POSES = 2, 25

type Costs = dict[str, float]


def _play(scale: float, tenths: int) -> None:
    django.setup()
    evennia._init()
    from django.db import connection

    from benchmarks import sampling

    aged = sampling.prepare(scale)
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute("PRAGMA cache_size = -500000")
        aged.grow(tenths)
        cursor.execute(f"PRAGMA cache_size = {usual}")
    print("{}", flush=True)
    for _ in sys.stdin:
        run = sampling.sample(aged, round(_ONLINE * scale), is_timed=True)
        if run.failures:
            raise SystemExit("\n".join(["Some samples failed:", *run.failures]))
        print(json.dumps({name: cost.seconds for name, cost in run.costs.items()}), flush=True)


def _answer(process: "subprocess.Popen[str]") -> Costs:
    assert process.stdout
    if not (line := process.stdout.readline()):
        raise SystemExit("The aged game stopped.")
    costs: Costs = json.loads(line)
    return costs


def _least_costs(games: list[Sayso], scale: float) -> list[Costs]:
    """Play a tenth and the whole at the same time, so that a slow minute slows both.

    Each run starts with the game's caches empty, so the least of them hides no first call's stall.
    """
    with ExitStack() as stack:
        processes = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", "-m", "benchmarks.aged", str(scale), tenths],
                    cwd=game.folder,
                    env=game.env | game.django(),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for game, tenths in zip(games, ("1", "10"), strict=True)
        ]
        for each in processes:
            _answer(each)
        rounds = []
        for _ in range(_RUNS):
            for each in processes:
                print(file=each.stdin, flush=True)
            rounds.append([_answer(each) for each in processes])
    return [{name: min(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True)]


def compare(report: Report, young: Sayso, old: Sayso, scale: float) -> None:
    """Report the worst sample by each of two measures, and any other that misses one. A page is not on the reactor."""
    progress("an aged game")
    tenth, whole = _least_costs([young, old], scale)
    pose = statistics.median(seconds for name, seconds in whole.items() if name.startswith(_POSE))
    on_reactor = [name for name in whole if not name.startswith("GET ")]
    for against, bases, target in (
        ("a tenth of it", tenth, _MOST_GROWTH),
        ("a pose", dict.fromkeys(on_reactor, pose), _MOST_POSES),
    ):
        ranked = sorted(((whole[name] / base, name) for name, base in bases.items()), reverse=True)
        for name in [name for ratio, name in ranked if ratio > target] or [ranked[0][1]]:
            measure = f"{name}, of {len(bases)} in the aged game, against {against}"
            report.ratio(measure, whole[name], bases[name], "ms", target)


if __name__ == "__main__":
    _play(float(sys.argv[1]), int(sys.argv[2]))
