"""Rows in levels, and `overworld convert`."""

import math
import re
import subprocess
import sys
import tomllib

import pytest

import overworld as ow
from overworld import cli
from overworld.formats import thinkparam as think
from overworld.world.replay import Recorder, Start, read_replay

from support import real_file, run
from support.think_rows import des_param, des_row

NAME = 'a "\x1b[2J\x7f\\'
ROWS = (10, NAME, des_row()), (20, "archer", des_row(eye_dist=30, eye_angY=50))


@pytest.fixture
def param(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "think.param").write_bytes(des_param(*ROWS))
    return tmp_path / "think.param"


@pytest.fixture
def convert(param, monkeypatch, capsys):
    def convert(line):
        monkeypatch.setattr(sys, "argv", ["overworld", "convert", *line.split()])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return convert


def test_a_level_takes_rows_in_its_own_units_under_its_own_keys(param, monkeypatch):
    level = param.with_name("level.toml")
    level.write_text("""
        tile_size = 32
        kinds.guard = { type = "enemy", mind = { from = "think.param", row = 10, fps = 60 } }
        entity = [
            { kind = "guard", at = [50, 50] },
            { kind = "guard", at = [90, 50], mind = { sight = 100 } },
            { kind = "guard", at = [130, 50], mind = { row = 20, eye_angle = "half", smell = 7 } },
        ]
    """)
    monkeypatch.chdir(param.parent.parent)
    world = ow.load(level)
    world.spawn(type="enemy", at=(50, 90), mind={"from": "think.param", "row": 20})
    minds = [entity.definition.mind for entity in world.entities]
    assert [(mind.sight, mind.sight_angle, mind.forget, mind.smell) for mind in minds] == [
        (20 * 32, 120, 10, 0),
        (100, 120, 10, 0),
        (30 * 32, 100, 10, 7),
        (30 * 32, 50, 20, 0),
    ]
    run(world, 30)
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before


@pytest.mark.parametrize(
    ("mind", "message"),
    [
        ({"from": "think.param", "row": 11}, "no row 11. The nearest ids are 10, 20"),
        ({"from": "thnk.param", "row": 10}, "Did you mean 'think.param'"),
        ({"from": "think.param"}, "row is missing"),
        ({"row": 10}, "from is missing"),
        ({"from": "think.param", "row": 10, "sigth": 1}, "Did you mean 'sight'"),
        ({"from": "think.param", "row": 10, "game": "er"}, "from Demon's Souls"),
    ],
)
def test_a_bad_source_names_its_entity(mind, message, param):
    guard = {"type": "enemy", "at": (1, 1), "mind": mind}
    with pytest.raises(ow.OverworldError, match=f"entity 'g': mind.*{message}"):
        ow.World(entities=[{"name": "g", **guard}])
    with pytest.raises(ow.OverworldError, match=f"entity 'g': mind.*{message}"):
        ow.World().spawn("g", **guard)


def test_odd_values_warn_and_run_and_a_changed_file_is_read_again(param):
    guard = {"name": "g", "type": "enemy", "at": (1, 1), "mind": {"from": param, "row": 10}}
    assert ow.World(entities=[guard])["g"].definition.mind.sight == 20
    odd = des_row(eye_dist=-3, nose_dist=math.nan, eye_angY=500, goalAction_ToFind=77)
    param.write_bytes(des_param((10, "", odd)))
    with pytest.warns(ow.OverworldWarning) as warned:
        mind = ow.World(entities=[guard])["g"].definition.mind
    assert (mind.sight, mind.smell, mind.sight_angle, mind.found_action) == (0, 0, 360, "nothing")
    assert len(warned) == 3


def test_an_export_that_hides_its_units_needs_its_game(param):
    param.with_name("few.csv").write_text("ID,ear_dist\n1,200\n")
    world, mind = ow.World(), {"from": "few.csv", "row": 1}
    with pytest.raises(ow.OverworldError, match="Name the game"):
        world.spawn(type="enemy", at=(1, 1), mind=mind)
    guard = world.spawn(type="enemy", at=(1, 1), mind={**mind, "game": "DS1R"})
    assert guard.definition.mind.hearing_bonus == 2


@pytest.mark.parametrize("name", ["NpcThinkParam.param", "des/NpcThinkParam.param"])
def test_every_real_row_runs_in_the_arena(name):
    table = think.read_table(real_file(f"think/{name}"))
    for row in table.rows:
        world = ow.World(**think.arena(table, row).tables)
        guard, cells = world["guard"], row.cells
        x, y = guard.pos
        world.player.pos = (x - 3, y)
        events = run(world, 20)
        senses = max(cells["eye_dist"], cells["nose_dist"]) >= 3
        alerts = [event.new for event in events if event.kind == "alert_changed"]
        assert ("found" in alerts) == (senses and cells["backhomeDist"] > 3), row.id
        assert math.dist(guard.pos, (x, y)) <= cells["maxBackhomeDist"] + 1e-6, row.id


