"""For the tests: the game with no window, and a bot that plays it."""

import os

import pytest
from pygame import Vector2

from kit.controls import Controls
from kit.view import TILE
from main import MyGame

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
FRAME = 1 / 60


class Bot:
    """Plays through the controls, as a person would, but as fast as it can."""

    def __init__(self, game):
        self.game = game

    def press(self, *actions, move=(0, 0)):
        self.game.update(FRAME, Controls(move, pressed=actions, held=actions))
        self.game.update(FRAME, Controls())

    def wait(self, seconds, until=lambda: False):
        for _ in range(round(seconds / FRAME)):
            if until():
                break
            self.game.update(FRAME, Controls())

    def step_toward(self, point, *actions):
        world = self.game.world
        here = Vector2(world.player.pos)
        route = [*world.find_path(here, point).points, point]
        way = next((p - here for p in route if here.distance_to(p) > 4), Vector2())
        move = tuple(way.normalize()) if way else (0, 0)
        self.game.update(FRAME, Controls(move, pressed=actions, held=actions))

    def walk_to(self, goal, within=0.2):
        """Walk to an entity or a point in tiles, unless something cuts in."""
        game, world = self.game, self.game.world
        point = world[goal].pos if isinstance(goal, str) else Vector2(goal) * TILE
        first_map = world.map_name
        for _ in range(round(30 / FRAME)):
            is_cut_short = game.box.line or game.ending or world.map_name != first_map
            if is_cut_short or world.player.distance_to(point) <= within * TILE:
                return
            self.step_toward(point)
        pytest.fail(f"The player did not get to {goal}, but to {world.player.pos}.")

    def use(self, name, *answers):
        self.walk_to(name, within=1.1)
        world = self.game.world
        self.press(
            move=tuple((world[name].pos - Vector2(world.player.pos)).normalize())
        )
        self.press("use")
        return self.read(*answers)

    def read(self, *answers):
        """Read lines until the box closes or the answers run out, and return them."""
        box, answers, lines = self.game.box, list(answers), []
        while (line := box.line) and (answers or not line.choices):
            lines.append(line.text)
            self.game.draw()
            if box.typed < len(line.text):
                self.press("use")
            for _ in range(line.choices.index(answers.pop(0)) if line.choices else 0):
                self.press("down")
            self.press("use")
        return lines


@pytest.fixture
def game(tmp_path):
    return MyGame(save_file=tmp_path / "test.save")


@pytest.fixture
def bot(game):
    return Bot(game)
