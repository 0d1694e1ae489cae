"""The public Python names of a release, with their parameters: `python -m tests.surface.snapshot VERSION`.

A release's snapshot is written once, and never changed. test_names.py holds every later release to it.
"""

import ast
import importlib
import inspect
import os
import sys
from pathlib import Path
from unittest.mock import patch

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PACKAGES = ("game", "world", "typeclasses", "commands", "server")


def resolve(path):
    """The object at `package.module:Class.name`."""
    module, _, names = path.partition(":")
    found = importlib.import_module(module)
    for name in filter(None, names.split(".")):
        if inspect.isclass(found):  # some descriptors can be read only from an instance
            declared = any(name in inspect.get_annotations(each) for each in found.__mro__)
            static = inspect.getattr_static(found, name, *([None] if declared else []))
            found = getattr(found, name) if isinstance(static, classmethod | staticmethod) else static
        else:
            found = getattr(found, name)
    return found


def parameters(thing):
    """Like ["who", "text=", "*", "sure", "**more"], where = marks an optional one. None if it is not ours to call."""
    if (
        not inspect.isfunction(inspect.unwrap(thing))
        and not inspect.ismethod(thing)
        and not inspect.isclass(thing)
    ):
        return None
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # a built-in base class
        return None
    words = []
    for each in found:
        if each.kind is each.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(f"{stars}{each.name}{'' if each.default is each.empty else '='}")
    return words


def _defined(body, prefix=""):
    for node in body:
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                names = [node.name]
            case ast.Assign() | ast.AnnAssign() | ast.TypeAlias():
                targets = getattr(node, "targets", None) or [getattr(node, "target", None) or node.name]
                names = [
                    each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
                ]
            case _:
                names = []
        for name in (each for each in names if not each.startswith("_")):
            yield prefix + name
            if isinstance(node, ast.ClassDef):
                yield from _defined(node.body, f"{prefix}{name}.")


def snapshot():
    for path in sorted(each for package in PACKAGES for each in (ROOT / package).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if "migrations" in parts or any(each.startswith("_") for each in parts):
            continue
        yield ".".join(parts)
        for name in dict.fromkeys(_defined(ast.parse(path.read_text()).body)):
            if not name.endswith(".Meta") and ".Meta." not in name:  # Django consumes these
                found = parameters(resolve(full := f"{'.'.join(parts)}:{name}"))
                yield full if found is None else f"{full}({', '.join(found)})"


if __name__ == "__main__":
    import django
    import evennia

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with patch("evennia.server.manager.ServerConfigManager.conf", return_value=0):
        evennia._init()
    (HERE / f"{sys.argv[1]}.txt").write_text("".join(f"{line}\n" for line in snapshot()))
