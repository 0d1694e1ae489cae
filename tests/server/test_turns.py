"""Nobody can make anybody wait."""

import json
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from evennia.server.portal.amp import loads
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from server.portal import crashes, sessions
from server.sessions import Sessions

COSTS = {"pose": 0.001, "attack": 0.01, "slow": 0.05, "look": 0.001, "stalled": 1}
FATAL = "fatal"


class Portal(sessions.PortalSessions):
    """The real queues, before a Server that takes as long as `COSTS` says, on a clock of its own."""

    _holding = False

    def __init__(self, clock, players):
        super().__init__()
        self.clock, self.ran, self.turns = clock, [], []
        self.players = [self.arrive(account) for account in range(1, players + 1)]

    def arrive(self, account=None, address="10.0.0.1"):
        session = Mock(hung_up=False, logged_in=bool(account), uid=account, remembered={})
        session.get_sync_data.return_value = {"address": address}
        self.connect(session)
        return session

    def ask(self, session, name, key="1", **values):
        self.data_in(session, request=json.dumps({"id": key, "name": name, "values": values}))

    def _server(self):
        return SimpleNamespace(send_AdminPortal2Server=Mock(), callRemote=self._take, errback=None)

    def _take(self, turn, commands):
        verbs = [
            message["text"][0][0] if "text" in message else json.loads(message["request"][0][0])["name"]
            for _, message in loads(commands)
        ]
        self.ran += verbs
        self.turns.append(verbs)
        if FATAL in verbs:  # the link's errback gives None
            self.clock.callLater(0.1, (answer := Deferred()).callback, None)
            return answer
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


def test_a_command_is_charged_its_whole_cost_and_reconnecting_does_not_reset_it(portal):
    greedy = portal.players[0]
    portal.data_in(greedy, text="stalled")
    portal.run_for(2)
    portal.disconnect(greedy)
    portal.data_in(portal.arrive(greedy.uid, "10.9.9.9"), text="pose")
    portal.run_for(73)  # a second, at one part in a hundred, less the free quarter
    assert portal.ran == ["stalled"]
    portal.run_for(2)
    assert portal.ran == ["stalled", "pose"]


@pytest.mark.parametrize("leave", ["disconnect", "server_disconnect"])
def test_what_a_guest_owes_waits_at_their_address(portal, leave):
    greedy, neighbour = portal.arrive(address="2001:db8::1"), portal.arrive(address="2001:db8::1")
    portal.data_in(greedy, text="stalled")
    portal.run_for(2)
    getattr(portal, leave)(greedy)
    portal.data_in(portal.arrive(address="2001:db8::2"), text="slow")
    portal.data_in(portal.arrive(address="10.9.9.9"), text="pose")
    portal.data_in(neighbour, text="pose")
    portal.run_for(2)
    assert portal.ran == ["stalled", "pose", "pose"]


def begin_unfinished(portal, session):
    """Type two lines, the first of which the Server goes on with after it has answered for it."""
    portal.data_in(session, text="slow")
    portal.data_in(session, text="pose")
    portal.deliver([("unfinished", [session.sessid], True)])
    portal.run_for(1)


def test_an_unfinished_command_holds_back_only_its_own_connection(portal):
    ann, bob = portal.players[:2]
    begin_unfinished(portal, ann)
    portal.data_in(bob, text="look")
    portal.run_for(1)
    assert portal.ran == ["slow", "look"]
    portal.deliver([("unfinished", [ann.sessid], False)])
    assert portal.ran == ["slow", "look", "pose"]


def test_a_command_that_the_server_never_finished_is_reported_and_the_next_still_runs(portal):
    ann, bob = portal.players[:2]
    begin_unfinished(portal, ann)
    portal.hold()
    portal.interrupt_unfinished()
    assert "restarted as your last command" in ann.show.call_args.args[0].text and not bob.show.called
    portal.release()
    assert portal.ran == ["slow", "pose"]


def test_a_command_is_reported_once_if_the_server_dies_on_it_after_calling_it_unfinished(portal):
    portal.data_in(ann := portal.players[0], text=FATAL)
    portal.deliver([("unfinished", [ann.sessid], True)])
    portal.run_for(1)
    portal.interrupt_unfinished()
    assert ann.show.call_count == 1


def receipts(session):
    return [json.loads(call.args[1]) for call in session.deliver_state.call_args_list]


def test_a_request_that_the_server_died_on_twice_is_refused_even_on_a_new_connection(portal):
    ann = portal.players[0]
    portal.ask(ann, FATAL)
    portal.data_in(ann, text="pose")
    portal.run_for(2)
    portal.ask(again := portal.arrive(ann.uid), FATAL, key="2")
    portal.run_for(2)
    assert portal.ran == [FATAL, FATAL, "pose"]
    for session, key in ((ann, "1"), (again, "2")):
        assert receipts(session) == [{"id": key, "refusal": crashes.REFUSAL}]


def test_a_request_that_shared_a_turn_with_a_fatal_one_is_still_done(portal):
    ann, bob, cy, di = portal.players[:4]
    portal.ask(cy, "pose")  # so that requests are known to be cheap, and share a turn
    portal.run_for(1)
    portal.ask(cy, "look")
    portal.ask(di, "look")  # the Server now has two turns in hand
    portal.ask(ann, FATAL)
    portal.ask(bob, "pose")
    portal.run_for(2)
    assert portal.turns[3:] == [[FATAL, "pose"], [FATAL], ["pose"]]
    assert len(receipts(ann)) == 1 and not receipts(bob)


def test_a_request_past_the_limit_gets_a_refusal_that_names_it(portal):
    portal.ask(ann := portal.players[0], "pose", text="a" * 48_000)
    (receipt,) = receipts(ann)
    assert receipt["id"] == "1" and "the most is 48,000" in receipt["refusal"] and not portal.ran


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


def test_the_next_password_is_hashed_only_after_the_last_login_and_a_lull(monkeypatch):
    steps, hashes, lull = [], [], Deferred()

    def start_hashing(reactor, pool, slow):
        steps.append(slow())
        hashes.append(Deferred())
        return hashes[-1]

    monkeypatch.setattr("server.sessions.threads.deferToThreadPool", start_hashing)
    monkeypatch.setattr("server.sessions.hashing_pool", lambda: None)
    monkeypatch.setattr("server.lull.wait", lambda: lull)
    sessions = Sessions()
    for name in ("Ann", "Bob"):
        sessions.in_thread(lambda name=name: f"hash {name}").addCallback(steps.append)
    hashes[0].callback("log Ann in")
    assert steps == ["hash Ann", "log Ann in"]
    lull.callback(None)
    assert steps == ["hash Ann", "log Ann in", "hash Bob"]
