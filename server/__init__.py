"""The `sayso` command, Evennia's settings, the protocols and the web site."""

__version__ = "0.3.0"
