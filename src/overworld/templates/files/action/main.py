"""A small action game. The monsters and their loot are in dungeon.toml."""

import math
from typing import Any, ClassVar

import overworld as ow
import pygame
from pygame import Vector2

from kit.controls import Controls
from kit.game import Game
from kit.text import INK, PAPER, RED, gauge, label
from kit.view import TILE

BATS = 6
SWING_FRAMES, WARNING_FRAMES = 14, 30
MINIMAP_SCALE = 0.1


class MyGame(Game):
    title = "Action"
    level = "dungeon.toml"
    hint = "Arrows: walk    Space: sword    E: read or unlock"
    colors: ClassVar = {"dungeon.toml": {"floor": "#9a9184", "wall": "#565068"}}

    def enter_map(self) -> None:
        super().enter_map()
        self.minimap = pygame.transform.smoothscale_by(self.ground, MINIMAP_SCALE)

    def advance(self, dt: float, controls: Controls, use: bool) -> list[ow.Event]:
        swings = "act" in controls.pressed and not self.swing_left(self.world.player)
        return self.world.advance(
            dt,
            controls.move,
            use,
            run="run" in controls.held,
            ability="strike" if swings else None,
        )

    def swing_left(self, entity: ow.Entity) -> int:
        """How many frames of its blow are still to be shown."""
        return max(0, int(entity.memory.get("swings_until", 0)) - self.world.frame)

    def on_event(self, event: ow.Event) -> None:
        world = self.world
        match event:
            case ow.events.AbilityUsed():
                world.player.memory["swings_until"] = event.frame + SWING_FRAMES
            case ow.events.Attacked(entity=str(name)) if name in world:
                world[name].memory["swings_until"] = event.frame + WARNING_FRAMES
            case ow.events.PickedUp(item="heart"):
                world.inventory["heart"] = 0
                world.run_script([{"heal": "player", "amount": 2}])
            case ow.events.Signaled(signal="bats"):
                self.release_bats()
            case ow.events.Died(entity="player"):
                self.end("You fell.")
            case ow.events.Died(entity="ogre"):
                self.end("The ogre is beaten!")
            case _:
                super().on_event(event)

    def release_bats(self) -> None:
        ring = [Vector2(2 * TILE, 0).rotate(360 * n / BATS) for n in range(BATS)]
        spots = [self.world["ogre"].pos + offset for offset in ring]
        self.world.spawn_many("bat", spots, kind="bat")

    def draw_scene(self) -> None:
        super().draw_scene()
        for entity in self.view.entities(self.world):
            if self.swing_left(entity):
                reach = entity.radius + TILE * 0.9
                circle = pygame.FRect(0, 0, 2 * reach, 2 * reach)
                circle.center = self.view.on_screen(entity.draw_pos)
                angle = math.atan2(-entity.facing[1], entity.facing[0])
                color = PAPER if entity.type == "player" else RED
                pygame.draw.arc(self.screen, color, circle, angle - 1, angle + 1, 5)

    def draw_hud(self) -> None:
        super().draw_hud()
        world, screen = self.world, self.screen
        for entity in self.view.entities(world):
            if entity.type == "enemy" and 0 < (share := health_share(entity)) < 1:
                bar = pygame.Rect(0, 0, 32, 4).move_to(midtop=self.view.above(entity))
                gauge(screen, bar, share, RED)
        gauge(screen, pygame.Rect(12, 12, 160, 16), health_share(world.player), RED)
        label(screen, "Key" if world.inventory["key"] else "", topleft=(184, 8))
        self.draw_minimap()

    def draw_minimap(self) -> None:
        """`arrays` reads every entity at once, which stays quick for thousands."""
        frame = self.minimap.get_rect(topright=(self.screen.width - 10, 10))
        pygame.draw.rect(self.screen, INK, frame.inflate(4, 4))
        self.screen.blit(self.minimap, frame)
        everyone = self.world.arrays()
        dots = everyone.draw_pos * MINIMAP_SCALE + frame.topleft
        for kind, color in (("enemy", RED), ("player", PAPER)):
            for dot in dots[everyone.visible & (everyone.types == kind)].tolist():
                pygame.draw.circle(self.screen, color, dot, 2)


def health_share(entity: ow.Entity) -> float:
    options: Any = entity.definition
    return 1.0 if entity.health is None else float(entity.health / options.health)


if __name__ == "__main__":
    MyGame.main()
