"""`overworld convert` on many rows at once."""

import csv
import shutil
import struct
import tomllib
from pathlib import Path

import pytest

from overworld.formats import thinkparam as think
from overworld.formats.thinkparam.files import other_files

from support import real_file
from support.command_line import command_in
from support.think_rows import des_param, des_row

ROWS = [
    (10, "Guard", des_row(eye_dist=0.1, ear_angX=25)),
    (11, "guard dog", des_row(eye_dist=30, ear_angX=15)),
    (20, "射手", des_row(eye_dist=30, ear_angX=1)),
    (20, "twin", des_row()),
]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.param").write_bytes(des_param(*ROWS))
    (tmp_path / "names.txt").write_text("10 Sentry\n20 Archer\n")
    return command_in(tmp_path, monkeypatch, capsys)


def column(name, file="b.param"):
    return [row.cells[name] for row in think.read_table(Path(file)).rows]


def test_hollows_see_half_as_far_again_and_no_other_byte_changes(command):
    shutil.copy(real_file("think/GameParam.parambnd.dcx"), "G.dcx.bak")
    names = Path(shutil.copy(real_file("think/names-ds1r.txt"), "."))
    status, out, _ = command(
        f"convert G.dcx.bak M.dcx --names {names} --match Hollow --set 'eye_dist*=1.5'"
    )
    assert (status, out[-1]) == (0, "Wrote M.dcx: 476 rows of Dark Souls, 50 changed.")

    lines = names.read_text("utf-8").splitlines()
    hollows = {int(line.split()[0]) for line in lines if "Hollow" in line}
    wanted = bytearray(real_file("think/NpcThinkParam.param").read_bytes())
    for id, at, _ in struct.iter_unpack("<iII", wanted[0x30 : 0x30 + 12 * 476]):
        if id in hollows:
            (sight,) = struct.unpack_from("<H", wanted, at + 48)
            struct.pack_into("<H", wanted, at + 48, (3 * sight + 1) // 2)
    old, new = (think.read_table(Path(name)) for name in ("G.dcx.bak", "M.dcx"))
    assert len(hollows) == 50
    assert think.encoded(new, Path("a.param")) == wanted
    assert other_files(new) == other_files(old)


@pytest.mark.parametrize(
    ("picks", "picked"),
    [
        ("--row 20", "0010"),
        ("--row 10,20", "1010"),
        ("--row 11-20", "0111"),
        ("--row=-5..10,11", "1100"),
        ("--row all", "1111"),
        ("--match GUARD", "1100"),
        ("--match 'd\N{IDEOGRAPHIC SPACE}d'", "0100"),
        ("--match 射", "0010"),
        ("--names names.txt --match archer", "0011"),
        ("--names names.txt --match guard", "1100"),
        ("--where eye_dist=0.1", "1000"),
        ("--where 'EyeDist != 30'", "1001"),
        ("--where 'eye_dist>=30' --where 'ear_angX<15'", "0010"),
        ("--row 11-99 --match guard", "0100"),
    ],
)
def test_rows_are_picked(picks, picked, command):
    assert command(f"convert a.param b.param {picks} --set nose_dist=1")[0] == 0
    assert column("nose_dist") == list(map(int, picked))
    assert [row.name for row in think.read_table(Path("b.param")).rows] == [r[1] for r in ROWS]


@pytest.mark.parametrize(
    ("edits", "values"),
    [
        ("--set ear_angX*=1.1", [28, 17, 1, 99]),
        ("--set ear_angX+=0,5", [26, 16, 2, 91]),
        ("--set ear_angX-=1 --set ear_angX*=2", [48, 28, 0, 178]),
        ("--set ear_angX+=1 --row 11 --set ear_angX=7", [26, 7, 2, 91]),
    ],
)
def test_arithmetic_is_done_in_order_and_halves_go_up(edits, values, command):
    assert command(f"convert a.param b.param --row all {edits}")[0] == 0
    assert column("ear_angX") == values


def test_rounding_is_said_and_floats_are_not_rounded(command):
    line = "--names names.txt --row 10,20 --set ear_angX*=1.1 --set eye_dist*=3"
    _, out, err = command(f"convert a.param b.param {line}")
    assert out[0] == "row 10 'Sentry': eye_dist 0.1 -> 0.3 m  (sight 0.1 m -> 0.3 m)"
    assert out[1].startswith("row 10 'Sentry': ear_angX 25 -> 28 degrees")
    assert out[1].endswith("rounded from 27.5")
    assert "row 20: ear_angX stays 1, rounded from 1.1" in out
    assert "2 results rounded" in err


def test_a_copy_takes_the_edits_and_can_be_picked_after(command):
    line = "--row 11 --copy-to 15 --set Name=big --set eye_dist*=2 --row 15-19 --set nose_dist=4"
    status, out, _ = command(f"convert a.param b.param {line} --row 11 --copy-to 99")
    assert (status, out[-1]) == (0, "Wrote b.param: 6 rows of Demon's Souls, 2 changed.")
    big = 15, "big", des_row(eye_dist=60, ear_angX=15, nose_dist=4)
    Path("c.param").write_bytes(des_param(*ROWS[:2], big, *ROWS[2:], (99, *ROWS[1][1:])))
    assert think.read_table(Path("b.param")).rows == think.read_table(Path("c.param")).rows


def test_a_dry_run_tells_all_and_writes_nothing(command):
    line = "convert a.param a.param --match guard --set eye_dist+=1"
    status, out, _ = command(f"{line} --dry-run")
    assert (status, Path("a.param").read_bytes()) == (0, des_param(*ROWS))
    assert out[-1] == "Would write a.param: 4 rows of Demon's Souls, 2 changed."
    assert command(f"{line} --force")[1][:-1] == out[:-1]


def test_picked_rows_can_be_written_alone(command):
    command("convert a.param b.csv --names names.txt --match archer")
    with Path("b.csv").open(encoding="utf-8") as stream:
        assert [row["Name"] for row in csv.DictReader(stream)] == ["射手", "twin"]
    command("convert a.param b.toml --match guard")
    assert list(tomllib.loads(Path("b.toml").read_text("utf-8"))["kinds"]) == ["row_10", "row_11"]


def test_show_gives_the_listed_names(command):
    _, out, _ = command("show a.param --names names.txt")
    assert [line.split()[-1] for line in out[3:]] == ["Sentry", "dog", "Archer", "Archer"]


def test_another_games_names_get_a_note(command):
    Path("names.txt").write_text("10 Rat\n")
    assert "names only 1 of 4 rows" in command("show a.param --names names.txt")[2]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--row all --set ear_angX*=3", 1, "row 20: ear_angX: 270 cannot be stored"),
        ("--row all --set ear_angX-=2", 1, "row 20: ear_angX: -1 cannot be stored"),
        ("--row 11 --set eye_dist*=1e38", 1, "does not fit a 32-bit float"),
        ("--row 11 --set ear_angX*=1e300", 1, "cannot be stored"),
        ("--row 11 --set eye_dist*=nan", 1, "not a finite number"),
        ("--row 11 --set eye_dist*=50%", 1, "expected a number"),
        ("--row 11 --set Name+=x", 1, "only on a number"),
        ("--row 11 --set eye_dist*=2 --set eye_dist=3", 2, "set to both '*=2' and '3'"),
        ("--match hollow --set eye_dist=1", 1, "no row has 'hollow' in its name. The games"),
        ("--match '' --set eye_dist=1", 2, "--row all"),
        ("--match a --match b --set eye_dist=1", 2, "no --set follows --match 'a'"),
        ("--row 12-19 --set eye_dist=1", 1, "no row has an id of 12 to 19"),
        ("--row 19-12 --set eye_dist=1", 2, "lower id"),
        ("--row 10,12 --set eye_dist=1", 1, "no row 12"),
        ("--row ten --set eye_dist=1", 2, "not a row's id"),
        ("--where eye_dist --set eye_dist=1", 2, "in quotes"),
        ("--where eye_dst=1 --set eye_dist=1", 1, "Did you mean 'eye_dist'"),
        ("--row 10 --copy-to 11", 1, "a row 11 already"),
        ("--row 10 --copy-to 9999999999", 2, "not a row's id"),
        ("--row 10 --copy-to 1 --copy-to 2", 2, "each copy"),
        ("--match guard --copy-to 5", 2, "2 rows are picked"),
    ],
)
def test_a_refused_edit_writes_nothing(line, status, message, command):
    ended, out, err = command(f"convert a.param b.param {line}")
    assert (ended, out, Path("b.param").exists()) == (status, [], False)
    assert message in " ".join(err.split())
