"""Zones, doors, springs, wind and platforms, with the numbers of the specification."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line
from support.mechanism_scenes import AWAY, FLAG, HERE, field, record, stand

__all__ = ["record"]

NOTHING = (0, 0, 0)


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


@covers("object", "SetPlayerRespawn")
def test_a_checkpoint_moves_the_respawn_point(record):
    world, _ = record("SetPlayerRespawn", vectors=[(3, 0.5, 4)])
    stand(world, HERE)
    world.respawn()
    assert (world.player.pos, world.player.z) == ((3, -4), 0.5)


def test_a_bare_checkpoint_takes_the_place_where_the_player_stands():
    world = field({"type": "checkpoint", "at": (9, 9), "size": 4})
    stand(world, (8, 8))
    stand(world, (10, 10))
    assert world.player.home == (8, 8)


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


@covers("object", "SavePoint")
@pytest.mark.parametrize(("answer", "saves"), [("Yes", [((1, -2), 0.5)]), ("No", [])])
def test_a_save_point_heals_and_asks_a_player_who_is_near(record, answer, saves):
    world, crystal = record("SavePoint", data=[0, 0, 0], vectors=[(1, 0.5, 2)])
    stand(world, (5.5, 0))
    world.hit(crystal)
    assert (len(of_kind(world.step(), "healed")), world.dialogue) == (1, None)
    stand(world, (5.4, 0))
    world.hit(crystal)
    world.choose(answer)
    assert [(e.resume_at, e.resume_z) for e in of_kind(world.step(), "save_requested")] == saves


def test_a_red_save_point_lures_once(record):
    world, crystal = record("SavePoint", data=[0, 12, 0], vectors=[(1, 0, 2)])
    stand(world, (2, 0))
    for _ in range(2):
        world.hit(crystal)
    assert [(e.watcher, e.at) for e in of_kind(world.step(), "lured")] == [("2", (1, -2))]
    assert (crystal.on, world.dialogue) == (True, None)


def apex(world, frames):
    return max((world.step(), world.player.z)[1] for _ in range(frames))


@covers("object", "JumpSpring")
@pytest.mark.parametrize(("power", "speed"), [(20, 20), (1, 10)])
def test_a_spring_launches_at_its_speed_each_time(record, power, speed):
    world, _ = record("JumpSpring", {11: 0.2}, vectors=[(power, 0, 0)])
    world.player.pos = HERE
    assert apex(world, 3 * speed) == pytest.approx(speed * speed / 80, abs=0.01)
    assert apex(world, 3 * speed) == pytest.approx(speed * speed / 80, abs=0.2)


def test_a_spring_can_need_a_fall(record):
    world, _ = record("JumpSpring", data=[0, 1], vectors=[(20, 0, 0)])
    world.player.pos = HERE
    assert apex(world, 30) == 0
    world.step(jump=True)
    assert apex(world, 70) == pytest.approx(5, abs=0.01)


def test_an_aimed_spring_arcs_through_a_door(record):
    door = {"door": object_line("DoorSameMap", {6: 1.5}, data=[3, -1])}
    vectors = [(4, 0, 0), (12, 0, 0), (2, 0, 0)]
    world, _ = record("JumpSpring", None, door, data=[1, 0, 1], vectors=vectors)
    stand(world, HERE, 16)
    assert (world.player.pos, world.player.z) == ((6, 0), 4)
    run(world, 20)
    assert (world.player.pos, world.player.z, world.inside) == ((12, 0), 0, "3")


@covers("object", "WindPusher")
def test_wind_pushes_a_quarter_as_hard_on_the_ground(record):
    lever = {"lever": object_line("Switch", {6: 40})}
    world, _ = record("WindPusher", None, lever, data=[1], vectors=[(6, 0, 8), (0.1, 2, 3)])
    stand(world, (3, -4), 9)
    assert world.player.pos == (3, -4)
    world.hit("lever")
    run(world, 3)
    assert world.player.velocity == pytest.approx((0.6 * 1.5, -0.8 * 1.5))
    run(world, 3, jump=True)
    assert math.hypot(*world.player.velocity) == pytest.approx(6 * 1.05)
    stand(world, (5, -2), 3)
    assert world.player.velocity == (0, 0)


def test_an_upright_wind_lifts(record):
    world, _ = record("WindPusher", data=[-1], vectors=[(1, 6, 0), (0.1, 2, 2)])
    world.player.pos = HERE
    assert apex(world, 120) == pytest.approx(6, abs=0.25)
    assert world.player.pos == HERE


@covers("object", "TempPlatform")
def test_a_temporary_platform_sends_the_player_back(record):
    world, platform = record("TempPlatform", data=[60, 1, 1], vectors=[(30, 0, 0)])
    world.player.home = (9, 9)
    for frames in (59, 59):
        stand(world, HERE, frames)
        assert platform.on
        stand(world, AWAY, 1)
        assert not platform.on
    stand(world, HERE, 60 + 90)
    assert (world.player.pos, "interacting" in world.player.states) == (HERE, True)
    run(world, 4)
    assert (world.player.pos, platform.on) == ((9, 9), False)


def test_a_platform_can_give_way_and_mend():
    options = {"z": 2, "respawns_player": False, "gives_way_for": 1}
    world = field({"name": "it", "type": "unstable_platform", "at": (9, 9), **options})
    world.player.pos, world.player.z = (9, 9), 2.2
    run(world, 59)
    assert (world.player.z, world["it"].on) == (2.2, True)
    run(world, 40)
    assert (world.player.z, world["it"].solid) == (0, False)
    run(world, 30)
    assert world["it"].solid


@covers("object", "PathPlatform")
def test_a_path_platform_advances_in_thousandths_of_a_leg(record):
    lever = {"lever": object_line("Switch", {6: 40}, data=[0, 1])}
    pace = [(0, 20, 0), (1, 0, 0)]
    world, it = record(
        "PathPlatform", None, lever, data=[1], vectors=[NOTHING, (10, 5, 0)], dialogues=pace
    )
    for frames, x in [(30, 6), (10, 4)]:
        world.hit("lever")
        run(world, frames)
        assert (it.pos[0], it.z) == pytest.approx((x, x / 2))


@covers("object", "RotatingPlatform")
def test_a_rotating_platform_takes_its_rider_round(record):
    world, it = record("RotatingPlatform", vectors=[NOTHING, (0, 90, 0)], dialogues=[(0, 10, 0)])
    run(world, 198)
    world.player.pos, world.player.z = (1, 0), 0.2
    run(world, 100)
    assert (it.yaw, *world.player.pos) == pytest.approx((90, 0, 1), abs=0.01)


@covers("object", "DoorOtherMap")
def test_a_door_leads_to_a_map_with_a_new_camera(record, tmp_path):
    (tmp_path / "names").mkdir()
    (tmp_path / "names" / "1names.bytes").write_text("there\n")
    (tmp_path / "1.bytes").write_text(object_line("None") + "\n")
    zone = {"zone": object_line("BattleMapChange", {6: 20}, data=[2])}
    vectors = [(1, 0, 0), (5, 0, 0), (7, 0, 0), (0, 3, -9)]
    world, _ = record("DoorOtherMap", {FLAG: 7}, zone, data=[1, 1], vectors=vectors)
    assert world.memory == {"map:arena": "2"}
    assert len(of_kind(stand(world, HERE, 60), "camera_changed")) == 1
    assert ("there" in world, world.player.pos, world.flags["7"]) == (True, (7, 0), True)
    assert world.memory == {"map:camera": {"offset": {"by": [0, 9], "up": 3}}}


@covers("object", "DoorSameMap")
def test_an_entrance_leads_in_and_out(record):
    others = {"host": line({6: 5, 37: 3})}
    vectors = [(0, 0, 2), (0, 0, -2), (0, 2, -6)]
    world, _ = record("DoorSameMap", {FLAG: 7}, others, data=[3, 11], vectors=vectors)
    stand(world, HERE, 40)
    assert (world.inside, world.player.pos, world.flags["7"]) == ("3", (0, -2), True)
    assert world.memory["map:camera"] == {"offset": {"by": [0, 6], "up": 2}}
    assert world.memory["map:music"]["music"] == "11"
    run_until(world, lambda: not world.inside, 30, move=(0, 1))
    run(world, 60)
    assert (world.inside, world.player.pos) == ("", (0, 2))
    assert (world.memory["map:camera"], world.memory["map:music"]) == ({}, None)


UNITS_LEVEL = """
size = [40, 12]
player = { at = [1.5, 5.5] }
entity = [
  { type = "entrance", name = "hut", at = [3, 5.5], size = [2, 0.5], yaw = 80, inside = "*" },
  { type = "wind", at = [5, 5], to = [9, 7], inside = "*" },
  { type = "wind", at = [10, 6], size = 2, yaw = "up", inside = "*" },
  { type = "music_zone", name = "band", at = [12, 6], music = "jig", inside = "*" },
  { type = "sliding_block", at = [9, 1], on_when = { on = "band" }, slide = [1, 2], inside = "*" },
  { type = "ice_switch", at = [15, 2], starts_on_when = true, inside = "*" },
  { type = "spring", at = [16, 6], size = [1, 6], to = [20, 3], inside = "*" },
  { type = "spring", at = [20, 3], inside = "*" },
  { type = "checkpoint", at = [25, 3], inside = "*" },
]
"""


def test_mechanisms_act_alike_in_pixels_with_y_up(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text(UNITS_LEVEL)
    tiles, pixels = ow.load(path), ow.load(path, tile_size=32, y_up=True)
    kinds = set()
    for _ in range(360):
        told = [[(e.kind, e.entity) for e in w.step(move=(1, 0))] for w in (tiles, pixels)]
        assert told[0] == told[1]
        kinds.update(kind for kind, _ in told[0])
        for one, other in zip([tiles.player, *tiles], [pixels.player, *pixels], strict=True):
            expected = (one.pos[0] * 32, (12 - one.pos[1]) * 32, one.z * 32)
            assert (*other.pos, other.z) == pytest.approx(expected, abs=1e-6)
    assert kinds >= {"inside_changed", "music_changed", "effect_started", "checkpoint_reached"}
