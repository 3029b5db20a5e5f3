"""Scripts that belong to tiles."""

from collections.abc import Sequence

from overworld.core.entity import Script
from overworld.core.errors import quoted
from overworld.core.geometry.ground import GroundKind
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Point
from overworld.core.shapes import Invalid
from overworld.level.ground import map_rows


class TileScript(Definition):
    """What the interact key does at one tile, or at every tile of a sort."""

    at: Point | None = None
    """Any point of one tile."""
    kind: GroundKind | None = None
    """Every tile of this kind of ground."""
    mark: str | None = None
    """Every tile that the map draws with this character."""
    talk: Script
    """The script."""

    def check(self) -> None:
        if sum(given is not None for given in (self.at, self.kind, self.mark)) != 1:
            raise Invalid("a tile script needs just one of at, kind and mark", "Keep one.")


class TileScripts:
    """Finds a tile's script: by its position first, then by its mark, then by its kind of
    ground."""

    def __init__(self, scripts: Sequence[TileScript], drawn: str | None, units: Units) -> None:
        self._by_place: dict[tuple[int, int], Script] = {}
        self._by_mark = {tile.mark: tile.talk for tile in scripts if tile.mark is not None}
        self._by_kind = {tile.kind: tile.talk for tile in scripts if tile.kind is not None}
        self._rows = [row for _, row in map_rows(drawn)] if drawn and self._by_mark else []
        for index, tile in enumerate(scripts):
            if tile.at is not None:
                x, y = units.to_tiles(tile.at)
                self._by_place[int(x // 1), int(y // 1)] = tile.talk
            elif tile.mark is not None and (len(tile.mark) != 1 or tile.mark not in (drawn or "")):
                cause = f"no tile is drawn as {quoted(tile.mark)}"
                raise Invalid(cause, "Give one character of the map.", "tile", index, "mark")

    def __bool__(self) -> bool:
        return bool(self._by_place or self._by_mark or self._by_kind)

    def script_at(self, column: int, line: int, terrain: Terrain) -> Script:
        if (column, line) in self._by_place:
            return self._by_place[column, line]
        index = column - int(terrain.origin[0])
        is_drawn = 0 <= line < len(self._rows) and 0 <= index < len(self._rows[line])
        if is_drawn and self._rows[line][index] in self._by_mark:
            return self._by_mark[self._rows[line][index]]
        return self._by_kind.get(terrain.at(column + 0.5, line + 0.5)[0], ())
