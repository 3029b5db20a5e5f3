"""The fixed step, and driving it at any frame rate."""

import itertools
import math

import pytest

import overworld as ow

from support import ROOT, of_kind, run

SAMPLE = ROOT / "tests" / "samples" / "format1.toml"


def field(*entities):
    return ow.World(size=(40, 5), player={"at": (1.5, 1.5), "speed": 6}, entities=entities)


@pytest.mark.parametrize(
    "intervals", [[1 / 30], [1 / 60], [1 / 144], [0.003, 0.09, 0, 0.017, 0.04]], ids=str
)
def test_the_frame_rate_does_not_change_the_game(intervals):
    stepped, world = ow.load(SAMPLE, seed=3), ow.load(SAMPLE, seed=3)
    expected, events = run(stepped, 600, move=(0.05, 0.05)), []
    for dt in itertools.cycle(intervals):
        events += world.advance(min(dt, (600 - world.frame) / 60), move=(0.05, 0.05))
        if world.frame == 600:
            break
    assert expected
    assert (events, world.state_hash()) == (expected, stepped.state_hash())


@pytest.mark.parametrize("rate", [24, 60, 75, 144, 1000])
def test_a_second_is_sixty_frames(rate):
    world = field()
    for _ in range(rate * 3):
        world.advance(1 / rate)
    assert world.frame == 180


def test_a_press_between_frames_is_not_lost_or_repeated():
    world = field({"type": "npc", "at": (1.5, 2.5), "talk": ["One", "Two"]})
    assert world.advance(0.001, interact=True) == []
    assert len(of_kind(world.advance(0.1), "interacted")) == 1
    assert world.dialogue.text == "One"
    for _ in range(3):
        world.advance(0.1, interact=True)
    assert world.dialogue.text == "Two"


def test_a_stall_is_not_made_up_for():
    world = field()
    world.advance(3600)
    assert world.frame == 15
    world.advance(1 / 60)
    assert world.frame == 16


def test_draw_pos_moves_evenly_between_steps():
    world, drawn = field(), []
    world.advance(0.05, move=(1, 0))
    for _ in range(100):
        world.advance(1 / 144, move=(1, 0))
        drawn.append(world.player.draw_pos[0])
    assert [b - a for a, b in itertools.pairwise(drawn)] == pytest.approx([6 / 144] * 99)
    world.player.pos = (20, 2)
    assert world.player.draw_pos == (20, 2)


@pytest.mark.parametrize(("move", "speed"), [((1, 1), 6), ((30, 0), 6), ((0.3, 0.4), 3)])
def test_the_stick_gives_a_share_of_the_speed(move, speed):
    world = field()
    world.step(move=move)
    assert math.hypot(*world.player.velocity) == pytest.approx(speed)


def test_nothing_moves_while_paused():
    world = field({"name": "dog", "type": "npc", "at": (20, 2), "behavior": "chase"})
    run(world, 10)
    world.paused, before = True, (world.player.pos, world["dog"].pos)
    run(world, 10, move=(1, 0))
    assert (world.player.pos, world["dog"].pos) == before
    world.paused = False
    world.step()
    assert world["dog"].moving


@pytest.mark.parametrize(
    "arguments", [(-1,), (math.nan,), (math.inf,), (None,), (1, (math.nan, 0)), (1, "up")], ids=str
)
def test_bad_input_is_refused_and_changes_nothing(arguments):
    world = field()
    before = world.state_hash()
    with pytest.raises(ow.OverworldError):
        world.advance(*arguments)
    assert world.state_hash() == before


def test_a_flag_reports_only_changes():
    world = field()
    for value in (False, True, True, False):
        world.flags["bell"] = value
    assert [(e.flag, e.value) for e in world.step()] == [("bell", True), ("bell", False)]
    with pytest.raises(ow.OverworldError, match="True or False"):
        world.flags["bell"] = "no"
