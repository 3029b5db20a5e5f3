"""What the game or its tools would not take. The limits are from the Internal Docs."""

import pytest

from overworld.checks import check
from overworld.formats.entitydata.writing import convert

from support.entitydata_lines import line, object_line, write_map

ANIM, EVENT, REGIONAL, FLAG = 9, 37, 190, 194
BOX = {22: "True", 24: 1, 25: 1, 26: 1}
ORIGIN = (0, 0, 0)
# The first number that is too large, its noun, and a line that holds it.
NUMBERS = [
    (750, "flag", lambda n: line(requires=[n])),
    (750, "flag", lambda n: line(limit=[-n])),
    (750, "flag", lambda n: line({4: "Talk"}, dialogues=[(n, 0, 0)])),
    (750, "flag", lambda n: object_line("ANDGate", data=[-2, n])),
    (750, "flag", lambda n: object_line("Switch", BOX | {FLAG: n}, data=[0, 1])),
    (100, "regional flag", lambda n: line({0: "Enemy", REGIONAL: n})),
    (116, "enemy", lambda n: line({0: "Enemy"}, battle=[n])),
    (407, "sprite", lambda n: line({ANIM: n})),
    (187, "item", lambda n: object_line("Item", {ANIM: n}, data=[1])),
    (91, "medal", lambda n: object_line("DigSpot", data=[0, 2, n])),
    (50, "crystal berry", lambda n: object_line("DigSpot", data=[1, n])),
    (229, "event", lambda n: line({4: "Event", EVENT: n})),
    (229, "event", lambda n: object_line("EventTrigger", data=[n])),
    (75, "music", lambda n: object_line("DoorSameMap", data=[0, n], vectors=[ORIGIN] * 8)),
    (72, "battle map", lambda n: object_line("BattleMapChange", data=[n])),
]


def causes(path):
    findings = check([path]).findings
    assert {it.severity for it in findings} <= {"warning"}
    return [it.problem.cause for it in findings]


@pytest.mark.parametrize(("count", "noun", "text"), NUMBERS)
def test_a_number_past_the_games_last(tmp_path, count, noun, text):
    path = write_map(tmp_path, {"last": text(count - 1), "past": text(count)})
    assert causes(path) == [f"the game has no {noun} {count}"]


def test_a_converted_level_and_a_new_entity_are_told_too(tmp_path):
    convert(write_map(tmp_path, {"it": line(requires=[5000])}), level := tmp_path / "0.toml")
    assert causes(level) == ["the game has no flag 5000"]
    level.write_text(level.read_text() + '[[entity]]\ntype = "exit"\nat = [1, 1]\nto = "246.toml"')
    notes = convert(level, tmp_path / "out" / "0.bytes").notes
    assert "the game has no map 246" in [note.cause for note in notes]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (object_line("PressurePlate", vectors=[ORIGIN]), "reads 2 slots of data"),
        (object_line("DoorOtherMap", data=[0]), "reads 3 slots of vectors"),
        (object_line("Switch", data=[0, 0]), "needs a box"),
        (object_line("BeetleGrass", BOX, data=[7]), "no meaning for 7"),
        (object_line("Geizer", data=[2], vectors=[ORIGIN]), "no geyser 2"),
        (object_line("Dropplet", data=[9, 0, 0, 9], vectors=[ORIGIN] * 2), "breaks at once"),
        (object_line("PressurePlate", {FLAG: -2}, data=[0, 0], vectors=[ORIGIN]), "never be"),
        (object_line("RotatingPlatform", vectors=[ORIGIN] * 2, dialogues=[(1, 0, 0)] * 2), "loop"),
        (object_line("TempPlatform", {ANIM: -1}, data=[0] * 4), "needs a model"),
        (line({6: "1,5"}), "decimal commas"),
        (line({2: "wander"}), "letter case"),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_that_breaks_its_page(tmp_path, text, cause):
    (found,) = causes(write_map(tmp_path, {"it": text}))
    assert cause in found


def test_the_last_line_needs_its_break(tmp_path):
    path = write_map(tmp_path, {"it": line()})
    assert causes(path) == []
    path.write_text(line())
    assert causes(path) == ["the last line has no line break, which the game needs"]


@pytest.mark.parametrize(
    ("data", "names", "written"),
    [
        ("0.txt", "names/0names.txt", ["0.bytes", "names/0names.bytes"]),
        ("0", "Names/0Names", ["0.bytes", "names/0names.bytes"]),
        ("PitData.txt", "PitNames.txt", ["PitData.bytes", "PitNames.bytes"]),
        ("PitData.bytes", "PitNames.bytes", ["PitData.bytes", "PitNames.bytes"]),
    ],
)
def test_a_folder_in_another_tools_layout(tmp_path, data, names, written):
    folder = tmp_path / "game"
    (folder / names).parent.mkdir(parents=True)
    (folder / data).write_text(line(requires=[5000]) + "\n")
    (folder / names).write_text("Baker\n")
    (folder / "README.txt").write_text("Our {maps}.")
    (folder / "LICENSE").write_bytes(b"\xff\x00")
    files, ((_, problem),) = check([folder])
    assert (files, problem.entity) == ([folder / data], "Baker")
    assert convert(folder, tmp_path / "work").notes == []
    convert(tmp_path / "work", mod := tmp_path / "mod")
    assert (mod / written[0]).exists()
    assert (mod / written[1]).read_text() == "Baker\n"
