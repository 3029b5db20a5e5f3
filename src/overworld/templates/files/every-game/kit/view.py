"""The camera, and drawing the world through it. Lengths are in pixels."""

from collections.abc import Mapping, Sequence
from itertools import product

import overworld as ow
import pygame
from pygame import Color, Surface, Vector2

from kit import art
from kit.text import GOLD, INK, label

TILE = 40
GROUND = {
    "floor": "#6fae5a",
    "wall": "#7b7488",
    "water": "#4b8fd0",
    "barrier": "#3d7a48",
    "counter": "#8a5a34",
    "pit": "#14121a",
    "hazard": "#d8562e",
}
RAISED = ("wall", "barrier", "counter")
UNDERFOOT = ("flat", "exit", "pressure_plate")


class View:
    def __init__(self, screen: Surface) -> None:
        self.screen = screen
        self.camera = screen.get_rect()
        """The part of the world that is on the screen."""

    def on_screen(self, point: Sequence[float]) -> Vector2:
        return Vector2(point) - self.camera.topleft

    def above(self, entity: ow.Entity) -> tuple[float, float]:
        """The point of the screen just over an entity's head."""
        x, y = self.on_screen(entity.draw_pos)
        return x, y - entity.z - max(entity.radius * 2, TILE * 0.7) - 4

    def follow(self, world: ow.World) -> None:
        """Center on the player, but stay on the map. A small map is centered."""
        self.camera.center = world.player.draw_pos
        if world.size:
            self.camera.clamp_ip((0, 0), world.size)

    def entities(self, world: ow.World) -> list[ow.Entity]:
        """From back to front. The margin is for pictures larger than their bodies."""
        return world.in_view(self.camera.inflate(TILE * 4, TILE * 4))

    def tiles(self, world: ow.World) -> list[pygame.Rect]:
        seen = self.camera.clip((0, 0), world.size) if world.size else self.camera
        columns = range(seen.left // TILE * TILE, seen.right, TILE)
        rows = range(seen.top // TILE * TILE, seen.bottom, TILE)
        return [pygame.Rect(x, y, TILE, TILE) for x, y in product(columns, rows)]

    def paint_ground(self, world: ow.World, colors: Mapping[str, str]) -> Surface:
        """A picture of the whole map's ground, to be kept while the player is there."""
        width, height = map(int, world.size or (0, 0))
        picture = Surface((width, height))
        for x, y in product(range(0, width, TILE), range(0, height, TILE)):
            tile = pygame.Rect(x, y, TILE, TILE)
            kind, _ = world.terrain_at(tile.center)
            color = Color({**GROUND, **colors}.get(kind, GROUND["floor"]))
            picture.fill(color.lerp(INK, 0.04 * ((x + y) // TILE % 2)), tile)
            below, _ = world.terrain_at(tile.move(0, TILE).center)
            if kind in RAISED and below != kind:
                front = tile.move(0, TILE * 0.65).clip(tile)
                picture.fill(color.lerp(INK, 0.35), front)
        return picture

    def draw_entities(self, world: ow.World) -> None:
        def stands(entity: ow.Entity) -> bool:
            return art.name_of(entity) not in UNDERFOOT

        for entity in sorted(self.entities(world), key=stands):
            feet = self.on_screen(entity.draw_pos) - Vector2(0, entity.z)
            art.paint(self.screen, entity, feet)

    def draw_darkness(self, world: ow.World, most: float = 0.75) -> None:
        """Shade the picture by the same light that the characters see by."""
        tiles = self.tiles(world)
        area = tiles[0].union(tiles[-1])
        shade = Surface((area.width // TILE, area.height // TILE), pygame.SRCALPHA)
        for tile in tiles:
            alpha = int(255 * most * (1 - world.light_at(tile.center)))
            pixel = (tile.x - area.x) // TILE, (tile.y - area.y) // TILE
            shade.set_at(pixel, (8, 8, 36, alpha))
        smooth = pygame.transform.smoothscale(shade, area.size)
        self.screen.blit(smooth, self.on_screen(area.topleft))

    def draw_emotes(self, world: ow.World) -> None:
        for entity in self.entities(world):
            if emote := entity.emote:
                label(self.screen, emote, 28, GOLD, midbottom=self.above(entity))
