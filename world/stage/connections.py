"""Single connections: which one is acting, and what each remembers of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from game.screen import Block


class Connection(Protocol):
    """The part of the Server's session that the world uses."""

    sessid: int
    puid: int | None
    """The character that it plays."""
    cmd_last_visible: float
    typed_at: float
    """The Unix time at which the line that is running reached the Portal."""
    begun_at: float
    """The earliest Unix time at which its player can have begun to type that line."""
    remembered: dict[str, Any]
    """Plain values, by name. They last until it closes or switches character."""

    def remember(self, name: str, value: object) -> None:
        """Keep a value here and in the Portal, so that it outlasts the Server."""

    def show(self, *blocks: Block) -> None: ...
    def later(self, step: Callable[[], object]) -> None:
        """Do something once others have had a turn, and before this connection's next input."""


_acting: ContextVar[Connection | None] = ContextVar("acting", default=None)


@contextmanager
def acting(connection: Connection | None) -> Iterator[None]:
    """Run a block on behalf of one connection. Within it, the character's focus is that connection's."""
    token = _acting.set(connection)
    try:
        yield
    finally:
        _acting.reset(token)


def acting_for(character: int) -> Connection | None:
    """The connection that is acting just now, if it plays this character."""
    connection = _acting.get()
    return connection if connection and connection.puid == character else None


def is_acting(connection: Connection) -> bool:
    return _acting.get() is connection
