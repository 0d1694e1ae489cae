"""Writing files so that they survive a power cut."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path


def sync(path: Path) -> None:
    """Wait until a file or a folder is on the disk. On macOS, `fsync` alone leaves it in the drive's cache."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(handle, full_sync)
    finally:
        os.close(handle)


def move_whole(source: Path, target: Path) -> None:
    """Put a finished file in another's place, so that there is always one or the other."""
    sync(source)
    source.replace(target)
    with suppress(OSError):  # not every folder can be read or synced
        sync(target.parent)


def write_whole(target: Path, text: str) -> None:
    draft = target.with_name(f"{target.name}.new")
    draft.write_text(text)
    move_whole(draft, target)
