"""The hidden folders that backups and restores work in. Each holds a copy of the database, so none may be left."""

import fcntl
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".sayso-"
_CONTENTS = {"archive", "database", "files", "script", "whole"}
"""The start of each name that one can hold. A folder with anything else in it is the operator's own."""
_JUST_MADE = 60
"""Seconds for which an empty one may be waiting for its lock."""
_REMOVE_AT_END_OF_INPUT = 'trap "" HUP INT TERM; read -r _; rm -rf -- "$1"'


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """A private folder, for the length of a block. If this process is killed, a child outlives it to remove it."""
    sweep(parent)
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent) as made, _opened(Path(made)) as handle:
        with suppress(OSError):  # where folders cannot be locked, `sweep` cannot lock it either
            fcntl.flock(handle, fcntl.LOCK_EX)
        folder = Path(made).absolute()
        with subprocess.Popen(
            ["/bin/sh", "-c", _REMOVE_AT_END_OF_INPUT, "sayso-cleanup", folder],
            cwd="/",
            env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
            stdin=subprocess.PIPE,
            start_new_session=True,
        ):
            yield folder


def sweep(parent: Path) -> None:
    """Remove those that nothing is using, which a power cut has left."""
    for folder in parent.glob(f"{PREFIX}{'?' * 8}"):
        with suppress(OSError), _opened(folder) as handle:
            if _is_scratch(folder):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)


def _is_scratch(folder: Path) -> bool:
    if names := os.listdir(folder):
        return all(name.partition(".")[0].partition("-")[0] in _CONTENTS for name in names)
    return folder.stat().st_mtime < time.time() - _JUST_MADE


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        yield handle
    finally:
        os.close(handle)
