"""A level's terrain, from a drawn map, a size and rectangles."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from overworld.core import limits
from overworld.core.errors import quoted
from overworld.core.geometry.ground import BIT_OF, STEP_HEIGHT, GroundKind
from overworld.core.geometry.terrain import Terrain, fitting_cells_per_tile
from overworld.core.geometry.units import XY, Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Cost, Height, Rect
from overworld.core.shapes import Invalid

_OPEN_MARGIN = 8
_LARGEST_OPEN_SIDE = 1024


class Tile(Definition):
    """What one character of a drawn map stands for."""

    shorthand = "kind"

    kind: GroundKind = "floor"
    """The kind of ground."""
    height: Height = 0.0
    """The height of the ground."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""
    cost: Cost = 1.0
    """What a tile's length of this ground weighs in a route. It does not change speed."""


class Area(Definition):
    """A rectangle of ground, laid over the map."""

    rect: Rect
    """[x, y, width, height]."""
    kind: GroundKind | None = None
    """The kind of ground. Left out, each cell keeps its own."""
    height: Height | None = None
    """The height of the ground. Left out, each cell keeps its own."""
    cost: Cost | None = None
    """What a tile's length of it weighs in a route. Left out, each cell keeps its own."""


LEGEND = {
    ".": Tile(),
    "#": Tile(kind="wall"),
    "~": Tile(kind="water"),
    "o": Tile(kind="pit"),
    "^": Tile(kind="hazard"),
    "=": Tile(kind="barrier"),
    "x": Tile(kind="enemy_barrier"),
    **{str(steps): Tile(height=Tiles(steps * STEP_HEIGHT)) for steps in range(10)},
}


def map_rows(text: str) -> list[tuple[int, str]]:
    """The rows of a drawn map, each with its line in the text. Blank lines do not count."""
    lines = textwrap.dedent(text.replace("\r\n", "\n")).split("\n")
    rows = [(number, line.rstrip()) for number, line in enumerate(lines) if line.strip()]
    if not rows:
        raise Invalid("the map is empty", "Draw it with '#' for wall and '.' for floor.", "map")
    width = len(rows[0][1])
    for number, row in rows:
        if len(row) != width:
            cause = f"this row has {len(row)} tiles, but the first has {width}"
            raise Invalid(cause, "Make all rows as long.", "map", number)
    return rows


def drawn_terrain(
    text: str, legend: Mapping[str, Tile], tile_size: float, first_column: int = 0
) -> Terrain:
    rows = map_rows(text)
    terrain = Terrain((len(rows[0][1]), len(rows)), origin=(float(first_column), 0.0))
    joined = "".join(row for _, row in rows).encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(joined, np.uint32).reshape(terrain.cells.shape)
    used = np.zeros(int(codes.max()) + 1, np.bool_)
    used[codes] = True
    kinds, heights = np.zeros(len(used), np.uint16), np.zeros(len(used))
    costs = np.ones(len(used))
    for mark in map(chr, np.flatnonzero(used).tolist()):
        tile = legend.get(mark) or LEGEND.get(mark)
        if tile is None:
            line = next(number for number, row in rows if mark in row)
            fix = f"Use one of {' '.join([*legend, *LEGEND])}, or add it to the level's legend."
            raise Invalid(f"unknown tile {quoted(mark)}", fix, "map", line)
        kinds[ord(mark)] = BIT_OF[tile.kind]
        heights[ord(mark)] = tile.height / (tile_size if mark in legend else 1)
        costs[ord(mark)] = tile.cost
    terrain.cells, terrain.heights = kinds[codes], heights[codes]
    if (costs != 1).any():
        terrain.costs = costs[codes]
    return terrain


def sized_terrain(size: XY) -> Terrain:
    fineness = fitting_cells_per_tile(size, size[0] * size[1])
    return Terrain(size, cells_per_tile=fineness)


def open_terrain(points: Sequence[XY]) -> Terrain:
    """Unbounded floor. Routes and edits need cells, so there are some around the given points."""
    corners = np.array(points or [(0.0, 0.0)])
    low = np.floor(corners.min(axis=0)) - _OPEN_MARGIN
    high = np.ceil(corners.max(axis=0)) + _OPEN_MARGIN
    size = np.minimum(high - low, _LARGEST_OPEN_SIDE)
    middle = np.floor(np.median(corners, axis=0))
    left, top = np.clip(middle - size // 2, low, high - size).tolist()
    return Terrain((float(size[0]), float(size[1])), origin=(left, top), bounded=False)


def overlaid(terrain: Terrain, areas: Sequence[Area], cells_per_tile: int | None) -> Terrain:
    """The terrain with areas (in tiles) laid over it. Cells are made fine enough to fit them."""
    base = terrain.cells_per_tile
    if cells_per_tile is None:
        edges = [edge for area in areas for edge in area.rect]
        cells_per_tile = fitting_cells_per_tile(edges, terrain.size[0] * terrain.size[1], base)
    elif cells_per_tile % base:
        fix = f"Use a multiple of {base} up to {limits.CELLS_PER_TILE}, or leave it out."
        raise Invalid(f"the map itself has {base} cells to a tile", fix, "cells_per_tile")
    drawn = sum(terrain.cells[terrain.window(area.rect)].size for area in areas)
    finer = cells_per_tile // base
    if drawn * finer * finer > limits.DRAWN_CELLS:
        cause = f"walls and terrain cover more than the limit of {limits.DRAWN_CELLS:,} cells"
        raise Invalid(cause, "Use fewer rectangles that overlap.", "terrain")
    if areas or cells_per_tile != base:
        terrain = terrain.copy(cells_per_tile)
    for area in areas:
        terrain.fill(area.rect, area.kind, area.height, area.cost)
    return terrain
