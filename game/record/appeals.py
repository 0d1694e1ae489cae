"""Who may appeal a lock, and what an appeal's result means for those that wait behind it."""

from dataclasses import dataclass

from game.conflict import Conflict
from game.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Case:
    """A fact, and how the account that would appeal it stands to it."""

    fact: int
    is_canon: bool = False
    was_contested: bool = True
    has_long_lock: bool = True
    """It stands, and is locked for longer than an appeal could leave it."""
    seconds_left: float = 1
    took_part: bool = False
    has_appealed: bool = False


def why_not(case: Case) -> str:
    """Why there can be no appeal; empty if there can."""
    fact = f"Fact {case.fact}"
    reasons = (
        (case.is_canon, f"{fact} is canon, which cannot be appealed. Ask staff with 'request'."),
        (not case.was_contested, f"{fact} was not won in a conflict, so it has no lock to appeal."),
        (case.took_part, f"You took part in the conflict behind fact {case.fact}, so you cannot appeal it."),
        (case.has_appealed, f"You have appealed fact {case.fact} already, and each account may only once."),
        (not case.has_long_lock, f"{fact} has no lock that an appeal could shorten."),
        (case.seconds_left <= 0, f"{fact} is past appeal."),
    )
    return next((reason for applies, reason in reasons if applies), "")


def check(case: Case) -> None:
    if reason := why_not(case):
        raise Refusal(reason)


def ends_appeals(appeal: Conflict) -> bool:
    """Whether a closed appeal is the last: it won, or it lost with at least an even chance."""
    return appeal.winner == "acting" or (appeal.winner == "resisting" and appeal.had_even_chance)
