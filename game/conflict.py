"""The state of a conflict, as far as all rulesets share it."""

from typing import Literal

from msgspec import Struct

from game.screen import Colour

type Side = Literal["acting", "resisting"]
type Phase = Literal["consent", "attribute", "bidding", "tiebreak", "aftermath", "closed"]
type Margin = Literal["basic", "critical", "total"]
type Pace = Literal["live", "slow"]

SIDES: tuple[Side, Side] = ("acting", "resisting")


def other(side: Side) -> Side:
    return "resisting" if side == "acting" else "acting"


class Person(Struct, frozen=True, eq=False):
    """A character. The name is kept as text, so that history outlives them."""

    id: int
    name: str
    account: int | None = None

    @property
    def is_player(self) -> bool:
        """Sparring partners, opponents and the house have no account, and answer at once."""
        return self.account is not None

    def as_player(self) -> "Player":
        """This character, who is known to have an account."""
        assert self.account is not None
        return Player(self.id, self.name, self.account)

    def __eq__(self, other: object) -> bool:
        """A `Player` equals the `Person` that a stored conflict has for them."""
        return isinstance(other, Person) and (self.id, self.name, self.account) == (
            other.id,
            other.name,
            other.account,
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.id)


class Player(Person, frozen=True, eq=False):
    """A character whom somebody plays, and who therefore has an account."""

    account: int


HOUSE = Person(0, "house")


def called(who: Person) -> str:
    """Someone's name, at the start of a sentence."""
    return "The house" if who == HOUSE else who.name


class Roll(Struct, frozen=True):
    side: str
    label: str
    faces: tuple[int, ...]


class Bonus(Struct, frozen=True):
    """Dice that a room adds to a side, in some Attributes or, with none named, in any."""

    side: Side
    dice: int
    reason: str
    attributes: tuple[str, ...] = ()


class Verdict(Struct, frozen=True):
    """A version of events for the ledger, and how long it is locked."""

    text: str
    lock: int


class Claim(Struct, frozen=True):
    """The narration, pose or emit that a conflict is over."""

    id: int
    is_narration: bool


class Flight(Struct, frozen=True):
    """A character must leave by an exit, once the move that says so is saved."""

    character: int
    exit: str


class Quote(Struct, frozen=True):
    """A player's words that the journal repeats."""

    account: int | None
    text: str


class Digest(Struct, frozen=True):
    """Shorter ways to tell some sentences of a result that are all about one sheet."""

    sheet: int
    replaces: tuple[str, ...]
    own: str
    """For that sheet's player."""
    others: str


class Invocation(Struct):
    """A fact that a side has invoked. It is spent only if it counts at the roll."""

    side: Side
    fact: int
    is_spent: bool = False


class Prospect(Struct, frozen=True):
    """How a conflict stood at its roll, for the figures by which staff tune a game."""

    favourite: float
    """The chance of the side that was more likely to win."""
    could_invoke: bool
    """One side had fewer dice, and still had an invocation."""
    is_newcomers: bool
    """Acting's sheet was under two weeks old."""


