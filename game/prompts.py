"""A conflict as its players see it: the prompt, the result, and the same as structured state."""

from msgspec.structs import replace

from game import engine, forms, wording
from game.chances import percent
from game.clock import roughly
from game.common_verbs import supposed_sizes
from game.conflict import SIDES, Conflict, Part, Person, Side, called
from game.conflict_state import AllIn, ConflictState, OptionState, SideState
from game.dice import dice
from game.moves import Option
from game.ruleset import AnyRuleset, AnyTable
from game.screen import Block, Hint, Line, faint, heading, notice, title
from game.sheet import Sheet
from game.text import excerpt, listed

_BEFORE_THE_ROLL = ("consent", "attribute", "bidding")
_STAKES_SHOWN = 300
ONLY_SPARRING = "This was sparring, so nothing changes. In a real conflict:"


class ConflictView:
    """One moment of a conflict. What all viewers share is worked out once."""

    def __init__(
        self, rules: AnyRuleset, table: AnyTable, room: int | None = None, scene: int | None = None
    ) -> None:
        self._rules, self._table, self._room, self._scene = rules, table, room, scene
        self._conflict: Conflict = table.conflict
        self._waiting = engine.waiting(rules, table)
        self._parts = {side: rules.parts(table, side) for side in SIDES}
        self.chance = rules.chance(table)
        self._all_in = all_in(rules, table)
        self._shared = self._shared_state()

    @property
    def waiting(self) -> list[Person]:
        return self._waiting

    @property
    def sizes(self) -> tuple[int, int]:
        acting, resisting = self._shared.sides
        return acting.dice, resisting.dice

    def odds(self) -> str:
        """Both pools and Acting's chance, in a sentence. A side that has not bid yet is supposed to."""
        name = self._conflict.acting.name
        if self._all_in:
            acting, resisting = self._all_in.dice
            return f"{self._all_in.supposing}, {dice(acting)} to {resisting}: {name} wins {self._all_in.chances[0]}."
        return f"{dice(self.sizes[0]).capitalize()} to {self.sizes[1]}: {name} wins {percent(self.chance)}."

    def question(self) -> list[Block]:
        if self._conflict.guard:
            return [Line(self._conflict.guard)]
        return self._rules.question(self._table)

    def sheet_of(self, who: Person) -> Sheet | None:
        """The sheet with which someone has taken part."""
        return self._table.sheets.get(self._conflict.seats.get(who.id, 0))

    def options(self, who: Person) -> dict[str, Option]:
        return engine.options(self._rules, self._table, who)

    def board(self, *, full: bool, asked: bool = False) -> list[Block]:
        """Both pools and who is awaited. In full, also what is at stake and any dice rolled so far.

        One that was `asked` for is an ordinary screen, which no client leaves out.
        """
        conflict = self._conflict
        if conflict.closed:
            return result(self._rules, conflict)
        blocks: list[Block] = [Line(_title(conflict), "title" if asked else "board")]
        if full:
            blocks += stakes(self._rules, conflict) + self._rules.show_rolls(conflict)
            blocks.append(faint(f"Dice commitment: {conflict.commitment}"))
        if conflict.phase in _BEFORE_THE_ROLL:
            for side in SIDES:
                blocks += self._pool(conflict.principal(side), self._parts[side])
            blocks.append(
                Line(
                    self.odds()
                    if self._all_in
                    else f"{conflict.acting.name}'s chance to win: {percent(self.chance)}."
                )
            )
        elif full and conflict.winner:
            blocks.append(Line(_victory(conflict, conflict.winner)))
        return [*blocks, *self.question(), Line(self.awaited())]

    def message(self, options: dict[str, Option]) -> ConflictState:
        """`Sayso.Conflict`, for a player with these options."""
        offered = [_option_state(verb, each) for verb, each in options.items()]
        return replace(self._shared, moves=list(options), options=offered)

    def _pool(self, who: Person, parts: list[Part]) -> list[Block]:
        total = dice(sum(part.dice for part in parts))
        ready = ", ready" if who.id in self._conflict.ready else ""
        plain = ", ".join(
            part.label if part.dice == 1 else f"{part.label} {part.dice}"
            for part in parts
            if part.label and not part.colour
        )
        return [
            Line(f"{total}{ready} ({plain})" if plain else total + ready, label=who.name),
            *(Line(dice(part.dice), "item", part.label, part.colour) for part in parts if part.colour),
        ]

    def _seconds_left(self) -> float:
        if any(self._conflict.side_of(who) for who in self._waiting):
            return max(0.0, self._conflict.deadline - self._table.real)
        return self._seconds_to_help()

    def _seconds_to_help(self) -> float:
        return max(0.0, min(self._conflict.deadline, self._conflict.support_until) - self._table.real)

    def awaited(self) -> str:
        """Whom the conflict waits for, and for how long."""
        conflict = self._conflict
        if conflict.rolls_at and conflict.phase == "bidding":
            return f"The dice roll in {roughly(conflict.rolls_at - self._table.real)}."
        principals = listed(who.name for who in self._waiting if conflict.side_of(who))
        bystanders = listed(who.name for who in self._waiting if not conflict.side_of(who))
        left = f"Waiting for {principals or bystanders}: {roughly(self._seconds_left())} left."
        if principals and bystanders:
            left += f" {bystanders} may help within {roughly(self._seconds_to_help())}."
        return left

    def _shared_state(self) -> ConflictState:
        conflict = self._conflict
        at_stake = self._rules.stakes(conflict)
        return ConflictState(
            id=conflict.id,
            ruleset=self._rules.name,
            room=self._room,
            scene=self._scene,
            pace=conflict.pace,
            kind=conflict.kind,
            title=_title(conflict),
            attribute=conflict.attribute or None,
            sparring=conflict.sparring,
            phase=conflict.phase,
            events=len(conflict.journal),
            waiting=[who.name for who in self._waiting],
            seconds=None if conflict.closed else self._seconds_left(),
            seconds_to_help=self._seconds_to_help() if conflict.phase == "bidding" else None,
            helpers=[who.name for who in conflict.helpers],
            sides=[
                SideState(
                    name=conflict.principal(side).name,
                    dice=sum(part.dice for part in self._parts[side]),
                    parts=self._parts[side],
                    ready=conflict.principal(side).id in conflict.ready,
                    stakes=at_stake.get(side, ""),
                )
                for side in SIDES
            ],
            win=float(self.chance),
            chances=(percent(self.chance), percent(1 - self.chance)),
            if_all_bid=self._all_in,
            rolls=list(conflict.rolls),
            dice=self._rules.show_rolls(conflict),
            question=[] if conflict.closed else self.question(),
            winner=conflict.principal(conflict.winner).name if conflict.winner else None,
            margin=conflict.margin,
            outcome=conflict.outcome or None,
            result=[headline(conflict), *_costs(conflict)] if conflict.closed else [],
            fact=conflict.fact,
            appeals=conflict.appeals,
            commitment=conflict.commitment,
            seed=conflict.seed if conflict.closed else None,
            headline=_decision(conflict),
        )


