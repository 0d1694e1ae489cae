"""What the Portal needs of the TCP connection beneath a protocol."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet import tcp

MOST_UNREAD = 4_000_000
"""Bytes that may wait for one client to read them."""

_gathering: list[dict[Any, list[bytes]]] = []


def _tcp(transport: Any) -> Any:
    """The transport beneath TLS, if there is any."""
    return getattr(transport, "transport", transport)


def _unsent(transport: Any) -> int:
    return len((plain := _tcp(transport)).dataBuffer) + int(plain._tempDataLen)


def write(transport: Any, data: bytes) -> None:
    if _gathering:
        _gathering[0].setdefault(transport, []).append(data)
    else:
        transport.write(data)
        drop_if_not_reading(transport)


@contextmanager
def gathering() -> Iterator[None]:
    """Make all of a block's writes to each connection into one."""
    _gathering.append({})
    try:
        yield
    finally:
        for transport, parts in _gathering.pop().items():
            write_now(transport, b"".join(parts))


def write_now(transport: Any, data: bytes) -> None:
    """Hand bytes to the system at once if nothing is waiting. Twisted would first ask it, twice, about the socket."""
    if type(transport) is tcp.Server and transport.connected and not _unsent(transport):
        sent = transport.writeSomeData(data)
        data = (
            data[sent:] if isinstance(sent, int) else data
        )  # Twisted will meet the same error, and act on it
    if data:
        write(transport, data)


def drop_if_not_reading(transport: Any) -> None:
    """End a connection whose client has left too much unread, since it would fill the Portal's memory."""
    if _unsent(transport) > MOST_UNREAD:
        transport.abortConnection()


def keep_urgent_data(transport: Any) -> None:
    """Telnet's Synch sends one of its two bytes as urgent. Without it, the other would spoil the next line."""
    _tcp(transport).getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
