"""Patches to the Portal's web server, which passes requests on to the Server."""

from typing import Any

from twisted.web.http import HTTPChannel
from twisted.web.server import Request

MOST_POSTED = 9 * 2**20
"""Bytes in a web request, which is enough for a portrait."""


def accept_ipv6(site: Any) -> None:
    """Use Twisted's own HTTP channel. Evennia replaces it with one that fails on every request over IPv6."""
    site.protocol = HTTPChannel


def cap_requests(site: Any) -> None:
    """Refuse a request that is too large. Twisted would keep one of any size, on the disk, before a page saw it."""
    site.requestFactory = _CappedRequest


class _CappedRequest(Request):
    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= MOST_POSTED:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._received <= MOST_POSTED:
            super().process()
        else:
            self.setResponseCode(413)
            self.setHeader("Content-Type", "text/plain")
            self.write(b"That is too large, so nothing was saved. Go back, and choose a smaller file.")
            self.finish()


def skip_finish_if_abandoned(request: Any) -> None:
    """Make `finish` do nothing once the client has gone. Twisted's proxy calls it even then, and that raises."""

    def disable_finish(failure: object) -> None:
        request.finish = lambda: None

    request.notifyFinish().addErrback(disable_finish)
