"""Rules for properties, format 2, class defaults, and guesses that give nonsense."""

import json

import pytest

import overworld as ow
from overworld.checks import check
from overworld.core.entity import ENTITY_TYPES
from overworld.describe.tiled_types import tiled_types
from overworld.formats import read_draft
from overworld.level.level import build_level

from support import SAMPLES, run
from support.drawn_maps import (
    Ref,
    as_xml_properties,
    thing,
    things,
    tiled_properties,
    tiles,
    write_tiled,
)

WALLS = tiles("Walls", "#")


def level(folder, *objects, rules="", head="", **more):
    write_tiled(folder / "maps/map.tmj", WALLS, things("Things", *objects), **more)
    (folder / "level.toml").write_text(f'{head}\n[tiled]\nfile = "maps/map.tmj"\n{rules}')
    return folder / "level.toml"


def problems(path):
    return [problem for _, problem in check([path]).findings]


def test_properties_are_renamed_scaled_and_set_aside(tmp_path):
    own = {"direction": "left", "radius": "80", "speed": 40, "height": "tall"}
    rules = """
    kinds = { trainer = "npc" }
    rename = { direction = "facing", "trainer:radius" = "mind.sight" }
    scale = { radius = "pixels", speed = 0.1 }
    set_aside = ["height"]
    """
    objects = thing(1, "trainer", (3, 3), own), thing(2, "npc", (5, 5), {"radius": 8})
    world = ow.load(level(tmp_path, *objects, rules=rules))
    trainer = world["trainer"]
    assert (trainer.facing, trainer.definition.mind.sight, trainer.speed) == ((-1, 0), 5, 4)
    assert (trainer.props, trainer.radius, world["npc"].radius) == ({"height": "tall"}, 0.35, 0.5)


def test_pixels_are_scaled_to_the_levels_units(tmp_path):
    npc = thing(1, "npc", (3, 3), {"radius": 8})
    path = level(tmp_path, npc, rules="scale = { radius = 'pixels' }", head="tile_size = 64")
    assert ow.load(path)["npc"].radius == 32


def test_a_renamed_property_stays_the_games_own_where_there_is_no_such_option(tmp_path):
    objects = (thing(n, name, (n, 3), {"hp": 3}) for n, name in enumerate(("enemy", "door"), 2))
    path = level(tmp_path, *objects, rules="rename = { hp = 'health' }")
    world = ow.load(path)
    assert (world["enemy"].health, world["door"].props, problems(path)) == (3, {"hp": 3}, [])


def test_a_rename_can_choose_a_type(tmp_path):
    doors = (thing(n, "door", (n, 3), {"needs": key}) for n, key in ((2, "gold"), (4, "")))
    locked, plain = ow.load(
        level(tmp_path, *doors, rules="rename = { needs = 'interaction.lock.key' }")
    ).entities
    assert (locked.definition.interaction.key, plain.definition.interaction) == ("gold", None)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("rename = { directon = 'facing' }", "Did you mean 'direction'?"),
        ("rename = { direction = 'facin' }", "Did you mean 'facing'?"),
        ("set_aside = 'door:direction'", "nothing has the property 'door:direction'"),
        ("scale = { direction = 'pixel' }", "Did you mean 'pixels'?"),
        ("reverse = { direction = 'opens_when' }", "Did you mean 'open_when'?"),
    ],
)
def test_a_misspelled_rule_is_an_error(tmp_path, rules, words):
    (problem,) = problems(level(tmp_path, thing(1, "npc", (3, 3), {"direction": 0}), rules=rules))
    assert words in str(problem)


def test_reversed_references_open_each_door_from_any_of_its_buttons(tmp_path):
    def button(number, *doors):
        targets = [{"type": "object", "value": door} for door in doors]
        return thing(
            number, "switch", (number, 2), [{"name": "targets", "type": "list", "value": targets}]
        )

    doors = thing(6, "door", (2, 5)), thing(7, "door", (4, 5), {"open_when": "spell"})
    path = level(
        tmp_path, button(2, 6), button(4, 6, 7), *doors, rules="reverse.targets = 'open_when'"
    )
    for cause, expected in (
        ("switch 2", [True, False]),
        ("switch 4", [True, True]),
        ("", [False, True]),
    ):
        world = ow.load(path)
        if cause:
            world.hit(world[cause], "strike")
        world.flags["spell"] = not cause
        run(world, 2)
        assert [world[f"door {number}"].on for number in (6, 7)] == expected


