"""`overworld diff` and `overworld merge` on think params."""

import json
import shutil
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from overworld.compare import think_diff, think_merge
from overworld.formats import thinkparam as think
from overworld.formats.thinkparam.files import other_files
from overworld.formats.thinkparam.param import content_of
from overworld.minds.mind import Mind
from overworld.view.diagrams.mind_diagram import two_minds_diagram

from support import real_file
from support.command_line import command_in
from support.think_rows import SPECIFIED, bnd4, dcx, des_param, des_row

NAMES = st.sampled_from(["", "guard", "a,b", "a-b", " a-b", "番兵", "=1", "null"])
VALUES = {
    "f": st.floats(width=32, allow_nan=False, allow_infinity=False),
    "i": st.integers(-(2**31), 2**31 - 1),
    "b": st.integers(-128, 127),
    "B": st.integers(0, 255),
    "H": st.integers(0, 65535),
}
CELL = st.one_of(
    st.tuples(st.just("name"), NAMES),
    *(st.tuples(st.just(name), VALUES[code]) for name, (code, *_) in SPECIFIED.items()),
)
ROW = st.lists(CELL, max_size=3).map(dict)
TABLE = st.lists(st.tuples(st.integers(0, 4), ROW), max_size=6)
BASE = {1: {"name": "guard"}, 2: {"name": "dog"}, 3: {}}


def param(rows):
    """Each row is an id, and the cells and the name in which it is not the usual one."""
    pairs = rows.items() if isinstance(rows, dict) else rows
    cells = ((id, dict(row)) for id, row in pairs)
    return des_param(*((id, row.pop("name", ""), des_row(**row)) for id, row in cells))


def contents(path):
    rows = think.read_table(Path(path)).by_key()
    return {key: (row.name, row.cells) for key, row in rows.items()}


def saved(folder, **files):
    for name, data in files.items():
        (folder / name).write_bytes(data if isinstance(data, bytes) else param(data))
    return [folder / name for name in files]


def archive(rows, **others):
    files = {"A": b"a", "NpcThinkParam": param(rows), "Z": b"z"} | others
    return dcx(bnd4({f"{name}.param": data for name, data in files.items() if data is not None}))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    saved(tmp_path, base=BASE)
    return command_in(tmp_path, monkeypatch, capsys)


@given(TABLE, TABLE)
def test_a_diff_laid_over_its_base_gives_the_mod(folder, old, new):
    base, mod = think_diff.read_both(*saved(folder, base=old, mod=new))
    (sheet,) = saved(folder, sheet=think.encoded(think_diff.patch(base, mod), Path("a.csv")))
    result, _ = think.with_rows(base, think.read_table(sheet, like=base, is_patch=True))
    (written,) = saved(folder, result=think.encoded(result, Path("a.param")))
    assert contents(written) == contents(mod.file)


@given(st.dictionaries(st.integers(0, 6), ROW, min_size=1), st.data())
def test_merging_edits_that_do_not_overlap_equals_making_both_in_either_order(folder, base, data):
    mods = [{id: dict(row) for id, row in base.items()} for _ in range(3)]
    for id in range(8):
        # One mod adds or removes the row, or else they share out some of its cells.
        own = mods[data.draw(st.integers(0, 1))], mods[2]
        is_whole = data.draw(st.integers(0, 3)) == 3
        for field, value in data.draw(ROW).items() if id in base and not is_whole else ():
            mods[data.draw(st.integers(0, 1))][id][field] = mods[2][id][field] = value
        if is_whole and id in base:
            del own[0][id], own[1][id]
        elif is_whole:
            own[0][id] = own[1][id] = data.draw(ROW)
    first, a, b, both = saved(folder, base=base, a=mods[0], b=mods[1], both=mods[2])
    one, other = (
        think_merge.merge(think.read_table(first), pair, Path("a.param"))
        for pair in ([a, b], [b, a])
    )
    assert (one.conflicts, one.files) == ([], other.files)
    assert contents(*saved(folder, result=one.files[Path("a.param")])) == contents(both)


