"""The player's moves and abilities."""

import pytest

import overworld as ow

from support import of_kind, run
from support.behavior_scenes import frames_until

HERE = (5.5, 5.5)


def field(*foes, **player):
    entities = [{"name": f"foe {n}", "type": "enemy", "at": at} for n, at in enumerate(foes)]
    player = {"at": HERE, "facing": "right", **player}
    return ow.World(size=(30, 12), player=player, entities=entities)


def struck(events):
    return [(event.entity, event.ability) for event in of_kind(events, "struck")]


@pytest.mark.parametrize(("keys", "pace"), [({}, 5), ({"run": True}, 8), ({"ability": "dig"}, 3)])
def test_it_walks_runs_and_digs_at_its_paces(keys, pace):
    world = field()
    world.step(**keys)
    run(world, 60, move=(1, 0), **keys)
    assert world.player.pos == pytest.approx((5.5 + pace, 5.5))


def test_a_held_key_jumps_once():
    world = field()
    heights = [(world.step(jump=True), world.player.z)[1] for _ in range(90)]
    assert (max(heights), max(heights[31:])) == pytest.approx((10 * 10 / 80, 0))


@pytest.mark.parametrize(("ability", "reach"), [("strike", 1), ("freeze", 2)])
def test_a_blow_lands_once_on_what_is_ahead_and_within_reach(ability, reach):
    for x, lands in [(0.7 + reach - 0.02, True), (0.7 + reach + 0.02, False), (-0.7, False)]:
        world = field((5.5 + x, 5.5))
        assert struck(run(world, 5, ability=ability)) == [("foe 0", ability)] * lands


def test_no_blow_goes_through_a_wall_or_up_a_floor():
    world = field((7.4, 5.5))
    world.set_terrain((6, 0, 1, 12), "wall")
    assert struck(world.step(ability="freeze")) == []
    world = field()
    world.spawn(type="prop", at=(6.5, 5.5), z=2)
    assert struck(world.step(ability="strike")) == []


def test_a_dash_goes_4_tiles_in_a_third_of_a_second_and_hits_each_thing_once():
    world = field()
    world.spawn("sign", type="semi_npc", at=(8, 5.5))
    world.spawn("air", type="wind", at=(7, 5.5), speed=0)
    events = run(world, 20, ability="dash")
    assert world.player.pos == pytest.approx((9.5, 5.5), abs=0.11)
    assert struck(events + run(world, 20)) == [("sign", "dash")]
    run(world, 12, move=(0, 1))
    assert world.player.pos[1] == pytest.approx(6.5)


def test_a_dash_ends_at_a_wall():
    world = field()
    world.set_terrain((7, 0, 1, 12), "wall")
    run(world, 20, ability="dash")
    assert (world.player.pos[0], world.player.is_busy) == (pytest.approx(6.65), False)


def test_there_is_one_boomerang_at_a_time():
    world = field((9, 5.5))
    events = [event for n in range(30) for event in world.step(ability=("boomerang", None)[n % 2])]
    assert (len(of_kind(events, "spawned")), world["foe 0"].states) == (1, {"dizzy"})


@pytest.mark.parametrize(
    ("ability", "state"), [("dig", "digging"), ("fly", "flying"), ("shield", "shielded")]
)
def test_a_state_lasts_while_its_key_is_held(ability, state):
    world = field()
    run(world, 30, ability=ability)
    assert world.player.states == {state}
    world.step()
    assert world.player.states == set()


@pytest.mark.parametrize(("width", "falls"), [(8, 0), (14, 1)])
def test_it_flies_over_a_pit_for_two_seconds(width, falls):
    world = field()
    world.set_terrain((6, 0, width, 12), "pit")
    world.step()
    assert len(of_kind(run(world, 175, move=(1, 0), ability="fly"), "fell")) == falls


@pytest.mark.parametrize(("ability", "falls"), [("shield", False), (None, True)])
def test_a_hazard_sends_it_to_the_respawn_point_unless_it_is_shielded(ability, falls):
    world = field()
    world.set_terrain((6, 5), "hazard")
    world.player.home = (2.5, 2.5)
    run(world, 30, move=(1, 0), ability=ability)
    assert (world.player.pos[1] == 2.5) == falls


def test_an_ability_needs_its_condition_and_a_free_player():
    world = field((6.5, 5.5), abilities={"strike": {"has": "sword"}})
    assert struck(world.step(ability="strike") + world.step()) == []
    world.inventory["sword"] = 1
    world.run_script(["Wait!"])
    assert struck(world.step(ability="strike") + world.step(interact=True) + world.step()) == []
    assert struck(world.step(ability="strike")) == [("foe 0", "strike")]


@pytest.mark.parametrize(("charm", "frames"), [(0, 300), (1, 600)])
def test_equipment_makes_ice_last(charm, frames):
    world = field((7, 5.5), long_freeze_when={"has": "charm"}, inventory={"charm": charm})
    world.step(ability="freeze")
    assert frames_until(world, lambda: not world["foe 0"].states) == pytest.approx(frames, abs=1)


def test_a_game_with_its_own_player_takes_cuts_and_digs():
    world = field()
    world.spawn(type="item", at=(7, 5.5), gives="coin")
    world.spawn("spot", type="dig_spot", at=(9, 5.5), gives="bone")
    world.hit(world.spawn("grass", type="grass", at=(5.5, 7)))
    world.player.moved_to((9, 5.5))
    world.step()
    for digging in (True, False):
        world.player.set_state("digging", digging)
    run(world, 40)
    assert (dict(world.inventory), world.entities) == ({"coin": 1, "bone": 1}, [])