def test_a_target_without_the_option_is_reported(tmp_path):
    objects = thing(1, "switch", (2, 2), {"target": Ref(2)}), thing(2, "prop", (4, 4))
    (problem,) = problems(level(tmp_path, *objects, rules="reverse.target = 'open_when'"))
    assert problem.cause.endswith("is pointed at, but has no 'open_when'")


@pytest.mark.parametrize("way", ["format 1", "the level", "the map"])
def test_later_names_count_only_in_format_2(tmp_path, way):
    objects = thing(1, "enemy", (3, 3), {"health": 3}), thing(2, "light", (5, 5))
    own = {"properties": tiled_properties({"format": 2})} if way == "the map" else {}
    path = level(tmp_path, *objects, head="format = 2" * (way == "the level"), **own)
    world, is_open = ow.load(path), way != "format 1"
    assert (world["enemy"].health, "light" in world) == ((3, True) if is_open else (None, False))
    assert ["format = 2" in it.fix for it in problems(path)] == [True] * (0 if is_open else 2)


def test_the_frozen_level_of_format_2():
    world = ow.load(SAMPLES / "level2" / "yard.toml")
    guard = world["Guard"]
    assert (guard.health, guard.definition.mind.sight, guard.facing) == (3, 5, (-1, 0))
    assert (world["light"].type, world.terrain_at((0.5, 0.5))[0]) == ("light", "wall")


def write_classes(folder, *classes):
    types = [{"name": name, "type": "class", "members": members} for name, members in classes]
    (folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}))


def guard_level(folder, **options):
    eyes = {"name": "mind", "type": "class", "propertyType": "Eyes", "value": {"sight": 3}}
    write_classes(
        folder,
        ("guard", [*tiled_properties({"speed": 1.0, "radius": 0.25, "pay": 5}), eyes]),
        ("Eyes", tiled_properties({"sight": 9, "sight_angle": 40})),
    )
    options["head"] = options.get("head", "") + "\nkinds.guard = { type = 'enemy', radius = 0.4 }"
    return level(
        folder, thing(1, "guard", (3, 3)), thing(2, "guard", (5, 5), {"speed": 2}), **options
    )


@pytest.mark.parametrize(
    "options", [{"head": "format = 2"}, {"rules": "project = 'game.tiled-project'"}]
)
def test_class_defaults_lie_under_the_object_and_its_kind(tmp_path, options):
    first, second = ow.load(guard_level(tmp_path, **options)).entities
    assert (first.speed, second.speed, first.radius, first.props) == (1, 2, 0.4, {"pay": 5})
    assert (first.definition.mind.sight, first.definition.mind.sight_angle) == (3, 40)


def test_format_1_passes_class_defaults_over_and_check_says_so_once(tmp_path):
    path = guard_level(tmp_path)
    assert ow.load(path)["guard"].props == {}
    (problem,) = problems(path)
    assert 'project = "game.tiled-project"' in problem.fix
    (tmp_path / "game.tiled-project").write_text("{")
    assert (ow.load(path)["guard"].props, problems(path)) == ({}, [])


def test_a_class_that_holds_itself_ends(tmp_path):
    inner = {"name": "next", "type": "class", "propertyType": "Link", "value": {}}
    write_classes(tmp_path, ("prop", [inner]), ("Link", [inner]))
    prop = ow.load(level(tmp_path, thing(1, "prop", (3, 3)), head="format = 2"))["prop"]
    assert prop.props == {"next": {"next": {}}}


KINDS = """
tile_size = 16
kinds.guard = { type = "enemy", speed = 40, behavior = "wander", mind = { sight = 64 } }
kinds.keeper = { type = "npc", talk = "Hello.", near = { type = "flee", gap = 32 } }
"""


def resolved(types, members, *, deep):
    """A class's members as Tiled's "Resolve object types and properties" writes them."""

    def whole(member, value):
        if member["type"] != "class" or not deep:
            return value
        inner = types[member["propertyType"]]["members"]
        return {it["name"]: whole(it, value.get(it["name"], it["value"])) for it in inner}

    return [it | {"value": whole(it, it["value"])} for it in members]


