"""Working out what a world file would do to a world.

Whatever the file gives wins. What a room has and the file does not is removed only if an earlier file put it there and
nobody has changed it since, or if the importer asks for pruning.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from game.text import excerpt, fold
from game.worldfile import RoomSpec

type Path = tuple[str, ...]
"""Where a part is, such as ("vault", "exits", "north", "description")."""
type Tree = dict[str, Any]
type Verb = Literal["add", "change", "remove", "keep"]

_NAMED = ("exits", "partners", "opponents")


@dataclass
class Merge:
    was_imported: Callable[[Path, object], bool]
    """Whether a part was last set by a file, to this value. A part that has parts of its own has None."""
    prunes: bool = False
    steps: list[tuple[Verb, Path]] = field(default_factory=list)

    def room(self, key: str, present: RoomSpec | None, given: RoomSpec) -> RoomSpec:
        """What a room will be."""
        if present is None:
            self.steps.append(("add", (key,)))
            return given
        return _from_tree(self._merged((key,), _tree(present), _tree(given)))

    def _merged(self, path: Path, present: Tree, given: Tree) -> Tree:
        merged = dict(given)
        for name, value in given.items():
            if isinstance(value, dict) and name in present:
                merged[name] = self._merged((*path, name), present[name], value)
            elif present.get(name) != value:
                self.steps.append(("change" if name in present else "add", (*path, name)))
        for name, value in present.items():
            if name not in given:
                is_removed = self.prunes or self.was_imported((*path, name), _own_value(value))
                self.steps.append(("remove" if is_removed else "keep", (*path, name)))
                merged |= {} if is_removed else {name: value}
        return merged


def _own_value(part: object) -> object:
    return None if isinstance(part, dict) else part


def parts(key: str, room: RoomSpec) -> Iterator[tuple[Path, object]]:
    """Every part of a room, with its value as `Merge.was_imported` is asked about it."""

    def walk(path: Path, tree: Tree) -> Iterator[tuple[Path, object]]:
        for name, value in tree.items():
            yield (*path, name), _own_value(value)
            yield from walk((*path, name), value) if isinstance(value, dict) else ()

    return walk((key,), _tree(room))


def _tree(room: RoomSpec) -> Tree:
    """A room with its lists as tables, so that two versions can be matched part by part. Defaults are left out."""
    tree: Tree = msgspec.to_builtins(room)
    for kind in _NAMED:
        tree[kind] = {fold(each["name"]): each for each in tree.get(kind, ())}
    tree["details"] = {
        fold(names.partition(";")[0]): {"names": names, "text": text} for names, text in room.details.items()
    }
    tree["triggers"] = dict.fromkeys(room.triggers, "on") | dict.fromkeys(tree.pop("triggers_off", ()), "off")
    return tree


def _from_tree(tree: Tree) -> RoomSpec:
    lists = {kind: list(tree[kind].values()) for kind in _NAMED}
    lists["triggers"] = [source for source, state in tree["triggers"].items() if state == "on"]
    lists["triggers_off"] = [source for source, state in tree["triggers"].items() if state == "off"]
    details = {each["names"]: each["text"] for each in tree["details"].values()}
    return msgspec.convert(tree | lists | {"details": details}, RoomSpec)


def in_words(path: Path) -> str:
    """A part, as in "room vault: exit north, description"."""
    match path:
        case (room, kind, name, *rest):
            return f"room {room}: {', '.join([f'{kind[:-1]} {excerpt(name, 70)}', *rest])}"
        case _:
            return ": ".join([f"room {path[0]}", *path[1:]])
