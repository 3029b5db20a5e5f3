"""`overworld diff` on levels."""

import json
from pathlib import Path

import pytest

from overworld.compare import level_diff
from overworld.level.draft import Draft
from overworld.level.level import build_level

from support import ROOT
from support.command_line import command_in

ROOM = "size = [8, 6]\nplayer = { at = [1, 1] }\n"


def guard(options=""):
    return f'{ROOM}[[entity]]\nname = "g"\ntype = "enemy"\nat = [3, 3]\n{options}\n'


def grass(*places):
    return ROOM + "".join(f'[[entity]]\ntype = "grass"\nat = [{x}, 2]\n' for x in places)


@pytest.fixture
def diff(tmp_path, monkeypatch, capsys):
    command = command_in(tmp_path, monkeypatch, capsys)

    def diff(a, b, options=""):
        Path("a.toml").write_text(a)
        Path("b.toml").write_text(b)
        status, out, err = command(f"diff a.toml b.toml {options}")
        assert status == 0, err
        return json.loads(out[0]) if options else list(filter(None, out[:-1]))

    return diff


@pytest.mark.parametrize(
    ("a", "b", "lines"),
    [
        (guard("mind.sight = 4"), guard("mind.Sight = 6"), ["entity 'g': mind.sight 4 -> 6"]),
        (guard("pinned = false\nspeed = 2"), guard("speed = 2.0"), []),
        (guard(), guard("pinned = true"), ["entity 'g': pinned false -> true"]),
        (guard("props.a = 1"), guard("props.b = 'x'"),
         ["entity 'g': props.a 1 -> none", 'entity \'g\': props.b none -> "x"']),
        (guard("behavior = 'stand'"), guard("behavior = { type = 'flee', gap = 7 }"),
         ['entity \'g\': behavior "stand" -> "flee"', "entity 'g': behavior.gap none -> 7"]),
        (grass(2).replace("grass", "item"), grass(2).replace("grass", "item") + "gives.item = 'k'",
         ['entity \'#1\': gives.item none -> "k"']),
        (guard(), guard().replace('"g"', '"h"'), ["entity 'g': renamed to 'h'"]),
        (grass(2, 3, 4), grass(3, 4), ["entity '#1': removed, of type grass at [2, 2]"]),
        (grass(2, 3), grass(2, 5), ["entity '#2': at [3, 2] -> [5, 2]"]),
        (ROOM, ROOM.replace("1, 1", "2, 1"), ["player: at [1, 1] -> [2, 1]"]),
        (ROOM + "vars.n = 1", ROOM + "vars.n = 2", ["level: vars.n 1 -> 2"]),
        (ROOM, ROOM + "walls = [[2, 2, 3, 2], [6, 2, 0.5, 1]]",
         ["ground: kind floor -> wall in [2, 2, 3, 2]",
          "ground: kind floor -> wall in [6, 2, 0.5, 1]"]),
        (ROOM, ROOM + "terrain = [{ rect = [2, 2, 1, 1], height = 3, cost = 4 }]",
         ["ground: height 0 -> 3 in [2, 2, 1, 1]", "ground: cost 1 -> 4 in [2, 2, 1, 1]"]),
        (ROOM, ROOM.replace("8, 6", "9, 6"),
         ["ground: size [8, 6] -> [9, 6]", "ground: kind outside -> floor in [8, 0, 1, 6]"]),
        ("map = '.#'", "size = [2, 1]\nwalls = [[1, 0, 1, 1]]", []),
        ("player.at = [1, 1]", "player.at = [90, 1]", ["player: at [1, 1] -> [90, 1]"]),
        (ROOM, "tile_size = 16\nsize = [128, 96]\nplayer.at = [16, 16]",
         ["level: tile_size 1 -> 16"]),
    ],
)  # fmt: skip
def test_levels_are_compared_as_they_run(a, b, lines, diff):
    assert diff(a, b) == lines


def test_a_kinds_edit_shows_on_its_entities(diff):
    a, b = (guard(f"kind = 'k'\n[kinds.k]\nspeed = {speed}") for speed in (2, 3))
    changes = diff(a, b, "--json")["changes"]
    assert [(it["entity"], it["field"], it["before"], it["after"]) for it in changes] == [
        (None, "kinds.k.speed", 2, 3),
        ("g", "speed", 2, 3),
    ]


def test_a_rectangle_is_in_the_levels_units(diff):
    level = "tile_size = 10\ny_up = true\nsize = [80, 60]\n"
    (change,) = diff(level, f"{level}walls = [[20, 10, 30, 20]]", "--json")["changes"]
    assert change["rect"] == [20, 10, 30, 20]


def test_scattered_changes_of_ground_are_cut_short(diff):
    lines = diff(f"map = '{'..' * 250}'", f"map = '{'.#' * 250}'")
    assert (len(lines), lines[-1]) == (201, "ground: kind differs in 50 more tiles")


def test_whole_levels_of_any_format_can_be_compared(tmp_path, monkeypatch, capsys):
    command = command_in(ROOT / "src/overworld", monkeypatch, capsys)
    assert command("diff demo/village.toml demo/village.toml")[1] == ["No differences."]
    report = json.loads(command("diff examples/orchard.toml examples/town.toml --json")[1][0])
    assert (report["kind"], bool(report["added"]), bool(report["removed"])) == ("level", True, True)


def test_a_null_is_as_good_as_no_value():
    a, b = (
        build_level(Draft({"entity": [{"type": "npc", "at": [1, 1], "props": props}]}))
        for props in ({"key": None}, {})
    )
    assert list(level_diff.items(a, b)) == []
