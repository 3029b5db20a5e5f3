"""What the view can read of a world."""

import numpy as np
import pytest

import overworld as ow
from overworld.world.inspect import Inspector

from support import run
from support.view_scenes import room


def test_the_survey_measures_in_tiles():
    world = room(32, y_up=True)
    inspector = Inspector(world)
    apex, *rim = inspector.cone(world["guard"])
    assert apex == (4, 3)
    assert [x for x, _ in rim] == pytest.approx([6] * len(rim))
    assert (rim[0][1], rim[-1][1]) == pytest.approx((1, 5))
    assert inspector.leash(world["guard"]) == ([(4, 3)], 3)
    assert np.allclose(inspector.box(world["crate"]), [(9.5, 1), (9.5, 3), (8.5, 3), (8.5, 1)])


def test_a_route_goes_round_the_wall_to_the_goal():
    world = ow.World(size=(12, 7), walls=[(6, 0, 1, 5)])
    patrol = {"type": "patrol", "route": [(9.5, 1.5)]}
    walker = world.spawn("walker", type="npc", at=(3.5, 1.5), behavior=patrol)
    run(world, 5)
    route = Inspector(world).route(walker)
    assert (route[0], route[-1]) == (walker.pos, (9.5, 1.5))
    assert max(y for _, y in route) > 5
