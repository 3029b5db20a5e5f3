"""Those objects in real data, in other units, across maps and across saves."""

import math
import random

import pytest

import overworld as ow

from support import of_kind, real_file, run, run_until

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

YARD = """
format = 1
size = [30, 12]
entity = [
  { name = "grass", type = "grass", at = [3.7, 5.5], drops = ["seed"], sets = ["mown"] },
  { name = "spot", type = "dig_spot", at = [6, 5.5], gives = { item = "gem", unique = true } },
  { name = "snare", type = "snare", at = [6, 3], holds = "key", hold_offset = { by = [0, -1] } },
  { name = "key", type = "item", at = [20, 1], gives = "key" },
  { name = "drip", type = "drip", at = [7.7, 5.5], z = 1, directions = 8, cube_range = 9 },
  { name = "geyser", type = "geyser", at = [10.2, 5.5], bob_height = 0.5 },
  { name = "ice", type = "rock", push = "slide", at = [6, 6.9], melts_after = 3 },
  { name = "boulder", type = "rolling_rock", at = [20, 9], z = 2, velocity = [4, -2] },
  { name = "stone", type = "BreakableRock", at = [24, 7], death = "shrink" },
  { name = "foe", type = "enemy", at = [16, 2], behavior = "wander", drops = ["fang"] },
  { name = "nest", type = "spawner", at = [16, 2], enemy = "foe", spread = 1, delay = 1 },
]
[player]
at = [2.5, 5.5]
facing = "right"
"""
# Each entry: frames, the stick with y down, and the ability that is held.
WALK = [
    (40, (0, 0), "strike"),
    (24, (1, 0), None),
    (30, (1, 0), "dig"),
    (40, (0, 0), None),
    (5, (0, 0), "freeze"),
    (10, (0, 0), None),
    (60, (0, 0), "strike"),
    (1, (0, -1), None),
    (50, (0, 0), "boomerang"),
    (1, (0, 1), None),
    (60, (0, 0), "strike"),
    (1, (-1, 0), None),
    (30, (0, 0), "dash"),
    (120, (0, 0), "fly"),
]
KEYS = [(move, ability) for frames, move, ability in WALK for _ in range(frames)]
FOE_DIES = 100


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "shed.toml").write_text("format = 1\nsize = [5, 5]\n")
    path = tmp_path / "yard.toml"
    path.write_text(YARD)
    return path


def play(world):
    if world.frame == FOE_DIES:
        world.kill("foe")
    (x, y), ability = KEYS[world.frame]
    return world.step((x, -y if world.y_up else y), ability=ability)


def test_the_walk_sets_everything_off(yard):
    world = ow.load(yard)
    events = [event for _ in KEYS for event in play(world)]
    assert dict(world.inventory) == {"seed": 1, "gem": 1, "key": 1}
    assert {event.entity for event in of_kind(events, "died")} >= {"grass", "spot", "stone"}
    assert [event.entity for event in of_kind(events, "fell")] == ["ice"]
    assert (world["drip cube"].z > 2, "foe" in world) == (True, True)


def test_a_restore_on_any_frame_goes_on_the_same(yard):
    world = ow.load(yard, seed=3)
    cuts = random.Random(5).sample(range(len(KEYS)), 30)
    saves, history = {}, []
    for frame in range(len(KEYS)):
        if frame in cuts:
            saves[frame] = world.snapshot()
        history.append(play(world))
    for frame, save in saves.items():
        other = ow.load(yard)
        other.restore(save)
        assert [play(other) for _ in KEYS[frame:]] == history[frame:], frame
        assert other.state_hash() == world.state_hash(), frame


@pytest.mark.parametrize("y_up", [False, True])
def test_pixels_play_like_tiles(yard, y_up):
    tiles, pixels = ow.load(yard), ow.load(yard, tile_size=32, y_up=y_up)
    for _ in KEYS:
        assert play(pixels) == play(tiles)
        for small, large in zip(tiles.entities, pixels.entities, strict=True):
            x, y = small.pos
            expected = (x * 32, (12 - y if y_up else y) * 32, small.z * 32)
            assert (*large.pos, large.z) == pytest.approx(expected, abs=1e-4), small.name


