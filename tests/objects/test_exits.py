"""Exits to other maps, and entrances to rooms."""

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line
from support.object_scenes import FLAG, HALL, HERE, stand, write_level


def two_maps(folder, options="", cave_settings=f'map = """{HALL}"""', cave_at="[6.5, 2.5]"):
    back = f'name = "up", type = "exit", at = {cave_at}, to = "level.toml", arrive = "down"'
    write_level(folder, [back], "cave.toml", cave_at, cave_settings)
    down = f'name = "down", type = "exit", at = [3.5, 2.5], to = "cave.toml", {options}'
    return ow.load(write_level(folder, [down]))


def test_exits_that_lead_onto_each_other_transfer_once(tmp_path):
    world = two_maps(tmp_path, 'arrive = "up", sets = "visited"')
    events = run_until(world, lambda: "up" in world, move=(1, 0))
    world.restore(world.snapshot())
    events += run(world, 600)
    assert len(of_kind(events, "map_changed")) == 1
    assert (world.player.pos, world.flags["visited"]) == ((6.5, 2.5), True)
    run(world, 20, move=(-1, 0))
    events = run_until(world, lambda: "down" in world, 30, move=(1, 0)) + run(world, 60)
    assert len(of_kind(events, "map_changed")) == 1


def test_a_point_of_arrival_is_in_the_other_files_units(tmp_path):
    pixels = f'tile_size = 16\nmap = """{HALL}"""'
    world = two_maps(tmp_path, "arrive = [24, 56]", pixels, "[104, 40]")
    run_until(world, lambda: "up" in world, move=(1, 0))
    assert world.player.pos == (1.5, 3.5)


def test_an_exit_walks_the_player_out_and_in_past_another(tmp_path):
    world = two_maps(tmp_path, "walk_out = [4.5, 2.5], arrive = [7.5, 2.5], walk_in = [-4, 0]")
    stand(world, (3.5, 2.5), 8)
    assert "down" in world
    assert world.player.pos[0] > 3.8
    assert len(of_kind(run(world, 120), "map_changed")) == 1
    assert world.player.pos == pytest.approx((3.5, 2.5))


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
