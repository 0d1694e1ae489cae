"""0.1.0's subcommands. They are apart from the rest, since they are called before Django is set up."""

from pathlib import Path

from server import importing
from server.site import Site


def import_world(site: Site, path: Path) -> None:
    importing.import_world(site, path, dry_run=False, prune=False)
