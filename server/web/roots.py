"""The Twisted resources in front of Django. Evennia's WEB_PLUGINS_MODULE setting points here."""

from typing import Any

from django.conf import settings
from evennia.server.webserver import EvenniaReverseProxyResource, PrivateStaticRoot

from server.patches import web
from server.portal import outage, web_turns
from server.portal.addresses import client_address
from server.runtime import running
from server.site import Site

CLIENT_HEADER = "X-Sayso-Client"
_HASHED = str(settings.STATIC_URL).encode()


class _Front(EvenniaReverseProxyResource):
    """Tells Django who is really asking, overwriting whatever the client claimed. It runs in the Portal."""

    site = Site.from_environment()
    turns = web_turns.WebTurns()

    def getChild(self, path: bytes, request: Any) -> Any:
        if not (link := running.PORTAL_SESSION_HANDLER.started_server()):
            return outage.NotRunning()
        address = client_address(
            self.site, request.getClientAddress().host, request.getHeader("X-Forwarded-For")
        )
        request.requestHeaders.setRawHeaders(CLIENT_HEADER, [address])
        web.skip_finish_if_abandoned(request)
        page = super().getChild(path, request)
        if request.path == b"/health":
            return outage.IfAnswering(link, page)
        if request.path.startswith(b"/static/"):
            return page
        return web_turns.InTurn(self.turns, address, page)


class _Static(PrivateStaticRoot):
    """Pages link to these files under a hash of them all, where a browser may keep them. See STATIC_URL."""

    def getChild(self, path: bytes, request: Any) -> Any:
        if request.path.startswith(_HASHED) and len(request.prepath) == 2:
            return self
        return super().getChild(path, request)

    def render_GET(self, request: Any) -> Any:
        is_hashed = request.path.startswith(_HASHED)
        request.setHeader("Cache-Control", "max-age=31536000, immutable" if is_hashed else "no-cache")
        return super().render_GET(request)


def at_webproxy_root_creation(root: Any) -> Any:
    """Replace the Portal's root. That also leaves out Evennia's AJAX client, which would be a second way in."""
    return _Front(root.host, root.port, root.path)


def at_webserver_root_creation(root: Any) -> Any:
    del root.children[b"media"]
    root.putChild(b"static", _Static(str(settings.STATIC_ROOT)))
    return root
