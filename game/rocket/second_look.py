"""The second look: anyone who had no say in a new fact can deny it, and the dice decide."""

from game import wording
from game.conflict import Person
from game.record.denials import denial_of
from game.refusal import Refusal
from game.rocket.bidding import biddable, check_can_open, in_hand
from game.rocket.narrative import chosen_attribute
from game.rocket.state import Bid, RocketConflict, RocketTable


def begin(table: RocketTable, attribute: str, text: str, first: RocketConflict | None) -> None:
    """The first objector is Acting, and the fact's author Resisting. A rolled fact keeps its Attribute and dice."""
    conflict = table.conflict
    conflict.kind, conflict.is_denial = "narrative", True
    conflict.versions = {"acting": denial_of(text), "resisting": text}
    if first and first.margin:
        conflict.attribute = first.attribute
        conflict.earned = len([roll for roll in first.rolls if roll.label == first.winner][-1].faces)
        conflict.bid_before = [bid.label for bid in first.bids if bid.bidder == conflict.resisting.id]
    else:
        conflict.attribute = chosen_attribute(table, attribute)
    check_can_open(table)
    _add_objector(conflict, conflict.acting)
    table.tell(
        f"{conflict.acting.name} denies {conflict.resisting.name}'s fact {conflict.appeals}, "
        f"in {wording.label(conflict.attribute)}."
    )
    table.enter("bidding" if conflict.earned else "attribute")


def join(table: RocketTable, who: Person) -> None:
    conflict = table.conflict
    if who.id in conflict.objectors:
        raise Refusal(f"You have denied it already. See 'conflict {conflict.id}'.")
    if conflict.sides.get(who.id) == "resisting":
        raise Refusal(f"You are on {conflict.resisting.name}'s side, and can help one side only.")
    if conflict.phase == "bidding" and not biddable(table, who) and not conflict.has_bid(who.id):
        raise Refusal(
            f"Its second look is in {wording.label(conflict.attribute)}, where you have no Trait ready."
        )
    table.join(who)
    _add_objector(conflict, who)
    table.tell(f"{who.name} denies it too.")


def _add_objector(conflict: RocketConflict, who: Person) -> None:
    conflict.objectors.append(who.id)
    conflict.sides[who.id] = "acting"
    conflict.heard.add(who.id)


def spare_bids(conflict: RocketConflict) -> list[Bid]:
    """The bids that add no die: all but the first of each objector who does not lead."""
    others = (each for each in conflict.objectors if each != conflict.acting.id)
    return [bid for each in others for bid in [bid for bid in conflict.bids if bid.bidder == each][1:]]


def release_spare_bids(table: RocketTable) -> None:
    """Unstake the bids that add no die, so that they cannot be lost."""
    conflict = table.conflict
    spare = {(bid.bidder, bid.label) for bid in spare_bids(conflict)}
    for who in conflict.helpers:
        for each in in_hand(table, who):
            label = each.label if each.via else f"{who.name}'s {each.label}"
            if (who.id, label) in spare and (use := each.trait.use_in(conflict.id)):
                use.bid = False
