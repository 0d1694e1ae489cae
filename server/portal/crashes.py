"""Remembers which requests the Server died on, so that none is tried a third time."""

import hashlib
import time

from msgspec import MsgspecError, Raw, Struct, json

REFUSAL = (
    "The game stopped twice while doing that, so it will not be tried again for now. "
    "Check whether it took effect, and tell staff what it was."
)
_MOST_TRIES = 2
_KEPT_SECONDS = 3600
"""How long a crash is held against a request. The Server may have died of something else, or been fixed since."""


class ClientRequest(Struct):
    id: str = ""
    name: str = ""
    values: Raw = Raw(b"{}")

    @classmethod
    def decode(cls, encoded: str) -> "ClientRequest":
        try:
            return json.decode(encoded, type=cls)
        except (MsgspecError, UnicodeError, RecursionError):
            return cls(name=ascii(encoded))

    def key(self, account: int | None) -> bytes:
        """What identifies this request. The id is left out, since a client that reconnects asks again under a new one."""
        return fingerprint(f"{account} {self.name}".encode(), bytes(self.values))


def fingerprint(*parts: bytes) -> bytes:
    return hashlib.sha256(b"\0".join(parts)).digest()


class Crashes:
    def __init__(self) -> None:
        self._times: dict[bytes, list[float]] = {}

    def note(self, key: bytes) -> None:
        """Record that the Server died before it had answered this request."""
        self._times = {each: times for each, times in self._times.items() if self.count(each)}
        self._times.setdefault(key, []).append(time.monotonic())

    def forget(self, key: bytes) -> None:
        """Clear a request that has been answered, since it was not the cause."""
        self._times.pop(key, None)

    def count(self, key: bytes) -> int:
        times = self._times.get(key, [])
        return len(times) if times and time.monotonic() - times[-1] < _KEPT_SECONDS else 0

    def is_barred(self, key: bytes) -> bool:
        return self.count(key) >= _MOST_TRIES
