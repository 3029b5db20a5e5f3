"""Levels that touch, in an LDtk layout or a Tiled world, and the wires between levels."""

import json
import warnings

import pytest

import overworld as ow
from overworld.checks import check

from support import of_kind, run, run_until, visit
from support.drawn_maps import (
    entities,
    entity,
    int_grid,
    level,
    ref,
    thing,
    things,
    tiles,
    write_ldtk,
    write_tiled,
)

PLAYER = entity("Player", (72, 72))
WAYS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}


def crossing(world, move, limit=200):
    before = world.map_name
    run_until(world, lambda: world.map_name != before, limit, move=move)
    return world.player.pos


def side_by_side(folder, rules="", here=(), there=(), **options):
    """B is to the right of A, and two tiles lower."""
    levels = level("A", entities(PLAYER, *here)), level("B", entities(*there), at=(8, 2))
    return write_ldtk(folder, *levels, rules=rules, **options)


@pytest.mark.parametrize("movement", ["free", "grid"])
@pytest.mark.parametrize("way", WAYS)
def test_walking_off_an_edge_enters_the_neighbor_at_the_same_place(tmp_path, way, movement):
    x, y = WAYS[way]
    levels = level("A", entities(PLAYER)), level("B", at=(8 * x or 2, 8 * y or 2))
    world = ow.load(write_ldtk(tmp_path, *levels, rules=f"[player]\nmovement = '{movement}'"))
    inside = {1: 0.5, -1: 7.5, 0: 2.5}
    assert crossing(world, (x, y)) == pytest.approx((inside[x], inside[y]))
    assert not of_kind(run(world, 20, move=(x, y)), "map_changed")
    assert crossing(world, (-x, -y)) == pytest.approx(
        (inside[-x] if x else 4.5, inside[-y] if y else 4.5)
    )


@pytest.mark.parametrize("file_units", ["", "tile_size = 16\ny_up = true\n"])
def test_in_any_units(tmp_path, file_units):
    levels = level("A", entities(PLAYER)), level("B", at=(8, 2), size=(8, 12))
    path = write_ldtk(tmp_path, *levels, rules="")
    path.write_text(file_units + path.read_text())
    world = ow.load(path, tile_size=32, y_up=True)
    assert crossing(world, (1, 0)) == pytest.approx((0.5 * 32, (12 - 2.5) * 32))


@pytest.mark.parametrize("movement", ["free", "grid"])
def test_walking_along_an_edge_or_standing_at_it_goes_nowhere(tmp_path, movement):
    world = ow.load(side_by_side(tmp_path, f"[player]\nmovement = '{movement}'"))
    world.player.pos, world.player.facing = (7.6, 2.5), (1, 0)
    assert not of_kind(run(world, 10) + run(world, 50, move=(0, 1)), "map_changed")


def test_a_player_that_the_game_moves_crosses_too(tmp_path):
    world = ow.load(side_by_side(tmp_path))
    for tenths in range(45, 80):
        if world.map_name == "game.toml#A":
            world.player.moved_to((tenths / 10, 4.5))
            world.step()
    assert (world.map_name, world.player.pos) == ("game.toml#B", (0.5, 2.5))


def test_only_where_both_sides_are_open(tmp_path):
    here = int_grid(".#/../../../../..", ("wall", "water"))
    there = int_grid("../../#./../2./..", ("wall", "water"))
    levels = level("A", here, size=(2, 6)), level("B", there, at=(2, 0), size=(2, 6))
    world = ow.load(write_ldtk(tmp_path, *levels))
    assert [(it.pos, it.definition.size) for it in world.entities] == [
        ((1.5, y), (1, 1)) for y in (1.5, 3.5, 4.5, 5.5)
    ]


@pytest.mark.parametrize(
    ("place", "layout"),
    [
        ({"at": (9, 0)}, "Free"),
        ({"at": (8, 8)}, "Free"),
        ({"at": (8, 0), "depth": 1}, "GridVania"),
        ({"at": (8, 0)}, "LinearHorizontal"),
    ],
)
def test_levels_that_do_not_touch_are_not_joined(tmp_path, place, layout):
    path = write_ldtk(tmp_path, level("A"), level("B", **place), layout=layout)
    assert not list(ow.load(path).entities)


