"""Halves the time that each process takes to start."""

from importlib import import_module
from unittest.mock import patch


def import_inflect_unchecked() -> None:
    """Evennia imports inflect, whose type checks parse its whole source again for each function: four seconds.

    typeguard leaves those checks out under `python -O` too, and Sayso never calls inflect.
    """
    with patch("typeguard.typechecked", lambda function: function):
        import_module("inflect")
