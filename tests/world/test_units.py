"""Tiles or pixels, y down or up, and games that move their own characters."""

import math

import pytest

import overworld as ow

from support import ROOT, of_kind, run

SAMPLE = ROOT / "tests" / "samples" / "format1.toml"
MOVES = [(1, 1)] * 14 + [(0, 0)] * 20 + [(1, -0.3)] * 60 + [(1, 0.4)] * 45 + [(0, 0)] * 200


@pytest.mark.parametrize(("scale", "y_up"), [(32, False), (1, True), (32, True), (24, True)])
def test_a_level_tells_the_same_story_in_any_units(scale, y_up):
    plain, other = ow.load(SAMPLE, seed=5), ow.load(SAMPLE, seed=5, tile_size=scale, y_up=y_up)
    sign, kinds = -1 if y_up else 1, set()
    for x, y in MOVES:
        plain.flags["paid"] = other.flags["paid"] = plain.frame > 60
        events = plain.step(move=(x, y))
        assert other.step(move=(x, y * sign)) == events
        kinds |= {event.kind for event in events}
        for a, b in zip((plain.player, *plain), (other.player, *other), strict=True):
            assert b.pos == pytest.approx((a.pos[0] * scale, (6 * y_up + a.pos[1] * sign) * scale))
            assert b.facing == pytest.approx((a.facing[0], a.facing[1] * sign), abs=1e-9)
            assert b.direction == a.direction
    assert {"switched", "alert_changed"} <= kinds


def test_a_level_written_in_pixels_with_y_up():
    guard = {"type": "npc", "at": (16, 80), "facing": "up"}
    world = ow.World(
        map="..#\n...\n...", tile_size=32, y_up=True, player={"at": (80, 16)}, entities=[guard]
    )
    assert (world.terrain_at((80, 80))[0], world.entities[0].facing) == ("wall", (0, 1))
    assert (world.player.radius, world.player.speed) == pytest.approx((0.35 * 32, 5 * 32))
    run(world, 30, move=(0, 1))
    assert world.player.pos == pytest.approx((80, 64 - 0.35 * 32))
    assert world.find_path((16, 16), (48, 16)).length == pytest.approx(32)
    world.set_terrain((40, 10), "water")
    assert [world.terrain_at((48, y))[0] for y in (16, 48)] == ["water", "floor"]


@pytest.fixture
def pixels():
    return ow.World(size=(1280, 720), tile_size=32, walls=[(600, 0, 16, 500)], seed=7)


def test_a_game_with_its_own_player(pixels):
    mind = {"sight": 250, "sight_angle": 360}
    guard = pixels.spawn("guard", type="enemy", at=(400, 300), behavior="wander", mind=mind)
    pixels.player.moved_to((630, 300))
    for _ in range(60):
        pixels.advance(1 / 30)
    assert (guard.alert, pixels.player.pos) == ("idle", (630, 300))
    pixels.player.moved_to((400, 420))
    assert of_kind(run(pixels, 180), "attacked")[0].entity == "guard"
    assert pixels.player.pos == (400, 420)


def test_moved_to_meets_the_triggers_on_the_way(pixels):
    pixels.spawn("wire", type="prop", solid=False, at=(200, 100), on_touch="1")
    pixels.player.moved_to((100, 100))
    assert not of_kind(pixels.step(), "script_started")
    pixels.player.moved_to((300, 100))
    assert len(of_kind(pixels.step(), "script_started")) == 1
    assert (pixels.player.velocity, pixels.player.direction) == ((200 * 60, 0), "right")
    pixels.player.pos = (100, 100)
    assert not of_kind(pixels.step(), "script_started")


def test_a_path_of_moves_between_frames_cuts_no_corner(pixels):
    pixels.spawn("wire", type="prop", solid=False, at=(200, 100), on_touch="1")
    pixels.player.moved_to((100, 100))
    pixels.step()
    for spot in ((150, 100), (300, 100)):
        pixels.player.moved_to(spot)
        assert pixels.advance(0.001) == []
    assert len(of_kind(pixels.advance(1 / 60), "script_started")) == 1


def test_an_external_character_only_offers_a_velocity(pixels):
    goal = (700, 420)
    route = {"type": "patrol", "route": [goal], "wait": 100}
    cart = pixels.spawn(type="npc", at=(520, 420), external=True, speed=120, behavior=route)
    run(pixels, 10)
    assert cart.pos == (520, 420)
    assert math.hypot(*cart.wanted_velocity) == pytest.approx(120)
    for _ in range(300):
        (x, y), (dx, dy) = cart.pos, cart.wanted_velocity
        cart.moved_to((x + dx / 60, y + dy / 60))
        assert not (600 <= x <= 616 and y <= 500)
        pixels.step()
    assert cart.distance_to(goal) <= 3.3
