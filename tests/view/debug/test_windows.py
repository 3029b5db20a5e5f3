"""The windows of `play` and `replay`, driven by keyboard, mouse and gamepad events."""

import numpy as np
import pygame
import pytest

from overworld.view.debug import timeline
from overworld.view.debug.level_window import LevelWindow
from overworld.view.debug.replay_window import ReplayWindow
from overworld.world.replay import Start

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
