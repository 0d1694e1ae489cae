"""What a ruleset must answer. Readiness, deadlines, dice, prompts and creation are done for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from game import invoking, wording
from game.conflict import HOUSE, SIDES, Conflict, Part, Person, Side
from game.forms import Field, form
from game.moves import Move, Verb
from game.plots.prizes import Prize
from game.refusal import Refusal
from game.screen import Block, Faces, Hint, Line, Screen, notice
from game.settings import Setting, SettingValues
from game.sheet import News, Sheet, SheetSet, Template
from game.sheet_form import Answers, Question, Tally
from game.table import Table


@dataclass(frozen=True)
class Odds:
    """The chance that the first side wins, with whatever else the ruleset can say."""

    win: Fraction
    screen: Screen
    more: Mapping[str, object] = field(default_factory=dict)


class Ruleset[S: Sheet, C: Conflict](ABC):
    name: str
    summary: str
    """What is played here, in a line."""
    first_move: tuple[str, str]
    """A command that starts a conflict, and what it does."""
    other_moves: Sequence[tuple[str, str]] = ()
    """The rest of what can be started outside a conflict."""
    kinds: tuple[str, ...]
    attributes: tuple[str, ...] = ()
    attribute_word = "attribute"
    """What its commands' usage calls one of the `attributes`."""
    settings: Sequence[Setting[Any]] = ()
    verbs: Sequence[Verb[S, C]]
    """In the order in which a prompt offers them."""
    sheet_type: type[S]
    conflict_type: type[C]
    fields: Mapping[str, str]
    """What `chargen/set` fills in, each with an example."""
    form_guide = ""
    """What someone should know before they fill those in on a form."""
    staff_fields: tuple[str, ...] = ()
    templates: Mapping[str, Template]
    has_epithets = False
    needs_exits = False
    """Whether its conflicts must be told which exits are usable."""
    has_opponents = False
    """Whether its rules keep the promises in `game.opponents`, for a sheet whose `opponent` is set."""
    has_contests = False
    """Whether it defines `contest`. Without that, a narration can only be vetoed or cited against."""
    has_second_look = False
    asks_before_rolling = False
    """Whether each of its conflicts between players starts by asking the other to agree."""
    fight_meaning = "Roll with the dice that you have."
    leaves_bystanders_alone = False
    """Whether it promises two things of anyone who has not joined in, which make a move in a crowd much cheaper.

    No move of another's changes their sheet. And their options depend only on that sheet, the settings, the phase,
    the Attribute, who has joined in, and whether they are `heard` or `barred`.
    """

    # Sheets

    @abstractmethod
    def set_field(self, sheet_set: SheetSet[S], sheet: S, name: str, value: str) -> None:
        """Set one of `fields` or `staff_fields`. The creation budget is for `lacks` to judge."""

    @abstractmethod
    def lacks(self, sheet: S, rates: SettingValues) -> list[str]:
        """What keeps a draft from being played."""

    def check_typed(self, name: str, value: str) -> None:  # noqa: B027 - optional
        """Refuse a value that `set_field` would take, but not as its author meant. Templates are not asked."""

    def questions(self) -> Sequence[Question]:
        """How a form asks for each of `fields`."""
        return [
            Question(name, wording.label(name), f"For example: {each}") for name, each in self.fields.items()
        ]

    def answers(self, sheet: S) -> Answers:
        """A sheet as the answers to `questions`. Without them, a form can start only from a template."""
        return {}

    def budget(self, sheet: S, rates: SettingValues) -> Sequence[Tally]:
        """What a form counts as a draft is filled in."""
        return []

    def fit(self, sheet: S, rates: SettingValues) -> None:  # noqa: B027 - optional
        """Bring a fresh template within the current budget."""

    def start(self, sheet: S, rates: SettingValues) -> None:  # noqa: B027 - optional
        """Fill in starting values as a draft enters play."""

    @abstractmethod
    def show_sheet(self, sheet_set: SheetSet[S], sheet: S) -> list[Block]: ...

    @abstractmethod
    def sheet_state(self, sheet_set: SheetSet[S], sheet: S) -> dict[str, object]:
        """This ruleset's fields of `Sayso.Sheet`."""

    def values(self, sheet_set: SheetSet[S], sheet: S) -> Mapping[str, int | str]:
        """What a room's triggers may ask about a sheet."""
        return {}

    def traits(self, sheet_set: SheetSet[S], sheet: S) -> list[str]:
        """The named things that this character can use now."""
        return []

    def epithet(self, sheet: S) -> str:
        """What others see beside the character's name."""
        return ""

    def holders(self, sheet: S) -> set[int]:
        """Other sheets that hold something of this one's. They are loaded and settled together."""
        return set()

    def unfinished(self, sheet_set: SheetSet[S], sheet: S) -> list[str]:
        """What must run its course before the character can be deleted, each as in "has Traits away".

        The set also holds the sheets of those whom they have lately met in conflicts.
        """
        return []

    def has_bonus_against(self, sheet: S, other: S) -> bool:
        """Whether one sheet holds a bonus for a conflict against another."""
        return False

    def wear_prizes(self, sheet_set: SheetSet[S], sheet: S, prizes: Sequence[Prize]) -> None:  # noqa: B027 - optional
        """Make a sheet's prize dice those of the titles that it now holds, oldest first."""

    def inherit(self, sheet_set: SheetSet[S], sheet: S, predecessor: S) -> None:  # noqa: B027 - optional
        """Give a successor the losses of the sheet that left play, but for those that it has been given already."""

    # Time

    def settle(self, sheet_set: SheetSet[S]) -> list[News]:
        """Apply whatever has fallen due by `sheet_set.now`."""
        return []

    def due(self, sheet: S, rates: SettingValues) -> float | None:
        """The game time at which `settle` next has work on this sheet."""
        return None

    def restore(self, sheet_set: SheetSet[S], sheet: S, what: str) -> str:
        """Staff end an absence early. Returns what came back."""
        raise Refusal(f"Nothing on a {self.name} sheet waits to come back. Use 'sheet/set'.")

    # Conflicts

    def awaited(self, table: Table[S, C]) -> list[Person]:
        """Who must answer, in any phase but bidding."""
        return [table.conflict.resisting]

    def bidders(self, table: Table[S, C]) -> Sequence[Person]:
        """Who must be ready before the roll."""
        return [who for who in table.conflict.principals if who != HOUSE]

    @abstractmethod
    def pool(self, table: Table[S, C], side: Side) -> list[Part]:
        """A side's dice, apart from what the room adds."""

    @abstractmethod
    def roll(self, table: Table[S, C]) -> None:
        """Everyone is ready. Roll, then close the conflict or enter another phase."""

    def expire(self, table: Table[S, C]) -> None:
        """The deadline has passed. Apply the phase's default."""
        self.roll(table)

    def release(self, table: Table[S, C]) -> None:  # noqa: B027 - optional
        """The conflict is cancelled. Give back whatever was staked."""

    def partner_move(self, table: Table[S, C], partner: Person) -> Move:
        """What a sparring partner, an opponent or the house does when awaited."""
        return Move("ready")

    def hazard(self, table: Table[S, C], goal: str, dice: int | None) -> None:
        """Open a conflict against the house, with the room's dice if it has any."""
        raise Refusal(f"The house takes no part in {self.name}.")

    def take_on_plot(self, table: Table[S, C], attribute: str, goal: str) -> None:
        """Open a conflict against `table.conflict.plot_dice`, in one of `attributes` if there are any."""
        self.hazard(table, goal, table.conflict.plot_dice)

    def best_of(self, sheet_set: SheetSet[S], sheet: S, attributes: Sequence[str]) -> str:
        """The one of some attributes in which a sheet has most dice."""
        values = self.values(sheet_set, sheet)
        return max(attributes, key=lambda each: int(values.get(each, 0)))

    def last_words(self, sheet: S) -> str:
        """What the player of a sheet that has just left play might narrate, ready worded; empty for no offer."""
        return ""

    def fight_move(self, table: Table[S, C], who: Person) -> Move | None:
        """The next move of a player who has typed `fight`. One that is not allowed just now is not made."""
        return Move("ready")

    def contest(self, table: Table[S, C], attribute: str, version: str, claim: str) -> None:
        """Open a conflict between Acting's version and Resisting's claim. With no attribute, it is in Acting's best."""
        raise Refusal(f"Nothing that is narrated in {self.name} can be challenged.")

    def second_look(self, table: Table[S, C], attribute: str, text: str, first: C | None) -> None:
        """Open the second look at a fact, which reads `text`. `first` is the conflict that wrote it, if one did."""
        raise Refusal(f"There is no second look in {self.name}.")

    def join_second_look(self, table: Table[S, C], who: Person) -> None:
        """Add an objector to a second look that is open."""
        raise Refusal(f"There is no second look in {self.name}.")

    def winners_narration(self, conflict: C) -> str:
        """What the winner of a closed conflict might narrate, ready worded; empty if there is nothing."""
        return ""

    def way_to_challenge(self, target: str, meaning: str) -> Hint:
        """The command that challenges a claim, or where there is none, that shows how else to object."""
        if not self.has_contests and not self.standing_claim():
            return Hint(f"object {target}", meaning)
        attribute = f"/<{self.attribute_word}>" if self.attributes else ""
        return self.hint(f"challenge {target}{attribute} = <your version>", meaning)

    def practice(self, partner: str, sheet: S | None) -> tuple[str, str]:
        """A whole command that starts a bout between this sheet and a sparring partner, and what it does."""
        return self.first_move

    def ways_to_oppose(self, name: str) -> list[tuple[str, str]]:
        """The commands that start a conflict against an opponent, and what each does."""
        return [(self.first_move[0].replace("<name>", name), f"Take on {name}.")]

    def practice_moves(self) -> list[tuple[str, str]]:
        """The commands that take that bout to its roll, and what each does."""
        return [("fight", "Bid what you can, roll, and read the dice.")]

    def standing_claim(self) -> str:
        """What a sparring partner claims when its builder wrote nothing; empty if no pose can be challenged here."""
        return ""

    def stakes(self, conflict: C) -> dict[Side, str]:
        """What each side is after."""
        return conflict.versions

    def question(self, table: Table[S, C]) -> list[Block]:
        """What the prompt should say about the phase, beyond the pools."""
        return []

    @abstractmethod
    def show_rolls(self, conflict: C) -> list[Block]: ...

    def brief_rolls(self, conflict: C) -> list[Block]:
        """The dice in brief, by default with a line for each heading of `show_rolls`."""
        rounds: list[tuple[str, list[str]]] = []
        for block in self.show_rolls(conflict):
            if isinstance(block, Line) and block.style == "heading":
                rounds.append((f"{block.text}: ", []))
            elif isinstance(block, Faces):
                rounds = rounds or [("", [])]
                rounds[-1][1].append(f"{block.label} {' '.join(map(str, block.faces))}")
        return [notice(f"{lead}{'; '.join(pools)}.") for lead, pools in rounds]

    def yet_to_bid(self, table: Table[S, C]) -> dict[Side, int]:
        """The dice that each side which has not bid yet could add. The odds suppose that it will."""
        return {}

    @abstractmethod
    def chance(self, table: Table[S, C]) -> Fraction:
        """That Acting wins with the pools as they stand."""

    @abstractmethod
    def odds(self, table: Table[S, C]) -> Odds: ...

    @abstractmethod
    def odds_between(self, first: int, second: int) -> Odds:
        """For any two numbers of dice, outside a conflict."""

    def prospects(self, mine: S, theirs: S) -> Screen:
        """The chances of the ways in which one character could take on another."""
        raise Refusal(
            f"In {self.name} the odds depend on what is bid. Give two numbers, as in 'odds 4 vs 3'."
        )

    def hint(self, usage: str, meaning: str) -> Hint:
        """A command that starts a conflict, with the choices of its blanks."""
        fields = [
            Field("name", is_someone_here=True),
            Field(self.attribute_word, wording.words(self.attributes)),
        ]
        return Hint(usage, meaning, form(usage, fields))

    def starters(self, others: Mapping[str, S]) -> list[tuple[str, Hint]]:
        """The buttons that start a conflict, each with its label. `others` has the sheets in the scene, by name."""
        hints = [self.hint(*each) for each in (self.first_move, *self.other_moves)]
        return [(each.command.split()[0].capitalize(), each) for each in hints]

    def sheet_controls(self, sheet: S) -> list[tuple[str, Hint]]:
        """The buttons for what a player can do to their own sheet, each with its label."""
        return []

    def unlevelled(self, table: Table[S, C]) -> dict[Side, int]:
        """The number of dice on each side, before invocations."""
        return {
            side: sum(part.dice for part in self.pool(table, side) + table.conflict.added(side))
            for side in SIDES
        }

    def invoked(self, table: Table[S, C], side: Side) -> int:
        """The dice that a side's invocations add, as things stand."""
        if not table.conflict.invocations:
            return 0
        return invoking.counting(table, self.unlevelled(table)).get(side, 0)

    def spend_invocations(self, table: Table[S, C]) -> None:
        """Fix what invocations add to a roll that is about to be made. Doing so twice changes nothing."""
        invoking.spend(table, self.unlevelled(table), float(self.chance(table)))

    def parts(self, table: Table[S, C], side: Side) -> list[Part]:
        """All of a side's dice."""
        parts = self.pool(table, side) + table.conflict.added(side)
        return [*parts, Part("the record", dice)] if (dice := self.invoked(table, side)) else parts

    def size(self, table: Table[S, C], side: Side) -> int:
        return sum(part.dice for part in self.parts(table, side))


type AnyRuleset = Ruleset[Any, Any]
type AnyTable = Table[Any, Any]
