"""The window of `overworld play`, driven by the events that a person's hands would send."""

import numpy as np
import pygame
import pytest
from PIL import Image
from typer.testing import CliRunner

import overworld as ow
from overworld.cli import app
from overworld.view import draw_overlay
from overworld.view.debug import overlay, timeline
from overworld.view.debug.level_window import LevelWindow
from overworld.view.debug.replay_window import ReplayWindow
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.render.tiled_layer import TiledLayer
from overworld.world.replay import Start

from support import real_file
from support.play_levels import KEEP, keep

FRAME = 1 / 60


@pytest.fixture
def told():
    return []


@pytest.fixture
def window(tmp_path, told):
    window = LevelWindow(Start(str(keep(tmp_path))), told.append)
    yield window
    window.close()


def send(window, kind, **details):
    window.handle(pygame.Event(kind, **details))


def wait(window, frames):
    for _ in range(frames):
        window.update(FRAME)


def hold(window, *keys, frames=0):
    for key in keys:
        send(window, pygame.KEYDOWN, key=key)
    wait(window, frames)
    for key in keys:
        send(window, pygame.KEYUP, key=key)
    wait(window, 0 if frames else 2)


def save(window, path, text):
    path.write_text(text)
    wait(window, 25)
    window.draw()


def replays_truly(window):
    replay = window.timeline.recorder.replay()
    with replay.unpacked() as start:
        return replay.play(start.begin()) is None


def test_running_jumping_and_abilities(window):
    player = window.world.player
    hold(window, pygame.K_s, pygame.K_LSHIFT, frames=15)
    assert player.pos[1] == pytest.approx(1.5 + 5 * 1.6 / 4)
    hold(window, pygame.K_7, frames=2)
    assert "shielded" in player.states
    hold(window, pygame.K_SPACE)
    assert player.z > 0
    assert "shielded" not in player.states


def test_a_gamepad_walks_talks_and_answers(window):
    def tilt(axis, share):
        send(window, pygame.CONTROLLERAXISMOTION, axis=axis, value=round(32767 * share))

    def tap(button):
        send(window, pygame.CONTROLLERBUTTONDOWN, button=button)
        send(window, pygame.CONTROLLERBUTTONUP, button=button)
        wait(window, 3)

    tilt(pygame.CONTROLLER_AXIS_LEFTX, 0.15)
    wait(window, 5)
    assert window.world.player.pos == (1.5, 1.5)
    tilt(pygame.CONTROLLER_AXIS_LEFTX, 0.6)
    wait(window, 6)
    assert window.world.player.pos == pytest.approx((1.5 + 0.5 * 5 / 10, 1.5))
    tilt(pygame.CONTROLLER_AXIS_LEFTX, 0)
    tap(pygame.CONTROLLER_BUTTON_A)
    tilt(pygame.CONTROLLER_AXIS_LEFTY, 0.9)
    tilt(pygame.CONTROLLER_AXIS_LEFTY, 1)
    tap(pygame.CONTROLLER_BUTTON_A)
    assert window.world.flags["fed"]
    assert window.world.dialogue is None


@pytest.mark.parametrize("flees", [False, True])
def test_a_battle_asks_how_it_goes(window, flees):
    hold(window, pygame.K_DOWN, frames=50)
    assert window.world.battle
    window.draw()
    hold(window, *[pygame.K_DOWN] * flees, pygame.K_RETURN)
    assert window.world.battle is None
    assert ("rat" in window.world and "dead" not in window.world["rat"].states) == flees
    assert replays_truly(window)


@pytest.mark.parametrize("rate", [50, 75, 144])
def test_motion_is_even_at_any_refresh_rate(window, rate):
    send(window, pygame.KEYDOWN, key=pygame.K_DOWN)
    ys = [window.update(1 / rate) or window.world.player.draw_pos[1] for _ in range(20)]
    assert np.diff(ys[3:]) == pytest.approx(5 / rate)


def test_pause_step_rewind_and_branch(window, monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_BYTES", 1)
    world, hashes = window.world, {}
    for _ in range(130):
        hold(window, pygame.K_DOWN if world.frame < 20 else pygame.K_RIGHT, frames=1)
        hashes[world.frame] = world.state_hash()
    hold(window, pygame.K_p)
    assert world.frame == 130
    hold(window, pygame.K_COMMA)
    assert world.state_hash() == hashes[129]
    hold(window, pygame.K_r, frames=20)
    wait(window, 2)
    assert world.state_hash() == hashes[89]
    hold(window, pygame.K_PERIOD)
    assert world.state_hash() == hashes[90]
    width, height = window.surface.get_size()
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(width / 2, height - 5))
    send(window, pygame.MOUSEBUTTONUP, button=1, pos=(width / 2, height - 5))
    wait(window, 1)
    assert world.state_hash() == hashes[65]
    hold(window, pygame.K_p, pygame.K_UP, frames=30)
    assert world.frame == window.timeline.last == 95
    assert world.state_hash() != hashes[95]
    assert replays_truly(window)


@pytest.mark.parametrize("name", ["guard", "gate", "player"])
def test_a_click_inspects(window, name):
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=window.pixel_of(window.world[name]))
    assert window.selected == name
    window.draw()
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(1, 1))
    assert window.selected is None


