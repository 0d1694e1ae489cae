"""Gives a game years of history, a tenth at a time, by bulk inserts.

Ann, who plays most of the samples, has far more than her share of everything.
"""

import random
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.typeclasses.attributes import Attribute

from benchmarks.ageing_record import Record
from benchmarks.ageing_talk import Talk
from benchmarks.bulk import columns_of, insert
from benchmarks.prose import WORDS, paragraph
from game.clock import DAY
from game.conflict import Person
from game.names import skeleton
from game.record import subjects
from game.text import bare
from world import models
from world.characters import lookup
from world.core import clock
from world.ledger import index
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
    "secrets": 5_000,
    "plots": 3_000,
    "groups": 150,
    "pages": 2_500,
    "conflicts": 50_000,
    "requests": 5_000,
    "audit": 50_000,
}
"""`long` is the lines of one log, and of one scene. Those and the open poses are among the `lines`.

The secrets are among the `facts`, and those are spread over 60 weeks of game time.
"""


class Ageing:
    """It needs Ann and Bob to exist, in Gantry Square, and a closed conflict to copy."""

    def __init__(self, scale: float) -> None:
        self._amounts = {name: max(1, round(amount * scale / 10)) for name, amount in WHOLE.items()}
        self._chance, self._now = random.Random(2), clock.wall()
        self._ann, self._bob = lookup.find("Ann"), lookup.find("Bob")
        self._square = rooms.last_room(self._ann.id) or rooms.room_of(self._ann.id).id
        self._rooms: list[int] = []
        self._subjects: list[int] = []
        self.people: list[Person] = []
        self.talk = Talk(self._ann, self._bob, self._square)
        self._record = Record(self._ann, self._square)

    @transaction.atomic
    def grow(self, tenths: int) -> None:
        for _ in range(tenths):
            self._add_tenth()
        index.fill()

    def _add_tenth(self) -> None:
        self._add_rooms()
        self._add_characters()
        self.talk.add(self._amounts, self.people, self._rooms)
        self._add_post()
        self._record.add(self._amounts, self.people, self._subjects, self._add_conflicts())

    def _some(self, what: str) -> range:
        return range(self._amounts[what])

    def _someone(self, number: int) -> Person:
        return self._ann if number % 20 == 0 else self._chance.choice(self.people)

    def _text(self) -> str:
        return paragraph(self._chance)

    def _add_subjects(self, kind: str, named: Mapping[int, str]) -> None:
        made = insert(
            models.Subject,
            ({"source": key, "name": name, "filed": subjects.filed(name)} for key, name in named.items()),
            kind=kind,
        )
        insert(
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
        made = insert(
            ObjectDB, ({"db_key": each} for each in names), **columns_of(ObjectDB, db_typeclass_path=ROOM)
        )
        values = [
            (room, key, value)
            for room in made
            for key, value in (("file_key", f"yard-{room}"), ("ruleset", "rocket"), ("desc", self._text()))
        ]
        attributes = insert(
            Attribute,
            ({"db_key": key, "db_value": value} for _, key, value in values),
            **columns_of(Attribute, db_key="file_key"),
        )
        insert(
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
        insert(
            ObjectDB,
            (
                {"db_key": f"gate {to}", "db_location_id": origin, "db_destination_id": to}
                for origin, to in ways
            ),
            **columns_of(ObjectDB, db_typeclass_path=EXIT),
        )
        insert(models.ZonedRoom, ({"room": each, "zone": f"ward-{each // 50}"} for each in made))
        self._add_subjects("room", dict(zip(made, names, strict=True)))

    def _add_characters(self) -> None:
        names = [WORDS[10_000 + len(self.people) + n].title() for n in self._some("characters")]
        accounts = insert(
            AccountDB,
            ({"username": each, "db_key": each} for each in names),
            **columns_of(AccountDB, pk=self._bob.account),
        )
        like: dict[str, Any] = columns_of(ObjectDB, pk=self._bob.id) | {
            "db_account_id": None,
            "db_sessid": None,
        }
        own_lock = f"pid({self._bob.account})"
        characters = insert(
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
        insert(
            models.Profile,
            ({"character": who.id, "account": who.account, "name": who.name} for who in made),
            last_seen=self._now - DAY,
        )
        insert(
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
        sheet = columns_of(models.SheetRow, character=self._bob.id)
        insert(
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
        insert(
            models.Visit, ({"account": each} for each in accounts), address="192.0.2.1", at=self._now - DAY
        )
        self._add_subjects("character", {who.id: who.name for who in made})
        self.people += made

    def room_for(self, number: int) -> int:
        """Where one of a crowd stands, five to a room."""
        return self._rooms[number // 5 % len(self._rooms)]

    def _add_post(self) -> None:
        """A mailbox is capped, so Ann's fills up no further than that."""
        numbered = models.Letter.objects.count() + 1000
        insert(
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
        insert(
            models.Post,
            (
                {"account": who.account, "author_name": who.name, "body": self._text()}
                for who in map(self._someone, self._some("posts"))
            ),
            board="plots",
            subject="Old news",
            posted=self._now - 60 * DAY,
        )
        made = insert(
            models.Request,
            (
                {"character": who.id, "account": who.account, "author_name": who.name}
                for who in (self._someone(n % 50 and 1) for n in self._some("requests"))
            ),
            subject="Old news",
            is_open=False,
            news_for_staff=False,
        )
        insert(models.RequestNote, ({"request_id": each} for each in made), text=self._text(), written=0)
        insert(
            models.AuditEntry,
            ({"detail": text, "words": text.lower()} for text in (self._text() for _ in self._some("audit"))),
            at=self._now - DAY,
            who="admin",
            action="build",
        )

    def _add_conflicts(self) -> list[int]:
        like = columns_of(models.ConflictRow, is_open=False) | {"opened": self._now - 9 * DAY}
        starters = list(map(self._someone, self._some("conflicts")))
        made = insert(models.ConflictRow, ({"starter_account": who.account} for who in starters), **like)
        insert(
            models.Seat,
            (
                {"conflict_id": key, "character": each.id}
                for key, who in zip(made, starters, strict=True)
                for each in (who, self._bob)
            ),
            is_open=False,
        )
        insert(
            models.Appearance,
            ({"conflict_id": each} for each in made),
            subject_id=models.Subject.objects.get(kind="room", source=self._square).pk,
            after=models.Fact.objects.count(),
        )
        return made
