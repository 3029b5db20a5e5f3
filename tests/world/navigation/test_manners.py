"""How walkers treat one another: making way, going round, taking turns and settling."""

import math
from itertools import combinations, pairwise

import pytest

import overworld as ow

from support import run, run_until

DOOR = (6.5, 2.5)
ONE_DOOR = """
#############
#.....#.....#
#...........#
#.....#.....#
#.....#.....#
#.....#.....#
#############
"""
TWO_DOORS = ONE_DOOR.replace("#.....#.....#\n###", "#...........#\n###")
GOAL = (10.5, 2.5)


def errand(rows, *others, player=(1.5, 5.5), **walker):
    entities = [{"name": "walker", "type": "npc", "at": (2.5, 2.5), **walker}, *others]
    scripts = {"go": [{"move": GOAL, "who": "walker"}, {"set": "done"}]}
    return ow.World(map=rows, player={"at": player}, entities=entities, scripts=scripts)


def idler(at=DOOR, **options):
    return {"name": "idler", "type": "npc", "at": at, "facing": "down", **options}


def send(world, name="walker", to=GOAL, **options):
    world[name].run([ow.MoveTo(to, **options), ow.Wait()])


def gap(one, other):
    return math.dist(one.pos, other.pos)


def reversals(trail):
    steps = [(x - old_x, y - old_y) for (old_x, old_y), (x, y) in pairwise(trail)]
    steps = [step for step in steps if math.hypot(*step) > 1e-6]
    return sum(x * old_x + y * old_y < 0 for (old_x, old_y), (x, y) in pairwise(steps))


def trails(world, frames):
    places = []
    for _ in range(frames):
        world.step()
        places.append([entity.pos for entity in world.entities])
    return list(zip(*places, strict=True))


def test_a_free_idler_goes_back_after_a_grid_walker():
    world = errand(ONE_DOOR, idler(), movement="grid")
    send(world)
    run(world, 8 * 60)
    assert world["walker"].pos == GOAL
    assert world["idler"].distance_to(DOOR) < 0.1


@pytest.mark.parametrize("by_script", [False, True])
def test_an_idler_in_a_doorway_makes_way_and_goes_back(by_script):
    world = errand(ONE_DOOR, idler())
    world.run_script("go") if by_script else send(world)
    nearest = math.inf
    for _ in range(6 * 60):
        world.step()
        nearest = min(nearest, gap(world["walker"], world["idler"]))
    assert world["walker"].distance_to(GOAL) <= 0.1
    assert nearest > 0.69
    assert world["idler"].pos == pytest.approx(DOOR)
    assert world["idler"].direction == "down"


@pytest.mark.parametrize(
    "stubborn", [{"avoids": False}, {"movement": "grid"}, {"speed": 0}, {"radius": 0.5, "speed": 0}]
)
def test_an_idler_that_cannot_make_way_is_squeezed_past(stubborn):
    world = errand(ONE_DOOR, idler(**stubborn))
    world.run_script("go")
    run_until(world, lambda: world.flags.get("done"), 8 * 60)
    assert world["walker"].distance_to(GOAL) <= 0.1
    assert world["idler"].distance_to(DOOR) < 0.35


def test_one_who_holds_a_plate_down_stays_on_it():
    plate = {"name": "plate", "type": "pressure_plate", "at": DOOR, "pressed_by": ["npc"]}
    world = errand(ONE_DOOR, idler(), plate)
    send(world)
    run(world, 8 * 60)
    assert world["walker"].distance_to(GOAL) <= 0.1
    assert world["idler"].pos == DOOR


@pytest.mark.parametrize("who", ["player", "pinned", "external"])
def test_a_walker_goes_round_one_who_will_not_move(who):
    others = [] if who == "player" else [idler(**{who: True})]
    world = errand(TWO_DOORS, *others, player=DOOR if who == "player" else (1.5, 1.5))
    world.run_script("go")
    run_until(world, lambda: world.flags.get("done"), 8 * 60)
    assert world["walker"].distance_to(GOAL) <= 0.1
    assert (world.player if who == "player" else world["idler"]).pos == DOOR


def test_a_patrol_takes_the_near_door_again_once_the_player_has_left_it():
    world = errand(TWO_DOORS, player=DOOR, behavior={"type": "patrol", "route": [GOAL, (2.5, 2.5)]})
    run_until(world, lambda: world["walker"].distance_to(GOAL) <= 0.1, 8 * 60)
    world.player.pos = 1.5, 5.5
    (trail,) = trails(world, 4 * 60)
    assert min(x for x, _ in trail) < 3
    assert max(y for _, y in trail) < 3


