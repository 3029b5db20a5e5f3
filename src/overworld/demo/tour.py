"""The demo, playing itself through the same inputs as a person."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, repeat

from overworld import World, autopilot, load
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.states import Skill
from overworld.demo import FIRST_MAP
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.gif import Gif
from overworld.view.render.layers import SCENE_LAYERS, draw_interact_hint
from overworld.view.render.renderer import Renderer
from overworld.view.ui.dialogue import DialogueBox
from overworld.view.ui.hud import draw_hud
from overworld.world.replay import Turn

Turns = Iterator[Turn]

_SIZE = (768, 448)
_MOST_FRAMES, _LONGEST_ATTEMPT = 300 * FRAME_RATE, 30 * FRAME_RATE
_FRAMES_PER_IMAGE, _MILLISECONDS = 8, 70
"""The GIF runs about twice as fast as the game."""
_LETTERS_READ_A_SECOND = 28
_LEFT, _RIGHT, _UP = (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0)
_PORCH = (3.5, 6.5)
_CLOSE, _FULL_TILT = 0.05, 0.99


def tour(world: World) -> Turns:
    """From the first frame to the ending. It watches the world, and so needs no recording."""
    parts = (village, keep, cave, feast)
    return islice((turn for part in parts for turn in part(world)), _MOST_FRAMES)


def village(world: World) -> Turns:
    yield from pause(1)
    yield from use(world, "Baker", "Of course")
    yield from walk(world, (5.5, 10.5))
    while world.inventory["money"] < 5:
        thing = min(
            (it for it in world.entities if it.exists and it.type in ("grass", "item")),
            key=lambda it: (it.type == "grass", world.player.distance_to(it)),
        )
        if thing.type == "grass":
            yield from walk(world, (thing.pos[0] + 1, thing.pos[1]))
            yield from act("strike", _LEFT)
        else:
            yield from walk(world, thing.name)
            yield Turn()
    yield from use(world, "Peddler", "boomerang")
    yield from walk(world, (9.5, 11.5))
    yield from act("boomerang", _RIGHT)
    yield from _until(lambda: world["gate"].on)
    yield from walk(world, (19.5, 6.5), (19.5, 6.0))
    yield from use(world, "Bench", "Yes")
    yield from _until(lambda: "Porter" not in world or world["Porter"].pos[0] < world.player.pos[0])
    yield from walk(world, "to the keep")


def keep(world: World) -> Turns:
    """Take the key, be seen and slip away, and then cross. If a step goes wrong, try again."""
    while not world.inventory["key"]:
        yield from _attempt(world, _steal_the_key(world))
    yield from _attempt(world, _raise_the_alarm(world))
    while not world.flags["in_cave"]:
        yield from _attempt(world, _pass_the_sentry(world))


def _steal_the_key(world: World) -> Turns:
    guard = world["Guard"]
    yield from run(world, _PORCH)
    yield from _until(lambda: guard.alert == "idle" and guard.direction == "right")
    yield from _until(lambda: guard.pos[0] > 9)
    yield from walk(world, (6.3, 3.5), "key")


def _raise_the_alarm(world: World) -> Turns:
    guards = world["Guard"], world["Corporal"]
    yield from walk(world, (9.6, 7.2))
    yield from _until(lambda: any(guard.alert == "found" for guard in guards))
    yield from run(world, (9.6, 10.6), (6, 10.6), (5.6, 7), (2.2, 6.5))
    yield from _until(lambda: all(guard.alert != "search" for guard in guards))


def _pass_the_sentry(world: World) -> Turns:
    corporal, sentry = world["Corporal"], world["Sentry"]
    yield from run(world, _PORCH)
    yield from _until(lambda: corporal.pos[1] > 8 and corporal.direction == "down")
    yield from run(world, (15, 6.5))
    yield from walk(world, (17.7, 6.5))
    yield from act("boomerang", _UP)
    yield from _until(lambda: sentry.pos[1] < 4.5)
    yield from walk(world, (18.5, 9.5))
    if not world.flags["unlocked"]:
        yield from use(world, "Cellar door")
    yield from walk(world, "to the cave")


def _attempt(world: World, plan: Turns) -> Turns:
    """Follow a plan until it ends, runs out of time, or a guard catches the player."""
    for turn in islice(plan, _LONGEST_ATTEMPT):
        yield turn
        if world.dialogue:
            yield from _read(world)
            return


def cave(world: World) -> Turns:
    for rock in ("north rock", "south rock"):
        yield from push(world, rock, _RIGHT)
        yield from push(world, rock, _UP)
    yield from push(world, "south rock", _LEFT)
    yield from walk(world, (11.4, 5.5))
    yield from act("boomerang", _RIGHT)
    raft = world["raft"]
    yield from walk(world, (11.4, 7.7))
    yield from _until(lambda: raft.pos[0] < 13.01)
    yield from _straight_to(world, raft.pos)
    yield from _until(lambda: raft.distance_to(raft.home) < _CLOSE)
    yield from _straight_to(world, (20.5, 9.3), (20.5, 8.6))
    yield Turn(_UP, jump=True)
    yield from _straight_to(world, (20.5, 6.0))
    while not (world.player.grounded and world.player.z > 1):
        yield autopilot.toward(world, world["spring"].pos)
    yield from use(world, "Chest")
    yield from _until(lambda: "Baker" in world)


def feast(world: World) -> Turns:
    yield from pause(0.7)
    yield from use(world, "Baker")
    yield from pause(3)


def filmed() -> Gif:
    world, film, canvas = load(FIRST_MAP), Gif(milliseconds=_MILLISECONDS), ImageCanvas(_SIZE)
    renderer = Renderer(world, [*SCENE_LAYERS, draw_interact_hint, draw_hud, DialogueBox()])
    for turn in tour(world):
        turn.play(world)
        if world.frame % _FRAMES_PER_IMAGE == 0:
            renderer.render(canvas)
            film.add(canvas.image)
    return film


def walk(world: World, *goals: XY | str) -> Turns:
    for goal in goals:
        yield from autopilot.walk_to(world, goal)


def run(world: World, *goals: XY | str) -> Turns:
    for goal in goals:
        point = world[goal].pos if isinstance(goal, str) else goal
        for turn in autopilot.walk_to(world, point):
            # A runner would overshoot the spot.
            yield Turn(turn.move, run=math.hypot(*turn.move) > _FULL_TILT)


def act(ability: Skill, way: XY) -> Turns:
    yield Turn(way)
    yield from autopilot.use_ability(ability)


def push(world: World, name: str, way: XY) -> Turns:
    rock = world[name]
    yield from walk(world, (rock.pos[0] - way[0], rock.pos[1] - way[1]))
    yield from act("strike", way)
    yield from _until(lambda: not rock.is_busy)


def use(world: World, name: str, *answers: str) -> Turns:
    """Walk to an entity and talk. Each answer is a choice's prefix; the default is the last."""
    yield from walk(world, name)
    yield from _read(world, *answers)


def _read(world: World, *answers: str) -> Turns:
    wanted = iter(answers)
    while world.dialogue or "interacting" in world.player.states:
        if line := world.dialogue:
            yield from pause(0.6 + len(line.text) / _LETTERS_READ_A_SECOND)
            if line.choices:
                answer = next(wanted, line.choices[-1])
                yield Turn(choose=[text.startswith(answer) for text in line.choices].index(True))
            else:
                yield Turn(interact=True)
        yield Turn()


def pause(seconds: float) -> Turns:
    return repeat(Turn(), frames_in(seconds))


def _until(is_done: Callable[[], bool]) -> Turns:
    while not is_done():
        yield Turn()


def _straight_to(world: World, *points: XY) -> Turns:
    for point in points:
        while world.player.distance_to(point) > _CLOSE:
            yield autopilot.toward(world, point)
