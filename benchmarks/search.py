"""The search index: its size, how long it takes to make, and what a search costs as the ledger grows.

`python -m benchmarks.search FACTS`, in a new game's folder, prints the figures as JSON.
"""

import json
import sys

import django
import evennia

from benchmarks.games import Sayso
from benchmarks.report import Report, progress

_MOST_BYTES = 1500
_MOST_SECONDS = 30
_MOST_GROWTH = 2


def measure(report: Report, game: Sayso, facts: int) -> None:
    progress(f"searching {facts:,} facts")
    found = json.loads(game.run(sys.executable, "-P", "-m", "benchmarks.search", facts, env=game.django()))
    size = found["bytes"]
    report.row(
        "A narrated fact, in all",
        f"{size:,.0f} bytes",
        "",
        "",
        f"under {_MOST_BYTES:,}",
        met=size < _MOST_BYTES,
    )
    for name, seconds in found["indexing"].items():
        cells = (f"Indexing {facts:,} facts, {name}", f"{seconds:.1f} s", "", "", f"under {_MOST_SECONDS} s")
        report.row(*cells, met=seconds < _MOST_SECONDS, needs_load=True)
    for name, (tenth, whole) in found["costs"].items():
        report.ratio(f"{name}, against a tenth of the facts", whole, tenth, "ms", _MOST_GROWTH)


if __name__ == "__main__":
    django.setup()
    evennia._init()
    from benchmarks import search_runs

    print(json.dumps(search_runs.figures(int(sys.argv[1]))))
