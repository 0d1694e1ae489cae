"""Keeping the machine's other users out of a game's files."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from server.site import Site

OTHERS = 0o077
"""The permissions of a file's group, and of everyone else. The `sayso` command has this as its umask."""
_USUAL_FOLDERS = {"backups", "plugins", "server", "templates", "theme", "lost+found"}


def close_to_others(site: Site) -> None:
    """Take others' permissions off a data folder, and off each thing in it that can hold a secret."""
    folders = [site.logs, site.data / "backups", site.own_settings.parent, site.plugins]
    files = [site.secret, site.removals, site.own_settings, *site.data.glob(f"{site.database.name}*")]
    for path in (*folders, *files, *site.logs.glob("*"), *(site.data / "backups").glob("*")):
        if not (path.is_symlink() and os.geteuid() == 0):  # the folder's owner could aim a link at any file
            _close(path)
    if not _is_shared(site.data):
        _close(site.data)


def _is_shared(folder: Path) -> bool:
    """Whether a folder has other uses, as /tmp or a home folder does, which closing it could break."""
    if folder.stat().st_mode & stat.S_ISVTX:
        return True
    names = (each.name for each in folder.iterdir() if each.is_dir())
    return any(name not in _USUAL_FOLDERS and not name.startswith(".") for name in names)


def _close(path: Path) -> None:
    with suppress(OSError):  # it may be missing, or another user's
        if (mode := stat.S_IMODE(path.stat().st_mode)) & OTHERS:
            path.chmod(mode & ~OTHERS)
