"""The roll, its margin, and what becomes of the stakes."""

from collections.abc import Iterator

from msgspec.structs import replace

from game import wording
from game.clock import when
from game.conflict import SIDES, Digest, Margin, Roll, Side, other
from game.rocket.holdings import Holding, holdings
from game.rocket.recovery import absences, forget, lose
from game.rocket.state import Cause, Item, RocketConflict, RocketSheet, RocketTable, Schedule, Trait
from game.screen import Block, Faces, heading, notice
from game.text import listed

ROUNDS_TO_WIN = 3
MARGINS: tuple[Margin, ...] = ("total", "critical", "basic")
"""By the number of rounds that the loser took."""
LEVELS: dict[Margin | None, int] = {"basic": 1, "critical": 2, "total": 3}
MOST_NAMED = 3
"""The story only counts more Traits than this, when they are lost, or bid by `fight`."""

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
    key, losses, freed = table.conflict.id, [], []
    for owner in table.sheets.values():
        owner.grudges = [
            replace(each, used_in=None) if each.used_in == key else each for each in owner.grudges
        ]
        for trait in owner.traits:
            if (use := trait.use_in(key)) is None:
                continue
            trait.set_use(key, None)
            item = Item(owner.id, trait.name)
            gone_home = use.stolen and not any(each.thief for each, _ in absences(owner, item, table.rates))
            if use.bid and use.side == loser and not gone_home and not use.spent:
                losses.append((table.sheets[use.holder] if use.stolen else owner, item))
                for each in trait.uses:
                    each.spent = True
            if trait.spoil and not trait.use:
                freed.append((owner, trait))
    order = [bid.label for bid in table.conflict.bids]
    losses.sort(
        key=lambda loss: next((n for n, label in enumerate(order) if label.endswith(loss[1].name)), 0)
    )
    for sheet, item in losses:
        lose(table, sheet, item)
    for owner, trait in freed:
        _apply_spoil(table, owner, trait)
    return losses


def _apply_spoil(table: RocketTable, owner: RocketSheet, trait: Trait) -> None:
    """Let an earlier heist take a piece that this conflict has just let go of."""
    spoil, item, trait.spoil = trait.spoil, Item(owner.id, trait.name), None
    assert spoil
    cause: Cause = "stolen" if spoil.action == "steal" else "disabled"
    if spoil.action == "destroy":
        forget(table, item)
        trait.destroyed = table.now
    else:
        since = table.now + spoil.place * table.rates.seconds(spoil.rate)
        owner.schedules.append(Schedule(cause, spoil.rate, since, [item], spoil.thief))
    how = "destroyed" if spoil.action == "destroy" else cause
    table.cost(f"{owner.name}'s {trait.name} has come free, and is now {how} by an earlier heist.")


def report_losses(table: RocketTable, losses: list[Loss]) -> None:
    """Say when each lost Trait returns. Call it last, since a wound or a heist can add to the wait."""
    lost: dict[int, list[Holding]] = {}
    for sheet, item in losses:
        holding = next(each for each in holdings(table, sheet) if each.item == item)
        if holding.status == "lost":
            lost.setdefault(sheet.id, []).append(holding)
    for key, gone in lost.items():
        name = table.sheets[key].name
        sentences = tuple(f"{name} loses {each.label}, {_return(table, each)}." for each in gone)
        for sentence in sentences:
            table.cost(sentence)
        if len(gone) == 1:
            own, others = sentences[0], f"{name} loses {gone[0].label}."
        else:
            labels = listed(each.label for each in gone) if len(gone) <= MOST_NAMED else f"{len(gone)} Traits"
            own = f"{name} loses {labels}. The last is {_return(table, gone[-1])}."
            others = f"{name} loses {len(gone)} Traits."
        table.conflict.digests.append(Digest(key, sentences, own, others))


def _return(table: RocketTable, holding: Holding) -> str:
    return f"back {when(holding.returns, table.now)}" if holding.returns else "until it goes home"


def _rounds(conflict: RocketConflict) -> Iterator[tuple[str, Roll, Roll]]:
    """Each round's outcome in words, and its two rolls."""
    rolls = [roll for roll in conflict.rolls if roll.label != "attribute"]
    for number, (first, second) in enumerate(zip(rolls[::2], rolls[1::2], strict=True), start=1):
        lead = sum(first.faces) - sum(second.faces)
        taken = f"goes to {(first if lead > 0 else second).side}" if lead else "is a tie"
        yield f"Round {number} {taken}", first, second


def brief_rounds(conflict: RocketConflict) -> list[Block]:
    """Every round in one line, each with who took it and the two sums. The journal tells of the die for the Attribute."""
    rounds = []
    for _, *pair in _rounds(conflict):
        high, low = sorted(pair, key=lambda each: sum(each.faces), reverse=True)
        taker = high.side if sum(high.faces) > sum(low.faces) else "a tie"
        rounds.append(f"{taker} {sum(high.faces)}-{sum(low.faces)}")
    return [notice(f"Rounds: {', '.join(rounds)}.")] if rounds else []


def show_rounds(conflict: RocketConflict) -> list[Block]:
    blocks: list[Block] = [
        Faces(
            "Attribute",
            roll.faces,
            f"{'odd' if roll.faces[0] % 2 else 'even'}: {wording.label(conflict.attribute)}",
        )
        for roll in conflict.rolls
        if roll.label == "attribute"
    ]
    for outcome, *pair in _rounds(conflict):
        blocks.append(heading(outcome))
        blocks += (Faces(roll.side, roll.faces, f"sum {sum(roll.faces)}") for roll in pair)
    return blocks
