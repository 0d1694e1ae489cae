"""Telnet: any client's charset in, text and GMCP out."""

import re
from typing import Any

from msgspec import json
from msgspec.structs import replace
from twisted.conch.telnet import AYT, EC, EL, IP

from game.screen import Block, Line, notice
from game.text import LINE_CAP
from server.portal import sockets
from server.portal.framing import Command, Framer, Subnegotiation
from server.portal.negotiation import Negotiating
from server.portal.rendering import Display, Rendering
from server.portal.sessions import overlong
from server.runtime import reactor

_NEWLINE = re.compile(b"\r\n|\n|\r")
_CONTINUATION = bytes(range(0x80, 0xC0))
_MOST_BYTES = 4 * LINE_CAP
_WINDOWS = re.compile(b"[\x80-\x9f]")
_ERASERS = "\b\x7f"

_FIRST_WAIT = 0.25
"""Seconds for a client to show that it negotiates, before it is welcomed."""
_LONGEST_WAIT = 4
"""Further seconds for a client that negotiates to finish describing itself."""
_MOST_HELD = 20
"""Screens that may be held back while a client negotiates."""
_UNFINISHED_WAIT = 3
"""Seconds after which a subnegotiation is given up, since it would swallow all that is typed."""
_UNFINISHED = Line(
    "Your client left a message unfinished. If you just typed something, send it again.", "refusal"
)


