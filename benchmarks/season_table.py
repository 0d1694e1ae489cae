"""rocket's conflicts for the season's bots, on the pure rules, with nothing stored."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from game import creation, dice, engine, invoking
from game.conflict import HOUSE, SIDES, Conflict, Person, other
from game.moves import Move
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyTable
from game.settings import SettingValues
from game.sheet import Sheet, SheetSet
from game.table import Table

RULES = RULESETS["rocket"]


@dataclass(eq=False)
class Bot:
    person: Person
    group: int


class Arena:
    def __init__(self, rates: SettingValues, random: Random) -> None:
        self.rates, self.random, self.now = rates, random, 0.0
        self.sheets: dict[int, Sheet] = {}
        self.conflicts: list[Conflict] = []

    def new_bot(self, group: int, started: float) -> Bot:
        number = len(self.sheets) + 1
        sheet = creation.from_template(RULES, self.random.choice(list(RULES.templates.values())), self.rates)
        sheet.id, sheet.name, sheet.started = number, f"Bot{number:03}", started
        self.sheets[number] = sheet
        return Bot(Person(number, sheet.name, number), group)

    def sheet_set(self) -> SheetSet[Sheet]:
        return SheetSet(sheets=self.sheets, now=self.now, rates=self.rates)

    def settle(self) -> None:
        RULES.settle(self.sheet_set())
        invoking.settle(self.sheet_set())

    def strength(self, bot: Bot, attribute: str) -> int:
        return int(RULES.values(self.sheet_set(), self.sheets[bot.person.id])[attribute])

    def fight(
        self,
        acting: Bot,
        resisting: Bot | None,
        opener: Callable[[AnyTable], None],
        friends: Sequence[tuple[Bot, Bot]],
    ) -> Conflict | None:
        """Both bid all they have, friends add a Trait each, and whoever is behind invokes. None if it cannot open."""
        seed, rival = self.random.randbytes(32).hex(), resisting.person if resisting else HOUSE
        bots = [each for each in (acting, resisting) if each]
        conflict: Conflict = RULES.conflict_type(
            id=len(self.conflicts) + 1,
            seed=seed,
            commitment="",
            acting=acting.person,
            resisting=rival,
            starter=acting.person.id,
            seats={each.person.id: each.person.id for each in bots},
        )
        onlookers = {friend.person.id: friend.person.id for friend, _ in friends}
        table: AnyTable = Table(
            sheets=self.sheets,
            now=self.now,
            rates=self.rates,
            conflict=conflict,
            dice=dice.seeded(seed),
            real=self.now,
            onlookers=onlookers,
        )
        try:
            opener(table)
        except Refusal:
            return None
        if resisting:
            self._play(table, resisting, Move("agree"))
        for each in bots:
            self._play(table, each, Move("bid", "all"))
        for friend, side in friends:
            if option := engine.options(RULES, table, friend.person).get("support"):
                self._play(table, friend, Move("support", option.choices[0].trait, side.person.name))
        for each in bots:
            self._invoke(table, each)
        while not conflict.closed:
            table.real = conflict.deadline
            engine.attend(RULES, table)
        self.conflicts.append(conflict)
        return conflict

    def _invoke(self, table: AnyTable, bot: Bot) -> None:
        side = table.side(bot.person)
        for _ in range(invoking.ready(table.sheet(bot.person), self.rates)):
            sizes = {each: RULES.size(table, each) for each in SIDES}
            if sizes[side] < sizes[other(side)] and self.now >= invoking.YOUNGEST:
                self._play(table, bot, Move("invoke", target="1", how="It helps."))

    def _play(self, table: AnyTable, bot: Bot, move: Move) -> None:
        with suppress(Refusal):  # as with a bid by someone whose Traits are all away
            engine.play(RULES, table, bot.person, move)
