"""Patches to Twisted's TCP transports, which hold every write until the reactor's next pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet import tcp


def beneath(transport: Any) -> Any:
    """The transport beneath TLS, if there is any."""
    return getattr(transport, "transport", transport)


def unsent(transport: Any) -> int:
    """How many bytes Twisted is holding for a connection. It has no public way to ask."""
    plain = beneath(transport)
    return len(plain.dataBuffer) + int(plain._tempDataLen)


def send_now(transport: Any, data: bytes) -> bytes:
    """Hand bytes to the system if none are waiting, and return those that are left for `transport.write`.

    This saves the two system calls with which Twisted would start and stop watching the socket.
    """
    if type(transport) not in (tcp.Server, tcp.Client) or not transport.connected or unsent(transport):
        return data
    sent = transport.writeSomeData(data)
    return data[sent:] if isinstance(sent, int) else data  # Twisted will meet the same error, and act on it


def write_at_once(transport: Any) -> None:
    """Make every write to a transport try `send_now` first, so that the other end can start while this one works."""
    write_later = transport.write
    transport.write = lambda data: write_later(send_now(transport, data))


@contextmanager
def one_write(transport: Any) -> Iterator[None]:
    """Make all of a block's writes to a transport into one, at its end."""
    parts: list[bytes] = []
    write, transport.write = transport.write, parts.append
    try:
        yield
    finally:
        transport.write = write
        if parts:
            write(b"".join(parts))
