"""Seeded bots play the starter city's season for 90 game days, on the pure rules. docs/plots.md has the method.

Run it with `python -m benchmarks.season [seeds]`.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.season_table import RULES, Arena, Bot
from game import house, worldfile
from game.clock import DAY, HOUR, WEEK
from game.plots import figures, prizes, spec, track
from game.plots.figures import Figure
from game.plots.settings import SETTINGS
from game.presets import PRESETS
from game.ruleset import AnyTable
from game.settings import SettingValues

DAYS = 90

# What a bot does in a sitting, as chances.
_TAKES_PART = 0.5
_WANTS_A_TITLE = 0.3
_CHALLENGES_A_STEP = 0.5
_QUARRELS = 0.4
_IS_HELPED = 0.3


@cache
def starter_plots() -> dict[str, spec.PlotSpec]:
    return worldfile.read((Path(__file__).parents[1] / "world" / "starter.toml").read_bytes()).plots


@dataclass(frozen=True)
class Community:
    name: str
    size: int
    days_between: int
    attendance: float
    preset: str


WEEKLY = Community("Six weekly players", 6, 7, 0.85, "weekly")
DAILY = Community("Twenty daily players", 20, 1, 0.7, "default")


@dataclass
class Plot:
    steps: int = 6
    dice: int = 0
    pace: int | None = None
    every: int | None = None
    averted: str = ""
    at: int = 0
    started: float = 0
    moved: float | None = None
    ticked: float = 0
    losses: int = 0
    used: list[str] = field(default_factory=list)
    tried: dict[Bot, float] = field(default_factory=dict)
    key: str = ""
    title: prizes.Prize | None = None
    takers: Counter[Bot] = field(default_factory=Counter)


def rates_for(preset: str, **changes: str) -> SettingValues:
    declared: dict[str, Any] = {each.name: each for each in (*house.SETTINGS, *SETTINGS, *RULES.settings)}
    typed = PRESETS[preset][1] | changes
    return SettingValues(
        list(declared.values()), {name: declared[name].parse(text) for name, text in typed.items() if text}
    )


class Season:
    def __init__(self, community: Community, rates: SettingValues, seed: int) -> None:
        self.community, self.rates, self.random = community, rates, Random(seed)
        self.arena = Arena(rates, self.random)
        self.bots = [self.arena.new_bot(number % 3, -4 * WEEK) for number in range(community.size)]
        self.present: list[Bot] = []
        self.threat = self._start("flood")
        self.contests = [
            self._start(key)
            for key, each in starter_plots().items()
            if each.prize and each.ruleset == "rocket"
        ]
        self.claims: dict[Bot, Plot] = {}
        self.holders: dict[prizes.Prize, tuple[Bot, float]] = {}
        """Each title's holder, and the end of its fact's lock."""
        self.moves: list[float] = []
        self.threats: list[str] = []
        self.titles: list[bool] = []

    def _start(self, key: str) -> Plot:
        written = starter_plots()[key]
        plot = Plot(
            written.steps,
            written.dice,
            spec.seconds(written.pace),
            spec.seconds(written.every),
            written.averted,
        )
        plot.key, plot.title = key, prizes.stored(written.prize) if written.prize else None
        track.begin(plot, self.arena.now)
        return plot

    def play(self) -> list[Figure]:
        for hour in range(DAYS * 24):
            self.arena.now = hour * HOUR
            track.tick(self.threat, self.arena.now, self.rates, is_played=True)
            self._settle_plots()
            if hour == 60 * 24:
                self.bots.append(self.arena.new_bot(0, self.arena.now))
            if hour % (24 * self.community.days_between) == 20:
                self._sitting()
        return [
            *figures.of_conflicts(self.arena.conflicts),
            *figures.of_plots(self.moves, 0, DAYS * DAY, self.threats, self.titles),
        ]

    def _sitting(self) -> None:
        self.present = [each for each in self.bots if self.random.random() < self.community.attendance]
        self.random.shuffle(self.present)
        for bot in self.present:
            self.arena.now += 3 * HOUR / len(self.present)
            self.arena.settle()
            if self.random.random() < _TAKES_PART:
                self._roll(bot, self.threat)
            if self.contests and self.random.random() < _TAKES_PART:
                contest = self.random.choice(self.contests)
                if contest.dice:
                    self._roll(bot, contest)
                else:
                    self._push(bot, contest, list(contest.takers))
            self._pursue_title(bot)
            rivals = [each for each in self.present if each.group != bot.group]
            if rivals and self.random.random() < _QUARRELS:
                self._challenge(bot, self.random.choice(rivals))
            self._settle_plots()

    def _friends(self, *sides: Bot) -> list[tuple[Bot, Bot]]:
        found = []
        for side in sides:
            allies = [each for each in self.present if each.group == side.group and each not in sides]
            if allies and self.random.random() < _IS_HELPED:
                found.append((self.random.choice(allies), side))
        return found

    def _roll(self, bot: Bot, plot: Plot) -> None:
        now = self.arena.now
        if track.next_step(plot.tried.get(bot), plot, self.rates) > now:
            return
        attribute = max(
            track.open_attributes(plot, RULES.attributes), key=lambda each: self.arena.strength(bot, each)
        )

        def opener(table: AnyTable) -> None:
            table.conflict.plot, table.conflict.plot_dice = 1, plot.dice
            RULES.take_on_plot(table, attribute, "I try.")

        if conflict := self.arena.fight(bot, None, opener, self._friends(bot)):
            plot.tried[bot] = now
            if conflict.winner == "acting":
                track.step(plot, now)
                track.use_attribute(plot, attribute, RULES.attributes)
                plot.takers[bot] += 1
                self.moves.append(now)

    def _challenge(self, bot: Bot, author: Bot) -> bool:
        """Object, in the better of two Attributes that suit the story. Returns whether the objection won."""
        suited = self.random.sample(list(RULES.attributes), 2)
        attribute = max(
            suited, key=lambda each: self.arena.strength(bot, each) - self.arena.strength(author, each)
        )
        conflict = self.arena.fight(
            bot,
            author,
            lambda table: RULES.contest(table, attribute, "Not so.", "So."),
            self._friends(bot, author),
        )
        return conflict is not None and conflict.winner == "acting"

    def _pursue_title(self, bot: Bot) -> None:
        """Push a plot of one's own group's, after perhaps starting one for a title that another group holds."""
        ours = [each for who, each in self.claims.items() if who.group == bot.group]
        wanted = [title for title, (holder, _) in self.holders.items() if holder.group != bot.group]
        if not ours and wanted and self.random.random() < _WANTS_A_TITLE:
            self.claims[bot] = Plot(title=self.random.choice(wanted), started=self.arena.now)
            ours = [self.claims[bot]]
        for plot in ours:
            racing = [who for who, each in self.claims.items() if each.title == plot.title]
            holding = [who for title, (who, _) in self.holders.items() if title == plot.title]
            self._push(bot, plot, [*holding, *racing])

    def _push(self, bot: Bot, plot: Plot, interested: list[Bot]) -> None:
        now = self.arena.now
        if plot.at == plot.steps or track.next_step(plot.moved, plot, self.rates) > now:
            return
        rivals = [each for each in interested if each in self.present and each.group != bot.group]
        is_challenged = bool(rivals) and self.random.random() < _CHALLENGES_A_STEP
        if not (is_challenged and self._challenge(self.random.choice(rivals), bot)):
            track.step(plot, now)
            plot.takers[bot] += 1
            self.moves.append(now)

    def _settle_plots(self) -> None:
        now = self.arena.now
        if outcome := track.outcome(self.threat):
            self.threats.append(outcome)
            self.threat = self._start(starter_plots()[self.threat.key].next[outcome])
        for plot in [each for each in self.contests if track.outcome(each)]:
            assert plot.title
            self.contests.remove(plot)
            self._award(plot.takers.most_common()[0][0], plot.title, now + track.lock(plot, now, self.rates))
        for bot, plot in list(self.claims.items()):
            assert plot.title
            if (
                bot in self.claims
                and plot.at == plot.steps
                and self.holders.get(plot.title, (bot, 0))[1] <= now
            ):
                self._award(bot, plot.title, now + track.lock(plot, now, self.rates))
            elif plot.at < plot.steps and (track.lapses(plot, self.rates) or 0) <= now:
                self.claims.pop(bot, None)

    def _award(self, bot: Bot, title: prizes.Prize, locked_until: float) -> None:
        loser = self.holders[title][0] if title in self.holders else bot
        self.titles.append(loser is not bot)
        self.holders[title] = (bot, locked_until)
        self.claims = {who: each for who, each in self.claims.items() if each.title != title}
        for who in (loser, bot):
            held = [each for each, (holder, _) in self.holders.items() if holder is who]
            RULES.wear_prizes(self.arena.sheet_set(), self.arena.sheets[who.person.id], held)


def summed(community: Community, seeds: int, **changes: str) -> tuple[list[Figure], int]:
    """The figures of several seasons together, and in how many of them a title changed hands."""
    seasons = [Season(community, rates_for(community.preset, **changes), seed) for seed in range(seeds)]
    played = [each.play() for each in seasons]
    totals = [
        replace(column[0], part=sum(each.part for each in column), whole=sum(each.whole for each in column))
        for column in zip(*played, strict=True)
    ]
    return totals, sum(any(each.titles) for each in seasons)


def main(seeds: int) -> None:
    for community in (WEEKLY, DAILY):
        totals, with_a_taking = summed(community, seeds)
        print(f"{community.name}, over {seeds} seasons. A title changed hands in {with_a_taking}.")
        for each in totals:
            print(
                f"  {each.name}: {each.part} of {each.whole}, {each.share or 0:.0%}. Aim: {each.aim.lower()}."
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
