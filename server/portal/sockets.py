"""What the Portal needs of the TCP connection beneath a protocol."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from server.patches import tcp

MOST_UNREAD = 4_000_000
"""Bytes that may wait for one client to read them."""

_gathered: dict[Any, list[bytes]] | None = None


def write(transport: Any, data: bytes) -> None:
    if _gathered is None:
        transport.write(data)
        drop_if_not_reading(transport)
    else:
        _gathered.setdefault(transport, []).append(data)


@contextmanager
def gathering() -> Iterator[None]:
    """Make all of a block's writes to each connection into one."""
    global _gathered
    writes: dict[Any, list[bytes]] = {}
    _gathered = writes
    try:
        yield
    finally:
        _gathered = None
        for transport, parts in writes.items():
            if rest := tcp.send_now(transport, b"".join(parts)):
                write(transport, rest)


def drop_if_not_reading(transport: Any) -> None:
    """End a connection whose client has left too much unread, since it would fill the Portal's memory."""
    if tcp.unsent(transport) > MOST_UNREAD:
        transport.abortConnection()


def keep_urgent_data(transport: Any) -> None:
    """Telnet's Synch sends one of its two bytes as urgent. Without it, the other would spoil the next line."""
    tcp.beneath(transport).getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
