"""Rejects a rule that fits nothing, since a misspelling would silently leave walls out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from overworld.characters.player import Player
from overworld.core.entity import ENTITY_TYPES
from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import folded
from overworld.formats.tilemap.labels import layer_labels, matches, object_labels, selected
from overworld.formats.tilemap.model import Layer, LayerObject, Tile, TileMap
from overworld.formats.tilemap.options import CONVENTIONS
from overworld.formats.tilemap.rules import EVERY, Rules, Terms

_OF_LABELS = ("solid", "not_solid", "ground", "cost", "kinds", "ignore", "above", "below")
_OF_PROPERTIES = ("properties", "rename", "scale", "set_aside", "reverse")
_OF_ONE_PROPERTY = ("name_property", "cost_property")


class _Unmet(NamedTuple):
    key: str
    cause: str
    wrong: str
    known: set[str]


def check_rules(terms: Terms, maps: Iterable[TileMap]) -> None:
    """A rule may be for any of a project's maps. No more of them are read than it takes."""
    labels: set[str] = set()
    properties: set[str] = set()
    unmet, files = list(_unmet(terms.rules, labels, properties)), []
    for tilemap in maps if unmet else ():
        files.append(tilemap.path)
        labels.update(_labels(tilemap))
        properties.update(_property_names(tilemap))
        if not (unmet := list(_unmet(terms.rules, labels, properties))):
            break
    if not unmet:
        return
    problems = (
        Problem(
            f"{cause} {quoted(wrong)}",
            suggestion(wrong, sorted(known)),
            file=str(files[0]),
            key=f"{terms.key}.{key}",
        )
        for key, cause, wrong, known in unmet
    )
    raise OverworldError(*problems)


def _unmet(rules: Rules, labels: set[str], properties: set[str]) -> Iterator[_Unmet]:
    for key in _OF_LABELS:
        for pattern in getattr(rules, key):
            if matches([pattern], labels) is None:
                yield _Unmet(key, "nothing in the map has the name or class", pattern, labels)
    heads = properties | {name.partition(".")[0] for name in properties}
    named = [(key, name) for key in _OF_PROPERTIES for name in getattr(rules, key)]
    named += [(key, name) for key in _OF_ONE_PROPERTY if (name := getattr(rules, key)) is not None]
    for key, name in named:
        if name != EVERY and not any(selected([name], head, labels) for head in heads):
            holder = "no object" if key == "name_property" else "nothing"
            yield _Unmet(key, f"{holder} has the property", name, properties)
    targets = [("rename", target) for target in rules.rename.values()]
    targets += [("reverse", target) for group in rules.reverse.values() for target in group]
    options = _option_keys() if targets else set()
    for key, target in targets:
        if folded(head := target.partition(".")[0]) not in map(folded, options):
            yield _Unmet(key, "no type of entity has the option", head, options)


def _labels(tilemap: TileMap) -> Iterator[str]:
    yield from (label for layer in tilemap.layers for label in layer_labels(layer))
    yield from (label for _, obj in tilemap.objects for label in object_labels(tilemap, obj))
    yield from (label for tile in tilemap.tiles for label in tile.labels)


def _property_names(tilemap: TileMap) -> Iterator[str]:
    owners: list[Layer | LayerObject | Tile] = [*tilemap.layers, *tilemap.tiles]
    owners += (obj for _, obj in tilemap.objects)
    return (name for owner in owners for name in owner.properties)


def _option_keys() -> set[str]:
    types: list[type[Definition]] = [Player, *ENTITY_TYPES.types.values()]
    return {*CONVENTIONS, *(field.key for cls in types for field in table_of(cls).fields)}
