"""Our addition to the AMP link between Evennia's Server and Portal."""

from functools import partial
from typing import Any, Literal

from evennia.server.portal.amp import Compressed
from twisted.protocols import amp

type Delivery = tuple[Literal["screen", "state", "limit", "listing"], list[int], Any]
"""What kind of thing, for which sessions, and the thing itself."""


def mend(link: Any) -> None:
    """For both ends. Evennia guesses from each read's first byte whether it is HTTP, and under load drops a sound link."""
    link.dataReceived = partial(amp.AMP.dataReceived, link)
    link.transport.setTcpNoDelay(True)  # or Nagle's algorithm holds each message for 40 ms


class _Started(amp.Command):
    """The Server has finished starting. Evennia's Portal would send commands as soon as it had connected."""

    requiresAnswer = False


class Batch(amp.Command):
    """Everything that one turn of the Server has to say. Stock Evennia sends a message per listener."""

    arguments = [(b"deliveries", Compressed())]
    requiresAnswer = False
