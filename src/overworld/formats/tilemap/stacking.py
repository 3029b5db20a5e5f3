"""Which of a map's layers lie over its characters."""

from overworld.core.schema.merging import key_like
from overworld.formats.tilemap.labels import layer_labels, matches
from overworld.formats.tilemap.marks import words_in
from overworld.formats.tilemap.model import ImageLayer, Layer, ObjectLayer, PictureLayer, TileLayer
from overworld.formats.tilemap.node import bool_of
from overworld.formats.tilemap.survey import Survey

_OVER = {"above", "over", "overhead", "overlay", "foreground", "fg", "front", "roof", "roofs"}
_OVER |= {"canopy", "treetops"}
_UNDER = {"below", "under", "floor", "ground", "background", "bg", "back"}


def layers_above(survey: Survey) -> list[Layer]:
    """A rule decides, or else a property, or else a name, or else the order of the layers."""
    layers = survey.map.layers
    peopled = {id(role.layer) for role in survey.roles if not role.is_box}
    top = max((at for at, layer in enumerate(layers) if id(layer) in peopled), default=len(layers))
    # Many maps begin with their object layers, and do not mean them to be under the floor.
    if not any(isinstance(it, TileLayer | PictureLayer | ImageLayer) for it in layers[:top]):
        top = len(layers)
    # Games sort tile objects among the characters, whatever the order of their layers.
    return [
        layer
        for at, layer in enumerate(layers)
        if _is_above(survey, layer, at > top and not isinstance(layer, ObjectLayer))
    ]


def _is_above(survey: Survey, layer: Layer, by_order: bool) -> bool:
    labels = layer_labels(layer)
    for patterns, answer in ((survey.rules.below, False), (survey.rules.above, True)):
        if matches(patterns, labels) is not None:
            return answer
    said = bool_of(layer.properties.get(key_like("above", layer.properties) or ""))
    if said is not None:
        return said
    words = {word for label in labels for word in words_in(label)}
    return bool(words & _OVER) or (by_order and not words & _UNDER)
