"""The Portal process's start and stop."""

from autobahn.twisted.websocket import WebSocketServerFactory
from evennia.server.portal.service import EvenniaPortalService
from twisted.internet import task
from twisted.internet.defer import Deferred

from server.portal.websocket import MOST_FRAME_BYTES
from server.runtime import reactor, running

_BACKLOG = 1024
_PING = 30


class PortalService(EvenniaPortalService):
    def register_plugins(self) -> None:
        """Runs once all the listeners are set up, and before they start."""
        for listener in self:
            listener.kwargs["backlog"] = _BACKLOG  # everyone reconnects at once after a restart
            if isinstance(factory := listener.args[1], WebSocketServerFactory):
                factory.setProtocolOptions(
                    maxMessagePayloadSize=MOST_FRAME_BYTES, autoPingInterval=_PING, autoPingTimeout=_PING
                )

    def shutdown(self, _reactor_stopping: bool = False, _stop_server: bool = False) -> Deferred[None]:
        """Say goodbye, and give the words a moment to leave. The supervisor has stopped the Server already."""
        running.PORTAL_SESSION_HANDLER.server_disconnect_all(
            "The game is shutting down. Everything is saved."
        )
        return task.deferLater(reactor, 0.1)
