"""The `sayso` command, Evennia's settings, the protocols and the web site."""

import game  # noqa: F401 - installs the finder for released names

__version__ = "0.2.0"
