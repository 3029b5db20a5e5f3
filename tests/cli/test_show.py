"""`overworld show`: tables and diagrams."""

import itertools
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from overworld import cli
from overworld.formats import read_draft
from overworld.level.level import build_level
from overworld.minds.mind import Mind
from overworld.view.diagrams import range_styles
from overworld.view.diagrams.map_diagram import map_diagram
from overworld.view.diagrams.mind_diagram import mind_diagram

from support import real_file

KEEP = r"""
size = [20, 10]
player.at = [1.5, 1.5]
kinds.guard = { type = "enemy", speed = 2, mind = { sight = 4, sight_angle = 90, leash = 3 } }
scripts.bribe = [{ run = "pay" }]
scripts.pay = [{ set = "bribed" }, { when = "again", run = "bribe" }]

[[entity]]
name = "[bold]Zoë\u001b[2J"
kind = "guard"
at = [10, 5]
facing = "right"
talk = [{ run = "bribe" }]

[[entity]]
name = "plate"
type = "pressure_plate"
at = [2.5, 8.5]

[[entity]]
name = "gate"
type = "door"
at = [18.5, 8.5]
open_when = { any = [{ on = "plate" }, "bribed"] }
"""
ZOE, ZOE_SHOWN = "[bold]Zoë\x1b[2J", r"[bold]Zoë\x1b[2J"


