"""What heists and combats share: the guards that keep one player from grinding another down."""

from game import house
from game.clock import when
from game.conflict import Person, other
from game.rocket.rolling import Loss, release_stakes
from game.rocket.state import RocketTable


def begin(table: RocketTable, kind: str, *, exempt: bool = False) -> None:
    """Someone lately beaten in this kind of attack is safe from another, until they start one themselves."""
    conflict = table.conflict
    # Whoever beat a guard last must not keep everyone else from what it guards.
    exempt |= conflict.is_against_opponent and kind == "combat"
    beaten = table.sheet(conflict.resisting).beaten.get(kind)
    if beaten is not None and not exempt and (safe := beaten + table.rates[house.VICTIM]) > table.now:
        name = conflict.resisting.name
        table.ask_first(
            f"{name} has lately lost a {kind}, and can be the target of another {when(safe, table.now)}."
        )
    conflict.kind = kind
    table.sheet(conflict.acting).beaten.pop(kind, None)


def end(table: RocketTable) -> list[Loss]:
    """The losing side loses what it bid, and a beaten target is guarded."""
    conflict = table.conflict
    assert conflict.winner
    if conflict.winner == "acting":
        table.sheet(conflict.resisting).beaten[conflict.kind] = table.now
    return release_stakes(table, other(conflict.winner))


def is_spared(table: RocketTable, who: Person) -> bool:
    """A player who made no move suffers nothing permanent, but silence saves them only so often."""
    conflict, last = table.conflict, table.sheet(who).spared
    silent = who.is_player and who.id not in conflict.moved and who.id != conflict.starter
    return silent and (last is None or table.real - last >= table.rates[house.ABSENCE])


def spare_for_silence(table: RocketTable, who: Person) -> bool:
    """Use up that protection, if they have it."""
    if not is_spared(table, who):
        return False
    table.sheet(who).spared = table.real
    table.cost(f"{who.name} made no move, so loses nothing for good. Silence will not save them again soon.")
    return True