def test_set_writes_a_copy_and_tells_both_units(convert, param):
    status, out, err = convert("think.param new.param --row 20 --set SightTargetForgetTime=90")
    assert status == 0
    assert "row 20: SightTargetForgetTime 600 -> 90 frames  (forget 20 s -> 3 s)" in out
    assert "scripts are not run" in err
    assert "unconfirmed" in err
    edited = des_row(eye_dist=30, eye_angY=50, SightTargetForgetTime=90)
    assert param.with_name("new.param").read_bytes() == des_param(ROWS[0], (20, "archer", edited))
    assert param.read_bytes() == des_param(*ROWS)


def test_a_csv_goes_out_and_comes_back_edited(convert, param):
    assert convert("think.param t.csv --bom")[0] == 0
    sheet = param.with_name("t.csv")
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfID,Name,logicId,")
    sheet.write_bytes(sheet.read_bytes().replace(b",30,120,50,", b",12,120,50,"))
    _, out, _ = convert("t.csv new.param --base think.param")
    assert out.splitlines() == [
        "row 20: eye_dist 30 -> 12 m  (sight 30 m -> 12 m)",
        "Wrote new.param: 2 rows of Demon's Souls, 1 changed.",
    ]


def test_toml_kinds_make_the_same_minds_as_the_rows(convert, param):
    assert convert("think.param all.toml --fps 60")[0] == 0
    world = ow.load("all.toml")
    written = world.spawn(kind="row_10", at=(1, 1))
    direct = world.spawn(type="enemy", at=(3, 1), mind={"from": param, "row": 10, "fps": 60})
    assert written.definition.mind == direct.definition.mind
    assert written.props == {"row": 10, "row_name": NAME}
    assert convert("think.param one.toml --row 20")[0] == 0
    assert list(tomllib.loads(param.with_name("one.toml").read_text())["kinds"]) == ["row_20"]
    assert ow.load("one.toml")["guard"].definition.mind.sight == 30


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("think.param think.param --row 10 --set eye_dist=1", 1, "--force"),
        ("think.param think.param --force --row 10 --set ear_angX=300", 1, "0 to 255"),
        ("think.param a.dcx", 1, "no .dcx archive"),
        ("think.param a.png", 1, "End the name in"),
        ("think.param a.param --set eye_dist=1", 2, "--row"),
        ("think.param a.param --row 10", 2, "--set"),
        ("think.param a.toml --fps 0", 2, "--fps"),
    ],
)
def test_a_refused_conversion_writes_nothing(line, status, message, convert, param):
    ended, _, err = convert(line)
    assert ended == status
    assert message in err
    assert [path.read_bytes() for path in param.parent.iterdir()] == [des_param(*ROWS)]


def test_converting_loads_no_kernels(param):
    command = [sys.executable, "-X", "importtime", "-m", "overworld", "convert", param, "a.toml"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "thinkparam" in done.stderr
    assert "overworld.kernels" not in done.stderr


def edited(path, *replacements):
    text = path.read_text("utf-8")
    for old, new in replacements:
        text, count = re.subn(f"^{old}.*", new, text, count=1, flags=re.MULTILINE)
        assert count
    path.write_text(text, "utf-8")


@pytest.mark.parametrize("name", ["think/NpcThinkParam.param", "think/des/NpcThinkParam.param"])
def test_an_unedited_toml_comes_back_byte_for_byte(name, convert, param):
    param.write_bytes(real_file(name).read_bytes())
    assert convert("think.param all.toml --fps 60 --eye-angle half")[0] == 0
    assert convert("all.toml back.param --base think.param")[0] == 0
    assert param.with_name("back.param").read_bytes() == param.read_bytes()


def test_edited_keys_go_back_in_the_games_units(convert, param):
    param.write_bytes(real_file("think/NpcThinkParam.param").read_bytes())
    convert("think.param one.toml --row 0 --fps 60")
    edited(
        param.with_name("one.toml"),
        ("hearing_bonus =", "hearing_bonus = 0.07"),
        ("forget =", 'forget = "90f"'),
        ("hearing_angle =", "hearing_angle = 100"),
        ("found_action =", 'found_action = "run"'),
        ("break_attack =", "break_attack = false"),
        ("far =", "far = 0"),
        ("type =", 'type = "enemy"\nspeed = 9'),
    )
    status, _, notes = convert("one.toml back.param --base think.param")
    assert (status, "speed: this is not written" in notes) == (0, True)
    old, new = (think.read_table(path).rows for path in (param, param.with_name("back.param")))
    assert new[1:] == old[1:]
    assert dict(new[0].cells.items() - old[0].cells.items()) == {
        "ear_dist": 7,
        "SightTargetForgetTime": 90,
        "ear_angY": 50,
        "goalAction_ToFind": 3,
        "idAttackCannotMove": -1,
        "farDist": 0,
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sight =", "sihgt = 3", "Did you mean 'sight'"),
        ("hearing =", "hearing = 9", "no field of the table holds this"),
        ("leash =", "leash = false", "maxBackhomeDist holds only a number"),
        ("attack_cost =", "attack_cost = 300", "from 0 to 255"),
        (r"\[kinds.row_10\]", "[kinds.row_11]", "no row for the kind 'row_11'"),
        ("kept =", 'kept = { game = "ds1" }', "not from Demon's Souls"),
        ("kept =", "", "not converted from think params"),
    ],
)
def test_a_toml_edit_that_the_table_cannot_hold_is_refused(old, new, message, convert, param):
    convert("think.param all.toml")
    edited(param.with_name("all.toml"), (old, new))
    status, _, error = convert("all.toml back.param --base think.param")
    assert (status, param.with_name("back.param").exists()) == (1, False)
    assert message in error


