from types import SimpleNamespace

import pytest
from evennia.server.portal.amp import AMPMultiConnectionProtocol
from twisted.internet.testing import StringTransport
from twisted.protocols.amp import AmpBox

from server.link import patch


@pytest.mark.parametrize("mended", [False, True])
def test_the_link_survives_a_read_that_ends_between_two_zero_bytes_of_a_message(mended):
    """Unmended, Evennia takes the rest for HTTP. If this stops being so, `mend` can lose a line."""
    link, transport, boxes = AMPMultiConnectionProtocol(), StringTransport(), []
    link.factory, transport.setTcpNoDelay = SimpleNamespace(broadcasts=[]), lambda on: None
    link.makeConnection(transport)
    link.ampBoxReceived = boxes.append
    if mended:
        patch(link)
    first, zeros, rest = AmpBox({b"data": b"before\0\0after"}).serialize().partition(b"\0\0")
    link.dataReceived(first + zeros)
    link.dataReceived(rest)
    assert (len(boxes), transport.disconnecting) == (int(mended), not mended)


def test_all_that_answers_one_message_is_one_write():
    link, transport, writes = AMPMultiConnectionProtocol(), StringTransport(), []
    link.factory, transport.setTcpNoDelay = SimpleNamespace(broadcasts=[]), lambda on: None
    link.makeConnection(transport)
    transport.write = writes.append
    output, answer = AmpBox({b"data": b"output"}), AmpBox({b"data": b"answer"})
    link.ampBoxReceived = lambda box: [link.sendBox(each) for each in (output, answer)]
    patch(link)
    link.dataReceived(AmpBox({b"data": b"turn"}).serialize() * 2)
    assert writes == [output.serialize() + answer.serialize()] * 2
