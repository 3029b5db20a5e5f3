"""The examples, copied out and played as their readers would."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pygame
import pytest

import overworld as ow
from overworld import checks
from overworld.examples.__main__ import EXAMPLES, FOLDER, main

from support.windowless import drive

HIT = "The guard hits you."


@pytest.fixture
def examples(monkeypatch, capsys):
    """Runs `python -m overworld.examples`, and gives its exit status, output and errors."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["examples", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return command


@pytest.fixture
def lifted(examples, tmp_path):
    def lift(name):
        assert examples(name, "--copy", tmp_path / "my game")[0] == 0
        return str(tmp_path / "my game" / f"{name}.py")

    yield lift
    pygame.quit()


def python(*arguments, before=(), cwd=None):
    command = [*before, sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_file_belongs_to_a_listed_example(examples):
    status, listing, _ = examples()
    names = [line.split()[0] for line in listing.split("\n\n")[0].splitlines()]
    files = {file for name in names for file in EXAMPLES[name].files(name)}
    assert status == 0
    assert files == {path.name for path in FOLDER.glob("[!_.]*")}


def test_a_wrong_name_gets_a_suggestion(examples):
    status, _, errors = examples("pygame_gaurd")
    assert status == 1
    assert "Did you mean 'pygame_guard'?" in errors


def test_a_missing_library_is_named(examples, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    status, _, errors = examples("pygame_guard")
    assert status == 1
    assert "pip install pygame-ce" in errors


def test_copying_replaces_nothing(examples, tmp_path):
    mine = tmp_path / "vault.toml"
    mine.write_text("mine")
    assert examples("test_vault", "--copy", tmp_path)[0] == 1
    assert examples("test_vault", "--copy", mine)[0] == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_their_levels_pass_the_checks():
    report = checks.check([FOLDER])
    assert {path.name for path in report.files} >= {"orchard.toml", "vault.toml", "town.toml"}
    assert not report.findings


def test_the_pygame_guard_comes_for_a_hero_whom_the_game_moves(lifted, monkeypatch, capsys):
    def keys(frame):  # to the wall, down past its end, and on to the guard
        return [pygame.K_DOWN] if 100 < frame <= 160 else [pygame.K_RIGHT] * (frame < 220)

    drive(monkeypatch, 330, keys)
    game = runpy.run_path(lifted("pygame_guard"), run_name="__main__")
    assert HIT in capsys.readouterr().out
    assert game["world"].player.pos == pytest.approx(game["hero"].center)
    assert game["hero"].centery == pytest.approx(96 + 160, abs=0.01)


def test_the_swarm_is_drawn_where_it_is(lifted, monkeypatch):
    drive(monkeypatch, 20, lambda frame: [pygame.K_RIGHT])
    game = runpy.run_path(lifted("pygame_swarm"), run_name="__main__")
    bats, screen = game["world"].entities, game["screen"]
    assert len(bats) == 3000
    assert all(screen.get_at(bat.draw_pos) != pygame.Color("midnightblue") for bat in bats)


def test_the_orchard_is_what_its_map_says(lifted, monkeypatch):
    drive(monkeypatch, 100, lambda frame: [pygame.K_RIGHT])
    game = runpy.run_path(lifted("tiled_orchard"), run_name="__main__")
    world, sheet = game["world"], pygame.image.load(FOLDER / "orchard.png")
    assert world.player.pos[0] > 7 * 32, "it has pushed through the gate"
    assert world["Keeper"].definition.mind.sight == 5 * 32
    assert world.terrain_at((10.5 * 32, 3.5 * 32))[0] == "wall"
    assert game["screen"].get_at((2, 2)) == sheet.get_at((2 * 16 + 1, 1))

    world.interact("Picker")
    world.step()
    assert "latch" in world.dialogue.text


def test_the_orchards_keeper_walks_its_polygon():
    world = ow.load(FOLDER / "orchard.toml")
    corners = {(8.5, 2), (15.5, 2), (15.5, 9), (8.5, 9)}
    for _ in range(12 * 60):
        world.step()
        corners = {corner for corner in corners if world["Keeper"].distance_to(corner) > 0.2}
    assert not corners


def test_the_custom_bell_opens_a_door_and_draws_the_pacing_sentry():
    printed = python("-m", "overworld.examples", "custom_types")
    assert "Rang(entity='bell'" in printed
    assert "new='caution', cause='it heard a noise'" in printed
    opened, shut = (line for line in printed.splitlines() if "Switched(entity='trapdoor'" in line)
    frames = [int(line.split("frame=")[1].split(",")[0]) for line in (opened, shut)]
    assert frames[1] - frames[0] == 90


def test_the_vaults_tests_pass(tmp_path):
    assert "3 passed" in python("-m", "overworld.examples", "test_vault", cwd=tmp_path)


ARCADE_PLAYER = """
import runpy, sys
import arcade

try:
    arcade.Window(antialiasing=False).close()
except Exception as error:
    print("no OpenGL:", error)
    sys.exit()
game = runpy.run_path(sys.argv[1])["Game"]()
for key, frames in (arcade.key.RIGHT, 100), (arcade.key.DOWN, 60), (arcade.key.RIGHT, 60), (0, 110):
    game.on_key_press(key, 0)
    for _ in range(frames):
        game.on_update(1 / 60)
    game.on_key_release(key, 0)
game.on_draw()
x, y = game.world["guard"].draw_pos
dx, dy = game.world["guard"].facing
assert arcade.get_pixel(int(x - 6 * dx), int(y - 6 * dy)) == arcade.color.ORANGE[:3]
assert abs(game.world.player.pos[1] - (384 - 160)) < 1
arcade.get_image().save("arcade.png")
"""


def test_the_arcade_guard_does_the_same_with_y_up(lifted, tmp_path):
    if find_spec("arcade") is None:
        pytest.skip("needs Arcade, which is large and pins Pillow, so no extra installs it")
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY")
    if not has_display and not shutil.which("xvfb-run"):
        pytest.skip("Arcade needs a display, or xvfb-run")
    before = () if has_display else ("xvfb-run", "--auto-servernum")
    printed = python("-c", ARCADE_PLAYER, lifted("arcade_guard"), before=before, cwd=tmp_path)
    if printed.startswith("no OpenGL"):
        pytest.skip(printed)
    assert HIT in printed
