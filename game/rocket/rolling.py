"""The roll, its margin, and what becomes of the stakes."""

from game.clock import when
from game.conflict import SIDES, Margin, Side, other
from game.rocket.holdings import holdings
from game.rocket.recovery import absences, lose
from game.rocket.state import Item, RocketConflict, RocketSheet, RocketTable
from game.screen import Block, Faces, heading

ROUNDS_TO_WIN = 3
MARGINS: tuple[Margin, ...] = ("total", "critical", "basic")
"""By the number of rounds that the loser took."""
LEVELS: dict[Margin | None, int] = {"basic": 1, "critical": 2, "total": 3}

type Loss = tuple[RocketSheet, Item]


def roll_rounds(table: RocketTable, sizes: dict[Side, int]) -> None:
    """The higher sum takes a round, a tie goes to nobody, and the first to three rounds wins."""
    conflict = table.conflict
    taken = dict.fromkeys(SIDES, 0)
    while max(taken.values()) < ROUNDS_TO_WIN:
        acting, resisting = (sum(table.roll(conflict.principal(side), side, sizes[side])) for side in SIDES)
        if acting != resisting:
            taken["acting" if acting > resisting else "resisting"] += 1
    conflict.winner = "acting" if taken["acting"] == ROUNDS_TO_WIN else "resisting"
    conflict.margin = MARGINS[taken[other(conflict.winner)]]


def release_stakes(table: RocketTable, loser: Side | None = None) -> list[Loss]:
    """End every bid and loan. What the losing side bid joins the queue of whoever must do without it."""
    losses = []
    for owner in table.sheets.values():
        for trait in owner.traits:
            if (use := trait.use) is None or use.conflict != table.conflict.id:
                continue
            trait.use = None
            item = Item(owner.id, trait.name)
            gone_home = use.stolen and not any(each.thief for each, _ in absences(owner, item, table.rates))
            if use.bid and use.side == loser and not gone_home:
                losses.append((table.sheets[use.holder] if use.stolen else owner, item))
    order = [bid.label for bid in table.conflict.bids]
    losses.sort(
        key=lambda loss: next((n for n, label in enumerate(order) if label.endswith(loss[1].name)), 0)
    )
    for sheet, item in losses:
        lose(table, sheet, item)
    return losses


def report_losses(table: RocketTable, losses: list[Loss]) -> None:
    """Say when each lost Trait returns. Call it last, since a wound or a heist can add to the wait."""
    for sheet, item in losses:
        holding = next(each for each in holdings(table, sheet) if each.item == item)
        if holding.status == "lost":
            back = f"back {when(holding.returns, table.now)}" if holding.returns else "until it goes home"
            table.cost(f"{sheet.name} loses {holding.label}, {back}.")


def show_rounds(conflict: RocketConflict) -> list[Block]:
    blocks: list[Block] = [
        Faces(
            "Attribute", roll.faces, f"{'odd' if roll.faces[0] % 2 else 'even'}: {conflict.attribute.title()}"
        )
        for roll in conflict.rolls
        if roll.label == "attribute"
    ]
    rolls = [roll for roll in conflict.rolls if roll.label != "attribute"]
    for number, pair in enumerate(zip(rolls[::2], rolls[1::2], strict=True), start=1):
        best = max(pair, key=lambda roll: sum(roll.faces))
        tied = sum(pair[0].faces) == sum(pair[1].faces)
        blocks.append(heading(f"Round {number} {'is a tie' if tied else 'goes to ' + best.side}"))
        blocks += (Faces(roll.side, roll.faces, f"sum {sum(roll.faces)}") for roll in pair)
    return blocks
