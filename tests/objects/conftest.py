"""Fixtures for the tests in this folder."""

import pytest

import overworld as ow

from support.entitydata_lines import object_line, write_map
from support.object_scenes import AWAY, stand, write_level


@pytest.fixture
def record(tmp_path):
    """A map with one object of the game's at the origin, named "it", and the player away."""

    def load(object_type, fields=None, others=None, **arrays):
        lines = {"it": object_line(object_type, fields, **arrays), **(others or {})}
        world = ow.load(write_map(tmp_path, lines))
        stand(world, AWAY)
        return world, world["it"]

    return load


@pytest.fixture
def hall(tmp_path):
    return lambda *entities, **options: ow.load(write_level(tmp_path, entities, **options))


@pytest.fixture
def record_ahead(tmp_path):
    """A world of entity data, with `it` at (2, 0) and the player at the origin."""

    def load(object_type, fields=None, others=None, seed=0, **arrays):
        text = object_line(object_type, {6: 2, **(fields or {})}, **arrays)
        world = ow.load(write_map(tmp_path, {"it": text, **(others or {})}), seed=seed)
        world.player.facing = "right"
        return world, world["it"]

    return load