def test_the_three_jobs_on_a_real_archive(command):
    shutil.copy(real_file("think/GameParam.parambnd.dcx"), "G.dcx")
    shutil.copy(real_file("think/names-ds1r.txt"), "names.txt")
    hollows = "--names names.txt --match Hollow --set 'eye_dist*=1.5'"
    noses = "--row 250000-250001 --set nose_dist=9"
    for target, edits in (("A", hollows), ("B", noses), ("both", f"{hollows} {noses}")):
        command(f"convert G.dcx {target}.dcx {edits}")
    status, out, _ = command("diff G.dcx A.dcx --names names.txt")
    assert (status, out[-1]) == (0, "50 values changed.")
    assert out[0] == "row 250000 'Hollow': eye_dist 30 -> 45 m  (sight 30 m -> 45 m)"
    assert command("merge G.dcx A.dcx B.dcx -o M.dcx")[0] == 0
    assert Path("M.dcx").read_bytes() == Path("both.dcx").read_bytes()


def test_a_real_table_equals_its_export():
    files = real_file("think/sdt/expected.csv"), real_file("think/sdt/gameparam.parambnd.dcx")
    assert think_diff.row_differences(*think_diff.read_both(*files)) == []


def test_a_diff_gives_both_units_and_keeps_renames_apart(command):
    saved(Path(), mod={1: {"name": "sentry", "SightTargetForgetTime": 90}, 3: {}, 4: {"name": "x"}})
    assert command("diff base mod")[:2] == (
        0,
        [
            "row 1 'sentry': SightTargetForgetTime 600 -> 90 frames  (forget 20 s -> 3 s)",
            *("", "row 4 'x': added", "", "row 2 'dog': removed"),
            *("", "row 1: Name 'guard' -> 'sentry'"),
            *("", "1 value changed, 1 added, 1 removed, 1 renamed."),
        ],
    )
    report = json.loads(command("diff base mod --json")[1][0])
    (change,) = report["changes"]
    assert (change["row"], change["before"], change["after"]) == (1, 600, 90)
    assert change["effective"] == {"key": "forget", "before": 20, "after": 3, "unit": "s"}
    assert [report[key][0]["row"] for key in ("added", "removed", "renames")] == [4, 2, 1]
    assert command("diff base base")[:2] == (0, ["No differences."])


def test_a_patch_holds_only_the_changed_cells(command):
    saved(Path(), mod={1: {"name": "guard", "eye_dist": 5}, 2: {"name": "dog", "nose_dist": 1}})
    command("diff base mod -o patch.csv")
    assert Path("patch.csv").read_text().split() == [
        *("ID,Name,eye_dist,nose_dist,Action", "1,,5,,", "2,,,1,", "3,,,,remove"),
    ]
    assert "row 3: removed" in command("convert patch.csv again.param --base base")[1]
    assert contents("again.param") == contents("mod")
    assert command("diff base patch.csv")[1] == command("diff base mod")[1]
    assert "Only a patch" in command("show patch.csv --game des")[2]


def test_what_an_export_leaves_out_is_not_compared(command):
    Path("mod.csv").write_text("ID,EYE_DIST,ear_dist\n1,20,0.1\n2,21,0.1\n3,20,0.1\n")
    _, out, err = command("diff mod.csv base")
    assert out == ["row 2 'dog': eye_dist 21 -> 20 m  (sight 21 m -> 20 m)", "", "1 value changed."]
    assert "mod.csv lacks 36 fields" in err


def test_an_export_of_a_few_rows_removes_none_but_a_whole_one_can(command):
    command("convert base few.csv --row 1")
    command("convert base most.csv --row 1,2")
    _, out, err = command("diff base few.csv -o patch.csv")
    assert (out[0], "lacks 2 rows" in err) == ("No differences.", True)
    assert "remove" not in Path("patch.csv").read_text()
    assert command("diff base most.csv")[1][0] == "row 3: removed"


def test_a_name_that_witchy_looked_up_is_no_rename(command):
    rows = '<row id="1" name="guard"/><row id="2" name="dog"/><row id="3" paramdexName="Rat"/>'
    fields = '<fields><field name="eye_dist" defaultValue="20"/></fields>'
    Path("a.xml").write_text(f"<param>{fields}<rows>{rows}</rows></param>")
    assert command("diff base a.xml")[1] == command("diff a.xml base")[1] == ["No differences."]