class Telnet(Negotiating):
    transport: Any
    factory: Any
    hung_up = False
    _start = ""
    _skipped = 0
    """Characters of an overlong line that were counted and dropped."""
    _has_typed = False
    _is_known = False
    """Whether the Server has been told what the client is, with none of its answers still to come."""
    _unfinished_timer: Any = None
    _known_display: Display | None = None
    """The cached `_display()`, cleared whenever the client or the Server says anything that could change it."""

    def connectionMade(self) -> None:
        """Start a session whose screens and commands wait, briefly, until the client has said what it is."""
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(1)
        sockets.keep_urgent_data(self.transport)
        self.line_buffer, self.nop_keep_alive = b"", None
        self._framer = Framer()
        self._held: list[Rendering] | None = []
        self.init_session(self.protocol_key, self.transport.getPeer().host, self.factory.sessionhandler)
        self.protocol_flags.update(NOPKEEPALIVE=True, ANSI=True)
        self.sessionhandler.connect(self)
        self.inbox.busy = True
        self.offer_options()
        self.toggle_nop_keepalive()
        reactor.callLater(_FIRST_WAIT, self._begin_if_silent)

    def _begin_if_silent(self) -> None:
        if self.unanswered:
            reactor.callLater(_LONGEST_WAIT, self._begin)
        else:
            self._begin()

    def _begin(self) -> None:
        if (held := self._held) is None:
            return
        self._held = None
        for screen in held:
            self.deliver_screen(screen)
        self.sessionhandler.start_taking_commands(self)

    def dataReceived(self, data: bytes) -> None:
        for frame in self._framer.feed(data):
            self._stop_timing_subnegotiation()
            match frame:
                case Command():
                    self.commandReceived(*frame)
                case Subnegotiation():
                    self.subnegotiate(*frame)
                case bytes():
                    self.applicationDataReceived(frame)
            self._known_display = None
        if not self._framer.is_in_subnegotiation:
            self._stop_timing_subnegotiation()
        elif self._unfinished_timer is None:
            self._unfinished_timer = reactor.callLater(_UNFINISHED_WAIT, self._give_up_subnegotiation)
        if not self._is_known and self.has_answered_all:
            self._is_known = True
            if self._held is None:
                self.sessionhandler.describe(self)
            else:
                self._begin()

    def _stop_timing_subnegotiation(self) -> None:
        if self._unfinished_timer is not None:
            self._unfinished_timer.cancel()
            self._unfinished_timer = None

    def _give_up_subnegotiation(self) -> None:
        self._unfinished_timer = None
        self._framer.abandon_subnegotiation()
        self.show(_UNFINISHED)

    def unhandledCommand(self, command: bytes, argument: bytes | None) -> None:
        if command == EC:
            self.applicationDataReceived(b"\b")
        elif command in (EL, IP):
            self.line_buffer, self._skipped = b"", 0
        elif command == AYT:
            self.show(notice("The game is here."))

    def applicationDataReceived(self, data: bytes) -> None:
        """Split text into lines. Evennia drops one that is not UTF-8, counts its cap in bytes, and buffers for ever."""
        lines = _NEWLINE.split(data.replace(b"\0", b""))
        lines[0] = self.line_buffer + lines[0]
        self.line_buffer = lines.pop()
        for line in lines:
            skipped, self._skipped = self._skipped, 0
            if skipped:
                self.show(overlong(self._start, skipped + len(line.translate(None, _CONTINUATION))))
            elif line:
                self._has_typed = True
                self.data_in(text=_with_erasures(self._decode(line)))
        if len(self.line_buffer) > _MOST_BYTES:
            if not self._skipped:
                self._start = self.line_buffer[:40].decode(errors="ignore")
            self._skipped += len(self.line_buffer.translate(None, _CONTINUATION)) or len(self.line_buffer)
            self.line_buffer = b""

    def _decode(self, line: bytes) -> str:
        if line.isascii():
            return line.decode()
        if self.protocol_flags.get("CHARSET") in ("latin-1", "cp1252"):
            return line.decode("cp1252", "ignore")
        try:
            text = line.decode()
        except UnicodeDecodeError:
            self.charset = "cp1252" if _WINDOWS.search(line) or self.charset == "cp1252" else "latin-1"
            return line.decode("cp1252", "ignore")
        self.charset = "utf-8"
        return text

    def _display(self) -> Display:
        """How to draw for this client. One that has said nothing yet may be a screen reader on a slow link."""
        flags = self.protocol_flags
        announced = flags.get("SCREENWIDTH", {}).get(0) if flags.get("AUTORESIZE") else None
        if str(flags.get("CLIENTNAME")).startswith("BEIP"):
            announced = None  # it wraps lines itself, and does not say when its window is resized
        chosen = Display.chosen(flags)
        return replace(
            chosen,
            width=chosen.width or (min(announced, 250) if announced else None),
            colour=not flags.get("NOCOLOR") and flags.get("CLIENTNAME") != "DUMB",
            screenreader=chosen.screenreader or not (self._has_typed or self.has_answered_all),
            encoding=flags.get("CHARSET") or self.charset,
        )

    def show(self, *blocks: Block) -> None:
        self.deliver_screen(Rendering(blocks))

    def deliver_screen(self, screen: Rendering) -> None:
        if self._held is not None:
            self._held.append(screen)
            if len(self._held) > _MOST_HELD:
                self._begin()
            return
        self._known_display = self._known_display or self._display()
        self._write(screen.for_telnet(self._known_display))

    def load_sync_data(self, sessdata: dict[str, Any]) -> None:
        super().load_sync_data(sessdata)
        self._known_display = None

    def deliver_state(self, name: str, state: bytes) -> None:
        self.send_gmcp(name if "." in name else f"Sayso.{name.title()}", state)

    def send_default(self, cmdname: str, *args: Any, **kwargs: Any) -> None:
        """Only `deliver_state` speaks out of band."""

    def disconnect(self, reason: str = "") -> None:
        self._begin()
        if reason:
            self.show(notice(reason))
        self.send_gmcp("Core.Goodbye", json.encode(reason or "Goodbye."))
        self.connectionLost(reason)


def _with_erasures(line: str) -> str:
    """Apply each backspace and delete, which a client sends if it does not edit lines itself."""
    if not any(each in line for each in _ERASERS):
        return line
    kept: list[str] = []
    for each in line:
        if each in _ERASERS:
            del kept[-1:]
        else:
            kept.append(each)
    return "".join(kept)