def test_a_save_reloads_in_place_and_a_broken_one_does_not(window, tmp_path, told):
    level = tmp_path / "keep.toml"
    hold(window, pygame.K_DOWN, frames=24)
    window.world.flags["fed"] = True
    save(window, level, KEEP.replace("sight = 6", "sihgt = 2"))
    assert "Did you mean 'sight'?" in window.error_text
    assert len(told) == 1
    assert window.world.frame == 24 + 25
    save(window, level, KEEP.replace("sight = 6", "sight = 2").replace("[2.5, 1.5]", "[8.5, 5.5]"))
    world = window.world
    assert not window.error_text
    assert world.player.pos == pytest.approx((1.5, 3.5))
    assert world.flags["fed"]
    assert world["baker"].pos == (8.5, 5.5)
    assert min(x for x, _ in window.renderer.inspector.cone(world["guard"])) == pytest.approx(
        11.5, 1e-3
    )
    assert replays_truly(window)
    hold(window, pygame.K_BACKSPACE)
    assert window.world.player.pos == (1.5, 1.5)


def test_a_replay_in_the_window_ignores_the_keys_and_tells_of_a_difference(window):
    hold(window, pygame.K_DOWN, frames=35)
    replay = window.timeline.recorder.replay()
    replay.hashes[30] = "0"
    with replay.unpacked() as start:
        viewer = ReplayWindow(replay, start, "test", print)
        hold(viewer, pygame.K_RIGHT, frames=50)
        viewer.draw()
    assert viewer.world.state_hash() == replay.hashes[35]
    assert "first differs at frame 30" in viewer.error_text


@pytest.mark.parametrize("y_up", [False, True])
def test_the_overlay_is_in_the_games_pixels_and_changes_nothing(y_up):
    world = ow.World(size=(640, 320), tile_size=32, y_up=y_up, walls=[(320, 0, 32, 320)])
    mind = {"sight": 250, "sight_angle": 40, "leash": 90}
    world.spawn("guard", type="enemy", at=(200, 220 if y_up else 100), facing="right", mind=mind)
    before, surface = world.state_hash(), pygame.Surface((640, 320))
    draw_overlay(surface, world, offset=(50, -20))
    lit = pygame.surfarray.array3d(surface).any(axis=2)
    xs, ys = np.nonzero(lit)
    assert xs.max() == pytest.approx(320 - 50, abs=2)
    assert xs.min() == pytest.approx(200 - 90 - 50, abs=2)
    assert ys.max() == pytest.approx(100 + 90 + 20, abs=2)
    assert world.state_hash() == before


def test_the_overlay_shows_wires_paths_and_noises(tmp_path):
    world = ow.load(keep(tmp_path))

    def colors():
        canvas = ImageCanvas((640, 280))
        overlay.draw(canvas, world, scale=40)
        return {color for _, color in canvas.image.getcolors(1 << 16)}

    assert {overlay.WIRE, overlay.LEASH, overlay.HEARING} <= colors()
    assert not {overlay.LIVE_WIRE, overlay.PATH} & colors()
    world.player.pos = world["plate"].pos
    world["baker"].run([ow.MoveTo((8.5, 5.5))])
    for _ in range(5):
        world.step()
    quiet = colors()
    assert {overlay.LIVE_WIRE, overlay.PATH} <= quiet
    world.noise((3, 5), 4)
    world.step()
    assert any(len(set(color)) == 1 and color[0] > 200 for color in colors() - quiet)


def test_a_tiled_map_is_drawn_with_its_own_tiles(tmp_path):
    red, blue = (255, 0, 0), (0, 0, 255)
    sheet = Image.new("RGB", (19, 10), red)
    sheet.paste(blue, (10, 1, 14, 9))
    sheet.save(tmp_path / "sheet.png")
    (tmp_path / "map.tmx").write_text(
        f"""<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="1" spacing="1"
          tilecount="2" columns="2"><image source="sheet.png" width="19" height="10"/></tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">2,{2 + 2**31}</data></layer>
        </map>"""
    )

    def quarters():
        canvas = ImageCanvas((32, 16))
        Renderer(ow.load(tmp_path / "map.tmx"), [TiledLayer()]).render(canvas, Camera(16, 0, 0))
        return [canvas.image.getpixel((x, 8)) for x in (4, 12, 20, 28)]

    assert quarters() == [blue, red, red, blue]
    (tmp_path / "sheet.png").write_text("no picture")
    assert not {red, blue} & set(quarters())


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize(
    "arguments",
    [
        "tiled/tiled/orthogonal-outside.tmx",
        "movingai/den312d.map",
        "think/NpcThinkParam.param --row 120000 --inspect guard",
    ],
)
def test_play_takes_a_screenshot_of_any_level(tmp_path, arguments):
    name, *options = arguments.split()
    options += ["--frames", "5", "--screenshot", str(tmp_path / "shot.png")]
    result = CliRunner().invoke(app, ["play", str(real_file(name)), *options])
    assert result.exit_code == 0
    with Image.open(tmp_path / "shot.png") as shot:
        assert np.asarray(shot.convert("L"))[:, : shot.width // 2].std() > 10


def test_play_without_a_display_says_what_to_do(tmp_path):
    with pytest.raises(ow.OverworldError, match="--screenshot"):
        CliRunner().invoke(app, ["play", str(keep(tmp_path))], catch_exceptions=False)