@pytest.fixture
def show(capsys, monkeypatch):
    """Runs the command, and gives its status, its lines split into cells, and its errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["overworld", "show", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        out, err = capsys.readouterr()
        return ending.value.code, [re.split(r"\s{2,}", line) for line in out.splitlines()], err

    return run


@pytest.fixture
def keep(tmp_path):
    (tmp_path / "keep.toml").write_text(KEEP, "utf-8")
    return tmp_path / "keep.toml"


def drawn(path, text=None):
    if text is not None:
        path.write_text(text, "utf-8")
    return map_diagram(build_level(read_draft(path)), path.name)


def assert_labels_are_whole_and_apart(diagram):
    boxes = [(x, y, x + width, y + height) for x, y, width, height in diagram.labels.values()]
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= diagram.picture.width
        assert 0 <= top < bottom <= diagram.picture.height
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def extent(picture, color):
    """The width and the height of what has this color, above the legend."""
    pixels = np.asarray(picture).astype(int)[: picture.height * 3 // 4]
    ys, xs = np.nonzero(np.abs(pixels - color).sum(axis=2) < 12)
    return np.ptp(xs), np.ptp(ys)


def test_a_level_is_listed_with_its_wiring_and_text_stays_text(show, keep):
    status, rows, _ = show(keep)
    assert status == 0
    assert rows[0] == ["keep.toml: 20 x 10 tiles, 3 entities"]
    assert ["0", ZOE_SHOWN, "enemy", "guard", "10, 5", "stand"] in [row[:6] for row in rows]
    assert rows[-2:] == [["plate", "gate", "open_when"], [ZOE_SHOWN, "gate", "open_when", "bribed"]]


def test_an_entity_in_full_tells_what_is_set_from_what_is_not(show, keep):
    _, rows, _ = show(keep, "--entity", ZOE)
    divide = next(index for index, row in enumerate(rows) if row[0] == "left at its default")
    assert ["speed", "2", "tiles/s"] in rows[:divide]
    assert ["mind.sight_angle", "90", "degrees"] in rows[:divide]
    assert ["radius", "0.35", "tiles"] in rows[divide:]
    assert ["mind.forget", "4", "s"] in rows[divide:]


def test_defaults_are_shown_in_the_levels_units(show, keep):
    keep.write_text("tile_size = 20\nsize = [200, 200]\nplayer.at = [30, 30]")
    _, rows, _ = show(keep, "--entity", "player")
    assert rows.index(["radius", "7", "units"]) > rows.index(
        ["left at its default", "value", "unit"]
    )


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--entity", "gaet"], 1, "Did you mean 'gate'?"),
        (["--row", "1"], 2, "only for think params"),
        (["-o", "keep.txt"], 2, ".png"),
        (["-o", "nowhere/keep.png"], 1, "cannot write"),
    ],
)
def test_a_mistake_gets_its_cause(show, keep, monkeypatch, arguments, status, words):
    monkeypatch.chdir(keep.parent)
    code, _, error = show(keep, *arguments)
    assert code == status
    assert words in error


def test_a_picture_replaces_a_file_only_when_forced(show, keep):
    picture = keep.with_suffix(".png")
    picture.write_bytes(b"a tileset")
    assert show(keep, "-o", picture)[0] == 1
    assert picture.read_bytes() == b"a tileset"
    assert show(keep, "-o", picture, "--force")[0] == 0
    with Image.open(picture) as image:
        assert image.format == "PNG"


def test_drawing_does_not_load_the_kernels(keep):
    arguments = [
        "-X",
        "importtime",
        "-m",
        "overworld",
        "show",
        keep,
        "-o",
        keep.with_suffix(".jpg"),
    ]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0
    assert "map_diagram" in done.stderr
    assert "overworld.kernels" not in done.stderr


def test_the_map_has_a_legend_for_what_it_draws(keep):
    diagram = drawn(keep)
    assert set(diagram.labels) == {ZOE, "plate", "gate", "player"}
    assert {"sight", "leash", "wired to", "sets a flag for", "enemy"} <= set(diagram.legend)
    assert not {"hearing", "water", "route"} & set(diagram.legend)


def test_a_level_in_pixels_with_y_up_is_drawn_as_in_tiles(keep):
    text = "size = {}\nentity = [{{ type = 'enemy', at = {}, mind = {{ sight = {} }} }}]"
    tiles = drawn(keep, text.format([20, 10], [5, 2], 4))
    pixels = drawn(keep, "tile_size = 8\ny_up = true\n" + text.format([160, 80], [40, 64], 32))
    color = range_styles.SIGHT.color
    assert extent(tiles.picture, color) == pytest.approx(extent(pixels.picture, color), abs=2)
    assert tiles.labels["#1"][1] == pixels.labels["#1"][1]


def test_a_crowd_on_one_spot_gets_the_labels_that_fit_and_a_count_of_the_rest(keep):
    one = "{{ type = 'npc', at = [0, 0], name = '{}', mind = {{ sight = 1e9, leash = 1e9 }} }}"
    names = ["long " * 60, *(f"villager {number}" for number in range(99))]
    diagram = drawn(keep, f"size = [9, 9]\nentity = [{', '.join(map(one.format, names))}]")
    assert_labels_are_whole_and_apart(diagram)
    assert len(diagram.labels) > 5
    assert f"{100 - len(diagram.labels)} names are left out for lack of room." in diagram.notes


@pytest.mark.parametrize(
    "name",
    [
        "entitydata/clean/0.bytes",
        "entitydata/clean/1.bytes",
        "tiled/community-rpg/maps/main_map.json",
        "movingai/den312d.map",
    ],
)
def test_a_real_file_is_listed_and_every_entity_is_labeled(show, name):
    path = real_file(name)
    names = {entity.name for entity in build_level(read_draft(path)).entities}
    status, rows, _ = show(path)
    assert status == 0
    assert names <= {row[1] for row in rows if len(row) > 1}
    diagram = drawn(path)
    assert names <= set(diagram.labels)
    assert_labels_are_whole_and_apart(diagram)


def test_a_cone_is_as_wide_as_its_angle_and_9999_does_not_shrink_it():
    diagram = mind_diagram(Mind(sight=20, sight_angle=60, smell=9999), [], "", [])
    half_disc = mind_diagram(Mind(sight=20, sight_angle=180), [], "", [])
    chord, diameter = (
        extent(each.picture, range_styles.SIGHT.color)[0] for each in (diagram, half_disc)
    )
    # A chord of 60 degrees is as long as its radius.
    assert chord == pytest.approx(diameter / 2, abs=3)
    assert "smell 9999 m: off the scale" in diagram.legend


def test_rings_of_one_size_keep_their_own_labels():
    given = dict.fromkeys(["near", "mid", "far", "out", "battle_range", "leash", "soft_leash"], 5.0)
    diagram = mind_diagram(Mind(**given), given, "a very long name " * 20, [])
    assert len(diagram.labels) == len(given)
    assert_labels_are_whole_and_apart(diagram)


def test_a_think_row_has_stored_and_effective_units_and_marks_what_is_unconfirmed(show):
    path = real_file("think/GameParam.parambnd.dcx")
    _, rows, _ = show(path, "--row", 0)
    assert ["eye_dist", "20 m", "sight", "20 m"] in rows
    assert ["ear_dist", "10 cm", "hearing_bonus", "0.1 m", "(?)"] in rows
    assert ["SightTargetForgetTime", "600 frames", "forget", "20 s", "(?)"] in rows
    _, rows, _ = show(path, "--row", 0, "--fps", 60, "--eye-angle", "half")
    assert ["SightTargetForgetTime", "600 frames", "forget", "10 s", "(?)"] in rows
    assert ["eye_angY", "120 degrees", "sight_angle", "240 degrees", "(?)"] in rows


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("des/gameparamna.parambnd.dcx", 196),
        ("NpcThinkParam.param", 476),
        ("csv/ds3-mapstudio-first40.csv", 40),
        ("csv/er-no-name-first40.csv", 40),
    ],
)
def test_think_params_are_listed_and_drawn_from_any_container(show, tmp_path, name, count):
    path = real_file(f"think/{name}")
    _, rows, _ = show(path)
    assert len(rows[3:]) == count
    assert show(path, "--row", rows[-1][0], "-o", tmp_path / "row.png")[0] == 0
    assert (tmp_path / "row.png").stat().st_size


def test_the_options_column_has_only_what_was_written(tmp_path):
    file = tmp_path / "keep.toml"
    file.write_text(KEEP.replace('talk = [{ run = "bribe" }]', ""), encoding="utf-8")
    command = [sys.executable, "-m", "overworld", "show", file]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout
    assert "mind = { sight = 4, sight_angle = 90, leash = 3 }\n" in shown
