"""An office conflict, from the challenge to the roll."""

from game.clock import when
from game.conflict import SIDES, Part, Person, Side, other
from game.moves import NO_RAISE, Choice, Move, Option, Verb, named_side, only
from game.names import choose
from game.office import bargaining, sheets
from game.office.settings import BURN
from game.office.state import APTITUDES, PERSONAL, OfficeConflict, OfficeSheet, OfficeTable
from game.record import contests
from game.refusal import Refusal
from game.screen import Block, Faces, heading
from game.text import listed, number, sentence


def challenge(table: OfficeTable, aptitude: str, issue: str = "") -> None:
    conflict = table.conflict
    _check_at_work(table, conflict.acting)
    mine = table.sheet(conflict.acting)
    if not conflict.claim:  # no absence or guard shields a narration
        _check_at_work(table, conflict.resisting)
        _guard_the_drained(table)
        mine.drained_by.pop(conflict.resisting.account or 0, None)
    aptitude = choose(aptitude, APTITUDES, "aptitude")
    if aptitude in mine.resting:
        rested = listed((each for each in sheets.realm_of(aptitude) if each not in mine.resting), "or")
        raise Refusal(
            f"{aptitude.title()} rests until you have started a conflict with each of the other three in its realm. "
            f"Use {rested}, or the other realm."
        )
    for key in (key for key, each in mine.committed.items() if each == aptitude):
        raise Refusal(
            f"{aptitude.title()} is in use in conflict {key}, until that is rolled. Use another aptitude."
        )
    mine.committed[conflict.id] = aptitude
    conflict.kind, conflict.attribute = "office", aptitude
    conflict.issue = table.own_words(sentence(issue, "The issue"))
    table.tell(f"{conflict.acting.name} takes on {conflict.resisting.name}, in {aptitude.title()}.")
    table.enter("bidding")


def contest(table: OfficeTable, aptitude: str, version: str, narration: str) -> None:
    """Challenge a narration. With no aptitude, it is in the one where Acting is furthest ahead."""
    contests.set_stakes(table, version, narration)
    mine, theirs = map(table.sheet, table.conflict.principals)

    def lead(aptitude: str) -> int:
        return sheets.dice_against(mine, aptitude, theirs) - sheets.dice_against(theirs, aptitude, mine)

    challenge(table, aptitude or max(sheets.usable(mine) or APTITUDES, key=lead))


def take_on_plot(table: OfficeTable, aptitude: str, goal: str) -> None:
    """A step is outside the cycle of resting aptitudes, since a plot has a cycle of its own."""
    conflict = table.conflict
    _check_at_work(table, conflict.acting)
    conflict.kind, conflict.attribute, conflict.issue = "office", aptitude, goal
    table.tell(f"{conflict.acting.name} takes on plot {conflict.plot}, in {aptitude.title()}.")
    table.enter("bidding")


def _guard_the_drained(table: OfficeTable) -> None:
    acting, resisting = table.conflict.principals
    if safe := bargaining.safe_until(table, resisting, acting):
        table.ask_first(
            f"{resisting.name} has lately lost soul to that player, who can take them on again {when(safe, table.now)}."
        )


def release(table: OfficeTable) -> None:
    """Give back Acting's aptitude, and all the soul that was burned."""
    table.sheet(table.conflict.acting).committed.pop(table.conflict.id, None)
    for who in table.conflict.principals:
        if paid := table.conflict.paid.pop(who.id, 0):
            table.sheet(who).soul += paid


def can_refuse(conflict: OfficeConflict) -> bool:
    """Whether a narrator has yet to take up the challenge to their narration."""
    has_answered = (
        conflict.resisting.id in conflict.moved - conflict.extended or conflict.resisting.id in conflict.ready
    )
    return bool(conflict.claim) and not conflict.rolls and not has_answered


def _check_at_work(table: OfficeTable, who: Person) -> None:
    if away := sheets.absence(table, table.sheet(who)):
        raise Refusal(away)


def pool(table: OfficeTable, side: Side) -> list[Part]:
    """Burned and lent dice are not doubled."""
    conflict = table.conflict
    parts = [_own_dice(table, side)]
    if burned := conflict.burned.get(side):
        parts.append(Part("burned soul", burned))
    lenders = conflict.helpers + conflict.freed
    return parts + [Part(who.name, 1) for who in lenders if conflict.supporters.get(who.id) == side]