def test_a_nan_equals_itself_and_is_text_in_json(command):
    saved(Path(), mod=BASE | {3: {"eye_dist": float("nan")}})
    assert command("diff mod mod")[1] == ["No differences."]
    assert json.loads(command("diff base mod --json")[1][0])["changes"][0]["after"] == "nan"


def test_two_rows_are_drawn_on_one_scale(command):
    picture = two_minds_diagram(Mind(sight=10, smell=3), Mind(sight=20, smell=3), [], "", [])
    assert {"A: sight 10 m", "B: sight 20 m", "smell 3 m"} <= picture.labels.keys()
    assert picture.labels["B: sight 20 m"][1] < picture.labels["A: sight 10 m"][1]
    _, out, _ = command("diff base base --row 1 --against 2 -o two.png")
    assert (out[0], out[-1]) == ("row 1: Name 'guard' -> 'dog'", "Wrote two.png.")
    assert Image.open("two.png").width == picture.picture.width


def test_conflicts_are_listed_and_nothing_is_written_unless_one_mod_is_preferred(command):
    a = {1: {"name": "guard", "eye_dist": 5, "nose_dist": 2, "midDist": 3}, 3: {}}
    b = {1: {"name": "guard", "eye_dist": 6, "midDist": 3}, 3: {}}
    b[2] = {"name": "dog", "midDist": 5}
    saved(Path(), a=a, b=b, wanted=b | {1: b[1] | {"nose_dist": 2}})
    status, out, err = command("merge base a b -o m.param")
    assert (status, Path("m.param").exists(), "2 conflicts" in err) == (1, False, True)
    assert out == [
        "conflict: row 1 'guard': eye_dist was 20, and is 5 in a, 6 in b",
        "conflict: row 2 'dog': removed in a, changed in b",
    ]
    for prefer, wanted in (("a", "a"), ("B", "wanted")):
        assert command(f"merge base a b -o m.param --force --prefer {prefer}")[0] == 0
        assert contents("m.param") == contents(wanted)


def test_a_mod_that_is_an_export_removes_no_row(command):
    command("convert base a.csv --row 1")
    Path("b.csv").write_text("ID;eye_dist\n2;7,5\n")
    status, _, err = command("merge base a.csv b.csv -o m.param")
    assert (status, "the 2 that it lacks are kept" in err) == (0, True)
    assert Path("m.param").read_bytes() == param(BASE | {2: {"name": "dog", "eye_dist": 7.5}})


def test_names_never_stop_a_merge(command):
    a = {1: {"name": "sentry"}, 2: {"name": "hound"}, 3: {"name": "rat"}}
    saved(Path(), a=a, b={1: {"eye_dist": 5}, 2: {"name": "cur"}})
    for options, name in (("", "hound"), ("--prefer b", "cur")):
        status, _, err = command(f"merge base a b -o m.param --force {options}")
        assert (status, "give 1 of the rows different names" in err) == (0, True)
        saved(Path(), wanted={1: {"name": "sentry", "eye_dist": 5}, 2: {"name": name}})
        assert contents("m.param") == contents("wanted")


def others_in(name):
    return {key: it.data for key, it in other_files(think.read_table(Path(name))).items()}


def test_other_tables_come_from_the_side_that_changed_them(command):
    a, b = archive(BASE, A=b"a longer table than before"), archive(BASE, Z=b"y", New=b"n")
    saved(Path(), base=archive(BASE), a=a, b=b)
    assert command("diff base b")[1][:2] == ["Z.param: changed", "New.param: added"]
    for pair in ("a b", "b a"):
        status, _, err = command(f"merge base {pair} -o m.dcx --force")
        assert (status, "A.param is taken from a" in err) == (0, True)
        assert others_in("m.dcx") == others_in("b") | {"A.param": b"a longer table than before"}
    assert "a: its changes to A.param are left out" in command("merge base a b -o m.param")[2]


