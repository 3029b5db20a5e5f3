"""What all levels of an LDtk project share: its tilesets, IntGrid values, entities and fields."""

from typing import NamedTuple

from overworld.core.errors import quoted
from overworld.formats.tilemap.model import TILE_BITS, Image, Tile, Tileset
from overworld.formats.tilemap.node import Node
from overworld.level.references import map_path


class Values(NamedTuple):
    """An IntGrid layer's values, which are the tiles of a tileset with no image."""

    tileset: Tileset
    numbers: list[int]
    """The value of each tile, rising."""


class Definitions:
    def __init__(self, root: Node) -> None:
        defs, self.folder = root.child("defs"), root.file.parent
        self._tilesets: list[Tileset] = []
        self.layers = _by_uid(defs.children("layers"))
        self.entities = _by_uid(defs.children("entities"))
        fields = (it for entity in self.entities.values() for it in entity.children("fieldDefs"))
        self.fields = _by_uid([*fields, *defs.children("levelFields")])
        self.images = {
            uid: self._images(it) for uid, it in _by_uid(defs.children("tilesets")).items()
        }
        self.values = {uid: self._values(it) for uid, it in self.layers.items()}
        self.tilesets = tuple(self._tilesets)
        grids = [layer.integer("gridSize", None, 1) for layer in self.layers.values()]
        usual = root.integer("defaultGridSize", 16, 1)
        self.tile_size = usual if usual in grids or not grids else max(grids, key=grids.count)
        """In pixels: the project's default grid, or if no layer has that, the commonest."""

    def _images(self, node: Node) -> Tileset:
        side = node.integer("tileGridSize", None, 1)
        tags: dict[int, list[str]] = {}
        for tag in node.children("enumTags"):
            for tile_id in tag.integers("tileIds").tolist():
                tags.setdefault(tile_id, []).append(tag.text("enumValueId"))
        name, columns = node.text("relPath"), node.integer("__cWid")
        return self._add(
            node,
            {at: Tile(class_name=names[0], tags=tuple(names[1:])) for at, names in tags.items()},
            max(columns * node.integer("__cHei"), max(tags, default=0) + 1),
            side,
            Image(map_path(self.folder, name), node.pair("pxWid", "pxHei"), "") if name else None,
        )

    def _values(self, layer: Node) -> Values:
        groups = _by_uid(layer.children("intGridValuesGroups"))
        values = {node.integer("value", None): node for node in layer.children("intGridValues")}
        numbers, tiles = sorted(values), {}
        for at, number in enumerate(numbers):
            group = groups.get(values[number].integer("groupUid"))
            name = values[number].text("identifier")
            numbered = f"{layer.text('identifier')}:{number}"
            tags = group.text("identifier") if group else "", numbered
            tiles[at] = Tile(class_name=name, tags=tuple(filter(None, tags)))
        return Values(self._add(layer, tiles, len(tiles), 1, None), numbers)

    def _add(
        self, node: Node, tiles: dict[int, Tile], count: int, side: int, image: Image | None
    ) -> Tileset:
        last = self._tilesets[-1] if self._tilesets else None
        first_gid = last.first_gid + last.tile_count + 1 if last else 1
        if first_gid + count > TILE_BITS:
            name = quoted(node.text("identifier"))
            raise node.input_error(f"with {name}, the project has over {TILE_BITS:,} tiles")
        tileset = Tileset(
            name=node.text("identifier"),
            first_gid=first_gid,
            tile_size=(side, side),
            tile_count=count,
            columns=node.integer("__cWid"),
            margin=node.integer("padding"),
            spacing=node.integer("spacing"),
            offset=(0.0, 0.0),
            image=image,
            object_alignment="topleft",
            isometric_grid=None,
            fits_grid=False,
            tiles=tiles,
        )
        self._tilesets.append(tileset)
        return tileset


def _by_uid(nodes: list[Node]) -> dict[int, Node]:
    return {node.integer("uid", None): node for node in nodes}
