"""The command line, run as a user runs it."""

import json
import math
import os
import re
import subprocess
import sys

import pytest
from PIL import Image

import overworld as ow

from support import ROOT, real_file, run

COMMAND = [sys.executable, "-m", "overworld"]
LEVEL = r'''
map = """
#########
#...#...#
#...#.#.#
#.....#.#
#########
"""
player.at = [1.5, 1.5]

[[entity]]
name = "[bold]Zoë"
type = "npc"
at = [1.5, 3.5]
talk = [{ say = "\u001b[2J[/red]?", choices = [
    "No", { text = "Yes", then = [{ set = "agreed" }] },
] }]

[[entity]]
name = "cat"
type = "semi_npc"
at = [7.5, 1.5]
behavior = "wander"
'''


def python(*arguments, cwd=ROOT, **variables):
    command, env = [sys.executable, *map(str, arguments)], {**os.environ, **variables}
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env)


def overworld(*arguments, **options):
    return python("-m", "overworld", *arguments, **options)


def records(*arguments):
    done = overworld("run", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def end_of(name, lines):
    return next(line for line in lines if line["kind"] == "entity" and line["entity"] == name)


@pytest.fixture
def level(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text(LEVEL, encoding="utf-8")
    return path


def test_help_loads_nothing_heavy():
    done = python("-X", "importtime", "-m", "overworld", "--help")
    assert done.returncode == 0
    assert "demo" in done.stdout
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"overworld.kernels", "pygame", "PIL"}


def test_the_hash_is_the_librarys(level):
    world = ow.load(level, seed=5)
    run(world, 200)
    last = records(level, "--frames", 200, "--seed", 5)[-1]
    assert last == {"kind": "state_hash", "frame": 200, "hash": world.state_hash()}


def test_the_player_talks_chooses_and_walks_round_walls(level):
    goals = ["--walk-to", "[bold]Zoë", "--walk-to", "5.5,1.5"]
    lines = records(level, *goals, "--choose", "Yes", "--flag", "early", "--where")
    assert [line["flag"] for line in lines if line["kind"] == "flag_changed"] == ["early", "agreed"]
    assert math.dist(end_of("player", lines)["pos"], (5.5, 1.5)) < 0.1


def test_a_levels_text_stays_text(level):
    done = overworld("run", level, "--walk-to", "[bold]Zoë", PYTHONIOENCODING="ascii")
    assert r"[bold]Zo\xeb  text='\x1b[2J[/red]?'" in done.stdout
    assert re.fullmatch("hash [0-9a-f]+", done.stdout.splitlines()[-1])


def test_what_did_not_happen_gets_a_note(level):
    done = overworld("run", level, "--frames", 5, "--walk-to", "7.5,3.5", "--choose", "Yes")
    assert done.returncode == 0
    assert "short of (7.50, 3.50)" in done.stderr
    assert "no choice came up for the answer 'Yes'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["run", "levl.toml"], 1, "Did you mean 'level.toml'?"),
        (["run", "level.toml", "--walk-to", "cot"], 1, "Did you mean 'cat'?"),
        (["run", "level.toml", "--walk-to", "1,5,2,5"], 2, "decimal points"),
        (["run", "level.toml", "--player", "nan,1"], 2, "is not a point"),
        (["run", "level.toml", "--frames", "-1"], 2, "--frames"),
        (["run", "level.toml", "\x1b[2J"], 2, "extra argument"),
        (["demo", "--gif", "level.toml"], 2, "must end in .gif"),
        (["demo", "--gif", "nowhere/demo.gif"], 2, "no such folder"),
    ],
)
def test_mistakes_get_a_message_and_a_status(level, arguments, status, words):
    done = overworld(*arguments, cwd=level.parent)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert "\x1b" not in done.stderr


def test_a_closed_pipe_is_no_error_to_report(level):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "run", level, "--frames", "1"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_a_warning_is_a_plain_note(tmp_path):
    (tmp_path / "game.py").write_text(
        "import warnings, overworld as ow\n"
        "from overworld.cli import app, main\n"
        "app.command('warn')(lambda: warnings.warn('[b]odd', ow.OverworldWarning))\n"
        "main()\n"
    )
    assert python(tmp_path / "game.py", "warn").stderr == "note: [b]odd\n"


def test_a_real_enemy_chases_the_player():
    level = real_file("entitydata/clean/0.bytes")
    lines = records(level, "--player", "15,6", "--frames", 130, "--where")
    assert math.dist(end_of("Seedling", lines)["pos"], (15, 6)) <= 0.5 + 1.1  # its touch range


def test_without_pygame_the_demo_plays_itself(tmp_path):
    code = "import sys; sys.modules['pygame'] = None; from overworld.cli import main; main()"
    done = python("-c", code, "demo", cwd=tmp_path)
    assert "pygame-ce" in done.stderr
    assert "overworld-demo.gif" in done.stdout
    with Image.open(tmp_path / "overworld-demo.gif") as film:
        assert film.n_frames > 100


def corridor(folder, thing):
    text = 'map = """\n#######\n#.....#\n#####.#\n#.....#\n#######\n"""\nplayer.at = [1.5, 1.5]\n'
    (folder / "hall.toml").write_text(f'{text}entity = [{{ name = "it", {thing} }}]')
    return folder / "hall.toml"


@pytest.mark.parametrize("kind", ["door", "prop", "rock"])
def test_the_note_names_what_is_in_the_way(tmp_path, kind):
    hall = corridor(tmp_path, f'type = "{kind}", at = [3.5, 3.5]')
    done = overworld("run", hall, "--frames", 200, "--walk-to", "1.5,3.5")
    assert f"short of (1.50, 3.50); the {kind} 'it' is in the way" in done.stderr


def test_a_stop_can_end_in_an_ability_or_a_jump(tmp_path):
    hall = corridor(tmp_path, 'type = "grass", at = [3.5, 1.5]')
    lines = records(
        hall, "--frames", 200, "--walk-to", "it:strike", "--walk-to", "5.5,1.5", "--where"
    )
    assert math.dist(end_of("player", lines)["pos"], (5.5, 1.5)) < 0.1
    assert (
        end_of("player", records(hall, "--frames", 9, "--walk-to", "1.5,1.5:jump", "--where"))["z"]
        > 0
    )
