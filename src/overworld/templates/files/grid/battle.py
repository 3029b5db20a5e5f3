"""A turn-based battle. Its state is in `world.memory`, so any turn can be saved."""

from typing import Any, Literal, NamedTuple

import overworld as ow
import pygame

from kit import art
from kit.dialogue import Line
from kit.text import RED, gauge, label


class Foe(NamedTuple):
    title: str
    health: int
    damage: int
    color: str


FOES = {
    "slime": Foe("Slime", health=6, damage=1, color="#d873c4"),
    "fox": Foe("Fox", health=10, damage=2, color="#e8853a"),
}
MOVES = ("Attack", "Guard")
PLAYER_DAMAGE = 2
HEAVY_EVERY, HEAVY_FACTOR = 3, 3


class Battle:
    def __init__(self, world: ow.World) -> None:
        assert world.battle is not None
        self.world, self.foe = world, FOES[world.battle.enemies[0]]
        first = {"turn": 1, "health": self.foe.health, "news": "Here it comes!"}
        self.state = world.memory.setdefault("battle", first)

    @property
    def is_heavy_turn(self) -> bool:
        return bool(self.state["turn"] % HEAVY_EVERY == 0)

    def line(self) -> Line:
        warning = " It winds up a heavy blow!" if self.is_heavy_turn else ""
        return Line(self.foe.title, self.state["news"] + warning, MOVES)

    def play(self, move: str) -> Literal["won", "lost"] | None:
        """Play one turn, and return the result if it was the last."""
        state, player = self.state, self.world.player
        if move == "Guard":
            state["news"] = "You block the blow."
        else:
            state["health"] -= PLAYER_DAMAGE
            if state["health"] <= 0:
                return "won"
            damage = self.foe.damage * (HEAVY_FACTOR if self.is_heavy_turn else 1)
            if damage >= (health := player.health or 0):
                return "lost"
            player.health = health - damage
            state["news"] = f"You deal {PLAYER_DAMAGE}, and take {damage}."
        state["turn"] += 1
        return None

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("#cfe6b8")
        player, foe = self.world.player, self.foe
        options: Any = player.definition
        sides = [
            ("You", player.health or 0, options.health, (260, 300)),
            (foe.title, self.state["health"], foe.health, (700, 200)),
        ]
        for title, health, most, (x, y) in sides:
            pygame.draw.ellipse(screen, "#9cc681", (x - 120, y + 25, 240, 60))
            label(screen, f"{title}  {health:g} / {most:g}", midbottom=(x, y - 135))
            gauge(screen, pygame.Rect(x - 70, y - 128, 140, 10), health / most, RED)
            sprite = pygame.Surface((64, 64), pygame.SRCALPHA)
            middle = pygame.Vector2(32, 32)
            if title == "You":
                art.paint(sprite, player, middle)
            else:
                art.beast(sprite, middle, 14, pygame.Color(foe.color), (-1, 0))
            sprite = pygame.transform.scale_by(sprite, 4)
            screen.blit(sprite, sprite.get_rect(center=(x, y)))
