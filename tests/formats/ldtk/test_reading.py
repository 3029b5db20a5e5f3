"""LDtk projects: ground, entities, fields, levels and worlds."""

import json

import pytest

import overworld as ow
from overworld.checks import check
from overworld.formats import ldtk

from support.drawn_maps import (
    cell,
    entities,
    entity,
    ground_of,
    int_grid,
    level,
    project,
    ref,
    tile_layer,
    write_ldtk,
)

PLAYER = entity("Player", (104, 104))


def causes(path):
    return [problem.cause for _, problem in check([path]).findings]


def load_with(folder, *instances, rules=None, **layer):
    layers = entities(*instances, PLAYER, **layer), int_grid("#")
    return ow.load(write_ldtk(folder, level("A", *layers), rules=rules))


def test_a_value_is_the_ground_that_it_is_named(tmp_path):
    names = "stone_wall", "Water", "pits", "Fence", "hazard", "grass", "no_collision", "counter"
    path = write_ldtk(tmp_path, level("A", int_grid("12345678", names), size=(8, 1)))
    assert ground_of(ow.load(path), (8, 1)) == "#wpbh..c"


def test_a_blocking_layers_values_block_unless_they_say_otherwise(tmp_path):
    layer = int_grid("1234.", (None, "dirt", "floor", "water"), name="Collisions")
    assert (
        ground_of(ow.load(write_ldtk(tmp_path, level("A", layer, size=(5, 1)))), (5, 1)) == "##.w."
    )


def test_other_values_beside_walls_are_doubted_until_a_rule_settles_them(tmp_path):
    only = level("A", int_grid("12.", ("wall", "ladder"), name="Collisions"), size=(3, 1))
    with pytest.warns(ow.OverworldWarning, match=r"not_solid = \[.ladder.\]"):
        assert ground_of(ow.load(write_ldtk(tmp_path, only)), (3, 1)) == "##."
    path = write_ldtk(tmp_path, only, rules='not_solid = "ladder"')
    assert ground_of(ow.load(path), (3, 1)) == "#.."


def test_a_rule_names_a_value_by_its_number(tmp_path):
    only = level("A", int_grid("12.", (None, None)), size=(3, 1))
    world = ow.load(
        write_ldtk(tmp_path, only, rules='solid = "Ground:2"\ncost = { "Ground:1" = 4 }')
    )
    assert ground_of(world, (3, 1)) == ".#."


def test_layers_have_their_own_grids_and_offsets(tmp_path):
    fine = int_grid("#./.#", name="Fine", grid=8, offset=(8, 0))
    coarse = int_grid(".#", name="Coarse", grid=24)
    world = ow.load(write_ldtk(tmp_path, level("A", entities(), fine, coarse, size=(3, 2))))
    assert ground_of(world, (3, 2), per_tile=2) == ".#.###/..####/...###/......"


def test_auto_tiles_never_block_but_painted_and_tagged_ones_do(tmp_path):
    layers = (
        tile_layer("Walls_auto", [((0, 0), 0)], "AutoLayer"),
        tile_layer("Walls", [((16, 0), 0)]),
        tile_layer("Decor", [((32, 0), 3), ((32, 0), 0), ((48, 0), 0)]),
    )
    path = write_ldtk(tmp_path, level("A", *layers, size=(4, 1)), tags={"Solid": [3]})
    assert ground_of(ow.load(path), (4, 1)) == ".##."


@pytest.mark.parametrize(
    ("pivot", "middle"), [((0, 0), (3, 2.5)), ((0.5, 1), (2, 1.5)), ((1, 0.5), (1, 2))]
)
def test_a_box_lies_round_its_pivot(tmp_path, pivot, middle):
    door = load_with(tmp_path, entity("Door", (32, 32), size=(32, 16), pivot=pivot))["Door"]
    assert (door.pos, door.definition.size) == (middle, (2, 1))


def test_a_large_figure_stands_on_its_pivot_and_does_not_wander(tmp_path):
    giant = entity("Npc", (48, 64), size=(32, 48), pivot=(0.5, 1))
    npc = load_with(tmp_path, giant, offset=(16, 0))["Npc"]
    assert (npc.pos, type(npc.definition.behavior).__name__) == ((4, 3.5), "Stand")


