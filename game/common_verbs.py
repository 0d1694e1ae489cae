"""The verbs that the engine adds to every ruleset's own: `fight`, and the answers to a guard."""

from functools import cache
from typing import Any

from game.conflict import Conflict, Person, Phase
from game.moves import Choice, Move, Option, Pass, Verb, only
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable

DECLINED = "declined"
"""The outcome of a conflict that its target did not agree to."""


class _RulesetVerb(Verb[Any, Any]):
    def __init__(self, rules: AnyRuleset) -> None:
        self.rules = rules


class Fight(_RulesetVerb):
    """Leaves the plain moves to the engine, which asks `Ruleset.fight_move` for each."""

    name = "fight"
    phases: tuple[Phase, ...] = ("consent", "attribute", "bidding", "tiebreak")
    for_bystanders = True  # a second look has objectors who do not lead it

    def check(self, table: AnyTable, who: Person) -> None:
        conflict = table.conflict
        if conflict.side_of(who) is None and who.id not in conflict.objectors:
            raise Refusal(f"Only {conflict.acting.name} and {conflict.resisting.name} fight.")
        if conflict.side_of(who) and who not in self.rules.bidders(table):
            raise Refusal("You have no dice to choose, so you need do nothing until the roll.")
        if who.id in conflict.fighting:
            raise Refusal("You are fighting already. The dice roll when everyone else is ready.")

    def offer(self, table: AnyTable, who: Person) -> Option:
        choices = [Choice("Fight", "fight"), Choice("Fight, and say how", "fight = ")]
        return Option("fight [= <how>]", self.rules.fight_meaning, choices)

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        table.conflict.fighting.add(who.id)
        if not move.how:
            table.tell(f"{who.name} fights.")


class _WaiveGuard(_RulesetVerb):
    name = "agree"
    phases: tuple[Phase, ...] = ("consent",)

    def check(self, table: AnyTable, who: Person) -> None:
        only(table, who, table.conflict.resisting)

    def offer(self, table: AnyTable, who: Person) -> Option:
        return Option("agree", "Let it go ahead anyway.")

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        table.conflict.guard = ""
        table.tell(f"{who.name} lets it go ahead.")
        table.enter(table.conflict.resumes)


class _KeepGuard(_WaiveGuard):
    name = "refuse"

    def offer(self, table: AnyTable, who: Person) -> Option:
        return Option("refuse", "Decline, at no cost. Silence does the same.")

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        decline(self.rules, table, f"{who.name} declines.")


class _StopAsking(_RulesetVerb):
    name = "concede"
    phases: tuple[Phase, ...] = ("consent",)
    is_minor = True

    def check(self, table: AnyTable, who: Person) -> None:
        if table.side(who) != "acting":
            raise Refusal("Type 'refuse' to decline it.")

    def offer(self, table: AnyTable, who: Person) -> Option:
        return Option("concede", "Call it off, at no cost.")

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        decline(self.rules, table, f"{who.name} calls it off.")


def decline(rules: AnyRuleset, table: AnyTable, said: str) -> None:
    """End a conflict that a guard has held, at no cost."""
    rules.release(table)
    table.tell(said)
    table.close(DECLINED)


def verbs_of(rules: AnyRuleset, conflict: Conflict) -> tuple[Verb[Any, Any], ...]:
    """Every verb of a conflict, in the order in which a prompt offers them."""
    return _verbs(rules, is_guarded=bool(conflict.guard))


@cache
def _verbs(rules: AnyRuleset, *, is_guarded: bool) -> tuple[Verb[Any, Any], ...]:
    if is_guarded:
        return _WaiveGuard(rules), _KeepGuard(rules), Fight(rules), Pass(), _StopAsking(rules)
    has_its_own = any(each.name == Fight.name for each in rules.verbs)
    return tuple(rules.verbs) if has_its_own or not rules.verbs else (Fight(rules), *rules.verbs)
