"""Plates, doors, exits and platforms, in a running world."""

import pytest

import overworld as ow
from overworld import objects
from overworld.core.entity import ENTITY_TYPES

from support import of_kind, run, run_until

HALL = """
#########
#...#...#
#.......#
#...#...#
#########
"""
DOORWAY = (4.5, 2.5)
MOVE_OFF = ("projectile", "boomerang", "rolling_rock")
POWERED = ("platform", "wind", "geyser")


def load(folder, entities, name="level.toml", player="[1.5, 2.5]", settings=f'map = """{HALL}"""'):
    tables = "".join(f"  {{ {entity} }},\n" for entity in entities)
    path = folder / name
    path.write_text(f"{settings}\nplayer = {{ at = {player} }}\nentity = [\n{tables}]\n")
    return path


@pytest.fixture
def hall(tmp_path):
    return lambda *entities, **options: ow.load(load(tmp_path, entities, **options))


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, cls in ENTITY_TYPES.types.items()
        if cls.__module__.startswith(objects.__name__)
    ],
)
@pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")
def test_every_type_runs_with_its_defaults(hall, name):
    required = {"exit": ', to = "level.toml"', "projectile": ", to = [5.5, 1.5]"}.get(name, "")
    world = hall(f'name = "it", type = "{name}", at = [6.5, 2.5]{required}', player="[1.5, 1.5]")
    assert world["it"].pos == (6.5, 2.5)
    run(world, 3)
    if name not in MOVE_OFF:
        assert (world["it"].pos, world["it"].on) == ((6.5, 2.5), name in POWERED)


PLATE = 'name = "plate", type = "pressure_plate", at = [2.5, 1.5]'


def stand(world, at, frames=2):
    world.player.pos = at
    return run(world, frames)


def test_a_plate_is_on_while_anyone_stands_on_it(hall):
    world = hall(PLATE, 'name = "cat", type = "npc", at = [2.5, 1.5], solid = false')
    run(world, 2)
    assert world["plate"].on
    stand(world, (2.5, 1.5))
    world.remove("cat")
    run(world, 2)
    assert world["plate"].on
    stand(world, (2.5, 3.5))
    assert not world["plate"].on


def test_a_plate_ignores_those_not_named(hall):
    world = hall(f'{PLATE}, pressed_by = "object"')
    stand(world, (2.5, 1.5))
    assert not world["plate"].on
    stand(world, (2.5, 3.5))
    world.spawn("rock", type="rock", at=(2.5, 1.5))
    run(world, 3)
    assert world["plate"].on


def test_a_plate_can_be_held_and_can_linger(hall):
    world = hall(f'{PLATE}, held_when = "jammed", release_after = "30f"')
    stand(world, (2.5, 1.5))
    stand(world, (2.5, 3.5), 28)
    assert world["plate"].on
    run(world, 5)
    assert not world["plate"].on
    world.flags["jammed"] = True
    run(world, 1)
    assert world["plate"].on


@pytest.mark.parametrize(("once", "runs"), [("true", 1), ("false", 2)])
def test_a_plate_runs_its_script(hall, once, runs):
    settings = 'size = [9, 5]\nscripts = { click = [{ set = "clicked" }] }'
    world = hall(f'{PLATE}, on_press = "click", once = {once}', settings=settings)
    clicks = 0
    for _ in range(2):
        world.flags["clicked"] = False
        stand(world, (2.5, 1.5), 3)
        clicks += world.flags["clicked"]
        stand(world, (2.5, 3.5))
    assert clicks == runs


DOOR = 'name = "door", type = "door", at = [4.5, 2.5]'


def way_is_open(world):
    return world.find_path((2.5, 2.5), (6.5, 2.5)).found


def test_a_door_blocks_until_its_condition_holds(hall):
    world = hall(f'{DOOR}, open_when = "key", open_time = "30f"')
    run(world, 60, move=(1, 0))
    assert world.player.pos[0] == pytest.approx(4 - 0.35, abs=0.02)
    world.flags["key"] = True
    run(world, 28)
    assert not world["door"].on
    assert not way_is_open(world)
    assert world["door"].definition.openness(world["door"], world) == pytest.approx(0.93, abs=0.05)
    run(world, 30, move=(1, 0))
    assert world["door"].on
    assert world.player.pos[0] > 5


