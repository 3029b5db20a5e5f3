"""What a sweep measures, and the command that reports it."""

import csv
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import overworld as ow
from overworld.sweeps import heat
from overworld.sweeps.chart import interval
from overworld.sweeps.players import Recorded, Scripted
from overworld.sweeps.tables import ineffective_keys, percent, runs_csv, tallies
from overworld.sweeps.workers import run_sweep
from overworld.world.replay import Recorder, Start, Turn

from support.sweep_scenes import HALL, plan_of, rows_of, written

# Senses are read a few frames apart.
LATE = 0.15
BLIND = "guard.sight=0"


def overworld(folder, *arguments, **streams):
    return subprocess.run(
        [sys.executable, "-m", "overworld", "sweep", *arguments],
        cwd=folder,
        env={**os.environ, "TERM": "xterm"},
        encoding="utf-8",
        timeout=120,
        **(streams or {"capture_output": True}),
    )


def read_csv(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_the_player_is_seen_where_sight_ends(tmp_path):
    for row, sight in zip(rows_of(written(tmp_path), "guard.sight=5,15"), (5, 15), strict=True):
        (run,) = row.runs
        assert row.median("seen") == pytest.approx((20 - sight) / 5, abs=LATE)
        assert run.seen.at == pytest.approx((22.5 - sight, 2.5), abs=5 * LATE)
        assert (run.ending, run.caught.by, run.frames) == ("caught", "gate guard", run.caught.frame)
        assert run.seen.frame < run.caught.frame


@pytest.mark.parametrize(("pace", "speed"), [("sneak", 2.5), ("walk", 5), ("run", 8)])
def test_pace_sets_speed_and_noise(tmp_path, pace, speed):
    player = Scripted(((21.5, 2.5),), pace)
    varied = BLIND, "guard.hearing=6", "guard.caution_action=nothing"
    (row,) = rows_of(written(tmp_path), *varied, player=player)
    (run,) = row.runs
    assert (run.ending, run.seen, run.caught) == ("finished", None, None)
    assert run.frames / 60 == pytest.approx(19 / speed, abs=0.1)
    carries, stride = 6 * speed / 5, speed / 4
    assert carries - stride - 0.3 <= 22.5 - run.heard.at[0] <= carries + 0.1


def test_a_very_fast_runner_still_arrives(tmp_path):
    player = Scripted(((9.3, 1.2), (4.1, 3.7)), "run")
    rows = rows_of(written(tmp_path), BLIND, "player.run_factor=2,3,10", player=player)
    assert [row.ended("finished") for row in rows] == [1, 1, 1]


@pytest.mark.parametrize("touch", ["battle=[slime]", "instead_of_battle=jail", "on_touch=jail"])
def test_an_enemys_touch_is_a_catch(tmp_path, touch):
    path = written(tmp_path, HALL + '[scripts]\njail = ["Got you."]')
    varied = f"guard.{touch}".replace("slime", '"slime"'), "guard.mind=none", "guard.pinned=yes"
    (row,) = rows_of(path, *varied, player=Scripted(((22.5, 2.5),)))
    assert row.median("caught") == pytest.approx((20 - 0.7) / 5, abs=0.3)


def test_a_guard_who_sees_someone_else_has_not_seen_the_player(tmp_path):
    dog = '[[entity]]\nname = "red player"\ntype = "npc"\nteam = "player"\nat = [20.5, 2.5]'
    (row,) = rows_of(written(tmp_path, HALL + dog), player=Recorded([(120, Turn())]))
    assert (row.share("seen"), row.share("caught"), row.ended("finished")) == (0, 0, 1)


def test_waiting_spreads_the_seeds(tmp_path):
    player = Scripted(((21.5, 2.5),), wait=2)
    (row,) = rows_of(written(tmp_path), player=player, seeds=6)
    assert len(set(row.seconds("seen"))) > 3
    assert all(2 - LATE <= seconds <= 4 + LATE for seconds in row.seconds("seen"))


def test_the_roamer_takes_one_way_for_each_seed_in_any_units(tmp_path):
    tiles = written(tmp_path, "size = [12, 6]\nplayer.at = [1.5, 1.5]")
    text = "tile_size = 32\ny_up = true\nsize = [384, 192]\nplayer.at = [48, 144]"
    pixels = written(tmp_path, text, "pixels.toml")
    ways = [
        [run.tiles for run in rows_of(path, player=Scripted(), seeds=2, frames=240)[0].runs]
        for path in (tiles, pixels)
    ]
    assert ways[0] == ways[1]
    assert ways[0][0] != ways[0][1]
    assert all(len(way) > 8 for way in ways[0])


def test_the_level_and_its_neighbors_travel_with_the_sweep(tmp_path):
    door = '[[entity]]\ntype = "exit"\nat = [5.5, 2.5]\nto = "../cave.toml"'
    paths = written(tmp_path, HALL + door, "maps/hall.toml"), written(tmp_path, name="cave.toml")
    sweep = plan_of(paths[0]).sweep
    for path in paths:
        path.unlink()
    assert [run.ending for run in run_sweep(sweep, jobs=1)] == ["left"]


def test_a_key_that_changes_no_run_is_named(tmp_path):
    rows = rows_of(written(tmp_path), "guard.sight=5,9", "player.reach=1,2", "guard.forget=3")
    assert list(ineffective_keys(rows)) == ["player.reach"]


def test_plans_that_are_refused(tmp_path):
    with pytest.raises(ow.OverworldError, match="Did you mean 'gate guard'"):
        plan_of(written(tmp_path), player=Scripted(("gate gaurd",)))
    with pytest.raises(ow.OverworldError, match="120,000 runs"):
        plan_of(written(tmp_path), "guard.sight=1,2", seeds=60_000)


def test_names_are_not_formulas(tmp_path):
    path = written(tmp_path, HALL.replace("gate guard", "=SUM(A1)\\n"))
    (line,) = read_csv(runs_csv(rows_of(path, "guard.props.x=@cmd", "guard.props.y=-2")))
    assert line["seen_by"] == "'=SUM(A1)\\n"
    assert (line["kinds.guard.props.x"], line["kinds.guard.props.y"]) == ("'@cmd", "-2")


def test_shares_and_intervals():
    shares = 0, 0.001, 0.5, 0.999, 1
    assert [percent(share) for share in shares] == ["0%", "1%", "50%", "99%", "100%"]
    assert interval(0, 10) == pytest.approx((0, 3.8416 / 13.8416))
    assert interval(0.5, 100) == pytest.approx((0.404, 0.596), abs=0.001)


def test_the_heat_reaches_from_the_sighting_to_the_catch(tmp_path):
    plan = plan_of(written(tmp_path), "guard.sight=12.3")
    rows = tallies(plan.sweep, run_sweep(plan.sweep, jobs=1))
    pixels = np.asarray(heat.heat_map(plan.level, plan.player_at, rows, "Hall", ""))

    def middle(color):
        found = np.argwhere((pixels[:330] == color).all(axis=2))
        return found[:, 1].mean()

    start, guard = middle(heat._PLAYER.color), middle(heat._WATCHER.color)
    along = (middle(heat._RAMP[-1]) - start) / (guard - start)
    last = rows[0].runs[0].caught.at[0] // 1 + 1
    assert 2.5 + 20 * along == pytest.approx((10 + last) / 2, abs=0.3)


def test_the_command_needs_only_a_level_and_a_key(tmp_path):
    written(tmp_path)
    done = overworld(tmp_path, "hall.toml", "--vary", "guard.sight=25,40", "--seeds", "2", "-j1")
    assert done.returncode == 0, done.stderr
    assert "seeds 0 to 1. The player walks between random spots" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
    assert [line.split()[:3] for line in done.stdout.splitlines()[2:5]] == [
        ["kinds.guard.mind.sight", "runs", "seen"],
        ["25", "2", "100%"],
        ["40", "2", "100%"],
    ]
    folder = tmp_path / "hall-sweep"
    assert [row["seen_runs"] for row in read_csv((folder / "summary.csv").read_bytes())] == [
        "2"
    ] * 2
    assert [row["seed"] for row in read_csv((folder / "runs.csv").read_bytes())] == ["0", "1"] * 2
    for name in ("plot.png", "heat.png"):
        with Image.open(folder / name) as picture:
            assert len(picture.getcolors(1 << 24)) > 50


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_replay_plays_as_recorded_under_a_progress_bar(tmp_path):
    recorder = Recorder(Start(str(written(tmp_path)), seed=3, player=(7.5, 2.5)))
    for _ in range(75):
        recorder.step(Turn(move=(1.0, 0.0)))
    recorder.replay().save(tmp_path / "walk.replay")
    screen, terminal = os.openpty()
    arguments = "hall.toml --replay walk.replay --seed 3 --seeds 1 -o out".split()  # noqa: SIM905
    done = overworld(tmp_path, *arguments, stdout=subprocess.PIPE, stderr=terminal)
    os.write(terminal, b".")
    shown = os.read(screen, 1 << 16)
    os.close(terminal)
    os.close(screen)
    assert done.returncode == 0, shown
    assert b"Running" in shown
    (line,) = read_csv((tmp_path / "out" / "runs.csv").read_bytes())
    assert (line["ending"], line["state_hash"]) == ("finished", recorder.world.state_hash())
    assert float(line["seen_seconds"]) == pytest.approx(1, abs=LATE)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--vary", "guard.sihgt=1,2"], 1, "Did you mean 'sight'?"),
        (["-o", "hall.toml"], 1, "cannot use it as a folder"),
        (["--replay", "walk.replay", "--pace", "run"], 2, "its own moves"),
        (["--wait", "nan"], 2, "--wait"),
    ],
)
def test_a_refused_command_writes_nothing(tmp_path, arguments, status, words):
    written(tmp_path)
    done = overworld(tmp_path, "hall.toml", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["hall.toml"]


@pytest.mark.parametrize(
    "watch",
    [
        'behavior = "stand"\nmind = { sight = 10, found_action = "face", battle_range = 0.1 }',
        'behavior = { type = "stand", lookout = { length = 10 } }',
    ],
    ids=["mind", "lookout"],
)
def test_every_tile_in_sight_counts_as_seen(tmp_path, watch):
    level = written(tmp_path, HALL.replace('behavior = "stand"\nmind = { sight = 10 }', watch))
    (row,) = rows_of(level, player=Scripted(((18.5, 2.5), (2.5, 2.5))))
    (run,) = row.runs
    assert len(run.sightings) == 1
    # Sight ends at 12.5, and is read a few frames apart.
    assert set(range(13, 19)) <= {x for x, _ in run.tiles_seen_on} <= set(range(11, 19))
