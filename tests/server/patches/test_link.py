from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from evennia.server.amp_client import AMPClientFactory, AMPServerClientProtocol
from evennia.server.portal.amp import AMPMultiConnectionProtocol
from twisted.internet.testing import StringTransport
from twisted.protocols.amp import AmpBox

from server.patches.link import apply

both_ways = pytest.mark.parametrize("is_patched", [False, True])


@pytest.fixture
def link():
    link, transport = AMPMultiConnectionProtocol(), StringTransport()
    link.factory, transport.setTcpNoDelay = SimpleNamespace(broadcasts=[]), Mock()
    link.makeConnection(transport)
    return link


class OwnLink(AMPServerClientProtocol):
    pass


def test_unpatched_evennia_ignores_the_setting_for_the_servers_end(settings):
    """Once it obeys, these patches and `AddedResponders` can be a subclass."""
    settings.AMP_CLIENT_PROTOCOL_CLASS = f"{__name__}.OwnLink"
    assert type(AMPClientFactory(SimpleNamespace()).buildProtocol(None)) is AMPServerClientProtocol


@both_ways
def test_only_a_patched_link_survives_a_read_that_ends_at_two_zero_bytes_within_a_message(link, is_patched):
    boxes = []
    link.ampBoxReceived = boxes.append
    if is_patched:
        apply(link)
    first, zeros, rest = AmpBox({b"data": b"before\0\0after"}).serialize().partition(b"\0\0")
    link.dataReceived(first + zeros)
    link.dataReceived(rest)
    assert (len(boxes), link.transport.disconnecting) == (int(is_patched), not is_patched)


@both_ways
def test_only_a_patched_link_turns_nagles_algorithm_off(link, is_patched):
    if is_patched:
        apply(link)
    assert link.transport.setTcpNoDelay.called == is_patched


@both_ways
def test_only_a_patched_link_makes_one_write_of_all_that_answers_a_message(link, is_patched):
    writes = []
    link.transport.write = writes.append
    boxes = [AmpBox({b"data": b"output"}), AmpBox({b"data": b"answer"})]
    link.ampBoxReceived = lambda box: [link.sendBox(each) for each in boxes]
    if is_patched:
        apply(link)
    link.dataReceived(AmpBox({b"data": b"turn"}).serialize() * 2)
    parts = [each.serialize() for each in boxes]
    assert writes == ([b"".join(parts)] if is_patched else parts) * 2
