"""How chasers get there: body sizes, changing ground, doors, and one another."""

import math

import pytest

import overworld as ow
from overworld.world.navigation.router import Router

from support import of_kind, run, run_until
from support.mind_scenes import ARRIVED, field, near_post

NOSE = {"smell": 40}
WALL = ((13, 0, 1, 21), "wall")


def gap(y, width=1):
    return (13, y, 1, width), "floor"


def crossing(world, guard):
    """The y at which it passes the wall, on its way to a blow."""
    run_until(world, lambda: guard.pos[0] > 13.5, 900)
    y = guard.pos[1]
    run_until(world, lambda: "attacking" in guard.states, 900)
    return y


@pytest.mark.parametrize(
    ("radius", "top", "width"), [(0.2, 10, 1), (0.5, 10, 1), (0.9, 5, 2), (1.4, 17, 3)]
)
def test_a_body_takes_the_nearest_gap_that_it_fits(radius, top, width):
    terrain = [WALL, gap(10), gap(5, 2), gap(17, 3)]
    world, guard = field(near_post(8), NOSE, guard={"radius": radius}, ground=terrain)
    assert top < crossing(world, guard) < top + width


def test_it_finds_another_way_when_its_own_is_walled_up():
    world, guard = field(near_post(8), NOSE, ground=[WALL, gap(6), gap(18)])
    run(world, 40)
    world.set_terrain(gap(6)[0], "wall")
    assert 18 < crossing(world, guard) < 19


@pytest.mark.parametrize(
    ("automatic", "opens_doors", "top"), [(True, True, 8), (True, False, 18), (False, True, 18)]
)
def test_it_goes_through_a_door_that_it_can_open(automatic, opens_doors, top):
    door = {"type": "door", "at": (13.5, 8.5), "automatic": automatic}
    scene = {"ground": [WALL, gap(8), gap(18)], "others": [door]}
    world, guard = field(near_post(8), NOSE, guard={"opens_doors": opens_doors}, **scene)
    assert top < crossing(world, guard) < top + 1


def test_a_straight_mover_looks_for_no_way_round():
    world, guard = field(near_post(8), NOSE | {"straight": True}, ground=[WALL, gap(8)])
    run(world, 600)
    assert guard.pos == pytest.approx((12.65, 10.5), abs=0.01)


@pytest.mark.parametrize("unseen", [False, True])
def test_being_near_a_noise_behind_a_wall_is_arriving_only_if_it_says_so(unseen):
    mind = {"hearing": 9, "forget": 20, "approach_gap": 4.5, "arrives_unseen": unseen}
    world, guard = field((38.5, 1.5), mind, ground=[WALL, gap(6)])
    world.noise(near_post(4))
    run(world, 400)
    assert (guard.pos[0] < 12) == unseen


def swap(rows, starts, others=()):
    """Each heads for the start of its opposite. Yields the world on each frame until all arrive."""
    entities = [{"name": str(at), "type": "npc", "at": at} for at in starts]
    world = ow.World(map=rows, player={"at": (0.5, 0.5)}, entities=[*entities, *others])
    goals = {world[str(at)]: goal for at, goal in zip(starts, starts[::-1], strict=True)}
    for walker, goal in goals.items():
        walker.run([ow.MoveTo(goal), ow.Wait()])
    while any(walker.distance_to(goal) > 0.75 for walker, goal in goals.items()):
        assert world.frame < 600
        world.step()
        yield world


def test_two_who_meet_in_a_doorway_both_get_through():
    rows, starts = "..#..\n.....\n..#..", [(0.5, 1.5), (4.5, 1.5)]
    door = [{"name": "door", "type": "door", "at": (2.5, 1.5), "automatic": True}]
    hashes = []
    for _ in range(2):
        for world in swap(rows, starts, door):
            in_doorway = any(abs(world[str(at)].pos[0] - 2.5) < 0.84 for at in starts)
            assert world["door"].on or not in_doorway
        hashes.append(world.state_hash())
    assert hashes[0] == hashes[1]


@pytest.mark.parametrize("each_way", [1, 2, 3])
def test_files_pass_in_a_corridor_one_tile_wide(each_way):
    rows = ".#############\n##############\n..............\n##############"
    left = [(0.5 + number, 2.5) for number in range(each_way)]
    starts = [*left, *((14 - x, y) for x, y in left[::-1])]
    assert len(list(swap(rows, starts))) < 600


def test_a_mob_pours_through_a_doorway():
    others = [{"type": "enemy", "at": (8.5 - n // 5, 8.5 + n % 5), "mind": NOSE} for n in range(19)]
    world, _ = field(near_post(14), NOSE, ground=[WALL, gap(10)], others=others)
    run_until(world, lambda: all(guard.pos[0] > 14 for guard in world.entities), 720)


def ring_of_bodies(world):
    for step in range(12):
        turn = math.tau * step / 12
        at = 128.5 + 2 * math.cos(turn), 128.5 + 2 * math.sin(turn)
        world.spawn(f"post {step}", type="npc", at=at, radius=0.5, pinned=True)
    return lambda: [world.remove(f"post {step}") for step in (5, 6, 7)]


def ring_of_walls(world):
    for side in ((126, 126, 5, 1), (126, 130, 5, 1), (126, 126, 1, 5), (130, 126, 1, 5)):
        world.set_terrain(side, "wall")
    world.set_terrain((130, 128, 1, 1), "floor")
    world.spawn(type="door", at=(130.5, 128.5), open_when="unlocked")
    return lambda: world.flags.__setitem__("unlocked", True)


@pytest.mark.parametrize("ring", [ring_of_bodies, ring_of_walls])
def test_chasing_a_target_with_no_way_to_it_costs_little_and_resumes(ring, monkeypatch):
    world = ow.World(size=(256, 256), player={"at": (128.5, 128.5)})
    open_up, router, asked = ring(world), world._sim.router, []
    request = Router.request
    monkeypatch.setattr(Router, "request", lambda *args: asked.append(request(*args)))
    for number in range(30):
        world.spawn(type="enemy", at=(112.5 + number % 3, 120.5 + number // 3), mind=NOSE)
    world.set_terrain((20, 10, 1, 20), "wall")
    clerk = world.spawn(type="npc", at=(15.5, 20.5))
    clerk.run([ow.MoveTo((25.5, 20.5)), ow.Wait()])
    for _ in range(600):
        assert not of_kind(world.step(), "attacked")
        assert router.spent <= router.budget
    assert 0 < len(asked) <= 30 * 600 / 15
    assert clerk.distance_to((25.5, 20.5)) <= ARRIVED
    open_up()
    assert of_kind(run(world, 300), "attacked")
