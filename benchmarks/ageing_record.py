"""The facts, secrets, plots, groups and wiki pages of an aged game."""

import random
from collections.abc import Mapping, Sequence

from benchmarks.bulk import insert
from benchmarks.prose import WORDS, paragraph, prose
from game.clock import DAY, WEEK
from game.conflict import Person
from game.record import searching, subjects
from world import models
from world.core import clock
from world.ledger import index

_TENTH = 6 * WEEK
"""Whole weeks, so that the samples are always played at the same hour and weekday."""
_STEPS = 6
_MEMBERS = 20
_REVISIONS = 4


def fact_text(chance: random.Random, number: int) -> str:
    """A sentence, or one time in twenty a paragraph."""
    return prose(chance, 6 if number % 20 == 7 else 1)


class Record:
    def __init__(self, ann: Person, square: int) -> None:
        self._ann, self._square, self._chance = ann, square, random.Random(3)

    def add(
        self,
        amounts: Mapping[str, int],
        people: Sequence[Person],
        named: Sequence[int],
        conflicts: Sequence[int],
    ) -> None:
        """Move the game clock on by a tenth of its age, and fill that time. `named` are the ids of some subjects."""
        self._people, began = people, clock.now()
        clock.advance(_TENTH)
        times = [began + (_TENTH - DAY) * n / amounts["facts"] for n in range(amounts["facts"])]
        made = self._add_facts(times, conflicts)
        secrets = made[2 :: len(made) // amounts["secrets"]]
        self._make_secret(secrets)
        public = sorted(set(made).difference(secrets))
        self._add_mentions(public, named)
        self._add_plots(amounts["plots"], public, dict(zip(made, times, strict=True)))
        self._add_groups(amounts["groups"])
        self._add_pages(named[-amounts["pages"] :])
        entries = map(searching.entry, models.Fact.with_secrets.filter(pk__gte=made[0]).order_by("pk"))
        insert(
            models.FactEntry,
            (
                {"fact_id": key, "rank": each.rank, "terms": each.terms}
                for key, each in zip(made, entries, strict=True)
            ),
        )

    def _add_facts(self, times: Sequence[float], conflicts: Sequence[int]) -> list[int]:
        return insert(
            models.Fact,
            (
                {
                    "text": (text := fact_text(self._chance, n)),
                    "words": index.searchable(text),
                    "conflict_id": conflicts[n // 3 % len(conflicts)] if n % 3 == 0 else None,
                    "is_canon": n % 50 == 1,
                    "made": made,
                }
                for n, made in enumerate(times)
            ),
            author=self._ann.id,
            author_name=self._ann.name,
            account=self._ann.account,
            room=self._square,
            room_name="Gantry Square",
        )

    def _make_secret(self, facts: Sequence[int]) -> None:
        models.Fact.objects.filter(pk__in=facts).update(is_secret=True)
        insert(models.Secret, ({"fact_id": each} for each in facts))
        insert(
            models.Knower,
            (
                {"fact_id": fact, "character": who.id}
                for fact in facts
                for who in (self._ann, *self._chance.sample(self._people, min(3, len(self._people))))
            ),
            may_tell=True,
        )

    def _add_mentions(self, facts: Sequence[int], named: Sequence[int]) -> None:
        square = models.Subject.objects.get(kind="room", source=self._square).pk
        canon = set(models.Fact.objects.filter(pk__gte=facts[0], is_canon=True).values_list("pk", flat=True))
        insert(
            models.Mention,
            (
                {"fact_id": fact, "subject_id": subject, "state": int(fact in canon)}
                for fact in facts
                for subject in (square, self._chance.choice(named))
            ),
        )

    def _add_plots(self, amount: int, facts: Sequence[int], times: Mapping[int, float]) -> None:
        """Each takes some facts in a row as its steps. One in ten is still open, and one in ten gave a title."""
        for number in range(amount):
            *steps, last = facts[number * (len(facts) // amount) :][:_STEPS]
            who, is_open = self._chance.choice(self._people), number % 10 == 1
            plot = models.Plot.objects.create(
                status="open" if is_open else "ended",
                ruleset="rocket",
                title=prose(self._chance, 1)[:80],
                ending=prose(self._chance, 1),
                prize=f"Warden of {WORDS[last % len(WORDS)]} {last}" if number % 10 == 0 else "",
                author=who.id,
                author_name=who.name,
                account=who.account,
                at=len(steps) if is_open else _STEPS,
                started=times[steps[0]],
                moved=clock.now() if is_open else times[last],
                finished=None if is_open else times[last],
                winner=None if is_open else who.id,
                fact_id=None if is_open else last,
            )
            models.Fact.objects.filter(pk__in=[*steps, last]).update(plot=plot.pk)
            models.PlotStep.objects.bulk_create(
                models.PlotStep(
                    plot=plot,
                    kind="step",
                    character=who.id,
                    account=who.account,
                    fact_id=fact,
                    at=at,
                    made=times[fact],
                )
                for at, fact in enumerate(steps, 1)
            )
            if plot.prize:
                models.Title.objects.create(
                    prize=plot.prize,
                    folded=plot.prize.lower(),
                    ruleset="rocket",
                    plot=plot,
                    fact_id=last,
                    holder=who.id,
                )

    def _add_groups(self, amount: int) -> None:
        for _ in range(amount):
            word = WORDS[9000 + models.Group.objects.count()]
            name = f"The {word.title()} Guild"
            models.Board.objects.create(name=word, access="group")
            channel = models.Channel.objects.create(name=word, folded=word, alias=word, access="group")
            group = models.Group.objects.create(
                name=name,
                folded=subjects.forms(name)["folded"],
                description=prose(self._chance, 2),
                is_open=True,
                channel=channel,
                board=word,
            )
            subject = models.Subject.objects.create(kind="group", source=group.pk, name=name)
            subject.names.create(text=name, **subjects.forms(name))
            people = self._chance.sample(self._people, min(_MEMBERS, len(self._people)))
            rows = [{"character": who.id, "account": who.account} for who in people]
            insert(models.GroupMember, rows, group_id=group.pk, state="in")
            insert(models.ChannelMember, rows, channel_id=channel.pk)

    def _add_pages(self, named: Sequence[int]) -> None:
        """Ann wrote them all, each of about 1,000 characters."""
        insert(
            models.Revision,
            (
                {"subject_id": subject, "text": "\n\n".join(paragraph(self._chance) for _ in range(4))}
                for subject in named
                for _ in range(_REVISIONS)
            ),
            author_name=self._ann.name,
            account=self._ann.account,
            written_by=self._ann.account,
            made=clock.wall() - DAY,
        )