def _own_dice(table: OfficeTable, side: Side) -> Part:
    """Nothing is doubled in a step against a plot."""
    conflict = table.conflict
    if conflict.plot and side == "resisting":
        return Part("the plot", conflict.plot_dice)
    mine = table.sheet(conflict.principal(side))
    dice = mine.aptitudes[conflict.attribute]
    if (
        conflict.plot
        or sheets.dice_against(mine, conflict.attribute, table.sheet(conflict.principal(other(side)))) == dice
    ):
        return Part(conflict.attribute.title(), dice)
    return Part(f"{conflict.attribute.title()} doubled to", 2 * dice)


def takes_ties(table: OfficeTable) -> Side | None:
    """Who wins a tie in a conflict. A player does against a plot."""
    return "acting" if table.conflict.plot else tie_winner(*map(table.sheet, table.conflict.principals))


def tie_winner(mine: OfficeSheet, theirs: OfficeSheet) -> Side | None:
    """The higher rank wins a tie."""
    return None if mine.rank == theirs.rank else "acting" if mine.rank > theirs.rank else "resisting"


def roll(table: OfficeTable) -> None:
    conflict, sizes = table.conflict, pool_sizes(table)
    _use_aptitude(table)
    table.note_witnesses()
    conflict.bouts.append(conflict.attribute)
    invoked = conflict.levelled or {}  # the cap on damage leaves these out
    acting, resisting = (
        sum(table.roll(conflict.principal(side), side, sizes[side] + invoked.get(side, 0))) for side in SIDES
    )
    if acting != resisting:
        bargaining.begin(table, "acting" if acting > resisting else "resisting", sizes)
    elif winner := takes_ties(table):
        why = "a tie is enough" if conflict.plot else f"{conflict.principal(winner).name} has the higher rank"
        table.tell(f"Both roll {acting}, and {why}.")
        bargaining.begin(table, winner, sizes)
    else:
        table.tell(
            f"Both roll {acting}, and they are equals. It gets personal: {conflict.resisting.name} picks how."
        )
        conflict.burned, conflict.supporters, conflict.heard, conflict.raised_against = {}, {}, set(), {}
        table.enter("tiebreak")


def _use_aptitude(table: OfficeTable) -> None:
    """Rest Acting's aptitude, once the dice are rolled or someone concedes. A tie-break is outside the cycle."""
    table.sheet(table.conflict.acting).committed.pop(table.conflict.id, None)
    if not table.conflict.bouts and not table.conflict.plot:
        sheets.use(table.sheet(table.conflict.acting), table.conflict.attribute)


def best_tiebreak(table: OfficeTable) -> str:
    aptitudes = table.sheet(table.conflict.resisting).aptitudes
    return max(PERSONAL, key=aptitudes.__getitem__)


def break_tie(table: OfficeTable, aptitude: str) -> None:
    table.conflict.attribute = aptitude
    table.tell(f"The tie-break is in {aptitude.title()}. Extra dice must be given again.")
    table.enter("bidding")


def burnable(table: OfficeTable, who: Person) -> int:
    """Never the last point, and only so much on one roll."""
    burned = table.conflict.burned.get(table.side(who), 0)
    return max(0, min(table.rates[BURN] - burned, table.sheet(who).soul - 1))


def show_rolls(conflict: OfficeConflict) -> list[Block]:
    blocks: list[Block] = []
    for index, aptitude in enumerate(conflict.bouts):
        blocks.append(heading(f"{'Tie-break' if index else 'The roll'}, in {aptitude.title()}"))
        blocks += (
            Faces(each.side, each.faces, f"sum {sum(each.faces)}") for each in conflict.rolls[2 * index :][:2]
        )
    return blocks


