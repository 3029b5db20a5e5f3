"""A map's solid or costly layers, tiles and objects, found and then drawn as terrain."""

import math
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
from overworld.formats.tilemap.marks import Mark, by_class, layer_mark, mark_of
from overworld.formats.tilemap.model import Layer, LayerObject, Tile, TileLayer, TileMap
from overworld.formats.tilemap.raster import Indices, Mask, Rasterizer, Stamp
from overworld.formats.tilemap.rules import Rules, all_properties, class_labels, object_labels

_ON_TOP: tuple[GroundKind, ...] = ("enemy_barrier", "counter", "barrier", "wall")
"""These kinds are drawn last and in this order, so no water or fence makes a hole in a wall."""


class Blocks(NamedTuple):
    """Whole tiles of one layer."""

    ground: GroundKind
    tiles: Mask
    corner: XY


class Figure(NamedTuple):
    """A shape to draw: once in its own position, or else at each of `places`."""

    ground: GroundKind
    outline: Outline
    places: Indices | None = None


class Walls:
    def __init__(self, tilemap: TileMap, rules: Rules) -> None:
        self._map = tilemap
        self._rules = rules
        self._geometry = Geometry(tilemap)
        self.patches: list[Blocks | Figure] = []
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
            by_class(class_labels(self._map, obj) or [obj.name]),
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
        return True

    def add_tiles(self, layer: TileLayer, standing: Sequence[XY]) -> None:
        """Add a tile layer. `standing` is where the map's characters start."""
        outer = layer_mark(self._rules, layer)
        if outer == Mark() and self._is_platforms(layer, standing):
            outer = Mark(True)
        whole: dict[GroundKind, list[int]] = {}
        open_water = []
        costly: dict[float, list[int]] = {}
        for gid in np.unique(layer.gids[layer.gids != 0]).tolist():
            tile = self._map.tile_of(gid)
            if self._cost_finder.is_needed and (cost := self._cost_finder.of_tile(layer, gid)):
                costly.setdefault(cost, []).append(gid)
            mark = outer
            if tile:
                labels = [tile.class_name] if tile.class_name else []
                mark = mark_of(self._rules, labels, tile.properties, by_class(labels)).within(outer)
            if outer.solid is False and not mark.by_rule:
                continue
            if (shapes := _shapes(tile)) and mark.solid is not False:
                places = np.argwhere(layer.gids == gid)[:, ::-1] + layer.origin
                for shape in shapes:
                    outline = self._geometry.tile_shape(layer, gid, shape)
                    self.patches.append(Figure(_ground(mark, outline), outline, places))
            elif mark.solid:
                whole.setdefault(mark.ground or "wall", []).append(gid)
            elif mark.solid is None and mark.ground == "water":
                open_water.append(gid)
        corner = self._corner(layer)
        if open_water:
            tiles = np.isin(layer.gids, open_water) & ~self._covered(layer)
            self.patches.append(Blocks("water", tiles, corner))
        for ground, gids in whole.items():
            self.patches.append(Blocks(ground, np.isin(layer.gids, gids), corner))
        for cost, gids in costly.items():
            self._costs.append((cost, Blocks("floor", np.isin(layer.gids, gids), corner)))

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
        if folded(layer.path[-1]) != "terrain":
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
            left, top = (other.origin[axis] - layer.origin[axis] for axis in (0, 1))
            window, mask = Stamp(other.gids != 0, left, top).within(covered.shape)
            covered[window] |= mask
        return covered

    def _edges(self) -> Iterator[float]:
        """The coordinates that cells should have an edge on."""
        for patch in self.patches:
            if isinstance(patch, Blocks):
                yield from patch.corner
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
        x, y = (math.ceil(side * fine - 0.5) for side in patch.corner)
        on_map = Stamp(patch.tiles, (x - left) // fine + 1, (y - top) // fine + 1)
        (down, across), tiles = on_map.within((rows // fine + 1, columns // fine + 1))
        x += (across.start - on_map.left) * fine
        y += (down.start - on_map.top) * fine
        rasterizer.spend(tiles.size * fine * fine)
        yield Stamp(tiles.repeat(fine, axis=0).repeat(fine, axis=1), x - left, y - top)
        return
    places = (np.zeros((1, 2), np.int64) if patch.places is None else patch.places) * fine
    places = places - (left, top)
    (least_x, least_y), (most_x, most_y) = places.min(axis=0), places.max(axis=0)
    reach = int(-most_x), int(-most_y), int(columns - least_x), int(rows - least_y)
    mask, x, y = rasterizer.stamp(patch.outline, reach)
    rasterizer.spend(mask.size * len(places))
    for column, row in places.tolist():
        yield Stamp(mask, column + x, row + y)


def _shapes(tile: Tile | None) -> list[LayerObject]:
    return [shape for shape in tile.shapes if _has_extent(shape)] if tile else []


def _has_extent(obj: LayerObject) -> bool:
    return obj.shape not in ("point", "text") and (any(obj.size) or len(obj.points) > 1)


def _ground(mark: Mark, outline: Outline) -> GroundKind:
    return mark.ground or ("wall" if outline.closed else "barrier")


def _rank(patch: Blocks | Figure) -> int:
    return _ON_TOP.index(patch.ground) if patch.ground in _ON_TOP else -1
