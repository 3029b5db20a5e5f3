"""Objects and behaviors in entity data do what their pages in the Internal Docs say."""

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.entitydata_lines import line, object_line, write_map

ANIM, YAW, REGIONAL, FLAG = 9, 164, 190, 194
ORIGIN = (0, 0, 0)


def box(size, center=ORIGIN, trigger=False):
    return {22: "True", 23: str(trigger), **dict(enumerate((*size, *center), 24))}


@pytest.fixture
def load(tmp_path):
    """`it` is at the origin, unless its fields say otherwise."""

    def load(text, player=(-9, 0), flags=(), **others):
        world = ow.load(write_map(tmp_path, {"it": text, **others}))
        world.player.pos, world.player.facing = player, "right"
        for flag in flags:
            world.flags[flag] = True
        return world, world["it"]

    return load


def highest(world, entity, frames=60):
    return max(world.step() is None or entity.z for _ in range(frames))


CRANK = object_line("ScrewSwitch", box((1, 2, 1), trigger=True), vectors=[(1, 0.5, 300), ORIGIN])


@pytest.mark.parametrize("aside", [0, 1.5, 2])
def test_a_crank_is_on_only_while_the_boomerang_is_near(load, aside):
    world, crank = load(CRANK, player=(-4, aside))
    world.step(ability="boomerang")
    (boomerang,) = (it for it in world.entities if it.type == "boomerang")
    near = on = 0
    while boomerang.exists:
        near += crank.distance_to(boomerang) <= 1.75
        world.step()
        on += crank.on
    assert on == pytest.approx(near, abs=2)
    assert bool(on) == (aside < 1.75) == bool(crank.memory["charge"])
    run(world, 2)
    assert not crank.on


def test_the_horn_works_a_crank_for_a_frame_and_a_dash_does_not(load):
    world, crank = load(CRANK)
    world.hit(crank, "dash")
    assert (crank.on, crank.memory["charge"]) == (False, 0)
    world.hit(crank, "strike")
    assert (crank.on, crank.memory["charge"]) == (True, 10)
    run(world, 3)
    assert not crank.on


@pytest.mark.parametrize(("data", "heals"), [([0, 10, 0], 2), ([0, 10, 1], 0), ([0, 0, 0], 2)])
def test_a_save_point_heals_whatever_its_color(load, data, heals):
    world, crystal = load(object_line("SavePoint", data=data, vectors=[ORIGIN]))
    world.hit(crystal)
    world.hit(crystal)
    events = world.step()
    assert len(of_kind(events, "healed")) == heals
    assert len(of_kind(events, "lured")) == (data[1] == 10)


@pytest.mark.parametrize("fields", [{}, box((5, 5, 5), (1, 1, 1), trigger=True)])
def test_a_save_point_stops_the_player_at_a_radius_of_1(load, fields):
    world, _ = load(object_line("SavePoint", fields, data=[0, 0, 1]), player=(-3, 0))
    run(world, 90, move=(1, 0))
    assert world.player.pos[0] == pytest.approx(-1 - world.player.radius, abs=0.01)


@pytest.mark.parametrize(
    ("other", "aimed", "flies"),
    [
        (line(), 0, True),
        (line({0: "Enemy"}), 0, True),
        (object_line("Item", {ANIM: 0}, data=[0]), 0, True),
        (object_line("PushRock", box((1, 1, 1), (0, 0.5, 0)), data=[0, 0]), 0, False),
        (line(), 1, False),
    ],
    ids=["npc", "enemy", "item", "rock", "aimed"],
)
def test_a_spring_launches_characters_and_items(load, other, aimed, flies):
    pad = box((2, 1, 2), trigger=True)
    spring = object_line("JumpSpring", pad, data=[aimed, 0, -1], vectors=[(20, 0, 0), (9, 0, 0)])
    world, _ = load(spring, other=other)
    run(world, 90)
    assert (highest(world, world["other"], 90) > 3) == flies


@pytest.mark.parametrize(
    ("fields", "top"),
    [({}, 0.2), (box((2, 1, 2), (0, 1.5, 0), trigger=True), 1.2), ({ANIM: 70}, 10)],
    ids=["no box", "trigger", "flytrap"],
)
def test_a_temporary_platform_bears_the_player(load, fields, top):
    world, platform = load(object_line("TempPlatform", fields, data=[600, 0, 0, 0]), player=(0, 0))
    world.player.z = top + 1
    run(world, 40)
    assert (world.player.standing_on, platform.on) == (platform, True)
    assert world.player.z == pytest.approx(top)


@pytest.mark.parametrize(
    ("end", "at", "lifts"),
    [
        ((0, 9, 0), (0, 3.5), True),
        ((0, 9, 0), (2, 0), False),
        ((1, 9, 0), (3.5, 0), True),
        ((1, 9, 0), (0, 2), False),
        ((0, -9, 0), (0, 0), True),
    ],
)
def test_an_upright_wind_has_two_sides_and_blows_up(load, end, at, lifts):
    world, _ = load(object_line("WindPusher", data=[-1], vectors=[end, (0.3, 2, 8)]), player=at)
    assert (highest(world, world.player) > 1) == lifts


