"""The layers of one LDtk level."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from overworld.core import limits
from overworld.core.errors import quoted, suggestion
from overworld.core.geometry.units import XY
from overworld.formats.ldtk.definitions import Definitions
from overworld.formats.ldtk.fields import Fields
from overworld.formats.tilemap.model import (
    FLIPPED_X,
    FLIPPED_Y,
    TILE_BITS,
    Gids,
    Image,
    ImageLayer,
    Layer,
    LayerObject,
    ObjectLayer,
    PictureLayer,
    Region,
    TileLayer,
)
from overworld.formats.tilemap.node import Node
from overworld.level.references import map_path

_TYPES = ("IntGrid", "Entities", "Tiles", "AutoLayer")
_FLIPS = np.array([0, FLIPPED_X, FLIPPED_Y, FLIPPED_X | FLIPPED_Y], np.uint32)
_SORT_FIELDS = ("type", "kind")


class LevelLayers:
    def __init__(self, definitions: Definitions, level: str, names: Mapping[str, str]) -> None:
        self.definitions, self.fields = definitions, Fields(definitions, level, names)
        self._cells_left = limits.MAP_CELLS

    def layers(self, level: Node) -> Iterator[Layer]:
        """From the bottom up. Ground and pictures are apart, as auto-tiles overlap cells."""
        if level.text("bgRelPath") and level.get("__bgPos"):
            yield self._background(level)
        for node in reversed(level.children("layerInstances")):
            kind, offset = (
                node.text("__type", None),
                node.pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
            )
            if kind not in _TYPES:
                raise node.input_error(
                    f"unknown type of layer {quoted(kind)}", suggestion(kind, _TYPES)
                )
            shared = _shared(node, node.text("__identifier", None), offset)
            shared |= {
                "opacity": node.number("__opacity", 1.0),
                "visible": node.boolean("visible", True),
            }
            if kind == "Entities":
                objects = (
                    self._entity(it, node, offset) for it in node.children("entityInstances")
                )
                yield ObjectLayer(**shared, objects=tuple(objects), draw_order="index")
                continue
            pictures = self._pictures(
                node, "gridTiles" if kind == "Tiles" else "autoLayerTiles", shared
            )
            if kind != "AutoLayer":
                side = node.integer("__gridSize", None, 1)
                gids = (
                    self._values(node) if kind == "IntGrid" else self._on_grid(node, pictures, side)
                )
                unseen: dict[str, Any] = {**shared, "visible": False}
                yield TileLayer(
                    **unseen,
                    gids=gids,
                    origin=(0, 0),
                    cell_size=(side, side),
                    holds_values=kind == "IntGrid",
                )
            if pictures.gids.size:
                yield pictures

    def _background(self, level: Node) -> ImageLayer:
        place = level.child("__bgPos")
        (x, y), (across, down) = place.numbers("topLeftPx", 2), place.numbers("scale", 2)
        left, top, width, height = place.numbers("cropRect", 4)
        return ImageLayer(
            **_shared(level, "Background", (x, y)),
            image=Image(map_path(self.definitions.folder, level.text("bgRelPath")), (0, 0), ""),
            region=(left, top, width, height),
            scale=(across, down),
        )

    def _shape(self, layer: Node) -> tuple[int, int]:
        rows, columns = layer.integer("__cHei", None), layer.integer("__cWid", None)
        self._cells_left -= max(rows, 1) * max(columns, 1)
        if self._cells_left < 0:
            cause = f"the level's layers have more cells than the limit of {limits.MAP_CELLS:,}"
            raise layer.input_error(cause, "Split it into several levels.")
        return rows, columns

    def _values(self, layer: Node) -> Gids:
        (rows, columns), values = self._shape(layer), layer.integers("intGridCsv")
        name = quoted(layer.text("__identifier"))
        if values.size != rows * columns:
            raise layer.input_error(
                f"layer {name} should have {rows * columns} values, not {values.size}"
            )
        if layer.integer("layerDefUid", None) not in self.definitions.values:
            raise layer.input_error(f"the project does not define the layer {name}")
        tileset, numbers = self.definitions.values[layer.integer("layerDefUid")]
        # A value that is no longer defined is empty in the editor too.
        gids = np.where(
            np.isin(values, numbers) & (values != 0),
            np.searchsorted(numbers, values) + tileset.first_gid,
            0,
        )
        return gids.astype(np.uint32).reshape(rows, columns)

    def _pictures(self, layer: Node, key: str, shared: dict[str, Any]) -> PictureLayer:
        uid = layer.integer("__tilesetDefUid") if layer.get("__tilesetDefUid") is not None else -1
        tileset = self.definitions.images.get(uid)
        tiles = layer.children(key) if tileset else []
        tiles = [it for it in tiles if tileset and it.integer("t", None) < tileset.tile_count]
        ids, flips = (np.array([it.integer(name) for it in tiles], np.uint32) for name in "tf")
        return PictureLayer(
            **shared,
            gids=(ids + (tileset.first_gid if tileset else 0)) | _FLIPS[flips % len(_FLIPS)],
            places=np.array([tile.numbers("px", 2) for tile in tiles], np.float64).reshape(-1, 2),
            alphas=np.array([tile.number("a", 1.0) for tile in tiles], np.float64),
        )

    def _on_grid(self, layer: Node, pictures: PictureLayer, side: int) -> Gids:
        """Of the tiles that are stacked on a cell, the top one with a tag, or else the top one."""
        gids = np.zeros(self._shape(layer), np.uint32)
        tagged = [it.first_gid + at for it in self.definitions.images.values() for at in it.tiles]
        order = np.argsort(np.isin(pictures.gids & TILE_BITS, tagged), kind="stable")
        cells = (pictures.places[order] // side).astype(np.int64)
        for (column, row), gid in zip(cells.tolist(), pictures.gids[order].tolist(), strict=True):
            if 0 <= row < gids.shape[0] and 0 <= column < gids.shape[1]:
                gids[row, column] = gid
        return gids

    def _entity(self, node: Node, layer: Node, offset: XY) -> LayerObject:
        (x, y), (width, height) = node.numbers("px", 2), node.pair("width", "height", None)
        across, down = node.numbers("__pivot", 2)
        left, top = x - across * width, y - down * height
        # With its pivot at the bottom, it is a figure that stands upright there.
        rise = min(height, self.definitions.tile_size) if down == 1 else height
        definition = self.definitions.entities.get(node.integer("defUid"))
        is_round = definition is not None and definition.text("renderMode") == "Ellipse"
        properties = self.fields.of(node, offset, layer.integer("__gridSize", None, 1))
        sorts = (it for key, it in properties.items() if key.lower() in _SORT_FIELDS)
        name, iid = node.text("__identifier", None), node.text("iid", None)
        return LayerObject(
            id=iid,
            name=name,
            class_name=name,
            shape="ellipse" if is_round else "rectangle",
            position=(left, top),
            size=(width, height),
            rotation=0.0,
            points=(),
            gid=0,
            visible=True,
            properties={"iid": iid} | properties,
            line=node.line,
            tags=tuple(it for it in (*sorts, *node.texts("__tags")) if it and isinstance(it, str)),
            feet=(left + width / 2, top + height - rise / 2),
            picture=self._picture(node.child("__tile")),
        )

    def _picture(self, rect: Node) -> tuple[Image, Region] | None:
        tileset = self.definitions.images.get(rect.integer("tilesetUid")) if rect else None
        if tileset is None or tileset.image is None:
            return None
        return tileset.image, (*rect.pair("x", "y"), *rect.pair("w", "h"))


def _shared(node: Node, name: str, offset: XY) -> dict[str, Any]:
    return {
        "path": (name,),
        "class_name": "",
        "offset": offset,
        "opacity": 1.0,
        "visible": True,
        "parallax": (1.0, 1.0),
        "tint": "",
        "properties": {},
        "line": node.line,
    }