def test_every_type_of_field_reaches_props(tmp_path):
    fields = {
        "whole": 3,
        "real": 1.5,
        "truth": True,
        "text": ("Multilines", "a\nb"),
        "color": ("Color", "#D181E8"),
        "sort": ("LocalEnum.Sort", "B"),
        "file": ("FilePath", "notes/a.md"),
        "nothing": ("Point", None),
        "spot": cell(1, 2),
        "numbers": [1, 2],
        "friend": ref("d"),
        "icon": ("Tile", {"tilesetUid": 700, "x": 16, "y": 0, "w": 16, "h": 16}),
    }
    world = load_with(
        tmp_path, entity("Prop", (40, 40), "p", **fields), entity("Door", (72, 72), "d"), grid=8
    )
    assert world["Prop"].props == {
        "iid": "p",
        "whole": 3,
        "real": 1.5,
        "truth": True,
        "text": "a\nb",
        "color": "#D181E8",
        "sort": "B",
        "file": "notes/a.md",
        "nothing": None,
        "spot": [0.75, 1.25],
        "numbers": [1, 2],
        "friend": "Door",
        "icon": {"tileset": "Sheet", "x": 16, "y": 0, "w": 16, "h": 16},
    }


def test_fields_set_options_even_later_ones(tmp_path):
    guard = entity(
        "Enemy", (40, 40), name="Bob", speed=2.0, health=3, facing=("LocalEnum.Way", "Left")
    )
    bob = load_with(tmp_path, guard)["Bob"]
    assert (bob.speed, bob.health, bob.facing) == (2, 3, (-1, 0))


def test_a_field_that_fits_no_option_of_its_name_is_reported_and_kept(tmp_path):
    with pytest.warns(ow.OverworldWarning, match=r"set_aside = \[.speed.\]"):
        npc = load_with(tmp_path, entity("Npc", (40, 40), speed="Fast"))["Npc"]
    assert npc.props["speed"] == "Fast"


def test_a_type_field_or_a_tag_picks_a_kind_but_is_never_guessed_from(tmp_path):
    world = load_with(
        tmp_path,
        entity("Mob", (24, 40), type="Bat"),
        entity("Item", (40, 40), type="Door"),
        entity("Goblin", (56, 40), tags=["enemy"]),
        rules="[kinds.bat]\ntype = 'enemy'\nspeed = 7",
    )
    assert (world["Mob"].speed, world["Item"].type, world["Goblin"].type) == (7, "item", "enemy")


@pytest.mark.parametrize(
    ("fields", "loops"),
    [
        ({"patrol": [cell(5, 2), cell(5, 4)]}, False),
        ({"walk": ("Array<Point>", [cell(5, 2), cell(5, 4)], "PointPathLoop")}, True),
    ],
)
def test_points_are_a_patrol_from_where_it_stands(tmp_path, fields, loops):
    patrol = load_with(tmp_path, entity("Npc", (40, 40), **fields))["Npc"].definition.behavior
    assert [stop.at for stop in patrol.route] == [(2.5, 2.5), (5.5, 2.5), (5.5, 4.5)]
    assert patrol.loop == loops


def test_points_are_a_platforms_route(tmp_path):
    world = load_with(tmp_path, entity("Platform", (40, 40), route=[cell(5, 2)]))
    assert [stop.at for stop in world["Platform"].definition.route] == [(2.5, 2.5), (5.5, 2.5)]


def three_levels():
    return level("A", int_grid("#")), level("B", entities(PLAYER), int_grid(".#")), level("C")


def test_a_game_begins_where_the_player_is_or_where_it_is_told(tmp_path):
    path = write_ldtk(tmp_path, *three_levels(), layout="LinearHorizontal")
    assert ow.load(path).map_name == "game.ldtk#B"
    assert ow.load(f"{path}#a").map_name == "game.ldtk#A"
    (tmp_path / "own.toml").write_text('ldtk = "game.ldtk#C"')
    assert ow.load(tmp_path / "own.toml").map_name == "own.toml#C"
    with pytest.raises(ow.OverworldError, match="no level is named 'D'"):
        ow.load(f"{path}#D")


@pytest.mark.parametrize("start", ["", "#A", "#B"])
def test_every_spelling_of_a_level_is_the_same_map(tmp_path, start):
    path = write_ldtk(tmp_path, *three_levels(), layout="LinearHorizontal")
    world = ow.load(f"{path}{start}")
    for name in ("game.ldtk", "game.ldtk#B", "game.ldtk#b", "game.ldtk#B-iid"):
        for step in ("game.ldtk#A", name):
            world.change_map(step)
            world.step()
        world.spawn(name.replace("#", " "), type="prop", at=(3, 3))
    assert len(world.entities) == 4


