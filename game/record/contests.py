"""A challenge to a narration, in a ruleset whose own conflict decides it: office and feegle."""

from game.conflict import Verdict
from game.record.denials import denial_of
from game.record.settings import SHORTEST_LOCK
from game.refusal import Refusal
from game.ruleset import AnyTable
from game.text import sentence

WITHDRAWN = "withdrawn"
"""The outcome of a conflict whose narrator refused it, and so took the narration back."""


def set_stakes(table: AnyTable, version: str, narration: str) -> None:
    conflict = table.conflict
    if table.find_sheet(conflict.resisting) is None:
        raise Refusal(f"{conflict.resisting.name} has left play, and has no dice to roll against yours.")
    if not (version := sentence(version, "Your version")):
        raise Refusal("Say what happens instead: that is your version of events.")
    conflict.versions = {
        "acting": denial_of(narration) if conflict.is_across_block else version,
        "resisting": narration,
    }


def give_verdict(table: AnyTable) -> None:
    """Have the winner's version written with the shortest lock, if the conflict is over a narration."""
    conflict = table.conflict
    if conflict.claim and conflict.winner:
        conflict.verdict = Verdict(conflict.versions[conflict.winner], table.rates[SHORTEST_LOCK])


def withdraw(table: AnyTable, how: str = "refuses") -> None:
    table.tell(f"{table.conflict.resisting.name} {how} the challenge, which withdraws the narration.")
    table.close(WITHDRAWN)