@pytest.mark.parametrize("movement", ["free", "grid"])
def test_a_shut_door_beyond_the_edge_stops_the_player(tmp_path, movement):
    door = entity("Door", (8, 64), size=(16, 128), open_when="spell")
    world = ow.load(side_by_side(tmp_path, f"[player]\nmovement = '{movement}'", there=[door]))
    assert not of_kind(run(world, 60, move=(1, 0)), "map_changed")
    world.flags["spell"] = True
    assert crossing(world, (1, 0), limit=3)[1] == 2.5


@pytest.mark.parametrize(
    ("drawn", "name", "player", "crosses"),
    [
        ("1/1/1/1", "hazard", "", False),
        ("1/1/1/1", "pit", "", False),
        ("1/1/1/1", "water", "", False),
        ("1/1/1/1", "water", "swims = true", True),
        ("11/11/../11", "wall", "", False),
    ],
)
def test_nobody_crosses_to_where_it_cannot_stand(tmp_path, drawn, name, player, crosses):
    beyond = int_grid(drawn, (name,), grid=8)
    levels = level("A", entities(entity("Player", (104, 20)))), level("B", beyond, at=(8, 0))
    world = ow.load(write_ldtk(tmp_path, *levels, rules=f"[player]\n{player}"))
    assert bool(of_kind(run(world, 30, move=(1, 0)), "map_changed")) == crosses


def test_a_traveller_waits_for_a_door_beyond_the_edge(tmp_path):
    rules = """[[entity]]
    name = "abby"
    type = "npc"
    at = [6.5, 4.5]
    schedule = [{ from = "06:00", map = "game.toml#B", go = [2.5, 2.5] }]"""
    door = entity("Door", (8, 64), size=(16, 128), open_when="spell")
    path = side_by_side(tmp_path, rules, there=[door])
    path.write_text(f"clock = {{}}\n{path.read_text()}")
    world = ow.load(path)
    assert len(of_kind(run(world, 120), "way_blocked")) == 1
    world.flags["spell"] = True
    run_until(world, lambda: world.where("abby").map == "game.toml#B", 120)


def test_a_save_outlasts_a_deleted_entity_and_a_moved_start(tmp_path):
    key, gem = (entity("Item", (x, 72), gives=name) for x, name in ((88, "key"), (24, "gem")))
    world = ow.load(side_by_side(tmp_path, here=[key, gem]))
    run(world, 15, move=(1, 0))
    levels = (
        level("A", entities(gem), entities(entity("Item", (24, 24)))),
        level("B", entities(PLAYER), at=(8, 2)),
    )
    edited = ow.load(write_ldtk(tmp_path, *levels, rules=""))
    with warnings.catch_warnings(action="ignore"):
        edited.restore(world.snapshot())
    assert (edited.map_name, edited.inventory["key"]) == ("game.toml#A", 1)
    assert gem["iid"] in [it.props.get("iid") for it in edited.entities]


def test_a_follower_crosses_to_a_level_with_another_of_its_class(tmp_path):
    here, there = [entity("Npc", (40, 72), behavior="follow")], [entity("Npc", (72, 104))]
    world = ow.load(side_by_side(tmp_path, here=here, there=there))
    crossing(world, (1, 0))
    assert sum(it.type == "npc" for it in world.entities) == 2


def test_a_follower_comes_along_and_a_save_opens_there(tmp_path):
    path = side_by_side(tmp_path, here=[entity("Npc", (40, 72), behavior="follow")])
    world = ow.load(path)
    dog = world["Npc"]
    crossing(world, (1, 0))
    assert dog.distance_to(world.player) < 2
    other = ow.load(path)
    other.restore(world.snapshot())
    for each in (world, other):
        run(each, 20, move=(1, 0))
        crossing(each, (-1, 0))
    assert (other.state_hash(), dog.exists) == (world.state_hash(), True)


@pytest.mark.parametrize("watched_from", ["", "#B"])
def test_a_traveller_crosses_where_she_meets_the_edge(tmp_path, watched_from):
    rules = """
    [[entity]]
    name = "abby"
    type = "npc"
    at = [1.5, 7.5]
    schedule = [{ from = "06:00", map = "game.toml#B", go = [6.5, 5.5] }]
    """
    path = side_by_side(tmp_path, rules)
    path.write_text(f"clock = {{}}\n{path.read_text()}")
    world, places = ow.load(f"{path}{watched_from}"), []
    for _ in range(600):
        world.step()
        places.append(world.where("abby"))
    there = [place.pos for place in places if place.map == "game.toml#B"]
    assert there[-1] == pytest.approx((6.5, 5.5), abs=0.2)
    assert all(y == pytest.approx(5.5, abs=0.1) for _, y in there)


