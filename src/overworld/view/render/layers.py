"""The layers that draw entities: flat objects, sprites and status marks."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from overworld.characters.player import Player
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.view.art.effects import STAR
from overworld.view.art.palette import GOLD, INK
from overworld.view.art.people import person
from overworld.view.art.scenery import SCENERY
from overworld.view.art.sprites import SpriteStyle, shadow, sprite
from overworld.view.art.textures import DOTS, MATERIAL
from overworld.view.render.canvas import rectangle
from overworld.view.render.context import (
    ABOVE_PEOPLE,
    PLATFORM_TYPES,
    Layer,
    RenderContext,
    bounds_of,
)
from overworld.view.render.entity_sprites import (
    art_of,
    entity_sprite,
    flickering,
    look_of,
    stride_on,
)
from overworld.view.render.flat_objects import draw_flat_object
from overworld.view.render.lighting import ALERT_COLORS, CALM, WARY, draw_cones, draw_darkness
from overworld.world.inspect import mind_of

_FEET = 0.3
"""Tiles from a person's position down to the feet of the sprite."""
_SUNK = 1.0
"""An entity this many tiles below the ground is not drawn."""
_SIDES_OF_A_DISC, _FRAMES_PER_ORBIT, _LONGEST_EMOTE = 24, 60, 12
_FROST = (184, 240, 244, 96)
_HALOS = {"frozen": (_FROST, 4), "shielded": ((250, 204, 96, 80), _SIDES_OF_A_DISC)}
_SLASH_COLORS = {"strike": (255, 255, 255), "freeze": _FROST[:3]}
_CRESCENT = [
    (0.4, -0.7),
    (0.9, -0.45),
    (1.1, 0),
    (0.9, 0.45),
    (0.4, 0.7),
    (0.75, 0.3),
    (0.75, -0.3),
]

_ALERT_MARKS = {"caution": "?", "search": "?", "found": "!", "battle": "!", "home": "..."}
_METER_WIDTH, _METER_HEIGHT, _METER_RIM = 0.9, 0.12, 0.06


def draw_flat_objects(context: RenderContext) -> None:
    objects = [obj for obj in context.figures if isinstance(obj.definition, MapObject)]
    for obj in sorted(objects, key=lambda obj: obj.z):
        if obj.type == "ice_switch" and (radius := obj.memory.get("radius")):
            reach = radius / context.world.tile_size * context.camera.scale
            context.canvas.polygon(
                _ring(context.pixel_of(obj), reach, reach, _SIDES_OF_A_DISC), _FROST
            )
        if not art_of(obj) and look_of(obj) not in MATERIAL:
            corners = context.camera.pixels(context.inspector.box(obj))
            draw_flat_object(context.canvas, corners, obj, context.world)


def draw_sprites(context: RenderContext) -> None:
    """Draw people, upright objects and scenery, from back to front."""
    scale, frame = context.camera.scale, context.world.frame
    sprites: list[tuple[XY, float, Image.Image]] = []
    for foot, look in context.scenery:
        art = SCENERY[look]
        image = sprite(art, flickering(art, frame), scale, SpriteStyle())
        sprites.append((context.camera.pixel(foot), 0.0, image))
    for entity in context.figures:
        x, y = context.pixel_of(entity)
        width, foot = 1.0, (x, y + _FEET * scale)
        if isinstance(entity.definition, MapObject):
            if not art_of(entity):
                continue
            left, _, right, bottom = bounds_of(context.inspector.box(entity))
            width, foot = right - left, context.camera.pixel(((left + right) / 2, bottom))
        elif support := entity.standing_on:
            # Draw a person in front of the rock that they stand on.
            front = context.camera.pixel(bounds_of(context.inspector.box(support))[2:])[1] + 1
            foot = foot if support.type in PLATFORM_TYPES else (x, max(foot[1], front))
        image, lift = entity_sprite(entity, frame, scale, width), context.lift_of(entity)
        if lift < -_SUNK * scale:
            continue
        if image.width <= 2 * scale and lift >= 0:
            shade = _shadow_of(image, scale)
            context.stamp_anchored(shade, (foot[0], foot[1] + shade.height / 3))
        sprites.append((foot, lift, image))
    sprites += _extras(context)
    for (x, y), lift, image in sorted(sprites, key=lambda item: item[0][1]):
        context.stamp_anchored(image, (x, y - lift))


