"""The ways in which map makers mark what blocks."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from overworld.core.geometry.ground import KINDS, GroundKind
from overworld.core.shapes import folded
from overworld.formats.tilemap.labels import layer_labels, matches
from overworld.formats.tilemap.model import Layer, Properties, TileLayer
from overworld.formats.tilemap.node import bool_of
from overworld.formats.tilemap.rules import Rules

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SOLID_WORDS = {
    *("collision", "collisions", "collider", "colliders", "collide", "collides", "collidable"),
    *("blocking", "blocked", "impassable", "unwalkable", "solid", "solids"),
    *("wall", "walls", "obstacle", "obstacles", "fence", "fences"),
}
_WHOLE_NAMES = ("blocker", "blockers")
"""With other words, as in `Light blockers`, these may stop something else."""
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
    by: Literal["name", "property", "rule", "sparseness"] = "name"
    """What says so."""

    @property
    def by_rule(self) -> bool:
        return self.by == "rule"

    @property
    def is_blank(self) -> bool:
        return self.solid is None and self.ground is None

    def wins_over(self, outer: "Mark") -> bool:
        """Whether this mark is the one that decides, in `within`."""
        says = self.solid is not None or (outer.solid is None and not self.is_blank)
        return says and (self.by_rule or not outer.by_rule)

    def within(self, outer: "Mark") -> "Mark":
        """Combine with an outer mark. The inner wins, but a level's rule wins over the map."""
        first, second = (outer, self) if outer.by_rule and not self.by_rule else (self, outer)
        decider = second if first.solid is None and second.solid is not None else first
        return Mark(decider.solid, first.ground or second.ground, decider.by)


def mark_of(rules: Rules, labels: Sequence[str], properties: Properties, named: Mark) -> Mark:
    """The mark from a level's rule, or else from a property, or else from the name."""
    if matches((*rules.not_solid, *rules.ignore), labels) is not None:
        return Mark(False, None, "rule")
    if (pattern := matches(rules.ground, labels)) is not None:
        return Mark(True, rules.ground[pattern], "rule")
    mark = _by_property(rules, properties).within(named)
    return Mark(True, mark.ground, "rule") if matches(rules.solid, labels) is not None else mark


def layer_mark(rules: Rules, layer: Layer) -> Mark:
    named = Mark()
    for name in (*layer.path, *layer.classes):
        named = by_name(name).within(named)
    mark = mark_of(rules, layer_labels(layer), layer.properties, named)
    is_floor = isinstance(layer, TileLayer) and folded(layer.path[-1]) in _FLOOR_NAMES
    # Some engines need `solid` on the floor's layer before they heed its tiles' shapes.
    return Mark() if is_floor and mark[:2] == (True, None) and not mark.by_rule else mark


def by_class(labels: Sequence[str]) -> Mark:
    """The mark from a class name. The whole name must match: a `WallTorch` is not a wall."""
    for label in labels:
        words = set(words_in(label)) - {"line", "box", "area", "water", *_NEGATIONS, *_WHOLE_NAMES}
        if not (mark := by_name(label)).is_blank and (words <= _SOLID_WORDS or mark.solid is False):
            return mark
    return Mark()


def by_value(labels: Sequence[str]) -> Mark:
    """The mark from the names of a value, which stands for ground and for nothing else."""
    # `Layer:2` is only for rules to name it by.
    for label in (label for label in labels if ":" not in label):
        if kind := _GROUND_OF.get(folded(label).removesuffix("s")):
            return Mark(False) if kind == "floor" else Mark(True, kind)
        if not (mark := by_name(label)).is_blank:
            return Mark(mark.solid is not False, mark.ground)
    return Mark()


@lru_cache(maxsize=1024)
def by_name(name: str) -> Mark:
    words = words_in(name)
    if len(words) == 1 and words[0] in _WHOLE_NAMES:
        return Mark(True)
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


def words_in(name: str) -> list[str]:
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
    if solid is None and ground is None:
        return Mark()
    return Mark(solid is not False, ground, "property")
