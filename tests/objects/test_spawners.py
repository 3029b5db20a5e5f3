"""Enemy spawners."""

import pytest

from support import of_kind, run
from support.behavior_scenes import frames_until
from support.coverage_marks import covers
from support.entitydata_lines import line
from support.object_scenes import START, scene

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@covers("object", "EnemySpawner")
@pytest.mark.parametrize(("skips", "waits"), [(0, [200, 200]), (1, [1, 200])])
def test_a_spawner_brings_its_enemy_back_half_a_tile_up(record_ahead, skips, waits):
    foe = {"foe": line({0: "Enemy", 5: "KO", 6: -9})}
    vectors = [(10, 0, -4), (1.5, 0, 1)]
    world, _ = record_ahead("EnemySpawner", None, foe, data=[1, skips, 0, 0, 200], vectors=vectors)
    for wait in waits:
        world.kill("foe")
        assert frames_until(world, lambda: "dead" not in world["foe"].states) == wait
        (x, y), z = world["foe"].pos, world["foe"].z
        assert (abs(x - 10) <= 1.5, abs(y - 4) <= 1, z) == (True, True, 0.5)


FOE = {"name": "foe", "type": "enemy", "at": (25, 9), "radius": 0.4}
NEST = {"type": "spawner", "enemy": "foe", "at": (15, 6), "spread": 2, "delay": "2f"}


def test_nothing_is_born_in_a_wall():
    spots = set()
    for seed in range(200):
        world, _ = scene(FOE, seed=seed, **NEST)
        world.set_terrain((12, 3, 4, 6), "wall")
        world.kill("foe")
        run(world, 3)
        x, y = world["foe"].pos
        assert (16.4 - 1e-6 <= x <= 17, 4 <= y <= 8) == (True, True)
        spots.add((x, y))
    assert len(spots) > 150


def test_with_no_room_it_says_so_once_and_stops_trying():
    world, it = scene(FOE, **NEST)
    world.set_terrain((12, 3, 6, 6), "wall")
    world.kill("foe")
    assert [event.enemy for event in of_kind(run(world, 10), "spawn_failed")] == ["foe"]
    tried = world.snapshot()
    luck = it.random()
    world.restore(tried)
    assert (run(world, 600), "foe" in world, world["it"].random()) == ([], False, luck)


def test_a_spawner_waits_for_the_death_to_end_and_the_player_to_step_aside():
    world, _ = scene({**FOE, "death": "spin_smoke"}, **{**NEST, "at": START, "spread": 0})
    world.kill("foe")
    assert of_kind(run(world, 60), "spawn_failed") == []
    assert len(of_kind(run(world, 300), "spawn_failed")) == 1
    run(world, 70, move=(1, 0))
    assert world["foe"].pos == START
