"""How much of the Server's time each player has used. It is kept by key, so that reconnecting does not reset it."""

import time
from collections.abc import Hashable

from game import networks

_PRUNE_AT = 1000


def address_key(address: str) -> str:
    """One key for all the addresses that one subscriber can use."""
    return str(networks.around(address) or address)


class Budgets:
    def __init__(self, free_seconds: float) -> None:
        """`free_seconds` of the Server's time may be used at once. Beyond that, each key is held to its share."""
        self._free_seconds = free_seconds
        self._paid_by: dict[Hashable, float] = {}

    def charge(self, key: Hashable, seconds: float, shares: int) -> None:
        """Note the use of some of the Server's time, by someone who is due one part in `shares` of it."""
        now = time.monotonic()
        if len(self._paid_by) >= _PRUNE_AT and key not in self._paid_by:
            self._paid_by = {each: when for each, when in self._paid_by.items() if when > now}
        self._paid_by[key] = max(self._paid_by.get(key, now), now) + seconds * shares

    def wait(self, key: Hashable, shares: int) -> float:
        """The seconds for which a key's next command must wait."""
        return max(0, self._paid_by.get(key, 0) - time.monotonic() - self._free_seconds * shares)

    def inherit(self, heir: Hashable, key: Hashable) -> None:
        """Make one key owe at least what another does."""
        if key in self._paid_by:
            self._paid_by[heir] = max(self._paid_by.get(heir, 0), self._paid_by[key])
