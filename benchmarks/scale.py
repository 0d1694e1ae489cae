"""How four reads cost as the database grows tenfold: `python -m benchmarks.scale SHEETS`. Prints JSON."""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable

import django
import evennia
from django.db import transaction

_WORDS = [
    f"{a}{b}{c}"
    for a in ("var", "tor", "mel", "qui", "bar", "zen")
    for b in "aeiou"
    for c in ("ne", "lt", "sk", "mp", "rd", "x")
]


def _grow(start: int, end: int) -> None:
    """Up to `end` sheets, a tenth of them waiting for a Trait, and ten times as many facts and conflicts."""
    from game.creation import from_template
    from game.registry import default_ruleset
    from world.characters import sheet_store
    from world.core.settings import rates
    from world.ledger import index
    from world.models import ConflictRow, Fact, FactKey, Seat, SheetRow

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
        texts = [" ".join(["the", *chance.sample(_WORDS, 7)]) for _ in conflicts]
        made = Fact.objects.bulk_create(
            Fact(text=text, words=f" {text}", author=1, made=0, conflict=each)
            for text, each in zip(texts, conflicts, strict=True)
        )
        FactKey.objects.bulk_create(
            FactKey(key=key, fact=each) for each in made for key in index.keys(each.text)
        )


def _median(action: Callable[[], object]) -> float:
    times = []
    for _ in range(200):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main(sheets_wanted: int) -> None:
    django.setup()
    evennia._init()
    from django.test import Client

    from game.registry import default_ruleset
    from world.characters import chargen, lookup
    from world.characters import screens as character_screens
    from world.characters.sheets import SheetHandler
    from world.core import clock, ticker
    from world.ledger import index, search_screens

    who, web = lookup.find("admin"), Client(headers={"host": "localhost"})
    rules, sheets = default_ruleset(), SheetHandler(who.id)
    chargen.play_template(sheets, rules, rules.templates["bruiser"])
    clock.resume()
    actions: dict[str, Callable[[], object]] = {
        "an idle tick": ticker.tick,
        "`sheet`": lambda: character_screens.sheet_in_history(
            lookup.find("admin"), sheets.history(rules), 0, own=True
        ),
        "a fact search": lambda: [
            search_screens.listing(index.search(words), "") for words in (_WORDS[7], "the", "nothing")
        ],
        "the ledger page": lambda: web.get("/facts/").text.index("Older"),
    }
    costs: dict[str, list[float]] = {name: [] for name in actions}
    for start, end in ((0, sheets_wanted // 10), (sheets_wanted // 10, sheets_wanted)):
        _grow(start, end)
        for name, action in actions.items():
            costs[name].append(_median(action))
    print(json.dumps(costs))


if __name__ == "__main__":
    main(int(sys.argv[1]))
