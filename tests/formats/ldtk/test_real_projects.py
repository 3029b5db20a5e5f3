"""LDtk's own sample projects, judged by their JSON alone."""

import json
import os
import warnings

import numpy as np
import pytest

import overworld as ow
from overworld.checks import check_and_sum_up
from overworld.formats import read_draft
from overworld.world.replay import Recorder, Start

from support import of_kind, real_file, run

PROJECTS = [
    "Entities",
    "SeparateLevelFiles",
    "Test_file_for_API_showing_all_features",
    "Typical_TopDown_example",
]
TOP_DOWN = """format = 2

[ldtk]
file = {file}
kinds = {{ Button = "switch", SecretWall = "door" }}
rename = {{ lockedWith = "interaction.lock.key", type = "gives" }}
reverse = {{ targets = "open_when" }}
automatic_doors = true
"""


def levels_of(path):
    for level in json.loads(path.read_text())["levels"]:
        separate = level["externalRelPath"]
        yield json.loads((path.parent / separate).read_text()) if separate else level


@pytest.mark.parametrize("name", PROJECTS)
def test_the_cells_named_as_wall_block_and_no_others(name):
    path = real_file(f"ldtk/{name}.ldtk")
    wall_values = {
        layer["uid"]: [it["value"] for it in layer["intGridValues"] if it["identifier"] == "walls"]
        for layer in json.loads(path.read_text())["defs"]["layers"]
    }
    for level in levels_of(path):
        terrain = read_draft(path.with_name(f"{path.name}#{level['identifier']}")).terrain
        expected = np.zeros(terrain.size[::-1], bool)
        for layer in (it for it in level["layerInstances"] if wall_values[it["layerDefUid"]]):
            values = np.reshape(layer["intGridCsv"], (layer["__cHei"], layer["__cWid"]))
            expected |= np.isin(values, wall_values[layer["layerDefUid"]])
        assert expected.any()
        for (y, x), is_wall in np.ndenumerate(expected):
            assert terrain.at(x + 0.5, y + 0.5)[0] == ("wall" if is_wall else "floor")


@pytest.mark.parametrize("name", PROJECTS)
def test_every_entity_is_placed_or_reported(name):
    path = real_file(f"ldtk/{name}.ldtk")
    report, summaries = check_and_sum_up([path])
    assert {severity for severity, _ in report.findings} <= {"warning"}
    assert len(summaries) == len(list(levels_of(path)))
    told = " ".join(problem.cause for _, problem in report.findings)
    for level in levels_of(path):
        with warnings.catch_warnings(action="ignore"):
            world = ow.load(f"{path}#{level['identifier']}")
        placed = {it.props.get("iid") for it in (world.player, *world.entities)}
        for entity in (it for layer in level["layerInstances"] for it in layer["entityInstances"]):
            assert entity["iid"] in placed or repr(entity["__identifier"]) in told


@pytest.fixture
def top_down(tmp_path):
    file = os.path.relpath(real_file("ldtk/Typical_TopDown_example.ldtk"), tmp_path)
    (tmp_path / "game.toml").write_text(TOP_DOWN.format(file=json.dumps(file)))
    return tmp_path / "game.toml"


def walk(world, goal):
    """By input alone."""
    for x, y in world.find_path(world.player.pos, goal).points[1:]:
        for _ in range(600):
            if (gap := world.player.distance_to((x, y))) < 0.1:
                break
            world.step(move=((x - world.player.pos[0]) / gap, (y - world.player.pos[1]) / gap))
    assert world.player.distance_to(goal) < 0.1


@pytest.mark.filterwarnings("ignore:.*does not fit there")
def test_the_top_down_example_is_played_from_level_to_level_by_input_alone(top_down):
    world = ow.load(top_down)
    walk(world, (11.5, 3.6))
    run(world, 5, move=(0, -1))
    run(world, 5, ability="strike")
    walk(world, (18.5, 4.2))
    assert world.inventory["KeyA"] == 1
    walk(world, (30.5, 9.5))
    (change,) = of_kind(run(world, 30, move=(1, 0)), "map_changed")
    assert (change.old, change.new) == ("game.toml#World_Level_0", "game.toml#World_Level_2")
    assert world.player.pos[1] == pytest.approx(9.5, abs=0.1)
    run(world, 40, move=(-1, 0))
    walk(world, (9.5, 10.5))
    run(world, 60, move=(-1, 0))
    assert world.player.pos[0] > 8
    world.step(interact=True)
    run(world, 130, move=(-1, 0))
    assert world.map_name == "game.toml#World_Level_1"


@pytest.mark.filterwarnings("ignore:.*does not fit there")
def test_its_buttons_open_their_doors(top_down):
    project = real_file("ldtk/Typical_TopDown_example.ldtk")
    for level in levels_of(project):
        world = ow.load(f"{top_down}#{level['identifier']}")
        by_iid = {it.props.get("iid"): it for it in world.entities}
        (button,) = (
            it
            for it in level["layerInstances"][0]["entityInstances"]
            if it["__identifier"] == "Button"
        )
        targets = {it["entityIid"] for it in button["fieldInstances"][0]["__value"]}
        # Each is set into a wall, and is struck from the floor beside it.
        x, y = by_iid[button["iid"]].pos
        ways = ((0, 1), (0, -1), (1, 0), (-1, 0))
        dx, dy = next(it for it in ways if world.terrain_at((x - it[0], y - it[1]))[0] == "floor")
        world.player.pos = (x - dx, y - dy)
        run(world, 5, move=(dx, dy))
        run(world, 5, ability="strike")
        assert {iid for iid, it in by_iid.items() if it.type == "door" and it.on} == targets


def test_a_replay_carries_the_project(top_down):
    recorder = Recorder(Start(f"{top_down}#World_Level_2"))
    replay = recorder.replay()
    assert any(name.endswith(".ldtk") for name in replay.files)
    assert replay.start.level.endswith("game.toml#World_Level_2")
