"""A conflict told briefly: the stakes once, a line a move, the dice, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from game import prompts
from game.common_verbs import verbs_of
from game.conflict import Conflict, Digest, Person
from game.moves import Option
from game.prompts import ConflictView
from game.ruleset import AnyRuleset
from game.screen import PANEL_FOLLOWS, Block, Hint, Line, faint, notice, title
from game.text import listed

_DONE_BY_FIGHT = {"bid", "insist", "ready"}
"""A prompt that explains `fight` only names these."""


@dataclass(frozen=True)
class Turn:
    """What one move or deadline did to a conflict."""

    before_roll: list[str]
    """What the journal gained before any dice were rolled."""
    rounds: list[Block]
    after_roll: list[str]
    is_opening: bool = False
    is_new_phase: bool = False
    pools_changed: bool = False
    passer: Person | None = None
    """Who passed, if that is all that happened. Other bystanders are not told."""
    mover: Person | None = None
    is_fight: bool = False
    """Whether the move was `fight`, which asks nothing new of the other side."""

    @property
    def entries(self) -> list[str]:
        return self.before_roll + self.after_roll


class Briefing:
    """One turn, as each of its readers is told it."""

    def __init__(self, rules: AnyRuleset, conflict: Conflict, view: ConflictView, turn: Turn) -> None:
        self._rules, self._conflict, self._view, self._turn = rules, conflict, view, turn
        self._events: dict[tuple[bool, bool], list[Block]] = {}

    def story(self) -> list[str]:
        """A closed conflict folded for a log: who began what, the stakes, how each did it, and the result."""
        conflict = self._conflict
        at_stake = (each for each in prompts.stakes(self._rules, conflict) if isinstance(each, Line))
        return [
            self._heading(),
            *(f"{each.label}: {each.text}" for each in at_stake),
            *conflict.story,
            _as_sentences([*self._summary(conflict.digests), *self._other_costs()]),
        ]

    def _heading(self) -> str:
        conflict = self._conflict
        return f"Conflict {conflict.id}{', sparring' if conflict.sparring else ''}: {conflict.journal[0]}"

    def events(self, who: Person | None) -> list[Block]:
        """What happened, short of the result. A principal, or None for anyone reading later, also gets the odds."""
        leads = who is None or self._conflict.side_of(who) is not None
        reader = (leads, leads or self._turn.passer in (None, who))
        if reader not in self._events:
            self._events[reader] = self._tell_events(*reader)
        return list(self._events[reader])

    def _tell_events(self, leads: bool, is_told_of_moves: bool) -> list[Block]:
        conflict, turn = self._conflict, self._turn
        blocks: list[Block] = []
        moves = turn.before_roll
        if turn.is_opening and conflict.journal:
            blocks += [title(self._heading().removesuffix(".")), *prompts.stakes(self._rules, conflict)]
            blocks += [Line(self._view.odds())] if leads else []
            moves = moves[1:]
        elif turn.pools_changed and leads and moves and not turn.rounds and conflict.phase == "bidding":
            moves = [*moves, self._view.odds()]
        if is_told_of_moves:
            blocks += self._paragraphs(moves)
        return [*blocks, *turn.rounds, *self._paragraphs(turn.after_roll)]

    def _paragraphs(self, entries: list[str]) -> list[Block]:
        """Journal entries run together, but for a player's line of story, which stands apart as their own words."""
        blocks: list[Block] = []
        for is_story, group in groupby(entries, self._conflict.story.__contains__):
            if is_story:
                parts = (each.partition(": ") for each in group)
                blocks += (Line(words, "prose", label) for label, _, words in parts)
            else:
                blocks.append(notice(_as_sentences(list(group))))
        return blocks

    def result(self, who: Person | None) -> list[Block]:
        """Who won and what it cost. A player reads their own losses in full; None reads everyone's."""
        conflict = self._conflict
        own = [each for each in conflict.digests if who is None or each.sheet == conflict.seats.get(who.id)]
        summary = self._summary([each for each in conflict.digests if each not in own])
        return [
            notice(" ".join(summary)),
            *map(notice, self._other_costs()),
            *(notice(each.own) for each in own),
        ]

    def _summary(self, digests: Sequence[Digest]) -> list[str]:
        conflict = self._conflict
        summary = [prompts.headline(conflict)]
        if conflict.sparring and conflict.aftermath:
            summary.append(prompts.ONLY_SPARRING)
        return summary + [each.others for each in digests]

    def _other_costs(self) -> list[str]:
        """The sentences of the result that no digest stands in for."""
        replaced = {sentence for each in self._conflict.digests for sentence in each.replaces}
        return [each for each in self._conflict.aftermath if each not in replaced]

    def prompt(self, who: Person, options: dict[str, Option], offered: list[str]) -> list[Block]:
        """What someone can do that they could not when they were last told, which was the verbs `offered`."""
        conflict, turn, view = self._conflict, self._turn, self._view
        if conflict.side_of(who) is None:
            if who.id in conflict.heard or options.keys() <= {"pass", *offered}:
                return []
            return [
                PANEL_FOLLOWS,
                faint(f"You can {listed((each.usage for each in options.values()), 'or')}."),
            ]
        is_awaited = who in view.waiting
        asks_again = is_awaited and conflict.phase != "bidding" and bool(turn.entries)
        asks_again &= conflict.phase != "attribute" or who != turn.mover
        asks_again &= turn.is_new_phase or not (turn.is_fight or turn.passer)
        new = {verb: each for verb, each in options.items() if asks_again or verb not in offered}
        minor = {verb.name for verb in verbs_of(self._rules, conflict) if verb.is_minor}
        if "fight" in new and conflict.phase in ("attribute", "bidding"):
            minor |= _DONE_BY_FIGHT if conflict.phase == "bidding" else {*_DONE_BY_FIGHT, "agree"}
        elif who.id in conflict.fighting and not is_awaited:
            new = {}
        is_done = (
            "ready" in offered or (who == turn.mover and conflict.phase == "bidding")
        ) and not is_awaited
        blocks: list[Block] = (
            [*view.question()] if asks_again and conflict.phase != "attribute" and not conflict.guard else []
        )
        blocks += (Hint(each.usage, each.meaning) for verb, each in new.items() if verb not in minor)
        status = (
            [view.awaited()]
            if turn.is_opening or is_done or (turn.is_new_phase and "ready" not in offered and is_awaited)
            else []
        )
        if also := [verb for verb in new if verb in minor]:
            status.append(f"Also: {listed(also, 'or')}. See 'conflict'.")
        blocks += [faint(" ".join(status))] if status else []
        return [PANEL_FOLLOWS, *blocks] if blocks else []


def _as_sentences(entries: Sequence[str]) -> str:
    """Journal entries as one paragraph. One that ends in a player's own words may need a full stop before the next."""
    closed = [
        each if each.rstrip("\"'”’)").endswith(tuple(".!?…。！？")) else f"{each}." for each in entries[:-1]
    ]
    return " ".join([*closed, *entries[-1:]])
