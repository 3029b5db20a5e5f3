"""Triggers, and the zones that set the camera, the music and the arena."""

import pytest

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import AWAY, FLAG, HERE, NOTHING, field, stand


@covers("object", "EventTrigger")
@pytest.mark.parametrize(("repeats", "runs"), [(0, 1), (1, 2)])
def test_an_event_trigger_runs_once_or_on_each_entry(record, repeats, runs):
    world, trigger = record("EventTrigger", {FLAG: 7}, data=[31, repeats])
    events = [event for at in (HERE, AWAY, HERE) for event in stand(world, at, 9)]
    assert [event.script for event in of_kind(events, "script_started")] == ["31"] * runs
    assert (trigger.exists, world.flags["7"]) == (repeats, True)


@covers("object", "DialogueTrigger")
def test_a_dialogue_trigger_waits_for_the_line_before_it(record):
    world, trigger = record("DialogueTrigger", data=[4])
    world.run_script(["Wait."])
    stand(world, HERE, 9)
    assert (world.dialogue.text, trigger.exists) == ("Wait.", True)
    run(world, 3, interact=True)
    assert (world.dialogue.text, trigger.exists) == ("[line 4]", False)


def test_automatic_triggers_take_turns():
    table = {"type": "trigger", "at": (9, 9), "automatic": True}
    world = field({**table, "script": ["One"]}, {**table, "script": ["Two"]})
    run(world, 5)
    assert (world.dialogue.text, len(world.entities)) == ("One", 1)
    run(world, 3, interact=True)
    assert (world.dialogue.text, world.entities) == ("Two", [])


@covers("object", "CameraChange", "ResetCamera")
def test_the_camera_keeps_a_zones_settings_until_it_is_reset(record):
    reset = {"reset": object_line("ResetCamera", {6: 9})}
    vectors = [(0, 3, -9), NOTHING, NOTHING, (0.05, 0.2, 0), (15, 0, 0)]
    world, _ = record("CameraChange", None, reset, data=[1, 0, 0, 1, 0, 0, 0, 1], vectors=vectors)
    view = {"offset": {"by": [0, 9], "up": 3}, "pitch": 15, "yaw": 0, "roll": 0, "turn_rate": 0.2}
    events = stand(world, HERE) + stand(world, AWAY) + stand(world, HERE)
    assert world.memory["map:camera"] == view
    events += stand(world, (9, 0))
    assert world.memory["map:camera"] == {}
    assert [event.view for event in of_kind(events, "camera_changed")] == [view, {}]


@covers("object", "MusicRange")
def test_music_plays_within_a_radius_that_is_checked_every_20_frames(record):
    world, zone = record("MusicRange", data=[0, 20, 7], vectors=[(5, 0.1, 0.5)])
    stand(world, (4, 4), 1)
    stand(world, (3, 3), 19)
    assert not zone.on
    (event,) = of_kind(world.step(), "music_changed")
    assert (zone.on, event.music, event.volume, event.fade_rate) == (True, "7", 0.5, 0.1)
    assert world.memory["map:music"] == {"music": "7", "volume": 0.5}
    stand(world, AWAY)
    assert (zone.on, world.memory["map:music"]) == (False, None)


def test_the_outer_music_returns_when_the_inner_zone_goes():
    zone = {"type": "music_zone", "at": (20, 20)}
    world = field({**zone, "music": "town", "reach": 9}, {**zone, "name": "band", "music": "jig"})
    events = stand(world, (13, 20)) + stand(world, (20, 20))
    world.remove("band")
    events += stand(world, (20, 20)) + stand(world, (2, 2))
    assert [e.music for e in of_kind(events, "music_changed")] == ["town", "jig", "town", None]


@covers("object", "BattleMapChange")
def test_a_battle_zone_picks_the_arena(record):
    world, _ = record("BattleMapChange", data=[2])
    assert "map:arena" not in world.memory
    (event,) = of_kind(stand(world, HERE) + stand(world, AWAY), "arena_changed")
    assert event.arena == world.memory["map:arena"] == "2"


@pytest.mark.parametrize(
    "name", ["CameraChange", "SetPlayerRespawn", "DoorSameMap", "ResetCamera", "TriggerSwitch"]
)
def test_a_timer_that_expires_removes_a_zone(record, name):
    world, zone = record(name, {14: 30})
    run(world, 27)
    assert zone.exists
    world.step()
    assert not zone.exists
