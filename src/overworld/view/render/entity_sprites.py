"""Chooses an entity's sprite from its type, look and state."""

from PIL import Image

from overworld import Entity
from overworld.core.entity import MapObject
from overworld.scripts.interactions.locks import Lock
from overworld.view.art.effects import MOUND, SMOKE
from overworld.view.art.items import ANY_ITEM, ITEMS
from overworld.view.art.objects import BY_TYPE, CRACKED_ROCK, FILL_THEIR_BOX, LOOKS
from overworld.view.art.people import OUTFITS, Outfit, person, villager
from overworld.view.art.scenery import SCENERY
from overworld.view.art.sprites import Art, SpriteStyle, sprite

_STRIDES, _FRAMES_PER_STRIDE = (1, 0, -1, 0), 7
_SPIN, _FRAMES_PER_TURN = ("down", "left", "up", "right"), 3
_FRAMES_PER_FLICKER = 15
_LEAST_ZOOM, _MOST_ZOOM = 0.5, 6.0
_SMOKY_DEATHS = {"smoke", "explosion", "leaves", "blink_out"}
_TINTS = {"frozen": "#a8e8fc", "attacking": "#ffffff", "dead": "#787088"}
_SEE_THROUGH = 140
_LOOKS = {**SCENERY, **LOOKS}


def look_of(entity: Entity) -> str:
    """The name of the sprite that the entity asks for, or ""."""
    definition = entity.definition
    looks = definition.appearance.sprite, getattr(definition, "look", None)
    return str(next(filter(None, looks), entity.props.get("look", "")))


def art_of(entity: Entity) -> Art | None:
    """The entity's art. People and flat objects have none."""
    definition, look = entity.definition, look_of(entity)
    if look in _LOOKS:
        return _LOOKS[look]
    if not isinstance(definition, MapObject):
        item = definition.appearance.shows_item
        return item_art(item) if item and entity.type == "semi_npc" else None
    if entity.type == "item":
        return item_art(getattr(getattr(definition, "gives", None), "item", None))
    if entity.type == "rock" and definition.breakable:
        return CRACKED_ROCK
    return BY_TYPE.get(entity.type)


def item_art(item: str | None) -> Art:
    return ITEMS.get(item or "", ANY_ITEM)


def flickering(art: Art, frame: int) -> bool:
    return art.flickers and frame // _FRAMES_PER_FLICKER % 2 == 1


def stride_on(frame: int) -> int:
    return _STRIDES[frame // _FRAMES_PER_STRIDE % len(_STRIDES)]


def entity_sprite(entity: Entity, frame: int, scale: float, width: float) -> Image.Image:
    """`scale` is in pixels per tile, and `width` is the entity's width in tiles."""
    states, looks, art = entity.states, entity.definition.appearance, art_of(entity)
    tint = next((color for state, color in _TINTS.items() if state in states), "")
    is_faint = looks.hologram or ("invulnerable" in states and frame // _FRAMES_PER_STRIDE % 2)
    style = SpriteStyle("#000000" if looks.silhouette else tint, _SEE_THROUGH if is_faint else 255)
    turn = frame // _FRAMES_PER_TURN % len(_SPIN)
    if "digging" in states:
        art = MOUND
    elif "disguised" in states:
        art = SCENERY["bush"]
    elif "dead" in states and entity.anim in _SMOKY_DEATHS:
        art, style = SMOKE, SpriteStyle()
    if art:
        if entity.type in FILL_THEIR_BOX:
            scale *= min(max(round(width * 4) / 4, _LEAST_ZOOM), _MOST_ZOOM)
        if entity.type == "boomerang":
            style = style._replace(quarter_turns=turn)
        on = flickering(art, frame) if art.flickers else entity.on
        return sprite(art, on or _is_unlocked(entity), scale, style)
    direction: str = entity.direction
    if "dead" in states and "spin" in (entity.anim or ""):
        direction = _SPIN[turn]
    elif "dead" in states and entity.anim == "shrink":
        scale *= _LEAST_ZOOM
    elif states & {"dead", "asleep"}:
        style = style._replace(quarter_turns=1)
    stride = stride_on(frame) if entity.moving else 0
    return person(outfit_of(entity), direction, stride if entity.grounded else 1, scale, style)


def outfit_of(entity: Entity) -> Outfit:
    look, body_class = look_of(entity), entity.definition.body_class
    if look in OUTFITS:
        return OUTFITS[look]
    return villager(entity.name) if body_class == "npc" else OUTFITS[body_class]


def _is_unlocked(entity: Entity) -> bool:
    lock = entity.definition.interaction
    return isinstance(lock, Lock) and lock.is_open(entity)
