"""Reading and rewriting think params."""

import csv
import io
import re
import struct
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow
from overworld.formats import thinkparam as think
from overworld.formats.thinkparam import archives, games

from support import real_file
from support.think_rows import SPECIFIED, bnd4, dcx, des_param, des_row, wide_param

KEYS = {
    "NpcThinkParam.param": "expected.csv",
    "GameParam.parambnd.dcx": "expected.csv",
    "des/NpcThinkParam.param": "des/expected.csv",
    "des/gameparamna.parambnd.dcx": "des/expected.csv",
}
PARAM = des_param((10, "番兵", des_row()), (20, "archer", des_row(eye_dist=30)))
BLOODBORNE = wide_param((5, "Ā狩人", bytes(48) + b"\x11\0\xc8\0" + bytes(96)), (5, "", bytes(148)))
NEIGHBOR = b"the file after the table"
ARCHIVE = dcx(bnd4({"A.param": b"a", "NpcThinkParam.param": BLOODBORNE, "Z.param": NEIGHBOR}))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("think")

    def read(data, name="think.param"):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return think.read_table(folder / name)

    return read


def contents(table):
    return [(row.id, row.name, row.cells) for row in table.rows]


@pytest.mark.parametrize("name", KEYS)
def test_real_tables_match_their_keys(name):
    table = think.read_table(real_file(f"think/{name}"))
    with real_file(f"think/{KEYS[name]}").open(encoding="utf-8", newline="") as stream:
        header, *key = csv.reader(stream)
    assert ["ID", "Name", *table.columns] == header
    assert key == [
        [str(id), name, *(v.hex() if isinstance(v, bytes) else str(v) for v in cells.values())]
        for id, name, cells in contents(table)
    ]


@pytest.mark.parametrize("name", KEYS)
def test_an_unedited_file_is_rewritten_byte_for_byte_even_through_csv(name, read):
    path = real_file(f"think/{name}")
    table = think.read_table(path)
    for sheet in (think.encoded(table, Path("a.csv")), (path.parent / "expected.csv").read_bytes()):
        edited, changes = think.with_rows(table, read(sheet, "a.csv"))
        assert changes == []
        assert think.encoded(edited, path) == path.read_bytes()


@pytest.mark.parametrize("name", [name for name in KEYS if name.endswith("dcx")])
def test_a_real_archive_takes_new_rows_and_keeps_its_other_files(name, read):
    path = real_file(f"think/{name}")
    table = think.read_table(path)
    copies = tuple(replace(table.rows[0], id=9_000_000 + n, name="new") for n in range(500))
    edited, _ = think.with_rows(table, replace(table, rows=copies))
    data = think.encoded(edited, path)
    after = {id: rest for id, *rest in contents(read(data, "a.dcx"))}
    assert after == {row.id: [row.name, row.cells] for row in (*table.rows, *copies)}

    def members(packed):
        plain = archives.decompressed(packed, path)
        order = ">" if plain[0x0D] else "<"
        (count,) = struct.unpack_from(f"{order}I", plain, 0x10)
        entries = struct.iter_unpack(f"{order}4xII12x", plain[0x20 : 0x20 + 24 * count])
        return [(at % 16, plain[at : at + size]) for size, at in entries]

    pairs = zip(members(path.read_bytes()), members(data), strict=True)
    assert [new[0] for old, new in pairs if old != new] == [0]


@pytest.mark.parametrize("name", [name for name in KEYS if name.endswith("dcx")])
def test_packing_again_gives_the_real_header(name):
    path = real_file(f"think/{name}")
    real = path.read_bytes()
    ours = archives.compressed_like(real, archives.decompressed(real, path))
    assert ours[:0x20] + ours[0x24:0x4C] == real[:0x20] + real[0x24:0x4C]
    if b"EDGE" in real[:0x4C]:
        assert ours[:0x70][0x4C:] == real[:0x70][0x4C:]
        for data in (real, ours):
            (count,) = struct.unpack_from(">I", data, 0x68)
            sizes = struct.iter_unpack(">8xI4x", data[0x70 : 0x70 + 16 * count])
            assert struct.unpack_from(">I", data, 0x20)[0] == sum(size for (size,) in sizes)


@pytest.mark.parametrize("game", games.GAMES[:6], ids=lambda game: game.key)
def test_layouts_and_marks_agree_with_the_paramdefs(game):
    root = ElementTree.parse(real_file(f"think/paramdefs/{game.key.upper()}.xml"))
    pattern = re.compile(r"(\w+) (\w+)(?::(\d+))?(?:\[(\d+)\])?")
    defined = [pattern.match(field.get("Def")).groups() for field in root.iter("Field")]
    assert games.game_with(name for _, name, _, _ in defined) is game
    codes = {"s32": "i", "f32": "f", "s16": "h", "u16": "H", "u8": "B", "s8": "b", "dummy8": "B"}
    sizes = {"des": 128, "ds1": 112, "bb": 148, "ds3": 172, "sdt": 172, "er": 228}
    assert game.row_size == sizes[game.key]
    assert [(field.name, field.code, field.bits) for field in game.fields] == [
        (name, f"{length}s" if length else codes[kind], int(bits or 0))
        for kind, name, bits, length in defined
    ]


