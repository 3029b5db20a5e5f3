"""Plates, gates and switches, with the numbers of the specification."""

import itertools

import pytest

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line
from support.mechanism_scenes import AWAY, FLAG, HERE, field, record, stand

__all__ = ["record"]

SWITCH = {9: 0, FLAG: 7}


@covers("object", "PressurePlate")
@pytest.mark.parametrize(("by_player", "by_ice"), [(1, 0), (0, 1)])
def test_a_plate_takes_the_player_or_a_frozen_enemy(record, by_player, by_ice):
    enemy = {"NGF rat": line({0: "Enemy", 6: 30})}
    world, plate = record("PressurePlate", others=enemy, data=[by_player, by_ice, -1])
    stand(world, HERE)
    assert plate.on == by_player
    stand(world, (12, 0))
    world["NGF rat"].pos = HERE
    run(world, 3)
    assert not plate.on
    world["NGF rat"].set_state("frozen", seconds=1)
    run(world, 58)
    assert plate.on == by_ice
    run(world, 3)
    assert not plate.on


@covers("object", "ANDGate")
def test_a_gate_joins_flags_and_is_spent_by_its_event(record):
    world, gate = record("ANDGate", data=[-2, 5, -6])
    for five, six in itertools.product([False, True], repeat=2):
        world.flags["5"], world.flags["6"] = five, six
        world.step()
        assert gate.on == (five and not six)
    world, gate = record("ANDGate", others={"lever": object_line("Switch", SWITCH)}, data=[40, 1])
    world.hit("lever")
    assert [event.script for event in of_kind(run(world, 3), "script_started")] == ["40"]
    assert not gate.exists


def gate(name, condition):
    return {"name": name, "type": "logic_gate", "at": (9, 9), "on_when": condition}


def test_wiring_settles_in_one_frame_in_any_order():
    gates = [
        gate("a", "go"),
        gate("b", {"on": "a"}),
        gate("c", [{"on": "b"}, {"on": "a"}]),
        gate("never", [{"on": "a"}, {"not": {"on": "c"}}]),
    ]
    for order in itertools.permutations(gates):
        world = field(*order)
        world.flags["go"] = True
        assert [event.entity for event in of_kind(world.step(), "switched")] == ["a", "b", "c"]


def test_a_loop_of_gates_cannot_hang():
    world = field(gate("a", ["go", {"not": {"on": "b"}}]), gate("b", {"on": "a"}))
    world.flags["go"] = True
    assert all(0 < len(of_kind(world.step(), "switched")) <= 16 for _ in range(20))
    world.flags["go"] = False
    run(world, 2)
    assert (world["a"].on, world["b"].on, world.step()) == (False, False, [])


@covers("object", "ANDBlock")
def test_a_block_covers_a_tenth_of_the_way_each_frame(record):
    world, block = record("ANDBlock", data=[-2, 5], vectors=[(0, -6, 0), (0.1, 0, 0)])
    world.flags["5"] = True
    run(world, 10)
    assert block.z == pytest.approx(-6 * (1 - 0.9**10))
    run(world, 80)
    assert (block.z, block.is_busy) == (-6, False)
    world.flags["5"] = False
    run(world, 10)
    assert block.z == pytest.approx(-6 * 0.9**10)


def test_a_block_clears_the_way_and_starts_where_it_belongs():
    block = {"type": "sliding_block", "at": (5.5, 5.5), "on_when": "open", "slide": (0, 3)}
    world = field(block)
    assert not world.has_room((5.5, 5.5), 0.3)
    world.flags["open"] = True
    run(world, 70)
    assert world.find_path((4.5, 5.5), (6.5, 5.5)).length == 2
    assert field({**block, "on_when": True}).entities[0].pos == (5.5, 8.5)


