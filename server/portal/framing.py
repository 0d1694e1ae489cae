"""Splits a telnet client's bytes into text, commands and subnegotiations (RFC 854 and 855).

Twisted's parser stops for good at a command that it does not know, waits for a byte after each CR, and buffers
a subnegotiation without limit.
"""

from collections.abc import Iterator
from typing import NamedTuple

from twisted.conch.telnet import DO, DONT, IAC, SB, SE, WILL, WONT

MOST_SUBNEGOTIATED = 16_000
"""Bytes in one subnegotiation. A longer one is skipped."""

_TAKE_AN_OPTION = (WILL, WONT, DO, DONT)


class Command(NamedTuple):
    verb: bytes
    option: bytes | None


class Subnegotiation(NamedTuple):
    option: bytes
    payload: bytes


type Frame = bytes | Command | Subnegotiation


class Framer:
    """Turns bytes into frames. How the bytes are split into reads changes only where runs of text are cut."""

    def __init__(self) -> None:
        self._unfinished = b""
        """The start of a command, which is at most two bytes."""
        self._subnegotiation: bytearray | None = None

    @property
    def is_in_subnegotiation(self) -> bool:
        return self._subnegotiation is not None

    def abandon_subnegotiation(self) -> None:
        self._subnegotiation = None

    def feed(self, data: bytes) -> Iterator[Frame]:
        data = self._unfinished + data
        self._unfinished, start = b"", 0
        while (at := data.find(IAC, start)) >= 0:
            yield from self._plain(data[start:at])
            verb = data[at + 1 : at + 2]
            start = at + (3 if verb in _TAKE_AN_OPTION else 2)
            if start > len(data):
                self._unfinished = data[at:]
                return
            if verb == IAC:
                yield from self._plain(IAC)
            else:
                yield from self._command(verb, data[at + 2 : start])
        yield from self._plain(data[start:])

    def _plain(self, data: bytes) -> Iterator[Frame]:
        if self._subnegotiation is not None:
            self._subnegotiation += data[: MOST_SUBNEGOTIATED + 1 - len(self._subnegotiation)]
        elif data:
            yield data

    def _command(self, verb: bytes, option: bytes) -> Iterator[Frame]:
        """Any command ends a subnegotiation, which counts only if the command is SE."""
        ended = self._subnegotiation
        self._subnegotiation = bytearray() if verb == SB else None
        if verb not in (SB, SE):
            yield Command(verb, option or None)
        elif verb == SE and ended and len(ended) <= MOST_SUBNEGOTIATED:
            yield Subnegotiation(bytes(ended[:1]), bytes(ended[1:]))
