import socket
from unittest.mock import Mock

import pytest
from twisted.internet.tcp import Server

from server.patches import tcp


@pytest.fixture
def ends():
    """A real transport whose reactor never runs, and the socket at its other end."""
    near, far = socket.socketpair()
    with near, far:
        far.setblocking(False)
        yield Server(near, Mock(), ("127.0.0.1", 1), Mock(), 0, Mock()), far


def test_unpatched_twisted_holds_a_write_until_the_reactor_runs(ends):
    transport, far = ends
    transport.write(b"a turn")
    assert tcp.unsent(transport) == 6
    with pytest.raises(BlockingIOError):
        far.recv(100)


def test_a_patched_transport_writes_at_once(ends):
    transport, far = ends
    tcp.write_at_once(transport)
    transport.write(b"a turn")
    assert far.recv(100) == b"a turn" and tcp.unsent(transport) == 0


def test_a_write_never_passes_one_that_is_waiting(ends):
    transport, far = ends
    transport.write(b"first, ")
    tcp.write_at_once(transport)
    transport.write(b"second")
    transport.doWrite()
    assert far.recv(100) == b"first, second"
