"""The built-in behaviors, and a mind's sight, memory and leash."""

import itertools
import math

import pytest

import overworld as ow

from support import of_kind, run, run_until


def scene(player=(1.5, 1.5), walls=(), seed=0, **options):
    world = ow.World(size=(30, 12), walls=walls, player={"at": player}, seed=seed)
    return world, world.spawn("it", **{"type": "npc", "at": (10.5, 5.5), **options})


def changes(world, frames, read):
    """The values that `read` takes in turn, each with how many frames it lasted."""
    seen = [(world.step(), read())[1] for _ in range(frames)]
    return [(value, len(list(group))) for value, group in itertools.groupby(seen)]


@pytest.mark.parametrize(
    ("behavior", "direction"),
    [
        ("stand", "down"),
        ({"type": "face", "toward": "up"}, "up"),
        ("face_player", "left"),
        ({"type": "watch", "away": True}, "right"),
    ],
)
def test_standing_and_facing(behavior, direction):
    world, it = scene(behavior=behavior)
    run(world, 30)
    assert (it.pos, it.direction, it.moving) == ((10.5, 5.5), direction, False)


@pytest.mark.parametrize(
    ("through", "seen"), [([], ["down", "up", "down"]), (["left", 0], ["down", "left", "right"])]
)
def test_turn(through, seen):
    world, it = scene(behavior={"type": "turn", "every": 0.5, "through": through})
    assert changes(world, 90, lambda: it.direction) == [(way, 30) for way in seen]


def test_wander_stays_near_home_and_comes_back():
    world, it = scene(behavior={"type": "wander", "within": 2, "pause": [0.1, 0.2]})
    spots = [spot for spot, _ in changes(world, 600, lambda: it.pos)]
    assert 1 < max(math.dist(spot, it.home) for spot in spots) <= 2
    world.set_terrain((15, 0, 1, 10), "wall")
    it.pos = (17, 3)
    run_until(world, lambda: it.distance_to(it.home) < 2, 600)


def test_one_wanderer_does_not_disturb_anothers_luck():
    (alone, first), (shared, second) = scene(behavior="wander"), scene(behavior="wander")
    shared.spawn(type="npc", at=(25, 5), behavior="wander")
    assert changes(alone, 300, lambda: first.pos) == changes(shared, 300, lambda: second.pos)


@pytest.mark.parametrize(("loop", "order"), [(True, [0, 1, 2, 0, 1]), (False, [0, 1, 2, 1, 0])])
def test_patrol_visits_its_stops_in_order(loop, order):
    stops = [(10.5, 5.5), (13.5, 5.5), (13.5, 8.5)]
    world, it = scene(behavior={"type": "patrol", "route": stops, "loop": loop, "wait": 0.25})
    seen = changes(world, 400, lambda: [n for n in range(3) if it.distance_to(stops[n]) < 0.11])
    visits = [(near[0], frames) for near, frames in seen if near][:5]
    assert [stop for stop, _ in visits] == order
    assert all(frames >= 15 for _, frames in visits)


def test_near_takes_over_and_the_patrol_resumes():
    route = {"type": "patrol", "route": [(10.5, 5.5), (20.5, 5.5)]}
    world, it = scene(player=(15.5, 4), behavior=route, near="face_player")
    run(world, 200)
    assert (it.moving, it.distance_to(world.player)) == (False, pytest.approx(2, abs=0.06))
    world.player.pos = (1.5, 1.5)
    run(world, 5)
    assert it.velocity == pytest.approx((3, 0))


def test_chase_goes_round_a_wall_and_keeps_its_gap():
    world, it = scene(walls=[(5, 0, 1, 9)], behavior={"type": "chase", "gap": 2, "speed": 8})
    run(world, 200)
    assert (it.distance_to(world.player), it.moving) == (pytest.approx(2), False)


def test_chase_stays_within_its_bounds():
    world, it = scene(behavior={"type": "chase", "within": 3})
    farthest = max(far for far, _ in changes(world, 200, lambda: it.distance_to(it.home)))
    assert 2.9 < farthest <= 3


def test_flee_rests_at_its_gap_and_runs_again():
    world, it = scene(player=(9.5, 5.5), behavior={"type": "flee", "gap": 4})
    for x in (9.5, 12):
        world.player.pos = (x, 5.5)
        run(world, 90)
        assert (it.pos[0], it.moving) == (pytest.approx(x + 4, abs=0.06), False)


def test_flee_turns_aside_at_a_wall():
    world, it = scene(player=(9.5, 5.5), walls=[(11, 0, 1, 12)], behavior="flee")
    run(world, 90)
    assert it.distance_to(world.player) > 3


@pytest.mark.parametrize(
    ("distance", "degrees", "ground", "seen"),
    [
        (4.9, 0, "floor", True),
        (5.1, 0, "floor", False),
        (4, 44, "floor", True),
        (4, -46, "floor", False),
        (1, 180, "floor", False),
        (4, 0, "wall", False),
        (4, 0, "barrier", True),
        (4, 0, "water", True),
    ],
)
def test_sight_has_a_range_a_cone_and_a_line(distance, degrees, ground, seen):
    angle = math.radians(degrees)
    player = (10.5 + distance * math.cos(angle), 5.5 + distance * math.sin(angle))
    world, it = scene(player, type="enemy", facing="right", mind={"sight": 5, "sight_angle": 90})
    world.set_terrain((12.5, 5.5), ground)
    run(world, 30)
    assert (it.alert != "idle") is seen


def test_a_mind_forgets_and_goes_home():
    world, it = scene((15, 5.5), type="enemy", facing="right", mind={"sight": 6, "forget": 2})
    run(world, 40)
    world.player.pos = (0.5, 0.5)
    lost = world.frame
    alerts = of_kind(run_until(world, lambda: it.alert == "idle", 900), "alert_changed")
    gave_up = next(event.frame for event in alerts if event.new == "home")
    assert gave_up - lost == pytest.approx(120, abs=5)
    assert it.distance_to(it.home) <= 0.11


@pytest.mark.parametrize("speed", [3, 40])
def test_a_leash_is_never_exceeded(speed):
    mind = {"sight": 15, "sight_angle": 360, "leash": 4}
    world, it = scene((13, 5.5), type="enemy", speed=speed, mind=mind, walls=[(13, 7, 1, 1)])
    farthest = 0
    for frame in range(500):
        world.step(move=(math.cos(frame / 40), math.sin(frame / 25) / 2))
        farthest = max(farthest, it.distance_to(it.home))
    assert 3 < farthest <= 4 + 1e-9
