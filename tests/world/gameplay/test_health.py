"""Health and damage, and a game's own states and kinds of hit."""

import pytest

import overworld as ow

from support import of_kind
from support.mind_scenes import near_post, striking
from support.towns import assert_restores, exit_to, seconds

BESIDE = near_post(1)


def arena(*others, player=(), at=BESIDE, level=(), **guard):
    guard = {"name": "guard", "type": "enemy", "at": near_post(0), "facing": "right", **guard}
    player = {"at": at, "facing": "left", "health": 10, **dict(player)}
    return ow.World(size=(30, 21), player=player, entities=[guard, *others], **dict(level))


def wounds(events):
    return [(it.entity, it.amount, it.health, it.by) for it in of_kind(events, "damaged")]


def test_a_hit_takes_health_and_at_none_it_dies():
    world = arena(health=3, death="ko")
    world.hit("guard", "strike", damage=2)
    assert (world["guard"].health, wounds(world.step())) == (1, [("guard", 2, 1, "player")])
    world.hit("guard", damage=5)
    events = world.step()
    assert (wounds(events), len(of_kind(events, "died"))) == ([("guard", 5, 0, "player")], 1)
    assert world.revive("guard").health == 3


def test_tenths_add_up():
    world = arena(health=1)
    for _ in range(10):
        world.hit("guard", damage=0.1)
    assert "guard" not in world


def test_without_health_the_game_owns_damage():
    world = arena(player={"health": False}, mind={"sight": 5})
    world.hit("guard", damage=9)
    events = seconds(world, 3)
    assert (world["guard"].health, wounds(events)) == (None, [])
    assert [it.entity for it in of_kind(events, "struck")] == ["guard"]


@pytest.mark.parametrize(("player", "left"), [({}, 4), ({"strike_damage": 3}, 2)])
def test_the_players_strike_does_one_by_default(player, left):
    world = arena(player=player, health=5)
    world.step(ability="strike")
    assert world["guard"].health == left


def test_a_freeze_does_none():
    world = arena(health=5)
    world.step(ability="freeze")
    assert (world["guard"].health, world["guard"].states) == (5, {"frozen"})


@pytest.mark.parametrize(("safe_time", "left"), [(0.5, 9), (0, 8)])
def test_a_hit_is_followed_by_a_moment_of_safety(safe_time, left):
    world = arena(player={"safe_time": safe_time})
    world.hit("player", by="guard")
    seconds(world, 0.4)
    world.hit("player", by="guard")
    assert world.player.health == left
    seconds(world, 0.2)
    assert world.hit("player", by="guard")


def test_a_minds_attack_lands_as_the_swing_ends():
    world = arena(mind={"sight": 5, "attacks": [{"name": "slash", "damage": 3, "seconds": 0.5}]})
    events = seconds(world, 0.9)
    (began,), (landed,) = of_kind(events, "attacked"), of_kind(events, "damaged")
    assert (landed.frame - began.frame, wounds(events)) == (30, [("player", 3, 7, "guard")])


def test_it_misses_a_target_that_has_left_its_band():
    world = arena(mind={"sight": 5})
    seconds(world, 0.2)
    assert not wounds(seconds(world, 0.5, move=(1, 0)))


def test_a_shot_from_a_far_band_misses_one_who_has_closed_in():
    mind = {"sight": 8, "attacks": [{"name": "bow", "band": "far"}, "knife"]}
    world = arena(at=near_post(5), mind=mind)
    assert wounds(seconds(world, 1.2)) == [("player", 1, 9, "guard")]
    world.player.pos = near_post(1)
    assert not wounds(seconds(world, 0.5))


def test_a_stun_spoils_the_swing():
    world = arena(mind={"sight": 5})
    seconds(world, 0.2)
    world["guard"].set_state("dizzy", seconds=1)
    assert not wounds(seconds(world, 1))


@pytest.mark.parametrize("type_", ["attack", "shoot", "charge"])
def test_behaviors_do_damage_too(type_):
    world = arena(at=near_post(1.8), behavior={"type": type_, "damage": 4})
    assert wounds(seconds(world, 2))[0] == ("player", 4, 6, "guard")


