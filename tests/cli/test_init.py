"""`overworld init`, and the summary of a map in `check` and `show`."""

import json
import re
import tomllib

import numpy as np
import pytest
from typer.testing import CliRunner

import overworld as ow
from overworld import cli
from overworld.formats import read_draft

from support import real_file
from support.drawn_maps import Ref, thing, things, tiled_properties, tiles, write_tiled


def overworld(*arguments):
    return CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def town(tmp_path):
    return write_tiled(
        tmp_path / "maps/town.tmj",
        tiles("Grass", "11/11"),
        tiles("Collisions", "#./.."),
        tiles("Water", "../.#", offsetx=64),
        tiles('Tall "trees"\n', "../#."),
        things("NPCs", thing(1, at=(4, 4), name="Ann", properties={"health": "good", "speed": 2})),
        things(
            "Things",
            thing(2, at=(5, 5), name="Spawn Point"),
            thing(3, "Door", (6, 6)),
            thing(4, "Lever", (6, 2), {"opens": Ref(3)}),
            thing(5, "Lever", (7, 2)),
        ),
    )


SUMMARY = [
    "wall: layer 'Collisions' (by name)",
    "water: layer 'Water' (by name)",
    "left as floor: layer 'Grass', layer 'Tall \"trees\"\\n'",
    "player: 'Spawn Point' (as the only spawn point)",
    "entities: 1 npc from 'NPCs' (by the layer's name), 1 door from 'Door' (by class)",
    "passed over: 2 'Lever'",
]


def test_check_and_show_sum_a_map_up(town):
    for command in ("check", "show"):
        assert "\n".join(f"  {line}" for line in SUMMARY) in overworld(command, town)
    assert json.loads(overworld("check", town, "--json"))["maps"] == [
        {"map": str(town), "summary": SUMMARY}
    ]


def test_a_map_with_no_walls_says_so(tmp_path):
    path = write_tiled(tmp_path / "map.tmj", tiles("Houses", "#"))
    assert "warning: " + str(path) + ": the map has no walls" in overworld("check", path)


def test_init_writes_the_guesses_as_rules_and_the_rest_as_comments(town, tmp_path):
    overworld("init", town, "-o", level := tmp_path / "town.toml")
    assert tomllib.loads(level.read_text()) == {
        "format": 2,
        "tiled": {
            "file": "maps/town.tmj",
            "solid": ["Collisions"],
            "set_aside": ["NPCs:health"],
            "ground": {"Water": "water"},
            "kinds": {"NPCs": "npc", "Spawn Point": "player", "Door": "door"},
            "reverse": {},
        },
    }
    assert ow.load(level)["Ann"].props == {"health": "good"}
    filled = re.sub(r'# ("Tall|Lever =|opens =)', r"\1", level.read_text())
    level.write_text(filled.replace('"prop"', '"switch"'))
    world = ow.load(level)
    world.hit(world["Lever 4"], "strike")
    world.step()
    assert (world["Door"].on, world.terrain_at((0.5, 1.5))[0]) == (True, "wall")


def test_init_leaves_out_a_rule_that_would_change_the_map(tmp_path):
    gap = {"id": 1, "properties": tiled_properties({"solid": False})}
    tileset = {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [gap]}
    layers = tiles("Walls", "12"), tiles("Blocked", "..1")
    overworld("init", write_tiled(tmp_path / "map.tmj", *layers, tilesets=[tileset]))
    assert tomllib.loads((tmp_path / "map.toml").read_text())["tiled"]["solid"] == ["Blocked"]


def test_init_leaves_a_doubtful_guess_to_the_author(tmp_path):
    grass = (thing(n + 1, at=(n % 8, n // 8 + 1), gid=1) for n in range(40))
    overworld("init", write_tiled(tmp_path / "map.tmj", things("Monsters", *grass)))
    assert '# Monsters = "enemy"  # a doubtful guess' in (tmp_path / "map.toml").read_text()
    assert "each of 40 tiles" in overworld("check", tmp_path / "map.toml")


def test_init_replaces_nothing_unless_forced(town):
    (level := town.with_suffix(".toml")).write_text("mine")
    with pytest.raises(ow.OverworldError, match="--force"):
        overworld("init", town)
    assert level.read_text() == "mine"
    with pytest.raises(ow.OverworldError, match="no Tiled or LDtk map"):
        overworld("init", level, "--force")


@pytest.mark.parametrize(
    "name",
    ["ldtk/Entities.ldtk", "ldtk/SeparateLevelFiles.ldtk", "tiled/tiled/orthogonal-outside.tmx"],
)
def test_a_real_maps_starting_level_has_its_walls_and_entities(name, tmp_path):
    overworld("init", real_file(name), "-o", tmp_path / "level.toml")
    bare, ruled = read_draft(real_file(name)), read_draft(tmp_path / "level.toml")
    assert np.array_equal(bare.terrain.cells, ruled.terrain.cells)
    assert [it["at"] for it in bare.tables["entity"]] == [it["at"] for it in ruled.tables["entity"]]
