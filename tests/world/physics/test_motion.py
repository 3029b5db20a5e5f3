"""Bodies against walls, triggers, heights, boxes and one another."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow

from support import of_kind, run, run_until

TOUCH = 1e-6
angles = st.floats(0, math.tau) | st.sampled_from([n * math.pi / 4 for n in range(8)])
speeds = st.floats(0.5, 30) | st.floats(30, 1500)
radii = st.floats(0.1, 0.49)
eighths = st.integers(16, 56).map(lambda n: n / 8)
sides = st.sampled_from([0.125, 0.5, 1, 2])
rects = st.lists(st.tuples(eighths, eighths, sides, sides), max_size=6)
# A closed room from (0, 0) to (8, 8), whose far walls are an eighth of a tile thick.
FENCES = [(8, 0, 0.125, 8.125), (0, 8, 8.125, 0.125)]


def heading(angle):
    return math.cos(angle), math.sin(angle)


def gap(point, rect):
    (x, y), (left, top, width, height) = point, rect
    return math.hypot(max(left - x, 0, x - left - width), max(top - y, 0, y - top - height))


def assert_clear(body, walls):
    assert all(body.radius - TOUCH <= part <= 8 - body.radius + TOUCH for part in body.pos)
    assert all(gap(body.pos, wall) >= body.radius - TOUCH for wall in walls)


def strip(text, *entities, **player):
    return ow.World(map=text, player={"at": (0.5, 0.5), **player}, entities=entities)


def walker(name, at, to, **options):
    route = {"type": "patrol", "route": [to], "wait": 100}
    return {"name": name, "type": "npc", "at": at, "behavior": route, **options}


@given(rects, speeds, radii, st.lists(angles, min_size=1, max_size=6))
def test_the_player_never_ends_in_a_wall_or_beyond_one(walls, speed, radius, turns):
    player = {"at": (1, 1), "speed": speed, "radius": radius}
    world = ow.World(size=(11, 11), walls=FENCES + walls, player=player)
    for angle in turns:
        for _ in range(4):
            world.step(move=heading(angle))
            assert_clear(world.player, walls)


@given(rects, speeds, angles, st.booleans())
def test_a_thrown_body_never_ends_in_a_wall_or_beyond_one(walls, speed, angle, glides):
    world = ow.World(size=(11, 11), walls=FENCES + walls, player={"at": (10, 10)})
    ball, (x, y) = world.spawn(type="npc", at=(1, 1)), heading(angle)
    push = (x * speed, y * speed)
    world.run_script([ow.Glide(1, push) if glides else ow.Launch(3, push)], ball)
    for _ in range(12):
        world.step()
        assert_clear(ball, walls)


@given(st.floats(1, 200), st.lists(radii, min_size=3, max_size=6))
def test_a_crowd_pushes_nobody_into_a_wall(speed, sizes):
    rush = {"type": "chase", "gap": 0, "straight": True}
    crowd = [
        {"type": "npc", "at": (2 + n, 7), "radius": radius, "speed": speed, "behavior": rush}
        for n, radius in enumerate(sizes)
    ]
    world = ow.World(size=(11, 11), walls=FENCES, player={"at": (7.6, 7.6)}, entities=crowd)
    for _ in range(25):
        world.step()
        for body in (world.player, *world.entities):
            assert_clear(body, [])


@given(st.floats(4, 300), st.floats(0, 90), radii)
def test_a_ram_pushes_nobody_through_a_wall(speed, yaw, radius):
    ram = {"type": "platform", "at": (5, 4), "size": 2, "yaw": yaw, "speed": speed}
    ram["route"] = [{"at": (10, 4), "yaw": yaw + 10}]
    player = {"at": (7.4, 4.2), "radius": radius}
    world = ow.World(size=(11, 11), walls=FENCES, player=player, entities=[ram])
    for _ in range(45):
        world.step()
        assert_clear(world.player, [])


@given(st.floats(0.35, 1.5), st.just(240) | st.floats(30, 6000), st.sampled_from([0, 0.05, 1]))
def test_a_trigger_fires_once_at_any_speed(start, speed, width):
    wire = {"type": "prop", "solid": False, "at": (2.5, 0.5), "size": (width, 1), "on_touch": "1"}
    behind = {**wire, "at": (7.5, 0.5), "on_touch": "2"}
    world = strip(".....#...", wire, behind, at=(start, 0.5), speed=speed)
    events = run(world, 12, move=(1, 0))
    assert [event.script for event in of_kind(events, "script_started")] == ["1"]
    assert world.player.pos == pytest.approx((4.65, 0.5))


@pytest.mark.parametrize("speed", [5, 240])
def test_a_hazard_is_not_skipped_at_speed(speed):
    events = run(strip("..^......", speed=speed), 30, move=(1, 0))
    assert of_kind(events, "fell")[0].cause == "hazard"


@given(st.floats(0, 360), angles, speeds)
def test_a_turned_box_is_never_entered(yaw, angle, speed):
    x, y = heading(angle)
    box = {"type": "prop", "at": (0, 0), "size": (3, 0.2), "yaw": yaw}
    world = ow.World(player={"at": (2 * x, 2 * y), "speed": speed}, entities=[box])
    cos, sin = heading(math.radians(yaw))
    for _ in range(15):
        world.step(move=(-x, -y))
        px, py = world.player.pos
        inside = (px * cos + py * sin, py * cos - px * sin)
        assert gap(inside, (-1.5, -0.1, 3, 0.2)) >= 0.35 - TOUCH


def test_a_body_slides_along_a_wall_without_snagging():
    world = strip("..........\n##########", at=(0.5, 0.65), speed=6)
    run(world, 60, move=(0.6, 0.8))
    assert world.player.pos == pytest.approx((0.5 + 3.6, 0.65))


@pytest.mark.parametrize(("opening", "passes"), [(0.75, True), (0.625, False)])
def test_a_gap_in_a_thin_wall_lets_through_what_fits(opening, passes):
    walls = [(2, 0, 0.125, 1), (2, 1 + opening, 0.125, 2)]
    world = ow.World(size=(5, 3), walls=walls, player={"at": (1, 1 + opening / 2)})
    run(world, 40, move=(1, 0))
    assert (world.player.pos[0] > 2.2) is passes


@pytest.mark.parametrize(
    ("ground", "player", "npc", "enemy"),
    [("~", False, False, False), ("=", False, False, False), ("x", True, True, False)],
)
def test_each_ground_stops_whom_it_should(ground, player, npc, enemy):
    row = f"..{ground}.."
    others = [
        walker(kind, (0.5, y), (4.5, y), type=kind) for kind, y in (("npc", 2.5), ("enemy", 4.5))
    ]
    world = strip("\n#####\n".join([row] * 3), *others)
    run(world, 90, move=(1, 0))
    assert [body.pos[0] > 3 for body in (world.player, *world.entities)] == [player, npc, enemy]


@pytest.mark.parametrize("speed", [5, 300])
def test_half_a_tile_is_a_step_and_a_whole_one_is_a_wall(speed):
    world = strip("01224", speed=speed)
    run(world, 60, move=(1, 0))
    assert (*world.player.pos, world.player.z) == pytest.approx((3.65, 0.5, 1))


def test_a_body_falls_with_even_acceleration():
    world = strip("...", z=5)
    run(world, 15)
    assert (world.player.z, world.player.grounded) == (pytest.approx(5 - 40 / 2 / 16), False)
    run(world, 20)
    assert (world.player.z, world.player.grounded) == (0, True)


def test_the_player_drops_off_a_ledge_and_a_character_does_not():
    world = strip("44..\n####\n44..", walker("goat", (0.5, 2.5), (3.5, 2.5)))
    run(world, 90, move=(1, 0))
    assert (world.player.z, world["goat"].z) == (0, 2)


def test_one_who_falls_in_a_pit_is_put_back():
    world = strip("..ooooo")
    run_until(world, lambda: world.player.z < -1, 120, move=(1, 0))
    assert [event.cause for event in of_kind(run(world, 60), "fell")] == ["pit"]
    assert (world.player.pos, world.player.z) == ((0.5, 0.5), 0)


@pytest.mark.parametrize("ground", "o^~#")
def test_an_unplaced_player_starts_on_floor(ground):
    world = ow.World(map="." + ground * 6)
    assert world.terrain_at(world.player.pos)[0] == "floor"


def test_bodies_on_one_spot_part():
    world = ow.World(player={"at": (9, 9)}, entities=[{"type": "npc", "at": (0, 0)}] * 4)
    run(world, 120)
    assert all(a.distance_to(b) > 0.69 for a, b in itertools.combinations(world.entities, 2))


@pytest.mark.parametrize(("kind", "end"), [("npc", 1.8), ("semi_npc", 4.65)])
def test_the_player_neither_shoves_nor_crosses_one_who_stands(kind, end):
    world = strip(".....", {"name": "it", "type": kind, "at": (2.5, 0.5)})
    run(world, 90, move=(1, 0))
    assert (world.player.pos[0], world["it"].pos[0]) == pytest.approx((end, 2.5))


@pytest.mark.parametrize("middle", [".", "#"], ids=["open", "corridor"])
def test_two_walkers_pass_each_other(middle):
    west, east, side = (1.5, 1.5), (9.5, 1.5), f"...{middle * 5}..."
    world = strip(f"{side}\n{'.' * 11}\n{side}", walker("a", west, east), walker("b", east, west))
    a, b = world.entities
    run_until(world, lambda: max(a.distance_to(east), b.distance_to(west)) < 0.11, 600)


@pytest.mark.parametrize("stop", [{"at": (7, 3)}, {"z": 4}, {"z": -1.5, "at": (5, 5)}], ids=str)
def test_a_rider_does_not_creep(stop):
    raft = {"type": "platform", "at": (3, 3), "z": 2, "size": 2, "height": 0.25, "route": [stop]}
    rider = {"type": "npc", "at": (3.9, 2.1), "z": 2.25}
    entities = [rider, {**raft, "leg_time": "7f"}]
    world = strip("." + "o" * 9 + ("\n" + "o" * 10) * 7, *entities)
    rider, raft = world.entities
    travelled = 0
    for _ in range(100 * 14):
        world.step()
        offset = (rider.pos[0] - raft.pos[0], rider.pos[1] - raft.pos[1], rider.z - raft.z)
        assert math.dist(offset, (0.9, -0.9, 0.25)) < 1e-6
        assert (rider.grounded, rider.standing_on) == (True, raft)
        travelled = max(travelled, math.dist((*raft.pos, raft.z), (3, 3, 2)))
    assert travelled >= 2


def test_a_rider_turns_with_its_platform_and_drops_when_it_goes():
    disc = {"type": "platform", "at": (4, 4), "size": 4, "height": 2, "route": [{"yaw": 90}]}
    player = {"at": (5.5, 4), "z": 2}
    world = ow.World(size=(8, 8), player=player, entities=[{**disc, "repeat": "once"}])
    run(world, 90)
    assert world.player.pos == pytest.approx((4, 5.5), abs=1e-6)
    world.remove(world.entities[0])
    run(world, 30)
    assert (world.player.z, world.player.standing_on) == (0, None)
