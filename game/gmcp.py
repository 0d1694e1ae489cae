"""The base of the structured state that clients are sent."""

from typing import ClassVar

from msgspec import Struct


class Message(Struct, frozen=True):
    """One message. With the topic "sheet", it is `Sayso.Sheet` in GMCP and `sayso_sheet` on the websocket.

    A topic with a dot is a conventional name: "Room.Info" is that in GMCP, and `room_info` on the websocket.
    """

    topic: ClassVar[str]

    def payload(self) -> object:
        """What is encoded as the message's JSON object."""
        return self