def test_what_was_taken_or_broken_stays_so_on_coming_back(yard):
    world = ow.load(yard)
    for name in ("grass", "snare"):
        world.hit(name)
    world.touch("key")
    world.hit("stone", "dash")
    world.kill("foe")
    for place in ("shed.toml", "yard.toml"):
        world.change_map(place)
        world.step()
        world.restore(world.snapshot())
    assert [name for name in ("grass", "key", "stone", "foe") if name in world] == []
    run(world, 70)
    world.touch("grass drop")
    assert (dict(world.inventory), world.flags["mown"]) == ({"key": 1, "seed": 1}, True)
    assert (world["snare"].on, "foe" in world) == (True, True)


def test_idle_things_keep_no_timer_and_no_plan():
    kinds = ("item", "grass", "dig_spot", "snare", "rock", "ice_cube", "geyser", "drip", "spawner")
    things = [{"type": kind, "at": (2 + 2 * n, 2)} for n, kind in enumerate(kinds)]
    world = ow.World(size=(30, 12), entities=things)
    run(world, 5)
    assert [it.type for it in world.entities if it.is_busy or it._actor.engine_timers] == []
    assert world._sim.scheduler.count == 1


@pytest.fixture
def samples():
    world = ow.load(real_file("entitydata/clean/1.bytes"))
    world.remove("SampleBeemerang")
    return world


def approach(world, name, gap):
    """Stand to the left of a sample, facing it."""
    x, y = world[name].pos
    world.player.pos, world.player.facing = (x - gap, y), "right"
    world.step()
    return world[name]


def test_the_sample_grass_hides_a_crystal_berry(samples):
    approach(samples, "SampleBeetleGrass", 1.5)
    run(samples, 40, ability="strike")
    run(samples, 20, move=(1, 0))
    assert dict(samples.inventory) == {"crystal_berry:4": 1}


def test_the_sample_rocks_hop_and_break(samples):
    rock = approach(samples, "SamplePushRock", 1.5)
    run(samples, 40, ability="strike")
    assert rock.pos == pytest.approx((26.5, 0), abs=0.09)
    rock = approach(samples, "SampleBreakableRock", 4)
    run(samples, 20, ability="dash")
    assert (rock.exists, samples.flags["24"]) == (False, True)


def test_the_sample_coil_gives_up_the_sample_item(samples):
    approach(samples, "SampleCoiledObject", 2)
    assert samples["SampleItem"].pos == (36, -24)
    samples.step(ability="strike")
    run(samples, 30, move=(1, 0))
    assert (dict(samples.inventory), {"20", "23"} <= set(samples.flags)) == ({"item:1": 1}, True)


def test_the_sample_dig_spot_holds_an_item(samples):
    approach(samples, "SampleDigSpot", 0)
    run(samples, 5, ability="dig")
    run(samples, 40)
    assert (dict(samples.inventory), samples.flags["regional:2"]) == ({"item:2": 1}, True)


def test_the_sample_drip_and_geyser_freeze(samples):
    drip = approach(samples, "SampleDropplet", 2)
    run_until(samples, lambda: drip.z < 1)
    run(samples, 30, ability="freeze")
    assert (samples["SampleDropplet cube"].pos, samples["SampleDropplet cube"].z) == ((0, -36), 0)
    geyser = approach(samples, "SampleGeizer", 2)
    run(samples, 299, ability="freeze")
    assert geyser.solid
    run(samples, 2)
    assert not geyser.solid


def test_the_sample_spawner_brings_the_seedling_back(samples):
    samples.kill("SpawnedSeedling")
    run(samples, 299)
    assert "SpawnedSeedling" not in samples
    run(samples, 2)
    assert math.dist(samples["SpawnedSeedling"].pos, (84, -48)) <= 1.5 * math.sqrt(2)


def test_the_sample_cannon_fires_once_its_switch_is_on(samples):
    rock = samples["SampleRollingRock"]
    run(samples, 200)
    assert not rock.on
    samples["SampleSwitch"].on = True
    run(samples, 180)
    assert rock.pos == pytest.approx((24, -54), abs=0.11)


def test_the_sample_boomerang_comes_to_the_player():
    world = ow.load(real_file("entitydata/clean/1.bytes"))
    world.player.pos = (27, -10)
    boomerang = world["SampleBeemerang"]
    run_until(world, lambda: boomerang.on, 40)
    assert (*boomerang.pos, boomerang.z) == pytest.approx((29, -12, 1), abs=0.2)
    run_until(world, lambda: not boomerang.exists, 10)
    assert world["SampleStillAnim"].anim == "14"
