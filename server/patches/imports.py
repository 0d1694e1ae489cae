"""A patch to one of Evennia's imports, which halves the time that each process takes to start."""

from importlib import import_module
from unittest.mock import patch


def import_inflect_unchecked() -> None:
    """Import inflect before Evennia does, without the type checks that parse its whole source for each function.

    They take four seconds. typeguard leaves those checks out under `python -O` too, and Sayso never calls inflect.
    """
    with patch("typeguard.typechecked", lambda function: function):
        import_module("inflect")
