"""Gives a game years of history, a tenth at a time, by bulk inserts.

Ann, who plays most of the samples, has far more than her share of everything.
"""

import random
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate, chain, product
from typing import Any

from django.db import connection, transaction
from django.db.models import JSONField
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.typeclasses.attributes import Attribute

from game.clock import DAY
from game.conflict import Person
from game.names import skeleton
from game.record import searching, subjects
from game.text import bare
from world import models
from world.characters import lookup
from world.core import clock
from world.ledger import index
from world.roleplay import speech
from world.stage import EXIT, ROOM, rooms

WHOLE = {
    "characters": 5_000,
    "rooms": 2_000,
    "lines": 500_000,
    "scenes": 5_000,
    "logs": 1_000,
    "long": 20_000,
    "open poses": 18_000,
    "letters": 35_000,
    "posts": 15_000,
    "facts": 100_000,
    "conflicts": 50_000,
    "requests": 5_000,
    "audit": 50_000,
}
"""`long` is the lines of one log, and of one scene. Those and the open poses are among the `lines`."""

_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aiou"]
WORDS = ["".join(each) + "k" for each in random.Random(0).sample(list(product(_SYLLABLES, repeat=3)), 20_000)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(10, 10 + len(WORDS))))
"""Zipf's law, less its first few places, which in English go to words such as "the"."""

type _Row = Mapping[str, object]


def prose(chance: random.Random, sentences: int) -> str:
    drawn = (chance.choices(WORDS, cum_weights=_WEIGHTS, k=chance.randint(4, 10)) for _ in range(sentences))
    return " ".join(f"The {first} is {' '.join(rest)}." for first, *rest in drawn)


def _insert(model: Any, rows: Iterable[_Row], **shared: object) -> list[int]:
    """Write rows that all have the same keys, and return their ids. `bulk_create` takes ten times as long."""
    rest = iter(rows)
    if (first := next(rest, None)) is None:
        return []
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    varying = [each for each in fields if each.attname in first]
    fixed = [each for each in fields if each not in varying]
    same = [each.get_db_prep_save(shared.get(each.attname, each.get_default()), connection) for each in fixed]

    def stored(field: Any, value: object) -> Any:
        is_encoded = isinstance(field, JSONField) or field.attname == "db_value"
        return field.get_db_prep_save(value, connection) if is_encoded else value

    ids = model.objects.order_by("pk").values_list("pk", flat=True)
    before = (ids.last() or 0) if model._meta.auto_field else None
    columns = ", ".join(connection.ops.quote_name(each.column) for each in varying + fixed)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})",
            [[*(stored(each, row[each.attname]) for each in varying), *same] for row in chain([first], rest)],
        )
    return [] if before is None else list(ids.filter(pk__gt=before))


def _columns(model: Any, **which: object) -> dict[str, Any]:
    """The columns of a real row, for others to be made like it."""
    return dict(model.objects.filter(**which).order_by("pk").values()[0])


@cache
def _lines() -> list[str]:
    chance = random.Random(1)
    return [prose(chance, 4) for _ in range(200)]