def all_in(rules: AnyRuleset, table: AnyTable) -> AllIn | None:
    """How things would stand if each side that has not bid yet bid all that it has."""
    if not (more := rules.yet_to_bid(table)):
        return None
    acting, resisting = supposed_sizes(rules, table).values()
    win = rules.odds_between(acting, resisting).win
    names = [table.conflict.principal(side).name for side in more]
    bidders = "both bid" if len(names) > 1 else f"{names[0]} bids"
    return AllIn(
        (acting, resisting), float(win), (percent(win), percent(1 - win)), f"If {bidders} all they have"
    )


def _option_state(verb: str, option: Option) -> OptionState:
    return OptionState(
        verb,
        option.usage,
        option.meaning,
        option.choices,
        explanation=option.explanation or option.meaning,
        form=() if option.choices else forms.form(option.usage),
        replaces_question=option.replaces_question,
    )


def _decision(conflict: Conflict) -> str:
    """The headline, as soon as there is a winner or an end to tell of."""
    if conflict.closed:
        return headline(conflict)
    return _victory(conflict, conflict.winner) if conflict.winner else ""


def _costs(conflict: Conflict) -> list[str]:
    is_supposed = conflict.sparring and conflict.aftermath
    return [ONLY_SPARRING, *conflict.aftermath] if is_supposed else conflict.aftermath


def hints(options: dict[str, Option]) -> list[Block]:
    if not options:
        return []
    return [heading("You can type"), *(Hint(each.usage, each.meaning) for each in options.values())]


def headline(conflict: Conflict) -> str:
    """How a conflict stands or ended, in a sentence."""
    if not conflict.closed:
        return "It is still open."
    if conflict.winner is None:
        return f"Nobody wins: {conflict.outcome}."
    return _victory(conflict, conflict.winner)


def _victory(conflict: Conflict, side: Side) -> str:
    winner = called(conflict.principal(side))
    if conflict.margin:
        return f"{winner} wins, by a {conflict.margin.title()} margin."
    return (
        f"{winner} wins." if conflict.outcome in ("", "decided") else f"{winner} wins ({conflict.outcome})."
    )


def result(rules: AnyRuleset, conflict: Conflict) -> list[Block]:
    """A closed conflict: its dice, its winner and what it cost."""
    blocks = [title(_title(conflict)), *stakes(rules, conflict), *rules.show_rolls(conflict)]
    return [*blocks, notice(headline(conflict)), *map(notice, _costs(conflict))]


def afterword(conflict: Conflict) -> list[Block]:
    """What to type once a conflict is over."""
    return [Hint(f"verify {conflict.id}", "Check these dice.")] if conflict.rolls else []


def _kind(conflict: Conflict) -> str:
    if conflict.plot:
        return f"a step in plot {conflict.plot}"
    return "second look" if conflict.rolls_at else conflict.kind


def _title(conflict: Conflict) -> str:
    words = [
        _kind(conflict),
        wording.label(conflict.attribute),
        "sparring" if conflict.sparring else "",
    ]
    return f"Conflict {conflict.id}: {', '.join(filter(None, words))}"


def stakes(rules: AnyRuleset, conflict: Conflict) -> list[Block]:
    return [
        Line(
            text if len(text) <= _STAKES_SHOWN or not conflict.closed else excerpt(text, _STAKES_SHOWN),
            label=f"If {conflict.principal(side).name} wins",
        )
        for side, text in rules.stakes(conflict).items()
        if text
    ]
