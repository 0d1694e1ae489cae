from contextlib import nullcontext

import pytest
from evennia.server.webserver import Website
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure
from twisted.web.proxy import ProxyClient
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from server.patches import web

both_ways = pytest.mark.parametrize("is_patched", [False, True])
GET = b"GET / HTTP/1.1\r\nHost: game\r\n\r\n"


class Page(Resource):
    """Keeps each request that reaches it, and answers none."""

    isLeaf = True

    def __init__(self):
        super().__init__()
        self.requests = []

    def render(self, request):
        self.requests.append(request)
        return NOT_DONE_YET


@pytest.fixture
def site():
    return Website(Page(), timeout=None, reactor=Clock())


def connect(site, peer=("127.0.0.1", 1)):
    channel, browser = site.buildProtocol(None), StringTransport()
    browser.client = peer
    channel.makeConnection(browser)
    return channel, browser


@both_ways
def test_only_a_patched_site_takes_a_request_over_ipv6(site, is_patched):
    if is_patched:
        web.accept_ipv6(site)
    channel, _ = connect(site, peer=("::1", 1, 0, 0))
    with nullcontext() if is_patched else pytest.raises(ValueError, match="unpack"):
        channel.dataReceived(GET)
    assert len(site.resource.requests) == int(is_patched)


@both_ways
def test_only_a_patched_site_refuses_a_request_that_is_too_large(site, is_patched):
    if is_patched:
        web.cap_requests(site)
    channel, browser = connect(site)
    size = web.MOST_POSTED + 1
    channel.dataReceived(b"POST / HTTP/1.1\r\nHost: game\r\nContent-Length: %d\r\n\r\n" % size + b"x" * size)
    assert (b" 413 " in browser.value()) == is_patched
    assert len(site.resource.requests) == int(not is_patched)


@both_ways
def test_only_a_patched_request_lets_the_proxy_finish_after_its_client_has_gone(site, is_patched):
    channel, _ = connect(site)
    channel.dataReceived(GET)
    (request,) = site.resource.requests
    if is_patched:
        web.skip_finish_if_abandoned(request)
    proxy = ProxyClient(b"GET", b"/", b"HTTP/1.1", {}, b"", request)
    proxy.makeConnection(StringTransport())
    channel.connectionLost(Failure(ConnectionDone()))
    with nullcontext() if is_patched else pytest.raises(RuntimeError, match="connection was lost"):
        proxy.handleResponseEnd()
    assert proxy.transport.disconnecting == is_patched
