"""Bidding, supporting and lending: the same in narrative conflicts, heists and combats."""

from game import newcomers, wording
from game.clock import when
from game.conflict import SIDES, Person, Phase, Side, other
from game.moves import NO_RAISE, Choice, Move, Option, Ready, Verb, named_side
from game.refusal import Refusal
from game.rocket import versions
from game.rocket.holdings import Holding, find, holdings, split
from game.rocket.rolling import MOST_NAMED
from game.rocket.state import ATTRIBUTES, Bid, RocketConflict, RocketSheet, RocketTable, Use
from game.text import bare, listed


def in_hand(table: RocketTable, who: Person) -> list[Holding]:
    return holdings(table, table.find_sheet(who))


def biddable(table: RocketTable, who: Person) -> list[Holding]:
    governed = holdings(table, table.find_sheet(who), table.conflict.attribute)
    return [each for each in governed if _is_free(table, who, each)]


def best_attribute(table: RocketTable, who: Person) -> str:
    """The Attribute in which someone has most Traits ready. A tie goes to the conflict's own."""
    ready = [each.trait.attribute for each in in_hand(table, who) if _is_free(table, who, each)]
    return max(ATTRIBUTES, key=lambda each: (ready.count(each), each == table.conflict.attribute))


def _side_bid_for(conflict: RocketConflict, who: Person) -> Side | None:
    """The side for which someone may bid as many Traits as they like."""
    return "acting" if who.id in conflict.objectors else conflict.side_of(who)


def _their_bids(conflict: RocketConflict, who: Person) -> int:
    return sum(bid.side != _side_bid_for(conflict, who) for bid in conflict.bids)


def raisable(table: RocketTable, who: Person) -> list[Holding]:
    """What a principal could bid now. A loan can be bid whenever it arrives."""
    traits = biddable(table, who)
    if table.may_raise(who, _their_bids(table.conflict, who)):
        return traits
    return [each for each in traits if each.via == "borrowed"]


def _is_defending_a_fact(conflict: RocketConflict, who: Person) -> bool:
    """Whether someone is the author in a second look, whose bids are only noted and never staked."""
    return bool(conflict.appeals) and who.id == conflict.resisting.id


def _is_in_defence(conflict: RocketConflict, who: Person, holding: Holding) -> bool:
    labels = [*conflict.bid_before, *(bid.label for bid in conflict.bids if bid.bidder == who.id)]
    return _is_defending_a_fact(conflict, who) and holding.label in labels


def check_can_open(table: RocketTable) -> None:
    """Refuse a conflict in an Attribute where Acting, who must bid, has nothing to."""
    who = table.conflict.acting
    if biddable(table, who):
        return
    ready = {each.trait.attribute for each in in_hand(table, who) if _is_free(table, who, each)}
    others = listed(wording.label(each) for each in ATTRIBUTES if each in ready)
    raise Refusal(
        f"You must bid at least one Trait, and have no {wording.label(table.conflict.attribute)} Trait ready, so "
        f"nothing was started. {f'You have some in {others}.' if others else 'Your sheet says when they return.'}"
    )


def _is_free(table: RocketTable, who: Person, holding: Holding) -> bool:
    """Whether a Trait could go into this conflict. One staked in another can, but only to resist a heist or a combat."""
    conflict, trait = table.conflict, holding.trait
    if conflict.appeals and _is_in_defence(conflict, who, holding):
        return False
    if holding.status == "ready":
        return trait.use is None or trait.use.conflict == conflict.id  # a loan is for one conflict
    is_resisting = conflict.kind != "narrative" and conflict.side_of(who) == "resisting"
    is_theirs = holding.via != "borrowed" and (holding.via != "stolen" or holding.until is not None)
    return (
        holding.status == "staked"
        and is_resisting
        and is_theirs
        and not trait.spoil
        and not trait.use_in(conflict.id)
    )


def lendable(table: RocketTable, who: Person) -> list[Holding]:
    return [each for each in biddable(table, who) if each.trait.equipment and not each.via]


def stake(table: RocketTable, who: Person, side: Side, holding: Holding) -> None:
    """Put one Trait in a side's pool."""
    conflict = table.conflict
    versions.drop_rewordings(table)
    use = Use(conflict.id, table.sheet(who).id, side, bid=True, stolen=holding.via == "stolen")
    if not _is_defending_a_fact(conflict, who):
        holding.trait.set_use(conflict.id, use)
    helping = (conflict.side_of(who) is None or who.id in conflict.objectors) and not holding.via
    conflict.bids.append(Bid(side, who.id, f"{who.name}'s {holding.label}" if helping else holding.label))
    if who.id in conflict.objectors:
        _take_the_lead(table, who)
    table.pools_changed()


def _take_the_lead(table: RocketTable, who: Person) -> None:
    """Make an objector Acting, if they have now bid more than Acting has."""
    conflict = table.conflict
    if conflict.dice_bid(who.id) > conflict.dice_bid(conflict.acting.id):
        conflict.helpers = [conflict.acting if each.id == who.id else each for each in conflict.helpers]
        conflict.acting = who


