"""The next login waits while the Server is behind, but not for ever."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from server import lull


@pytest.mark.parametrize(("busy_for", "waits"), [(0, 0.01), (0.095, 0.11), (60, 0.25)])
def test_it_lasts_as_long_as_the_reactor_is_busy(monkeypatch, busy_for, waits):
    clock = Clock()
    monkeypatch.setattr(lull, "reactor", clock)
    monkeypatch.setattr("time.thread_time", lambda: min(clock.seconds(), busy_for))
    ended = []
    Deferred.fromCoroutine(lull.wait()).addCallback(lambda _: ended.append(clock.seconds()))
    clock.pump([0.01] * 100)
    assert ended == [pytest.approx(waits)]
