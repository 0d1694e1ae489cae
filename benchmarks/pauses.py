"""Writes down each pause of the garbage collector. A benchmark's game imports it from its settings file."""

import gc
import os
import time

_began = 0.0


def _note(phase: str, details: dict[str, int]) -> None:
    """Append the Unix time and the pause's CPU seconds, which leave out any wait for a core."""
    global _began
    if phase == "start":
        _began = time.thread_time()
        return
    with open(os.path.join(os.environ["SAYSO_DATA"], "pauses"), "a") as file:
        print(time.time(), time.thread_time() - _began, details["generation"], os.getpid(), file=file)


gc.callbacks.append(_note)
