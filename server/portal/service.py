"""The Portal process's start and stop."""

from types import SimpleNamespace
from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory
from evennia.server.portal.service import EvenniaPortalService
from evennia.server.portal.telnet import TelnetServerFactory
from OpenSSL import SSL
from twisted.application import internet
from twisted.internet import task
from twisted.internet.defer import Deferred
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.web.server import Site as WebSite

from server.patches import web
from server.portal.telnet import Telnet
from server.portal.websocket import MOST_FRAME_BYTES
from server.runtime import reactor, running
from server.site import Site

_BACKLOG = 1024
_PING = 30


class PortalService(EvenniaPortalService):
    def register_plugins(self) -> None:
        """Runs once all the listeners are set up, and before they start."""
        running.PORTAL_SESSION_HANDLER.hold()
        site = Site.from_environment()
        if site.tls_port:
            self._register_tls(site)
        for listener in self:
            listener.kwargs["backlog"] = _BACKLOG  # everyone reconnects at once after a restart
            if isinstance(factory := listener.args[1], WebSocketServerFactory):
                factory.setProtocolOptions(
                    maxMessagePayloadSize=MOST_FRAME_BYTES, autoPingInterval=_PING, autoPingTimeout=_PING
                )
            elif isinstance(factory, WebSite):
                web.cap_requests(factory)
                web.accept_ipv6(factory)

    def _register_tls(self, site: Site) -> None:
        """Listen for telnet over TLS. Evennia's own TLS port makes up a certificate, and sends no chain."""
        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.use_certificate_chain_file(site.tls_cert)
        context.use_privatekey_file(site.tls_key or site.tls_cert)
        factory: Any = TelnetServerFactory()
        factory.protocol, factory.sessionhandler = Telnet, running.PORTAL_SESSION_HANDLER
        options: Any = SimpleNamespace(getContext=lambda: context)
        secured = TLSMemoryBIOFactory(options, False, factory)
        secured.noisy = False
        internet.TCPServer(site.tls_port, secured, interface=site.listen).setServiceParent(self)

    def shutdown(self, _reactor_stopping: bool = False, _stop_server: bool = False) -> Deferred[None]:
        """Say goodbye, and give the words a moment to leave. The supervisor has stopped the Server already."""
        running.PORTAL_SESSION_HANDLER.stopping = True
        running.PORTAL_SESSION_HANDLER.server_disconnect_all(
            "The game is shutting down. Everything is saved."
        )
        return task.deferLater(reactor, 0.1)
