"""A map's solid or costly layers, tiles and objects, found and then drawn as terrain."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from overworld.core import limits
from overworld.core.geometry.ground import BIT_OF, GroundKind
from overworld.core.geometry.terrain import Terrain, fitting_cells_per_tile
from overworld.core.geometry.units import XY
from overworld.core.shapes import folded
from overworld.formats.tilemap.costs import CostFinder
from overworld.formats.tilemap.geometry import Geometry, Outline
from overworld.formats.tilemap.labels import (
    all_properties,
    class_labels,
    first_label,
    object_labels,
)
from overworld.formats.tilemap.marks import Mark, by_class, by_value, layer_mark, mark_of
from overworld.formats.tilemap.model import Layer, LayerObject, Tile, TileLayer, TileMap
from overworld.formats.tilemap.raster import Indices, Mask, Rasterizer, Stamp
from overworld.formats.tilemap.rules import Rules

_ON_TOP: tuple[GroundKind, ...] = ("enemy_barrier", "counter", "barrier", "wall")
"""These kinds are drawn last and in this order, so no water or fence makes a hole in a wall."""


class Blocks(NamedTuple):
    """Whole tiles of one layer."""

    ground: GroundKind
    tiles: Mask
    corner: XY
    cell_size: XY


class Figure(NamedTuple):
    """A shape to draw: once in its own position, or else at each of `places`."""

    ground: GroundKind
    outline: Outline
    places: Indices | None = None


class Claim(NamedTuple):
    """Something of the map, what it became, and by which convention."""

    became: str
    noun: str
    """A layer, an object, a tile or a value."""
    label: str
    by: str


class Walls:
    def __init__(self, tilemap: TileMap, rules: Rules) -> None:
        self._map = tilemap
        self._rules = rules
        self._geometry = Geometry(tilemap)
        self.patches: list[Blocks | Figure] = []
        self.claims: Counter[Claim] = Counter()
        """Each with the number of objects that it covers. The floor is claimed by nothing."""
        self._cost_finder = CostFinder(tilemap, rules)
        self._costs: list[tuple[float, Blocks | Figure]] = []

    def add_object(self, layer: Layer, outer: Mark, obj: LayerObject) -> bool:
        """Add an object, and return whether it is ground. `outer` is its layer's mark."""
        has_area = self._cost_finder.is_needed and (obj.shape == "tile" or _has_extent(obj))
        if cost := self._cost_finder.of_object(layer, obj) if has_area else None:
            self._costs.append((cost, Figure("floor", self._geometry.outline(layer, obj))))
        own = mark_of(
            self._rules,
            object_labels(self._map, obj),
            all_properties(self._map, obj),
            by_class([*(class_labels(self._map, obj) or [obj.name]), *obj.tags]),
        )
        mark = own.within(outer)
        shapes = _shapes(self._map.tile_of(obj.gid))
        if shapes and mark.solid is not False:
            outlines = [self._geometry.sprite_shape(layer, obj, shape) for shape in shapes]
        elif mark.solid and (obj.shape == "tile" or _has_extent(obj)):
            outlines = [self._geometry.outline(layer, obj)]
        else:
            return cost is not None
        self.patches += [Figure(_ground(mark, outline), outline) for outline in outlines]
        inner = Claim(_ground(mark, outlines[0]), "object", first_label(self._map, obj), own.by)
        self.claims[_credited(inner, own, layer, outer)] += 1
        return True

    def add_tiles(self, layer: TileLayer, standing: Sequence[XY]) -> None:
        """Add a tile layer. `standing` is where the map's characters start."""
        outer = layer_mark(self._rules, layer)
        if outer.is_blank and self._is_platforms(layer, standing):
            outer = Mark(True, None, "sparseness")
        whole: dict[GroundKind, list[int]] = {}
        open_water = []
        costly: dict[float, list[int]] = {}
        noun = "value" if layer.holds_values else "tile"
        for gid in np.unique(layer.gids[layer.gids != 0]).tolist():
            tile = self._map.tile_of(gid) or Tile(class_name="")
            if self._cost_finder.is_needed and (cost := self._cost_finder.of_tile(layer, gid)):
                costly.setdefault(cost, []).append(gid)
            own = self.tile_mark(layer, tile)
            mark, ground = own.within(outer), None
            if outer.solid is False and not mark.by_rule:
                own = Mark()
            elif (shapes := _shapes(tile)) and mark.solid is not False:
                places = np.argwhere(layer.gids == gid)[:, ::-1] + layer.origin
                for shape in shapes:
                    outline = self._geometry.tile_shape(layer, gid, shape)
                    self.patches.append(Figure(ground := _ground(mark, outline), outline, places))
            elif mark.solid:
                whole.setdefault(ground := mark.ground or "wall", []).append(gid)
            elif mark.solid is None and (ground := mark.ground) == "water":
                open_water.append(gid)
            else:
                ground = None
            inner = Claim(ground or "floor", noun, next(iter(tile.labels), ""), own.by)
            if ground:
                self.claims[_credited(inner, own, layer, outer)] += 0
            elif mark.solid is None:
                unclaimed = (
                    inner if layer.holds_values else Claim("floor", "layer", layer.path[-1], "")
                )
                self.claims[unclaimed._replace(by="")] += 0
        grid = self._corner(layer), self._geometry.cell_size(layer)
        if open_water:
            tiles = np.isin(layer.gids, open_water) & ~self._covered(layer)
            self.patches.append(Blocks("water", tiles, *grid))
        for kind, gids in whole.items():
            self.patches.append(Blocks(kind, np.isin(layer.gids, gids), *grid))
        for cost, gids in costly.items():
            self._costs.append((cost, Blocks("floor", np.isin(layer.gids, gids), *grid)))

    def tile_mark(self, layer: TileLayer, tile: Tile) -> Mark:
        named = by_value(tile.labels) if layer.holds_values else by_class(tile.labels)
        return mark_of(self._rules, tile.labels, tile.properties, named)

    def terrain(self, standing: Sequence[XY]) -> Terrain:
        """Draw all that was added. An infinite map is as large as its contents."""
        left, top, right, bottom = self._extent(standing)
        width, height = right - left, bottom - top
        fine = self._rules.cells_per_tile or fitting_cells_per_tile(self._edges(), width * height)
        terrain = Terrain((width, height), cells_per_tile=fine, origin=(float(left), float(top)))
        rasterizer = Rasterizer(fine)
        for patch in sorted(self.patches, key=_rank):
            for stamp in _stamps(patch, terrain, rasterizer):
                window, mask = stamp.within(terrain.cells.shape)
                terrain.cells[window][mask] = BIT_OF[patch.ground]
        for cost, patch in self._costs:
            for stamp in _stamps(patch, terrain, rasterizer):
                window, mask = stamp.within(terrain.cells.shape)
                terrain.full_costs()[window][mask] = cost
        return terrain

    def _corner(self, layer: TileLayer) -> XY:
        x, y = self._geometry.shift(layer)
        return layer.origin[0] + x, layer.origin[1] + y

    def _is_platforms(self, layer: TileLayer, standing: Sequence[XY]) -> bool:
        """A layer named Terrain is the walls in some games, and the floor in others."""
        if folded(layer.path[-1]) != "terrain" or layer.cell_size:
            return False
        left, top = self._corner(layer)
        rows, columns = layer.gids.shape
        for x, y in standing:
            row, column = math.floor(y - top), math.floor(x - left)
            if 0 <= row < rows and 0 <= column < columns and layer.gids[row, column]:
                return False
        return bool(2 * np.count_nonzero(layer.gids) < layer.gids.size)

    def _covered(self, layer: TileLayer) -> Mask:
        """Where higher layers have tiles. Many maps lay their land over a layer of sea."""
        covered = np.zeros(layer.gids.shape, np.bool_)
        for other in reversed(self._map.tile_layers):
            if other is layer:
                break
            if other.holds_values or other.cell_size != layer.cell_size:
                continue
            left, top = (other.origin[axis] - layer.origin[axis] for axis in (0, 1))
            window, mask = Stamp(other.gids != 0, left, top).within(covered.shape)
            covered[window] |= mask
        return covered

    def _edges(self) -> Iterator[float]:
        """The coordinates that cells should have an edge on."""
        for patch in self.patches:
            if isinstance(patch, Blocks):
                yield from (*patch.corner, *patch.cell_size)
                continue
            points = patch.outline.points
            left, top, right, bottom = patch.outline.bounds()
            sides = zip(points, points[1:] + points[:1], strict=True)
            square = all(a[0] == b[0] or a[1] == b[1] for a, b in sides)
            if not (patch.outline.closed and square and left < right and top < bottom):
                # No grid fits a line or a slant, so ask for the finest.
                yield 0.5 / limits.CELLS_PER_TILE
            yield from (value for point in points for value in point)

    def _extent(self, standing: Sequence[XY]) -> tuple[int, int, int, int]:
        boxes: list[tuple[float, float, float, float]] = []
        if self._map.infinite:
            for layer in self._map.tile_layers:
                if bounds := layer.bounds():
                    x, y = self._geometry.shift(layer)
                    left, top, right, bottom = bounds
                    boxes.append((left + x, top + y, right + x + 1, bottom + y + 1))
            boxes += [
                patch.outline.bounds()
                for patch in self.patches
                if isinstance(patch, Figure) and patch.places is None
            ]
        if not boxes:
            boxes.append((0, 0, *self._map.size))
        if self._map.infinite:
            boxes += [(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in standing]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top = math.floor(min(lefts)), math.floor(min(tops))
        return left, top, math.ceil(max(rights)), math.ceil(max(bottoms))


def _stamps(patch: Blocks | Figure, terrain: Terrain, rasterizer: Rasterizer) -> Iterator[Stamp]:
    """A patch's cells, counted from the terrain's corner."""
    fine = terrain.cells_per_tile
    rows, columns = terrain.cells.shape
    left, top = (int(side) * fine for side in terrain.origin)
    if isinstance(patch, Blocks):
        (x, across), (y, down) = (
            _cells_to_each(corner * fine - start, side * fine, count, most)
            for corner, start, side, count, most in zip(
                patch.corner,
                (left, top),
                patch.cell_size,
                patch.tiles.shape[::-1],
                (columns, rows),
                strict=True,
            )
        )
        rasterizer.spend(int(across.sum() * down.sum()))
        tiles = patch.tiles[np.ix_(down > 0, across > 0)]
        yield Stamp(tiles.repeat(down[down > 0], axis=0).repeat(across[across > 0], axis=1), x, y)
        return
    places = (np.zeros((1, 2), np.int64) if patch.places is None else patch.places) * fine
    places = places - (left, top)
    (least_x, least_y), (most_x, most_y) = places.min(axis=0), places.max(axis=0)
    reach = int(-most_x), int(-most_y), int(columns - least_x), int(rows - least_y)
    mask, x, y = rasterizer.stamp(patch.outline, reach)
    rasterizer.spend(mask.size * len(places))
    for column, row in places.tolist():
        yield Stamp(mask, column + x, row + y)


def _cells_to_each(start: float, side: float, count: int, most: int) -> tuple[int, Indices]:
    """For a row of tiles: its first cell, and how many cells have their middle in each tile."""
    edges = np.clip(np.ceil(start - 0.5 + side * np.arange(count + 1)), 0, most).astype(np.int64)
    return int(edges[0]), np.diff(edges)


def _credited(inner: Claim, own: Mark, layer: Layer, outer: Mark) -> Claim:
    """The claim of a tile or an object, or that of its layer if the layer's mark decided."""
    if own.wins_over(outer):
        return inner
    if inner.noun == "value" and outer.by == "name":
        return inner._replace(by="layer")
    if outer.solid or outer.ground:
        return Claim(inner.became, "layer", layer.path[-1], outer.by)
    return Claim(inner.became, "tile", "", "shapes")


def _shapes(tile: Tile | None) -> list[LayerObject]:
    return [shape for shape in tile.shapes if _has_extent(shape)] if tile else []


def _has_extent(obj: LayerObject) -> bool:
    return obj.shape not in ("point", "text") and (any(obj.size) or len(obj.points) > 1)


def _ground(mark: Mark, outline: Outline) -> GroundKind:
    return mark.ground or ("wall" if outline.closed else "barrier")


def _rank(patch: Blocks | Figure) -> int:
    return _ON_TOP.index(patch.ground) if patch.ground in _ON_TOP else -1