@pytest.mark.parametrize(
    ("kind", "data", "flag", "is_signalled"),
    [
        ("Item", [0], 12, False),
        ("Item", [1], 12, True),
        ("Item", [2], 12, True),
        ("Item", [1], -1, False),
        ("Item", [1], 13, False),
        ("Item", [3, -1, 0, 5], -1, True),
        ("DigSpot", [0, 0, 5], 12, False),
        ("DigSpot", [0, 2, 5], 12, False),
        ("DigSpot", [0, 1, 52], -1, True),
        ("DigSpot", [1, 5], -1, True),
        ("BeetleGrass", [0, 5], -1, True),
        ("BeetleGrass", [0, -1], 12, False),
    ],
)
def test_what_the_detector_signals(load, kind, data, flag, is_signalled):
    text = object_line(kind, {ANIM: 5, FLAG: flag, REGIONAL: 3}, data=data)
    world, it = load(text, flags=["equipped:detector", "13"])
    assert world.detected == [it] * is_signalled


@pytest.mark.parametrize("mode", [1, 2, 3])
@pytest.mark.parametrize("axis", [0, 1])
def test_ice_slides_along_its_axis(load, mode, axis):
    cube = box((1, 1, 1), (0, 0.5, 0))
    world, ice = load(object_line("PushRock", cube, data=[0, 0, mode], vectors=[(0, 0, 0.1)]))
    run(world, 5)
    world.hit(ice, origin=(0, -2) if axis else (-2, 0))
    assert highest(world, ice, 20) == 0
    assert ice.pos[axis] == pytest.approx(0 if mode == 2 - axis else 2, abs=0.2)


@pytest.mark.parametrize(("slot", "frames"), [([], 30), ([-1], 30), ([90], 90), ([5], 5)])
def test_a_toggles_lockout(load, slot, frames):
    world, switch = load(object_line("Switch", data=[0, 1, *slot]))
    world.hit(switch)
    run(world, frames - 1)
    world.hit(switch)
    assert switch.on
    world.step()
    world.hit(switch)
    assert not switch.on


@pytest.mark.parametrize(
    ("kind", "data", "writes"),
    [
        ("Switch", [0, 1], True),
        ("WaterSwitch", [0], True),
        ("StencilSwitch", [0, -1, 0, 0], True),
        ("Switch", [0, 0], False),
    ],
)
def test_who_writes_flag_0(load, kind, data, writes):
    world, switch = load(object_line(kind, {FLAG: 0}, data=data))
    world.hit(switch)
    assert (switch.on, world.flags["0"]) == (True, writes)


@pytest.mark.parametrize("kind", ["PressurePlate", "ANDGate", "ANDBlock"])
def test_who_reads_flag_0(load, kind):
    world, it = load(object_line(kind, {FLAG: 0}, data=[-1, -1]), flags=["0"])
    world.step()
    assert it.on


@pytest.mark.parametrize("name", ["Disguise", "DisguiseOnce", "DisguiseOnceJumpForward", "None"])
def test_a_disguise_is_active_far_away(load, name):
    world, it = load(line({0: "Enemy", 2: name}), player=(500, 0))
    run(world, 90)
    assert it.active == (name != "None")


@pytest.mark.parametrize("name", ["ChasePlayer", "ChaseOnWater", "ChargeAtPlayer"])
def test_a_chaser_shows_its_mark_throughout(load, name):
    world, it = load(line({0: "Enemy", 3: name, 13: 12, 19: 1}))
    run(world, 200)
    assert it.emote == "!"
    world.player.pos = (-16, 0)
    run_until(world, lambda: it.emote != "!", 200)
    run(world, 80)
    assert it.emote is None


def test_a_block_is_scaled_and_never_turned(load):
    fields = box((2, 2, 1), (0, 1, 0)) | {YAW: 90}
    world, block = load(
        object_line("ANDBlock", fields, data=[-2, 5], vectors=[ORIGIN] * 2 + [(3, 2, 1)])
    )
    assert (block.yaw, block.definition.size, block.definition.height) == (0, (6, 1), 4)
    run(world, 120, move=(1, 0))
    assert world.player.pos[0] == pytest.approx(-3 - world.player.radius, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "anim", "data", "side"),
    [
        ("BreakableRock", 0, [0], 5),
        ("PushRock", 0, [0, 0, 3], 2),
        ("RollingRock", 0, [0, 0, 0], 6),
        ("PathPlatform", 242, [], 5),
    ],
)
def test_some_types_override_their_box(load, kind, anim, data, side):
    _, it = load(object_line(kind, box((2, 2, 2), (4, 7, 4)) | {ANIM: anim}, data=data))
    body = it.definition
    assert (body.size, body.box_offset, body.box_z) == ((side, side), (0, 0), 0)


@pytest.mark.parametrize("kind", ["EventTrigger", "DialogueTrigger"])
@pytest.mark.parametrize("automatic", [0, 1])
def test_only_a_trigger_that_is_walked_into_sets_its_flags(load, kind, automatic):
    text = object_line(kind, {FLAG: 12, REGIONAL: 3}, data=[4, 0, automatic])
    world, trigger = load(text, player=(0, 0))
    run(world, 5)
    assert not trigger.exists
    assert world.flags["12"] == world.flags["regional:3"] == (not automatic)


def test_a_guard_shatters_an_ice_cube(load):
    guard = line(
        {2: "StealthAI", 3: "StealthAI", 16: 1}, vectors=[ORIGIN, (6, 0, 0)], battle=[-1, 1]
    )
    world, _ = load(guard)
    cube = world.spawn(type="ice_cube", at=(3, 0))
    run_until(world, lambda: not cube.exists, 300)
