"""Props, and the object types that have no logic."""

import pytest

from support import run
from support.coverage_marks import covers

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@covers("object", "FixedAnim")
@pytest.mark.parametrize(("no_collider", "x"), [(0, 1.15), (1, 5)])
def test_a_prop_holds_its_pose(record_ahead, no_collider, x):
    world, it = record_ahead("FixedAnim", data=[no_collider, 14])
    run(world, 60, move=(1, 0))
    assert (it.anim, world.player.pos[0]) == ("14", pytest.approx(x))


UNUSED = ("None", "MusicChange", "DigWall", "ItemSpawner")


@covers("object", *UNUSED)
@pytest.mark.parametrize("name", UNUSED)
def test_an_unused_type_lets_the_player_through_and_does_nothing(record_ahead, name):
    world, it = record_ahead(name, {194: 12}, data=[1, 1])
    assert run(world, 60, move=(1, 0)) == []
    world.hit(it)
    assert world.player.pos == pytest.approx((5, 0))
    assert (it.exists, it.on, it.pos, list(world.flags)) == (True, False, (2, 0), [])
