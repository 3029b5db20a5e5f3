"""Behaviors that run only during an animation."""

from pytest import approx

from support import run
from support.behavior_scenes import HOME, beside, scene, trace
from support.coverage_marks import covers


@covers("behavior", "ChaseWhenAnim")
def test_it_chases_only_in_animation_23():
    world, it = scene("ChaseWhenAnim", beside(12))
    run(world, 60)
    assert (it.pos, it.anim) == (HOME, "stir")
    it.anim = "23"
    run(world, 24)
    assert it.pos == approx(beside(2))
    it.anim = "5"
    run(world, 24)
    assert (it.pos, it.anim) == (approx(beside(2)), "stir")


@covers("behavior", "WalkWhenAnim")
def test_it_walks_in_animation_1_and_in_0_after_20_frames():
    world, it = scene({"type": "WalkWhenAnim", "pause": 0, "within": 4})
    it.anim = "5"
    run(world, 10)
    it.anim = "0"
    run(world, 25)
    assert (it.pos, it.anim) == (HOME, "stir")
    for anim in ("0", "1"):
        it.anim = anim
        assert any(trace(world, 10, lambda: it.moving))
        it.anim = "5"
        assert not any(trace(world, 2, lambda: it.moving))
