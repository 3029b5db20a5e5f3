"""Platforms that move, turn and give way."""

import pytest

from support import run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import AWAY, HERE, NOTHING, field, stand


@pytest.fixture
def ferry(hall):
    def make(options):
        table = f'name = "ferry", type = "platform", at = [5, 5], size = 2, {options}'
        world = hall(table, settings="size = [20, 20]")
        return world, world["ferry"]

    return make


def stops_reached(world, platform, stops, frames):
    seen = []
    for _ in range(frames):
        world.step()
        if platform.pos in stops and seen[-1:] != [stops.index(platform.pos)]:
            seen.append(stops.index(platform.pos))
    return seen


CORNERS = [(5, 5), (7, 5), (7, 7)]


@pytest.mark.parametrize(
    ("repeat", "order"),
    [("loop", [1, 2, 0, 1, 2]), ("back_and_forth", [1, 2, 1, 0, 1]), ("once", [1, 2])],
)
def test_a_platform_visits_its_stops_in_order(ferry, repeat, order):
    world, platform = ferry(f'route = [[7, 5], [7, 7]], repeat = "{repeat}", leg_time = "20f"')
    run(world, 5)
    assert stops_reached(world, platform, CORNERS, 105) == order


def test_a_platform_keeps_its_speed_and_rests(ferry):
    world, platform = ferry("route = [{ at = [8, 5], z = 4, wait = 1 }], speed = 5")
    run(world, 30)
    assert (platform.pos[0], platform.z) == pytest.approx((6.5, 2), abs=0.07)
    run(world, 85)
    assert (platform.pos, platform.z) == ((8, 5), 4)
    run(world, 35)
    assert platform.pos[0] == pytest.approx(6.5, abs=0.16)


def test_a_platform_turns(ferry):
    world, platform = ferry("route = [{ yaw = -90 }, { yaw = 360 }], turn_speed = 180, wait = 1")
    run(world, 60)
    assert platform.yaw % 360 == 270
    run(world, 210)
    assert platform.yaw % 360 == 0
    run(world, 90)
    assert platform.yaw % 360 == pytest.approx(180, abs=15)


def test_a_platform_halts_without_power_and_goes_on_with_it(ferry):
    world, platform = ferry('route = [[9, 5]], leg_time = 1, powered_when = "power"')
    run(world, 10)
    assert (platform.pos, platform.on) == ((5, 5), False)
    for power, x in [(True, 7), (False, 7), (True, 9)]:
        world.flags["power"] = power
        run(world, 30)
        assert platform.pos[0] == pytest.approx(x, abs=0.14)


@pytest.mark.parametrize(("powered_for", "way_back"), [(30, [1, 0]), (70, [0])])
def test_a_platform_without_power_goes_back(ferry, powered_for, way_back):
    options = 'repeat = "back_and_forth", leg_time = "20f", return_after = "15f"'
    world, platform = ferry(f'route = [[7, 5], [7, 7]], powered_when = "power", {options}')
    world.flags["power"] = True
    run(world, powered_for)
    world.flags["power"] = False
    run(world, 1)
    halted = platform.pos
    run(world, 12)
    assert platform.pos == halted
    assert stops_reached(world, platform, CORNERS, 120) == way_back


@pytest.mark.parametrize("rider", ["player", "npc", "rock"])
@pytest.mark.parametrize("stop", ["[8, 5]", "{ z = 3 }"])
def test_a_rider_at_the_edge_keeps_its_place_for_100_round_trips(ferry, stop, rider):
    world, platform = ferry(f'route = [{stop}], leg_time = "10f", powered_when = "power"')
    if rider == "player":
        body = world.player
        body.pos, body.z = (5.9, 5), 0.2
    else:
        body = world.spawn("rider", type=rider, at=(5.9, 5), z=0.2)
    run(world, 5)
    world.flags["power"], trips = True, 0
    for _ in range(2000):
        world.step()
        trips += (platform.pos, platform.z) == ((5, 5), 0)
        assert abs(body.pos[0] - platform.pos[0] - 0.9) < 1e-6
        assert abs(body.z - platform.z - 0.2) < 1e-6
        assert body.grounded
    assert trips == 100


@covers("object", "TempPlatform")
def test_a_temporary_platform_sends_the_player_back(record):
    world, platform = record("TempPlatform", data=[60, 1, 1], vectors=[(30, 0, 0)])
    world.player.home = (9, 9)
    for frames in (59, 59):
        stand(world, HERE, frames)
        assert platform.on
        stand(world, AWAY, 1)
        assert not platform.on
    stand(world, HERE, 60 + 90)
    assert (world.player.pos, "interacting" in world.player.states) == (HERE, True)
    run(world, 4)
    assert (world.player.pos, platform.on) == ((9, 9), False)


def test_a_platform_can_give_way_and_mend():
    options = {"z": 2, "respawns_player": False, "gives_way_for": 1}
    world = field({"name": "it", "type": "unstable_platform", "at": (9, 9), **options})
    world.player.pos, world.player.z = (9, 9), 2.2
    run(world, 59)
    assert (world.player.z, world["it"].on) == (2.2, True)
    run(world, 40)
    assert (world.player.z, world["it"].solid) == (0, False)
    run(world, 30)
    assert world["it"].solid


@covers("object", "PathPlatform")
def test_a_path_platform_advances_in_thousandths_of_a_leg(record):
    lever = {"lever": object_line("Switch", {6: 40}, data=[0, 1])}
    pace = [(0, 20, 0), (1, 0, 0)]
    world, it = record(
        "PathPlatform", None, lever, data=[1], vectors=[NOTHING, (10, 5, 0)], dialogues=pace
    )
    for frames, x in [(30, 6), (10, 4)]:
        world.hit("lever")
        run(world, frames)
        assert (it.pos[0], it.z) == pytest.approx((x, x / 2))


@covers("object", "RotatingPlatform")
def test_a_rotating_platform_takes_its_rider_round(record):
    world, it = record("RotatingPlatform", vectors=[NOTHING, (0, 90, 0)], dialogues=[(0, 10, 0)])
    run(world, 198)
    world.player.pos, world.player.z = (1, 0), 0.2
    run(world, 100)
    assert (it.yaw, *world.player.pos) == pytest.approx((90, 0, 1), abs=0.01)
