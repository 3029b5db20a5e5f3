"""Stand-in art, drawn from shapes. A level picks it with `props.art` and `props.color`.

A file `art/NAME.png` beside main.py takes the place of the painter of that name.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import overworld as ow
import pygame
from pygame import Color, Surface, Vector2, draw

from kit.text import GOLD, INK, PAPER, RED

FOLDER = Path(__file__).parents[1] / "art"
WOOD, LEAF, SKIN, STEEL = "#8a5a34", "#2f7a45", "#f0c8a0", "#c9d1dc"


def paint(screen: Surface, entity: ow.Entity, at: Vector2) -> None:
    """Draw an entity whose feet are at a point of the screen."""
    name = name_of(entity)
    if picture := image(name):
        screen.blit(picture, picture.get_rect(midbottom=at + Vector2(0, entity.radius)))
    elif painter := PAINTERS.get(name, box):
        is_hurt = entity.states & {"dizzy", "invulnerable"} and entity.age // 4 % 2
        color = PAPER if is_hurt else entity.props.get("color", WOOD)
        painter(screen, entity, at, Color(color))


def name_of(entity: ow.Entity) -> str:
    """A drop has no props, so it goes by the item that it gives, if that has art."""
    loot = getattr(entity.definition, "gives", None) if entity.type == "item" else None
    usual = loot.item if loot and (loot.item in PAINTERS or image(loot.item)) else None
    return str(entity.props.get("art", usual or entity.type))


@cache
def image(name: str) -> Surface | None:
    path = FOLDER / f"{name}.png"
    return pygame.image.load(path).convert_alpha() if path.is_file() else None


def footprint(entity: ow.Entity, at: Vector2) -> pygame.FRect:
    return pygame.FRect(entity.rect).move_to(center=at)


def bounce(entity: ow.Entity) -> Vector2:
    return Vector2(0, -2 * (entity.moving and entity.age // 8 % 2))


def person(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    size, facing, at = entity.radius, Vector2(entity.facing), at + bounce(entity)
    body = pygame.FRect(0, 0, size * 1.7, size * 1.7).move_to(center=at)
    draw.rect(screen, INK, body.inflate(3, 3), border_radius=9)
    draw.rect(screen, color, body, border_radius=8)
    head = at - Vector2(0, size * 1.1)
    draw.circle(screen, INK, head, size * 0.75 + 1.5)
    draw.circle(screen, color.lerp(INK, 0.5), head, size * 0.75)
    if facing.y > -0.7:
        face = head + Vector2(facing.x * 3, 2)
        draw.circle(screen, SKIN, face, size * 0.55)
        for side in (-3, 3):
            draw.circle(screen, INK, face + Vector2(side + facing.x * 2, 0), 1.5)


def critter(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    beast(screen, at + bounce(entity), entity.radius, color, entity.facing)


def beast(
    screen: Surface, at: Vector2, size: float, color: Color, facing: tuple[float, float]
) -> None:
    for side in (-1, 1):
        ear = [(side * size, -size * 1.4), (side * size, 0), (0, -size * 0.6)]
        draw.polygon(screen, color.lerp(INK, 0.3), [at + point for point in ear])
    draw.circle(screen, INK, at, size + 1.5)
    draw.circle(screen, color, at, size)
    for side in (-1, 1):
        eye = at + Vector2(facing) * 3 + Vector2(side * size * 0.35, -2)
        draw.circle(screen, INK, eye, 2)


def box(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    rect = footprint(entity, at)
    draw.rect(screen, color, rect, border_radius=4)
    draw.rect(screen, color.lerp(INK, 0.4), rect, width=3, border_radius=4)


def flat(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.rect(screen, color, footprint(entity, at))


def door(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    if not entity.on:
        box(screen, entity, at, color)
        draw.circle(screen, GOLD, at, 4)


def plate(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    box(screen, entity, at, Color(GOLD if entity.on else STEEL))


def rock(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.circle(screen, "#565b68", at, entity.rect[2] / 2)
    draw.circle(screen, "#8b919e", at - Vector2(2, 3), entity.rect[2] / 2 - 4)


def bush(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    for offset in ((-9, 4), (9, 4), (0, -6)):
        draw.circle(screen, Color(LEAF).lerp(INK, 0.3), at + offset, 14)
        draw.circle(screen, LEAF, at + offset - Vector2(1, 2), 11)


def tree(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.rect(screen, WOOD, (at - Vector2(5, 12), (10, 28)))
    bush(screen, entity, at - Vector2(0, 22), color)
    for offset in ((-11, -18), (10, -20), (0, -32)):
        draw.circle(screen, color, at + offset, 4)


def lamp(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.line(screen, INK, at + Vector2(0, 8), at - Vector2(0, 16), 4)
    draw.circle(screen, INK, at - Vector2(0, 20), 9)
    draw.circle(screen, GOLD if entity.on else "#565b68", at - Vector2(0, 20), 7)


def gem(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    corners = [at + point for point in ((0, -12), (9, 0), (0, 12), (-9, 0))]
    draw.polygon(screen, color, corners)
    draw.polygon(screen, PAPER, corners, width=2)


def heart(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    for side in (-5, 5):
        draw.circle(screen, RED, at + Vector2(side, -4), 6)
    draw.polygon(screen, RED, [at + point for point in ((-10, -1), (9, -1), (0, 10))])


def key(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.circle(screen, GOLD, at - Vector2(7, 0), 7, width=3)
    draw.lines(screen, GOLD, False, [at, at + Vector2(12, 0), at + Vector2(12, 7)], 4)


def shot(screen: Surface, entity: ow.Entity, at: Vector2, color: Color) -> None:
    draw.circle(screen, GOLD, at, 5)


Painter = Callable[[Surface, ow.Entity, Vector2, Color], None]
# By `props.art`, or else by the entity's type. What is not listed is drawn as a box.
PAINTERS: dict[str, Painter | None] = {
    "player": person,
    "npc": person,
    "enemy": person,
    "critter": critter,
    "flat": flat,
    "exit": flat,
    "door": door,
    "pressure_plate": plate,
    "rock": rock,
    "grass": bush,
    "hiding_spot": bush,
    "tree": tree,
    "light": lamp,
    "item": gem,
    "heart": heart,
    "key": key,
    "projectile": shot,
    "marker": None,
    "trigger": None,
    "checkpoint": None,
    "nothing": None,
}
