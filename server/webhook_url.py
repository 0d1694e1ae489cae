"""Reading SAYSO_WEBHOOK_URL. The URL is a secret, so it stays out of Django's settings."""

import os
from urllib.parse import urlsplit

from server.site import Problem


def read() -> str:
    """Read the variable, and refuse a malformed one. The refusal does not repeat it, since it holds a secret."""
    typed = os.environ.get("SAYSO_WEBHOOK_URL", "").strip()
    if typed and not _is_url(typed):
        raise Problem(
            "SAYSO_WEBHOOK_URL must be the address that Discord gives under Copy Webhook URL, which starts with "
            "https://. Unset it to post nothing."
        )
    return typed


def _is_url(typed: str) -> bool:
    try:
        parts = urlsplit(typed)
        has_host = bool((parts.hostname or "").encode("idna")) and parts.port != 0 and parts.username is None
    except ValueError:
        return False
    is_plain = typed.isascii() and typed.isprintable() and " " not in typed
    return parts.scheme in ("http", "https") and has_host and is_plain
