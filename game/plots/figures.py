"""The figures by which a season is judged. The simulation and the staff page work them out in the same way."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.clock import WEEK
from game.conflict import Conflict

LOPSIDED = 0.85


@dataclass(frozen=True)
class Figure:
    name: str
    part: int
    whole: int
    aim: str

    @property
    def share(self) -> float | None:
        return self.part / self.whole if self.whole else None


def of_conflicts(conflicts: Iterable[Conflict]) -> list[Figure]:
    """The two figures of rolled conflicts between players."""
    rolled = [
        (each, each.prospect)
        for each in conflicts
        if each.prospect and each.resisting.is_player and not each.appeals
    ]
    uneven = [prospect.favourite >= LOPSIDED for _, prospect in rolled if prospect.could_invoke]
    chosen = [each.winner == "acting" for each, prospect in rolled if prospect.is_newcomers]
    return [
        Figure(
            "The favourite had 85% or more, where the underdog had an invocation",
            sum(uneven),
            len(uneven),
            "Under half",
        ),
        Figure("A newcomer won a conflict that they started", sum(chosen), len(chosen), "A third or more"),
    ]


def of_plots(
    moves: Iterable[float], since: float, now: float, threats: list[str], titles: list[bool]
) -> list[Figure]:
    """`moves` are the game times of players' steps, `threats` how each finished, and `titles` whether each was taken."""
    weeks = int((now - since) // WEEK)
    busy = {int((now - each) // WEEK) for each in moves}.intersection(range(weeks))
    return [
        Figure("Weeks in which a player moved a plot", len(busy), weeks, "All"),
        Figure("Titles that were taken from another", sum(titles), len(titles), "At least one"),
        Figure(
            "Threats that were averted", threats.count("averted"), len(threats), "A quarter to three quarters"
        ),
    ]
