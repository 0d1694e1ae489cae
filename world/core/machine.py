"""The machine's clocks that nobody can set."""

import sys
import time


def elapsed() -> float:
    """Seconds from some fixed moment, counting any for which the machine was suspended."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.clock_gettime(time.CLOCK_MONOTONIC)


def awake() -> float:
    """Seconds from some fixed moment, not counting any for which the machine was suspended."""
    return time.monotonic()
