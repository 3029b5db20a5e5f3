"""Tiled maps as levels: walls, entities and rules."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from overworld.core.errors import OverworldError
from overworld.core.geometry.ground import FLOOR, WALL, WATER
from overworld.formats import read_draft, tiled
from overworld.formats.tilemap.model import FLIPPED_DIAGONALLY, FLIPPED_X
from overworld.level.level import build_level

from support import DATA, real_file

KEY = DATA / "tiled" / "expected.json"
EXPECTED = json.loads(KEY.read_text())["maps"] if KEY.exists() else {}
USABLE = [n for n, m in EXPECTED.items() if m["orientation"] in ("orthogonal", "isometric")]
MAIN_MAP = "tiled/community-rpg/maps/main_map.json"
ORTHOGONAL = 'orientation="orthogonal" tilewidth="16" tileheight="16"'
ISOMETRIC = 'orientation="isometric" tilewidth="32" tileheight="16"'
TILESET = """<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="9">
<tile id="1"><objectgroup><object x="0" y="0" width="4" height="16"/></objectgroup></tile>
<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="3" type="guard"><properties><property name="speed" value="2"/></properties></tile>
</tileset>"""
PLAIN, LEFT_QUARTER, COLLIDES, GUARD = 1, 2, 3, 4


@pytest.fixture
def write(tmp_path):
    def write(*layers, grid=ORTHOGONAL):
        path = tmp_path / "map.tmx"
        path.write_text("\n".join([f'<map {grid} width="8" height="8">', *layers, "</map>"]))
        return path

    return write


def tiles(name, placed, extra=""):
    data = ",".join(str(placed.get((x, y), 0)) for y in range(8) for x in range(8))
    head = f'<layer name="{name}" width="8" height="8" {extra}>'
    return f'{head}<data encoding="csv">{data}</data></layer>'


def objects(name, *things):
    return "\n".join([f'<objectgroup name="{name}">', *things, "</objectgroup>"])


def thing(x, y, width=0, height=0, inside="", properties=(), **attributes):
    attributes.update(x=x, y=y, width=width, height=height)
    listed = "".join(
        f'<property name="{name}" type="{kind}" value="{value}"/>'
        for name, kind, value in properties
    )
    text = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f"<object {text}><properties>{listed}</properties>{inside}</object>"


def kinds_at(draft, *points):
    return [draft.terrain.at(*point)[0] for point in points]


def rules(**given):
    return tiled.Rules(file="map.tmx", **given)


@pytest.mark.parametrize("name", USABLE)
def test_every_real_map_makes_a_level(name):
    level = build_level(read_draft(real_file(f"tiled/{name}")))
    assert (level.terrain.cells == FLOOR).any()
    if not EXPECTED[name]["infinite"]:
        assert level.terrain.size == (EXPECTED[name]["width"], EXPECTED[name]["height"])


def test_main_maps_blocking_layers_block():
    layers = {item.path[0]: item.gids for item in tiled.parse(real_file(MAIN_MAP)).tile_layers}
    terrain = tiled.read(real_file(MAIN_MAP)).terrain
    fine = terrain.cells_per_tile
    middles = terrain.cells[fine // 2 :: fine, fine // 2 :: fine]
    wall = (layers["misc_blocking"] | layers["trees_blocking"]) != 0
    assert (middles == np.select([wall, layers["water_blocking"] != 0], [WALL, WATER], FLOOR)).all()


def test_main_maps_characters_need_no_settings():
    draft = tiled.read(real_file(MAIN_MAP))
    cat, dog, _, stray = draft.tables["entity"]
    assert (cat["name"], cat["type"], cat["props"]) == ("orange_cat", "npc", {"type": "orange_cat"})
    assert cat["behavior"]["loop"]
    assert cat["behavior"]["route"][1] == pytest.approx([1170 / 32, 526 / 32], abs=0.75)
    assert dog["behavior"] == {"type": "wander", "within": pytest.approx(365.3333 / 64)}
    assert stray["behavior"] == {"type": "wander"}
    assert kinds_at(draft, *(entity["at"] for entity in draft.tables["entity"])) == ["floor"] * 4
    assert not draft.notes
    assert ["'doors'" in p.cause for p in tiled.passed_over(real_file(MAIN_MAP))] == [True] * 3


def test_another_games_exit_is_left_out_with_a_note():
    draft = tiled.read(real_file("tiled/tiled/sticker-knight/map/sandbox.tmx"))
    assert "player" in draft.tables
    assert ["lacks 'to'" in note.cause for note in draft.notes] == [True]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "wall") for name in ("Collisions", "trees_blocking", "OuterWalls", "Terrain")),
        *((name, "floor") for name in ("a_nonblocking", "non-blocking", "Wallpaper", "wall decor")),
        ("water_blocking", "water"),
        ("Water", "water"),
        ("water_nonblocking", "floor"),
        ("Fences", "barrier"),
    ],
)
def test_a_tile_layers_name(write, name, kind):
    draft = tiled.read(write(tiles(name, {(2, 3): PLAIN})))
    assert kinds_at(draft, (2.5, 3.5), (3.5, 2.5)) == [kind, "floor"]
    assert draft.terrain.cells_per_tile == 1


def test_terrain_that_is_stood_on_and_land_over_sea_are_floor(write):
    sea = tiles("Water", {(x, y): PLAIN for x in range(8) for y in range(8)})
    hero = objects("o", thing(40, 56, name="Player"))
    draft = tiled.read(write(sea, tiles("Terrain", {(2, 3): PLAIN}), hero))
    assert kinds_at(draft, (2.5, 3.5), (3.5, 3.5)) == ["floor", "water"]


def test_tiles_shapes_follow_their_flips(write):
    placed = {(0, 0): LEFT_QUARTER, (2, 0): LEFT_QUARTER | FLIPPED_X, (6, 6): COLLIDES}
    placed[4, 0] = LEFT_QUARTER | FLIPPED_DIAGONALLY
    terrain = tiled.read(write(TILESET, tiles("things", placed))).terrain
    want = np.zeros((32, 32), bool)
    want[:4, 0] = want[:4, 11] = want[0, 16:20] = want[24:28, 24:28] = True
    assert ((terrain.cells == WALL) == want).all()


def test_a_nonblocking_layer_overrules_its_tiles(write):
    roofs = tiles("roofs_nonblocking", {(0, 0): LEFT_QUARTER, (1, 0): COLLIDES})
    assert (tiled.read(write(TILESET, roofs)).terrain.cells == FLOOR).all()


def test_offsets_add_up_and_make_cells_finer(write):
    walls = tiles("walls", {(0, 0): PLAIN, (7, 7): PLAIN}, 'offsetx="-24" offsety="8"')
    terrain = tiled.read(write(f'<group offsetx="16">{walls}</group>')).terrain
    assert np.argwhere(terrain.cells == WALL).tolist() == [[1, 0], [2, 0], [15, 13], [15, 14]]


def test_tile_objects_stand_on_their_lower_left_corner(write):
    whole, shaped = thing(16, 48, 32, 16, gid=PLAIN), thing(64, 96, 64, 16, gid=LEFT_QUARTER)
    terrain = tiled.read(write(TILESET, objects("Obstacles", whole), objects("o", shaped))).terrain
    assert np.argwhere(terrain.cells == WALL).tolist() == [[2, 1], [2, 2], [5, 4]]


def test_turned_and_round_walls(write):
    turned, disc = thing(32, 0, 48, 16, rotation=90), thing(64, 64, 64, 64, "<ellipse/>")
    draft = tiled.read(write(objects("Collision", turned, disc)))
    assert kinds_at(draft, (1.5, 2.9), (2.5, 0.5), (6, 4.1), (4.3, 4.3)) == ["wall", "floor"] * 2


def test_a_fence_is_a_thin_barrier(write):
    fence = thing(48, 0, inside='<polyline points="0,0 0,128"/>', type="collision-line")
    draft = tiled.read(write(objects("o", fence)))
    assert kinds_at(draft, (2.85, 4), (3.01, 4), (3.15, 4)) == ["floor", "barrier", "floor"]


def reached(cells, start):
    seen = np.zeros(cells.shape, bool)
    seen[start] = True
    while True:
        wide = np.pad(seen, 1)
        grown = seen | (wide[2:, 1:-1] | wide[:-2, 1:-1] | wide[1:-1, 2:] | wide[1:-1, :-2])
        grown &= cells == FLOOR
        if (grown == seen).all():
            return seen
        seen = grown


@given(st.floats(40, 88), st.floats(0, 6), st.floats(-12, 12), st.sampled_from([1, 3, 8]))
def test_a_thin_wall_never_leaks(write, x, width, degrees, fine):
    path = write(objects("Collisions", thing(x, -16, width, 200, rotation=degrees)))
    cells = tiled.read(path, rules(cells_per_tile=fine)).terrain.cells
    assert not reached(cells, (0, 0))[0, -1]


@given(st.floats(40, 56), st.floats(0.1, 5), st.sampled_from([-1, 1]))
def test_a_start_beside_a_fence_stays_on_its_side_with_room(write, x, gap, side):
    fence = objects("Collisions", thing(x, 0, inside='<polyline points="0,0 0,128"/>'))
    draft = tiled.read(write(fence, objects("o", thing(x + side * gap, 64, name="player"))))
    at, y = draft.tables["player"]["at"]
    assert 0 < (at - x / 16) * side < 0.75
    assert (draft.terrain.cells[draft.terrain.window((at - 0.35, y, 0.7, 0))] == FLOOR).all()


def test_an_exit_is_not_buried(write):
    door = thing(32, 46, 16, 1.5, type="exit", properties=[("to", "file", "map.tmx")])
    draft = tiled.read(write(objects("Collisions", thing(0, 0, 128, 47.2)), objects("o", door)))
    assert kinds_at(draft, (2.5, 2.95), (2.5, 2.5), (4, 2.9)) == ["floor", "wall", "wall"]


def test_isometric_maps_use_the_grids_axes(write):
    things = objects("o", thing(24, 40, name="player"), thing(64, 16, 32, 16, type="wall"))
    # Half a tile right and down on the screen is one step along x.
    shifted = tiles("walls", {(0, 6): PLAIN}, 'offsetx="16" offsety="8"')
    draft = tiled.read(write(things, shifted, grid=ISOMETRIC))
    assert draft.tables["player"]["at"] == [1.5, 2.5]
    assert np.argwhere(draft.terrain.cells == WALL).tolist() == [[1, 4], [1, 5], [6, 1]]


@pytest.mark.parametrize(
    ("grid", "shape"),
    [
        ('<grid orientation="isometric" width="32" height="16"/>', thing(0, 0, 16, 16)),
        ("", thing(16, 24, inside='<polygon points="0,0 16,8 0,16 -16,8"/>')),
    ],
)
def test_an_isometric_tiles_shape_lies_on_its_cell(write, grid, shape):
    tile = f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'
    tileset = f'<tileset firstgid="1" tilewidth="32" tileheight="40">{grid}{tile}</tileset>'
    draft = tiled.read(write(tileset, tiles("a", {(2, 5): 1}), grid=ISOMETRIC))
    assert np.argwhere(draft.terrain.cells == WALL).tolist() == [[5, 2]]


def test_an_infinite_map_is_as_large_as_its_tiles(write):
    chunk = '<chunk x="-4" y="-2" width="3" height="2">0,1,0,0,0,1</chunk>'
    walls = f'<layer name="walls"><data encoding="csv">{chunk}</data></layer>'
    terrain = tiled.read(write(walls, grid=f'{ORTHOGONAL} infinite="1"')).terrain
    assert terrain.origin == (-3, -2)
    assert terrain.cells.tolist() == [[WALL, FLOOR], [FLOOR, WALL]]


def test_properties_become_options_and_props(write):
    mind = '<property name="sight" type="float" value="6"/><property name="leash" value=""/>'
    mind = f'<property name="mind" type="class"><properties>{mind}</properties></property>'
    own = [("mind.forget", "string", "4"), ("sprite", "string", "knight"), ("route", "object", 2)]
    guard = thing(16, 48, 16, 32, f"<properties>{mind}</properties>", own, gid=GUARD)
    route = thing(24, 40, inside='<polyline points="0,0 32,0"/>', id=2)
    path = write(TILESET, objects("o", guard, route))
    assert tiled.read(path, kinds={"guard": "enemy"}).tables["entity"] == [
        {
            "name": "guard",
            "kind": "guard",
            "at": [1.5, 2.5],
            "speed": "2",
            "mind": {"sight": 6, "forget": "4"},
            "behavior": {"type": "patrol", "route": [[1.5, 2.5], [3.5, 2.5]], "loop": False},
            "props": {"sprite": "knight", "route": 2},
        }
    ]
    assert tiled.passed_over(path, kinds=["guard"]) == []


def test_references_wire_objects_and_units_apply(write):
    plates = [thing(16 * n, 0, 16, 16, id=n, type="PressurePlate") for n in (1, 2)]
    wire = [("open_when", "object", 2), ("exists_when.not", "object", 2)]
    door = thing(64, 32, 32, 16, type="door", rotation=90, properties=wire)
    draft = tiled.read(write(objects("o", *plates, door)), tile_size=32, y_up=True)
    _, plate, door = draft.tables["entity"]
    assert door["open_when"] == {"on": plate["name"]} != {"on": "PressurePlate"}
    assert door["exists_when"] == {"not": door["open_when"]}
    assert (door["at"], door["size"], door["yaw"]) == ([3.5 * 32, (8 - 3) * 32], [64, 32], 90)


def test_rules_override_the_conventions(write):
    named = [("character_id", "string", "Nurse")]
    path = write(
        tiles("Walls", {(0, 0): PLAIN}),
        tiles("Big Trees", {(1, 0): PLAIN}),
        tiles("Lava", {(2, 0): PLAIN}),
        objects("Entities", thing(40, 40, properties=named), thing(72, 72, name="Start")),
        objects("Old", thing(8, 72, type="enemy")),
    )
    given = rules(
        solid=("*trees",),
        not_solid=("walls",),
        ground={"Lava": "hazard"},
        kinds={"Entities": "healer", "Start": "player"},
        ignore=("Old",),
        name_property="character_id",
    )
    draft = tiled.read(path, given, kinds={"healer": "npc"})
    assert kinds_at(draft, (0.5, 0.5), (1.5, 0.5), (2.5, 0.5)) == ["floor", "wall", "hazard"]
    assert draft.tables == {
        "entity": [{"name": "Nurse", "kind": "healer", "at": [2.5, 2.5]}],
        "player": {"at": [4.5, 4.5]},
    }


@pytest.mark.parametrize(
    ("given", "fix"),
    [({"solid": ("Tres",)}, "Trees"), ({"kinds": {"Trees": "enemmy"}}, "enemy")],
)
def test_a_misspelled_rule_is_refused(write, given, fix):
    with pytest.raises(OverworldError, match=f"Did you mean '{fix}'"):
        tiled.read(write(tiles("Trees", {})), rules(**given))


def test_a_level_includes_a_map_and_its_problems_name_the_line(write, tmp_path):
    slow = thing(40, 40, type="guard", name="Bo", properties=[("speed", "string", "slow")])
    write(objects("o", thing(8, 8, name="player"), slow))
    (tmp_path / "keep.toml").write_text('tiled = "map.tmx"\n[kinds.guard]\ntype = "enemy"\n')
    with pytest.raises(OverworldError, match=r"map\.tmx:4: entity 'Bo': speed: expected a number"):
        build_level(read_draft(tmp_path / "keep.toml"))


COSTLY = TILESET.replace(
    "</tileset>",
    '<tile id="4"><properties><property name="Cost" value="3"/></properties></tile></tileset>',
)
MUD = 5


@pytest.fixture
def costly_map(write):
    layer = '<properties><property name="cost" type="float" value="0.25"/></properties><data'
    return write(
        COSTLY,
        tiles("Land", {(0, 0): MUD, (1, 0): MUD, (2, 0): PLAIN}),
        tiles("Roads", {(1, 0): PLAIN, (3, 0): MUD}).replace("<data", layer),
        objects("Areas", thing(64, 0, 32, 16, properties=[("cost", "int", 9)], name="bog")),
    )


@pytest.mark.parametrize(
    ("rules", "costs"),
    [
        ({"cost_property": "cost"}, [3, 0.25, 1, 3, 9, 9, 1, 1]),
        ({"cost": {"Road*": 0.5, "bog": 2}}, [1, 0.5, 1, 0.5, 2, 2, 1, 1]),
        ({"cost": {"Roads": 0.5}, "cost_property": "cost"}, [3, 0.5, 1, 0.5, 9, 9, 1, 1]),
    ],
)
def test_rules_give_the_ground_costs(costly_map, rules, costs):
    terrain = tiled.read(costly_map, tiled.Rules(file="", **rules)).terrain
    assert terrain.costs.tolist() == [costs, *[[1] * 8] * 7]
    assert (terrain.cells == FLOOR).all()


def test_a_cost_property_means_nothing_without_a_rule_and_is_mentioned_once(costly_map):
    assert tiled.read(costly_map).terrain.costs.size == 0
    assert ["cost_property" in note.fix for note in tiled.passed_over(costly_map)] == [False, True]
    assert tiled.passed_over(costly_map, tiled.Rules(file="", cost_property="cost")) == []


def test_a_bad_cost_or_a_misspelt_rule_is_refused(write, costly_map):
    with pytest.raises(OverworldError, match=r"nothing has the property 'cots'.*Did you mean"):
        tiled.read(costly_map, tiled.Rules(file="", cost_property="cots"))
    path = write(objects("Areas", thing(0, 0, 16, 16, properties=[("cost", "int", -1)])))
    with pytest.raises(OverworldError, match=r"map.tmx:3: cost: in layer 'Areas'"):
        tiled.read(path, tiled.Rules(file="", cost_property="cost"))


def test_a_later_option_is_set_only_by_a_property_that_a_rule_names(write):
    door = thing(0, 0, 16, 16, properties=[("Opens For", "string", "enemies")], type="door")
    path, rules = (
        write(objects("Doors", door, door)),
        tiled.Rules(file="", properties=("opens_for",)),
    )
    left, taken = (build_level(tiled.read(path, it)).entities[0] for it in (None, rules))
    assert (left.opens_for, left.props) == ((), {"Opens For": "enemies"})
    assert (taken.opens_for, taken.props) == (("enemies",), {})
    assert ['properties = ["Opens For"]' in note.fix for note in tiled.passed_over(path)] == [True]
    assert tiled.passed_over(path, rules) == []
    with pytest.raises(OverworldError, match="nothing has the property 'open_for'"):
        tiled.read(path, tiled.Rules(file="", properties=("open_for",)))


def test_a_counter_needs_a_rule(write):
    path = write(objects("Shop", thing(0, 0, 16, 16, properties=[("ground", "string", "counter")])))

    def kind(**rules):
        return tiled.read(path, tiled.Rules(file="", **rules)).terrain.at(0.5, 0.5)[0]

    assert kind() == "floor"
    assert kind(properties=("ground",)) == kind(ground={"Shop": "counter"}) == "counter"
    assert 'properties = ["ground"]' in tiled.passed_over(path)[-1].fix


def test_a_capsule_is_a_rectangle_with_round_ends(write):
    draft = tiled.read(write(objects("Walls", thing(0, 32, 128, 32, "<capsule/>"))))
    assert kinds_at(draft, (1.2, 2.1), (6.8, 3.9), (0.05, 2.05)) == ["wall", "wall", "floor"]


def test_a_groups_class_holds_for_a_layer_with_a_class_of_its_own(write):
    layer = tiles("B", {(1, 1): PLAIN}, 'class="roof"')
    group = f'<group name="A" class="wall">{layer}</group>'
    assert kinds_at(tiled.read(write(TILESET, group)), (1.5, 1.5)) == ["wall"]


def test_a_doctype_that_only_names_a_dtd_is_passed_over(write):
    path = write(objects("Walls", thing(16, 16, 16, 16)))
    path.write_text(f'<!DOCTYPE map SYSTEM "map.dtd">\n{path.read_text()}')
    path.with_name("map.dtd").write_text("This would be an error, if it were read.")
    assert kinds_at(tiled.read(path), (1.5, 1.5)) == ["wall"]


@pytest.mark.parametrize(("mode", "width"), [("stretch", 4), ("preserve-aspect-fit", 2)])
def test_a_tile_object_may_keep_its_proportions(write, mode, width):
    tileset = TILESET.replace('name="t"', f'name="t" fillmode="{mode}"')
    crate = thing(16, 48, 64, 32, gid=PLAIN, type="prop")
    (table,) = tiled.read(write(tileset, objects("A", crate))).tables["entity"]
    assert (table["at"], table["size"]) == ([3, 2], [width, 2])


def test_a_list_of_objects_is_a_route(write):
    items = "".join(f'<item type="object" value="{number}"/>' for number in (2, 3))
    route = f'<properties><property name="route" type="list">{items}</property></properties>'
    stops = thing(48, 16, inside="<point/>", id=2), thing(48, 64, 32, 32, id=3)
    path = write(objects("A", f'<object type="npc" x="16" y="16">{route}</object>', *stops))
    (table,) = tiled.read(path).tables["entity"]
    assert table["behavior"] == {"type": "patrol", "route": [[3, 1], [4, 5]], "loop": True}


def test_a_color_sets_a_color_and_an_endless_number_spoils_nothing(write):
    given = [("appearance.tag_color", "color", "#33ff0066"), ("fuel", "float", "inf")]
    path = write(objects("A", thing(16, 16, type="npc", properties=given)))
    (npc,) = build_level(read_draft(path)).entities
    assert (npc.appearance.tag_color, npc.props) == ((1, 0, 0.4, 0.2), {"fuel": "inf"})


@pytest.mark.parametrize(("there", "to"), [("maps/b.tmx", "maps/b.tmx"), ("b.tmx", "b.tmx")])
def test_a_file_property_counts_from_the_file_that_holds_it(write, tmp_path, there, to):
    path = write(objects("A", thing(16, 16, type="exit", properties=[("to", "file", "b.tmx")])))
    (tmp_path / "maps").mkdir()
    (tmp_path / there).write_text(path.read_text())
    path.rename(tmp_path / "maps" / "a.tmx")
    (tmp_path / "level.toml").write_text('tiled = "maps/a.tmx"')
    assert build_level(read_draft(tmp_path / "level.toml")).entities[0].to == to


def test_so_does_one_in_a_template(write, tmp_path):
    (tmp_path / "parts").mkdir()
    way_out = thing(0, 0, type="exit", properties=[("to", "file", "../map.tmx")])
    (tmp_path / "parts" / "exit.tx").write_text(f"<template>{way_out}</template>")
    path = write(objects("A", thing(16, 16, template="parts/exit.tx")))
    assert tiled.read(path).tables["entity"][0]["to"] == "map.tmx"


def test_other_things_among_named_walls_get_a_warning_with_the_rule(write):
    named = [thing(16 * n, 16, 16, 16, name=it) for n, it in enumerate(("wall", "bat", "coin"))]
    path = write(objects("Obstacles", *named))
    draft = tiled.read(path)
    assert kinds_at(draft, (1.5, 1.5)) == ["wall"]
    assert 'not_solid = ["bat", "coin"]' in str(*draft.notes)
    ruled = tiled.read(path, rules(not_solid=("bat", "coin")))
    assert (kinds_at(ruled, (1.5, 1.5)), list(ruled.notes)) == (["floor"], [])


def test_blockers_and_a_spawn_point_are_known(write):
    start = thing(48, 48, inside="<point/>", name="Spawn Point")
    draft = tiled.read(write(objects("A", thing(16, 16, 16, 16, name="blocker"), start)))
    assert (kinds_at(draft, (1.5, 1.5)), draft.tables["player"]["at"]) == (["wall"], [3, 3])
    hero = thing(96, 96, inside="<point/>", name="hero")
    assert tiled.read(write(objects("A", start, hero))).tables["player"]["at"] == [6, 6]


def test_like_objects_that_are_passed_over_are_reported_together(write):
    path = write(objects("A", *[thing(16, 16, name="bush")] * 284, thing(16, 16, name="camera")))
    many, one = (problem.cause for problem in tiled.passed_over(path))
    assert many == "284 objects called 'bush' in layer 'A' are passed over"
    assert "'camera'" in one
