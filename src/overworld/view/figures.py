"""Which sprite shows an entity as it is just now."""

from PIL import Image

from overworld.core.entity import MapObject
from overworld.view import sprites, trinkets
from overworld.view.scenery import SCENERY
from overworld.view.sprites import Art, Finish
from overworld.world.entity import Entity

_STRIDES, _FRAMES_PER_STRIDE = (1, 0, -1, 0), 7
_SPIN, _FRAMES_PER_TURN = ("down", "left", "up", "right"), 3
_FRAMES_PER_FLICKER = 15
_LEAST_ZOOM, _MOST_ZOOM = 0.5, 6.0
_SMOKY_DEATHS = {"smoke", "explosion", "leaves", "blink_out"}
_TINTS = {"frozen": "#a8e8fc", "attacking": "#ffffff", "dead": "#787088"}
_SEE_THROUGH = 140
_LOOKS = {**SCENERY, **trinkets.LOOKS}


def look_of(entity: Entity) -> str:
    """The name of the picture that it asks for, if any."""
    definition = entity.definition
    wishes = definition.appearance.sprite, getattr(definition, "look", None)
    return str(next(filter(None, wishes), entity.props.get("look", "")))


def art_of(entity: Entity) -> Art | None:
    """None for a person, and for an object that lies flat."""
    definition, look = entity.definition, look_of(entity)
    if look in _LOOKS:
        return _LOOKS[look]
    if not isinstance(definition, MapObject):
        item = definition.appearance.shows_item
        return item_art(item) if item and entity.type == "semi_npc" else None
    if entity.type == "item":
        return item_art(getattr(getattr(definition, "gives", None), "item", None))
    if entity.type == "rock" and definition.breakable:
        return trinkets.CRACKED_ROCK
    return trinkets.BY_TYPE.get(entity.type)


def item_art(item: str | None) -> Art:
    return trinkets.ITEMS.get(item or "", trinkets.ANY_ITEM)


def flickering(art: Art, frame: int) -> bool:
    return art.flickers and frame // _FRAMES_PER_FLICKER % 2 == 1


def figure(entity: Entity, frame: int, scale: float, width: float) -> Image.Image:
    """`scale` is pixels to a tile, and `width` the entity's own, in tiles."""
    states, looks, art = entity.states, entity.definition.appearance, art_of(entity)
    tint = next((color for state, color in _TINTS.items() if state in states), "")
    is_faint = looks.hologram or ("invulnerable" in states and frame // _FRAMES_PER_STRIDE % 2)
    finish = Finish("#000000" if looks.silhouette else tint, _SEE_THROUGH if is_faint else 255)
    turn = frame // _FRAMES_PER_TURN % len(_SPIN)
    if "digging" in states:
        art = trinkets.MOUND
    elif "disguised" in states:
        art = SCENERY["bush"]
    elif "dead" in states and entity.anim in _SMOKY_DEATHS:
        art, finish = trinkets.SMOKE, Finish()
    if art:
        if entity.type in trinkets.FILL_THEIR_BOX:
            scale *= min(max(round(width * 4) / 4, _LEAST_ZOOM), _MOST_ZOOM)
        if entity.type == "boomerang":
            finish = finish._replace(quarter_turns=turn)
        on = flickering(art, frame) if art.flickers else entity.on
        return sprites.thing(art, on or bool(entity.memory.get("unlocked")), scale, finish)
    direction: str = entity.direction
    if "dead" in states and "spin" in (entity.anim or ""):
        direction = _SPIN[turn]
    elif "dead" in states and entity.anim == "shrink":
        scale *= _LEAST_ZOOM
    elif states & {"dead", "asleep"}:
        finish = finish._replace(quarter_turns=1)
    stride = _STRIDES[frame // _FRAMES_PER_STRIDE % len(_STRIDES)] if entity.moving else 0
    return sprites.person(
        _outfit(entity), direction, stride if entity.grounded else 1, scale, finish
    )


def _outfit(entity: Entity) -> sprites.Outfit:
    look, body_class = look_of(entity), entity.definition.body_class
    if look in sprites.OUTFITS:
        return sprites.OUTFITS[look]
    return sprites.villager(entity.name) if body_class == "npc" else sprites.OUTFITS[body_class]
