"""What everything costs in an aged game, and in a tenth of it: `python -m benchmarks.aged SCALE`. Prints JSON.

Run it in a new game's folder. A SCALE of 1 is the whole of `ageing.WHOLE`.
"""

import json
import statistics
import sys

import django
import evennia

_ONLINE = 500
_RUNS = 3
_POSE = "`pose {paragraph}`"


def main(scale: float) -> None:
    django.setup()
    evennia._init()
    from django.db import connection

    from benchmarks import sampling

    def costs(online: int) -> dict[str, float]:
        """Each run starts with the game's caches empty, so the least of them hides no first call's stall."""
        runs = [sampling.sample(aged, online, is_timed=True) for _ in range(_RUNS)]
        if failures := runs[0].failures:
            raise SystemExit("\n".join(["Some samples failed:", *failures]))
        return {name: min(run.costs[name].seconds for run in runs) for name in runs[0].costs}

    def grow(tenths: int) -> None:
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
            cursor.execute("PRAGMA cache_size = -500000")
            for _ in range(tenths):
                aged.add_tenth()
            cursor.execute(f"PRAGMA cache_size = {usual}")

    aged, online = sampling.prepare(scale), round(_ONLINE * scale)
    grow(1)
    tenth = costs(online)
    grow(9)
    whole = costs(online)
    pose = statistics.median(seconds for name, seconds in whole.items() if name.startswith(_POSE))
    print(json.dumps({"pose": pose, "costs": {name: [tenth[name], whole[name]] for name in whole}}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
