"""The telnet protocol, in process, against bytes that no client should send."""

from contextlib import contextmanager
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from evennia.server.portal.amp import loads
from hypothesis import example, given, settings
from hypothesis import strategies as st
from twisted.conch.telnet import AYT, DO, DONT, EL, IAC, NOP, SB, SE, WILL, WONT
from twisted.internet.task import Clock, deferLater
from twisted.internet.testing import StringTransport

from game.text import LINE_CAP
from server.portal import sessions, telnet
from server.portal.framing import MOST_SUBNEGOTIATED
from server.portal.sockets import MOST_UNREAD
from tests.e2e.harness import CHARSET, GMCP, MCCP, MSSP, NAWS, TTYPE, Telnet


class Wire(StringTransport):
    """What has been written and not cleared stands for what the client has not read."""

    _tempDataLen = 0
    dataBuffer = property(StringTransport.value)
    setTcpNoDelay = setTcpKeepAlive = getHandle = Mock()


class Sessions(sessions.PortalSessions):
    """The Portal's real queues, before a Server that takes each message at once."""

    _holding, _limit = False, 0

    def __init__(self):
        super().__init__()
        self.lines, self.described = [], []

    def _server(self):
        return SimpleNamespace(send_AdminPortal2Server=Mock(), callRemote=self._take, errback=None)

    def _take(self, turn, commands):
        lines = [message.get("text", [[]])[0] for _, message in loads(commands)]
        self.lines += [each for line in lines for each in line]
        return deferLater(sessions.reactor, 0, dict, costs=[0] * len(lines))

    def sync(self, session):
        self.described.append(session.protocol_flags.get("CLIENTNAME"))


@contextmanager
def connected():
    clock, protocol = Clock(), telnet.Telnet()
    protocol.factory = SimpleNamespace(sessionhandler=Sessions())
    protocol.toggle_nop_keepalive = Mock()  # it would run on the real reactor
    with patch.object(telnet, "reactor", clock), patch.object(sessions, "reactor", clock):
        protocol.makeConnection(Wire())
        yield protocol, clock


class Reader(Telnet):
    """Reads what the game wrote, inflating where it must, and answers nothing."""

    def __init__(self, written):
        with patch("socket.create_connection"):
            super().__init__(0, encoding="latin-1")
        self.socket.recv.return_value = written
        self.receive(0)

    def _obey(self, payload, *others):
        if payload == MCCP:
            super()._obey(payload, *others)


def sub(option, payload):
    return IAC + SB + option + payload + IAC + SE


def joined(*parts):
    return st.tuples(*parts).map(b"".join)


BYTE = st.binary(min_size=1, max_size=1)
OPTION = st.sampled_from([CHARSET, GMCP, MCCP, MSSP, NAWS, TTYPE]) | BYTE
MEANINGFUL = [
    *(sub(TTYPE, b"\0" + each) for each in (b"MUDLET", b"MTTS 0", b"MTTS 69", b"MTTS " + b"9" * 5000)),
    *(sub(CHARSET, each) for each in (b"\1", b"\1;ascii", b"\1[TTABLE]\1 UTF-8", b"\2ISO-8859-1", b"\3")),
    *(sub(GMCP, each) for each in (b"Core.Ping", b"Core.Supports.Add [", b"\xfe")),
    *(sub(NAWS, each) for each in (b"\0\0\0\0", b"\0\1\0\1", IAC * 8)),
]
PIECE = st.one_of(
    st.binary(max_size=12),
    st.sampled_from([IAC, IAC + SB, IAC + SE, b"\r", b"\n", b"\0", b"\b", b"look", "é語".encode()]),
    st.integers(236, 255).map(lambda verb: IAC + bytes([verb])),
    joined(st.just(IAC), st.sampled_from([WILL, WONT, DO, DONT]), OPTION),
    st.builds(sub, OPTION, st.binary(max_size=8)),
    st.sampled_from(MEANINGFUL),
    st.sampled_from([b"x" * 60_000, b"\x80" * 60_000, (IAC + AYT) * 30, b"x\n" * 1100]),
)
AGREEMENT = st.sampled_from(
    [b"", b"".join(IAC + DO + each for each in (CHARSET, GMCP, MCCP)) + IAC + WILL + TTYPE]
)
CUTS = st.lists(st.floats(0, 1), max_size=12)


