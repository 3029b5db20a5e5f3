"""The boomerang in flight."""

import pytest

import overworld as ow

from support import of_kind, run
from support.behavior_scenes import frames_until, trace
from support.coverage_marks import covers
from support.object_scenes import of_type, scene, use

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@covers("object", "Beemerang")
def test_a_boomerang_lerps_out_and_back(record_ahead):
    world, it = record_ahead("Beemerang", {6: 0, 15: 0.1}, vectors=[(5, 0, 0)])
    # 5 * 0.9**31 is the first under 0.2, and 4.81 * 0.7**7 the first under 0.45.
    assert trace(world, 31, lambda: it.pos[0]) == pytest.approx(
        [5 - 5 * 0.9**n for n in range(1, 32)]
    )
    assert frames_until(world, lambda: it.on) == 1
    assert frames_until(world, lambda: not it.exists) == 7


@pytest.mark.parametrize("fetchable", [True, False])
def test_a_boomerang_fetches_and_hits_once_but_not_through_a_wall(fetchable):
    near, far = ({"name": f"foe {x}", "type": "enemy", "at": (x, 5.5)} for x in (7.5, 10.4))
    world, _ = scene(near, far, type="item", at=(8.6, 5.5), gives="key", fetchable=fetchable)
    world.set_terrain((9, 0, 1, 12), "wall")
    events = use(world, "boomerang") + run(world, 40)
    assert [event.entity for event in of_kind(events, "struck")] == ["foe 7.5"]
    assert (world.inventory["key"], of_type(world, "boomerang")) == (fetchable, [])


@pytest.mark.parametrize("stalls", [True, False])
def test_a_boomerang_stalls_while_its_key_is_held(stalls):
    world, _ = scene(type="prop", at=(20, 2), player={"boomerang_stalls_when": stalls})
    run(world, 200, ability="boomerang")
    assert len(of_type(world, "boomerang")) == stalls
    run(world, 10)
    assert of_type(world, "boomerang") == []


def test_a_boomerang_that_could_not_return_is_refused():
    with pytest.raises(ow.OverworldError, match="never comes back"):
        scene(type="boomerang", back_rate=0)
