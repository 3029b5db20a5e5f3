"""What a mind notices, and how long it remembers."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.mind_scenes import ARRIVED, POST, alerts, bearing, field, near_post

WALL = ((12, 0, 1, 21), "wall")
FAR_AWAY = (38.5, 1.5)


def notices(player, mind, **scene):
    world, guard = field(player, mind, **scene)
    run(world, 2)
    return guard.alert != "idle"


def hears(at, mind, loudness=1, **scene):
    world, guard = field(FAR_AWAY, mind, **scene)
    world.noise(at, loudness)
    run(world, 2)
    return guard.alert == "caution"


@pytest.mark.parametrize(
    ("gap", "degrees", "seen"),
    [
        (7.9, 0, True),
        (8.1, 0, False),
        (5, 59, True),
        (5, -59, True),
        (5, 61, False),
        (1, 180, False),
    ],
)
def test_sight_has_a_range_and_a_cone(gap, degrees, seen):
    assert notices(bearing(gap, degrees), {"sight": 8, "sight_angle": 120}) == seen


@pytest.mark.parametrize(("cone", "noticed"), [(88, False), (92, True)])
def test_sight_and_hearing_have_vertical_cones(cone, noticed):
    ledge = {"terrain": [{"rect": (13.4, 10, 0.8, 1), "height": 3}]}
    assert notices(near_post(3), {"sight": 8, "sight_angle_vertical": cone}, **ledge) == noticed
    assert hears(near_post(3), {"hearing": 8, "hearing_angle_vertical": cone}, **ledge) == noticed


@pytest.mark.parametrize(
    ("kind", "seen"),
    [("wall", False), ("barrier", True), ("enemy_barrier", True), ("water", True), ("pit", True)],
)
def test_of_all_ground_only_a_wall_hides(kind, seen):
    assert notices(near_post(5), {"sight": 8}, ground=[(WALL[0], kind)]) == seen


def test_a_door_hides_until_it_opens():
    door = {"type": "door", "at": near_post(2), "open_when": "open"}
    world, guard = field(near_post(5), {"sight": 8}, others=[door])
    assert not alerts(run(world, 30))
    world.flags["open"] = True
    run(world, 3)
    assert guard.alert == "found"


@pytest.mark.parametrize(("dx", "smelled"), [(3.9, True), (-3.9, True), (4.1, False)])
def test_smell_goes_all_round_and_through_walls(dx, smelled):
    assert notices(near_post(dx), {"smell": 4}, ground=[WALL]) == smelled


def test_a_sense_that_is_not_named_is_off():
    assert not notices(near_post(1), {})
    assert not hears(near_post(1), {"sight": 8}, loudness=100)


@pytest.mark.parametrize(
    ("mind", "loudness", "carries"),
    [
        ({}, 1, 5),
        ({}, 2, 10),
        ({"sound_cut": 2}, 1, 3),
        ({"hearing_bonus": 1}, 0.5, 3.5),
        ({"hearing_bonus": 1, "sound_cut": 2}, 2, 9),
    ],
)
def test_how_far_a_noise_carries(mind, loudness, carries):
    mind = {"hearing": 5} | mind
    assert hears(near_post(carries - 0.1), mind, loudness, ground=[WALL])
    assert not hears(near_post(carries + 0.1), mind, loudness)


def test_a_noise_under_the_sound_cut_is_not_heard_at_all():
    assert not hears(near_post(0.5), {"hearing": 5, "hearing_bonus": 9, "sound_cut": 3}, 0.5)


@pytest.mark.parametrize(("degrees", "heard"), [(44, True), (-44, True), (46, False)])
def test_hearing_has_a_cone(degrees, heard):
    assert hears(bearing(3, degrees), {"hearing": 5, "hearing_angle": 90}) == heard


@pytest.mark.parametrize("external", [False, True], ids=["stick", "moved_to"])
@pytest.mark.parametrize(
    ("pace", "gap", "heard"), [(0, 1, False), (0.4, 1.5, True), (0.4, 3, False), (1, 4, True)]
)
def test_footsteps_are_as_loud_as_the_pace(external, pace, gap, heard):
    world, _ = field(near_post(-gap, -2 * pace), {"hearing": 5})
    events = []
    for _ in range(50):
        if external:
            x, y = world.player.pos
            world.player.moved_to((x, y + pace * 5 / 60))
        events += world.step(move=(0, 0 if external else pace))
    assert alerts(events) == ["caution"] * heard


def test_it_walks_to_a_noise_looks_about_and_goes_home():
    world, guard = field(FAR_AWAY, {"hearing": 5, "forget": 1, "forget_sound": 6})
    world.noise(near_post(0, 4))
    events, looks = run(world, 150), set()
    assert guard.distance_to(near_post(0, 4)) == pytest.approx(0.5, abs=0.05)
    while guard.alert == "caution":
        looks.add(guard.direction)
        events += world.step()
    assert world.frame == pytest.approx(360, abs=2)
    assert len(looks) == 4
    events += run(world, 120)
    assert alerts(events) == ["caution", "home", "idle"]
    assert (math.dist(guard.pos, POST) <= ARRIVED, guard.direction) == (True, "right")


def test_it_goes_to_where_it_last_saw_its_target_and_forgets_in_time():
    world, guard = field(near_post(6), {"sight": 8, "forget": 3, "forget_sound": 9})
    events = run(world, 10)
    world.player.pos = (10.5, 1.5)
    events += run(world, 170)
    assert guard.distance_to(near_post(6)) <= ARRIVED
    events += run(world, 200)
    assert alerts(events) == ["found", "search", "home", "idle"]
    assert of_kind(events, "alert_changed")[2].frame == pytest.approx(10 + 180, abs=2)


def test_a_blow_from_behind_turns_it_round_and_does_not_daze_it():
    world, guard = field(near_post(-1), {"sight": 8})
    run(world, 5)
    world.hit(guard)
    events = run(world, 10)
    assert alerts(events) == ["search", "found", "battle"]
    assert of_kind(events, "attacked")


def test_on_found_runs_once_for_a_sighting():
    scripts = {"halt": [{"set": "alarm"}]}
    world, _ = field(near_post(6), {"sight": 8, "on_found": "halt"}, scripts=scripts)
    events = run(world, 300)
    assert (len(of_kind(events, "script_started")), world.flags["alarm"]) == (1, True)
    assert of_kind(events, "attacked")


def test_a_patrol_takes_up_its_route_again():
    patrol = {"behavior": {"type": "patrol", "route": [POST, near_post(6)]}}
    world, guard = field(FAR_AWAY, {"hearing": 5}, guard=patrol)
    run(world, 30)
    world.noise(near_post(2, 4))
    assert alerts(run(world, 360)) == ["caution", "home", "idle"]
    for stop in (near_post(6), POST):
        run_until(world, lambda stop=stop: guard.distance_to(stop) <= ARRIVED, 400)


def test_a_noise_from_inside_a_large_solid_thing_is_walked_up_to():
    bell = {"type": "prop", "at": (5, 5), "size": 5}
    guard = {
        "name": "guard",
        "type": "enemy",
        "at": (16.5, 5.5),
        "mind": {"hearing": 20, "forget": 9},
    }
    world = ow.World(size=(20, 10), player={"at": (19, 9)}, entities=[bell, guard])
    world.noise((5, 5))
    run(world, 420)
    assert world["guard"].distance_to((5, 5)) < 4
