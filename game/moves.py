"""Moves, the verbs that make them, and the verbs that every ruleset has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import force_setattr

from game import forms
from game.clock import roughly
from game.conflict import Conflict, Person, Phase, Side
from game.names import pick
from game.refusal import Refusal
from game.sheet import Sheet
from game.table import Table

NO_RAISE = "In a slow conflict you can raise only after the other side's pool has changed. Type 'ready'."


@dataclass(frozen=True)
class Move:
    """What a player typed: `support Ann = Van` is Move("support", "Van", "Ann")."""

    verb: str
    text: str = ""
    target: str = ""
    how: str = ""
    """A line of story that goes with it."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """One way to fill in an option. A command that ends in a space wants the player's own words."""

    label: str
    command: str
    form: forms.Form = ()
    trait: str = ""
    """The Trait on the player's sheet that it bids, so that a client can offer it there too."""

    def __post_init__(self) -> None:
        if self.command.endswith(" ") and not self.form:
            force_setattr(self, "form", (self.command, forms.Field("your words")))


class Option(Struct, frozen=True):
    """A move that a player may make now. Prompts, buttons and GMCP are all drawn from these."""

    usage: str
    meaning: str
    choices: Sequence[Choice] = ()
    explanation: str = ""
    """What to say beside buttons for the choices, where `meaning` lists them or says what to type."""
    replaces_question: bool = False
    """The choices say all that the ruleset's question does."""


class Verb[S: Sheet, C: Conflict](ABC):
    """One kind of move: when it is allowed, how it is offered, and what it does."""

    name: str
    phases: tuple[Phase, ...] = ("bidding",)
    for_bystanders = False
    is_minor = False
    """A prompt names it without explaining it, since no conflict needs it to be finished."""

    def check(self, table: Table[S, C], who: Person) -> None:  # noqa: B027 - most verbs add nothing
        """Refuse if this person cannot use the verb now, whatever they would give it."""

    def is_offered(self, table: Table[S, C], who: Person) -> bool:
        """Whether a verb that is allowed is also worth offering."""
        return True

    @abstractmethod
    def offer(self, table: Table[S, C], who: Person) -> Option: ...

    @abstractmethod
    def play(self, table: Table[S, C], who: Person, move: Move) -> None: ...


class Ready[S: Sheet, C: Conflict](Verb[S, C]):
    name = "ready"

    def check(self, table: Table[S, C], who: Person) -> None:
        if who.id in table.conflict.ready:
            raise Refusal("You are ready already. The dice roll when everyone else is.")

    def offer(self, table: Table[S, C], who: Person) -> Option:
        return Option("ready", "Roll with the dice as they stand.")

    def play(self, table: Table[S, C], who: Person, move: Move) -> None:
        table.conflict.ready.add(who.id)
        if who.id not in table.conflict.fighting:
            table.tell(f"{who.name} is ready.")


class Pass[S: Sheet, C: Conflict](Verb[S, C]):
    name = "pass"
    phases: tuple[Phase, ...] = ("consent", "attribute", "bidding")
    for_bystanders = True

    def check(self, table: Table[S, C], who: Person) -> None:
        if table.conflict.side_of(who):
            raise Refusal("Passing is for bystanders. Type 'ready' when you have nothing to add.")
        if who.id in table.conflict.heard:
            raise Refusal("The roll is not waiting for you.")

    def offer(self, table: Table[S, C], who: Person) -> Option:
        this_one = Choice("Stay out", f"pass {table.conflict.acting.name}")
        return Option("pass", "Stay out of it, so the roll need not wait for you.", [this_one])

    def play(self, table: Table[S, C], who: Person, move: Move) -> None:
        table.conflict.heard.add(who.id)
        table.tell(f"{who.name} stays out of it.")


class Extend[S: Sheet, C: Conflict](Verb[S, C]):
    name = "extend"
    is_minor = True
    phases = ("consent", "attribute", "bidding", "tiebreak", "aftermath")

    def check(self, table: Table[S, C], who: Person) -> None:
        if table.conflict.rolls_at:
            raise Refusal("A second look rolls when its time ends, and cannot be extended.")
        if who.id in table.conflict.extended:
            raise Refusal("You have used your one extension in this conflict.")

    def offer(self, table: Table[S, C], who: Person) -> Option:
        return Option("extend", f"Add {roughly(table.step)}, once.")

    def play(self, table: Table[S, C], who: Person, move: Move) -> None:
        conflict = table.conflict
        conflict.extended.add(who.id)
        conflict.deadline += table.step
        conflict.reminded = False
        table.tell(f"{who.name} extends the deadline by {roughly(table.step)}.")


def named_side[S: Sheet, C: Conflict](table: Table[S, C], typed: str) -> Side:
    """The side whose principal a helper named."""
    return table.side(pick(typed, table.conflict.principals, lambda each: each.name, "side"))


def only[S: Sheet, C: Conflict](table: Table[S, C], who: Person, awaited: Person) -> None:
    """Refuse a move out of turn."""
    if who.id != awaited.id:
        raise Refusal(f"It is {awaited.name}'s turn to answer.")
