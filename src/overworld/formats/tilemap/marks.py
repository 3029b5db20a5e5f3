"""The ways in which map makers mark what blocks."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from overworld.core.geometry.ground import KINDS, GroundKind
from overworld.core.shapes import folded
from overworld.formats.tilemap.model import Layer, Properties, TileLayer
from overworld.formats.tilemap.node import bool_of
from overworld.formats.tilemap.rules import Rules, layer_labels, matches

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SOLID_WORDS = {
    *("collision", "collisions", "collider", "colliders", "collide", "collides", "collidable"),
    *("blocking", "blocked", "blocker", "blockers", "impassable", "unwalkable", "solid", "solids"),
    *("wall", "walls", "obstacle", "obstacles", "fence", "fences"),
}
_NEGATIONS = ("non", "no", "not")
_SCENERY_WORDS = {
    *("decor", "deco", "decoration", "decorations", "decal", "decals"),
    *("shadow", "shadows", "background", "top", "tops"),
}
_OPEN_PROPERTIES = ("walkable", "passable")
_FLOOR_NAMES = ("ground", "floor")
_GROUND_OF = {folded(kind): kind for kind in KINDS}
_LATER_KINDS = ("counter",)
"""The first release passed over a `ground` of these, so they count only if a rule names it."""


class Mark(NamedTuple):
    """Whether a layer, an object or a tile is marked as solid, and as what ground."""

    solid: bool | None = None
    ground: GroundKind | None = None
    """The kind of ground if solid, where that is not wall."""
    by_rule: bool = False

    def within(self, outer: "Mark") -> "Mark":
        """Combine with an outer mark. The inner wins, but a level's rule wins over the map."""
        first, second = (outer, self) if outer.by_rule and not self.by_rule else (self, outer)
        solid = second.solid if first.solid is None else first.solid
        return Mark(solid, first.ground or second.ground, first.by_rule)


def mark_of(rules: Rules, labels: Sequence[str], properties: Properties, named: Mark) -> Mark:
    """The mark from a level's rule, or else from a property, or else from the name."""
    if matches((*rules.not_solid, *rules.ignore), labels) is not None:
        return Mark(False, None, True)
    if (pattern := matches(rules.ground, labels)) is not None:
        return Mark(True, rules.ground[pattern], True)
    mark = _by_property(rules, properties).within(named)
    return Mark(True, mark.ground, True) if matches(rules.solid, labels) is not None else mark


def layer_mark(rules: Rules, layer: Layer) -> Mark:
    named = Mark()
    for name in (*layer.path, *layer.classes):
        named = by_name(name).within(named)
    mark = mark_of(rules, layer_labels(layer), layer.properties, named)
    is_floor = isinstance(layer, TileLayer) and folded(layer.path[-1]) in _FLOOR_NAMES
    # Some engines need `solid` on the floor's layer before they heed its tiles' shapes.
    return Mark() if is_floor and mark == Mark(True) else mark


def by_class(labels: Sequence[str]) -> Mark:
    """The mark from a class name. The whole name must match: a `WallTorch` is not a wall."""
    for label in labels:
        words = set(_words(label)) - {"line", "box", "area", "water", *_NEGATIONS}
        if (mark := by_name(label)) != Mark() and (words <= _SOLID_WORDS or mark.solid is False):
            return mark
    return Mark()


@lru_cache(maxsize=1024)
def by_name(name: str) -> Mark:
    words = _words(name)
    ground: GroundKind | None = None
    if "water" in words:
        ground = "water"
    elif "fence" in words or "fences" in words:
        ground = "barrier"
    joined = (word.removeprefix(no) for word in words for no in _NEGATIONS if word.startswith(no))
    if _SOLID_WORDS.intersection(joined):
        return Mark(False, ground)
    if not _SOLID_WORDS.intersection(words) or _SCENERY_WORDS.intersection(words):
        return Mark(None, ground)
    return Mark(not any(word in _NEGATIONS for word in words), ground)


def is_unheeded(rules: Rules, name: str, value: object) -> bool:
    """Whether a property gives a kind of ground that needs a rule, and there is none."""
    is_later = folded(name) == "ground" and folded(str(value)) in _LATER_KINDS
    return is_later and not rules.heeds(name)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _by_property(rules: Rules, properties: Properties) -> Mark:
    solid, ground = None, None
    for key, value in properties.items():
        name, boolean = folded(key), bool_of(value)
        if name == "ground" and isinstance(value, str):
            ground = None if is_unheeded(rules, key, value) else _GROUND_OF.get(folded(value))
        elif boolean is not None and name in _OPEN_PROPERTIES:
            solid = not boolean
        elif boolean is not None and name.removeprefix("is") in _SOLID_WORDS:
            solid = boolean or solid is True
    return Mark(True if ground and solid is None else solid, ground)
