"""Small scenes for the tests of behaviors."""

import itertools

import overworld as ow

from support import run_until

HOME = (20.5, 20.5)
FAR = (2.5, 2.5)

POND = {"terrain": [{"rect": [22, 0, 6, 40], "kind": "water"}]}
FENCE = {"walls": [[23, 0, 1, 40]]}


def beside(dx, dy=0.0):
    return HOME[0] + dx, HOME[1] + dy


def scene(behavior="stand", player=FAR, level=None, **options):
    """A field of 40 by 40 tiles with one character in its middle."""
    it = {"name": "it", "type": "npc", "at": HOME, "speed": 5, "facing": "right"}
    entities = [{**it, "behavior": behavior, **options}]
    world = ow.World(size=(40, 40), player={"at": player}, entities=entities, **(level or {}))
    return world, world["it"]


def trace(world, frames, read):
    """What `read` gives after each of so many frames."""
    return [(world.step(), read())[1] for _ in range(frames)]


def changes(values):
    """The frames, counted from 1, on which a trace changes."""
    return [n + 1 for n in range(1, len(values)) if values[n] != values[n - 1]]


def frames_until(world, done, limit=3600):
    start = world.frame
    run_until(world, done, limit)
    return world.frame - start


def room(player=(1.5, 1.5), walls=(), seed=0, **options):
    world = ow.World(size=(30, 12), walls=walls, player={"at": player}, seed=seed)
    return world, world.spawn("it", **{"type": "npc", "at": (10.5, 5.5), **options})


def durations(world, frames, read):
    """The values that `read` takes in turn, each with how many frames it lasted."""
    seen = [(world.step(), read())[1] for _ in range(frames)]
    return [(value, len(list(group))) for value, group in itertools.groupby(seen)]
