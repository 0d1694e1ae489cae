"""What a narrative conflict puts at stake: accepting, refusing and rewording the two versions."""

from game.conflict import Person, Side, Verdict, other
from game.record.denials import denial_of
from game.record.settings import SHORTEST_LOCK
from game.rocket.settings import LOCKS
from game.rocket.state import RocketConflict, RocketTable


def can_refuse(conflict: RocketConflict) -> bool:
    """Whether Resisting may still turn Acting's version into a denial."""
    is_settled = conflict.is_accepted or conflict.is_denial or conflict.has_bid(conflict.resisting.id)
    return conflict.kind == "narrative" and not conflict.appeals and not is_settled


def accept(table: RocketTable, who: Person) -> None:
    """Note that someone has agreed, bid or said ready, by which Resisting accepts Acting's version."""
    if table.conflict.side_of(who) == "resisting":
        table.conflict.is_accepted = True


def refuse(table: RocketTable, how: str = "refuses") -> None:
    conflict = table.conflict
    conflict.proposed.pop("acting", None)
    deny(conflict)
    table.pools_changed()
    written = " Nothing will be written either way." if _is_over_a_pose(conflict) else ""
    table.tell(
        f"{conflict.resisting.name} {how} {conflict.acting.name}'s version, which is now a plain denial.{written}"
    )


def refuse_for_silence(table: RocketTable) -> None:
    """At a deadline, refuse a version that Resisting has not accepted."""
    conflict = table.conflict
    if can_refuse(conflict):
        ready = set(conflict.ready)
        refuse(table, "is silent, and so refuses")
        conflict.ready = ready


def deny(conflict: RocketConflict) -> None:
    """Make Acting's version a plain denial of Resisting's."""
    conflict.is_denial = True
    conflict.versions["acting"] = denial_of(conflict.versions["resisting"])


def _is_over_a_pose(conflict: RocketConflict) -> bool:
    return conflict.claim is not None and not conflict.claim.is_narration


def offered_to(conflict: RocketConflict, who: Person) -> Side | None:
    """The side whose rewording waits for this person's answer, if one does."""
    side = conflict.side_of(who)
    return other(side) if side and other(side) in conflict.proposed else None


def reword(table: RocketTable, side: Side) -> None:
    """Put a side's rewording in place of its version."""
    conflict = table.conflict
    conflict.versions[side] = conflict.proposed.pop(side)
    conflict.is_denial &= side == "resisting"
    if conflict.is_denial:
        deny(conflict)
    table.pools_changed()
    table.tell(f"{conflict.principal(side).name}'s version is now: {conflict.versions[side]}")


def drop_rewordings(table: RocketTable) -> None:
    """End the rewordings that nobody agreed to, since a bid fixes both versions."""
    conflict = table.conflict
    for side in conflict.proposed:
        table.tell(f"{conflict.principal(side).name}'s rewording was not agreed to, and is dropped.")
    conflict.proposed.clear()


def give_verdict(table: RocketTable) -> None:
    """Decide what the winner writes into the ledger, and for how long it is locked."""
    conflict = table.conflict
    assert conflict.winner
    if conflict.appeals or conflict.plot:
        return
    if conflict.is_against_opponent:
        table.cost("A conflict with an opponent writes no fact.")
        return
    if conflict.is_denial and _is_over_a_pose(conflict):
        table.cost("The version was refused and the claim was only a pose, so no fact is written.")
        return
    lock = table.rates[SHORTEST_LOCK]
    if conflict.margin and not (conflict.is_denial and conflict.winner == "resisting"):
        lock = max(lock, table.rates[LOCKS[conflict.margin]])
    conflict.verdict = Verdict(conflict.versions[conflict.winner], lock)
