"""With the wrong pygame, every command that opens a window says which one to install."""

import subprocess
import sys
import tomllib

import pytest

from overworld.view.ui.display import OLDEST_PYGAME_CE, pygame_problem

from support import ROOT, SAMPLES

PLAIN = "version = SimpleNamespace(vernum=(2, 6, 1))"
OLD_CE = "IS_CE = 1; version = SimpleNamespace(vernum=(2, 4, 1))"


def run_with(pygame, folder, *arguments):
    """`python -m` looks in its own folder first, so it finds this pygame."""
    (folder / "pygame.py").write_text(f"from types import SimpleNamespace\n{pygame}\n")
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize(
    ("pygame", "fix"),
    [(PLAIN, "pip uninstall pygame"), (OLD_CE, "pip install --upgrade pygame-ce")],
    ids=["plain", "old"],
)
@pytest.mark.parametrize(
    "arguments",
    [
        ("overworld", "play", SAMPLES / "format1.toml", "--frames", 1),
        ("overworld", "replay", SAMPLES / "format1.replay", "--window"),
        ("overworld.examples", "pygame_guard"),
        ("overworld.examples", "tiled_orchard"),
    ],
    ids=["play", "replay", "pygame_guard", "tiled_orchard"],
)
def test_a_window_is_refused_with_the_fix(tmp_path, arguments, pygame, fix):
    done = run_with(pygame, tmp_path, *arguments)
    assert done.returncode == 1
    assert "needs pygame-ce" in done.stderr
    assert fix in done.stderr


def test_with_plain_pygame_the_demo_plays_itself(tmp_path):
    done = run_with(PLAIN, tmp_path, "overworld", "demo")
    assert done.returncode == 0
    assert "pip uninstall pygame" in done.stderr
    assert (tmp_path / "overworld-demo.gif").read_bytes().startswith(b"GIF89a")


def test_the_oldest_version_accepted_is_the_one_that_the_extra_asks_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = ".".join(map(str, OLDEST_PYGAME_CE))
    assert project["optional-dependencies"]["play"] == [f"pygame-ce>={oldest}"]
    assert pygame_problem("a window") is None