@pytest.mark.parametrize("way", ["shallow", "deep", "xml", "project"])
@pytest.mark.parametrize("head", ["", "format = 2"])
def test_a_member_of_our_own_classes_is_unset_while_at_its_default(tmp_path, head, way):
    (path := tmp_path / "level.toml").write_text(head + KINDS)
    types = {it["name"]: it for it in tiled_types(build_level(read_draft(path)))}
    names = [*map(ENTITY_TYPES.unmistakable, ENTITY_TYPES.types), "player", "guard", "keeper"]

    def read(members_of):
        objects = [thing(n, name, (3, 3), members_of(name)) for n, name in enumerate(names, 1)]
        file = write_tiled(tmp_path / "map.tmj", things("o", *objects))
        if way == "xml":
            rows = (
                f'<object id="{it["id"]}" type="{it["type"]}" x="48" y="48"><point/>'
                f"{as_xml_properties(it['properties'])}</object>"
                for it in objects
            )
            grid = 'orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16"'
            file.write_text(f"<map {grid}><objectgroup>{''.join(rows)}</objectgroup></map>")
        path.write_text(f"{head}\ntiled = 'map.tmj'{KINDS}")
        tables = read_draft(path).tables
        return tables["player"], tables["entity"]

    plain = read(lambda name: [])
    if way == "project":
        (tmp_path / "a.tiled-project").write_text(json.dumps({"propertyTypes": [*types.values()]}))
        assert read(lambda name: []) == plain
    else:
        assert (
            read(lambda name: resolved(types, types[name]["members"], deep=way != "shallow"))
            == plain
        )


def test_a_changed_member_of_a_resolved_class_counts(tmp_path):
    types = {it["name"]: it for it in tiled_types()}
    members = {it["name"]: it for it in resolved(types, types["enemy"]["members"], deep=True)}
    members["speed"]["value"], members["mind"]["value"]["sight"] = 7, 2.5
    members["behavior"]["value"].update(type="wander", within="4")
    enemy = ow.load(level(tmp_path, thing(1, "enemy", (3, 3), list(members.values()))))[
        "enemy"
    ].definition
    assert (enemy.speed, enemy.mind.sight, enemy.behavior.within, enemy.props) == (7, 2.5, 4, {})


@pytest.mark.parametrize(("name", "ground"), [("Blockers", "wall"), ("Light blockers", "floor")])
def test_a_blocker_is_a_wall_only_if_that_is_all_its_name(tmp_path, name, ground):
    path = write_tiled(tmp_path / "map.tmj", tiles(name, "#"))
    assert read_draft(path).terrain.at(0.5, 0.5)[0] == ground


def test_a_field_of_grass_in_a_layer_of_monsters_is_doubted(tmp_path):
    grass = (thing(n + 1, at=(n % 20, n // 20 + 2), gid=1) for n in range(300))
    path = write_tiled(tmp_path / "map.tmj", WALLS, things("Monsters", *grass), size=(20, 20))
    (note,) = read_draft(path).notes
    assert "300" in note.cause
    assert 'ignore = ["Monsters"]' in note.fix


@pytest.mark.parametrize(("radius", "body"), [(400, 0.35), (3.5, 3.5)])
def test_a_radius_in_pixels_is_doubted(tmp_path, radius, body):
    path = level(tmp_path, thing(1, "npc", (10, 10), {"radius": radius}), size=(20, 20))
    with pytest.warns(ow.OverworldWarning, match=r'scale = \{ radius = "pixels" \}'):
        npc = ow.load(path)["npc"]
    assert (npc.radius, npc.pos) == (body, (10, 10))


def test_a_rule_says_that_a_large_radius_is_meant(tmp_path):
    giant = thing(1, "npc", (10, 10), {"radius": 3.5})
    assert not problems(level(tmp_path, giant, size=(20, 20), rules="properties = 'radius'"))


def test_a_property_that_an_option_refuses_comes_with_the_rule(tmp_path):
    own = "entity = [{ type = 'prop', at = [5, 5] }]"
    (problem,) = problems(level(tmp_path, thing(1, "npc", (3, 3), {"Speed": "slow"}), head=own))
    assert problem.fix.endswith('add the rule set_aside = ["Speed"].')