def accept_attribute(table: RocketTable, who: Person) -> None:
    """Resisting's first bid or `ready` also agrees to the Attribute."""
    if table.conflict.phase == "attribute":
        table.tell(f"{who.name} agrees to {wording.label(table.conflict.attribute)}.")
        table.enter("bidding")


def _check_attribute_is_theirs_to_accept(table: RocketTable, who: Person) -> None:
    conflict = table.conflict
    if conflict.phase == "attribute" and (conflict.countered or conflict.side_of(who) != "resisting"):
        awaited = conflict.acting if conflict.countered else conflict.resisting
        raise Refusal(f"Bidding opens once {awaited.name} has answered about the Attribute.")


def _usable(table: RocketTable, who: Person, typed: str) -> Holding:
    """The Trait that was named, if it can go into this conflict."""
    holding = find(typed, in_hand(table, who), biddable(table, who))
    name, governing = holding.label, table.conflict.attribute
    if holding.trait.attribute != governing:
        raise Refusal(
            f"{name} is {wording.label(holding.trait.attribute)}, and this conflict is {wording.label(governing)}."
        )
    if _is_free(table, who, holding):
        return holding
    is_staked_here = holding.status == "staked" and holding.trait.use_in(table.conflict.id)
    if is_staked_here or _is_in_defence(table.conflict, who, holding):
        raise Refusal(f"{name} is bid already. A Trait can be bid only once.")
    if holding.status in ("staked", "ready") and (use := holding.trait.use):
        raise Refusal(
            f"{name} is {'staked in' if use.bid else 'lent for'} conflict {use.conflict}, until that ends."
        )
    back = f" It returns {when(holding.returns, table.now)}." if holding.returns else ""
    raise Refusal(f"{name} is {holding.status}.{back}")


def _help(table: RocketTable, who: Person, move: Move, usage: str) -> Side:
    """Take a helper's side."""
    conflict = table.conflict
    if not move.target or not move.text:
        raise Refusal(f"Say whom you are helping and with what: '{usage}'.")
    side = named_side(table, move.target)
    if conflict.sides.setdefault(who.id, side) != side:
        backed = conflict.principal(conflict.sides[who.id]).name
        raise Refusal(f"You are on {backed}'s side, and can help one side only.")
    table.join(who)
    return side


def _sides_to_help(table: RocketTable, who: Person) -> list[Side]:
    """Both sides, or the one that a helper has taken."""
    return [side for side in SIDES if table.conflict.sides.get(who.id, side) == side]


def _sides_to_lend_to(table: RocketTable, who: Person) -> list[Side]:
    sides = _sides_to_help(table, who)
    if not newcomers.is_new(table.sheet_age(who), table.rates):
        return sides
    return [side for side in sides if table.conflict.principal(other(side)).id not in table.established]


def _check_may_lend(table: RocketTable, who: Person, *sides: Side) -> None:
    """Refuse a new sheet, unless one of these sides faces an account that is new too."""
    if set(sides).isdisjoint(_sides_to_lend_to(table, who)):
        newcomers.check(table.sheet_age(who), table.rates, "lend against an older account")


def _offer_help(
    table: RocketTable, sides: list[Side], verb: str, traits: list[Holding], lead: str = ""
) -> list[Choice]:
    names = [table.conflict.principal(side).name for side in sides]
    return [
        Choice(f"{lead}{each.label} for {name}", f"{verb} {name} = {each.label}")
        for name in names
        for each in traits
    ]


def _labels(traits: list[Holding]) -> str:
    return ", ".join(each.label for each in traits)


class BidTraits(Verb[RocketSheet, RocketConflict]):
    name = "bid"
    phases = ("attribute", "bidding")
    for_bystanders = True  # so that they hear about `support`

    def check(self, table: RocketTable, who: Person) -> None:
        if _side_bid_for(table.conflict, who) is None:
            raise Refusal("Only the two sides bid. Back one of them with 'support <name> = <trait>'.")
        _check_attribute_is_theirs_to_accept(table, who)
        if not biddable(table, who):
            governing = wording.label(table.conflict.attribute)
            raise Refusal(
                f"You have no {governing} Trait left to bid: each can be bid only once, in one conflict."
            )
        if not raisable(table, who):
            raise Refusal(NO_RAISE)

    def offer(self, table: RocketTable, who: Person) -> Option:
        traits = raisable(table, who)
        choices = [Choice(each.label, f"bid {each.label}", trait=each.label) for each in traits]
        risk = (
            "You cannot lose them."
            if _is_defending_a_fact(table.conflict, who)
            else "If you lose, they are away for a while."
        )
        return Option(
            "bid <trait>, ...",
            f"Add a die for each of {_labels(traits)}; or 'bid all'. {risk}",
            [*choices, Choice("All", "bid all")] if len(choices) > 1 else choices,
            f"Each Trait that you bid adds a die. {risk}",
        )

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        versions.accept(table, who)
        accept_attribute(table, who)
        conflict, allowed = table.conflict, [each.label for each in raisable(table, who)]
        side = _side_bid_for(conflict, who)
        assert side
        if bare(move.text) == "all":
            names = allowed
        else:
            names = split(move.text, in_hand(table, who), "bid <trait>, <trait>")
        staked = []
        for name in names:
            staked.append(holding := _usable(table, who, name))
            if holding.label not in allowed:
                raise Refusal(NO_RAISE)
            stake(table, who, side, holding)
        if any(each.via != "borrowed" for each in staked):
            conflict.raised_against[who.id] = _their_bids(conflict, who)
        if who.id in conflict.fighting and len(staked) > MOST_NAMED:
            table.tell(f"{who.name} bids {len(staked)} Traits.")
        else:
            table.tell(f"{who.name} bids {listed(each.label for each in staked)}.")


