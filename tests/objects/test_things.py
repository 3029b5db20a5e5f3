"""Items and what hides them, rocks, spawners, water and the boomerang, one at a time."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.behavior_scenes import frames_until, trace
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

HERE, AHEAD = (5.5, 5.5), (6.6, 5.5)
BERRY = {"item": "berry", "unique": True}


def scene(*others, player=None, level=None, seed=0, **options):
    """The player faces right, and `it` is within a strike."""
    world = ow.World(
        size=(30, 12),
        seed=seed,
        player={"at": HERE, "facing": "right", **(player or {})},
        entities=[{"name": "it", "at": AHEAD, **options}, *others],
        **(level or {}),
    )
    return world, world["it"]


@pytest.fixture
def record(tmp_path):
    """A world of entity data, with `it` at (2, 0) and the player at the origin."""

    def load(object_type, fields=None, others=None, seed=0, **arrays):
        text = object_line(object_type, {6: 2, **(fields or {})}, **arrays)
        world = ow.load(write_map(tmp_path, {"it": text, **(others or {})}), seed=seed)
        world.player.facing = "right"
        return world, world["it"]

    return load


def of_type(world, name):
    return [entity for entity in world.entities if entity.type == name]


def use(world, ability):
    return world.step(ability=ability) + world.step()


@covers("object", "Item")
@pytest.mark.parametrize(
    ("number", "owned"),
    [(3, {"item:3": 1}), (6, {"money": 1}), (7, {"money": 5}), (186, {"money": 20})],
)
def test_a_touch_collects_marks_and_runs_the_event(record, number, owned):
    world, it = record("Item", {9: number, 194: 12}, data=[0, 40])
    events = run_until(world, lambda: not it.exists, 60, move=(1, 0))
    assert (dict(world.inventory), world.flags["12"]) == (owned, True)
    assert [event.script for event in of_kind(events + world.step(), "script_started")] == ["40"]


def test_money_stops_at_999_and_other_items_wait_for_room():
    pockets = {"inventory": {"money": 990, "bomb": 3}, "carry_limits": {"money": 999, "bomb": 3}}
    bomb = {"name": "bomb", "type": "item", "at": (9, 9), "gives": "bomb"}
    world, it = scene(bomb, player=pockets, type="item", gives={"item": "money", "count": 20})
    world.touch(it)
    world.touch("bomb")
    assert (dict(world.inventory), it.exists) == ({"money": 999, "bomb": 3}, False)
    world.inventory["bomb"] = 2
    world.touch("bomb")
    assert (world.inventory["bomb"], "bomb" in world) == (3, False)


def test_a_collectible_never_appears_again_even_when_spent():
    world, it = scene(type="item", gives=BERRY)
    world.touch(it)
    world.inventory["berry"] = 0
    world.restore(world.snapshot())
    assert not world.spawn(type="item", at=(9, 9), gives=BERRY).exists
    world.kill(world.spawn(type="grass", at=(9, 9), drops=[BERRY]))
    assert world.entities == []


def test_an_item_expires_without_setting_its_flag(record):
    world, it = record("Item", {14: 90, 194: 12})
    assert frames_until(world, lambda: not it.exists) == 90
    assert not world.flags["12"]


def test_a_drop_is_untouchable_for_30_frames():
    world, it = scene(type="grass", at=HERE, solid=False, drops=["coin"])
    world.hit(it)
    assert 30 < frames_until(world, lambda: "coin" in world.inventory) <= 32


def test_an_item_runs_on_in_a_pause_but_is_not_taken_and_does_not_age():
    world, it = scene(type="grass", at=HERE, solid=False, drops=["coin"], drop_lifetime="60f")
    world.hit(it)
    world.paused = True
    heights = trace(world, 100, lambda: world["it drop"].z)
    assert (max(heights), heights[-1]) == pytest.approx((8 * 8 / 80, 0), abs=0.01)
    world.touch("it drop")
    assert "coin" not in world.inventory
    world.paused = False
    world.step()
    assert "coin" in world.inventory


def test_the_script_of_an_item_outlives_it():
    scripts = {"scripts": {"found": ["A key!", {"set": "told"}]}}
    world, it = scene(type="item", gives="key", on_pickup="found", level=scripts)
    run_until(world, lambda: world.dialogue, 60, move=(1, 0))
    world.restore(world.snapshot())
    run(world, 2, interact=True)
    assert (it.exists, world.flags["told"]) == (False, True)


def test_a_drop_does_not_press_a_plate():
    plate = {"name": "plate", "type": "pressure_plate", "at": AHEAD}
    world, it = scene(plate, type="grass", drops=["coin"])
    world.hit(it)
    assert not any(trace(world, 60, lambda: world["plate"].on))


@covers("object", "BeetleGrass")
def test_grass_is_cut_from_within_3_5_and_its_drop_takes_the_flag(record):
    world, it = record("BeetleGrass", {194: 12}, data=[0, -1], vectors=[(3, 0, 0)])
    for ability, x in [("boomerang", 0), ("freeze", 0), ("strike", -1.6)]:
        world.hit(it, ability, origin=(x, 0))
    assert it.exists
    world.hit(it, "dash", origin=(-1.5, 0))
    assert (it.exists, world.flags["12"]) == (False, False)
    cut = world.snapshot()
    assert frames_until(world, lambda: "it drop" not in world) == 600
    world.restore(cut)
    run(world, 32)
    world.touch("it drop")
    assert (world.inventory["item:3"], world.flags["12"]) == (1, True)


def test_empty_grass_marks_at_once_and_13_in_100_drop_a_berry(record):
    world, it = record("BeetleGrass", {194: 12}, data=[0, -1], vectors=[(-1, 0, 0)])
    for _ in range(600):
        world.hit(world.spawn(it.definition, name=f"tuft {_}"))
    assert world.flags["12"]
    assert len(of_type(world, "item")) == pytest.approx(78, abs=3 * math.sqrt(78 * 0.87))


@covers("object", "DigSpot")
def test_a_dig_spot_is_used_up_by_surfacing_on_it(record):
    world, it = record("DigSpot", {194: 12}, data=[0, 0, 2])
    run(world, 48, move=(1, 0))
    run(world, 80, move=(-1, 0), ability="dig")
    world.step()
    assert it.exists
    run(world, 40, move=(1, 0), ability="dig")
    world.step()
    world.player.pos = (9, 9)
    assert (it.exists, world.flags["12"]) == (False, False)
    assert world["it drop"].definition.gives.item == "item:2"
    assert frames_until(world, lambda: "it drop" not in world) == pytest.approx(300, abs=1)


def test_a_dig_spot_can_run_an_event(record):
    world, it = record("DigSpot", {6: 0}, data=[2, 55])
    events = run(world, 3, ability="dig") + run(world, 3)
    assert [event.script for event in of_kind(events, "script_started")] == ["55"]
    assert not it.exists


@covers("object", "CoiledObject")
def test_a_snare_holds_an_item_until_it_is_hit(record):
    leaf = {"leaf": object_line("Item", {6: 9, 9: 3})}
    world, it = record("CoiledObject", {190: 4}, leaf, data=[1, 23], vectors=[(1, 1.5, 0)])
    world.player.pos = (3, 0)
    run(world, 60)
    assert (world["leaf"].pos, world["leaf"].z, dict(world.inventory)) == ((3, 0), 1.5, {})
    world.hit(it, "boomerang")
    run(world, 30)
    assert (world.flags["23"], world.flags["regional:4"], it.on) == (True, True, True)
    assert world.inventory["item:3"] == 1


def test_a_snare_holds_a_walker_that_appears_later():
    kid = {"name": "kid", "type": "npc", "at": (20, 9), "behavior": "wander", "exists_when": "go"}
    world, _ = scene(kid, type="snare", holds="kid", hold_offset=(3, 0))
    world.flags["go"] = True
    assert set(trace(world, 200, lambda: world["kid"].pos)) == {(9.6, 5.5)}
    use(world, "strike")
    run_until(world, lambda: world["kid"].moving)


def test_a_snare_that_is_removed_lets_go():
    key = {"name": "key", "type": "item", "at": (9, 9)}
    world, it = scene(key, type="snare", holds="key", z=3, sets=["cut"])
    world.remove(it)
    run(world, 30)
    assert (world["key"].z, world.flags["cut"]) == (0, False)


@covers("object", "PushRock")
def test_a_struck_rock_hops_away(record):
    world, it = record("PushRock", vectors=[(0, 10, 5)])
    world.hit(it, "boomerang")
    world.hit(it)
    heights = trace(world, 15, lambda: it.z)
    world.hit(it)
    heights += trace(world, 45, lambda: it.z)
    # Half a second in the air, at a gravity of 40.
    assert max(heights) == pytest.approx(1.25)
    assert (*it.pos, it.z) == pytest.approx((2 + 2.5, 0, 0), abs=0.09)


def test_ice_slides_along_an_axis_until_blocked():
    block = {"name": "block", "type": "rock", "at": (12.5, 5.5)}
    world, it = scene(block, type="rock", push="slide", push_speed=6)
    world.hit(it, origin=(5.5, 5.0))
    run(world, 30)
    assert it.pos == pytest.approx((6.6 + 3, 5.5), abs=0.11)
    run(world, 60)
    assert (*it.pos, it.is_busy) == pytest.approx((11.5, 5.5, False))
    world.hit(it, origin=(11.2, 4))
    run(world, 90)
    assert it.pos == pytest.approx((11.5, 11.5))


def test_sliding_ice_goes_home_after_300_frames_off_the_ice(record):
    world, it = record("PushRock", data=[0, 0, 3], vectors=[(0, 0, 0.02)])
    it.set_state("on_ice")
    world.hit(it)
    run(world, 400)
    assert it.pos == pytest.approx((2 + 400 * 0.02, 0), abs=0.03)
    it.set_state("on_ice", False)
    assert frames_until(world, lambda: it.pos == (2, 0)) == 300
    assert set(trace(world, 20, lambda: it.pos)) == {(2, 0)}


def test_a_guard_hears_a_rock_land():
    guard = {"name": "guard", "type": "enemy", "at": (12, 5.5), "mind": {"hearing": 4}}
    world, it = scene(guard, type="rock")
    world.hit(it)
    alerts = trace(world, 40, lambda: world["guard"].alert)
    assert (alerts[25], alerts[-1] != "idle") == ("idle", True)


@covers("object", "BreakableRock")
def test_only_a_dash_breaks_a_rock(record):
    world, it = record("BreakableRock", {6: 4, 194: 24})
    run(world, 60, move=(1, 0))
    use(world, "strike")
    assert world.player.pos[0] == pytest.approx(4 - 2.5 - world.player.radius)
    assert it.definition.breakable
    use(world, "dash")
    run(world, 30)
    assert (it.exists, world.flags["24"], world.player.pos[0] > 4) == (False, True, True)


@covers("object", "RollingRock")
def test_a_cannon_fires_a_rock_that_breaks_rocks_and_crushes(record):
    stone = {"stone": object_line("BreakableRock", {6: -6})}
    vectors = [(6, 0, 0), (-10, 1, 120)]
    world, it = record("RollingRock", {6: -14}, stone, data=[0, 0, 1, -1], vectors=vectors)
    assert frames_until(world, lambda: it.visible) == 120
    run(world, 30)
    assert it.pos == pytest.approx((-14 + 3, 0), abs=0.11)
    events = run(world, 200)
    assert "stone" not in world
    assert [event.script for event in of_kind(events, "script_started")] == ["116"]


def test_a_rock_rolls_over_a_digger_and_starts_again_after_a_wall():
    world, it = scene(type="rolling_rock", at=(9, 5.5), velocity=(-6, 0), delay=1)
    events = run_until(world, lambda: not it.on, 120, ability="dig")
    assert (of_kind(events, "crushed"), it.pos, it.visible) == ([], (9, 5.5), False)
    assert frames_until(world, lambda: it.on) == 60
    assert len(of_kind(run(world, 80), "crushed")) == 1


def test_a_rock_lands_first_and_ends_below_its_floor():
    world, it = scene(
        type="rolling_rock", at=(9, 2), z=5, lands_first=True, reset_below=-2, powered_when="go"
    )
    world.set_terrain((12, 0, 18, 12), "pit")
    run(world, 200)
    assert (it.on, it.z) == (False, 5)
    world.flags["go"] = True
    run_until(world, lambda: it.grounded)
    assert it.pos == (9, 2)
    heights = trace(world, 90, lambda: it.z)
    assert (-2 < min(heights) < -1.5, it.on, it.z) == (True, False, 5)


@covers("object", "EnemySpawner")
@pytest.mark.parametrize(("skips", "waits"), [(0, [200, 200]), (1, [1, 200])])
def test_a_spawner_brings_its_enemy_back_half_a_tile_up(record, skips, waits):
    foe = {"foe": line({0: "Enemy", 5: "KO", 6: -9})}
    vectors = [(10, 0, -4), (1.5, 0, 1)]
    world, _ = record("EnemySpawner", None, foe, data=[1, skips, 0, 0, 200], vectors=vectors)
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
    world, _ = scene({**FOE, "death": "spin_smoke"}, **{**NEST, "at": HERE, "spread": 0})
    world.kill("foe")
    assert of_kind(run(world, 60), "spawn_failed") == []
    assert len(of_kind(run(world, 300), "spawn_failed")) == 1
    run(world, 70, move=(1, 0))
    assert world["foe"].pos == HERE


@covers("object", "Dropplet")
def test_a_drip_falls_and_freezes_into_one_cube(record):
    world, it = record("Dropplet", {7: 5}, data=[30, 0, 1, 100, 1], vectors=[(0, 0, 0), (4, 10, 0)])
    heights = trace(world, 61, lambda: it.z)
    assert [heights[n] for n in (14, 29, 59, 60)] == pytest.approx([2.5, 0, 0, 5 - 1 / 6])
    use(world, "freeze")
    assert of_type(world, "ice_cube") == []
    for _ in range(2):
        run_until(world, lambda: it.z == 0)
        world.hit(it, "freeze")
        run(world, 2)
    (cube,) = of_type(world, "ice_cube")
    world.hit(cube, origin=(0, -1.5))
    run(world, 40)
    assert cube.pos == pytest.approx((2 + math.sqrt(2), math.sqrt(2)), abs=0.06)
    assert frames_until(world, lambda: not cube.exists) == 100 - 42


def test_a_cube_presses_a_plate_and_breaks_out_of_range():
    plate = {"name": "plate", "type": "pressure_plate", "at": (9.1, 5.5)}
    world, _ = scene(plate, type="drip", cube_range=4)
    use(world, "freeze")
    use(world, "strike")
    run(world, 40)
    assert world["plate"].on
    world.hit("it cube")
    run(world, 40)
    assert ("it cube" in world, world["plate"].on) == (False, False)


def test_a_cube_breaks_in_a_pit_and_against_a_lookout():
    world, it = scene(type="ice_cube")
    world.set_terrain((8, 0, 9, 12), "pit")
    world.step()
    world.hit(it)
    run_until(world, lambda: not it.exists, 120)
    route = {"type": "StealthAI", "route": [(6.6, 10), (6.6, 1)]}
    world, it = scene({"type": "npc", "at": (6.6, 4.64), "behavior": route}, type="ice_cube")
    run_until(world, lambda: not it.exists, 300)


JET = {22: "True", 23: "True", 24: 2, 25: 6, 26: 2, 28: 3}


@covers("object", "Geizer")
@pytest.mark.parametrize(("long", "frames"), [(False, 100), (True, 300)])
def test_a_geyser_bobs_and_freezes(record, long, frames):
    world, it = record("Geizer", JET, data=[0, -1], vectors=[(math.pi, 0.75, 100)])
    world.flags["equipped:extra_freeze"] = long
    heights = trace(world, 240, lambda: it.z)
    assert (min(heights), max(heights)) == pytest.approx((-0.75, 0.75), abs=0.01)
    assert heights[120:] == pytest.approx(heights[:120])
    world.hit(it, "freeze")
    world.player.pos, world.player.z = it.pos, 8
    run(world, 60)
    assert (world.player.standing_on, it.z) == (it, heights[-1])
    assert frames_until(world, lambda: not it.solid) == frames - 60
    world.hit(it, "freeze")
    world.hit(it, "strike")
    run(world, 60)
    assert (it.solid, world.player.z) == (False, 0)


def test_without_power_a_geyser_sinks_10_by_a_fortieth_a_frame():
    world, it = scene(type="geyser", powered_when={"not": "off"})
    run(world, 5)
    world.flags["off"] = True
    run(world, 60)
    assert it.z == pytest.approx(-10 * (1 - 0.975**60))
    run(world, 300)
    assert (it.z, it.is_busy) == (-10, False)


def test_a_geyser_lifts_a_cube_and_lets_it_be_struck_off():
    cube = {"name": "cube", "type": "ice_cube", "at": (6.9, 5.5)}
    world, _ = scene(cube, type="geyser", height=4, starts_sunk=True, powered_when="go")
    cube = world["cube"]
    for power, z in [(False, 0), (True, 4), (False, 0), (True, 4)]:
        world.flags["go"] = power
        run(world, 330)
        assert cube.z == pytest.approx(z, abs=0.01)
    world.hit(cube)
    run(world, 90)
    assert (cube.z, cube.pos[0] > 9) == (0, True)


@pytest.mark.parametrize("freezes", [True, False])
def test_a_geyser_follows_the_water_and_freezes_in_an_ice_field(freezes):
    world, it = scene(type="geyser", on_water=True, freezes_in_ice_field=freezes, frozen_for=1)
    run(world, 5)
    world.water_level = 2
    run(world, 10)
    it.set_state("on_ice")
    run(world, 100)
    assert (it.z, it.solid) == (2, freezes)
    it.set_state("on_ice", False)
    run(world, 61)
    assert not it.solid


@covers("object", "Beemerang")
def test_a_boomerang_lerps_out_and_back(record):
    world, it = record("Beemerang", {6: 0, 15: 0.1}, vectors=[(5, 0, 0)])
    # 5 * 0.9**31 is the first under 0.2, and 4.81 * 0.7**7 the first under 0.45.
    assert trace(world, 31, lambda: it.pos[0]) == pytest.approx(
        [5 - 5 * 0.9**n for n in range(1, 32)]
    )
    assert frames_until(world, lambda: it.on) == 1
    assert frames_until(world, lambda: not it.exists) == 7


@pytest.mark.parametrize("fetchable", [True, False])
def test_a_boomerang_fetches_and_hits_once_but_not_through_a_wall(fetchable):
    near, far = ({"name": f"foe {x}", "type": "enemy", "at": (x, 5.5)} for x in (7.5, 10.4))
    world, _ = scene(near, far, type="item", at=(8.6, 5.5), gives="key", fetchable=fetchable)
    world.set_terrain((9, 0, 1, 12), "wall")
    events = use(world, "boomerang") + run(world, 40)
    assert [event.entity for event in of_kind(events, "struck")] == ["foe 7.5"]
    assert (world.inventory["key"], of_type(world, "boomerang")) == (fetchable, [])


@pytest.mark.parametrize("stalls", [True, False])
def test_a_boomerang_stalls_while_its_key_is_held(stalls):
    world, _ = scene(type="prop", at=(20, 2), player={"boomerang_stalls_when": stalls})
    run(world, 200, ability="boomerang")
    assert len(of_type(world, "boomerang")) == stalls
    run(world, 10)
    assert of_type(world, "boomerang") == []


@covers("object", "FixedAnim")
@pytest.mark.parametrize(("no_collider", "x"), [(0, 1.15), (1, 5)])
def test_a_prop_holds_its_pose(record, no_collider, x):
    world, it = record("FixedAnim", data=[no_collider, 14])
    run(world, 60, move=(1, 0))
    assert (it.anim, world.player.pos[0]) == ("14", pytest.approx(x))


UNUSED = ("None", "MusicChange", "DigWall", "ItemSpawner")


@covers("object", *UNUSED)
@pytest.mark.parametrize("name", UNUSED)
def test_an_unused_type_lets_the_player_through_and_does_nothing(record, name):
    world, it = record(name, {194: 12}, data=[1, 1])
    assert run(world, 60, move=(1, 0)) == []
    world.hit(it)
    assert world.player.pos == pytest.approx((5, 0))
    assert (it.exists, it.on, it.pos, list(world.flags)) == (True, False, (2, 0), [])


def test_the_detector_signals_what_is_still_to_be_found():
    things = [
        {"name": "plain", "type": "grass", "at": (9, 2), "drops": ["coin"]},
        {"name": "coin", "type": "item", "at": (11, 2), "gives": "coin"},
        {"name": "medal", "type": "item", "at": (13, 2), "gives": "medal", "sets": ["found"]},
        {"name": "spot", "type": "dig_spot", "at": (15, 2), "gives": BERRY},
    ]
    world, _ = scene(*things, type="grass", drops=[BERRY], player={"detector_when": "worn"})
    assert world.detected == []
    world.flags["worn"] = True
    assert [entity.name for entity in world.detected] == ["it", "medal", "spot"]
    world.inventory["berry"] = 1
    world.touch("medal")
    assert world.detected == []


def test_a_boomerang_that_could_not_return_is_refused():
    with pytest.raises(ow.OverworldError, match="never comes back"):
        scene(type="boomerang", back_rate=0)
