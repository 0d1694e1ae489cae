"""Keeps the garbage collector's pauses short.

A full collection reads every object, which takes a tenth of a second with 1,000 online. Nearly all garbage is freed
without one, so it is left until the process has twice the objects that it had after the last.
"""

import gc
import sys

from twisted.internet.task import LoopingCall

_NEW_OBJECTS = 3000
"""Between collections of the youngest generation."""
_YOUNG_COLLECTIONS = 2
"""Between collections of the middle one."""
_NEVER = 2**31 - 1
_CHECK_EVERY = 60


class FullCollections:
    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()

    def collect_if_doubled(self) -> None:
        if sys.getallocatedblocks() > 2 * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()


def start() -> None:
    gc.freeze()  # what start-up made never dies
    gc.set_threshold(_NEW_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
    LoopingCall(FullCollections().collect_if_doubled).start(_CHECK_EVERY)
