"""Items, and the grass, dig spots and snares that hide them."""

import math

import pytest

from support import of_kind, run, run_until
from support.behavior_scenes import frames_until, trace
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import AHEAD, START, of_type, scene, use

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")
BERRY = {"item": "berry", "unique": True}


@covers("object", "Item")
@pytest.mark.parametrize(
    ("number", "owned"),
    [(3, {"item:3": 1}), (6, {"money": 1}), (7, {"money": 5}), (186, {"money": 20})],
)
def test_a_touch_collects_marks_and_runs_the_event(record_ahead, number, owned):
    world, it = record_ahead("Item", {9: number, 194: 12}, data=[0, 40])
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


def test_an_item_expires_without_setting_its_flag(record_ahead):
    world, it = record_ahead("Item", {14: 90, 194: 12})
    assert frames_until(world, lambda: not it.exists) == 90
    assert not world.flags["12"]


def test_a_drop_is_untouchable_for_30_frames():
    world, it = scene(type="grass", at=START, solid=False, drops=["coin"])
    world.hit(it)
    assert 30 < frames_until(world, lambda: "coin" in world.inventory) <= 32


def test_an_item_runs_on_in_a_pause_but_is_not_taken_and_does_not_age():
    world, it = scene(type="grass", at=START, solid=False, drops=["coin"], drop_lifetime="60f")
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
def test_grass_is_cut_from_within_3_5_and_its_drop_takes_the_flag(record_ahead):
    world, it = record_ahead("BeetleGrass", {194: 12}, data=[0, -1], vectors=[(3, 0, 0)])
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


def test_empty_grass_marks_at_once_and_13_in_100_drop_a_berry(record_ahead):
    world, it = record_ahead("BeetleGrass", {194: 12}, data=[0, -1], vectors=[(-1, 0, 0)])
    for _ in range(600):
        world.hit(world.spawn(it.definition, name=f"tuft {_}"))
    assert world.flags["12"]
    assert len(of_type(world, "item")) == pytest.approx(78, abs=3 * math.sqrt(78 * 0.87))


@covers("object", "DigSpot")
def test_a_dig_spot_is_used_up_by_surfacing_on_it(record_ahead):
    world, it = record_ahead("DigSpot", {194: 12}, data=[0, 0, 2])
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


def test_a_dig_spot_can_run_an_event(record_ahead):
    world, it = record_ahead("DigSpot", {6: 0}, data=[2, 55])
    events = run(world, 3, ability="dig") + run(world, 3)
    assert [event.script for event in of_kind(events, "script_started")] == ["55"]
    assert not it.exists


@covers("object", "CoiledObject")
def test_a_snare_holds_an_item_until_it_is_hit(record_ahead):
    leaf = {"leaf": object_line("Item", {6: 9, 9: 3})}
    world, it = record_ahead("CoiledObject", {190: 4}, leaf, data=[1, 23], vectors=[(1, 1.5, 0)])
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
