"""The switches that spread ice and move water."""

import pytest

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import FLAG, field, stand


@covers("object", "StencilSwitch")
def test_an_ice_field_grows_and_puts_out_the_others(record):
    size = {"vectors": [(0.1, 5, 0)]}
    other = {"other": object_line("StencilSwitch", {6: 40}, data=[0, -1, 1], **size)}
    world, switch = record("StencilSwitch", {FLAG: 7}, other, data=[0, -1], **size)
    stand(world, (4.35, 0))
    assert world["other"].on
    world.hit(switch)
    assert (world["other"].on, world.flags["7"]) == (False, True)
    run(world, 15)
    assert switch.memory["radius"] == pytest.approx(5 * (1 - 0.9**15))
    assert "on_ice" not in world.player.states
    assert [event.value for event in of_kind(run(world, 200), "state_changed")] == [True]
    assert "on_ice" in world.player.states
    stand(world, (5.4, 0), 7)
    assert "on_ice" not in world.player.states
    stand(world, (2, 0), 7)
    assert "on_ice" in world.player.states
    world.remove(switch)
    run(world, 7)
    assert "on_ice" not in world.player.states


def test_an_ice_switch_rides_its_carrier():
    lift = {"name": "lift", "type": "platform", "at": (5, 5), "route": [(15, 5)]}
    seat = {"by": (0, 1), "up": 2}
    world = field(lift, {"type": "ice_switch", "at": (9, 9), "rides": "lift", "ride_offset": seat})
    run(world, 60)
    assert (*world.entities[1].pos, world.entities[1].z) == pytest.approx((7, 6, 2))


@covers("object", "WaterSwitch")
def test_water_eases_between_its_levels(record):
    world, switch = record("WaterSwitch", {FLAG: 7}, data=[3], vectors=[(120, 2, -2)])
    assert world.water_level == -2
    world.hit(switch)
    (event,) = of_kind(run(world, 60), "water_changed")
    assert (event.water, event.level, event.seconds) == ("3", 2, 2)
    assert (world.water_level, world.flags["7"]) == (0, True)
    run(world, 60)
    assert world.water_level == 2
    world.hit(switch)
    run(world, 120)
    assert (world.water_level, world.flags["7"]) == (-2, False)