def test_a_toml_needs_its_table_and_its_own_settings(convert):
    convert("think.param all.toml")
    assert "--base" in convert("all.toml back.csv")[2]
    assert convert("all.toml back.csv --base think.param --fps 60")[0] == 2


def test_a_name_that_the_game_cannot_store_costs_nothing_else(convert, param):
    sheet = "ID,Name,eye_dist\n10,Zoë ガ,7\n20,궁수,8\n"
    param.with_name("names.csv").write_text(sheet, "utf-8")
    status, _, notes = convert("names.csv new.param --base think.param")
    rows = think.read_table(param.with_name("new.param")).rows
    assert [(row.name, row.cells["eye_dist"]) for row in rows] == [("Zoe ガ", 7), ("archer", 8)]
    assert (status, notes.count("cannot store")) == (0, 2)


def test_the_real_english_names_can_be_applied(convert, param):
    param.write_bytes(real_file("think/des/NpcThinkParam.param").read_bytes())
    param.with_name("en.csv").write_bytes(real_file("think/des/row-names-english.csv").read_bytes())
    assert convert("en.csv new.param --base think.param")[0] == 0
    old, new = map(think.read_table, (param, param.with_name("new.param")))
    assert new.row(808001).name == "Bjorn Grum (for fighting flying dragons)"
    assert [row.cells for row in new.rows] == [row.cells for row in old.rows]


@pytest.mark.parametrize(
    ("sight", "smell", "leash"), [(20, 0, 75), (40, 0, 9999), (30, 200, 500), (99999, 0, 20)]
)
def test_the_arena_fits_the_row(tmp_path, sight, smell, leash):
    cells = {"eye_dist": sight, "nose_dist": smell, "maxBackhomeDist": leash, "backhomeDist": leash}
    path = tmp_path / "one.csv"
    path.write_text(f"ID,{','.join(cells)}\n1,{','.join(map(str, cells.values()))}\n")
    world = ow.World(**think.arena(path).tables)
    assert not [event for event in run(world, 20) if event.kind == "alert_changed"]
    x, y = world["guard"].pos
    assert (x, y) == (34.5, 14.5)  # As in release 0.1.0, whose programs and saves count on it.
    assert leash == 9999 or world["guard"].can_walk_to((x - leash - 1, y))


@pytest.mark.filterwarnings("error")
def test_a_chase_saved_in_the_smallest_hall_goes_on_in_a_fitted_one(tmp_path):
    (path := tmp_path / "one.csv").write_text("ID,eye_dist,maxBackhomeDist\n1,20,75\n")
    small, world = (ow.World(**think.arena(path, fitted=it).tables) for it in (False, True))
    small.player.pos = (20, 14.5)
    run(small, 60)
    world.restore(small.snapshot())
    assert world.size[0] > small.size[0]
    assert world["guard"].pos == small["guard"].pos != (34.5, 14.5)
    assert world["guard"].alert == small["guard"].alert != "idle"


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
def test_a_replay_keeps_the_arena_that_it_was_recorded_in(tmp_path):
    (path := tmp_path / "one.csv").write_text("ID,eye_dist\n1,100\n")
    Recorder(Start(str(path))).replay().save(file := tmp_path / "run.replay")
    today = file.read_text()
    for text, gap in ((today, 102), (today.replace(',"fitted":true', ""), 32)):
        file.write_text(text)
        with read_replay(file).unpacked() as start:
            world = start.begin()
        assert world["guard"].distance_to(world.player) == gap
