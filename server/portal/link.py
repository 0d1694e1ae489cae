"""The Portal's end of the link to the Server."""

from typing import Any

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from twisted.internet.error import ConnectionClosed
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from server.link import Batch, Started
from server.patches import link
from server.runtime import running


class PortalLink(AMPServerProtocol):
    factory: Any

    def connectionMade(self) -> None:
        super().connectionMade()
        link.apply(self)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        """Fail every unanswered call. Evennia leaves them waiting, each with a player's further commands behind it."""
        was_the_server = self.factory.server_connection is self
        if was_the_server:
            running.PORTAL_SESSION_HANDLER.hold()
        super().connectionLost(reason)
        self.failAllOutgoing(reason)
        if was_the_server:
            running.PORTAL_SESSION_HANDLER.interrupt_unfinished()

    def errback(self, err: Failure, info: str) -> None:
        if not err.check(ConnectionClosed):  # the supervisor reports a dead Server
            super().errback(err, info)

    def start_server(self, server_twistd_cmd: Any) -> None:
        """Do nothing, since the supervisor starts the Server."""

    def stop_server(self, mode: str = "shutdown") -> None:
        """Commands wait in the Portal from now until the next Server is up."""
        running.PORTAL_SESSION_HANDLER.hold()
        super().stop_server(mode)

    @Started.responder
    def _receive_started(self) -> dict[str, object]:
        running.PORTAL_SESSION_HANDLER.release()
        return {}

    @Batch.responder
    def receive_batch(self, deliveries: bytes) -> dict[str, object]:
        running.PORTAL_SESSION_HANDLER.deliver(amp.loads(deliveries))
        return {}
