"""The scenes, logs and room lines of an aged game."""

import random
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.bulk import Row, insert
from benchmarks.prose import paragraph, prose
from game.clock import DAY
from game.conflict import Person
from world import models
from world.core import clock
from world.roleplay import speech


class Talk:
    def __init__(self, ann: Person, bob: Person, square: int) -> None:
        self._ann, self._bob, self._square = ann, bob, square
        self._chance, self._now = random.Random(5), clock.wall()
        self.long_log = self.long_scene = 0

    def add(self, amounts: Mapping[str, int], people: Sequence[Person], rooms: Sequence[int]) -> None:
        self._amounts, self._people, self._rooms = amounts, people, rooms
        self._add_scenes()
        self._add_logs()
        self._add_room_lines()

    def _some(self, what: str) -> range:
        return range(self._amounts[what])

    def _someone(self, number: int) -> Person:
        return self._ann if number % 20 == 0 else self._chance.choice(self._people)

    def _add_lines(self, lines: Iterable[tuple[Person, Row]], **shared: object) -> None:
        insert(
            models.Utterance,
            (
                {
                    "author": who.id,
                    "author_name": who.name,
                    "account": who.account,
                    "text": paragraph(self._chance),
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
        made = insert(
            models.SceneRow,
            (
                {
                    "title": prose(self._chance, 1)[:80],
                    "summary": prose(self._chance, 2),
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
            key: (self._someone(n), self._bob if key == self.long_scene else self._people[-1])
            for n, key in enumerate(made)
        }
        insert(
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
        made = insert(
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
        insert(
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
        most = speech.MOST_OPEN_POSES // 11  # so that ten tenths leave her room to pose on
        still_open = min(amounts["open poses"], most)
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
