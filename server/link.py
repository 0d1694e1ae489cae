"""Our addition to the AMP link between Evennia's Server and Portal."""

from typing import Any, Literal

from evennia.server.portal.amp import Compressed
from twisted.protocols import amp

type Delivery = tuple[Literal["screen", "state", "limit"], list[int], Any]
"""What kind of thing, for which sessions, and the thing itself."""


class Batch(amp.Command):
    """Everything that one turn of the Server has to say. Stock Evennia sends a message per listener."""

    arguments = [(b"deliveries", Compressed())]
    requiresAnswer = False
