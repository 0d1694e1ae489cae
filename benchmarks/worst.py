"""What the worst cases of every sample cost: `python -m benchmarks.worst [WORDS]`. Prints lines of JSON.

Run it in a new game's folder. With WORDS, it tries only the samples and the kinds of stored text that have one of them.
"""

import json
import sys
from dataclasses import asdict

import django
import evennia


def main(only: list[str]) -> None:
    django.setup()
    evennia._init()
    from benchmarks import worst_runs

    for each in worst_runs.measure(only):
        print(json.dumps(asdict(each)), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
