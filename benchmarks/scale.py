"""How reads cost as the database grows tenfold: `python -m benchmarks.scale SHEETS`. Prints JSON."""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import accumulate, product

import django
import evennia
from django.apps import apps
from django.db import connection, transaction

_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aiou"]
_WORDS = [
    "".join(each) + "k" for each in random.Random(0).sample(list(product(_SYLLABLES, repeat=3)), 20_000)
]
_WEIGHTS = list(accumulate(1 / rank for rank in range(10, 10 + len(_WORDS))))
"""Zipf's law, less its first few places, which in English go to words such as "the"."""
_CALLS = 200


def _sentence(chance: random.Random) -> str:
    first, *rest = chance.choices(_WORDS, cum_weights=_WEIGHTS, k=chance.randint(4, 10))
    return f"The {first} is {' '.join(rest)}."


def _text(chance: random.Random, sentences: int) -> str:
    return " ".join(_sentence(chance) for _ in range(sentences))


def _grow(start: int, end: int) -> None:
    """Up to `end` sheets, a tenth of them waiting for a Trait, and ten times as many facts and conflicts."""
    from game.creation import from_template
    from game.registry import default_ruleset
    from world.characters import sheet_store
    from world.core.settings import rates
    from world.models import ConflictRow, Fact, Seat, SheetRow

    chance, rules = random.Random(start), default_ruleset()
    document = sheet_store.encode(from_template(rules, rules.templates["bruiser"], rates()))
    with transaction.atomic():
        SheetRow.objects.bulk_create(
            SheetRow(
                character=1000 + n,
                ruleset=rules.name,
                state="live",
                document=document,
                due=None if n % 10 else 1e12,
            )
            for n in range(start, end)
        )
        conflicts = ConflictRow.objects.bulk_create(
            ConflictRow(ruleset=rules.name, room=1, document=document, is_open=False, opened=0)
            for _ in range(10 * (end - start))
        )
        Seat.objects.bulk_create(
            Seat(conflict=each, character=1000 + each.pk % end, is_open=False) for each in conflicts
        )
        Fact.objects.bulk_create(
            Fact(
                text=_text(chance, 6 if chance.random() < 0.05 else 1),
                author=1,
                author_name="Ann",
                room_name="Square",
                made=0,
                conflict=each if chance.random() < 0.3 else None,
                is_canon=chance.random() < 0.02,
            )
            for each in conflicts
        )
    began = time.perf_counter()
    with transaction.atomic():
        import_module("world.migrations.0006_index_facts").index_facts(apps, connection.schema_editor())
    print(f"Indexed {len(conflicts):,} facts in {time.perf_counter() - began:.0f} s.", file=sys.stderr)


def _median(action: Callable[[], object]) -> float:
    times = []
    for _ in range(_CALLS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def _actions() -> dict[str, Callable[[], object]]:
    from django.test import Client

    from game.registry import default_ruleset
    from game.text import PROSE_CAP
    from world.characters import chargen, lookup
    from world.characters import screens as character_screens
    from world.characters.sheets import SheetHandler
    from world.core import clock, ticker
    from world.ledger import ranking, reminders, search_screens

    def search(words: str) -> object:
        return search_screens.results(ranking.page(words), "")

    who, web = lookup.find("admin"), Client(headers={"host": "localhost"})
    rules, sheets = default_ruleset(), SheetHandler(who.id)
    chargen.play_template(sheets, rules, rules.templates["bruiser"])
    clock.resume()
    chance = random.Random(-1)
    return {
        "an idle tick": ticker.tick,
        "`sheet`": lambda: character_screens.sheet_in_history(
            lookup.find("admin"), sheets.history(rules), 0, own=True
        ),
        "the ledger page": lambda: web.get("/facts/").text.index("Older"),
        "a search for a common word": partial(search, _WORDS[0]),
        "a search for a rare word": partial(search, _WORDS[5000]),
        "a search for two common words": partial(search, f"{_WORDS[0]} {_WORDS[1]}"),
        "a search for two middling words": partial(search, f"{_WORDS[100]} {_WORDS[101]}"),
        "a search for two letters": partial(search, "va"),
        "`facts the zq`": partial(search, "the zq"),
        "reminders for a sentence": lambda: reminders.related(_text(chance, 1)),
        "reminders for a paragraph": lambda: reminders.related(_text(chance, 6)),
        "reminders for the longest narration": partial(reminders.related, _text(chance, 300)[:PROSE_CAP]),
    }


def main(sheets_wanted: int) -> None:
    django.setup()
    evennia._init()
    actions = _actions()
    costs: dict[str, list[float]] = {name: [] for name in actions}
    for start, end in ((0, sheets_wanted // 10), (sheets_wanted // 10, sheets_wanted)):
        _grow(start, end)
        for name, action in actions.items():
            costs[name].append(_median(action))
    print(json.dumps(costs))


if __name__ == "__main__":
    main(int(sys.argv[1]))
