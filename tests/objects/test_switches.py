"""Switches and switch zones."""

import pytest

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import AWAY, FLAG, HERE, SWITCH, field, stand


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