class Burn(Verb[OfficeSheet, OfficeConflict]):
    name = "burn"

    def check(self, table: OfficeTable, who: Person) -> None:
        if table.sheet(who).soul <= 1:
            raise Refusal("You cannot burn your last point of soul.")
        if not burnable(table, who):
            raise Refusal(f"At most {table.rates[BURN]} soul can be burned on one roll.")
        if not table.may_raise(who, pool_sizes(table)[other(table.side(who))]):
            raise Refusal(NO_RAISE)

    def offer(self, table: OfficeTable, who: Person) -> Option:
        most = burnable(table, who)
        meaning = f"Add a die for each point of soul, up to {most}, paid win or lose. You have {table.sheet(who).soul}."
        return Option("burn <n>", meaning, [Choice(f"Burn {n}", f"burn {n}") for n in range(1, most + 1)])

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        conflict, side, sheet = table.conflict, table.side(who), table.sheet(who)
        amount = number(move.text, 1, 999, "The soul to burn")
        if amount > (most := burnable(table, who)):
            why = (
                "Nobody can burn their last point"
                if amount >= sheet.soul
                else f"The limit is {table.rates[BURN]} a roll"
            )
            raise Refusal(f"{why}. You can burn up to {most} now.")
        sheet.soul -= amount
        conflict.burned[side] = conflict.burned.get(side, 0) + amount
        conflict.paid[who.id] = conflict.paid.get(who.id, 0) + amount
        conflict.raised_against[who.id] = pool_sizes(table)[other(side)]
        table.pools_changed()
        table.tell(f"{who.name} burns {amount} soul, and has {sheet.soul} left.")


class Support(Verb[OfficeSheet, OfficeConflict]):
    name = "support"
    for_bystanders = True

    def check(self, table: OfficeTable, who: Person) -> None:
        if table.conflict.side_of(who):
            raise Refusal("This is your own conflict. Add dice with 'burn <n>'.")
        _check_at_work(table, who)
        if who.id in table.conflict.supporters:
            raise Refusal("You have lent your one die already.")

    def offer(self, table: OfficeTable, who: Person) -> Option:
        choices = [
            Choice(f"Support {each.name}", f"support {each.name}") for each in table.conflict.principals
        ]
        return Option("support <name>", "Lend a side one die. If it loses, you lose the same soul.", choices)

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        side = named_side(table, move.target or move.text)
        table.join(who)
        table.conflict.supporters[who.id] = side
        table.pools_changed()
        table.tell(f"{who.name} lends a die to {table.conflict.principal(side).name}.")


class PickTiebreak(Verb[OfficeSheet, OfficeConflict]):
    name = "counter"
    phases = ("tiebreak",)

    def check(self, table: OfficeTable, who: Person) -> None:
        only(table, who, table.conflict.resisting)

    def offer(self, table: OfficeTable, who: Person) -> Option:
        aptitudes = table.sheet(who).aptitudes
        choices = [Choice(f"{each.title()} {aptitudes[each]}", f"counter {each}") for each in PERSONAL]
        return Option(
            "counter <aptitude>", f"Pick one of {listed((each.label for each in choices), 'or')}.", choices
        )

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        break_tie(table, choose(move.text, PERSONAL, "personal aptitude"))


class RefuseChallenge(Verb[OfficeSheet, OfficeConflict]):
    name = "refuse"

    def check(self, table: OfficeTable, who: Person) -> None:
        if table.side(who) != "resisting" or not can_refuse(table.conflict):
            raise Refusal("Only a challenge to your narration can be refused, before you have taken it up.")

    def offer(self, table: OfficeTable, who: Person) -> Option:
        return Option("refuse", "Withdraw your narration, at no cost. Silence does the same.")

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        release(table)
        contests.withdraw(table)


class Concede(Verb[OfficeSheet, OfficeConflict]):
    name = "concede"
    is_minor = True

    def offer(self, table: OfficeTable, who: Person) -> Option:
        if table.conflict.plot:
            return Option("concede", "Call it off, at no cost.")
        return Option(
            "concede",
            f"Lose now, for at most {bargaining.cap(pool_sizes(table))} soul, and free your supporters.",
        )

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        if table.conflict.plot:
            release(table)
            table.tell(f"{who.name} calls it off.")
            table.close("called off")
            return
        sizes = pool_sizes(table)
        _use_aptitude(table)
        table.free_helpers()
        table.tell(f"{who.name} concedes.")
        bargaining.begin(table, other(table.side(who)), sizes)


def pool_sizes(table: OfficeTable) -> dict[Side, int]:
    return {side: sum(part.dice for part in pool(table, side) + table.conflict.added(side)) for side in SIDES}
