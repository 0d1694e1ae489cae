"""Telnet: any client's charset in, text and GMCP out."""

import codecs
import re
from typing import Any

from evennia.server.portal.mccp import mccp_compress
from evennia.server.portal.telnet import TelnetProtocol
from evennia.server.portal.telnet_oob import GMCP
from twisted.conch.telnet import IAC, SB, SE

from game.screen import Block, notice
from game.text import LINE_CAP
from server.portal.rendering import Display, Rendering
from server.portal.sessions import overlong

_NEWLINE = re.compile(b"\r\n|\n|\r")
_CONTINUATION = bytes(range(0x80, 0xC0))
_MOST_BYTES = 4 * LINE_CAP
_MOST_UNREAD = 4_000_000
_WINDOWS = re.compile(b"[\x80-\x9f]")


class Telnet(TelnetProtocol):
    transport: Any
    hung_up = False
    _heard = "utf-8"
    """The charset that the client was last seen to type in."""
    _start = ""
    _skipped = 0
    """Characters of an overlong line that were counted and dropped."""

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()

    def applicationDataReceived(self, data: bytes) -> None:
        """Stock Evennia drops a line that is not UTF-8, caps bytes instead of characters, and buffers for ever."""
        *lines, self.line_buffer = _NEWLINE.split(self.line_buffer + data)
        for line in lines:
            skipped, self._skipped = self._skipped, 0
            if skipped:
                self.show(overlong(self._start, skipped + len(line.translate(None, _CONTINUATION))))
            elif line:
                self.data_in(text=self._decode(line))
        if len(self.line_buffer) > _MOST_BYTES:
            if not self._skipped:
                self._start = self.line_buffer[:40].decode(errors="ignore")
            self._skipped += len(self.line_buffer.translate(None, _CONTINUATION))
            self.line_buffer = b""

    def _decode(self, line: bytes) -> str:
        if line.isascii():
            return line.decode()
        if self.protocol_flags.get("CHARSET") in ("latin-1", "cp1252"):
            return line.decode("cp1252", "ignore")
        try:
            text = line.decode()
        except UnicodeDecodeError:
            self._heard = "cp1252" if _WINDOWS.search(line) or self._heard == "cp1252" else "latin-1"
            return line.decode("cp1252", "ignore")
        self._heard = "utf-8"
        return text

    def _display(self) -> Display:
        flags = self.protocol_flags
        announced = flags.get("SCREENWIDTH", {}).get(0) if flags.get("AUTORESIZE") else None
        return Display(
            width=flags.get("WIDTH") or (min(announced, 250) if announced else None),
            colour=not flags.get("NOCOLOR") and flags.get("CLIENTNAME") != "DUMB",
            screenreader=bool(flags.get("SCREENREADER")),
            encoding=flags.get("CHARSET") or self._heard,
        )

    def show(self, *blocks: Block) -> None:
        self.deliver_screen(Rendering(blocks))

    def deliver_screen(self, screen: Rendering) -> None:
        display = self._display()
        text = screen.text(display).replace("\n", "\r\n") + "\r\n"
        self._emit(codecs.encode(text, display.encoding, "replace").replace(IAC, IAC + IAC))

    def deliver_state(self, name: str, state: bytes) -> None:
        """JSON in UTF-8 never holds the byte IAC, so it needs no escaping."""
        if self.oob.GMCP:
            self._emit(IAC + SB + GMCP + f"Sayso.{name.title()} ".encode() + state + IAC + SE)

    def send_default(self, cmdname: str, *args: Any, **kwargs: Any) -> None:
        """Only `deliver_state` speaks out of band."""

    def _emit(self, data: bytes) -> None:
        if self.hung_up:
            return
        self.transport.write(mccp_compress(self, data))
        tcp = getattr(self.transport, "transport", self.transport)  # beneath TLS, if there is any
        if len(tcp.dataBuffer) + tcp._tempDataLen > _MOST_UNREAD:
            self.transport.abortConnection()  # a client that never reads would fill the Portal's memory

    def disconnect(self, reason: str = "") -> None:
        if reason:
            self.show(notice(reason))
        self.connectionLost(reason)
