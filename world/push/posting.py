"""Handing one push to a browser's service (RFC 8030). It runs off the reactor, and touches no game state."""

import json
from http import HTTPStatus

from game.clock import DAY
from world.core.outcome import Outcome
from world.models import PushDevice

_TIMEOUT = 15


def post(device: PushDevice, notice: dict[str, object], private_key: str, contact: str) -> Outcome:
    """Encrypt a notice and post it. No redirect is followed."""
    # These take a good part of a second to import, which a game with no pushes never needs.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    subscription = {"endpoint": device.endpoint, "keys": {"p256dh": device.public_key, "auth": device.secret}}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                subscription,
                json.dumps(notice),
                vapid_private_key=Vapid.from_pem(private_key.encode()),
                vapid_claims={"sub": contact},
                ttl=DAY,
                timeout=_TIMEOUT,
                requests_session=session,
            )
    except WebPushException as error:
        return _judge(0 if error.response is None else error.response.status_code)
    except requests.TooManyRedirects:
        return Outcome("refused", "a redirect")
    except OSError as error:
        return Outcome("deferred", type(error).__name__)
    except Exception as error:  # such as a key that is on no curve
        return Outcome("gone", type(error).__name__)
    return Outcome("sent")


def _judge(status: int) -> Outcome:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome("gone", f"HTTP {status}")
    is_passing = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Outcome("deferred" if is_passing else "refused", f"HTTP {status}")
