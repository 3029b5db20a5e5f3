"""The game's names for its numbers. The pairs are from the Internal Docs' "Enums and IDs"."""

import pytest
from typer.testing import CliRunner

import overworld as ow
from overworld import checks, cli
from overworld.formats.entitydata import ids, read_records
from overworld.formats.entitydata.writing import convert

from support.entitydata_lines import line, object_line, write_map

LINES = {
    "foe": line({0: "Enemy", 9: 44}, battle=[9, 0], vectors=[(1, -1, 0)]),
    "prize": object_line("Item", {6: 9, 9: 0}, data=[2, -1, 0]),
    "door": object_line("DoorOtherMap", {6: 19, 9: -1}, data=[0], vectors=[(0, 0, 0)] * 3),
}


@pytest.fixture
def level(tmp_path):
    convert(write_map(tmp_path, LINES), path := tmp_path / "0.toml")
    return path


def edit(path, *pairs):
    text = path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("catalog", "last"),
    [
        (ids.SPRITES, (406, "Roy")),
        (ids.ENEMIES, (115, "HoloLeif")),
        (ids.ITEMS, (186, "MoneyBig")),
        (ids.MEDALS, (90, "HelperBoost")),
        (ids.MAPS, (245, "GiantLairBeforeBoss2")),
    ],
)
def test_each_name_leads_to_its_own_number(catalog, last):
    assert (len(catalog.names) - 1, catalog.names[-1]) == last
    assert [*map(catalog.number_of, catalog.names)] == [*range(len(catalog.names))]


def test_an_english_name_that_two_share_names_neither():
    assert ids.ENEMIES.number_of("Ancient Key") is None


def test_a_converted_level_has_names_beside_its_numbers(level):
    rows = level.read_text("utf-8").splitlines()
    assert 'battle = ["9", "0"]  # Seedling, CordycepsAnt (Zombiant)' in rows
    assert 'gives = { item = "medal:0" }  # HPPlus' in rows
    assert 'to = "0.toml"  # TestRoom' in rows


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
def test_names_run_and_convert_as_their_numbers(level):
    edit(
        level,
        ('["9", "0"]', '["holo_leif", "Zombiant"]'),
        ('"44"', '"FlyTrap"'),
        ("item:1", "item:Spicy Berry"),
        ("medal:0", "medal:HelperBoost"),
        ('"0.toml"', '"NearSnakemouth"'),
    )
    world = ow.load(level)
    foe = world["foe"].definition
    assert (foe.battle, foe.appearance.sprite, foe.drops[0].item) == (("115", "0"), "77", "item:2")
    assert world["door"].definition.to == "1.toml"
    convert(level, out := level.parent / "out" / "0.bytes")
    foe, prize, door = read_records(out).records
    assert (foe.battle_ids.used, foe.anim_id, foe.vectors.used[0].x) == ((115, 0), 77, 2)
    assert (prize.anim_id, door.data.used[0]) == (90, 1)


def test_a_misspelt_name_is_reported_with_the_right_one(level):
    edit(level, ('"44"', '"Seedlng"'))
    with pytest.raises(ow.OverworldError, match=r"no sprite named 'Seedlng'.*'Seedling'"):
        convert(level, level.parent / "out" / "0.bytes")
    assert any("Seedlng" in it.problem.cause for it in checks.check([level]).findings)


def test_names_capture_nothing_in_other_levels(level):
    edit(level, ('"44"', '"Seedling"'), (", edition = 2", ""))
    assert ow.load(level)["foe"].definition.appearance.sprite == "Seedling"


def test_a_file_with_a_maps_name_wins(level):
    edit(level, ('"0.toml"', '"TestRoom.toml"'))
    level.with_name("TestRoom.toml").write_text("format = 1")
    assert ow.load(level)["door"].definition.to == "TestRoom.toml"


@pytest.mark.parametrize("suffix", [".bytes", ".toml"])
def test_show_gives_the_names(level, suffix):
    shown = CliRunner().invoke(cli.app, ["show", str(level.with_suffix(suffix))]).output
    rows = [" ".join(row.split()) for row in shown.splitlines()]
    assert "foe 44 Seedling 9 Seedling, 0 CordycepsAnt (Zombiant) 1 HoneyDrop" in rows
    assert {"prize 0 HPPlus", "door 0 TestRoom", "map: TestRoom"} <= set(rows)
