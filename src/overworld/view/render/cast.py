"""Sorts the entities in view, so that a crowd of ordinary people can be drawn from arrays."""

from typing import NamedTuple

from overworld import Arrays, Entity, EntityDef
from overworld.behaviors.base import BuiltInBehavior
from overworld.characters.character import Character
from overworld.core.entity import MapObject
from overworld.view.art.people import Outfit
from overworld.view.render.entity_sprites import art_of, look_of, outfit_of
from overworld.world.inspect import Bounds, Inspector


class Cast(NamedTuple):
    """All that is to be drawn, from back to front."""

    figures: list[Entity]
    """Those that are drawn one by one."""
    extras: Arrays
    """People who only stand or walk on the ground, in tiles."""
    outfits: list[Outfit]
    """Of the extras."""


class _Role(NamedTuple):
    definition: EntityDef
    is_drawn: bool
    outfit: Outfit | None
    """If its options let it be an extra."""


class Casting:
    """Remembers what follows from each entity's options, while the entity stays in view."""

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._roles: dict[Entity, _Role] = {}

    def cast_in(self, bounds: Bounds) -> Cast:
        known, self._roles = self._roles, {}
        figures, extras, outfits = [], [], []
        for entity in self._inspector.in_view(bounds):
            role, definition = known.get(entity), entity.definition
            # A game may write a look in the props at any time.
            if role is None or role.definition is not definition or "look" in definition.props:
                role = _role_of(entity)
            if "look" not in definition.props:
                self._roles[entity] = role
            if role.outfit and self._inspector.is_unremarkable(entity):
                extras.append(entity)
                outfits.append(role.outfit)
            elif role.is_drawn:
                figures.append(entity)
        return Cast(figures, self._inspector.arrays_of(extras), outfits)


def _role_of(entity: Entity) -> _Role:
    definition, is_drawn = entity.definition, look_of(entity) != "none"
    looks = definition.appearance
    is_person = is_drawn and not isinstance(definition, MapObject) and not art_of(entity)
    is_plain = not (looks.hologram or looks.silhouette or looks.emoticons or looks.bob_range)
    if isinstance(definition, Character):
        behaviors = definition.behavior, definition.near, *(it.do for it in definition.schedule)
        is_plain &= not any(isinstance(it, BuiltInBehavior) and it.may_emote for it in behaviors)
    return _Role(definition, is_drawn, outfit_of(entity) if is_person and is_plain else None)