def test_with_no_way_round_a_walk_fails_in_its_patience_and_says_why():
    world = errand(ONE_DOOR, player=DOOR)
    send(world, patience=2)
    run(world, 2 * 60)
    assert "held up: player is in the way" in world.explain("walker")
    run(world, 2 * 60)
    assert "its walk to (10.5, 2.5) failed, as player is in the way" in world.explain("walker")


@pytest.mark.parametrize("start", [(5.5, 1.5), (3.5, 2.5), (4.5, 4.5), (5.5, 5.5)])
def test_one_who_waits_for_the_player_stands_still_and_fails_on_time(start):
    world = errand(ONE_DOOR, player=DOOR, at=start)
    send(world)
    (trail,) = trails(world, 6 * 60)
    assert "failed, as player is in the way" in world.explain("walker")
    assert reversals(trail) < 10


def test_a_script_is_not_locked_by_the_player_in_its_way():
    world = errand(ONE_DOOR, player=DOOR)
    world.run_script("go")
    run(world, 6 * 60)
    run(world, 30, move=(1, 0))
    assert world.player.pos[0] > 7.5


@pytest.mark.parametrize(
    ("thing", "order", "cause"),
    [
        ({"type": "door"}, {}, "it closes the only way"),
        ({"type": "npc", "pinned": True}, {}, "it closes the only way"),
        ({"type": "door"}, {"straight": True}, "it is in the way"),
        (None, {"straight": True, "to": (10.5, 5.5)}, "the ground stops it at"),
        (None, {"speed": 0}, "its speed is 0"),
        (None, {"timeout": 0.5}, "its time ran out"),
    ],
)
def test_explain_names_what_ended_a_walk(thing, order, cause):
    world = errand(ONE_DOOR, *([{"name": "it", "at": DOOR, **thing}] if thing else []))
    send(world, **order)
    run(world, 8 * 60)
    assert f"failed, as {cause}" in world.explain("walker")


DEAD_END = "########\n#...####\n#......#\n#...####\n########"


@pytest.mark.parametrize(
    "friend", [{"behavior": "chase"}, {"team": "player"}, {"behavior": "chase", "radius": 0.5}]
)
def test_a_friend_never_seals_the_player_in(friend):
    entities = [{"name": "pal", "type": "npc", "at": (5.5, 2.5), **friend}]
    world = ow.World(map=DEAD_END, player={"at": (6.5, 2.5)}, entities=entities)
    run_until(world, lambda: world.player.pos[0] < 3.5, 2 * 60, move=(-1, 0))


def test_a_stranger_still_bars_the_players_way():
    world = errand(ONE_DOOR, idler(), player=(4.5, 2.5))
    run(world, 5 * 60, move=(1, 0))
    assert world.player.pos[0] < 6
    assert world["idler"].pos == pytest.approx(DOOR)


def hunters(places, **options):
    return [{"type": "enemy", "at": at, "behavior": "chase", **options} for at in places]


def walled(player, entities, width=1):
    world = ow.World(size=(40, 21), player={"at": player}, entities=entities)
    world.set_terrain((20, 0, 1, 21), "wall")
    world.set_terrain((20, 10, 1, width), "floor")
    return world


