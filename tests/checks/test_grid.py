"""What `check` says of grid movement, in a level and in a Tiled map."""

import pytest

import overworld as ow
from overworld.checks import check
from overworld.describe.tiled_types import tiled_types

LEVEL = 'tile_size = 16\nsize = [144, 144]\nplayer = { at = [24, 24], movement = "grid" }\n'


def problems(path):
    return [problem for _, problem in check([path]).findings]


def level(folder, options):
    path = folder / "level.toml"
    path.write_text(
        f"{LEVEL}entity = [{{ name = 'it', type = 'npc', movement = 'grid', {options} }}]"
    )
    return path


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("at = [70, 64]", "Move it to [72, 72]"),
        ("at = [72, 72], radius = 9", "Use a radius of 8 or less"),
        ("at = [24, 24]", "'it' starts on the same tile"),
        ("at = [72, 72], external = true", "Remove movement or external"),
    ],
)
def test_a_misfit_is_warned_of(tmp_path, options, words):
    (problem,) = problems(level(tmp_path, options))
    assert words in str(problem)


def test_a_body_of_one_tile_on_a_center_is_fine(tmp_path):
    assert problems(level(tmp_path, "at = [72, 72], radius = 8")) == []


def tiled_level(folder, movement, options=()):
    npc = (
        '<object id="{0}" name="n{0}" type="npc" x="{1}" y="72"><point/><properties>'
        f'<property name="movement" value="{movement}"/></properties></object>'
    )
    (folder / "map.tmx").write_text(
        '<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">'
        f'<objectgroup name="Things">{npc.format(1, 72)}{npc.format(2, 24)}</objectgroup></map>'
    )
    path = folder / "level.toml"
    path.write_text(f'tiled = {{ file = "map.tmx", properties = {list(options)} }}')
    return path


@pytest.mark.parametrize(("movement", "mentions"), [("grid", 1), ("hops", 1), ("random", 0)])
def test_in_tiled_movement_stays_the_games_own(tmp_path, movement, mentions):
    path = tiled_level(tmp_path, movement)
    npc = ow.load(path)["n1"]
    assert (npc.definition.movement, npc.props) == ("free", {"movement": movement})
    assert ['properties = ["movement"]' in p.fix for p in problems(path)] == [True] * mentions


def test_a_rule_makes_it_the_option(tmp_path):
    path = tiled_level(tmp_path, "grid", ["movement"])
    npc = ow.load(path)["n1"]
    assert (npc.definition.movement, npc.props, problems(path)) == ("grid", {}, [])


@pytest.mark.parametrize("options", [[], ["movement"]])
def test_random_movement_wanders_either_way(tmp_path, options):
    world = ow.load(tiled_level(tmp_path, "random", options))
    assert type(world["n1"].definition.behavior).__name__ == "Wander"


def test_tileds_types_offer_it():
    types = {each["name"]: each for each in tiled_types()}
    for name in ("player", "npc", "enemy"):
        (member,) = (member for member in types[name]["members"] if member["name"] == "movement")
        assert types[member["propertyType"]]["values"] == ["", "free", "grid"]
