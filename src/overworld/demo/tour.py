"""The demo, playing itself."""

from collections.abc import Callable, Iterator
from itertools import islice, repeat

from overworld.core.units import FRAME_RATE, XY, frames_in
from overworld.demo import game
from overworld.view.canvas import PictureCanvas
from overworld.view.dialogue import DialogueBox
from overworld.view.film import FRAMES_PER_PICTURE, Film
from overworld.view.painter import SCENE, Painter, paint_prompt
from overworld.view.pilot import Keys, toward, walk_to
from overworld.world.world import World

_SIZE = (768, 448)
_MOST_FRAMES = 60 * FRAME_RATE
_LETTERS_READ_A_SECOND = 32


def tour(world: World) -> Iterator[Keys]:
    """Take the errand, tease the guard, open the gate, ride the lift and find the jar."""
    yield from _pause(0.5)
    yield from _use(world, "Baker")
    yield from walk_to(world, (12.5, 7.0))
    yield from _until(lambda: world["Guard"].alert != "idle")
    yield from _pause(0.2)
    yield from walk_to(world, (13.5, 3.5))
    yield from _until(lambda: world["Guard"].alert != "found")
    yield from _pause(0.6)
    yield from walk_to(world, "plate")
    yield from _until(lambda: world["gate"].on)
    yield from walk_to(world, "stairs down")
    raft = world["raft"]
    yield from walk_to(world, (8.3, 7.0))
    yield from _until(lambda: not raft.moving and raft.distance_to(raft.home) < 0.1)
    yield from _straight_to(world, raft.pos)
    yield from _until(lambda: raft.distance_to(raft.home) > 3.99)
    yield from _straight_to(world, (16.0, 7.0))
    yield from _use(world, "Chest")
    yield from _pause(1.0)


def filmed() -> Film:
    world, film, canvas = game.begin(), Film(), PictureCanvas(_SIZE)
    painter = Painter(world, [*SCENE, paint_prompt, DialogueBox()])
    for keys in islice(tour(world), _MOST_FRAMES):
        game.rules(world, world.step(*keys))
        if world.frame % FRAMES_PER_PICTURE == 0:
            painter.paint(canvas)
            film.add(canvas.image)
    return film


def _pause(seconds: float) -> Iterator[Keys]:
    return repeat(Keys(), frames_in(seconds))


def _until(is_done: Callable[[], bool]) -> Iterator[Keys]:
    while not is_done():
        yield Keys()


def _straight_to(world: World, point: XY) -> Iterator[Keys]:
    while world.player.distance_to(point) > 0.05:
        yield toward(world, point)


def _use(world: World, name: str) -> Iterator[Keys]:
    yield from walk_to(world, name)
    while line := world.dialogue:
        yield from _pause(0.5 + len(line.text) / _LETTERS_READ_A_SECOND)
        if line.choices:
            world.choose(0)
        yield Keys(interact=not line.choices)
        yield Keys()
