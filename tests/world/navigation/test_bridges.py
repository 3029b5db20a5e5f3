"""Routes over platforms, crates and other fixed things that can be walked on."""

import math

import pytest

import overworld as ow
from overworld.world.inspect import Inspector

from support import run
from support.route_scenes import trail_of

RIVER = "\n".join(["....~~~...."] * 7)
WEST, EAST = (1.5, 5.5), (9.5, 5.5)


def bridge(**options):
    return {"name": "bridge", "type": "platform", "at": [5.5, 1.5], "size": [3, 1], **options}


def walker(**options):
    return {"name": "a", "type": "npc", "at": WEST, "speed": 5, **options}


def make_world(*entities, map=RIVER, **level):
    return ow.World(map=map, player={"at": (10.3, 5.5)}, entities=entities, **level)


def walks_to(world, goal):
    world["a"].run([ow.MoveTo(goal)])
    events = run(world, 300)
    assert not [event for event in events if event.kind == "fell"]
    return math.dist(world["a"].pos, goal) < 0.1


@pytest.mark.parametrize("gap", "~o^")
@pytest.mark.parametrize(
    "options",
    [{}, {"at": [5.5, 2.0]}, {"size": [5.5, 1.8], "yaw": 20, "at": [5.5, 2.5]}, {"height": 0.5}],
    ids=str,
)
def test_a_follower_crosses_by_a_bridge_that_is_off_its_line(gap, options):
    world = make_world(bridge(**options), walker(behavior="chase"), map=RIVER.replace("~", gap))
    assert world.find_path(WEST, EAST).found
    assert not [event for event in run(world, 300) if event.kind == "fell"]
    assert world["a"].distance_to(world.player) < 0.8


def test_a_straight_way_may_lie_over_a_bridge():
    world = make_world(bridge(), walker(at=[1.5, 1.5]))
    assert world["a"].can_walk_to((9.5, 1.5))
    assert not world["a"].can_walk_to((9.5, 3.5))
    assert world.find_path((1.5, 1.5), (5.5, 1.5)).length == 4
    assert world.terrain_at((5.5, 1.5)) == ("water", 0)
    assert "routes: they can lead over it" in world.explain("bridge")
    assert len(Inspector(world).deck(world["bridge"])) == 4


@pytest.mark.parametrize(
    "options",
    [{"size": [2, 1], "at": [5, 1.5]}, {"height": 0.6}, {"z": 2}, {"z": -1}, {"solid": False}],
    ids=str,
)
def test_what_cannot_be_walked_over_is_no_bridge(options):
    world = make_world(bridge(**options), walker(at=[1.5, 1.5]))
    assert not world.find_path(WEST, EAST).found
    assert not world["a"].can_walk_to((9.5, 1.5))


def test_routes_follow_as_the_bridge_and_the_ground_change():
    world = make_world(bridge(), map=RIVER.replace("~", "."))

    def is_passable():
        found = world.find_path(WEST, EAST).found
        world.restore(world.snapshot())
        assert world.find_path(WEST, EAST).found == found
        return found

    world.set_terrain((4, 0, 3, 7), "water")
    assert is_passable()
    world.spawn("crate", type="rock", at=[5.5, 1.5], z=0.2)
    assert not is_passable()
    world.remove("crate")
    assert is_passable()
    world.set_terrain((5.5, 1.5), "wall")
    assert not is_passable()
    world.set_terrain((5.5, 1.5), "pit")
    assert is_passable()
    world.remove("bridge")
    assert not is_passable()


def test_a_drawbridge_counts_once_it_is_down_and_a_ferry_never():
    stop = {"at": [5.5, 1.5], "z": 0}
    drawbridge = bridge(z=3, route=[stop], repeat="once", powered_when="down")
    world = make_world(drawbridge, walker(behavior="chase"))
    run(world, 60)
    assert not world.find_path(WEST, EAST).found
    world.flags["down"] = True
    run(world, 400)
    assert world["a"].distance_to(world.player) < 0.8
    world = make_world(bridge(route=[[5.5, 3.5]], wait=0.5))
    for _ in range(200):
        world.step()
        assert not world.find_path(WEST, EAST).found


def test_a_crate_is_a_step_to_high_ground():
    crate = {"type": "rock", "at": [3.5, 1.5], "height": 0.5, "push": "none"}
    high = RIVER.replace("~~~....", "2222222")
    assert not make_world(map=high).find_path(WEST, EAST).found
    assert walks_to(make_world(crate, walker(), map=high), (8.5, 5.5))


def test_a_rock_in_a_trench_is_crossed_from_above_and_walked_up_to_from_below():
    rock = {"name": "rock", "type": "rock", "at": [5.5, 1.5], "height": 1}
    trench = "\n".join(["22222.22222"] * 7)
    assert walks_to(make_world(rock, walker(), map=trench), (8.5, 5.5))
    world = make_world(rock, walker(at=[5.5, 5.5]), map=trench)
    world["a"].run([ow.MoveTo("rock")])
    run(world, 120)
    assert world["a"].pos[1] < 2.6


def test_a_high_bridge_of_several_parts_joins_cliffs_and_lets_swimmers_under():
    parts = [bridge(at=[x + 0.5, 1.5], size=[1, 1], z=1.8) for x in (4, 5, 6)]
    world = make_world(*parts, walker(), map=RIVER.replace(".", "4"))
    fish = world.spawn("fish", type="npc", at=[5.5, 5.5], swims=True)
    assert world.find_path(fish.pos, (5.5, 0.5), walker=fish).length == 5
    assert fish.can_walk_to((5.5, 0.5))
    assert walks_to(world, (8.5, 5.5))


def test_routes_still_lead_under_what_is_high_over_floor():
    gorge = "\n".join(["4444...4444"] * 7)
    world = make_world(bridge(z=1.8), map=gorge)
    assert world.find_path((5.5, 5.5), (5.5, 0.5), smooth=False).length == 5


def test_nobody_walks_or_is_pushed_off_the_side():
    world = make_world(bridge(), walker(at=[5.5, 1.5]))
    world["a"].run([ow.MoveTo((5.5, 5.5), straight=True)])
    assert all(y < 2.35 for _, y in trail_of(world, world["a"], 60))
    assert world["a"].pos[1] > 2
    crowd = [walker(at=[0.5 + n % 3, 0.5 + n // 3], behavior="chase") for n in range(18)]
    world = make_world(bridge(), *crowd)
    assert not [event for event in run(world, 900) if event.kind == "fell"]
    assert all(entity.pos[0] > 6.9 for entity in world.entities[1:])


def test_a_route_does_not_cut_the_corner_between_a_ledge_and_a_causeway():
    rows = ["22222.22222"] * 7
    rows[1] = "2" * 11
    assert walks_to(make_world(walker(), map="\n".join(rows)), (8.5, 5.5))