def test_the_layout_is_the_specifications():
    ours = {f.name: (f.code, f.offset) for f in games.DES.fields if not f.is_padding}
    assert ours == {name: spec[:2] for name, spec in SPECIFIED.items()}


def test_an_edit_changes_only_its_own_bytes(read):
    table, _ = think.with_cells(read(PARAM), 20, [("EYEDIST", "12,5")])
    expected = des_param((10, "番兵", des_row()), (20, "archer", des_row(eye_dist=12.5)))
    assert think.encoded(table, Path("a.param")) == expected


def test_a_new_row_goes_in_order(read):
    table = read(PARAM)
    sheet = think.encoded(table, Path("a.csv")).replace(b"20,archer", b"15,")
    table, changes = think.with_rows(table, read(sheet, "a.csv"))
    assert [(change.before, change.after.id) for change in changes] == [(None, 15)]
    data = think.encoded(table, Path("a.param"))
    model = des_param((10, "番兵", des_row()), *[(n, "", des_row(eye_dist=30)) for n in (15, 20)])
    assert data[:0x30] == model[:0x30]
    assert [row[:2] for row in contents(read(data))] == [(10, "番兵"), (15, ""), (20, "archer")]


def test_bloodborne_keeps_twin_rows_names_bits_and_its_neighbors(read):
    table = read(ARCHIVE, "gameparam.parambnd.dcx")
    first = table.rows[0]
    assert (table.game, first.name, first.cells["eye_dist"]) == (games.BB, "Ā狩人", 17)
    assert think.mind_of(table, first)["hearing_bonus"] == 2
    sheet = read("ID,Name,enableNaviFlg_Door\n5,,0\n5,Zoë,True\n", "a.csv")
    edited, _ = think.with_rows(table, sheet)
    data = think.encoded(edited, Path("a.dcx"))
    assert [row.name for row in read(data, "a.dcx").rows] == ["Ā狩人", "Zoë"]
    assert think.encoded(edited, Path("a.param"))[0x40 + 2 * 24 + 148 + 96] == 0b10000
    plain = archives.decompressed(data, Path())
    (at,) = struct.unpack_from("<I", plain, 0x40 + 2 * 36 + 24)
    assert plain[at:].startswith(NEIGHBOR)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=12))
def test_any_name_is_safe_in_a_spreadsheet_and_reads_back(read, name):
    table = read(PARAM)
    for name in (name, f"={name}", f"'{name}", f" {name}", "null"):  # noqa: B020
        named, _ = think.with_cells(table, 10, [("Name", name)])
        sheet = think.encoded(named, Path("a.csv"))
        assert contents(read(sheet, "a.csv")) == contents(named)
        cell = list(csv.reader(io.StringIO(sheet.decode(), newline="")))[1][1]
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))


@pytest.mark.parametrize(
    "text",
    [
        "ID,Name,bMoveOnHearSound,eye_dist,pad3,\n7,a b,1,2.5,[0|0]\n",
        "Row ID;Row Name;bMoveOnHearSound;eye_dist;pad3;\r\n7;a b;True;2,5;System.Byte[];\r\n",
        "\ufeffid#name#bmoveonhearsound#EyeDist\n\n7#a b#1#2.5",
        'sep=,\nTitle,,,\n"Name", "ID", bMoveOnHearSound, eye_dist\n,,,\n"a b", 7, 1, "2,5"\n',
        '<param><fields><field name="bMoveOnHearSound" defaultValue="1"/><field name="eye_dist"/>'
        '</fields><rows><row id="7" name="a b" eye_dist="2.5"/></rows></param>',
        '<param><fields><field name="bMoveOnHearSound"/><field name="eye_dist"/></fields>'
        '<rows><row id="7" name="a b">1,2.5</row></rows></param>',
    ],
)
def test_dialects_read_alike(text, read):
    (row,) = read(text, "a.csv").rows
    assert (row.id, row.name) == (7, "a b")
    assert (row.cells["bMoveOnHearSound"], row.cells["eye_dist"]) == (1, 2.5)


def test_columns_are_written_in_the_games_order(read):
    table = read("Remarks,eye_dist,bMoveOnHearSound,ID\n=1+1,2,1,7\n", "a.csv")
    expected = b"ID,Name,bMoveOnHearSound,eye_dist,Remarks\r\n7,,1,2,'=1+1\r\n"
    assert think.encoded(table, Path("a.csv")) == expected


