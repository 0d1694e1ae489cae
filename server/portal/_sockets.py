"""What the Portal needs of the TCP connection beneath a protocol."""

import socket
from typing import Any

MOST_UNREAD = 4_000_000
"""Bytes that may wait for one client to read them."""


def _tcp(transport: Any) -> Any:
    """The transport beneath TLS, if there is any."""
    return getattr(transport, "transport", transport)


def drop_if_not_reading(transport: Any) -> None:
    """End a connection whose client has left too much unread, since it would fill the Portal's memory."""
    tcp = _tcp(transport)
    if len(tcp.dataBuffer) + tcp._tempDataLen > MOST_UNREAD:
        transport.abortConnection()


def keep_urgent_data(transport: Any) -> None:
    """Telnet's Synch sends one of its two bytes as urgent. Without it, the other would spoil the next line."""
    _tcp(transport).getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
