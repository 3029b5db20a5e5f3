"""Manners where something else is going on: scripts, leashes, platforms, stuns and removals."""

import random

import pytest

import overworld as ow

from support import run, run_until

DOOR, EAST, WEST = (8.5, 4.5), (14.5, 4.5), (2.5, 4.5)


def rooms(*entities, corridor=1, player=(1.5, 1.5)):
    """Two rooms of 7 by 7 tiles, with a corridor one wide between them."""
    side, edge = ["#......." + "#" * corridor + ".......#"] * 3, "#" * (16 + corridor)
    rows = [edge, *side, "#" + "." * (14 + corridor) + "#", *side, edge]
    return ow.World(map="\n".join(rows), player={"at": player}, entities=list(entities))


def npc(name, at, **options):
    return {"name": name, "type": "npc", "at": at, **options}


def send(world, name, to):
    world[name].run([ow.MoveTo(to), ow.Wait()])


def test_a_script_walks_the_player_past_strangers_in_a_doorway():
    world = rooms(*(npc(f"idler{n}", (7.5 + n, 4.5)) for n in range(3)), player=WEST)
    world.run_script([{"move": EAST, "who": "player"}, {"set": "done"}])
    run_until(world, lambda: world.flags.get("done"), 6 * 60)
    assert world.player.distance_to(EAST) <= 0.1


def test_an_idler_that_makes_way_on_a_platform_rides_on():
    route = [(5, 4.5), (25, 4.5)]
    deck = {"type": "platform", "size": (6, 4), "height": 0.1, "route": route, "speed": 0.5}
    riders = [npc(f"idler{n}", (5, 3.8 + 0.7 * n), z=0.1) for n in range(3)]
    entities = [{"name": "deck", "at": route[0], **deck}, *riders, npc("walker", (3, 4.5), z=0.1)]
    world = ow.World(size=(30, 9), player={"at": (0.5, 0.5)}, entities=entities)
    send(world, "walker", (9, 4.5))
    run(world, 12 * 60)
    for rider in riders:
        assert world[rider["name"]].pos == pytest.approx((11, rider["at"][1]), abs=0.05)


def test_an_idler_that_is_stunned_while_it_makes_way_goes_back_afterwards():
    world = rooms(npc("idler", DOOR), npc("walker", WEST))
    send(world, "walker", EAST)
    run_until(world, lambda: world["idler"].distance_to(DOOR) > 0.8, 4 * 60)
    world["idler"].set_state("dizzy", True, seconds=25)
    run(world, 20 * 60)
    assert world["idler"].distance_to(DOOR) > 0.5
    run(world, 10 * 60)
    assert world["idler"].pos == pytest.approx(DOOR)


def test_an_idler_gets_back_past_one_who_has_stopped_at_a_junction():
    rows = "\n".join(["......" + "#" * 11, "." * 17, "......" + "#" * 11])
    entities = [npc("idler", (9.5, 1.5)), npc("walker", (2.5, 1.5))]
    world = ow.World(map=rows, player={"at": (0.5, 0.5)}, entities=entities)
    send(world, "walker", (16.5, 1.5))
    run_until(world, lambda: world["idler"].pos[0] > 12.5, 6 * 60)
    world.set_terrain((11.5, 0.5), "floor")
    run_until(world, lambda: world["walker"].pos[0] > 13, 6 * 60)
    world.spawn(type="npc", at=(11.5, 1.55))
    run(world, 12 * 60)
    assert world["idler"].pos == pytest.approx((9.5, 1.5))


def test_a_walker_gets_past_a_guard_that_strains_at_its_leash_in_a_doorway():
    guard = {"type": "enemy", "at": DOOR, "behavior": {"type": "chase", "within": 0.5}}
    world = rooms(guard, npc("walker", WEST), player=(14.5, 7.5))
    send(world, "walker", EAST)
    run(world, 8 * 60)
    assert world["walker"].distance_to(EAST) <= 0.1


