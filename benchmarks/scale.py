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
    from game.registry import default_ruleset
    from world.characters import chargen, sheet_store
    from world.ledger import facts
    from world.models import ConflictRow, Fact, FactKey, Seat, SheetRow

    chance, rules = random.Random(start), default_ruleset()
    document = sheet_store.encode(chargen.from_template(rules, "bruiser"))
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
            FactKey(key=key, fact=each) for each in made for key in facts.keys(each.text)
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

    from world import ticker
    from world.characters import chargen, lookup, sheet_store, sheets
    from world.core import clock
    from world.ledger import facts
    from world.models import SheetRow

    who, web = lookup.find("admin"), Client(headers={"host": "localhost"})
    rules = sheets.ruleset_in_play(who.id)
    SheetRow.objects.create(
        character=who.id,
        ruleset=rules.name,
        state="live",
        document=sheet_store.encode(chargen.from_template(rules, "bruiser")),
    )
    clock.resume()
    actions: dict[str, Callable[[], object]] = {
        "an idle tick": ticker.tick,
        "`sheet`": lambda: sheets.show(who, "admin"),
        "a fact search": lambda: [
            facts.listing(facts.search(words), "") for words in (_WORDS[7], "the", "nothing")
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
