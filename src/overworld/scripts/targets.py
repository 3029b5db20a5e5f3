"""Resolves the entities and places that steps name. Saves hold each call, so these are JSON."""

from typing import Annotated

from overworld.core import shapes
from overworld.core.entity import Me, Scene
from overworld.core.geometry.units import XY

NameOrOwner = Annotated[str | bool, shapes.NameOr(shapes.Name("entity"), shapes.Bool())]
"""An entity's name, or `true` for the script's owner."""

SavedPlace = str | list[float]


def saved_place(place: XY | str) -> SavedPlace:
    return place if isinstance(place, str) else list(place)


def resolve_place(place: SavedPlace, world: Scene) -> XY | None:
    """The position of a place, or None if it names an entity that is not in the world."""
    if isinstance(place, str):
        return world[place].pos if place in world else None
    return place[0], place[1]


def resolve_entity(who: str | bool, owner: Me | None, world: Scene) -> Me | None:
    """The entity, if it is in the world. The player stands in where a script has no owner."""
    if isinstance(who, str) and who not in world:
        return None
    entity = world[who] if isinstance(who, str) else owner or world.player
    return entity if who and entity.exists else None
