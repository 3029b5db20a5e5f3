"""A map that is left gives its memory back at once, and does not wait for the collector."""

import gc
import weakref

import pytest

import overworld as ow
from overworld.demo import FIRST_MAP

from support import run


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("restores", [False, True])
def test_maps_that_were_left_are_freed(restores):
    world, held = ow.load(FIRST_MAP), []
    for name in ("keep.toml", "cave.toml", "inn.toml", "village.toml", "keep.toml", "village.toml"):
        run(world, 30)
        held += weakref.ref(world._sim.map.boxes), weakref.ref(world._sim.router)
        if restores:
            world.restore(world.snapshot())
        world.change_map(name)
    run(world, 30)
    # A travellers' graph keeps a map until it is next used, so a few are no garbage yet.
    freed = [ref() is None for ref in held]
    gc.collect()
    assert freed == [ref() is None for ref in held]
    assert sum(freed) > len(freed) / 2