def test_an_editors_unquoted_name_keeps_its_quotation_marks(read):
    assert read('ID,Name\n1,"Old" Hero\n', "a.csv").rows[0].name == '"Old" Hero'


@pytest.mark.parametrize(
    ("name", "game", "id", "forget"),
    [
        ("ds3-mapstudio-first40.csv", games.DS3, 700000, 5),
        ("er-no-name-first40.csv", games.ER, 0, 8),
    ],
)
def test_later_games_exports_are_read_in_their_own_units(name, game, id, forget, read):
    table = think.read_table(real_file(f"think/csv/{name}"))
    mind = think.mind_of(table, table.row(id))
    assert (table.game, len(table.rows)) == (game, 40)
    assert (mind["sight"], mind["hearing_bonus"], mind["forget"]) == (20, 0.1, forget)
    assert contents(read(think.encoded(table, Path("a.csv")), "a.csv")) == contents(table)


def test_sekiros_cone_is_the_sum_of_its_sides(read):
    text = "ID,eye_dist_normal,eye_ang_left_normal,eye_ang_right_normal\n1,25,60,40\n"
    table = read(text, "a.csv")
    mind = think.mind_of(table, table.row(1))
    assert (mind["sight"], mind["sight_angle"]) == (25, 100)


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (dcx(b"x", b"KRAK"), "a.dcx", "KRAK.*WitchyBND"),
        (dcx(b"x", b"ZSTD"), "a.dcx", "ZSTD.*CSV"),
        (b"DCP\0DFLT" + bytes(80), "a.dcx", "DCP.*WitchyBND"),
        (bytes(range(7, 200)), "regulation.bin", "encrypted.*CSV"),
        (dcx(b"x", size=1 << 31), "a.dcx", "limit of 256 MiB"),
        (dcx(bytes(1 << 20), size=10), "a.dcx", "damaged"),
        (ARCHIVE[:-9], "a.dcx", "cut short"),
        (bnd4({"A.param": b"a"}), "a.parambnd", "no NpcThinkParam"),
        (PARAM.replace(b"NPC_THINK", b"EQUIP_WEP"), "a.param", "EQUIP_WEP_PARAM_ST"),
        (PARAM[:200], "a.param", "row 20 lies outside"),
        (wide_param(*[(1, "", bytes(172))] * 2), "a.param", "172 bytes.*CSV"),
        (b"", "a.param", "empty"),
        ("7;a;1;2;\n", "a.csv", "header"),
        ("Row ID;Row Name;\n7;a\n~#1\n", "a.csv", "verbose"),
        ("ID,eye_dist\n7,2,5\n", "a.csv", "csv:2: .*decimal"),
        ("ID;eye_dist\n7;1,500\n", "a.csv", "thousands"),
        ("ID,eye_dist,EyeDist\n", "a.csv", "twice"),
        ("ID,bMoveOnHearSound\n\n7,256\n", "a.csv", "csv:3: bMoveOnHearSound: .*0 to 255"),
        ("<!DOCTYPE a><a/>", "a.xml", "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_refusals_say_what_to_do(data, name, message, read):
    with pytest.raises(ow.OverworldError, match=message):
        read(data, name)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("ID,eye_dst\n10,1\n", "Did you mean 'eye_dist'"),
        ("ID,eye_dist\n11,1\n", "no row 11, and a new row needs"),
        ("ID,eye_dist\n10,1\n10,2\n", "more often"),
        ("ID,eye_dist\n10,nan\n", "finite"),
        ("ID,eye_dist\n10,\n", "expected a number"),
        ("ID,thinkAttr_doAdmirer\n10,1\n", "from Dark Souls, not Demon's Souls"),
        ("ID,Name\n10,Zoë\n", "cannot store 'ë'"),
    ],
)
def test_bad_edits_are_refused(sheet, message, read):
    with pytest.raises(ow.OverworldError, match=message):
        think.encoded(think.with_rows(read(PARAM), read(sheet, "a.csv"))[0], Path("a.param"))


@pytest.mark.parametrize("sound", [PARAM, bnd4({"NpcThinkParam.param": BLOODBORNE})], ids=len)
@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 255)), max_size=4))
def test_a_damaged_file_is_refused_or_rewritten_as_it_was(sound, read, damage):
    data = bytearray(sound)
    for at, byte in damage:
        data[at] = byte
    with suppress(ow.OverworldError):
        table = read(bytes(data))
        think.toml_text(table, think.Assumptions())
        suffix = "a.parambnd" if data.startswith(b"BND") else "a.param"
        assert think.encoded(table, Path(suffix)) == data