class ReadyToRoll(Ready[RocketSheet, RocketConflict]):
    phases: tuple[Phase, ...] = ("attribute", "bidding")

    def check(self, table: RocketTable, who: Person) -> None:
        _check_attribute_is_theirs_to_accept(table, who)
        if table.side(who) == "acting" and not table.conflict.has_bid(who.id):
            raise Refusal("You started this, so you must bid at least one Trait first, or 'concede'.")
        super().check(table, who)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        versions.accept(table, who)
        accept_attribute(table, who)
        super().play(table, who, move)


class Support(Verb[RocketSheet, RocketConflict]):
    """A bystander backs one side with a single Trait."""

    name = "support"
    for_bystanders = True
    usage = "support <name> = <trait>"

    def check(self, table: RocketTable, who: Person) -> None:
        if _side_bid_for(table.conflict, who):
            raise Refusal("This is your own conflict. Add dice with 'bid <trait>'.")
        table.sheet(who)
        if table.conflict.has_bid(who.id):
            raise Refusal("You have already bid your one Trait. You can still lend Equipment.")
        if not biddable(table, who):
            raise Refusal(f"You have no {wording.label(table.conflict.attribute)} Trait ready to bid.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        traits = biddable(table, who)
        meaning = f"Add one die to a side, and share its fate, with one of {_labels(traits)}."
        explanation = "Add one die to a side, with one Trait. If that side loses, it is away for a while."
        choices = _offer_help(table, _sides_to_help(table, who), self.name, traits)
        return Option(self.usage, meaning, choices, explanation)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        side = _help(table, who, move, self.usage)
        name, *more = split(move.text, in_hand(table, who), self.usage)
        if more:
            raise Refusal("A supporter bids one Trait only. Name just one.")
        holding = _usable(table, who, name)
        stake(table, who, side, holding)
        table.tell(f"{who.name} supports {table.conflict.principal(side).name} with {holding.label}.")


class Lend(Verb[RocketSheet, RocketConflict]):
    """A bystander hands Equipment to a principal, who may bid it as their own."""

    name = "lend"
    for_bystanders = True
    usage = "lend <name> = <equipment>, ..."

    def check(self, table: RocketTable, who: Person) -> None:
        if table.conflict.side_of(who):
            raise Refusal("Only bystanders lend. Add your Equipment with 'bid <trait>'.")
        table.sheet(who)
        _check_may_lend(table, who, *SIDES)
        if not lendable(table, who):
            raise Refusal(
                f"You have no {wording.label(table.conflict.attribute)} Equipment of your own to lend."
            )

    def offer(self, table: RocketTable, who: Person) -> Option:
        pieces = lendable(table, who)
        meaning = f"Let a side bid your {_labels(pieces)}."
        explanation = "Hand a side your Equipment. It adds a die only if they bid it."
        choices = _offer_help(table, _sides_to_lend_to(table, who), self.name, pieces, "Loan of ")
        return Option(self.usage, meaning, choices, explanation)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        side = _help(table, who, move, self.usage)
        _check_may_lend(table, who, side)
        borrower = table.conflict.principal(side)
        if (sheet := table.find_sheet(borrower)) is None:
            raise Refusal(f"{borrower.name} has no sheet to carry a loan. Use 'support' instead.")
        lent = []
        for name in split(move.text, in_hand(table, who), self.usage):
            holding = _usable(table, who, name)
            if holding.via:
                raise Refusal(f"{holding.label} is stolen. You can bid it with 'support', but not lend it.")
            if not holding.trait.equipment:
                raise Refusal(f"{holding.label} is not Equipment. You can bid it with 'support' instead.")
            holding.trait.use = Use(table.conflict.id, sheet.id, side, bid=False)
            lent.append(holding.label)
        # The pools are the same, but the borrower must get the chance to bid the loan.
        table.pools_changed()
        table.tell(f"{who.name} lends {listed(lent)} to {borrower.name}.")
