"""The answer to an MSSP crawler."""

import time
from typing import Any

from evennia.server.portal.mssp import MSSP_VAL, MSSP_VAR, MSSPTable_CUSTOM

from server.site import Site

_STARTED = int(time.time())


def encoded(sessions: Any) -> bytes:
    """What is true of the software, what staff have tuned and how things stand now, as MSSP's pairs."""
    site = Site.from_environment()
    fields = {
        **MSSPTable_CUSTOM,
        **sessions.listing,
        "PLAYERS": len({each.uid for each in sessions.values() if each.logged_in}),
        "UPTIME": _STARTED,
        "PORT": site.port,
        "SSL": site.tls_port,
        "HOSTNAME": site.hostname,
        "WEBSITE": site.web_url if site.hostname or site.public_url else "",
    }
    return b"".join(
        MSSP_VAR + name.encode() + MSSP_VAL + str(value).encode()
        for name, value in fields.items()
        if value != ""
    )