class Conflict(Struct, kw_only=True):
    """The stored document. A ruleset's subclass gives each of its own fields a default."""

    version: int = 1
    id: int
    seed: str
    commitment: str
    """As it was shown at the opening."""
    acting: Person
    resisting: Person
    starter: int
    """The character who began it. Usually Acting; a DM who calls for a roll is not."""
    sparring: bool = False
    depth: int = 0
    """How long the chain of triggers that opened it is, if any did."""
    kind: str = ""
    attribute: str = ""
    phase: Phase = "bidding"
    seats: dict[int, int] = {}
    """The id of the sheet that each character plays with."""
    helpers: list[Person] = []
    freed: list[Person] = []
    """Helpers who were let go before the close."""
    bonuses: list[Bonus] = []
    invocations: list[Invocation] = []
    levelled: dict[Side, int] | None = None
    """The dice that invocations added, once the roll has fixed that."""
    prospect: Prospect | None = None
    plot: int | None = None
    """The plot in which it is a step. Resisting is then the house."""
    plot_dice: int = 0
    changed_at: int = 0
    """The length of the journal after the last move that did more than make someone ready."""
    terms_at: int = 0
    """Likewise, after the last that changed its Attribute or its stakes."""
    called: list[int] = []
    """The groups that have been called to help."""
    unannounced: list[Bonus] = []
    """Those of the bonuses that have not applied yet, since they are for other Attributes."""

    pace: Pace = "live"
    was_slow: bool = False
    """It has had the extra time that a change to a slow pace gives, which it gets only once."""
    not_before: float = 0
    """No phase ends earlier. It protects a player who was away when the pace quickened."""
    offered: dict[int, list[str]] = {}
    """The verbs that each player was last told that they could use."""
    deadline: float = 0
    reminded: bool = False
    support_until: float = 0
    ready: set[int] = set()
    heard: set[int] = set()
    """Bystanders who have acted or passed."""
    extended: set[int] = set()
    moved: set[int] = set()
    fighting: set[int] = set()
    """Those who have typed `fight`, whose plain moves are made for them."""
    raised_against: dict[int, int] = {}
    """For each principal who has added dice, how many the other side had added by then."""
    guard: str = ""
    """The guard that would have stopped it, while Resisting has yet to say whether it may go ahead."""
    resumes: Phase = "bidding"
    """The phase that it enters if they agree."""
    is_across_block: bool = False
    """A block stands between the two sides, so neither may add words of their own."""

    rolls: list[Roll] = []
    journal: list[str] = []
    story: list[str] = []
    """The entries of the journal in which a player says how they make a move."""
    quotes: list[Quote] = []
    """Whose words are in it, beyond the present stakes."""
    winner: Side | None = None
    margin: Margin | None = None
    outcome: str = ""
    """How it ended, in a word or two: decided, conceded, lapsed and so on."""
    aftermath: list[str] = []
    """What it cost, sentence by sentence."""
    digests: list[Digest] = []
    verdict: Verdict | None = None
    fact: int | None = None
    flights: list[Flight] = []
    unreleased: bool = False
    """It was cancelled while its ruleset was removed, so its stakes are given back when the ruleset returns."""
    claim: Claim | None = None
    versions: dict[Side, str] = {}
    """What each side would have written into the ledger."""
    appeals: int | None = None
    """The fact at which it is the second look."""
    rolls_at: float = 0
    """The real time of a second look's roll, which nothing moves."""
    objectors: list[int] = []
    """Everyone who has denied the fact in a second look. Acting is the one who has bid most."""
    barred_accounts: list[int] = []
    """Those that took a side over the fact before its second look."""
    witnesses: list[int] = []
    """The bystanders who had the chance to speak up before the dice were rolled."""

    @property
    def closed(self) -> bool:
        return self.phase == "closed"

    @property
    def is_against_opponent(self) -> bool:
        """Whether it is real, and Resisting is a non-player character. An opponent is never Acting."""
        return self.resisting.id < 0 and not self.sparring

    @property
    def principals(self) -> tuple[Person, Person]:
        return self.acting, self.resisting

    @property
    def people(self) -> list[Person]:
        return [*self.principals, *self.helpers]

    @property
    def at_risk(self) -> list[Person]:
        """Those whose sheets are in play."""
        return self.people

    @property
    def has_bids(self) -> bool:
        """Whether anyone has staked something."""
        return False

    @property
    def drawn(self) -> int:
        return sum(len(roll.faces) for roll in self.rolls)

    def principal(self, side: Side) -> Person:
        return self.acting if side == "acting" else self.resisting

    def side_of(self, who: Person) -> Side | None:
        """The side that this person leads, if they are a principal."""
        if who.id == self.acting.id:
            return "acting"
        return "resisting" if who.id == self.resisting.id else None

    def involves(self, who: Person) -> bool:
        return any(each.id == who.id for each in self.people)

    def has_won(self, who: Person) -> bool:
        return self.winner is not None and self.winner == self.side_of(who)

    def added(self, side: Side) -> "list[Part]":
        """The dice that the room gives a side."""
        return [
            Part(bonus.reason, bonus.dice)
            for bonus in self.bonuses
            if bonus.side == side and (not bonus.attributes or self.attribute in bonus.attributes)
        ]


class Part(Struct, frozen=True):
    """Some of a side's dice, and where they come from."""

    label: str
    dice: int
    colour: Colour = ""
