"""Standing orders: what is bid for a player at a deadline, or after `fight`."""

from game.conflict import Person, Side
from game.moves import Move
from game.rocket.bidding import biddable, raisable, stake
from game.rocket.state import RocketTable
from game.text import listed


def bid_by_orders(table: RocketTable) -> None:
    """At a deadline, each principal or objector who has bid nothing bids what their standing orders say."""
    conflict = table.conflict
    # One who is ready with no bid has chosen that, and is not the one stalling.
    ready = set(conflict.ready)
    bidders: list[tuple[Person, Side]] = [
        (who, "acting") for who in conflict.people if who == conflict.acting or who.id in conflict.objectors
    ]
    if not conflict.earned:
        bidders.append((conflict.resisting, "resisting"))
    for who, side in bidders:
        sheet = table.find_sheet(who)
        if sheet is None or who.id in ready or conflict.has_bid(who.id):
            continue
        if traits := biddable(table, who)[: sheet.orders]:
            for each in traits:
                stake(table, who, side, each)
            table.tell(f"{who.name} bids {listed(each.label for each in traits)}, by standing orders.")


def fight_move(table: RocketTable, who: Person) -> Move:
    """Refuse lethal stakes, insist against a counter, bid by orders, bid every loan, and be ready."""
    conflict = table.conflict
    if conflict.phase == "consent":
        return Move("refuse")
    if conflict.countered:
        return Move("insist")
    must_bid = conflict.side_of(who) != "resisting" and not conflict.has_bid(who.id)
    if wanted := _to_bid(table, who, at_least=int(must_bid)):
        return Move("bid", "all" if len(wanted) == len(raisable(table, who)) else ", ".join(wanted))
    return Move("concede" if must_bid and conflict.phase == "bidding" else "ready")


def _to_bid(table: RocketTable, who: Person, at_least: int) -> list[str]:
    if (sheet := table.find_sheet(who)) is None:
        return []
    traits = raisable(table, who)
    loans = [each.label for each in traits if each.via == "borrowed"]
    own = [each.label for each in traits if each.via != "borrowed"]
    if sheet.orders is not None:
        own = own[: max(at_least, sheet.orders - table.conflict.dice_bid(who.id))]
    return own + loans
