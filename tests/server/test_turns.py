"""Nobody can make anybody wait."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from evennia.server.portal.amp import loads
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from server.portal import sessions
from server.sessions import Sessions

COSTS = {"pose": 0.001, "attack": 0.01, "slow": 0.05, "stalled": 1}


class Portal(sessions.PortalSessions):
    """The real queues, before a Server that takes as long as `COSTS` says, on a clock of its own."""

    _holding = False

    def __init__(self, clock, players):
        super().__init__()
        self.clock, self.ran = clock, []
        self.players = [Mock(hung_up=False, logged_in=True) for _ in range(players)]
        for each in self.players:
            self.connect(each)

    def _server(self):
        return SimpleNamespace(send_AdminPortal2Server=Mock(), callRemote=self._take, errback=None)

    def _take(self, turn, commands):
        verbs = [message["text"][0][0] for _, message in loads(commands)]
        self.ran += verbs
        costs, answer = [COSTS[each] for each in verbs], Deferred()
        self.clock.callLater(sum(costs), answer.callback, {"costs": costs})
        return answer

    def run_for(self, seconds):
        self.clock.pump([0.005] * int(seconds / 0.005))


@pytest.fixture
def portal(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(sessions, "reactor", clock)
    monkeypatch.setattr("time.monotonic", clock.seconds)
    return Portal(clock, 101)


def test_talk_passes_a_burst_of_moves_and_every_move_is_still_made(portal):
    talker, *fighters = portal.players
    portal.data_in(talker, text="pose")
    portal.run_for(0.1)
    for each in fighters:
        portal.data_in(each, text="attack")
    portal.data_in(talker, text="pose")
    portal.run_for(2)
    assert portal.ran == ["pose", "attack", "pose", *["attack"] * 99]


def test_a_connection_that_takes_more_than_its_share_slows_only_itself(portal):
    greedy, talker = portal.players[:2]
    for _ in range(50):
        portal.data_in(greedy, text="slow")
        portal.data_in(talker, text="pose")
    portal.run_for(12)
    assert portal.ran.count("pose") == 50
    assert portal.ran.count("slow") == 8  # five are free, one is on credit, and then one in five seconds
    assert "more than your share" in greedy.show.call_args.args[0].text and not talker.show.called


def test_a_verb_that_once_stalled_is_not_kept_waiting_by_a_busy_game(portal):
    unlucky, *talkers = portal.players
    portal._limit = 0
    portal.data_in(unlucky, text="stalled")
    portal.run_for(2)
    for each in talkers * 100:
        portal.data_in(each, text="pose")
    portal.data_in(unlucky, text="stalled")
    portal.run_for(3)
    assert portal.ran.count("stalled") == 2 and portal.ran.count("pose") < 10_000


def test_the_next_password_is_hashed_only_once_the_last_login_has_finished(monkeypatch):
    steps, hashes = [], []

    def start_hashing(reactor, pool, slow):
        steps.append(slow())
        hashes.append(Deferred())
        return hashes[-1]

    monkeypatch.setattr("server.sessions.threads.deferToThreadPool", start_hashing)
    monkeypatch.setattr("server.sessions.hashing_pool", lambda: None)
    sessions = Sessions()
    for name in ("Ann", "Bob"):
        sessions.in_thread(lambda name=name: f"hash {name}").addCallback(steps.append)
    hashes[0].callback("log Ann in")
    assert steps == ["hash Ann", "log Ann in", "hash Bob"]