@covers("object", "Switch")
@pytest.mark.parametrize(("flag", "stays"), [(-1, False), (7, True)])
def test_a_timed_switch_turns_off_unless_its_flag_is_set(record, flag, stays):
    world, switch = record("Switch", {FLAG: flag}, data=[0, 0, 45, 0, 1])
    world.hit(switch, "boomerang")
    assert not switch.on
    world.hit(switch, "strike")
    run(world, 44)
    assert (switch.on, world.flags["7"]) == (True, stays)
    world.step()
    assert switch.on == stays


def test_toggles_lock_for_30_frames_and_share_their_flag(record):
    twin = {"twin": object_line("Switch", SWITCH, data=[0, 1])}
    world, switch = record("Switch", SWITCH, twin, data=[0, 1])
    for wait, on in [(29, True), (1, True), (30, False), (1, True)]:
        world.hit(switch)
        run(world, wait)
        assert (switch.on, world["twin"].on, world.flags["7"]) == (on, on, on)


@pytest.mark.parametrize(("sprite", "stays"), [(0, True), (-1, False)])
def test_a_one_shot_switch_starts_its_event_once(record, sprite, stays):
    world, switch = record("Switch", {9: sprite, FLAG: 7}, data=[1, 12])
    world.hit(switch)
    if stays:
        world.hit(switch)
    assert [event.script for event in of_kind(world.step(), "script_started")] == ["12"]
    assert (switch.exists, world.flags["7"]) == (stays, False)


def test_a_switch_follows_its_mirror():
    world = field({"name": "it", "type": "switch", "at": (5, 5), "mirror": "power"})
    for power in (True, False):
        world.flags["power"] = power
        world.step()
        assert world["it"].on == power


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("thing", [{"type": "switch"}, {"type": "door", "open_when": "open"}])
def test_a_switch_or_a_door_can_be_heard(thing, noise):
    guard = {"name": "guard", "type": "enemy", "at": (20, 20), "mind": {"hearing": 5}}
    world = field({"name": "it", "at": (17, 20), "noise": noise, **thing}, guard)
    world.step()
    world.hit("it")
    world.flags["open"] = True
    run(world, 5)
    assert (world["guard"].alert != "idle") == noise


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


@covers("object", "ScrewSwitch")
def test_a_crank_gains_ten_frames_from_a_strike_and_runs_down(record):
    world, crank = record("ScrewSwitch", vectors=[(2, 0.5, 30)])
    world.hit(crank)
    run(world, 39)
    assert (crank.on, crank.memory["charge"]) == (True, 0.5)
    world.step()
    assert not crank.on
    for _ in range(2):
        world.hit(crank)
    assert crank.memory["charge"] == 30


def test_a_thrown_boomerang_winds_a_crank():
    world = field({"name": "it", "type": "crank", "at": (6.5, 1.5), "solid": False})
    world.player.facing = "right"
    world.step(ability="boomerang")
    run(world, 30)
    before = world["it"].memory["charge"]
    world.step()
    assert world["it"].memory["charge"] == before + 1
    run(world, 200)
    assert not world["it"].on


@covers("object", "TriggerSwitch")
@pytest.mark.parametrize(("action", "states"), [(1, [1, 1]), (0, [0, 0]), (-1, [0, 1])])
def test_a_switch_zone_turns_its_target(record, action, states):
    lever = {"lever": object_line("Switch", {6: 9})}
    world, _ = record("TriggerSwitch", {FLAG: 7}, lever, data=[1, action])
    world["lever"].on = action != 1
    for on in states:
        stand(world, HERE)
        stand(world, AWAY)
        assert (world["lever"].on, world.flags["7"]) == (on, True)


@pytest.mark.parametrize("action", [0, 1])
def test_a_switch_zone_turns_itself_and_stops_the_boomerang(record, action):
    world, zone = record("TriggerSwitch", data=[-1, action, 1])
    world.step(ability="boomerang")
    assert len(world.entities) == 2
    stand(world, HERE, 1)
    assert (zone.on, world.entities) == (action, [zone])
    stand(world, AWAY)
    assert zone.on != action
