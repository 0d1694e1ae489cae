"""The files that an operator adds to a data folder. A backup holds them beside the database."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from server.site import Site

_PREFIX = "files"
_SKIPPED = ("__pycache__", ".git")


def _parts(site: Site) -> list[Path]:
    return [site.theme, site.data / "templates", site.plugins, site.own_settings.parent]


def _within(part: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(part, followlinks=True):
        folders[:] = [each for each in folders if each not in _SKIPPED]
        yield from (path for name in names if (path := Path(folder, name)).is_file())


def _contents(part: Path) -> dict[Path, bytes]:
    return {path.relative_to(part): data for path in _within(part) if (data := path.read_bytes())}


def pack(site: Site, archive: ZipFile) -> None:
    """Add the operator's files to an archive, with the secret key, which links in emails already sent depend on."""
    for path in (site.secret, *(path for part in _parts(site) for path in _within(part))):
        archive.write(path, _PREFIX / path.relative_to(site.data))


def unpack(archive: ZipFile, folder: Path) -> None:
    for member in archive.infolist():
        if member.filename.startswith(f"{_PREFIX}/") and not member.is_dir():
            Path(archive.extract(member, folder)).chmod(member.external_attr >> 16 & 0o777 | 0o600)


def put_back(site: Site, folder: Path, aside: Path) -> None:
    """Move unpacked files into a data folder, and any that differ from them to `aside`. 0.1.0's backups hold none."""
    saved = Site(folder / _PREFIX)
    if not saved.secret.exists():
        return
    for part, wanted in zip(_parts(site), _parts(saved), strict=True):
        if (present := _contents(part)) == _contents(wanted):
            continue
        if present or part.is_symlink():
            kept = aside / part.relative_to(site.data)
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(part, kept)
        elif part.exists():
            shutil.rmtree(part)
        if wanted.exists():
            shutil.move(wanted, part)
    saved.secret.replace(site.secret)
