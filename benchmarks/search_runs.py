"""The measurements of `benchmarks.search`, which need Django."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import batched

from django.db import connection, transaction

from benchmarks import sampling
from benchmarks.ageing_record import fact_text
from benchmarks.bulk import insert
from benchmarks.prose import WORDS, prose
from game.text import PROSE_CAP
from world.ledger import index, key_lists, ranking, reminders
from world.models import Fact

_NARRATED = 600
_CALLS = 31
_BATCH = 20
"""Facts that are indexed together, as in a rebuild."""
_SEARCHES = {
    "The newest facts": "",
    "A common word": WORDS[0],
    "A rare word": WORDS[5000],
    "Two common words": f"{WORDS[0]} {WORDS[1]}",
    "Two middling words, which seldom meet": f"{WORDS[100]} {WORDS[101]}",
    "The first two letters of a word": "va",
    "Letters that start no word": "the zq",
}
_REMINDERS = {"a sentence": 1, "six sentences": 6, "10,000 characters": 300}


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def _bytes_in_use() -> int:
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {each}").fetchone()[0]
            for each in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)


def _bytes_a_narration() -> float:
    """How much the database grows for each narration that becomes a fact, while its line is still kept."""
    chance = random.Random(3)
    sampling.prepare(scale=0)
    with sampling.running() as run, transaction.atomic():
        run.play("bob: connect Bob {password}")
        before = _bytes_in_use()
        for numbers in batched(range(_NARRATED), 4):
            run.play("\n".join([*(f"bob: narrate {fact_text(chance, each)}" for each in numbers), "wait 1h"]))
        assert Fact.objects.filter(author_name="Bob").count() == _NARRATED, run.failures[:3]
        grown = _bytes_in_use() - before
        transaction.set_rollback(True)
    return grown / _NARRATED


@transaction.atomic
def _add_facts(numbers: range) -> float:
    """Store some facts, and return the seconds that it takes to index them from their text."""
    chance = random.Random(numbers.start)
    made = insert(
        Fact,
        ({"text": fact_text(chance, each), "is_canon": each % 50 == 1} for each in numbers),
        author=1,
        author_name="Ann",
        room_name="Gantry Square",
        made=0,
    )
    start = time.perf_counter()
    for some in batched(made, _BATCH):
        index.add(*Fact.objects.filter(pk__in=some))
    return time.perf_counter() - start


def _costs() -> dict[str, float]:
    """What each search costs, once the ticker would have compacted the index."""
    while key_lists.store().compact():
        pass
    chance = random.Random(4)
    calls = {name: [partial(ranking.page, typed)] * _CALLS for name, typed in _SEARCHES.items()}
    return {
        **{name: statistics.median(map(_seconds, each)) for name, each in calls.items()},
        **{
            f"Reminders for {name}": statistics.median(
                _seconds(partial(reminders.related, prose(chance, sentences)[:PROSE_CAP]))
                for _ in range(_CALLS)
            )
            for name, sentences in _REMINDERS.items()
        },
    }


def figures(facts: int) -> dict[str, object]:
    size = _bytes_a_narration()
    from_text = _add_facts(range(facts // 10))
    tenth = _costs()
    from_text += _add_facts(range(facts // 10, facts))
    whole = _costs()
    return {
        "bytes": size,
        "indexing": {"from their text": from_text, "after an upgrade": _seconds(index.fill)},
        "costs": {name: [tenth[name], whole[name]] for name in whole},
    }
