"""Keeps the names of earlier releases working. Sayso's own code never uses them.

`table` says where each old name now lives, and `install` serves the table through an import finder. The other
modules hold wrappers for the calls whose arguments or results have changed.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from _compat.table import HOMES, RENAMED

_unpatched: dict[tuple[Any, str], object] = {}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _locate(module: str, name: str) -> tuple[Any, str]:
    """The object that now holds an old module's attribute, and the attribute's name there."""
    if target := RENAMED.get(module, {}).get(name):
        home, _, new_name = target.rpartition(":")
        return resolve_name(home or HOMES.get(module, (module,))[-1]), new_name
    for home in () if name.startswith("__") else HOMES.get(module, ()):
        if hasattr(holder := resolve_name(home), name):
            return holder, name
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _get(module: str, name: str) -> Any:
    return getattr(*_locate(module, name))


class _MovedModule(ModuleType):
    """Stands at a path that is gone. Reading or patching one of its attributes reaches the new home."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            names = [each for home in HOMES[self.__name__] for each in vars(resolve_name(home))]
            return [each for each in (*names, *RENAMED.get(self.__name__, ())) if not each.startswith("_")]
        return _get(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        try:
            home = _locate(self.__name__, name)
        except AttributeError:
            super().__setattr__(name, value)
        else:
            _unpatched.setdefault(home, getattr(*home))
            setattr(*home, value)

    def __delattr__(self, name: str) -> None:
        """Put back what was patched. `mock.patch` undoes itself this way, for a name that is not in `__dict__`."""
        if name in vars(self):
            super().__delattr__(name)
        elif (home := _locate(self.__name__, name)) in _unpatched:
            setattr(*home, _unpatched.pop(home))


class _MovedLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A moved module has no code of its own."""


class _KeptLoader(SourceFileLoader):
    """Loads a module that is still in place, and lets it answer for the names that have left it."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_get, module.__name__)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in HOMES and fullname not in RENAMED:
            return None
        if (spec := PathFinder.find_spec(fullname, path)) is None or spec.origin is None:
            return ModuleSpec(fullname, _MovedLoader())
        spec.loader = _KeptLoader(fullname, spec.origin)
        return spec
