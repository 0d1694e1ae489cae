"""Who may deny a new fact, by giving it a second look."""

from dataclasses import dataclass

MOST_AT_ONCE = 3
"""Second looks in which one account is an objector."""


@dataclass(frozen=True, kw_only=True)
class Case:
    """A fact, and how the account that would deny it stands to it."""

    fact: int
    is_canon: bool = False
    was_ever_true: bool = True
    is_in_time: bool = True
    is_author: bool = False
    took_part: bool = False
    watched: bool = False
    """It saw the narration or the roll, and could have objected or helped."""


def why_not(case: Case) -> str:
    """Why there can be no second look; empty if there can."""
    fact = f"fact {case.fact}"
    reasons = (
        (case.is_canon, f"Fact {case.fact} is canon, which has no second look. Ask staff with 'request'."),
        (not case.was_ever_true, f"Fact {case.fact} does not stand, so there is nothing to deny."),
        (case.is_author, "You cannot deny your own fact. To change it, see 'help narrate'."),
        (
            not case.is_in_time,
            f"Fact {case.fact} is past objection. See '{fact}' for what can still be done.",
        ),
        (case.took_part, f"You took part in the conflict behind {fact}, so you have had your say."),
        (case.watched, f"You watched {fact} being made, and could have objected or helped then."),
    )
    return next((reason for applies, reason in reasons if applies), "")
