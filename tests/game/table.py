"""A table for playing the rules alone, with scripted dice and a clock that moves when told."""

import copy
import itertools

from game import creation, dice, engine, house, invoking
from game.conflict import Person
from game.dice import commitment
from game.moves import Move
from game.refusal import Refusal
from game.settings import SettingValues
from game.sheet import SheetSet
from game.table import Table

SEED = "00" * 32


def rounds(winners, acting, resisting):
    """Faces for pools of these sizes: in "aar=a", Acting takes three rounds, Resisting one, and one is tied."""
    faces = []
    for winner in winners:
        if winner == "=":
            most = max(acting, resisting)
            faces += [most - acting + 1, *[1] * (acting - 1), most - resisting + 1, *[1] * (resisting - 1)]
        else:
            faces += [6 if winner == "a" else 1] * acting + [6 if winner == "r" else 1] * resisting
    return faces


class Play:
    """Holds what the world would. Each step works on a copy, which is kept only if the rules accept it."""

    def __init__(self, rules, **templates):
        self.rules = rules
        self.now = self.real = 0.0
        self.tuned = {}
        self.people, self.sheets, self.conflicts = {}, {}, []
        self.attentive, self.news = [], []
        self.scenes = {}
        """The scene of each conflict, by its id, for those that are not in the first."""
        for number, (name, template) in enumerate(templates.items(), start=1):
            self.people[name] = Person(number, name, number)
            sheet = creation.from_template(rules, rules.templates[template], self.rates)
            sheet.id, sheet.name = number, name
            sheet.started = -self.rates[house.NEWCOMER]
            self.sheets[number] = sheet

    @property
    def rates(self):
        return SettingValues([*house.SETTINGS, *self.rules.settings], self.tuned)

    @property
    def conflict(self):
        return self.conflicts[-1]

    @property
    def sheet_set(self):
        return SheetSet(sheets=self.sheets, now=self.now, rates=self.rates)

    def sheet(self, name):
        return self.sheets[self.people[name].id]

    def state(self, name):
        return self.rules.sheet_state(self.sheet_set, self.sheet(name))

    def table(self, conflict=None, faces=None):
        conflict = copy.deepcopy(conflict or self.conflict)
        busy = {
            who.id
            for each in self.conflicts
            if not each.closed
            and each.id != conflict.id
            and self.scenes.get(each.id) == self.scenes.get(conflict.id)
            for who in each.people
        }
        return Table(
            sheets=copy.deepcopy(self.sheets),
            now=self.now,
            rates=self.rates,
            conflict=conflict,
            dice=dice.seeded(conflict.seed, conflict.drawn) if faces is None else iter(faces),
            real=self.real,
            onlookers={key: key for key, sheet in self.sheets.items() if not sheet.retired},
            attentive=[
                self.people[name] for name in self.attentive if not conflict.side_of(self.people[name])
            ],
            barred=dict.fromkeys(busy, "You are in another conflict."),
            exits={who.id: ["north"] for who in self.people.values()},
        )

    def _keep(self, table):
        self.sheets = table.sheets
        self.conflicts[table.conflict.id - 1 : table.conflict.id] = [table.conflict]
        self.news += self.rules.settle(self.sheet_set) + invoking.settle(self.sheet_set)

    def open(self, acting, resisting, opener, *args, dice=None, starter=None, seed=SEED, **kwargs):
        acting, resisting = (self.people.get(each, each) for each in (acting, resisting))
        conflict = self.rules.conflict_type(
            id=len(self.conflicts) + 1,
            seed=seed,
            commitment=commitment(seed),
            acting=acting,
            resisting=resisting,
            starter=self.people[starter].id if starter else acting.id,
            seats={who.id: who.id for who in (acting, resisting) if who.id in self.sheets},
        )
        table = self.table(conflict, dice)
        opener(table, *args, **kwargs)
        if table.conflict.guard:
            engine.ask_leave(self.rules, table)
        engine.advance(self.rules, table)
        self._keep(table)

    def play(self, *lines, dice=None, conflict=None):
        """Lines read "Cy: lend Ann = Van"."""
        faces = None if dice is None else iter(dice)
        for line in lines:
            name, _, typed = line.partition(": ")
            verb, _, text = typed.partition(" ")
            target, equals, rest = text.partition(" = ")
            table = self.table(conflict and self.conflicts[conflict - 1], faces)
            move = Move(verb, rest, target) if equals else Move(verb, text)
            if verb == "fight":
                move = Move(verb, how=text.removeprefix("= "))
            if verb == "invoke":
                move = Move(verb, target=target, how=rest)
            engine.play(self.rules, table, self.people[name], move)
            self._keep(table)

    def refusal(self, line):
        try:
            self.play(line)
        except Refusal as refusal:
            return refusal.message
        raise AssertionError(f"{line} was allowed")

    def change(self, name, action, *args):
        sheets = copy.deepcopy(self.sheets)
        said = action(
            SheetSet(sheets=sheets, now=self.now, rates=self.rates), sheets[self.people[name].id], *args
        )
        self.sheets = sheets
        return said

    def pass_game_time(self, seconds):
        self.now += seconds
        self.news += self.rules.settle(self.sheet_set) + invoking.settle(self.sheet_set)

    def pass_real_time(self, seconds, dice=None):
        self.real += seconds
        for conflict in itertools.filterfalse(lambda each: each.closed, self.conflicts):
            table = self.table(conflict, dice)
            engine.attend(self.rules, table)
            self._keep(table)

    def expire(self, dice=None):
        self.pass_real_time(self.conflict.deadline - self.real, dice)

    def waiting(self):
        return [who.name for who in engine.waiting(self.rules, self.table())]

    def options(self, name, conflict=None):
        return engine.options(self.rules, self.table(conflict), self.people[name])

    def sizes(self):
        return tuple(self.rules.size(self.table(), side) for side in ("acting", "resisting"))