def test_a_table_that_was_only_saved_anew_gives_way(command):
    resaved, edited = param({3: {}, 2: {}, 1: {}}), param(BASE | {3: {"eye_dist": 1}})
    stock, lone = param(BASE), param({1: {"name": "a long name"}})
    saved(Path(), base=archive(BASE, A=stock, Z=lone), a=archive(BASE, A=resaved, Z=param({1: {}})))
    saved(Path(), b=archive(BASE, A=edited, Z=param({1: {"goalID_ToFind": 1}})))
    _, out, err = command("diff base a")
    assert (out, "2 other tables differ only in row names" in err) == (["No differences."], True)
    for pair in ("a b", "b a", "a b --prefer a"):
        status, _, err = command(f"merge base {pair} -o m.dcx --force")
        assert (status, others_in("m.dcx")) == (0, others_in("b"))
        assert "a: its row names and order in A.param and 1 more give way" in err


def test_every_value_of_a_real_table_counts_as_its_content():
    for name in ("think/GameParam.parambnd.dcx", "think/sdt/gameparam.parambnd.dcx"):
        for file in other_files(think.read_table(real_file(name))).values():
            is_wide = file.data[0x2D] & 4
            (first,) = struct.unpack_from("<I", file.data, 0x48 if is_wide else 0x34)
            edited = bytearray(file.data)
            edited[first] ^= 1
            content = content_of(file.data)
            assert content not in (file.data, content_of(bytes(edited))), file.path


def test_one_mod_adds_a_file_and_the_other_removes_one(command):
    saved(Path(), base=archive(BASE), a=archive(BASE, N=b"n"), b=archive(BASE, Z=None))
    assert command("merge base a b -o m.dcx")[0] == 0
    assert others_in("m.dcx") == {"A.param": b"a", "N.param": b"n"}


def test_files_that_a_lone_base_cannot_judge_are_not_dropped_in_silence(command):
    saved(Path(), a=archive(BASE))
    assert "a: its other files are left out" in command("merge base a base -o m.param")[2]


def test_another_table_that_both_changed_is_a_conflict(command):
    saved(Path(), base=archive(BASE), a=archive(BASE, Z=b"1"), b=archive(BASE, Z=b"2"))
    status, out, _ = command("merge base a b -o m.dcx")
    assert (status, out[0].split(":")[:2]) == (1, ["conflict", " Z.param"])
    assert command("merge base a b -o m.dcx --prefer b")[0] == 0
    assert others_in("m.dcx")["Z.param"] == b"2"


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("diff base er.csv", 1, "from Elden Ring, not Demon's Souls"),
        ("merge base base er.csv -o m.csv", 1, "from Elden Ring, not Demon's Souls"),
        ("diff base level.toml", 1, "this is a level"),
        ("diff base missing", 1, "no such file"),
        ("diff base base -o m.png", 2, "--row"),
        ("diff base base -o m.txt", 2, ".csv"),
        ("diff base base --against 1", 2, "--row"),
        ("diff base base -o er.csv", 1, "--force"),
        ("diff level.toml level.toml --row 1", 2, "only for think params"),
        ("merge level.toml level.toml level.toml -o m.toml", 1, "only think params and entity"),
        ("merge base base base -o base", 1, "--force"),
        ("merge base base base -o m.toml", 1, "End the name in"),
        ("merge base base base -o m.dcx", 1, "none of the three files is one"),
        ("merge plain more other -o m.dcx", 1, "has the id 3, as another"),
        ("diff odd.csv base", 1, "this is a patch"),
        ("convert gap.csv m.param --base base", 1, "gap.csv:2: eye_dist: expected a number"),
        ("convert odd.csv m.param --base base", 1, "odd.csv:2: unknown action 'remov'"),
    ],
)
def test_refusals_say_what_to_do(line, status, message, command):
    Path("er.csv").write_text("ID,searchEye_dist\n1,1\n")
    Path("odd.csv").write_text("ID,action\n1,remov\n")
    Path("level.toml").write_text("size = [3, 3]")
    saved(Path(), plain=archive(BASE), more=archive(BASE, N=b"n"), other=archive(BASE, M=b"m"))
    Path("gap.csv").write_text("ID,eye_dist,nose_dist\n1,,2\n")
    ended, _, err = command(line)
    assert (ended, list(Path().glob("m.*"))) == (status, [])
    assert message in err