def test_a_walker_does_not_wait_for_ever_for_a_slow_one_to_come_out():
    world = rooms(npc("slow", (7.5, 4.5), speed=0.25), npc("walker", (32.5, 4.5)), corridor=20)
    send(world, "slow", (33.5, 2.5))
    send(world, "walker", WEST)
    run(world, 45 * 60)
    assert world["walker"].distance_to(WEST) <= 0.1


@pytest.mark.parametrize("body", [{"radius": 0.49}, {"speed": 30}])
def test_all_who_change_rooms_come_to_their_own_goals(body):
    starts = [(x, 2.5 + n) for n in range(4) for x in (2.5, 14.5)]
    world = rooms(*(npc(str(at), at, **body) for at in starts))
    goals = {str((x, y)): (17 - x, y) for x, y in starts}
    for name, goal in goals.items():
        send(world, name, goal)
    run(world, 25 * 60)
    assert max(world[name].distance_to(goal) for name, goal in goals.items()) < 0.3


def test_a_save_plays_on_alike_after_the_one_in_the_way_is_removed():
    world, copy = (rooms(npc("idler", DOOR), player=(6.5, 4.5)) for _ in range(2))
    run(world, 60, move=(1, 0))
    world.remove("idler")
    copy.restore(world.snapshot())
    for _ in range(10):
        world.step((1, 0)), copy.step((1, 0))
        assert copy.state_hash() == world.state_hash()


def test_an_idler_that_is_squeezed_past_goes_back_to_its_place():
    world = rooms(npc("idler", (10.5, 4.5)), npc("walker", WEST, avoids=False), corridor=5)
    send(world, "walker", (18.5, 4.5))
    run(world, 10 * 60)
    assert world["walker"].distance_to((18.5, 4.5)) <= 0.1
    assert world["idler"].pos == pytest.approx((10.5, 4.5))


def test_a_companion_that_heads_straight_for_the_player_lets_it_by():
    pal = npc("pal", (9.5, 4.5), behavior={"type": "chase", "straight": True})
    world = rooms(pal, corridor=5, player=(10.5, 4.5))
    run_until(world, lambda: world.player.pos[0] < 7, 2 * 60, move=(-1, 0))


TOWN = """
########################
#......................#
#.######..######.#####.#
#.#....#..#....#.#...#.#
#.#.##.#..#....#.#...#.#
#.#....#..#.#..#.#...#.#
#.###.##..###.##.##.##.#
#......................#
#......................#
#......................#
#.###.##..####.#.##.##.#
#.#....#..#....#.#...#.#
#.#....#..#....#.#...#.#
#.######..######.#####.#
#......................#
########################
........................
"""


@pytest.mark.parametrize("seed", [11, 13, 30, 41, 45, 69, 93, 100, 101, 124, 147, 314])
def test_a_busy_town_comes_to_rest_with_everyone_in_place(seed):
    """These have queues that cross, idlers driven round corners or onto one another's places,
    and squeezes at corners."""
    chance, streets = random.Random(seed), enumerate(TOWN.split()[:-1])
    spots = [(x + 0.5, y + 0.5) for y, row in streets for x, at in enumerate(row) if at == "."]
    chance.shuffle(spots)
    speeds, radii = (1.5, 3, 3, 5), (0.25, 0.35, 0.35, 0.45)
    folk = [
        npc(str(n), at, speed=chance.choice(speeds), radius=chance.choice(radii))
        for n, at in enumerate(spots[:28])
    ]
    fineness = chance.choice((1, 2, 4))
    world = ow.World(map=TOWN, player={"at": (1.5, 16.5)}, entities=folk, cells_per_tile=fineness)
    for n, goal in enumerate(spots[28:42]):
        send(world, str(n), goal)
    run(world, 45 * 60)
    assert all("plan: Wait" in world.explain(one) for one in world.entities[:14])
    assert not any("failed" in world.explain(one) for one in world.entities)
    assert max(one.distance_to(one.home) for one in world.entities[14:]) < 0.35