def split(data, cuts):
    places = [0, *sorted(int(each * len(data)) for each in cuts), len(data)]
    return [data[start:end] for start, end in pairwise(places)]


@pytest.mark.slow
@settings(max_examples=200)
@given(AGREEMENT, st.lists(PIECE, max_size=25), CUTS, st.sampled_from([0, 0.1, 2]))
@example(b"", [(IAC + AYT) * 100], [], 0)
@example(b"", [IAC + SB + GMCP, b"x" * 200_000], [0.5], 0)
@example(b"", [b"x\n" * 1100], [], 0)
def test_no_bytes_raise_or_deafen_a_connection_or_fill_a_buffer(agreement, pieces, cuts, pause):
    with connected() as (protocol, clock):
        for chunk in split(agreement + b"".join(pieces), cuts):
            protocol.dataReceived(chunk)
            assert len(protocol.line_buffer) <= 4 * LINE_CAP
            assert len(protocol._framer._subnegotiation or b"") <= MOST_SUBNEGOTIATED + 1
            assert len(protocol._framer._unfinished) <= 2 and len(protocol._terminal_types) <= 3
            assert len(protocol._held or ()) <= 20 and len(protocol.inbox.waiting) <= 1000
            assert len(clock.getDelayedCalls()) <= 3 and len(protocol.options) <= 257
            clock.advance(pause)
        protocol.dataReceived(b"\r\n")  # ends whatever line or command was begun
        clock.pump([5, 5])
        protocol.dataReceived(b"\r\nsay still here\r\n")
        clock.advance(0)
        assert protocol.sessionhandler.lines[-1] == "say still here"
        protocol.show(telnet.notice("Heard"))
        assert "Heard" in Reader(protocol.transport.value()).text.splitlines()[-1]


NOISE = st.one_of(
    st.sampled_from([*MEANINGFUL, b"\0", IAC + NOP, IAC + b"\xec", IAC + b"\xed", IAC + SE]),
    joined(st.just(IAC), st.sampled_from([WILL, WONT, DO, DONT]), OPTION),
)


@given(st.lists(st.tuples(st.integers(0, 40), NOISE), max_size=10), CUTS)
def test_lines_arrive_whole_whatever_commands_are_among_their_bytes(noise, cuts):
    typed = b"junk" + "say Zoë\r\nposx\x7fe 語\rlook\n".encode()
    parts = [typed[at : at + 1] for at in range(len(typed))]
    parts.insert(4, IAC + EL)
    for at, each in noise:
        parts.insert(at, each)
    with connected() as (protocol, clock):
        for chunk in split(b"".join(parts), cuts):
            protocol.dataReceived(chunk)
        clock.pump([5, 5])
        assert protocol.sessionhandler.lines == ["say Zoë", "pose 語", "look"]


def test_an_unclosed_subnegotiation_is_given_up_and_the_player_is_told():
    with connected() as (protocol, clock):
        protocol.dataReceived(IAC + SB + GMCP + b"Core.Hello {")
        for line in (b"lost\r\n", b"lost\r\n", b"look\r\n"):
            protocol.dataReceived(line)
            clock.advance(2)
        assert protocol.sessionhandler.lines == ["look"]
        assert b"send it again" in protocol.transport.value()


def test_a_client_that_names_itself_late_is_described_to_the_server_once():
    with connected() as (protocol, clock):
        clock.advance(1)
        for _ in range(3):
            protocol.dataReceived(IAC + WILL + TTYPE + sub(TTYPE, b"\0TinTin++") * 2 + IAC + WONT + TTYPE)
        assert protocol.sessionhandler.described == [None, "TINTIN++"]


def test_when_two_charset_requests_cross_the_games_stands():
    with connected() as (protocol, _):
        protocol.dataReceived(IAC + DO + CHARSET + IAC + WILL + CHARSET + sub(CHARSET, b"\1;US-ASCII"))
        assert protocol.transport.value().endswith(sub(CHARSET, b"\3"))
        protocol.dataReceived(sub(CHARSET, b"\2iso-8859-1"))
        assert protocol.charset == "latin-1"


def test_a_client_that_never_reads_is_dropped():
    with connected() as (protocol, clock):
        clock.advance(1)
        protocol.dataReceived(IAC + AYT)
        assert not protocol.transport.disconnecting
        protocol.transport.write(bytes(MOST_UNREAD))
        protocol.dataReceived(IAC + AYT)
        assert protocol.transport.disconnecting
