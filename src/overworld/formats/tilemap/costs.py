"""The costs that a level's rules give to a map's layers, tiles and objects."""

from collections.abc import Iterator, Sequence

from overworld.core.errors import input_error
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import shape_of
from overworld.core.schema.fields import Cost
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid, Reading
from overworld.formats.tilemap.labels import all_properties, layer_labels, matches, object_labels
from overworld.formats.tilemap.model import Layer, LayerObject, Properties, TileMap
from overworld.formats.tilemap.rules import Rules

_COST = shape_of(Cost)
_Source = tuple[Sequence[str], Properties]


class CostFinder:
    """A rule for a label wins over a property, and then a tile or an object over its layer."""

    def __init__(self, tilemap: TileMap, rules: Rules) -> None:
        self._map, self._rules = tilemap, rules
        self.is_needed = bool(rules.cost or rules.cost_property)

    def of_tile(self, layer: Layer, gid: int) -> float | None:
        tile = self._map.tile_of(gid)
        own = (tile.labels, tile.properties) if tile else ([], {})
        return next(self._costs(own, layer, None), None)

    def of_object(self, layer: Layer, obj: LayerObject) -> float | None:
        own = object_labels(self._map, obj), all_properties(self._map, obj)
        return next(self._costs(own, layer, obj.line), None)

    def _costs(self, own: _Source, layer: Layer, line: int | None) -> Iterator[float]:
        rules, sources = self._rules, (own, (layer_labels(layer), layer.properties))
        for labels, _ in sources:
            if (pattern := matches(rules.cost, labels)) is not None:
                yield rules.cost[pattern]
        for _, properties in sources if rules.cost_property else ():
            key = key_like(rules.cost_property or "", properties)
            if key and properties[key] != "":
                yield self._checked(key, properties[key], layer, line)

    def _checked(self, key: str, value: object, layer: Layer, line: int | None) -> float:
        try:
            return float(_COST.read(value, Reading(Units(), Units())))
        except Invalid as error:
            _, cause, fix = error.faults[0]
            cause = f"in layer {layer.path[-1]!r}, {cause}"
            raise input_error(cause, fix, file=self._map.path, line=line, key=key) from None
