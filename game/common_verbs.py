"""The verbs that the engine adds to every ruleset's own: `fight`, `invoke`, and the answers to a guard."""

from functools import cache
from typing import Any

from game import invoking
from game.clock import when
from game.conflict import Conflict, Invocation, Person, Phase, Side, other
from game.forms import Field
from game.house import INVOCATIONS
from game.moves import Choice, Move, Option, Pass, Verb, only
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from game.text import excerpt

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
        waives = table.conflict.guard and who == table.conflict.resisting
        return Option(
            "fight [= <how>]", "Let it go ahead, and roll." if waives else self.rules.fight_meaning, choices
        )

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        table.conflict.fighting.add(who.id)
        if not move.how:
            table.tell(f"{who.name} fights.")


class Invoke(_RulesetVerb):
    """Whether the fact may be invoked is for the ledger to say, before the move gets here."""

    name = "invoke"
    phases: tuple[Phase, ...] = ("consent", "attribute", "bidding")

    def _left(self, table: AnyTable, who: Person) -> int:
        held = invoking.ready(table.find_sheet(who), table.rates)
        return held - len(invoking.unspent(table.conflict, table.side(who)))

    def check(self, table: AnyTable, who: Person) -> None:
        conflict = table.conflict
        if not table.rates[INVOCATIONS]:
            raise Refusal("This game has no invocations.")
        if conflict.sparring or conflict.appeals:
            raise Refusal(
                f"No fact can be invoked in {'sparring' if conflict.sparring else 'a second look'}."
            )
        if who not in self.rules.bidders(table):
            raise Refusal("You have no dice of your own for a fact to add to.")
        if self._left(table, who) < 1:
            back = invoking.due(table.sheet(who), table.rates)
            raise Refusal(
                f"You have no invocation left.{f' One returns {when(back, table.now)}.' if back else ''}"
            )

    def is_offered(self, table: AnyTable, who: Person) -> bool:
        """Only to a side that would be behind even if both bid all they have."""
        side, sizes = table.side(who), supposed_sizes(self.rules, table)
        return sizes[side] < sizes[other(side)] and bool(table.facts_to_invoke(who))

    def offer(self, table: AnyTable, who: Person) -> Option:
        facts = table.facts_to_invoke(who)
        explanation = (
            f"You are behind. A fact that helps adds a die, up to level. You have {self._left(table, who)}."
        )
        numbered = " ".join(f"({number}) {excerpt(text, 50)}" for number, text in list(facts.items())[:3])
        choices = [
            Choice(text, f"invoke {number} = ", (f"invoke {number} = ", Field("how it helps")))
            for number, text in facts.items()
        ]
        return Option("invoke <fact> = <how>", f"{explanation} {numbered}", choices, explanation)

    def play(self, table: AnyTable, who: Person, move: Move) -> None:
        if not move.how.strip() and not table.conflict.is_across_block:
            raise Refusal(f"Say how it helps, as in 'invoke {move.target} = The crew still owe me for that.'")
        table.conflict.invocations.append(Invocation(table.side(who), int(move.target)))
        table.pools_changed()
        counted = self.rules.invoked(table, side := table.side(who))
        is_idle = counted < len(invoking.unspent(table.conflict, side))
        table.tell(
            f"{who.name} invokes fact {move.target}{', which counts only if they are behind' if is_idle else ''}."
        )


def supposed_sizes(rules: AnyRuleset, table: AnyTable) -> dict[Side, int]:
    """Each side's dice if whoever has not bid yet bid all they have, with invocations as they would then count."""
    more = rules.yet_to_bid(table)
    sizes = {side: size + more.get(side, 0) for side, size in rules.unlevelled(table).items()}
    invoked = invoking.counting(table, sizes) if table.conflict.invocations else {}
    return {side: size + invoked.get(side, 0) for side, size in sizes.items()}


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
    if not rules.verbs:  # the ruleset has been removed
        return ()
    own = {each.name for each in rules.verbs}
    return *(each(rules) for each in (Fight, Invoke) if each.name not in own), *rules.verbs
