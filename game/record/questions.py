"""Citing a fact, and how the other players' answers settle the question."""

from dataclasses import dataclass
from typing import Literal

from game.clock import WEEK, roughly
from game.refusal import Refusal

type Outcome = Literal["yes", "no", "undecided"]
"""Yes upholds the objection: the text contradicts the fact, or is about the character who vetoed it."""

STEPS = 3
"""A question is open for at most this many slow steps."""
WAIT_AFTER_LOSING = WEEK
_LEAD = 2


@dataclass(frozen=True, kw_only=True)
class CitedFact:
    """A fact, as far as citing is concerned."""

    id: int
    stands: bool = True
    is_locked: bool = False
    is_canon: bool = False
    is_open_to_challenge: bool = False
    changes: int | None = None


def check_citation(cited: CitedFact, later: CitedFact | None) -> None:
    """Refuse to cite a fact against a later one or, with None, against a claim or a version."""
    if not cited.stands and not (later and later.changes == cited.id):
        raise Refusal(f"Fact {cited.id} no longer stands, so it cannot be cited. See 'fact {cited.id}'.")
    if cited.is_open_to_challenge:
        raise Refusal(f"Fact {cited.id} can still be challenged, and cannot be cited until that is over.")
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
    if later.is_locked and not cited.is_locked:
        raise Refusal(
            f"Fact {cited.id} is not locked, so it cannot be cited against fact {later.id}, which is."
        )


def check_asker(open_question: int | None, since_losing: float | None) -> None:
    """Refuse an account that has a question of this kind open, or that lately lost one."""
    if open_question:
        raise Refusal(
            f"You can ask one at a time, and your question {open_question} is open. See 'questions'."
        )
    if since_losing is not None and since_losing < WAIT_AFTER_LOSING:
        wait = roughly(WAIT_AFTER_LOSING - since_losing)
        raise Refusal(f"Your last question was voted down, so you can ask another in {wait}.")


def tally(yes: int, no: int, steps_passed: float) -> Outcome | None:
    """How players' answers settle a question that has been open for so many slow steps; None if they do not yet."""
    needed = 1 if steps_passed >= STEPS else _LEAD
    if steps_passed >= 1 and abs(yes - no) >= needed:
        return "yes" if yes > no else "no"
    return "undecided" if steps_passed >= STEPS else None


def prevails_unanswered(cited: CitedFact, reminders: list[int], *, is_narration: bool) -> bool:
    """Whether a citation is upheld with no majority: a locked fact is, over a narration that was reminded of it."""
    return cited.is_locked and is_narration and cited.id in reminders
