"""Behaviors that stay on the spot."""

from itertools import pairwise

import pytest

import overworld as ow

from support import run
from support.behavior_scenes import HOME, beside, changes, durations, room, scene, trace
from support.coverage_marks import covers


@pytest.mark.parametrize(
    ("behavior", "direction"),
    [
        ("stand", "down"),
        ({"type": "face", "toward": "up"}, "up"),
        ("face_player", "left"),
        ({"type": "watch", "away": True}, "right"),
    ],
)
def test_standing_and_facing(behavior, direction):
    world, it = room(behavior=behavior)
    run(world, 30)
    assert (it.pos, it.direction, it.moving) == ((10.5, 5.5), direction, False)


@pytest.mark.parametrize(
    ("through", "seen"), [([], ["down", "up", "down"]), (["left", 0], ["down", "left", "right"])]
)
def test_turn(through, seen):
    world, it = room(behavior={"type": "turn", "every": 0.5, "through": through})
    assert durations(world, 90, lambda: it.direction) == [(way, 30) for way in seen]


@covers("behavior", "None", "FollowPlayer")
@pytest.mark.parametrize("name", ["None", "FollowPlayer"])
def test_those_with_no_logic_stop_a_walk(name):
    world, it = scene({"type": "patrol", "route": [beside(15)]}, near=name, near_range=4)
    run(world, 12)
    world.player.pos = beside(1, 3)
    run(world, 4)
    spot = it.pos
    run(world, 60)
    assert HOME[0] < spot[0] < HOME[0] + 1.5
    assert (it.pos, it.facing) == (spot, (1, 0))


@covers("behavior", "FacePlayer", "FaceAwayFromPlayer")
@pytest.mark.parametrize(("name", "sign"), [("FacePlayer", 1), ("faceawayfromplayer", -1)])
def test_watchers_keep_turning(name, sign):
    world, it = scene(name)
    for side in (-1, 1):
        world.player.pos = beside(3 * side)
        run(world, 2)
        assert (it.facing, it.pos) == ((side * sign, 0), HOME)


@covers("behavior", "FaceAhead", "FaceBehind", "FaceUp", "FaceDown")
@pytest.mark.parametrize(
    ("name", "way"),
    [("FaceAhead", "right"), ("FaceBehind", "left"), ("FACEUP", "up"), ("FaceDown", "down")],
)
def test_fixed_facings(name, way):
    world, it = scene(name, facing="up" if way != "up" else "down")
    world.step()
    assert it.direction == way


@covers("behavior", "TurnFixedInterval")
def test_it_flips_every_200_frames():
    world, it = scene("TurnFixedInterval")
    assert changes(trace(world, 700, lambda: it.direction)) == [201, 401, 601]


@covers("behavior", "TurnRandomly")
def test_it_flips_after_200_frames_and_then_every_100_to_400():
    world, it = scene("TurnRandomly")
    flips = changes(trace(world, 3000, lambda: it.direction))
    gaps = [b - a for a, b in pairwise(flips)]
    assert flips[0] == 201
    assert 100 <= min(gaps) < 200 < max(gaps) <= 400


@covers("behavior", "ChangeSpriteInRandius")
def test_its_animation_tells_whether_the_player_is_within_3():
    world, it = scene("ChangeSpriteInRandius")
    for gap, anim in [(3, "far"), (2.9, "close"), (3.1, "far")]:
        world.player.pos = beside(gap)
        run(world, 3)
        assert it.anim == anim


@covers("behavior", "Unmoveable")
@pytest.mark.parametrize(("near", "is_thrown"), [("Unmoveable", False), ("None", True)])
def test_an_unmoveable_is_dazed_where_it_stands(near, is_thrown):
    world, it = scene(type="enemy", near=near)
    world.step()
    world.hit(it)
    run(world, 10)
    assert "dizzy" in it.states
    assert (it.z > 0, it.pos != HOME) == (is_thrown, is_thrown)


@pytest.mark.parametrize("options", [{}, {"turn_speed": 360}])
def test_a_steady_turn_plays_as_one_that_is_planned_turn_by_turn(options):
    world = ow.World(size=(9, 9))
    steady, planned = (
        world.spawn(type="npc", at=at, facing=30, behavior={"type": "turn", "every": it}, **options)
        for at, it in (((1.5, 1.5), 0.5), ((3.5, 1.5), (0.5, 0.5001)))
    )
    for frame in range(200):
        if frame == 100:
            steady.facing = planned.facing = "up"
        world.step()
        assert steady.facing == pytest.approx(planned.facing)


@pytest.mark.parametrize("kind", ["npc", "prop"])
def test_anything_can_face_behind(kind):
    thing = ow.World(size=(9, 9)).spawn(type=kind, at=(1.5, 1.5))
    thing.facing = "up"
    thing.run(ow.Face("behind"))
    assert thing.direction == "down"
