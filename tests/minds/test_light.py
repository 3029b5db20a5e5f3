"""Light, hiding spots and cover, and what they do to sight."""

import pytest

import overworld as ow

from support.mind_scenes import field, near_post
from support.towns import CLOCK, assert_restores, seconds


def lamp(at=(5.5, 5.5), **options):
    return {"name": "lamp", "type": "light", "at": at, "reach": 4, **options}


def room(*entities, light=0.2, **level):
    level = {"player": {"at": (18.5, 1.5)}, **level}
    return ow.World(size=(20, 12), light=light, entities=list(entities), **level)


def is_found(gap, mind=(), **scene):
    world, guard = field(near_post(gap), {"sight": 8, **dict(mind)}, **scene)
    seconds(world, 0.1)
    return guard.alert in ("found", "battle")


@pytest.mark.parametrize(("x", "light"), [(5.5, 1), (7.5, 0.7), (8.5, 0.45), (9.5, 0.2), (15, 0.2)])
def test_light_is_the_maps_own_plus_a_linear_falloff_up_to_one(x, light):
    assert room(lamp()).light_at((x, 5.5)) == pytest.approx(light)


def test_lights_add_up_and_have_a_brightness():
    world = room(lamp(brightness=0.4), lamp((9.5, 5.5), name="other", brightness=0.2))
    assert world.light_at((7.5, 5.5)) == pytest.approx(0.2 + 0.2 + 0.1)


def test_light_is_in_the_games_units():
    world = ow.World(
        size=(320, 320), tile_size=16, y_up=True, light=0, entities=[lamp((80, 40), reach=64)]
    )
    assert world.light_at((80, 72)) == pytest.approx(0.5)


def test_walls_and_shut_doors_cast_shadows():
    door = {"name": "door", "type": "door", "at": (6.5, 5.5), "open_when": "open"}
    world = room(lamp(), door, walls=[(4, 5, 1, 1)])
    assert world.light_at((3.5, 5.5)) == world.light_at((7.5, 5.5)) == pytest.approx(0.2)
    world.flags["open"] = True
    world.step()
    assert world.light_at((7.5, 5.5)) == pytest.approx(0.7)


def test_the_maps_light_follows_the_clock():
    world = room(light={"06:30": 1, "20:00": 0.2}, clock=CLOCK)
    assert world.light_at((1, 1)) == 0.2
    world.clock.skip_to("12:00")
    assert world.light_at((1, 1)) == 1
    world.clock.skip_to("20:00")
    assert world.light_at((1, 1)) == 0.2


def test_light_by_the_hour_needs_a_clock():
    with pytest.warns(ow.OverworldWarning, match="no clock"):
        room(light={"06:00": 1, "20:00": 0.2})


@pytest.mark.parametrize("light", [1.5, -1, "dim", {}, {"noon": 1}, {"06:00": 2}])
def test_a_wrong_light_is_refused(light):
    with pytest.raises(ow.OverworldError, match="light"):
        room(light=light)


def test_a_light_is_wired():
    world = room(lamp(powered_when={"not": "doused"}))
    world.flags["doused"] = True
    world.step()
    assert (world["lamp"].on, world.light_at((5.5, 5.5))) == (False, 0.2)


def test_a_light_is_switched_by_the_game_at_once():
    world = room(lamp())
    world["lamp"].on = False
    assert world.light_at((5.5, 5.5)) == 0.2
    assert_restores(world, room(lamp()))
    assert not world["lamp"].on


@pytest.mark.parametrize("switchable", [False, True])
def test_the_interact_key_switches_a_light_that_allows_it(switchable):
    world = room(lamp(switchable=switchable), player={"at": (4.7, 5.5), "facing": "right"})
    world.step(interact=True)
    assert world["lamp"].on != switchable


@pytest.mark.parametrize("doused_by", [[], ["strike"]])
def test_a_hit_puts_out_a_light_that_allows_it(doused_by):
    world = room(lamp(doused_by=doused_by))
    assert world.hit("lamp") == bool(doused_by)
    assert world["lamp"].on != bool(doused_by)


