"""Dice that anyone can check afterwards."""

import hashlib
import hmac
import itertools
from collections.abc import Iterator

from game.text import count

type Dice = Iterator[int]
"""An endless run of faces. The rules are handed one, and never make their own."""

SEED_BYTES = 32
_FAIR_BYTES = 252  # the largest multiple of six that fits in a byte


def commitment(seed: str) -> str:
    """What is shown of a seed, given in hex, while its conflict is open."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def seeded(seed: str, drawn: int = 0) -> Dice:
    """The faces of a seed, after those already drawn."""
    key = bytes.fromhex(seed)
    blocks = (hmac.digest(key, str(index).encode(), "sha256") for index in itertools.count())
    faces = (byte % 6 + 1 for block in blocks for byte in block if byte < _FAIR_BYTES)
    return itertools.islice(faces, drawn, None)


def dice(amount: int) -> str:
    return count(amount, "die", "dice")
