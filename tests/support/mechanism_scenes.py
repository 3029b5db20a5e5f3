"""Small worlds for the tests of switches, zones and forces."""

import pytest

import overworld as ow

from support import run
from support.entitydata_lines import object_line, write_map

FLAG = 194
"""The field of the activation flag."""
HERE, AWAY = (0, 0), (20, 0)


@pytest.fixture
def record(tmp_path):
    """A map with one object of the game's at the origin, named "it", and the player away."""

    def load(object_type, fields=None, others=None, **arrays):
        lines = {"it": object_line(object_type, fields, **arrays), **(others or {})}
        world = ow.load(write_map(tmp_path, lines))
        stand(world, AWAY)
        return world, world["it"]

    return load


def field(*entities, **level):
    return ow.World(size=(40, 40), player={"at": (1.5, 1.5)}, entities=entities, **level)


def stand(world, at, frames=2):
    world.player.pos = at
    return run(world, frames)
