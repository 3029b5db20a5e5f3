"""Followers, pursuers, and the behavior `first`."""

import itertools
import math

import pytest

import overworld as ow

from support import of_kind, run, run_until, visit
from support.towns import assert_restores, commuter, kinds_about, npc, seconds, street

EAST, WEST = (1, 0), (-1, 0)


def dog(name="dog", at=(8.5, 2.5), movement="free", **follow):
    return npc(name, at, behavior={"type": "follow", **follow}, movement=movement)


def walkers(*entities, **level):
    return street(*entities, **{"clock": None, "player": {"at": (10.5, 2.5)}, **level})


def test_a_follower_comes_through_an_exit_with_its_handle():
    world = walkers(dog())
    rex = world["dog"]
    rex.memory["bones"] = 1
    events = run_until(world, lambda: world.map_name == "lane", move=EAST)
    assert not kinds_about(events, "dog", "spawned", "removed")
    assert (rex.exists, rex.memory, world["dog"] is rex) == (True, {"bones": 1}, True)
    assert rex.distance_to(world.player) <= 1.5
    assert_restores(world, walkers(dog()))
    visit(world, "town")
    assert [entity.name for entity in world.entities].count("dog") == 1


@pytest.mark.parametrize("run_key", [False, True])
def test_several_keep_up_in_file(run_key):
    pack = [dog(f"dog{n}", (3.5 - n, 5.5)) for n in range(3)]
    world = ow.World(size=(80, 12), player={"at": (5.5, 5.5)}, entities=pack)
    seconds(world, 6, move=EAST, run=run_key)
    seconds(world, 2)
    xs = [entity.pos[0] for entity in (world.player, *world.entities)]
    assert [ahead - behind for ahead, behind in itertools.pairwise(xs)] == pytest.approx(
        [1.2] * 3, abs=0.15
    )


@pytest.mark.parametrize("movement", ["free", "grid"])
def test_a_file_of_followers_does_not_seal_the_player_in_a_dead_end(movement):
    pack = [dog(f"dog{n}", (3.5 - n, 2.5), movement) for n in range(3)]
    walls = [(5, 0, 10, 2), (5, 3, 10, 2)]
    player = {"at": (4.5, 2.5), "movement": movement}
    world = ow.World(size=(15, 5), walls=walls, player=player, entities=pack)
    seconds(world, 5, move=EAST)
    run_until(world, lambda: world.player.pos[0] < 4, limit=480, move=WEST)


@pytest.mark.parametrize(("catch_up", "is_near"), [(12, True), (False, False)])
def test_a_stranded_follower_catches_up(catch_up, is_near):
    world = walkers(dog(at=(2.5, 2.5), catch_up=catch_up), walls=[(5, 0, 1, 5)])
    seconds(world, 5)
    assert (world["dog"].distance_to(world.player) < 1.5) is is_near


def test_a_follower_rides_a_lift_with_its_leader():
    lift = {"name": "lift", "type": "platform", "at": (10.5, 2.5), "size": (2, 2)}
    lift |= {"route": [{"z": 4}], "repeat": "once", "powered_when": "up"}
    world = walkers(lift, dog(at=(6.5, 2.5), gap=3), player={"at": (10.5, 2.5), "z": 0.2})
    seconds(world, 0.5)
    world.flags["up"] = True
    seconds(world, 3)
    assert world.player.z == world["dog"].z == pytest.approx(4.2)


def test_a_follower_goes_into_a_room():
    world = walkers(dog(), {"name": "hut", "type": "entrance", "at": (13.5, 2.5)})
    run_until(world, lambda: world.inside == "hut", move=EAST)
    seconds(world, 2)
    assert (world["dog"].visible, world["dog"].distance_to(world.player) < 1.5) == (True, True)
    assert_restores(world, walkers(dog(), {"name": "hut", "type": "entrance", "at": (13.5, 2.5)}))


def recruit():
    options = [{"when": "joined", "do": "follow"}, "stand"]
    return npc("dog", (8.5, 2.5), behavior={"type": "first", "options": options})


def test_one_who_stops_following_stays_on_the_map_where_it_did():
    world = walkers(recruit())
    visit(world, "lane")
    assert world.where("dog").map == "town"
    visit(world, "town")
    world.flags["joined"] = True
    world.step()
    visit(world, "lane")
    world.flags["joined"] = False
    world.step()
    left_at = world.where("dog")
    visit(world, "shop")
    seconds(world, 10)
    assert world.where("dog") == left_at
    visit(world, "lane")
    assert world["dog"].pos == left_at.pos


@pytest.mark.parametrize("player_is_on", ["town", "lane", "shop"])
def test_a_villagers_dog_goes_to_work_with_her(player_is_on):
    def town():
        return street(commuter(), dog(at=(1.5, 2.5), leader="abby"))

    world = town()
    visit(world, player_is_on)
    seconds(world, 10)
    assert_restores(world, town(), frames=600)
    visit(world, "shop")
    seconds(world, 1)
    assert world["dog"].distance_to("abby") < 1.5


def test_a_dog_on_a_map_that_was_never_visited_goes_with_its_villager():
    bob = commuter({"from": "06:00", "map": "town", "go": (5.5, 2.5)}, name="bob")
    world = street(shop=[bob, dog(leader="bob")])
    assert kinds_about(seconds(world, 14), "dog", "spawned") == ["spawned"]


@pytest.mark.parametrize("chases", [True, False])
def test_a_mind_may_chase_through_an_exit_and_then_goes_home(chases):
    mind = {"sight": 12, "forget": 1, "chases_through_exits": chases}
    wolf = npc("wolf", (5.5, 2.5), type="enemy", facing="right", speed=2.5, mind=mind)
    world = walkers(wolf)
    run_until(world, lambda: world.map_name == "lane", move=EAST)
    assert_restores(world, walkers(wolf), frames=10)
    events = seconds(world, 1, move=EAST) + seconds(world, 6)
    assert bool(of_kind(events, "attacked")) is chases
    assert kinds_about(events, "wolf", "spawned") == ["spawned"] * chases
    world.player.set_state("digging")
    seconds(world, 15)
    place = world.where("wolf")
    assert (place.map, math.dist(place.pos, (5.5, 2.5)) < 0.2) == ("town", True)


def test_first_switches_on_the_frame_of_the_change():
    options = [
        {"when": {"between": ["06:01", "06:02"]}, "do": {"type": "face", "toward": "up"}},
        {"when": "noon", "do": {"type": "stand", "asleep": True}},
        {"do": {"type": "face", "toward": "left"}},
    ]
    world = street(npc("owl", (5.5, 2.5), behavior={"type": "first", "options": options}))
    ways = [run(world, frames) is None or world["owl"].direction for frames in (59, 2, 60)]
    assert ways == ["left", "up", "left"]
    for is_noon in (True, False):
        world.flags["noon"] = is_noon
        world.step()
        assert ("asleep" in world["owl"].states) is is_noon


def test_a_forced_first_switches_too_also_after_a_restore():
    world = street(npc("owl", (5.5, 2.5)))
    options = [{"when": "up", "do": {"type": "face", "toward": "up"}}]
    world["owl"].force_behavior({"type": "first", "options": options})
    world.step()
    world.restore(world.snapshot())
    world.flags["up"] = True
    run(world, 2)
    assert world["owl"].direction == "up"
