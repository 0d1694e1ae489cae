"""Who may veto a text that names their character."""

from dataclasses import dataclass

from game.record.settings import VETO
from game.settings import SettingValues


@dataclass(frozen=True, kw_only=True)
class Named:
    """How a character who is named stands to the text."""

    took_part: bool = False
    """Their account was a principal or a helper in the conflict over it."""
    saw_the_roll: bool = False
    is_canon: bool = False
    seconds_left: float = 1


def why_not(named: Named, rates: SettingValues) -> str:
    """Why they cannot veto it; empty if they can."""
    reasons = (
        (not rates[VETO], "This game has no vetoes."),
        (named.is_canon, "It is canon, which only staff can change. Ask them with 'request'."),
        (named.took_part, "You took part in the conflict over it, so the dice decide."),
        (named.saw_the_roll, "You saw the conflict over it, and the dice have been rolled."),
        (named.seconds_left <= 0, "The time to veto it has passed."),
    )
    return next((reason for applies, reason in reasons if applies), "")
