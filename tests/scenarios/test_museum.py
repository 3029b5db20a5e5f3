"""The stealth example, as its sweeps show it, and the benchmark of searching."""

import csv
import importlib
import sys

import pytest
from typer.testing import CliRunner

import overworld as ow
from overworld.cli import app
from overworld.examples.__main__ import FOLDER
from overworld.view.debug import overlay
from overworld.view.render.canvas import ImageCanvas

from support import ROOT
from support.towns import seconds

MUSEUM = FOLDER / "museum.toml"


def swept(folder, *arguments):
    command = ["sweep", str(MUSEUM), "--seeds", "6", "-j", "1", "-o", str(folder), *arguments]
    assert CliRunner().invoke(app, command).exit_code == 0
    return list(csv.DictReader((folder / "summary.csv").read_text("utf-8-sig").splitlines()))


def way(y):
    return "--wait", "20", "--walk-to", f"5.5,{y}", "--walk-to", f"22.5,{y}", "--walk-to", "gem"


def test_it_is_crossed_unseen_in_the_dark_and_not_by_the_lit_way(tmp_path):
    (dark,), (lit,) = (swept(tmp_path, *way(y)) for y in (7.5, 2.5))
    assert (dark["seen_runs"], dark["finished_runs"], lit["seen_runs"]) == ("0", "6", "6")


def test_it_is_the_dark_that_hides(tmp_path):
    (row,) = swept(tmp_path, *way(7.5), "--vary", "light=1")
    assert int(row["seen_runs"]) > 3


def test_a_sweep_says_who_wins(tmp_path):
    weak, strong = swept(tmp_path, "--fight", "--vary", "guard.health=1,50")
    assert (weak["won_runs"], weak["lost_runs"], strong["lost_runs"]) == ("6", "0", "6")


def test_the_overlay_shows_darkness_noise_and_the_search():
    def picture():
        canvas = ImageCanvas((280, 100))
        canvas.image.paste((200, 200, 200), (0, 0, 280, 100))
        overlay.draw(canvas, world, scale=10)
        return canvas.image

    world = ow.load(MUSEUM)
    lit, dark = picture().getpixel((85, 22)), picture().getpixel((25, 85))
    assert sum(lit) > 2 * sum(dark)
    world.noise((2.5, 7.5), 1.5)
    world.step()
    assert picture().getpixel((25, 85))[2] > dark[2] + 20
    world["porter"].alert_to("player")
    seconds(world, 1)
    before = world.state_hash()
    assert picture().getpixel((25, 85)) == overlay.WARY
    assert world.state_hash() == before


def test_the_sweep_finds_twice_as_often_as_the_plain_search():
    sys.path.append(str(ROOT / "benchmarks"))
    plain, sweep = importlib.import_module("searching").shares(15, 10, (10, 18))
    assert sweep >= 2 * plain
    assert sweep == pytest.approx(0.85, abs=0.2)
