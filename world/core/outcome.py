"""What came of sending something out of the game. `sayso check` uses it with no game loaded."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Outcome:
    """What came of one try.

    sent: it was taken.
    refused: it will never be taken, and is dropped.
    gone: nothing will ever be taken at that address, and it is dropped.
    deferred: it was not taken this time, and is tried again for some days.
    failed: the server or its settings are at fault, and it is tried again without end.
    limited: it came too soon, and is tried again after `wait`.
    """

    result: Literal["sent", "refused", "gone", "deferred", "failed", "limited"]
    detail: str = ""
    """For the log. It is never the other end's own words, which may quote an address or a secret."""
    wait: float = 0
    """Seconds for which the other end asks to be sent nothing."""
    advice: str = ""
    """What the operator should do, if the fault is in their settings or their account with the service."""
