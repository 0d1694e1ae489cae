"""How a service says what it did, without knowing who listens.

Each feature declares its events in its own `events` module, and subscribes to those of the features below it with
`app.listener`.
"""

from functools import partial

from msgspec import Struct

from world.core.app import app
from world.core.transactions import on_commit


class Event(Struct, frozen=True):
    """Something that has happened."""


def publish(event: Event) -> None:
    """Hand an event to its listeners, in the order in which they registered."""
    for listener in app.listeners.get(type(event), ()):
        if listener.in_transaction:
            listener.call(event)
        else:
            on_commit(partial(listener.call, event))
