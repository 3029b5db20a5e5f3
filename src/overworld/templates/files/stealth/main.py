"""A small stealth game. The guards, lamps and hiding spots are in manor.toml."""

from typing import Any, ClassVar

import overworld as ow
import pygame
from pygame import Vector2

from kit.controls import Controls
from kit.game import Game
from kit.text import GOLD, RED, gauge, label
from kit.view import TILE

THROW_DISTANCE = 5 * TILE
PEBBLE_LOUDNESS = 1.5
RIPPLE_FRAMES = 30
CONE_RAYS = 16
CALM, WARY, HUNTING = "#d8e4ff", GOLD, RED
MOODS = {"idle": CALM, "home": CALM, "caution": WARY, "search": WARY}


class MyGame(Game):
    title = "Stealth"
    level = "manor.toml"
    hint = "Arrows: sneak    Shift: run    E: lamp    Space: throw a pebble"
    colors: ClassVar = {"manor.toml": {"floor": "#b3a184", "wall": "#6d6885"}}

    def advance(self, dt: float, controls: Controls, use: bool) -> list[ow.Event]:
        if "act" in controls.pressed and self.world.inventory["pebble"]:
            self.throw_pebble()
        return super().advance(dt, controls, use)

    def throw_pebble(self) -> None:
        world, player = self.world, self.world.player
        way = Vector2(player.facing)
        # It drops a little short of what it hits, so that the noise is not in a wall.
        spot = world.raycast(player.pos, player.pos + way * THROW_DISTANCE) - way * 8
        world.inventory["pebble"] -= 1
        world.noise(spot, PEBBLE_LOUDNESS)
        world.memory["ripple"] = {"at": tuple(spot), "frame": world.frame}

    def on_event(self, event: ow.Event) -> None:
        match event:
            case ow.events.Attacked(target="player"):
                self.end("Caught!")
            case ow.events.AlertChanged(entity=str(guard), new="found"):
                self.world[guard].show_emote("!", 1)
            case ow.events.AlertChanged(entity=str(guard), new="caution" | "search"):
                self.world[guard].show_emote("?", 1)
            case _:
                super().on_event(event)

    def guards(self) -> list[ow.Entity]:
        return [it for it in self.view.entities(self.world) if it.type == "enemy"]

    def draw_scene(self) -> None:
        super().draw_scene()
        self.view.draw_darkness(self.world)
        glow = pygame.Surface(self.screen.size, pygame.SRCALPHA)
        for guard in self.guards():
            color = pygame.Color(MOODS.get(guard.alert, HUNTING))
            color.a = 50
            pygame.draw.polygon(glow, color, self.cone(guard))
        self.screen.blit(glow)
        if ripple := self.world.memory.get("ripple"):
            age = self.world.frame - ripple["frame"]
            if age < RIPPLE_FRAMES:
                at = self.view.on_screen(ripple["at"])
                pygame.draw.circle(self.screen, CALM, at, 4 + age * 2, width=2)

    def cone(self, guard: ow.Entity) -> list[Vector2]:
        """Where the guard would see the player, in the light that is on the player."""
        options: Any = guard.definition
        world, mind = self.world, options.mind
        ahead = Vector2(guard.facing) * mind.sight * world.light_at(world.player.pos)
        points = [guard.draw_pos]
        for ray in range(CONE_RAYS + 1):
            way = ahead.rotate((ray / CONE_RAYS - 0.5) * mind.sight_angle)
            points.append(world.raycast(guard.pos, guard.pos + way))
        return [self.view.on_screen(point) for point in points]

    def draw_hud(self) -> None:
        super().draw_hud()
        world, screen = self.world, self.screen
        for guard in self.guards():
            if guard.suspicion:
                bar = pygame.Rect(0, 0, 32, 4).move_to(midtop=self.view.above(guard))
                gauge(screen, bar, guard.suspicion, MOODS.get(guard.alert, HUNTING))
        goal = "Get back to the start" if world.inventory["ruby"] else "Steal the ruby"
        label(screen, f"{goal}    Pebbles: {world.inventory['pebble']}", topleft=(8, 8))
        label(screen, "Light", topright=(screen.width - 120, 8))
        meter = pygame.Rect(screen.width - 112, 14, 100, 12)
        gauge(screen, meter, world.light_at(world.player.pos), GOLD)


if __name__ == "__main__":
    MyGame.main()
