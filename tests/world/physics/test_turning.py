"""`turn_speed`: at 180 degrees a second, a character turns 3 degrees a frame."""

import math

import pytest

import overworld as ow

from support import run, run_until


def scene(player=(10.5, 8.5), level=None, **options):
    guard = {"name": "guard", "type": "npc", "at": (10.5, 10.5), "facing": 0, "turn_speed": 180}
    entities = [guard | options]
    world = ow.World(size=(21, 21), player={"at": player}, entities=entities, **(level or {}))
    return world, world["guard"]


def heading(entity):
    return math.degrees(math.atan2(entity.facing[1], entity.facing[0]))


def headings(world, entity, frames, **inputs):
    return [(world.step(**inputs), heading(entity))[1] for _ in range(frames)]


def sweep(sign, frames=40, degrees=90):
    return pytest.approx([sign * min(3 * frame, degrees) for frame in range(1, frames + 1)])


@pytest.mark.parametrize(
    "order",
    [
        ow.Face("up"),
        ow.Face(270),
        ow.Face("player"),
        ow.Face((10.5, 0)),
        ow.Face("down", away=True),
        ow.Face("player", keep=True),
        ow.Attack("player", seconds=0.1),
        ow.MoveTo((10.5, 9.5)),
    ],
)
def test_every_order_turns_it_at_its_speed_and_the_turn_outlasts_the_order(order):
    world, guard = scene()
    guard.run([order, ow.Wait()])
    assert headings(world, guard, 40) == sweep(-1)
    assert guard.direction == "up"


def test_an_about_face_goes_clockwise_and_ends_exactly():
    world, guard = scene(behavior={"type": "face", "toward": "left"})
    assert headings(world, guard, 70) == sweep(1, 70, 180)
    assert guard.facing == (-1, 0)


@pytest.mark.parametrize(("seconds", "frames"), [(0, 30), (0.1, 30), (1, 60)])
def test_face_is_done_when_the_turn_is(seconds, frames):
    world, guard = scene()
    guard.run([ow.Face("down", seconds), ow.SetFlag("turned")])
    run(world, frames)
    assert not world.flags["turned"]
    world.step()
    assert world.flags["turned"]


def test_face_takes_no_time_when_there_is_nothing_to_turn():
    world, guard = scene()
    guard.run([ow.Face("right"), ow.SetFlag("turned")])
    assert world.flags["turned"]


@pytest.mark.parametrize("value", ["left", 180, (-2, 0)])
def test_assigning_facing_is_instant_and_ends_the_turn(value):
    world, guard = scene()
    guard.run([ow.Face("down")])
    run(world, 5)
    guard.facing = value
    assert guard.facing == (-1, 0)
    run(world, 40)
    assert guard.facing == (-1, 0)


def test_it_turns_to_the_player_who_talks_to_it():
    world, guard = scene(talk="Hello.")
    run(world, 5)
    world.interact(guard)
    assert headings(world, guard, 40) == sweep(-1)
    assert world.dialogue is not None


def test_the_player_turns_too():
    world = ow.World(size=(9, 9), player={"at": (4.5, 1.5), "facing": 0, "turn_speed": 180})
    turned = headings(world, world.player, 5, move=(0, 1)) + headings(world, world.player, 35)
    assert turned == sweep(1)


def test_the_sight_cone_follows():
    # The player is 90 degrees off, and enters a cone of 60 after 60 degrees, or 20 frames.
    world, guard = scene(type="enemy", behavior="watch", mind={"sight": 5, "sight_angle": 60})
    run_until(world, lambda: guard.alert != "idle")
    assert world.frame == 21


def test_a_mind_that_is_hit_from_behind_comes_round():
    world, guard = scene(player=(9.5, 10.5), mind={"hostile_to": ["player"], "sight": 0})
    world.step()
    world.hit(guard)
    assert headings(world, guard, 10) == sweep(1, 10)


def test_a_stun_stops_the_turn():
    world, guard = scene(behavior="watch")
    run(world, 10)
    guard.set_state("frozen")
    assert headings(world, guard, 10) == pytest.approx([-30] * 10)


def test_a_restore_in_mid_turn_plays_on_alike():
    (world, guard), (other, _) = scene(), scene()
    guard.run([ow.Attack("player", seconds=0.1)])
    run(world, 10)
    other.restore(world.snapshot())
    assert headings(other, other["guard"], 30) == headings(world, guard, 30)
    assert heading(guard) == -90


def test_a_turn_speed_of_zero_is_refused():
    with pytest.raises(ow.OverworldError, match="turn_speed"):
        scene(turn_speed=0)
