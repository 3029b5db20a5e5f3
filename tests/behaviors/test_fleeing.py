"""Getting away when the straight way is blocked."""

import math
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow

from support import run
from support.route_scenes import trail_of

HALL = "\n".join(["#" * 14, *["#" + "." * 12 + "#"] * 12, "#" * 14])
HUT = """
    #######.........
    #.....#.........
    #.....#.........
    #.....#.........
    #...............
    #.....#.........
    #######.........
"""
DOORWAY = (6.5, 4.5)


def yard(map, hen, player, *entities, behavior=None, **level):
    behavior = behavior or {"type": "flee", "gap": 6}
    hen = {"name": "hen", "type": "npc", "at": hen, "behavior": behavior}
    world = ow.World(map=map, player={"at": player}, entities=[hen, *entities], **level)
    return world, world["hen"]


@pytest.mark.parametrize("cells_per_tile", [1, 4])
@pytest.mark.parametrize("player", [(2.6, 2.2), (2.2, 2.6), (2.5, 2.5), (4.5, 4.0)])
def test_a_hen_in_a_corner_escapes_along_a_wall(player, cells_per_tile):
    world, hen = yard(HALL, (1.5, 1.5), player, cells_per_tile=cells_per_tile)
    points = trail_of(world, hen, 240)
    assert hen.distance_to(player) >= 6
    assert min(math.dist(point, player) for point in points) > 0.7
    assert points[-1] == points[-10]


@pytest.mark.parametrize("door", [None, {"automatic": True}, {"opens_for": "neutral"}])
def test_it_escapes_through_a_door(door):
    doors = [{"type": "door", "at": DOORWAY, **door}] if door else []
    world, hen = yard(HUT, (1.5, 1.5), (3.5, 2.5), *doors)
    run(world, 300)
    assert hen.pos[0] > 7
    assert hen.distance_to(world.player) >= 6


@pytest.mark.parametrize(("player", "doors"), [(DOORWAY, 0), ((5.5, 4.5), 1)])
def test_with_no_way_out_it_stands_in_the_far_corner(player, doors):
    world, hen = yard(
        HUT, (3.5, 4.5), player, *[{"type": "door", "at": DOORWAY}] * doors, behavior="flee"
    )
    points = trail_of(world, hen, 240)
    assert math.dist(hen.pos, (1.5, 1.5)) < 1.1
    assert set(points[120:]) == {hen.pos}
    assert "route: none leads farther from the threat" in world.explain(hen)


spots = st.tuples(st.floats(1.5, 12.5), st.floats(1.5, 12.5))


@given(hen=spots, player=spots, gap=st.sampled_from([3, 6, 12, None]))
def test_it_comes_to_rest_and_does_not_run_to_and_fro(hen, player, gap):
    world, hen = yard(HALL, hen, player, behavior={"type": "flee", "gap": gap})
    points = trail_of(world, hen, 900)
    assert set(points[-60:]) == {hen.pos}
    assert sum(math.dist(a, b) for a, b in pairwise(points)) < 30
    assert hen.distance_to(world.player) >= min(gap or 6, 6)


@given(seed=st.integers(0, 2**32 - 1), gap=st.sampled_from([6, 12, None]))
def test_it_comes_to_rest_among_scattered_walls(seed, gap):
    dice = random.Random(seed)
    rows = ["".join(dice.choices(".#", (3, 1), k=12)) for _ in range(12)]
    free = [(x + 0.5, y + 0.5) for y in range(12) for x in range(12) if rows[y][x] == "."]
    world, hen = yard("\n".join(rows), *dice.sample(free, 2), behavior={"type": "flee", "gap": gap})
    assert len(set(trail_of(world, hen, 1200)[-60:])) == 1


def test_an_escape_is_saved():
    worlds = [yard(HUT, (1.5, 1.5), (3.5, 2.5))[0] for _ in range(2)]
    for _ in range(30):
        worlds[0].restore(worlds[0].snapshot())
        for world in worlds:
            run(world, 7)
    assert worlds[0].state_hash() == worlds[1].state_hash()


@pytest.mark.parametrize("name", ["FleeFromPlayer", "WalkAwayFromPlayer"])
def test_a_preset_only_veers_at_what_is_just_ahead(name):
    world, hen = yard(HALL, (9.5, 6.5), (7.5, 6.5), behavior=name)
    points = trail_of(world, hen, 60)
    # It looks every ten frames, and the wall first comes within a tile after fifty.
    assert points[50] == pytest.approx((9.5 + 50 * 3 / 60, 6.5))
    assert points[60] == pytest.approx((12, 7))
    world, hen = yard(HALL, (1.5, 1.5), (2.6, 2.6), behavior=name)
    run(world, 120)
    assert hen.pos == pytest.approx((1.35, 1.35))