def test_an_edit_is_read_anew(tmp_path):
    for drawn in ("#.", ".#"):
        path = write_ldtk(tmp_path, level("A", int_grid(drawn), size=(2, 1)))
        assert ground_of(ow.load(path), (2, 1)) == drawn


def test_levels_in_files_of_their_own(tmp_path):
    tree = project(*three_levels())
    (tmp_path / "game").mkdir()
    for each in tree["levels"]:
        name = f"game/{each['identifier']}.ldtkl"
        (tmp_path / name).write_text(json.dumps(each))
        each.update(layerInstances=None, externalRelPath=name)
    (path := tmp_path / "game.ldtk").write_text(json.dumps(tree))
    assert ground_of(ow.load(path), (2, 1)) == ".#"
    assert "game.ldtk#B" in check([tmp_path / "game/B.ldtkl"]).findings[0].problem.fix
    (tmp_path / "game/C.ldtkl").unlink()
    assert causes(path) == ["cannot use the level's file 'game/C.ldtkl': no such file"]


def test_several_worlds_are_apart_and_may_share_names(tmp_path):
    worlds = {"Up": [level("Hall"), level("Yard", at=(8, 0))], "Down": [level("Hall", at=(16, 0))]}
    worlds["Down"][0]["iid"] = "other"
    path = write_ldtk(tmp_path, worlds=worlds)
    assert list(ldtk.parse(path).places) == ["Up.Hall", "Yard", "Down.Hall"]
    assert ow.load(f"{path}#Down").map_name == "game.ldtk#Down.Hall"
    assert [it.name for it in ow.load(f"{path}#Up.Yard").entities] == ["edge to Up.Hall"]


def test_a_level_files_places_are_for_its_own_level_and_levels_has_the_rest(tmp_path):
    rules = """
    [player]
    speed = 9
    [scripts]
    greet = [{ remove = "cat" }]
    [[entity]]
    name = "cat"
    type = "npc"
    at = [3, 3]
    [levels.A]
    light = 0.25
    entity = [{ name = "owl", type = "npc", at = [3, 3] }]
    """
    path = write_ldtk(tmp_path, *three_levels(), rules=rules, layout="LinearVertical")
    for part, names, light in (("", ["cat"], 1), ("#A", ["owl"], 0.25), ("#C", [], 1)):
        world = ow.load(f"{path}{part}")
        found = [it.name for it in world.entities], world.light_at((3, 3)), world.player.speed
        assert found == (names, light, 9)
    path.write_text(path.read_text().replace('"owl",', '"owl", sped = 1,'))
    (problem,) = (it for severity, it in check([path]).findings if severity == "error")
    assert (problem.line, problem.key) == (14, "sped")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('ldtk = "game.ldtk"\nlevels.Z.light = 1', "no level is named 'Z'"),
        ('ldtk = "game.ldtk"\nlevels.A.tile_size = 2', "tile_size is the same on all levels"),
        ('ldtk = { file = "game.ldtk", solid = "wal" }', "has the name or class 'wal'"),
        ('ldtk = "game.ldtk"\nlevels = { A = {}, a = {} }', "'A' is given twice"),
        ('tiled = "game.ldtk"', "is not for this key"),
        ('ldtk = "game.ldtk"\nsize = [2, 2]', "the level has two maps"),
        ("size = [2, 2]\nlevels.A.light = 1", "it is only one level"),
    ],
)
def test_a_mistake_in_the_level_file(tmp_path, text, cause):
    write_ldtk(tmp_path, *three_levels())
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(ow.OverworldError, match=cause):
        ow.load(tmp_path / "own.toml")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"1.5.3"', '"0.9.3"', "from LDtk '0.9.3'"),
        ('"__cWid": 1,', '"__cWid": 2,', "should have 2 values, not 1"),
        ('"__cWid": 1,', '"__cWid": 99999999,', "more cells than the limit"),
        ('"pxWid": 128', '"pxWid": 999999999', "past the limit"),
        ('"IntGrid"', '"IntGird"', "unknown type of layer"),
        ('"identifier": "A"', '"identifier": "../A"', "is no identifier"),
        ('"defs"', '"deffs"', "not an LDtk project"),
    ],
)
def test_a_broken_project_gets_one_clear_error(tmp_path, old, new, cause):
    path = write_ldtk(tmp_path, level("A", int_grid("#")))
    path.write_text(path.read_text().replace(old, new))
    ((severity, problem),) = check([path]).findings
    assert (severity, problem.file) == ("error", str(path))
    assert cause in problem.cause