def test_a_door_never_shuts_on_a_body(hall):
    world = hall(f'{DOOR}, open_when = {{ not = "alarm" }}')
    stand(world, DOORWAY)
    world.flags["alarm"] = True
    run(world, 60)
    assert (world["door"].on, world.player.pos) == (True, DOORWAY)
    run(world, 30, move=(1, 0))
    assert not world["door"].on


@pytest.mark.parametrize("frames", range(1, 22))
def test_a_trap_door_ends_open_whenever_the_last_enemy_falls(hall, frames):
    world = hall(
        f'{DOOR}, open_when = {{ any = [{{ not = "trap" }}, "won" ] }}, close_time = "20f",'
        ' open_time = "20f"',
        'type = "trigger", at = [2.5, 1.5], sets = "trap"',
        'name = "rat", type = "enemy", at = [1.5, 3.5], sets = "won"',
        'name = "cook", type = "npc", at = [7.5, 2.5]',
    )
    stand(world, (2.5, 1.5), 1)
    world.player.pos = (2.5, 2.5)
    for _ in range(frames):
        assert not (world["door"].on or way_is_open(world) or world.player.sees(world["cook"]))
        world.step()
    world.kill("rat")
    run(world, 22)
    assert world["door"].on
    assert way_is_open(world)
    assert world.player.sees(world["cook"])
    run(world, 40, move=(1, 0))
    assert world.player.pos[0] > 5.5


@pytest.mark.parametrize("frames", [1, 10, 21])
def test_a_door_opened_while_it_closes_ends_open(hall, frames):
    world = hall(f'{DOOR}, open_when = {{ not = "trap" }}, open_time = "20f", close_time = "20f"')
    run(world, 1)
    world.flags["trap"] = True
    for _ in range(frames):
        world.step()
        assert not world["door"].on
        assert not way_is_open(world)
    world.flags["trap"] = False
    run(world, frames + 2)
    assert world["door"].on
    assert way_is_open(world)


def test_a_character_opens_an_automatic_door_which_closes_behind(hall):
    walk = 'behavior = { type = "patrol", route = [[7.5, 2.5]], wait = 100 }'
    world = hall(
        f"{DOOR}, automatic = true", f'name = "cook", type = "npc", at = [2.5, 1.5], {walk}'
    )
    events = run(world, 240)
    assert world["cook"].pos == pytest.approx((7.5, 2.5), abs=0.11)
    assert [event.on for event in of_kind(events, "switched")] == [True, False]


def two_maps(folder, options="", cave_settings=f'map = """{HALL}"""', cave_at="[6.5, 2.5]"):
    back = f'name = "up", type = "exit", at = {cave_at}, to = "level.toml", arrive = "down"'
    load(folder, [back], "cave.toml", cave_at, cave_settings)
    down = f'name = "down", type = "exit", at = [3.5, 2.5], to = "cave.toml", {options}'
    return ow.load(load(folder, [down]))


def test_exits_that_lead_onto_each_other_transfer_once(tmp_path):
    world = two_maps(tmp_path, 'arrive = "up", sets = "visited"')
    events = run_until(world, lambda: "up" in world, move=(1, 0))
    world.restore(world.snapshot())
    events += run(world, 600)
    assert len(of_kind(events, "map_changed")) == 1
    assert (world.player.pos, world.flags["visited"]) == ((6.5, 2.5), True)
    run(world, 20, move=(-1, 0))
    events = run_until(world, lambda: "down" in world, 30, move=(1, 0)) + run(world, 60)
    assert len(of_kind(events, "map_changed")) == 1


def test_a_point_of_arrival_is_in_the_other_files_units(tmp_path):
    pixels = f'tile_size = 16\nmap = """{HALL}"""'
    world = two_maps(tmp_path, "arrive = [24, 56]", pixels, "[104, 40]")
    run_until(world, lambda: "up" in world, move=(1, 0))
    assert world.player.pos == (1.5, 3.5)


def test_an_exit_walks_the_player_out_and_in_past_another(tmp_path):
    world = two_maps(tmp_path, "walk_out = [4.5, 2.5], arrive = [7.5, 2.5], walk_in = [-4, 0]")
    stand(world, (3.5, 2.5), 8)
    assert "down" in world
    assert world.player.pos[0] > 3.8
    assert len(of_kind(run(world, 120), "map_changed")) == 1
    assert world.player.pos == pytest.approx((3.5, 2.5))


def test_a_lifetime_removes_it(hall):
    world = hall('name = "rift", type = "exit", at = [7, 2], to = "level.toml", lifetime = "10f"')
    run(world, 8)
    assert "rift" in world
    run(world, 4)
    assert "rift" not in world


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
