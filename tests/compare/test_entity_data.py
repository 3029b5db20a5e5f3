"""`overworld diff` and `overworld merge` on entity data."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overworld.compare import entity_merge
from overworld.formats.entitydata import read_records

from support import real_file
from support.command_line import command_in
from support.entitydata_lines import line, object_line, write_map

X, SPEED = 6, 15
"""Places of fields in a line."""
LEVER = object_line("Switch")
BASE = {"ant": line({X: 1}), "bee": line({X: 2}), "lever": LEVER}


def fan(gate):
    """Its first data slot is the id of the entity that powers it."""
    return object_line("WindPusher", data=[gate])


def saved(folder, **maps):
    for name in maps:
        (folder / name).mkdir(exist_ok=True)
    return [write_map(folder / name, lines) for name, lines in maps.items()]


def entities(path):
    return [(record.name, "}".join(record.text)) for record in read_records(Path(path)).records]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("maps")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    saved(tmp_path, base=BASE)
    return command_in(tmp_path, monkeypatch, capsys)


@pytest.fixture
def merge(command):
    def merge(a, b, options=""):
        saved(Path(), a=a, b=b)
        return command(f"merge base/0.bytes a/0.bytes b/0.bytes -o m/0.bytes {options}")

    return merge


def test_a_diff_follows_entities_through_new_ids_and_names(command):
    saved(Path(), mod={"wasp": line({X: "2.0"}), "lever": object_line("Switch", {X: 4.5})})
    assert list(filter(None, command("diff base/0.bytes mod/0.bytes")[1])) == [
        "entity 0 'wasp': id 1 -> 0",
        "entity 1 'lever': id 2 -> 1",
        "entity 1 'lever': position.x 0 -> 4.5",
        "entity 0 'ant': removed, of type NPC",
        "entity 0: name 'bee' -> 'wasp'",
        "3 values changed, 1 removed, 1 renamed.",
    ]
    change = json.loads(command("diff base/0.bytes mod/0.bytes --json")[1][0])["changes"][2]
    assert change == {"entity": "lever", "id": 1, "field": "position.x", "before": 0, "after": 4.5}


@given(st.dictionaries(st.tuples(st.integers(0, 2), st.integers(11, 21)), st.integers(-99, 99)))
def test_merging_edits_that_do_not_overlap_equals_making_both_in_either_order(folder, edits):
    def edited(*parities):
        own = [(key, value) for key, value in edits.items() if value % 2 in parities]
        return {f"n{n}": line({at: it for (id, at), it in own if id == n}) for n in range(3)}

    *paths, both = saved(folder, base=edited(), a=edited(0), b=edited(1), both=edited(0, 1))
    base, a, b = map(read_records, paths)
    for files in ([base, a, b], [base, b, a]):
        assert entity_merge.merge(files, both).files[both] == both.read_bytes()


def test_both_mods_new_entities_are_kept_and_references_follow_them(merge):
    a = BASE | {"moth": line({X: 3}), "sign": line({X: 9})}
    b = BASE | {"knob": object_line("Switch", {X: 5}), "fan": fan(3), "sign": line({X: 9})}
    status, _, err = merge(a, b)
    assert (status, "3 -> 5, 4 -> 6, 5 -> 4" in err) == (0, True)
    assert entities("m/0.bytes") == [*a.items(), ("knob", b["knob"]), ("fan", fan(5))]


def test_a_removal_renumbers_references_but_not_other_numbers(merge):
    fast, zone = line({X: 2, SPEED: 9}), object_line("TriggerSwitch", data=[2, 1, 2])
    assert merge({"bee": BASE["bee"], "lever": LEVER}, BASE | {"bee": fast, "zone": zone})[0] == 0
    assert entities("m/0.bytes") == [
        *(("bee", fast), ("lever", LEVER)),
        ("zone", object_line("TriggerSwitch", data=[1, 1, 2])),
    ]


def test_a_negated_reference_follows_too(merge):
    def gate(*ids):
        return object_line("ANDGate", data=[-1, *ids])

    assert merge({"first": line({X: 7}), **BASE}, BASE | {"gate": gate(1, -2)})[0] == 0
    assert entities("m/0.bytes")[-1] == ("gate", gate(2, -3))


def test_a_reference_to_what_the_other_mod_removed_is_refused(merge):
    status, _, err = merge({"ant": BASE["ant"], "bee": BASE["bee"]}, BASE | {"fan": fan(2)})
    assert (status, Path("m").exists()) == (1, False)
    assert "data[0] of entity 3 'fan' refers to entity 2 'lever', which the other mod" in err


def test_a_conflict_writes_nothing_unless_one_mod_is_preferred(merge):
    a, b = BASE | {"ant": line({X: 5})}, BASE | {"ant": line({X: 6})}
    status, out, _ = merge(a, b)
    assert (status, Path("m").exists()) == (1, False)
    assert out == [
        "conflict: entity 0 'ant': position.x was 1, and is 5 in a/0.bytes, 6 in b/0.bytes"
    ]
    assert merge(a, b, "--prefer b")[0] == 0
    assert entities("m/0.bytes") == list(b.items())


def test_a_new_order_is_kept_and_two_are_a_conflict(merge):
    backwards = dict(reversed(BASE.items()))
    assert "the order of entities" in merge(backwards, {"bee": "", **BASE})[1][0]
    assert merge(BASE, backwards)[0] == 0
    assert entities("m/0.bytes") == list(backwards.items())


def test_a_mod_without_names_renames_nothing(command):
    moved = BASE | {"ant": line({X: 5})}
    saved(Path(), a=moved)
    shutil.rmtree("a/names")
    assert command("diff base/0.bytes a/0.bytes")[1][-1] == "1 value changed."
    assert command("merge base/0.bytes a/0.bytes base/0.bytes -o m/0.bytes")[0] == 0
    assert entities("m/0.bytes") == list(moved.items())


@pytest.mark.parametrize("name", ["0.bytes", "1.bytes"])
def test_a_real_map_merged_with_itself_is_unchanged(name):
    file = read_records(real_file(f"entitydata/clean/{name}"))
    written = entity_merge.merge([file] * 3, file.path).files
    assert written == {path: path.read_bytes() for path in (file.path, file.names_path)}


def test_a_map_beside_its_edited_toml_shows_the_edit_and_not_what_is_kept(command):
    command("convert base/0.bytes 0.toml")
    Path("0.toml").write_text(Path("0.toml").read_text().replace("at = [1, 0]", "at = [5, 0]"))
    lines = command("diff base/0.bytes 0.toml")[1]
    assert [it for it in lines if "kept" in it or "entity" in it] == [
        "entity 'ant': at [1, 0] -> [5, 0]"
    ]


def route(*xs):
    return BASE | {"ant": line({X: 1}, vectors=[(x, 0, 0) for x in xs])}


@pytest.mark.parametrize(
    ("a", "b", "conflict"),
    [
        (route(1), route(1, 7), "vectors was [1 0 0, 2 0 0], and is [1 0 0] in a/0.bytes"),
        (route(2), route(1, 7), "vectors was"),
        (route(1, 2, 3), route(1, 2, 0), "vectors was"),
        (route(1, 2) | {"lever": object_line("WindPusher")},
         route(1, 2) | {"lever": object_line("Switch", data=[1])}, "the type with its arrays was"),
    ],
)  # fmt: skip
def test_slots_that_no_longer_line_up_are_a_conflict(a, b, conflict, merge):
    saved(Path(), base=route(1, 2))
    status, (text,), _ = merge(a, b)
    assert (status, conflict in text) == (1, True)
    assert merge(a, b, "--prefer b")[0] == 0
    assert entities("m/0.bytes") == list(b.items())


def test_one_mod_appends_a_waypoint_and_the_other_moves_one(merge):
    saved(Path(), base=route(1, 2))
    assert merge(route(1, 2, 3), route(7, 2))[0] == 0
    assert entities("m/0.bytes") == list(route(7, 2, 3).items())


def with_map(folder, number, lines):
    Path(folder, f"{number}.bytes").write_text("".join(f"{it}\n" for it in lines.values()))
    Path(folder, f"names/{number}names.bytes").write_text("".join(f"{it}\n" for it in lines))


def test_folders_are_compared_and_merged_map_by_map(command):
    moved, fast = {"ant": line({X: 5})}, {"bee": line({X: 2, SPEED: 9})}
    saved(Path(), a=BASE | moved, b=BASE | fast)
    for folder, number, lines in [("base", 1, BASE), ("base", 2, BASE), ("b", 1, BASE | moved)]:
        with_map(folder, number, lines)
    with_map("a", 9, moved)
    Path("a/names/2names.bytes").write_text("x\ny\nz\n")
    _, out, err = command("diff base a")
    assert out[:3] == ["0.bytes: entity 0 'ant': position.x 1 -> 5", "", "9.bytes: added"]
    assert "a lacks 2 of the maps" in err
    status, out, err = command("merge base a b -o m")
    assert (status, out) == (0, ["Wrote 6 files in m: 2 changes of a and 2 of b."])
    assert "2names.bytes is passed over" in err
    for number, lines in [(0, BASE | moved | fast), (1, BASE | moved), (9, moved)]:
        assert entities(f"m/{number}.bytes") == list(lines.items())
    assert "--force" in command("merge base a b -o m")[2]


def test_a_conflict_in_one_map_stops_the_whole_folder(command):
    saved(Path(), a=BASE, b=BASE)
    with_map("a", 9, {"ant": line()})
    with_map("b", 9, {"bee": line({X: 3})})
    status, out, _ = command("merge base a b -o m")
    assert (status, out, Path("m").exists()) == (
        1,
        ["conflict: 9.bytes: a and b add different maps"],
        False,
    )
    assert command("merge base a b -o m --prefer b")[0] == 0
    assert entities("m/9.bytes") == [("bee", line({X: 3}))]
    assert "folders only" in command("diff base a/0.bytes")[2]
