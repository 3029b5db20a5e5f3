"""Checkpoints and save points."""

import pytest

from support import of_kind
from support.coverage_marks import covers
from support.object_scenes import HERE, field, stand


@covers("object", "SetPlayerRespawn")
def test_a_checkpoint_moves_the_respawn_point(record):
    world, _ = record("SetPlayerRespawn", vectors=[(3, 0.5, 4)])
    stand(world, HERE)
    world.respawn()
    assert (world.player.pos, world.player.z) == ((3, -4), 0.5)


def test_a_bare_checkpoint_takes_the_place_where_the_player_stands():
    world = field({"type": "checkpoint", "at": (9, 9), "size": 4})
    stand(world, (8, 8))
    stand(world, (10, 10))
    assert world.player.home == (8, 8)


@covers("object", "SavePoint")
@pytest.mark.parametrize(("answer", "saves"), [("Yes", [((1, -2), 0.5)]), ("No", [])])
def test_a_save_point_heals_and_asks_a_player_who_is_near(record, answer, saves):
    world, crystal = record("SavePoint", data=[0, 0, 0], vectors=[(1, 0.5, 2)])
    stand(world, (5.5, 0))
    world.hit(crystal)
    assert (len(of_kind(world.step(), "healed")), world.dialogue) == (1, None)
    stand(world, (5.4, 0))
    world.hit(crystal)
    world.choose(answer)
    assert [(e.resume_at, e.resume_z) for e in of_kind(world.step(), "save_requested")] == saves


def test_a_red_save_point_lures_once(record):
    world, crystal = record("SavePoint", data=[0, 12, 0], vectors=[(1, 0, 2)])
    stand(world, (2, 0))
    for _ in range(2):
        world.hit(crystal)
    assert [(e.watcher, e.at) for e in of_kind(world.step(), "lured")] == [("2", (1, -2))]
    assert (crystal.on, world.dialogue) == (True, None)
