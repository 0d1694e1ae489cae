"""Making a data folder, and keeping two games out of one."""

import fcntl
import os
import secrets
import time
from typing import IO

from server.site import Problem, Site

_PATIENCE = 3.0
"""Seconds to wait for the processes of a game that was just killed to let go."""


def prepare(site: Site) -> None:
    try:
        site.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        site.logs.mkdir(parents=True, exist_ok=True)
        site.plugins.mkdir(exist_ok=True)
        site.own_settings.parent.mkdir(exist_ok=True)
        site.own_settings.touch()
        if not site.secret.exists() or not site.secret.stat().st_size:
            site.secret.touch(mode=0o600)
            site.secret.write_text(secrets.token_urlsafe(50))
        if not os.access(site.data, os.W_OK):
            raise PermissionError(13, "Permission denied")
    except OSError as error:
        raise Problem(
            f"Cannot write to the data folder {site.data} ({error.strerror}). Choose another with --data."
        ) from None


def lock(site: Site, advice: str = "Stop that one, or choose another folder with --data.") -> IO[str]:
    """Hold the folder for as long as this file, or a child's copy of it, stays open."""
    prepare(site)
    file = (site.data / "lock").open("a")
    give_up = time.monotonic() + _PATIENCE
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up:
                file.close()
                raise Problem(f"The data folder {site.data} is in use by a running Sayso. {advice}") from None
            time.sleep(0.1)
        else:
            return file


def is_in_use(site: Site) -> bool:
    """Whether a game is running in a folder."""
    prepare(site)
    with (site.data / "lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def require_game(site: Site) -> None:
    if not site.secret.exists():
        raise Problem(
            f"There is no game in {site.data}. Start one with 'sayso', or name its folder with --data."
        )
