"""Everything the rules may see and change while a conflict is played."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from game import house
from game.conflict import Conflict, Person, Phase, Quote, Roll, Side
from game.dice import Dice
from game.onlookers import Onlooker
from game.refusal import Refusal
from game.sheet import Sheet, SheetSet
from game.text import sentence


@dataclass(kw_only=True)
class Table[S: Sheet, C: Conflict](SheetSet[S]):
    conflict: C
    dice: Dice
    real: float
    """Real time, on a clock that stands still while the server is down."""
    onlookers: dict[int, int] = field(default_factory=dict)
    """The sheet of each character in the room who has not joined in."""
    attentive: list[Person] = field(default_factory=list)
    """Those in the room, other than the principals, who typed something lately."""
    barred: dict[int, str] = field(default_factory=dict)
    """Why a character may not join in."""
    exits: dict[int, list[str]] = field(default_factory=dict)
    """The exits that each principal could leave by."""
    is_reminding: bool = False
    """Those who are awaited have just been reminded of the deadline."""
    told_before_roll: int | None = None
    """How long the journal was when dice were first rolled on this table."""
    apart: dict[int, Onlooker[S]] = field(default_factory=dict)
    """The bystanders whose sheets are only to be read, and so are not among `sheets`."""
    established: frozenset[int] = frozenset()
    """The principals whose accounts are older than `guard.newcomer`. A new sheet cannot lend against them."""
    facts_to_invoke: Callable[[Person], Mapping[int, str]] = lambda who: {}
    """Finds a few facts that a principal might invoke, by number."""

    @property
    def is_slow(self) -> bool:
        return self.conflict.pace == "slow"

    @property
    def step(self) -> int:
        """The real time allowed for a phase."""
        return self.rates[house.SLOW if self.is_slow else house.STEP]

    def find_sheet(self, who: Person) -> S | None:
        if onlooker := self.apart.get(who.id):
            return onlooker.sheet
        return self.sheets.get(self.conflict.seats.get(who.id) or self.onlookers.get(who.id, 0))

    def sheet(self, who: Person) -> S:
        sheet = self.find_sheet(who)
        if sheet is None:
            raise Refusal("You need a sheet for that. Type 'chargen/quick' to get one now.")
        return sheet

    def sheet_age(self, who: Person) -> float:
        """For how long someone's sheet has been in play. Sparring does no harm, so there every sheet is old."""
        return math.inf if self.conflict.sparring else self.real - self.sheet(who).started

    def side(self, who: Person) -> Side:
        """The side that a principal leads."""
        side = self.conflict.side_of(who)
        if side is None:
            conflict = self.conflict
            raise Refusal(f"Only {conflict.acting.name} and {conflict.resisting.name} can do that.")
        return side

    def tell(self, event: str) -> None:
        """Write an event in the journal. Everyone watching is told."""
        self.conflict.journal.append(event)

    def quote(self, who: Person, text: str) -> str:
        """Note that a player has written something that the journal will repeat, and return it."""
        self.conflict.quotes.append(Quote(who.account, self.own_words(text)))
        return text

    def own_words(self, text: str) -> str:
        """Return words that a player would show the other side, unless a block stands between them."""
        if text and self.conflict.is_across_block:
            raise Refusal("A block stands between the two sides, so you can add no words of your own.")
        return text

    def tell_how(self, who: Person, how: str) -> None:
        """Write a player's line of story about their move, if they gave one."""
        if how := sentence(how, "How you do it"):
            self.conflict.story.append(entry := f"How {who.name} does it: {self.quote(who, how)}")
            self.tell(entry)

    def ask_first(self, guard: str) -> None:
        """Let an opening conflict past a guard only if Resisting will agree. An opponent never does."""
        if not self.conflict.resisting.is_player:
            raise Refusal(guard)
        self.conflict.guard = guard

    def may_raise(self, who: Person, theirs: int) -> bool:
        """Whether someone may add dice, when the other side has added so many.

        Each raise gives a slow conflict another day, so there a second one must answer the other side's.
        """
        conflict = self.conflict
        return not self.is_slow or bool(conflict.rolls_at) or conflict.raised_against.get(who.id) != theirs

    def note_witnesses(self) -> None:
        """Note, at the roll, the bystanders who had the chance to join in."""
        self.conflict.witnesses = [
            who.id
            for who in self.attentive
            if who.id in self.conflict.heard or (self.find_sheet(who) and who.id not in self.barred)
        ]

    def cost(self, event: str) -> None:
        """Note a lasting consequence, for the result."""
        self.conflict.aftermath.append(event)

    def roll(self, who: Person, label: str, amount: int) -> tuple[int, ...]:
        faces = tuple(next(self.dice) for _ in range(amount))
        if self.told_before_roll is None:
            self.told_before_roll = len(self.conflict.journal)
        if faces:
            self.conflict.rolls.append(Roll(who.name, label, faces))
        return faces

    def enter(self, phase: Phase) -> None:
        """Begin a phase, or a new question within one, with a full step to answer in."""
        conflict = self.conflict
        conflict.phase = phase
        conflict.deadline = max(self.real + self.step, conflict.not_before)
        conflict.reminded = False
        conflict.ready.clear()
        if phase == "bidding":
            conflict.levelled = None
            conflict.support_until = self.real + self.rates[house.SLOW if self.is_slow else house.SUPPORT]
        if conflict.rolls_at and phase == "bidding":
            conflict.deadline = conflict.support_until = conflict.rolls_at
        elif conflict.rolls_at:  # half of what is left is kept for bidding
            conflict.deadline = min(conflict.deadline, (self.real + conflict.rolls_at) / 2)

    def pools_changed(self) -> None:
        """Make everyone unready, and leave time to answer: a tenth of a step, or in a slow scene a whole one."""
        conflict = self.conflict
        conflict.ready.clear()
        if not conflict.rolls_at:
            to_answer = self.step if self.is_slow else self.step / 10
            conflict.deadline = max(conflict.deadline, self.real + to_answer)

    def join(self, who: Person) -> None:
        """Seat a bystander who helps."""
        conflict = self.conflict
        if not conflict.involves(who):
            conflict.seats[who.id] = self.sheet(who).id
            conflict.helpers.append(who)
        conflict.heard.add(who.id)

    def free_helpers(self) -> None:
        """Let the helpers go before the close, once they have nothing more at stake."""
        conflict = self.conflict
        for who in conflict.helpers:
            del conflict.seats[who.id]
        conflict.freed, conflict.helpers = conflict.freed + conflict.helpers, []

    def close(self, outcome: str) -> None:
        conflict = self.conflict
        conflict.phase = "closed"
        conflict.outcome = outcome
        conflict.offered.clear()
        if conflict.winner is not None and outcome != "cancelled":
            for who in conflict.at_risk:
                if sheet := self.find_sheet(who):
                    sheet.played = True
