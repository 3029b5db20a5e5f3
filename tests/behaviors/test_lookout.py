"""Stealth guards."""

import pytest

from support import of_kind, run
from support.behavior_scenes import FAR, FENCE, beside, scene
from support.coverage_marks import covers


def guard(player, level=None, **options):
    behavior = {"type": "StealthAI", "lookout": {"script": "alarm", "length": 6}}
    level = {"scripts": {"alarm": [{"set": "caught"}]}, **(level or {})}
    return scene(behavior, player, level, **options)


@covers("behavior", "StealthAI")
@pytest.mark.parametrize(
    ("dx", "dy", "seen"),
    [(6, 0, 1), (6.5, 0, 0), (4, 1.5, 1), (4, 1.7, 0), (-1.8, 0, 1), (-1.9, 0, 0)],
)
def test_a_guard_sees_a_strip_and_a_circle_once_it_is_20_frames_old(dx, dy, seen):
    world, _ = guard(beside(dx, dy))
    run(world, 20)
    assert not world.flags["caught"]
    assert len(of_kind(run(world, 60), "spotted")) == seen
    assert world.flags["caught"] == bool(seen)


def test_a_guard_misses_one_who_digs_or_is_behind_a_wall():
    walled, _ = guard(beside(5), FENCE)
    dug, _ = guard(beside(5))
    dug.player.set_state("digging")
    assert not of_kind(run(walled, 60) + run(dug, 60), "spotted")


def test_a_guard_spots_one_who_comes_in_range_or_throws_from_close_by():
    world, it = guard(FAR, near="None", near_range=3)
    run(world, 30)
    for gap, caught in [(5.6, False), (5.4, True)]:
        world.player.pos = beside(-gap)
        world.hit(it, "boomerang")
        run(world, 4)
        assert world.flags["caught"] == caught
    world.player.pos = beside(-2.5)
    assert len(of_kind(run(world, 4), "spotted")) == 1