@pytest.mark.parametrize("brain", [{}, {"behavior": "stand", "mind": {"smell": 60}}])
def test_small_chasers_get_past_one_that_is_too_big_for_the_door(brain):
    small = hunters([(10.5 + n // 5, 8.5 + n % 5) for n in range(10)], **brain)
    world = walled((30.5, 10.5), hunters([(18.5, 10.5)], radius=0.55, **brain) + small)
    run_until(world, lambda: all(one.pos[0] > 21 for one in world.entities[1:]), 20 * 60)


def test_chasers_that_wait_at_a_doorway_do_not_shiver():
    world = walled((35.5, 10.5), hunters([(8.5 + n // 6, 7.5 + n % 6) for n in range(30)]))
    assert max(map(reversals, trails(world, 20 * 60))) < 20
    assert all(one.pos[0] > 21 for one in world.entities)


@pytest.mark.parametrize("brain", [{}, {"behavior": "stand", "mind": {"smell": 60}}])
def test_a_mob_round_the_player_stands_still(brain):
    places = [(8 * math.cos(n), 8 * math.sin(n)) for n in range(40)]
    world = ow.World(player={"at": (0, 0)}, entities=hunters(places, **brain))
    run(world, 8 * 60)
    # Minds take turns to step in and strike, and the others let them by.
    counts = list(map(reversals, trails(world, 10 * 60)))
    assert sum(counts) / len(counts) < 15
    assert max(counts) < 30


def test_many_spawned_on_one_point_make_a_cluster():
    world = ow.World(player={"at": (20, 20)}, entities=[{"type": "npc", "at": (0, 0)}] * 20)
    run(world, 3 * 60)
    # Twenty discs of radius 0.35 pack into a circle of radius 1.8.
    assert max(one.distance_to((0, 0)) for one in world.entities) < 2.5
    assert min(gap(*pair) for pair in combinations(world.entities, 2)) > 0.69


def test_a_group_sent_to_one_point_settles_round_it():
    entities = [{"type": "npc", "at": (n // 6, n % 6)} for n in range(30)]
    world = ow.World(player={"at": (40, 40)}, entities=entities)
    for one in world.entities:
        send(world, one.name, (15, 2))
    run(world, 12 * 60)
    assert all("plan: Wait" in world.explain(one) for one in world.entities)
    assert max(one.distance_to((15, 2)) for one in world.entities) < 4
    assert all(len(set(trail)) == 1 for trail in trails(world, 60))


@pytest.mark.parametrize("width", [1, 2])
def test_a_lone_walker_gets_its_turn_against_a_stream(width):
    world = walled((1.5, 1.5), [{"name": "lone", "type": "npc", "at": (30.5, 10.5)}], width)
    for frame in range(30 * 60):
        if frame % 16 == 0:
            send(world, world.spawn(type="npc", at=(8.5, 6.5 + frame // 16 % 8)).name, (38, 3))
        if frame == 6 * 60:
            send(world, "lone", (15.5, 18.5))
        for one in world.nearby((38, 3), 2):
            world.remove(one)
        world.step()
    assert world["lone"].distance_to((15.5, 18.5)) <= 0.1


def test_two_pass_in_a_wide_corridor_without_waiting():
    rows = ["....########....", *["." * 16] * 2, "....########...."]
    ends = (1.5, 2.0), (14.5, 2.0)
    entities = [{"name": str(at), "type": "npc", "at": at} for at in ends]
    world = ow.World(map="\n".join(rows), player={"at": (0.5, 0.5)}, entities=entities)
    for at, goal in (ends, ends[::-1]):
        send(world, str(at), goal)
    run(world, round(13 / 3 * 60 * 1.1))
    assert [
        one.distance_to(goal) <= 0.1 for one, goal in zip(world.entities, ends[::-1], strict=True)
    ] == [True] * 2


@pytest.mark.parametrize("external", [False, True])
def test_a_walker_passes_the_player_without_touching(external):
    entities = [{"name": "walker", "type": "npc", "at": (0, 0), "external": external}]
    world = ow.World(player={"at": (5, 0)}, entities=entities)
    walker = world["walker"]
    send(world, to=(10, 0))
    for _ in range(4 * 60):
        world.step()
        if external:
            (x, y), (vx, vy) = walker.pos, walker.wanted_velocity
            walker.moved_to((x + vx / 60, y + vy / 60))
        assert gap(walker, world.player) > 0.7
    assert walker.distance_to((10, 0)) <= 0.1


def test_one_that_does_not_avoid_keeps_its_line_until_it_bumps():
    entities = [{"name": "walker", "type": "npc", "at": (0, 0), "avoids": False}]
    world = ow.World(player={"at": (5, 0)}, entities=entities)
    send(world, to=(10, 0))
    (trail,) = trails(world, 80)
    assert {y for _, y in trail} == {0}


@pytest.mark.parametrize("frames", range(40, 400, 60))
def test_a_crowd_plays_on_from_a_save_as_it_would_have(frames):
    def build():
        walkers = [{"type": "npc", "at": (x, 1.5 + y)} for x in (2.5, 10.5) for y in range(4)]
        return errand(TWO_DOORS, idler((6.5, 5.5)), *walkers, player=DOOR)

    world, copy = build(), build()
    for one in world.entities[2:]:
        send(world, one.name, (13 - one.pos[0], one.pos[1]))
    run(world, frames)
    copy.restore(world.snapshot())
    run(world, 200), run(copy, 200)
    assert copy.state_hash() == world.state_hash()
