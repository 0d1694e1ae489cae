"""Laying the rooms around one room on a small grid. Exits named for the compass point that way where they can."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from game.text import fold
from world.stage.atlas import MapRoom

type Cell = tuple[int, int]

_CELL_WIDTH, _CELL_HEIGHT = 150, 108
_BOX_WIDTH, _BOX_HEIGHT = 112, 54
_MARGIN = 14
_LINE_HEIGHT, _LETTERS, _LINES = 15, 14, 3
_COMPASS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}
_SHORT = dict(zip(("n", "e", "s", "w", "ne", "se", "sw", "nw"), _COMPASS.values(), strict=True))
_STEPS = [*_COMPASS.values(), (1, -2), (-1, -2), (1, 2), (-1, 2), (2, -1), (-2, -1), (2, 1), (-2, 1)]
"""The cells to which a straight line from a room passes no other room's box."""


@dataclass(frozen=True)
class Box:
    place: MapRoom
    x: int
    y: int
    lines: list[tuple[str, int]]
    """Its name, with each line's height in the box."""
    beyond: int
    """How many rooms it leads to that are not drawn."""


@dataclass(frozen=True)
class Road:
    path: str
    is_one_way: bool
    is_curved: bool


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    roads: list[Road]
    width: int
    height: int
    box_width: int = _BOX_WIDTH
    box_height: int = _BOX_HEIGHT


def draw(places: Mapping[int, MapRoom], centre: int, *, across: int, down: int) -> Drawing:
    """The rooms that fit within `across` columns and `down` rows to each side of the centre, nearest first."""
    cells = _lay_out(places, centre, across, down)
    left, top = min(x for x, _ in cells.values()), min(y for _, y in cells.values())
    boxes = {
        room: Box(
            places[room],
            _MARGIN + (x - left) * _CELL_WIDTH,
            _MARGIN + (y - top) * _CELL_HEIGHT,
            _lines(places[room].name),
            len({way.to for way in places[room].ways} - cells.keys()),
        )
        for room, (x, y) in cells.items()
    }
    joined = {
        (room, way.to) for room in cells for way in places[room].ways if way.to in cells and way.to != room
    }
    roads = [
        _road(boxes[one], boxes[other], is_one_way=(other, one) not in joined)
        for one, other in sorted(joined)
        if one < other or (other, one) not in joined
    ]
    width = max(box.x for box in boxes.values()) + _BOX_WIDTH + _MARGIN
    height = max(box.y for box in boxes.values()) + _BOX_HEIGHT + _MARGIN
    return Drawing(list(boxes.values()), roads, width, height)


def _bearing(name: str) -> Cell | None:
    word = fold(name).replace("-", "").replace(" ", "")
    return _COMPASS.get(word) or _SHORT.get(word)


def _lay_out(places: Mapping[int, MapRoom], centre: int, across: int, down: int) -> dict[int, Cell]:
    cells, order = {centre: (0, 0)}, [centre]
    free = {(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1)} - {(0, 0)}
    for room in order:  # which grows as rooms are placed
        x, y = cells[room]
        for way in sorted(places[room].ways, key=lambda way: _bearing(way.name) is None):
            bearing = _bearing(way.name)
            if room == centre:  # its neighbours matter most, so they go wherever there is space
                steps = [bearing, *_STEPS] if bearing else _STEPS
            else:
                steps = [bearing] if bearing else list(_COMPASS.values())
            cell = next((each for dx, dy in steps if (each := (x + dx, y + dy)) in free), None)
            if cell and way.to not in cells:
                free.remove(cell)
                cells[way.to] = cell
                order.append(way.to)
    return cells


def _lines(name: str) -> list[tuple[str, int]]:
    lines = textwrap.wrap(name, _LETTERS, max_lines=_LINES, placeholder="…")
    first = (_BOX_HEIGHT - (len(lines) - 1) * _LINE_HEIGHT) // 2
    return [(line, first + number * _LINE_HEIGHT) for number, line in enumerate(lines)]


def _road(one: Box, other: Box, *, is_one_way: bool) -> Road:
    """A line in two halves, so that an arrow can sit at its middle. It bows where it would pass through a box."""
    x, y, dx, dy = one.x + _BOX_WIDTH / 2, one.y + _BOX_HEIGHT / 2, other.x - one.x, other.y - one.y
    is_curved = (dx // _CELL_WIDTH, dy // _CELL_HEIGHT) not in _STEPS
    bow = _CELL_HEIGHT / 2 / math.hypot(dx, dy) if is_curved else 0
    bow *= (
        1 if (x + dx / 2 - dy * bow) > _CELL_WIDTH / 2 and (y + dy / 2 + dx * bow) > _CELL_HEIGHT / 2 else -1
    )
    mx, my = x + dx / 2 - dy * bow, y + dy / 2 + dx * bow
    path = (
        f"M{x:.0f} {y:.0f}Q{mx - dx / 3:.0f} {my - dy / 3:.0f} {mx:.0f} {my:.0f}"
        f"Q{mx + dx / 3:.0f} {my + dy / 3:.0f} {x + dx:.0f} {y + dy:.0f}"
    )
    return Road(path, is_one_way, is_curved)