@pytest.mark.parametrize(
    ("rules", "lever", "door"),
    [
        ("reverse = { targets = 'open_when' }", {"targets": [ref("door", "B")]}, {}),
        ("", {}, {"open_when": ref("lever", "A")}),
        ("rename = { wire = 'open_when' }", {}, {"wire": ref("lever", "A")}),
    ],
)
def test_a_switch_opens_a_door_in_another_level(tmp_path, rules, lever, door):
    switch = entity("Switch", (24, 24), "lever", mode="toggle", **lever)
    path = side_by_side(tmp_path, rules, [switch], [entity("Door", (72, 72), "door", **door)])
    assert not check([path]).findings
    world, seen = ow.load(path), []
    for hits in (False, True, False, True):
        if hits:
            world.hit(world["Switch"], "strike")
        crossing(world, (1, 0))
        seen.append(world["Door"].on)
        crossing(world, (-1, 0))
    assert seen == [False, True, True, False]


@pytest.mark.parametrize(("to", "arrival"), [(ref("mat", "B"), (2.5, 6.5)), ("B", (4.5, 4.5))])
def test_an_exit_leads_to_an_entity_or_a_level(tmp_path, to, arrival):
    here, there = [entity("Exit", (104, 72), to=to)], [entity("Marker", (40, 104), "mat")]
    world = ow.load(side_by_side(tmp_path, "", here, there, layout="LinearVertical"))
    assert (crossing(world, (1, 0)), world.map_name) == (arrival, "game.toml#B")


def write_world(folder, **world):
    walls = tiles("Walls", "#")
    door = thing(2, "exit", (4, 6), {"to": "map_0_0.tmj"}, width=16, height=16)
    write_tiled(folder / "map_0_0.tmj", walls)
    write_tiled(folder / "map_1_0.tmj", walls, things("o", thing(1, "player", (4.5, 4.5)), door))
    (folder / "land.world").write_text(json.dumps(world))
    return folder / "land.world"


@pytest.mark.parametrize(
    "world",
    [
        {"maps": [{"fileName": f"map_{x}_0.tmj", "x": 128 * x, "y": 0} for x in (0, 1)]},
        {"patterns": [{"regexp": r"map_(\d+)_(\d+)\.tmj", "multiplierX": 128, "multiplierY": 128}]},
    ],
)
def test_a_tiled_world_joins_its_maps(tmp_path, world):
    world = ow.load(write_world(tmp_path, **world))
    assert world.map_name == "land.world#map_1_0"
    assert crossing(world, (-1, 0)) == (7.5, 4.5)
    world.spawn("cairn", type="prop", at=(2, 2))
    crossing(world, (1, 0))
    world.player.pos = (4.5, 5.5)
    crossing(world, (0, 1))
    assert (world.map_name, "cairn" in world) == ("land.world#map_0_0", True)
    assert check([tmp_path]).files == [tmp_path / "land.world"]


def test_a_map_outside_the_world_leads_back_into_it(tmp_path):
    maps = [{"fileName": f"map_{x}_0.tmj", "x": 128 * x} for x in (0, 1)]
    world = ow.load(write_world(tmp_path, maps=maps))
    write_tiled(tmp_path / "house.tmj")
    for name in ("house.tmj", "map_0_0.tmj"):
        visit(world, name)
    assert world.map_name == "land.world#map_0_0"


@pytest.mark.parametrize(
    ("regexp", "cause"),
    [
        ("(a+)+(b)", "too involved"),
        ("(", "not valid"),
        (r"(\d)", "two numbers"),
        ("(x)(y)", "0 maps"),
    ],
)
def test_a_bad_pattern_is_refused(tmp_path, regexp, cause):
    with pytest.raises(ow.OverworldError, match=cause):
        ow.load(write_world(tmp_path, patterns=[{"regexp": regexp}]))


def test_a_broken_neighbor_is_an_error_only_on_the_way_there(tmp_path):
    maps = [
        {"fileName": f"map_{x}_0.tmj", "x": 128 * x, "width": 128, "height": 128} for x in (0, 1)
    ]
    path = write_world(tmp_path, maps=maps)
    (tmp_path / "map_0_0.tmj").write_text("{")
    world = ow.load(path)
    with pytest.raises(ow.OverworldError, match=r"map_0_0\.tmj"):
        crossing(world, (-1, 0))
    assert [it.file for severity, it in check([path]).findings if severity == "error"] == [
        str(tmp_path / "map_0_0.tmj")
    ]
