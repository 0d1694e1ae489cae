"""Citing a fact, and how the other players' answers settle the question."""

from dataclasses import dataclass
from typing import Literal

from game.refusal import Refusal

type Outcome = Literal["yes", "no", "undecided"]
"""Yes strikes the text, no clears it, and undecided leaves a plain link between the two."""

STEPS = 3
"""A question is open for at most this many slow steps."""
MOST_A_DAY = 5
"""Citations by one account, since each asks everyone who is connected."""
_LEAD = 2


@dataclass(frozen=True, kw_only=True)
class CitedFact:
    """A fact, as far as citing is concerned."""

    id: int
    stands: bool = True
    is_canon: bool = False
    changes: int | None = None


def check_citation(cited: CitedFact, later: CitedFact | None) -> None:
    """Refuse to cite a fact against a later one or, with None, against a claim or a version."""
    if not cited.stands and not (later and later.changes == cited.id):
        raise Refusal(f"Fact {cited.id} no longer stands, so it cannot be cited. See 'fact {cited.id}'.")
    if later is None:
        return
    if later.id <= cited.id:
        raise Refusal(
            "Only an earlier fact can be cited against a later one: 'fact/cite <later> = <earlier>'."
        )
    if not later.stands:
        raise Refusal(f"Fact {later.id} no longer stands, so there is nothing to strike.")
    if later.is_canon:
        raise Refusal(f"Fact {later.id} is canon, which only staff can change. Ask them with 'request'.")


def tally(yes: int, no: int, steps_passed: float, *, is_for_the_dice: bool) -> Outcome | None:
    """How players' answers settle a question that has been open for so many slow steps; None if they do not yet.

    No answers strike a text that `is_for_the_dice`: one that is locked, or that a conflict is still to decide.
    """
    if steps_passed >= 1 and no - yes >= _LEAD:
        return "no"
    if steps_passed >= 1 and yes - no >= _LEAD:
        return "undecided" if is_for_the_dice else "yes"
    return "undecided" if steps_passed >= STEPS else None
