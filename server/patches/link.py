"""Patches to the AMP link between the Server and the Portal.

They are made on each connection, since the Server ignores Evennia's AMP_CLIENT_PROTOCOL_CLASS setting.
"""

from functools import partial
from typing import Any

from twisted.protocols import amp

from server.patches import tcp


def apply(link: Any) -> None:
    """Patch either end of a link that has just connected."""
    read_as_amp(link)
    link.transport.setTcpNoDelay(True)  # or Nagle's algorithm holds a turn that follows a login's messages
    tcp.write_at_once(link.transport)
    answer_in_one_write(link)


def read_as_amp(link: Any) -> None:
    """Treat every read as AMP. Evennia guesses from its first byte whether it is HTTP, and so drops a busy link."""
    link.dataReceived = partial(amp.AMP.dataReceived, link)


def answer_in_one_write(link: Any) -> None:
    """Send a turn's output together with the answer that it ran. After `write_at_once`, a crash could part them."""
    receive = link.ampBoxReceived

    def receive_and_answer(box: amp.AmpBox) -> None:
        with tcp.one_write(link.transport):
            receive(box)

    link.ampBoxReceived = receive_and_answer


class AddedResponders(amp.CommandLocator):
    """A base for more AMP responders. Commands that it lacks are left to the link's own class."""

    def __init__(self, link: Any) -> None:
        self._link = link

    def attach(self) -> None:
        self._link.locator = self

    def locateResponder(self, name: bytes) -> Any:
        return super().locateResponder(name) or self._link.locateResponder(name)  # type: ignore[no-untyped-call]