class Ageing:
    """It needs Ann and Bob to exist, in Gantry Square, and a closed conflict to copy."""

    def __init__(self, scale: float) -> None:
        self._amounts = {name: max(1, round(amount * scale / 10)) for name, amount in WHOLE.items()}
        self._chance, self._now = random.Random(2), clock.wall()
        self._ann, self._bob = lookup.find("Ann"), lookup.find("Bob")
        self._square = rooms.last_room(self._ann.id) or rooms.room_of(self._ann.id).id
        self._first_facts: list[int] = []
        self._rooms: list[int] = []
        self._subjects: list[int] = []
        self.people: list[Person] = []
        self.long_log = self.long_scene = 0

    @transaction.atomic
    def add_tenth(self) -> None:
        self._add_rooms()
        self._add_characters()
        self._add_scenes()
        self._add_logs()
        self._add_room_lines()
        self._add_post()
        self._add_facts(self._add_conflicts())

    def _some(self, what: str) -> range:
        return range(self._amounts[what])

    def _someone(self, number: int) -> Person:
        return self._ann if number % 20 == 0 else self._chance.choice(self.people)

    def _text(self) -> str:
        return self._chance.choice(_lines())

    def _add_subjects(self, kind: str, named: Mapping[int, str]) -> None:
        made = _insert(
            models.Subject, ({"source": key, "name": name} for key, name in named.items()), kind=kind
        )
        _insert(
            models.SubjectName,
            (
                {"subject_id": key, "text": name, **subjects.forms(name)}
                for key, name in zip(made, named.values(), strict=True)
            ),
            is_personal=kind == "character",
        )
        self._subjects += made

    def _add_rooms(self) -> None:
        """Each is joined both ways to an earlier one, so all can be reached from the square."""
        names = [f"{WORDS[-1 - len(self._rooms) - n].title()} Yard" for n in self._some("rooms")]
        made = _insert(
            ObjectDB, ({"db_key": each} for each in names), **_columns(ObjectDB, db_typeclass_path=ROOM)
        )
        values = [
            (room, key, value)
            for room in made
            for key, value in (("file_key", f"yard-{room}"), ("ruleset", "rocket"), ("desc", self._text()))
        ]
        attributes = _insert(
            Attribute,
            ({"db_key": key, "db_value": value} for _, key, value in values),
            **_columns(Attribute, db_key="file_key"),
        )
        _insert(
            ObjectDB.db_attributes.through,
            (
                {"objectdb_id": each[0], "attribute_id": key}
                for each, key in zip(values, attributes, strict=True)
            ),
        )
        ways: list[tuple[int, int]] = []
        for room in made:
            parent = self._rooms[(len(self._rooms) - 1) // 3] if self._rooms else self._square
            ways += [(parent, room), (room, parent)]
            self._rooms.append(room)
        _insert(
            ObjectDB,
            (
                {"db_key": f"gate {to}", "db_location_id": origin, "db_destination_id": to}
                for origin, to in ways
            ),
            **_columns(ObjectDB, db_typeclass_path=EXIT),
        )
        _insert(models.ZonedRoom, ({"room": each, "zone": f"ward-{each // 50}"} for each in made))
        self._add_subjects("room", dict(zip(made, names, strict=True)))

    def _add_characters(self) -> None:
        names = [WORDS[10_000 + len(self.people) + n].title() for n in self._some("characters")]
        accounts = _insert(
            AccountDB,
            ({"username": each, "db_key": each} for each in names),
            **_columns(AccountDB, pk=self._bob.account),
        )
        like: dict[str, Any] = _columns(ObjectDB, pk=self._bob.id) | {
            "db_account_id": None,
            "db_sessid": None,
        }
        own_lock = f"pid({self._bob.account})"
        characters = _insert(
            ObjectDB,
            (
                {
                    "db_key": name,
                    "db_lock_storage": like["db_lock_storage"].replace(own_lock, f"pid({account})"),
                    "db_location_id": None,
                }
                for name, account in zip(names, accounts, strict=True)
            ),
            **like,
        )
        made = list(map(Person, characters, names, accounts))
        _insert(
            models.Profile,
            ({"character": who.id, "account": who.account, "name": who.name} for who in made),
            last_seen=self._now - DAY,
        )
        _insert(
            models.Name,
            (
                {
                    "profile_id": who.id,
                    "text": who.name,
                    "folded": bare(who.name),
                    "skeleton": skeleton(who.name),
                }
                for who in made
            ),
        )
        sheet = _columns(models.SheetRow, character=self._bob.id)
        _insert(
            models.SheetRow,
            (
                {
                    "character": who.id,
                    "document": sheet["document"].replace('"Bob"', f'"{who.name}"'),
                    "due": None if number % 10 else 1e12,
                }
                for number, who in enumerate(made)
            ),
            **sheet,
        )
        _insert(
            models.Visit, ({"account": each} for each in accounts), address="192.0.2.1", at=self._now - DAY
        )
        self._add_subjects("character", {who.id: who.name for who in made})
        self.people += made

    def room_for(self, number: int) -> int:
        """Where one of a crowd stands, five to a room."""
        return self._rooms[number // 5 % len(self._rooms)]

    def _add_lines(self, lines: Iterable[tuple[Person, _Row]], **shared: object) -> None:
        _insert(
            models.Utterance,
            (
                {
                    "author": who.id,
                    "author_name": who.name,
                    "account": who.account,
                    "text": self._text(),
                    **row,
                }
                for who, row in lines
            ),
            **{
                "kind": "pose",
                "room": 0,
                "room_name": "Gantry Square",
                "said": self._now - 2 * DAY,
                **shared,
            },
        )

    def _add_scenes(self) -> None:
        """Most have ended, and half are published. The first is Ann's and Bob's, and goes on growing."""
        made = _insert(
            models.SceneRow,
            (
                {
                    "title": prose(self._chance, 1)[:80],
                    "is_ended": n % 50 != 1,
                    "is_private": n % 50 != 1,
                    "is_published": n % 2 == 0,
                }
                for n in self._some("scenes")
            ),
            room=self._square,
            room_name="Gantry Square",
            ruleset="rocket",
            started=self._now - 9 * DAY,
        )
        self.long_scene = self.long_scene or made[0]
        casts = {
            key: (self._someone(n), self._bob if key == self.long_scene else self.people[-1])
            for n, key in enumerate(made)
        }
        _insert(
            models.Member,
            (
                {"scene_id": key, "character": who.id, "account": who.account, "name": who.name}
                for key, cast in casts.items()
                for who in dict.fromkeys(cast)
            ),
            state="in",
            has_say=True,
            agrees=True,
        )
        self._add_lines((casts[key][n % 2], {"scene_id": key}) for key in made for n in range(40))
        self._add_lines(
            (((self._ann, self._bob)[n % 2], {}) for n in self._some("long")), scene_id=self.long_scene
        )

    def _add_logs(self) -> None:
        made = _insert(
            models.SceneLog,
            ({"title": prose(self._chance, 1)[:80]} for _ in self._some("logs")),
            room=self._square,
            room_name="Gantry Square",
            started=self._now - 9 * DAY,
            is_running=False,
            is_published=True,
        )
        self.long_log = self.long_log or made[0]
        players = {key: self._someone(n) for n, key in enumerate(made)}
        _insert(
            models.LogPlayer,
            (
                {"log_id": key, "character": who.id, "account": who.account, "name": who.name}
                for key, who in players.items()
            ),
            agrees=True,
        )
        self._add_lines(
            ((players[key], {"log_id": key}) for key in made for _ in range(40)), room=self._square
        )
        self._add_lines(
            ((self._ann, {}) for _ in self._some("long")), log_id=self.long_log, room=self._square
        )

    def _add_room_lines(self) -> None:
        """The last week's talk, and then a flood of poses from Ann that are still open to objection."""
        amounts = self._amounts
        kept = 40 * (amounts["scenes"] + amounts["logs"]) + 2 * amounts["long"] + amounts["open poses"]
        self._add_lines(
            (self._someone(n), {"room": self._chance.choice(self._rooms) if n % 10 else self._square})
            for n in range(amounts["lines"] - kept)
        )
        still_open = min(amounts["open poses"], speech.MOST_OPEN_POSES // 2)  # she needs room to pose on
        self._add_lines(
            ((self._ann, {}) for _ in range(amounts["open poses"] - still_open)),
            room=self._square,
            said=self._now,
        )
        self._add_lines(
            ((self._ann, {}) for _ in range(still_open)),
            room=self._square,
            said=self._now,
            witnesses=[self._ann.id, self._bob.id],
            claim="open",
            closes=clock.uptime() + 1800,
            left=1800,
        )

    def _add_post(self) -> None:
        """A mailbox is capped, so Ann's fills up no further than that."""
        numbered = models.Letter.objects.count() + 1000
        _insert(
            models.Letter,
            (
                {"recipient": self._someone(n % 200 and 1).id, "number": numbered + n, "body": self._text()}
                for n in self._some("letters")
            ),
            sender=self._bob.id,
            sender_name="Bob",
            subject="Old news",
            sent=self._now - DAY,
        )
        _insert(
            models.Post,
            (
                {"account": who.account, "author_name": who.name, "body": self._text()}
                for who in map(self._someone, self._some("posts"))
            ),
            board="plots",
            subject="Old news",
            posted=self._now - 60 * DAY,
        )
        made = _insert(
            models.Request,
            (
                {"character": who.id, "account": who.account, "author_name": who.name}
                for who in (self._someone(n % 50 and 1) for n in self._some("requests"))
            ),
            subject="Old news",
            is_open=False,
            news_for_staff=False,
        )
        _insert(models.RequestNote, ({"request_id": each} for each in made), text=self._text(), written=0)
        _insert(
            models.AuditEntry,
            ({"detail": text, "words": text.lower()} for text in (self._text() for _ in self._some("audit"))),
            at=self._now - DAY,
            who="admin",
            action="build",
        )

    def _add_conflicts(self) -> list[int]:
        like = _columns(models.ConflictRow, is_open=False) | {"opened": self._now - 9 * DAY}
        starters = list(map(self._someone, self._some("conflicts")))
        made = _insert(models.ConflictRow, ({"starter_account": who.account} for who in starters), **like)
        _insert(
            models.Seat,
            (
                {"conflict_id": key, "character": each.id}
                for key, who in zip(made, starters, strict=True)
                for each in (who, self._bob)
            ),
            is_open=False,
        )
        _insert(
            models.Appearance,
            ({"conflict_id": each} for each in made),
            subject_id=models.Subject.objects.get(kind="room", source=self._square).pk,
            after=models.Fact.objects.count(),
        )
        return made

    def _add_facts(self, conflicts: list[int]) -> None:
        """Every tenth has the same texts, so that the index is worked out once and then copied."""
        chance = random.Random(3)
        rows: list[dict[str, Any]] = [
            {
                "text": (text := prose(chance, 6 if n % 20 == 7 else 1)),
                "words": index.searchable(text),
                "conflict_id": conflicts[n // 3 % len(conflicts)] if n % 3 == 0 else None,
                "is_canon": n % 50 == 1,
            }
            for n in self._some("facts")
        ]
        ann = self._ann
        shared = {"author": ann.id, "author_name": ann.name, "room_name": "Gantry Square", "made": 0}
        made = _insert(models.Fact, rows, account=ann.account, room=self._square, **shared)
        if self._first_facts:
            self._copy_index(made[0] - self._first_facts[0])
        else:
            self._first_facts = made
            entries = {
                key: searching.entry(models.Fact(pk=key, **row, **shared))
                for key, row in zip(made, rows, strict=True)
            }
            _insert(
                models.FactEntry,
                ({"fact_id": fact, "rank": each.rank, "terms": each.terms} for fact, each in entries.items()),
            )
            _insert(
                models.FactKey,
                (
                    {"fact_id": fact, "key": key, "rank": each.rank}
                    for fact, each in entries.items()
                    for key in each.keys
                ),
            )
        square = models.Subject.objects.get(kind="room", source=self._square).pk
        _insert(
            models.Mention,
            (
                {"fact_id": fact, "subject_id": subject, "state": int(row["is_canon"])}
                for fact, row in zip(made, rows, strict=True)
                for subject in (square, self._chance.choice(self._subjects))
            ),
        )

    def _copy_index(self, offset: int) -> None:
        with connection.cursor() as cursor:
            for table, column in (("world_factentry", "terms"), ("world_factkey", "key")):
                cursor.execute(
                    f"INSERT INTO {table} (fact_id, rank, {column})"
                    f" SELECT fact_id + %s, rank + %s, {column} FROM {table} WHERE fact_id BETWEEN %s AND %s",
                    [offset, offset, self._first_facts[0], self._first_facts[-1]],
                )
