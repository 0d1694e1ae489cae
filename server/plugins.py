"""Loads what an operator has added without editing Sayso: plugins, and settings of their own.

Django's settings import this, so it imports nothing of the game's.
"""

import pkgutil
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from server.site import Problem, Site

if TYPE_CHECKING:
    from world.core.app import App

_GROUP = "sayso.plugins"
_PACKAGE = "plugins"


def make_importable(site: Site) -> None:
    """Make the data folder's plugins/ the package `plugins`, so that settings and stored paths can name its modules."""
    spec = ModuleSpec(_PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(site.plugins)]
    sys.modules[_PACKAGE] = module_from_spec(spec)
    invalidate_caches()


def own_settings(site: Site, defaults: dict[str, Any]) -> dict[str, Any]:
    """Run the data folder's settings file with Sayso's settings in scope, and return them as it leaves them."""
    path = site.own_settings
    with _reporting(f"The settings in {path} failed to load", str(path)):
        if b"settings_default import *" in path.read_bytes():
            raise Problem(f"{path} imports Evennia's defaults, which would undo Sayso's. Remove that line.")
        found = runpy.run_path(str(path), {name: value for name, value in defaults.items() if name.isupper()})
    return {name: value for name, value in found.items() if name.isupper()}


def load(app: "App", site: Site) -> None:
    """Register every installed plugin, and then the data folder's, each group in order of name."""
    make_importable(site)
    for name, module, import_it in _find(site):
        with _reporting(f"The plugin '{name}' failed to load", module):
            found = import_it()
            register = found if callable(found) else getattr(found, "register", None)
            if not callable(register):
                raise Problem(f"The plugin '{name}' defines no register(app). Add one to {found.__file__}.")
            app.plugin = name
            try:
                register(app)
            finally:
                app.plugin = ""


def _find(site: Site) -> Iterator[tuple[str, str, Callable[[], Any]]]:
    """Each plugin's name, its top module, and a function that imports it."""
    for entry in sorted(entry_points(group=_GROUP), key=lambda each: each.name):
        yield entry.name, entry.module.partition(".")[0], entry.load
    for found in pkgutil.iter_modules([str(site.plugins)]):
        if not found.name.startswith("_"):
            module = f"{_PACKAGE}.{found.name}"
            yield found.name, module, partial(import_module, module)


@contextmanager
def _reporting(what: str, origin: str) -> Iterator[None]:
    """Turn an error into one line, which names the last line that ran of the module or file `origin`."""
    try:
        yield
    except Problem:
        raise
    except SyntaxError as error:
        raise Problem(f"{what}, at {error.filename} line {error.lineno}: SyntaxError: {error.msg}") from None
    except Exception as error:
        lines = [
            f", at {Path(frame.f_code.co_filename)} line {line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == origin
            or f"{frame.f_globals.get('__name__')}.".startswith(f"{origin}.")
        ]
        raise Problem(f"{what}{lines[-1] if lines else ''}: {type(error).__name__}: {error}") from None
