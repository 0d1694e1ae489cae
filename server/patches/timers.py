"""A patch to the clock behind Twisted's timers."""

import time
from typing import Any


def ignore_system_clock(reactor: Any) -> None:
    """Run timers on the monotonic clock. Twisted uses the system's, so setting that back would stop them all."""
    reactor.seconds = time.monotonic
