"""Discord's Execute Webhook call. It runs off the reactor, and touches no game state."""

import json
import re
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit, urlunsplit

from game.clock import DAY
from game.text import squeeze
from world.core.outbox import Outcome

MOST_CHARACTERS = 2000
_SUPPRESS_EMBEDS = 4
_TIMEOUT = 15
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Sayso, 1)"}
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]")
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def plain(text: str) -> str:
    """A player's words, on one line, with nothing that Discord would take for formatting or a mention."""
    return _MARKDOWN.sub(r"\\\g<0>", squeeze(text)).replace("@", "@\u200b")


def _length(text: str) -> int:
    """A text's length in UTF-16 units, which is the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def content(heading: str, words: str, link: str = "") -> str:
    """A message: a heading, as much of someone's words as fits, and a link."""
    ending = f"\n<{link}>" if link else ""
    room = MOST_CHARACTERS - _length(f"{heading} ...{ending}")
    shown = words = squeeze(words)
    while shown and (size := _length(plain(shown))) > room:
        shown = shown[: len(shown) * max(room, 0) // size]
    return f"{heading} {plain(shown)}{'' if shown == words else '...'}{ending}"


def listing(heading: str, lines: list[str], link: str) -> str:
    """A message of a heading, as many whole lines as fit, and a link."""
    message = heading
    for line in map(plain, lines):
        if _length(f"{message}\n{line}\n<{link}>") <= MOST_CHARACTERS:
            message += f"\n{line}"
    return f"{message}\n<{link}>"


def post(url: str, message: str) -> Outcome:
    """Post a message. It follows no redirect, so the secret in the URL goes to one host only."""
    body = json.dumps({"content": message, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS})
    parts = urlsplit(url)
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=_TIMEOUT)) as connection:
            connection.request(
                "POST", urlunsplit(("", "", parts.path or "/", parts.query, "")), body, _HEADERS
            )
            return _judge(connection.getresponse())
    except Exception as error:
        return Outcome("failed", detail=type(error).__name__)


def _judge(response: HTTPResponse) -> Outcome:
    status, wait = response.status, 0.0
    if response.getheader("X-RateLimit-Remaining") == "0":
        wait = _seconds(response.getheader("X-RateLimit-Reset-After"))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = max(wait, _seconds(response.getheader("Retry-After")), _retry_after(response))
        return Outcome("limited", wait=wait)
    if 200 <= status < 300:
        return Outcome("sent", wait=wait)
    if status in _GONE:
        return Outcome("gone", f"HTTP {status}")
    return Outcome("refused" if status < 500 else "failed", f"HTTP {status}", wait)


def _retry_after(response: HTTPResponse) -> float:
    try:
        return _seconds(json.loads(response.read(10_000))["retry_after"])
    except (ValueError, KeyError, TypeError):
        return 0


def _seconds(given: str | float | None) -> float:
    try:
        return min(DAY, max(0, float(given or 0)))
    except ValueError:
        return 0
