from tests.server.patches.unpatched import run


def test_only_a_patched_reactors_timers_fire_after_the_system_clock_is_set_back():
    program = """
import time
system_time = [1e9]
time.time = lambda: system_time[0]
from twisted.internet.selectreactor import SelectReactor
from server.patches import timers
unpatched, patched, fired = SelectReactor(), SelectReactor(), []
timers.ignore_system_clock(patched)
unpatched.callLater(0, fired.append, "unpatched")
patched.callLater(0, fired.append, "patched")
system_time[0] -= 3600
unpatched.runUntilCurrent()
patched.runUntilCurrent()
print(*fired)
"""
    assert run(program) == "patched"