def test_a_lantern_goes_with_its_carrier_and_is_dark_without_it():
    def scene():
        return room({"name": "ann", "type": "npc", "at": (2.5, 9.5)}, lamp(rides="ann"))

    world = scene()
    world["ann"].run(ow.MoveTo((14.5, 9.5)))
    seconds(world, 2)
    assert world["lamp"].pos == world["ann"].pos
    assert (world.light_at(world["ann"].pos), world.light_at((5.5, 5.5))) == (1, 0.2)
    assert_restores(world, scene())
    at = world["ann"].pos
    world.remove("ann")
    assert world.light_at(at) == 0.2


@pytest.mark.parametrize(("gap", "seen"), [(2.3, True), (2.5, False)])
def test_sight_is_multiplied_by_the_light_on_the_target(gap, seen):
    assert is_found(gap, light=0.3) == seen


def test_only_the_light_on_the_target_counts():
    assert is_found(5, light=0.3, others=[lamp(near_post(5))])
    assert not is_found(5, light=0.3, others=[lamp(near_post(0))])


def test_night_vision_sees_in_the_dark():
    assert is_found(7, {"night_vision": True}, light=0)


@pytest.mark.parametrize("gap", [0.72, -0.72])
def test_a_touch_is_noticed_in_any_darkness(gap):
    assert is_found(gap, light=0)


def test_a_guard_who_has_found_by_touch_fights_in_the_dark():
    world, _ = field(near_post(0.72), {"sight": 8}, light=0)
    assert sum(event.kind == "attacked" for event in seconds(world, 2.5)) == 3


def test_explain_gives_the_sum():
    world, _ = field(near_post(5), {"sight": 8}, light=0.3)
    assert "light 0.3 shortens sight to 2.4; the player is 5 away" in world.explain("guard")


def test_darkness_shortens_a_lookouts_strip():
    def spots(light):
        behavior = {"type": "stand", "lookout": {"length": 6}}
        world, _ = field(near_post(4), None, guard={"behavior": behavior}, light=light)
        return any(event.kind == "spotted" for event in seconds(world, 1))

    assert (spots(1), spots(0.5)) == (True, False)


SPOT = {"name": "barrel", "type": "hiding_spot", "at": near_post(5)}


def test_whoever_is_inside_a_hiding_spot_is_unseen():
    assert not is_found(5.4, others=[SPOT])
    assert is_found(5.6, others=[SPOT])


def test_a_hiding_spot_stops_sight_only():
    assert is_found(5, {"smell": 6}, others=[SPOT])
    assert is_found(7, others=[SPOT])


def test_one_who_saw_the_player_go_in_still_sees():
    world, guard = field(near_post(6), {"sight": 8, "found_action": "face"}, others=[SPOT])
    seconds(world, 0.2, move=(-1, 0))
    seconds(world, 2)
    assert (guard.alert, guard.sees("player")) == ("found", True)
    guard.calm()
    seconds(world, 1)
    assert guard.alert == "idle"
    assert "inside the hiding spot 'barrel'" in world.explain("guard")


def test_cover_blocks_sight_and_nothing_else():
    grass = {"name": "grass", "type": "cover", "at": near_post(3), "size": (2, 4)}
    assert not is_found(6, others=[grass])
    assert not is_found(3, others=[grass])
    world, guard = field(near_post(6), {"sight": 8}, others=[{**grass, "lifetime": 1}])
    assert guard.can_walk_to(near_post(5))
    assert "behind the cover 'grass'" in world.explain("guard")
    seconds(world, 1.1)
    assert guard.alert == "found"


def test_cover_hides_nobody_from_close_by():
    assert is_found(1.4, others=[{"type": "cover", "at": near_post(0), "size": 6}])


def test_a_sleeper_does_not_see_until_a_noise_or_a_hit_wakes_it():
    asleep = {"behavior": {"type": "stand", "asleep": True}}
    for wake in (lambda w: w.noise(near_post(3)), lambda w: w.hit("guard")):
        world, guard = field(near_post(5), {"sight": 8, "hearing": 6}, guard=asleep)
        seconds(world, 1)
        assert guard.alert == "idle"
        wake(world)
        seconds(world, 0.2)
        assert (guard.alert, "asleep" in guard.states) == ("found", False)
