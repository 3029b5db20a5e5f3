"""The later games: Sekiro's own files, and typed exports."""

import struct
from dataclasses import replace
from pathlib import Path

import pytest

import overworld as ow
from overworld.checks import check
from overworld.formats import thinkparam as think
from overworld.formats.thinkparam import archives, games
from overworld.formats.thinkparam.binders import Binder
from overworld.formats.thinkparam.files import other_files
from overworld.formats.thinkparam.name_lists import read_names

from support import real_file, run
from support.think_rows import bnd4, dcx, des_param, des_row, sekiro_param, sekiro_row

SEKIRO = "think/sdt/gameparam.parambnd.dcx"
STOCK = ["think/GameParam.parambnd.dcx", "think/des/gameparamna.parambnd.dcx", SEKIRO]


@pytest.fixture
def saved(tmp_path):
    def saved(data, name="a.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return saved


@pytest.fixture(scope="module")
def sekiro():
    return think.read_table(real_file(SEKIRO))


def test_sekiro_converts_to_an_editors_export_of_it(sekiro):
    header, *rows = real_file("think/sdt/expected.csv").read_text().splitlines()
    assert len(rows) == 771
    # The editor ends only its header with a comma.
    assert think.encoded(sekiro, Path("a.csv")).decode().splitlines() == [header[:-1], *rows]


def test_sekiro_comes_back_byte_for_byte(sekiro):
    sheet = think.read_table(real_file("think/sdt/expected.csv"))
    edited, changes = think.with_rows(sekiro, sheet)
    assert changes == []
    assert think.encoded(edited, Path("a.dcx")) == real_file(SEKIRO).read_bytes()


def test_every_sekiro_row_runs_and_notices_by_its_own_senses(sekiro):
    for row in sekiro.rows:
        world = ow.World(size=(9, 3), player={"at": (6.0, 1.5)})
        mind = think.mind_of(sekiro, row)
        guard = world.spawn(type="enemy", at=(1.5, 1.5), facing="right", mind=mind)
        run(world, 3)
        reach = max(row.cells["eye_dist_normal"], row.cells["nose_dist"])
        assert (guard.alert != "idle") == (reach > 4.5), row.id


def test_sekiros_archive_takes_more_rows_and_fewer(sekiro, saved):
    rows = (*sekiro.rows[5:], replace(sekiro.rows[0], id=99_999_999, name="新", slot=None))
    data = think.encoded(replace(sekiro, rows=rows), Path("a.parambnd"))
    again = think.read_table(saved(data, "a.parambnd"))
    assert [(r.id, r.name, r.cells) for r in again.rows] == [(r.id, r.name, r.cells) for r in rows]
    assert other_files(again) == other_files(sekiro)


@pytest.mark.parametrize("count", [1, 2])
def test_a_sekiro_edit_changes_only_its_own_bytes(count, saved):
    rows = [(id, "武士", sekiro_row()) for id in range(count)]
    table = think.read_table(saved(sekiro_param(*rows), "a.param"))
    assert think.mind_of(table, table.row(0))["sight_angle"] == 90
    table, _ = think.with_cells(table, 0, [("eye_dist_normal", "9"), ("eye_dist_perceive", "9")])
    assert think.encoded(table, Path("a.param")) == sekiro_param(
        (0, "武士", sekiro_row(9)), *rows[1:]
    )


@pytest.mark.parametrize("bands", [(0, 0, 0, 0), (1.5, 3.5, 10, 20)])
def test_dark_souls_3_is_not_taken_for_sekiro_though_their_rows_are_as_long(bands, saved):
    path = saved(sekiro_param(*[(1, "", struct.pack("<8x4f148x", *bands))] * 2), "a.param")
    with pytest.raises(ow.OverworldError, match=r"Dark Souls III.*CSV.*sdt"):
        think.read_table(path)
    assert think.read_table(path, "sdt").game is games.SDT


def test_sekiros_three_cones_are_offered_for_eye_dist(saved):
    table = think.read_table(saved(sekiro_param((1, "", sekiro_row())), "a.param"))
    with pytest.raises(ow.OverworldError, match="eye_dist_perceive, eye_dist_normal, eye_dist_ar"):
        table.column("eye_dist")


def test_other_files_are_replaced_by_longer_and_shorter_ones(saved):
    table = sekiro_param((1, "", sekiro_row()))
    files = {"A.param": b"a" * 40, "B.param": b"", "NpcThinkParam.param": table, "Z.param": b"z"}
    read = think.read_table(saved(dcx(bnd4(files)), "a.dcx"))
    new = {"A.param": b"x" * 8, "B.param": b"y" * 32, "Z.param": b"w" * 17}
    others = other_files(think.read_table(saved(bnd4(files | new), "b.parambnd")))
    written = think.read_table(saved(think.encoded(read, Path("a.parambnd"), others=others), "c"))
    assert {name: it.data for name, it in other_files(written).items()} == new
    assert written.rows == read.rows


@pytest.mark.parametrize("name", STOCK)
def test_a_real_archive_that_loses_a_file_and_regains_it_is_as_it_was(name):
    """So the header, the order of files and Sekiro's hash table are laid out as the games do."""
    path = real_file(name)
    plain = archives.decompressed(path.read_bytes(), path)
    whole = Binder(plain, path)
    fewer = whole.others()
    del fewer["ThrowParam.param"]
    less = Binder(whole.with_files(whole.table, fewer), path)
    assert less.others() == fewer
    assert less.with_files(whole.table, whole.others()) == plain


@pytest.mark.parametrize("mark", ["Unk1", "searchEye_dist", "radar_dist", "eye_dist_normal"])
@pytest.mark.parametrize(
    ("field", "text"), [("nose_dist", "70000"), ("nose_dist", "7.5"), ("enableNaviFlg_Door", "7")]
)
def test_an_export_takes_only_what_its_game_can_store(mark, field, text, saved):
    table = think.read_table(saved(f"ID,{mark},{field}\n1,1,1\n"))
    with pytest.raises(ow.OverworldError, match=f"{field}: .*whole number from"):
        think.with_cells(table, 1, [(field, text)])
    with pytest.raises(ow.OverworldError, match=f"csv:2: {field}: .*whole number from"):
        think.read_table(saved(f"ID,{mark},{field}\n1,1,{text}\n"))


@pytest.mark.parametrize(
    ("columns", "title"),
    [
        ("disableParam_NT,searchEye_dist", "Elden Ring"),
        ("searchEye_dist,unknown_1", "Elden Ring Nightreign"),
        ("disableParam_NT,disableParam_Product", "Armored Core VI"),
        ("enableNaviFlagReserve,isGuard_Act", "Dark Souls III (Smithbox's fields)"),
    ],
)
def test_an_export_is_called_by_its_own_games_name(columns, title, saved):
    table = think.read_table(saved(f"ID,{columns},ear_dist,SightTargetForgetTime\n1,0,0,0.5,8\n"))
    mind = think.mind_of(table, table.row(1))
    assert (table.game.title, mind["hearing_bonus"], mind["forget"]) == (title, 0.5, 8)
    assert think.read_table(table.file, table.game.key).game is table.game


def test_a_patch_is_of_its_bases_game_though_an_older_one_has_its_columns(saved):
    base = think.read_table(saved("ID,searchEye_dist,thinkAttr_doAdmirer,ear_dist\n1,0,0,1\n"))
    path = saved("ID,thinkAttr_doAdmirer,ear_dist,Action\n1,,0.5,\n", "b.csv")
    edited, _ = think.with_rows(base, think.read_table(path, like=base, is_patch=True))
    assert list(edited.row(1).cells.values()) == [0, 0, 0.5]


def test_witchys_looked_up_names_are_kept_but_rename_nothing(saved):
    rows = '<row id="1" paramdexName="Hollow"/><row id="2" name="own" paramdexName="Rat"/>'
    fields = '<fields><field name="eye_dist" defaultValue="3"/></fields>'
    path = saved(f"<param>{fields}<rows>{rows}</rows></param>", "a.xml")
    assert [row.name for row in think.read_table(path).rows] == ["Hollow", "own"]
    assert [row.name for row in think.read_table(path, is_patch=True).rows] == ["", "own"]


@pytest.mark.parametrize("name", [*STOCK, "think/csv/ds3-mapstudio-first40.csv"])
def test_a_stock_table_is_quiet(name):
    assert check([real_file(name)]).findings == []


def test_a_stock_rows_odd_leash_is_a_slip_in_another_row_or_once_edited(saved):
    rows = "211009,1,50,90\n211011,1,50,95\n7,1,50,90\n"
    path = saved(f"ID,bMoveOnHearSound,maxBackhomeDist,backhomeDist\n{rows}")
    assert [finding.problem.key for finding in check([path]).findings] == ["row 211011", "row 7"]


def test_no_limit_and_no_leash_are_meant(saved):
    leashes = ["9999,9998,9999", "75,50,9999", "75,9999,6", "9998,65535,6", "0,0,0", "75,0,0"]
    rows = "".join(f"{id},{leash}\n" for id, leash in enumerate(leashes))
    path = saved(f"ID,maxBackhomeDist,backhomeDist,backhomeBattleDist\n{rows}")
    assert [finding.problem.key for finding in check([path]).findings] == ["row 5"]


@pytest.mark.parametrize("name", ["GameParam.parambnd.dcx.bak", "a.prev", "old"])
@pytest.mark.parametrize(
    "data",
    [
        des_param((1, "", des_row())),
        dcx(bnd4({"NpcThinkParam.param": sekiro_param((1, "", sekiro_row()))})),
    ],
    ids=["param", "dcx"],
)
def test_a_backup_is_known_by_its_content(name, data, saved):
    assert think.is_table(saved(data, name))
    assert think.is_table(saved("Row ID;eye_dist\n1;2\n", "export.old"))
    assert not think.is_table(saved("# id, eye_dist\n", "a.toml"))
    assert not think.is_table(saved("notes", "a.txt"))
    assert [f for f in check([saved(data, name)]).findings if f.severity == "error"] == []


def test_an_encrypted_backup_is_called_so(saved):
    (finding,) = check([saved(bytes(range(7, 200)), "regulation.bin.prev")]).findings
    assert "encrypted" in finding.problem.cause


@pytest.mark.parametrize(
    "text",
    [
        "1 Hollow, id\n-2 Rat\n",
        "\ufeff1\tHollow, id\r\n\r\n-2 Rat \r\n-2 Twin\r\n3\r\n",
        "ID#Name\n1#Hollow, id\n-2#Rat\n",
        'Row ID,Row Name\n1,"Hollow, id"\n-2,Rat\n',
        "1;Hollow, id;\n;;\n-2;Rat;\n",
        '"1", "Hollow, id"\n-2,Rat',
    ],
)
def test_name_lists_read_alike(text, saved):
    assert read_names(saved(text, "names.txt")) == {1: "Hollow, id", -2: "Rat"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 a\nHollow 2\n", "txt:2: 'Hollow 2' does not begin"), ("1\n", "names no"), ("", "empty")],
)
def test_a_bad_name_list_is_refused(text, message, saved):
    with pytest.raises(ow.OverworldError, match=message):
        read_names(saved(text, "names.txt"))


def test_the_real_name_lists_are_read():
    assert read_names(real_file("think/names-ds1r.txt"))[253000] == "Blowdart Hollow"
    assert read_names(real_file("think/des/row-names-english.csv"))[500] == "Hirai Test Knight"
