"""Telnet's options: what a client is offered, and what is learnt of it.

The game never echoes and never suppresses go-ahead, which it does not send anyway. Agreeing to either would turn
off PuTTY's own echo or line editing.
"""

import re
import zlib
from typing import Any

from evennia.server.portal.mccp import MCCP, mccp_compress
from evennia.server.portal.mssp import MSSP
from evennia.server.portal.naws import NAWS
from evennia.server.portal.telnet import TelnetProtocol
from evennia.server.portal.telnet_oob import GMCP
from evennia.server.portal.ttype import IS, MTTS, SEND, TTYPE
from twisted.conch.telnet import DO, WILL

from server.portal import listing, sockets

CHARSET = bytes([42])
_REQUEST, _ACCEPTED, _REJECTED = (bytes([each]) for each in (1, 2, 3))
_CHARSETS = {
    b"UTF-8": "utf-8",
    b"WINDOWS-1252": "cp1252",
    b"ISO-8859-1": "latin-1",
    b"US-ASCII": "ascii",
    b"ASCII": "ascii",
}
"""By their names in RFC 2066, the best first. Mudlet knows the last only by its short name."""

_OFFERED = (CHARSET, GMCP, MCCP, MSSP)
_ASKED = (TTYPE, NAWS)
_TERMINAL_TYPES = 3
"""In MTTS a client gives its name, then its terminal, then its abilities."""


class Negotiating(TelnetProtocol):
    transport: Any
    hung_up = False
    charset = "utf-8"
    """What the client agreed to or announced, or was last seen to type in."""

    def offer_options(self) -> None:
        self.unanswered: set[bytes] = set()
        """The options about which the client has agreed to talk, and has a question to answer."""
        self._terminal_types: list[str] = []
        self._has_agreed_charset = False
        for asking in (*map(self.do, _ASKED), *map(self.will, _OFFERED)):
            asking.addErrback(lambda refusal: None)

    def enableLocal(self, option: bytes) -> bool:
        return option in _OFFERED

    def enableRemote(self, option: bytes) -> bool:
        return option in (*_ASKED, CHARSET)

    def disableLocal(self, option: bytes) -> None:
        self.unanswered.discard(option)
        if option == MCCP:
            self.transport.write(self.zlib.flush(zlib.Z_FINISH))
            del self.zlib

    def disableRemote(self, option: bytes) -> None:
        self.unanswered.discard(option)

    def is_on(self, option: bytes) -> bool:
        """Whether the client has accepted one of the game's offers."""
        return bool(self.getOptionState(option).us.state == "yes")

    @property
    def has_answered_all(self) -> bool:
        return not self.unanswered and not self.getOptionState(TTYPE).him.negotiating

    def commandReceived(self, command: bytes, argument: bytes | None) -> None:
        """Start using an option once Twisted has sent its agreement."""
        state = self.getOptionState(argument)
        side = state.us if command == DO else state.him
        before = side.state
        super().commandReceived(command, argument)
        if (before, side.state) == ("no", "yes") and (command, argument) != (WILL, CHARSET):
            self._start_using(argument)

    def _start_using(self, option: bytes | None) -> None:
        if option == TTYPE:
            self._terminal_types = []
            self._ask(TTYPE, SEND)
        elif option == CHARSET:
            self._ask(CHARSET, _REQUEST + b"".join(b";" + each for each in _CHARSETS))
        elif option == MCCP:
            self.requestNegotiation(MCCP, b"")
            self.zlib = zlib.compressobj()
        elif option == MSSP:
            self.requestNegotiation(MSSP, listing.encoded(self.sessionhandler))
        elif option == GMCP and self.logged_in:
            self.data_in(supports_set="")

    def _ask(self, option: bytes, question: bytes) -> None:
        self.unanswered.add(option)
        self.requestNegotiation(option, question)

    def subnegotiate(self, option: bytes, payload: bytes) -> None:
        if option == NAWS and len(payload) == 4:
            self.protocol_flags["AUTORESIZE"] = True
            self.protocol_flags["SCREENWIDTH"] = {0: int.from_bytes(payload[:2])}
            self.protocol_flags["SCREENHEIGHT"] = {0: int.from_bytes(payload[2:])}
        elif option == TTYPE and option in self.unanswered and payload[:1] == IS:
            self._note_terminal_type(payload[1:80].decode("ascii", "replace").upper())
        elif option == CHARSET:
            self._agree_charset(payload[:1], payload[1:].upper())
        elif option == GMCP and self.is_on(GMCP):
            name, _, body = payload.partition(b" ")
            self._answer_gmcp(name.lower(), body)

    def _note_terminal_type(self, name: str) -> None:
        self.unanswered.discard(TTYPE)
        is_repeated = name in self._terminal_types
        self._terminal_types.append(name)
        self.protocol_flags["CLIENTNAME"] = self._terminal_types[0]
        if name == "TINYFUGUE" and not self._has_agreed_charset:
            self.charset = "ascii"  # its stock build drops the top bit of each byte, and cuts some lines
        if found := re.fullmatch("MTTS ([0-9]+)", name):
            abilities = {ability: True for bit, ability in MTTS if int(found[1]) & bit}
            self.protocol_flags.update(abilities)
            if not self._has_agreed_charset:
                self.charset = "utf-8" if "UTF-8" in abilities else "ascii"
        elif not is_repeated and len(self._terminal_types) < _TERMINAL_TYPES:
            self._ask(TTYPE, SEND)

    def _agree_charset(self, verb: bytes, names: bytes) -> None:
        """Take the answer to the game's request, or answer the client's. When the two cross, the game's stands."""
        chosen = names if verb == _ACCEPTED else b""
        if verb == _REQUEST:
            names = re.sub(rb"^\[TTABLE ?\].", b"", names, flags=re.DOTALL)
            offered = names.split(names[:1]) if names and CHARSET not in self.unanswered else []
            chosen = next((each for each in _CHARSETS if each in offered), b"")
            self.requestNegotiation(CHARSET, _ACCEPTED + chosen if chosen else _REJECTED)
        else:
            self.unanswered.discard(CHARSET)
        if chosen in _CHARSETS:
            self.charset, self._has_agreed_charset = _CHARSETS[chosen], True

    def _answer_gmcp(self, name: bytes, body: bytes) -> None:
        if name == b"core.ping":
            self.send_gmcp("Core.Ping")
        elif name in (b"core.supports.set", b"core.supports.add"):
            if b'"char.login ' in body.lower() and not self.logged_in:
                self.send_gmcp("Char.Login.Default", b'{"type":["password-credentials"]}')
            self.data_in(supports_set="")
        elif name == b"char.login.credentials":
            self.data_in(credentials=body.decode(errors="replace"))

    def send_gmcp(self, name: str, body: bytes = b"") -> None:
        if self.is_on(GMCP):
            self.requestNegotiation(GMCP, name.encode() + (b" " + body if body else b""))

    def _write(self, data: bytes) -> None:
        """Send bytes as they are. Evennia's would change the line ends inside a subnegotiation."""
        if self.hung_up:
            return
        sockets.write(self.transport, mccp_compress(self, data))