def test_a_games_own_attack_order_does_damage():
    world = arena()
    world["guard"].run(ow.Attack("player", 0.2, damage=2))
    assert wounds(seconds(world, 1)) == [("player", 2, 8, "guard")]


@pytest.mark.parametrize(("cost", "most"), [(0, 4), (50, 2), (100, 1)])
def test_behaviors_can_take_turns_as_minds_do(cost, most):
    def scene():
        behavior = {"type": "attack", "attack_cost": cost, "swing": 0.4}
        spots = [near_post(2), near_post(1, 1), near_post(1, -1)]
        others = [{"type": "enemy", "at": at, "behavior": behavior} for at in spots]
        return arena(*others, player={"health": False}, behavior=behavior)

    world, at_once, strikers = scene(), 0, set()
    for _ in range(6 * 60):
        world.step()
        at_once = max(at_once, len(striking(world.entities)))
        strikers.update(striking(world.entities))
    assert (at_once, len(strikers)) == (most, 4)
    assert_restores(world, scene())


@pytest.mark.parametrize("damage", [1, 4])
def test_a_hazard_hurts(damage):
    level = {"terrain": [{"rect": (13, 0, 1, 21), "kind": "hazard"}]}
    world = arena(player={"hazard_damage": damage}, level=level)
    assert wounds(seconds(world, 0.6, move=(1, 0))) == [("player", damage, 10 - damage, None)]


def test_healers_and_steps_give_health_back():
    nurse = {"name": "nurse", "type": "npc", "at": (1.5, 1.5), "interaction": "heal"}
    world = arena(nurse)
    world.run_script([{"hurt": "player", "damage": 6}, {"heal": "player", "amount": 2}])
    assert world.player.health == 6
    world.interact("nurse")
    world.choose(0)
    assert world.player.health == 10


def test_health_can_be_assigned_is_saved_and_goes_along():
    def scene():
        world = arena(exit_to("cave", (20.5, 5.5), None), health=3)
        world.add_map("cave", size=(5, 5))
        return world

    world = scene()
    world.player.health, world["guard"].health = 4, 99
    assert (world.player.health, world["guard"].health) == (4, 3)
    assert "health: 4 of 10" in world.explain("player")
    world.change_map("cave")
    assert_restores(world, scene(), frames=2)
    assert (world.map_name, world.player.health) == ("cave", 4)


def test_knockback_with_no_lift_is_a_flat_slide():
    world = arena(knockback=10, knock_up=0)
    world.hit("guard")
    heights = {world["guard"].z for _ in range(60) if world.step() is not None}
    assert (world["guard"].pos, heights) == (pytest.approx(near_post(-2.5)), {0})


def test_a_game_declares_states_and_hits():
    def scene():
        weed = {"name": "weed", "type": "grass", "at": near_post(2), "cut_by": "fire"}
        return arena(weed, health=3, level={"states": ["poisoned"], "hits": ["fire"]})

    world = scene()
    world["guard"].set_state("poisoned", seconds=1)
    world.hit("guard", "fire")
    world.hit("weed", "fire")
    assert (world["guard"].states, world["guard"].health) == ({"poisoned"}, 2)
    assert_restores(world, scene())
    assert (world["guard"].states, "weed" in world) == (frozenset(), False)


def test_one_that_is_not_declared_is_refused():
    world = arena(level={"states": ["poisoned"]})
    with pytest.raises(ow.OverworldError, match="Did you mean 'poisoned'"):
        world["guard"].set_state("poisened")
    with pytest.raises(ow.OverworldError, match=r"hits = \["):
        world.hit("guard", "fire")
    with pytest.raises(ow.OverworldError, match="Did you mean 'strike'"):
        arena({"type": "grass", "at": (1, 1), "cut_by": "strke"})


@pytest.mark.parametrize("count", [1, 5])
def test_what_is_given_past_the_carry_limit_can_be_picked_up(count):
    world = arena(player={"inventory": {"potion": 2}, "carry_limits": {"potion": 2}}, at=(3, 3))
    world.run_script([{"give": "potion", "count": count}])
    got = 0
    for _ in range(3):
        seconds(world, 2)
        world.player.pos, world.inventory["potion"] = (6, 6), 0
        world.step()
        world.player.pos = (3, 3)
        seconds(world, 0.1)
        got += world.inventory["potion"]
    assert got == count
