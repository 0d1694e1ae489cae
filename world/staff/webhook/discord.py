"""Discord's Execute Webhook call. It runs off the reactor, and touches no game state."""

import json
import re
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from game.clock import DAY
from game.text import excerpt, squeeze
from world.core.outcome import Outcome

MOST_CHARACTERS = 2000
_SUPPRESS_EMBEDS = 4
_TIMEOUT = 15
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Sayso, 1)"}
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]")
_LINK = re.compile(r"""(https?://[^\s<>]*[^\s<>.,:;!?"')\]])""")
_NEEDS_A_THREAD = 220001
"""Discord's code for a post to a forum channel that neither starts a thread nor names one."""
_THREAD_NAME_CAP = 50
"""Characters. Discord allows 100 units of UTF-16."""
_NEW_URL = "Put the address from Copy Webhook URL in SAYSO_WEBHOOK_URL, and restart."


def plain(text: str) -> str:
    """A player's words, on one line, with nothing that Discord would take for formatting or a mention.

    A link is left whole, between < and >, since Discord would show and follow an escape inside one.
    """
    parts = _LINK.split(squeeze(text))
    parts[::2] = [_MARKDOWN.sub(r"\\\g<0>", each).replace("@", "@\u200b") for each in parts[::2]]
    parts[1::2] = [f"<{each}>" for each in parts[1::2]]
    return "".join(parts)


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


class _Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    body: dict[str, Any]


def post(url: str, message: str) -> Outcome:
    """Post a message, and wait until Discord has saved it. In a forum channel it starts a thread."""
    fields = {"content": message, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    try:
        reply = _call("POST", url, fields)
        if reply.body.get("code") == _NEEDS_A_THREAD:
            first_words = re.sub(r"<t:\S+ |\*\*|\\(?=\W|_)", "", message.partition("\n")[0])
            reply = _call("POST", url, fields | {"thread_name": excerpt(first_words, _THREAD_NAME_CAP)})
    except Exception as error:
        return Outcome("failed", detail=type(error).__name__)
    return _judge(reply)


def check(url: str) -> str:
    """Ask about the webhook, posting nothing. Returns what is wrong, if anything."""
    try:
        reply = _call("GET", url)
    except (OSError, HTTPException) as error:
        return (
            f"Its host cannot be reached ({type(error).__name__}). Check the network, and SAYSO_WEBHOOK_URL."
        )
    outcome = _judge(reply)
    if outcome.result != "sent":
        return outcome.advice or f"Discord answered HTTP {reply.status}. Try again later."
    return "" if "channel_id" in reply.body else f"That address is not a webhook's. {_NEW_URL}"


def _call(method: str, url: str, fields: dict[str, Any] | None = None) -> _Reply:
    """Make one request. It follows no redirect, so the secret in the URL goes to one host only."""
    parts = urlsplit(url)
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"}) if fields else ""
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(connect(parts.netloc, timeout=_TIMEOUT)) as connection:
        path = urlunsplit(("", "", parts.path or "/", query, ""))
        connection.request(method, path, json.dumps(fields) if fields else None, _HEADERS)
        response = connection.getresponse()
        try:
            body = json.loads(response.read(100_000))
        except ValueError:
            body = {}
        return _Reply(response.status, response.headers, body if isinstance(body, dict) else {})


def _judge(reply: _Reply) -> Outcome:
    status, wait = reply.status, 0.0
    detail = f"HTTP {status}"
    if reply.headers["X-RateLimit-Remaining"] == "0":
        wait = _seconds(reply.headers["X-RateLimit-Reset-After"])
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = max(wait, _seconds(reply.headers["Retry-After"]), _seconds(reply.body.get("retry_after")))
        return Outcome("limited", wait=wait)
    if 200 <= status < 300:
        return Outcome("sent", wait=wait)
    if status == HTTPStatus.NOT_FOUND:
        advice = f"Discord has no such webhook, or no such thread, so nothing more is posted. {_NEW_URL}"
        return Outcome("gone", detail, advice=advice)
    if status == HTTPStatus.FORBIDDEN:
        advice = (
            "Discord refuses this machine or this webhook (HTTP 403). Check that the webhook's channel or thread is not "
            "locked, and that this machine can open discord.com. Posts are kept for a day, and tried again."
        )
        return Outcome("failed", detail, wait, advice)
    if status == HTTPStatus.UNAUTHORIZED or status < 400:
        return Outcome(
            "failed", detail, wait, f"Discord does not accept the webhook's address ({detail}). {_NEW_URL}"
        )
    return Outcome("refused" if status < 500 else "failed", detail, wait)


def _seconds(given: str | float | None) -> float:
    try:
        return min(DAY, max(0, float(given or 0)))
    except (ValueError, TypeError):
        return 0