def draw_status(context: RenderContext) -> None:
    """Draw emotes, alert marks and the status effects around a sprite."""
    world, scale = context.world, context.camera.scale
    for entity in context.figures:
        states = entity.states
        if states & _HALOS.keys():
            x, y = context.above_head(entity)
            middle = x, y + scale * (ABOVE_PEOPLE - _FEET)
            for state in sorted(states & _HALOS.keys()):
                color, sides = _HALOS[state]
                context.canvas.polygon(_ring(middle, scale * 0.7, scale * 0.9, sides), color)
        if "dizzy" in states:
            star = sprite(STAR, False, scale, SpriteStyle())
            turn = world.frame / _FRAMES_PER_ORBIT
            for x, y in _ring(context.above_head(entity), scale * 0.45, scale * 0.15, 3, turn):
                context.stamp_anchored(star, (x, y + star.height))
        if emote := entity.emote or ("Zz" if "asleep" in states else None):
            context.draw_label(entity, emote[:_LONGEST_EMOTE], GOLD)
        elif mark := _ALERT_MARKS.get(entity.alert):
            context.draw_label(entity, mark, WARY if entity.alert in ALERT_COLORS else CALM)


def draw_suspicion(context: RenderContext) -> None:
    """Draw a meter under each watcher that takes time to notice, and has begun to."""
    scale = context.camera.scale
    width, height, rim = _METER_WIDTH * scale, _METER_HEIGHT * scale, _METER_RIM * scale
    for entity in context.inspector.watchers_in(context.view):
        if mind_of(entity).notice_time and entity.suspicion and entity.visible:
            x, y = context.pixel_of(entity)
            left, top = x - width / 2, y + _FEET * scale + 2 * rim
            frame = rectangle(left - rim, top - rim, left + width + rim, top + height + rim)
            context.canvas.polygon(frame, INK)
            filled = rectangle(left, top, left + width * entity.suspicion, top + height)
            context.canvas.polygon(filled, ALERT_COLORS.get(entity.alert, CALM))


def draw_strike(context: RenderContext) -> None:
    """Draw a slash in front of the player while the ability key is held."""
    world, scale = context.world, context.camera.scale
    skill, hero = world.held_ability, world.player.definition
    if skill is None or skill not in _SLASH_COLORS or not isinstance(hero, Player):
        return
    if world.holds(getattr(hero.abilities, skill)) and "interacting" not in world.player.states:
        (x, y), (dx, dy) = context.pixel_of(world.player), world.player.facing
        dy, y = -dy if world.y_up else dy, y - context.lift_of(world.player)
        crescent = [
            (x + (dx * ahead - dy * aside) * scale, y + (dy * ahead + dx * aside) * scale)
            for ahead, aside in _CRESCENT
        ]
        context.canvas.polygon(crescent, _SLASH_COLORS[skill])


def draw_interact_hint(context: RenderContext) -> None:
    if not context.world.dialogue and (target := context.inspector.usable()):
        context.draw_label(target, "E", GOLD)


SCENE_LAYERS: tuple[Layer, ...] = (
    draw_flat_objects,
    draw_cones,
    draw_sprites,
    draw_darkness,
    draw_strike,
    draw_suspicion,
    draw_status,
)


def _extras(context: RenderContext) -> Iterator[tuple[XY, float, Image.Image]]:
    """Draw their shadows, and yield their sprites."""
    if context.cast is None:
        return
    (_, extras, outfits), camera = context.cast, context.camera
    scale, style, stamp = camera.scale, SpriteStyle(), context.canvas.stamp
    feet = (camera.pixel_array(extras.draw_pos) + np.array((0.0, _FEET * scale))).tolist()
    strides, shade = (extras.moving * stride_on(context.world.frame)).tolist(), None
    for (x, y), outfit, way, stride in zip(feet, outfits, extras.direction, strides, strict=True):
        image = person(outfit, way, stride, scale, style)
        if shade is None:
            shade = _shadow_of(image, scale)
            left, top = shade.width / 2, shade.height * 2 / 3
        stamp(shade, (x - left, y - top))
        yield (x, y), 0.0, image


def _shadow_of(image: Image.Image, scale: float) -> Image.Image:
    return shadow(max(round(image.width / scale * DOTS * 0.8), 1), scale)


def _ring(middle: XY, across: float, down: float, count: int, turn: float = 0.0) -> list[XY]:
    """Points spaced evenly round an ellipse."""
    angles = (math.tau * (turn + (point + 0.5) / count) for point in range(count))
    return [(middle[0] + across * math.cos(at), middle[1] + down * math.sin(at)) for at in angles]
