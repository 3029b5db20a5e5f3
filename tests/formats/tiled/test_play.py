"""Tiled maps, played."""

import math

import pytest

import overworld as ow
from overworld.formats import tiled

from support import real_file, run

MAIN_MAP = "tiled/community-rpg/maps/main_map.json"
RADIUS = 0.35
SHAPED_TILE = 11
"""The one tile that blocks with a triangle of its own, not as a square."""


@pytest.mark.parametrize("name", ["trees_blocking", "misc_blocking", "water_blocking"])
def test_main_maps_walls_block_the_player(name):
    layers = {item.path[0]: item.gids for item in tiled.parse(real_file(MAIN_MAP)).tile_layers}
    blocked = layers["trees_blocking"] | layers["misc_blocking"] | layers["water_blocking"]
    x, y = next(
        (x, y)
        for y in range(2, 60)
        for x in range(2, 64)
        if layers[name][y, x] not in (0, SHAPED_TILE) and not blocked[y, x - 2 : x].any()
    )
    world = ow.load(real_file(MAIN_MAP))
    world.player.pos = (x - 1.5, y + 0.5)
    run(world, 60, move=(1, 0))
    assert world.player.pos == pytest.approx((x - RADIUS, y + 0.5), abs=0.02)


def test_main_maps_cat_walks_its_polygon():
    world = ow.load(real_file(MAIN_MAP))
    second_corner = (1170 / 32, 526 / 32)
    gaps = []
    for _ in range(300):
        world.step()
        gaps.append(math.dist(world["orange_cat"].pos, second_corner))
    assert gaps[0] > 5
    assert min(gaps) < 1
