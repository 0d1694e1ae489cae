"""The Portal's end of the link to the Server."""

from typing import Any

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol

from server.link import Batch, mend
from server.runtime import running


class PortalLink(AMPServerProtocol):
    def connectionMade(self) -> None:
        super().connectionMade()
        mend(self)

    def start_server(self, server_twistd_cmd: Any) -> None:
        """The supervisor starts the Server."""

    def stop_server(self, mode: str = "shutdown") -> None:
        """Commands wait in the Portal from now until the next Server is up."""
        running.PORTAL_SESSION_HANDLER.hold()
        super().stop_server(mode)

    @Batch.responder
    def receive_batch(self, deliveries: bytes) -> dict[str, object]:
        running.PORTAL_SESSION_HANDLER.deliver(amp.loads(deliveries))
        return {}
