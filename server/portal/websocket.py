"""The websocket. It speaks Evennia's `[name, args, kwargs]` frames, and takes only text from the client."""

import html
from typing import Any
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest
from evennia.server.portal.webclient import CLOSE_NORMAL, WebSocketClient
from msgspec import DecodeError, Raw, json

from game.screen import Block, notice
from server.portal import sockets
from server.portal.addresses import client_address
from server.portal.rendering import Display, Rendering
from server.site import Site

_SITE = Site.from_environment()
MOST_FRAME_BYTES = 1_000_000
_COME_BACK = 4000
"""The close code after which the web client reconnects by itself. After a normal close, it does not."""


class WebSocket(WebSocketClient):
    hung_up = False
    sessid = 0

    def onConnect(self, request: ConnectionRequest) -> str | None:
        """A page from another site may not open a connection from its visitor's browser."""
        if request.origin and not _is_ours(request.origin, request.host):
            raise ConnectionDeny(403, "This page's origin may not connect.")
        protocol: str | None = super().onConnect(request)
        return protocol

    def get_client_session(self) -> None:
        """Ignore any session key in the address, where it would end up in logs. The web client sends a ticket."""

    def get_sync_data(self) -> dict[str, Any]:
        data: dict[str, Any] = super().get_sync_data()
        return data | {
            "address": client_address(_SITE, self.address, self.http_headers.get("x-forwarded-for"))
        }

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        match _decode(payload):
            case ["ping", *_]:
                self.deliver_state("pong", b"{}")
            case [str(name), [str(value), *_], *_]:
                self.data_in(**{name: value})

    def onClose(self, wasClean: bool, code: int | None = None, reason: str | None = None) -> None:
        """End the session. Evennia would keep a dropped connection's character standing in the room."""
        if self.sessid:
            self.sessionhandler.disconnect(self)

    def disconnect(self, reason: str | None = None) -> None:
        if reason:
            self.show(notice(reason))
        self.onClose(True)
        if self.state == self.STATE_OPEN:
            self.sendClose(_COME_BACK if self.sessionhandler.stopping else CLOSE_NORMAL)

    def ask_to_reconnect(self) -> None:
        """Close in the way that has the web client come back by itself, with a new ticket."""
        if self.state == self.STATE_OPEN:
            self.sendClose(_COME_BACK)

    def show(self, *blocks: Block) -> None:
        self.deliver_screen(Rendering(blocks))

    def deliver_screen(self, screen: Rendering) -> None:
        """The text is for clients that expect Evennia's HTML; ours draws from the blocks."""
        plain = screen.text(Display.chosen(self.protocol_flags))
        text = html.escape(plain, quote=False).replace("\n", "<br>")
        self._emit(["text", [text], {"screen": screen.blocks}])

    def deliver_state(self, name: str, state: bytes) -> None:
        self._emit([name.lower().replace(".", "_") if "." in name else f"sayso_{name}", [], Raw(state)])

    def _emit(self, frame: list[object]) -> None:
        if self.state == self.STATE_OPEN:
            try:
                self.sendMessage(json.encode(frame))
                sockets.drop_if_not_reading(self.transport)
            except Disconnected:
                self.onClose(False)


def _decode(payload: bytes) -> object:
    try:
        return json.decode(payload)
    except (DecodeError, UnicodeError, RecursionError):
        return None


def _is_ours(origin: str, host: str) -> bool:
    if _SITE.public_url:
        return origin == _SITE.public_url
    try:
        page = urlsplit(origin)
        is_same_host = page.hostname == host.strip("[]").lower()
        return is_same_host and page.port in (_SITE.web_port, _SITE.websocket_port)
    except ValueError:
        return False
