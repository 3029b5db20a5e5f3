"""Where the ground of two levels differs, as rectangles."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.compare.reports import Item
from overworld.core import limits
from overworld.core.geometry.ground import ANY_KIND, FLOOR, KIND_OF
from overworld.core.geometry.terrain import Terrain
from overworld.describe.notation import inline
from overworld.level.level import Level

_MOST_RECTANGLES = 200
"""For each of kind, height and cost."""
_OUTSIDE = 0

Cells = NDArray[Any]


class _Grid(NamedTuple):
    """Cells that cover both grounds, and divide the cells of each."""

    left: float
    top: float
    per_tile: int
    shape: tuple[int, int]

    def holding(self, terrain: Terrain, cells: Cells, outside: float) -> Cells:
        factor = self.per_tile // terrain.cells_per_tile
        row = round((terrain.origin[1] - self.top) * self.per_tile)
        column = round((terrain.origin[0] - self.left) * self.per_tile)
        fine = cells.repeat(factor, axis=0).repeat(factor, axis=1)
        result = np.full(self.shape, outside, cells.dtype)
        window = result[row : row + fine.shape[0], column : column + fine.shape[1]]
        window[:] = fine[: window.shape[0], : window.shape[1]]
        return result


class _Rectangle(NamedTuple):
    left: int
    right: int
    before: float
    after: float
    top: int


def ground_items(a: Level, b: Level) -> Iterator[Item]:
    found = list(_differences(a, b))
    yield from found
    rows = [(level.settings.map or "").split() for level in (a, b)]
    if not found and all(rows) and rows[0] != rows[1]:
        yield _item("map", "map has other marks, for the same kinds of ground", None, None)


def _differences(a: Level, b: Level) -> Iterator[Item]:
    sizes = [
        [side * a.units.tile_size for side in it.size] if it.bounded else "open"
        for it in (a.terrain, b.terrain)
    ]
    if sizes[0] != sizes[1]:
        yield _item("size", f"size {inline(sizes[0])} -> {inline(sizes[1])}", sizes[0], sizes[1])
    grid = _common_grid(a.terrain, b.terrain)
    if math.prod(grid.shape) > limits.MAP_CELLS:
        yield _item(
            "kind", "the two are too far apart, or too finely divided, to compare", None, None
        )
        return
    layers: dict[str, tuple[Callable[[Terrain], Cells], Callable[[float], Any]]] = {
        "kind": (
            lambda it: grid.holding(it, it.cells & ANY_KIND, _OUTSIDE if it.bounded else FLOOR),
            lambda bit: KIND_OF.get(int(bit), "outside"),
        ),
        "height": (lambda it: grid.holding(it, it.heights, 0), lambda z: z * a.units.tile_size),
        "cost": (lambda it: grid.holding(it, it.costs, 1), float),
    }
    for name, (cells_of, meaning) in layers.items():
        rectangles, rest = _rectangles(cells_of(a.terrain), cells_of(b.terrain))
        for it, bottom in rectangles.items():
            rect, values = _in_units(a, grid, it, bottom), (meaning(it.before), meaning(it.after))
            shown = " -> ".join(
                value if isinstance(value, str) else inline(value) for value in values
            )
            yield _item(name, f"{name} {shown} in {inline(rect)}", *values, rect)
        if rest:
            tiles = rest / grid.per_tile**2
            yield _item(name, f"{name} differs in {tiles:,.0f} more tiles", None, None)


def _item(field: str, text: str, before: Any, after: Any, rect: list[float] | None = None) -> Item:
    facts = {"part": "ground", "entity": None, "field": field, "before": before, "after": after}
    return Item("changes", f"ground: {text}", facts | {"rect": rect})


def _common_grid(*both: Terrain) -> _Grid:
    per_tile = math.lcm(*(it.cells_per_tile for it in both))
    left, top = (min(it.origin[axis] for it in both) for axis in (0, 1))
    right, bottom = (max(it.origin[axis] + it.size[axis] for it in both) for axis in (0, 1))
    return _Grid(
        left, top, per_tile, (round((bottom - top) * per_tile), round((right - left) * per_tile))
    )


def _rectangles(old: Cells, new: Cells) -> tuple[dict[_Rectangle, int], int]:
    """The first rectangles of like changes, each with its bottom, and how many cells are left."""
    changed = old != new
    bottoms: dict[_Rectangle, int] = {}
    latest: dict[tuple[int, int, float, float], _Rectangle] = {}
    rest = int(np.count_nonzero(changed))
    for row in np.flatnonzero(changed.any(axis=1)).tolist():
        steps = (old[row, 1:] != old[row, :-1]) | (new[row, 1:] != new[row, :-1])
        starts = np.flatnonzero(np.concatenate(([True], steps)))
        ends, differs = np.append(starts[1:], old.shape[1]), changed[row, starts]
        if len(bottoms) == _MOST_RECTANGLES and row not in bottoms.values():
            break
        for left, right in zip(starts[differs].tolist(), ends[differs].tolist(), strict=True):
            run = left, right, float(old[row, left]), float(new[row, left])
            if run not in latest or bottoms[latest[run]] != row:
                if len(bottoms) == _MOST_RECTANGLES:
                    continue
                latest[run] = _Rectangle(*run, row)
            bottoms[latest[run]] = row + 1
            rest -= right - left
    return bottoms, rest


def _in_units(level: Level, grid: _Grid, it: _Rectangle, bottom: int) -> list[float]:
    """As a level writes a rectangle: x, y, width and height."""
    (x0, y0), (x1, y1) = (
        level.units.from_tiles(grid.left + column / grid.per_tile, grid.top + row / grid.per_tile)
        for column, row in ((it.left, it.top), (it.right, bottom))
    )
    return [x0, min(y0, y1), x1 - x0, abs(y1 - y0)]
