"""The Portal passes on each visitor's web requests in turn, and not those that keep killing the Server."""

from types import SimpleNamespace

import pytest
from evennia.server.webserver import EvenniaReverseProxyResource
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.web.resource import Resource
from twisted.web.server import Site

from server.portal import web_turns


class Front(Resource):
    """The real queue and proxy, before a Server whose answers the test writes."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.turns, self.asked = clock, web_turns.WebTurns(), []

    def getChild(self, path, request):
        reactor = SimpleNamespace(connectTCP=lambda host, port, factory: self.asked.append(factory))
        page = EvenniaReverseProxyResource("server", 1, f"/{path.decode()}", reactor)
        return web_turns.InTurn(self.turns, request.getHeader("From"), page)

    def get(self, path, address="10.0.0.1"):
        channel = Site(self, timeout=None, reactor=self.clock).buildProtocol(None)
        browser = StringTransport()
        browser.client = (address, 1)
        channel.makeConnection(browser)
        channel.dataReceived(f"GET {path} HTTP/1.1\r\nHost: game\r\nFrom: {address}\r\n\r\n".encode())
        self.clock.advance(0)
        return browser

    def answer(self, cost):
        """Answer the oldest request, or with no cost, die on it. Returns its path."""
        client = (factory := self.asked.pop(0)).buildProtocol(None)
        client.makeConnection(StringTransport())
        if cost is not None:
            client.dataReceived(f"HTTP/1.1 200 OK\r\nX-Sayso-Cost: {cost}\r\n\r\nA page.".encode())
        client.connectionLost()
        return factory.rest.decode()


@pytest.fixture
def front(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(web_turns, "reactor", clock)
    monkeypatch.setattr("time.monotonic", clock.seconds)
    return Front(clock)


def test_an_address_that_takes_more_than_its_share_slows_only_itself(front):
    first = front.get("/facts/1/?a=b", "2001:db8::1")
    front.get("/second", "2001:db8::2")
    assert len(front.asked) == 1 and front.answer(cost=7) == "/facts/1/?a=b"
    assert b"A page." in first.value() and b"Cost" not in first.value()
    front.get("/another")
    assert front.answer(cost=0.01) == "/another"
    front.clock.advance(9.9)
    assert not front.asked
    front.clock.advance(0.2)
    assert front.answer(cost=0.01) == "/second"


def test_a_request_that_the_server_died_on_twice_is_not_tried_a_third_time(front):
    for _ in range(2):
        browser = front.get("/fatal")
        front.answer(cost=None)
        assert b" 503 " in browser.value()
    assert b"stopped twice" in front.get("/fatal").value() and not front.asked
    front.get("/another")
    assert front.answer(cost=0.01) == "/another"


def test_a_request_that_is_answered_between_two_crashes_is_not_blamed(front):
    for cost in (None, 0.01, None, 0.01):
        front.get("/innocent")
        assert front.answer(cost) == "/innocent"
