"""Villagers who keep hours, on the player's map and off it."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until, visit
from support.towns import (
    CLOCK,
    SPEED,
    assert_restores,
    commuter,
    exit_to,
    kinds_about,
    marker,
    npc,
    seconds,
    street,
)

TILL = ("shop", (12.5, 2.5))
WALK = (17 + 19 + 12) / SPEED
"""The seconds from her start to the till."""


def is_at(world, name, place, within=0.2):
    where = world.where(name)
    return where.map == place[0] and math.dist(where.pos, place[1]) <= within


def seconds_to_the_till(world, *, watched):
    while not is_at(world, "abby", TILL):
        if watched and world.where("abby").map != world.map_name:
            world.change_map(world.where("abby").map)
        world.step()
        assert world.frame < 3600
    return world.frame / 60 - 1


@pytest.mark.parametrize("options", [{}, {"movement": "grid"}, {"turn_speed": 360}])
@pytest.mark.parametrize("watched", [True, False])
def test_a_journey_takes_its_walking_time_watched_or_not(watched, options):
    world = street(commuter(**options))
    assert seconds_to_the_till(world, watched=watched) == pytest.approx(WALK, abs=1)


def test_she_leaves_and_comes_with_events_and_keeps_her_handle():
    world = street(commuter({"from": "06:00", "map": "lane", "go": (3.5, 2.5)},
                            {"from": "06:10", "go": (2.5, 2.5)}))  # fmt: skip
    abby = world["abby"]
    abby.memory["gifts"] = 2
    abby.set_state("shielded")
    assert kinds_about(seconds(world, 9), "abby", "spawned", "removed") == ["removed"]
    assert ("abby" in world, abby.exists, abby in world.entities) == (False, False, False)
    assert world["abby"] is abby
    with pytest.raises(ow.OverworldError, match="another map"):
        _ = abby.pos
    assert kinds_about(seconds(world, 9), "abby", "spawned", "removed") == ["spawned"]
    assert (abby.exists, abby.memory, abby.states) == (True, {"gifts": 2}, {"shielded"})
    assert abby.pos == pytest.approx((2.5, 2.5), abs=0.2)


def test_a_player_who_comes_in_on_her_finds_her_halfway():
    world = street(commuter())
    run_until(world, lambda: "abby" not in world)
    seconds(world, 3)
    assert not of_kind(visit(world, "lane"), "spawned")
    assert world["abby"].pos == pytest.approx((0.5 + 3 * SPEED, 2.5), abs=0.6)
    assert world["abby"].direction == "right"


def test_villagers_of_a_map_that_was_never_visited_live():
    bob = commuter({"from": "06:00", "map": "town", "go": (5.5, 2.5), "face": "up"}, name="bob")
    world = street(shop=[bob, npc("cat", (4.5, 4.5))])
    assert world.where("cat") == ("shop", (4.5, 4.5))
    assert kinds_about(seconds(world, 14), "bob", "spawned") == ["spawned"]
    assert (world["bob"].direction, world["bob"].home) == ("up", (5.5, 2.5))
    visit(world, "shop")
    assert "bob" not in world


@pytest.mark.parametrize(
    ("time", "rain", "x"),
    [("07:00", False, 4.5), ("08:00", False, 6.5), ("13:00", False, 8.5), ("13:00", True, 6.5),
     ("15:00", True, 12.5), ("15:00", False, 10.5), ("01:00", False, 4.5)],
)  # fmt: skip
def test_the_entry_in_force_is_the_latest_that_holds(time, rain, x):
    abby = commuter(
        {"from": "20:00", "go": (4.5, 2.5)},
        {"from": "08:00", "go": (6.5, 2.5)},
        {"from": "12:00", "when": {"not": "rain"}, "go": (8.5, 2.5)},
        {"from": "14:00", "when": "rain", "go": (12.5, 2.5)},
        {"from": "14:00", "go": (10.5, 2.5)},
    )
    world = street(abby, clock={"start": time}, flags=["rain"] * rain)
    seconds(world, 5)
    assert is_at(world, "abby", ("town", (x, 2.5)))


@pytest.mark.parametrize("player_is_on", ["town", "shop"])
def test_a_flag_changes_her_course_at_once(player_is_on):
    dry = {"from": "06:00", "when": {"not": "rain"}, "go": (14.5, 2.5)}
    world = street(commuter(dry))
    visit(world, player_is_on)
    seconds(world, 2)
    world.flags["rain"] = True
    seconds(world, 1)
    assert is_at(world, "abby", ("town", (5.5, 2.5)), within=0.4)


def test_what_she_does_there_has_that_spot_as_home():
    wander = {"type": "wander", "within": 1, "pause": 0.1}
    world = street(commuter({"from": "06:00", "go": (12.5, 2.5), "do": wander}))
    seconds(world, 4)
    places = [(world.step() and None) or world["abby"].pos for _ in range(600)]
    assert 0.3 < max(math.dist(place, (12.5, 2.5)) for place in places) <= 1.1


def test_she_sleeps_only_at_home():
    asleep = {"type": "stand", "asleep": True}
    world = street(
        commuter(
            {"from": "06:00", "go": (8.5, 2.5), "do": "stand"},
            {"from": "06:04", "go": (2.5, 2.5)},
            behavior=asleep,
        )
    )
    sleeps = [bool(seconds(world, 1) is None or "asleep" in world["abby"].states) for _ in range(8)]
    assert sleeps == [False] * 5 + [sleeps[5], True, True]


def test_a_talk_and_a_script_interrupt_her_and_she_takes_up_again():
    world = street(commuter({"from": "06:00", "go": (12.5, 2.5), "face": "up"}, talk="Hello."))
    seconds(world, 1)
    world.interact("abby")
    stopped_at = world.step() and world["abby"].pos
    seconds(world, 2)
    assert world["abby"].pos == stopped_at
    world.step(interact=True)
    seconds(world, 3)
    world.run_script([{"move": (12.5, 4.5)}], "abby")
    seconds(world, 3)
    assert is_at(world, "abby", ("town", (12.5, 2.5)))
    assert world["abby"].direction == "up"


def test_a_fight_interrupts_her_and_her_leash_does_not_keep_her_from_work():
    mind = {"sight": 3, "sight_angle": 360, "leash": 4, "forget": 0.2}
    world = street(commuter(mind=mind) | {"type": "enemy"})
    run_until(world, lambda: world["abby"].alert == "battle")
    world.player.pos = (0.5, 4.5)
    run_until(world, lambda: is_at(world, "abby", TILL))


def gated(**door):
    gate = {"name": "gate", "type": "door", "at": (6.5, 2.5), "size": (1, 5), **door}
    return street(commuter(), shop=[gate])


@pytest.mark.parametrize("player_is_on", ["town", "lane", "shop"])
def test_with_no_way_she_says_so_once_and_goes_when_it_opens(player_is_on):
    world = gated(open_when="open")
    events = visit(world, player_is_on) + seconds(world, 10)
    events += visit(world, "lane") + visit(world, player_is_on) + seconds(world, 2)
    assert [(it.entity, it.map) for it in of_kind(events, "way_blocked")] == [("abby", "shop")]
    assert is_at(world, "abby", ("town", (2.5, 2.5)))
    assert "no open way" in world.explain("abby")
    world.flags["open"] = True
    assert not of_kind(seconds(world, WALK + 1.5), "way_blocked")
    assert is_at(world, "abby", TILL)


def test_a_door_that_shuts_ahead_of_her_stops_her():
    world = gated(open_when={"not": "shut"})
    seconds(world, 9)
    world.flags["shut"] = True
    assert len(of_kind(seconds(world, 20), "way_blocked")) == 1
    assert world.where("abby").map == "lane"


@pytest.mark.parametrize(
    ("door", "passes"),
    [({"automatic": True}, True), ({"opens_for": "neutral"}, True), ({"opens_for": "cats"}, False),
     ({"interaction": "lock"}, False), ({"exists_when": "walled"}, True)],
)  # fmt: skip
def test_doors_of_other_maps_admit_whom_they_would(door, passes):
    world = gated(**door)
    world.clock.skip_to("07:00")
    assert is_at(world, "abby", TILL) is passes


def test_a_door_of_another_map_is_judged_by_the_last_on_of_its_switch():
    gate = {"name": "gate", "type": "door", "at": (6.5, 2.5), "size": (1, 5)}
    lever = {"name": "lever", "type": "switch", "at": (15.5, 4.5)}
    world = street(commuter(), shop=[gate | {"open_when": {"on": "lever"}}, lever])
    visit(world, "shop")
    world["lever"].on = True
    visit(world, "town")
    world.clock.skip_to("07:00")
    assert is_at(world, "abby", TILL)


def test_a_shut_door_on_an_exit_bars_it():
    world = street(commuter(), {"name": "gate", "type": "door", "at": (19.5, 2.5)})
    assert of_kind(seconds(world, 10), "way_blocked")
    assert "abby" in world


@pytest.mark.parametrize(("exists", "sets_foot_in_lane"), [(True, False), (False, True)])
def test_she_takes_the_shortest_walk_by_exits_that_exist(exists, sets_foot_in_lane):
    hatch = exit_to("shop", (4.5, 4.5), (18.5, 4.5), exists_when=exists, sets="used")
    world = street(commuter(), hatch)
    maps = {(world.step() and None) or world.where("abby").map for _ in range(1200)}
    assert ("lane" in maps, is_at(world, "abby", TILL)) == (sets_foot_in_lane, True)
    assert not world.flags["used"]


def test_the_way_through_fewer_exits_loses_if_it_is_longer():
    walls = [(2 + 2 * n, n % 2, 1, 19) for n in range(8)]
    world = street(commuter(), exit_to("maze", (4.5, 2.5), (0.5, 0.5)))
    world.add_map(
        "maze", size=(20, 20), walls=walls, entities=[exit_to("shop", (19.5, 0.5), "till")]
    )
    assert "maze" not in {(world.step() and None) or world.where("abby").map for _ in range(600)}


def test_a_player_on_the_exit_does_not_hold_her_up():
    world = street(commuter())
    visit(world, "lane")
    world.change_map("town", "to_lane")
    seconds(world, WALK + 2)
    assert is_at(world, "abby", TILL)


def test_ten_who_share_a_stop_all_get_there():
    crowd = [commuter(name=f"v{n}", at=(1.5 + n, 3.5)) for n in range(10)]
    world = street(*crowd)
    visit(world, "shop")
    seconds(world, WALK + 8)
    assert all("it is there" in world.explain(it["name"]) for it in crowd)


@pytest.mark.parametrize("player_is_on", ["town", "lane", "shop"])
@pytest.mark.parametrize("minutes", [3, 9, 15, 30])
def test_a_skip_puts_her_where_play_would(player_is_on, minutes):
    played, skipped = street(commuter()), street(commuter())
    for world in (played, skipped):
        visit(world, player_is_on)
    run(played, 60 * minutes - 1)
    skipped.clock.skip_to(f"06:{minutes:02}")
    assert is_at(skipped, "abby", played.where("abby"), within=1.2)
    assert ("abby" in skipped) == ("abby" in played)
    seconds(skipped, WALK + 2)
    assert is_at(skipped, "abby", TILL)


def test_a_skip_goes_through_the_hours_of_a_door():
    world = gated(open_when={"between": ["09:00", "10:00"]})
    world.clock.skip_to("12:00")
    assert is_at(world, "abby", TILL)


def test_her_scripts_and_kinds_resolve_in_her_own_file():
    scripts = {"chat": [{"spawn": "pie", "at": (5.5, 3.5)}, {"run": "more"}], "more": "From town."}
    world = street(commuter(talk={"run": "chat"}), scripts=scripts, kinds={"pie": {"type": "prop"}})
    world.clock.skip_to("07:00")
    visit(world, "shop")
    world.interact("abby")
    assert (world.dialogue.text, "pie" in world) == ("From town.", True)


def test_points_are_in_the_units_of_the_map_that_they_are_on():
    patrol = {"type": "patrol", "route": [(80, 16), (112, 16)]}
    world = street(commuter({"from": "06:00", "map": "cellar", "go": (48, 16), "do": patrol}))
    world.spawn(**exit_to("cellar", (4.5, 2.5), (16, 16)))
    world.add_map("cellar", tile_size=32, y_up=True, size=(160, 96), player={"at": (16, 80)})
    seconds(world, 3)
    assert world.where("abby") == ("cellar", (1.5, 2.5))
    visit(world, "cellar")
    run_until(world, lambda: math.dist(world["abby"].pos, (3.5, 2.5)) < 0.2, limit=120)


def test_a_name_that_is_taken_on_a_map_doubles_nobody():
    world = street(commuter(), shop=[npc("abby", (15.5, 4.5))])
    visit(world, "shop")
    with pytest.warns(ow.OverworldWarning, match="name is taken"):
        seconds(world, WALK + 2)
    assert [it.pos for it in world.entities if it.name == "abby"] == [(15.5, 4.5)]
    visit(world, "town")
    assert is_at(world, "abby", TILL)


def test_nobody_is_spawned_or_revived_in_her_name_while_she_is_away():
    world = street(commuter())
    world.clock.skip_to("07:00")
    assert world.spawn(**npc("abby", (1.5, 1.5))).name == "abby#2"
    with pytest.raises(ow.OverworldError, match="another map"):
        world.revive("abby")


@pytest.mark.parametrize("player_is_on", ["town", "shop"])
def test_once_removed_she_stays_gone(player_is_on):
    world, fresh = street(commuter()), street(commuter())
    world.clock.skip_to("07:00")
    visit(world, player_is_on)
    world.remove("abby")
    fresh.restore(world.snapshot())
    fresh.clock.skip_to("06:00")
    visit(fresh, "lane")
    visit(fresh, "town")
    assert [entity.name for entity in fresh.entities] == ["to_lane"]


def test_her_body_lies_where_she_fell():
    world = street(commuter(death="ko"))
    world.clock.skip_to("07:00")
    visit(world, "shop")
    world.kill("abby")
    seconds(world, 3)
    visit(world, "town")
    world.clock.skip_to("06:00")
    seconds(world, 1)
    assert_restores(world, street(commuter(death="ko")))
    visit(world, "shop")
    assert ("dead" in world["abby"].states, world["abby"].pos) == (True, TILL[1])
    assert world.revive("abby").pos == TILL[1]


def test_she_is_nowhere_until_she_exists():
    world = street(shop=[commuter({"from": "06:00", "go": "till"}, exists_when="met")])
    seconds(world, 5)
    assert world.where("abby") is None
    world.flags["met"] = True
    seconds(world, 1)
    assert is_at(world, "abby", ("shop", (5.5, 2.5)))


def test_her_timers_run_on_while_she_is_away():
    world = street(commuter())
    world["abby"].set_state("shielded", seconds=12)
    seconds(world, 11)
    visit(world, "lane")
    assert "shielded" in world["abby"].states
    seconds(world, 1.1)
    assert not world["abby"].states


def test_one_that_is_spawned_keeps_its_schedule_and_is_saved():
    world = street()
    world.spawn(**commuter())
    seconds(world, 9)
    assert_restores(world, street(), frames=600)
    assert is_at(world, "abby", TILL)


def test_she_keeps_hours_out_of_the_cameras_sight():
    world = street(commuter(), activation="camera", camera={"size": (2, 2)})
    seconds(world, WALK + 2)
    assert is_at(world, "abby", TILL)


def test_a_stop_in_a_room_puts_her_in_that_room():
    world = street(
        commuter({"from": "06:00", "go": "hearth"}), marker("hearth", (5.5, 2.5), inside="hut")
    )
    seconds(world, 2)
    world.inside = "hut"
    assert world["abby"].visible


@pytest.mark.parametrize("player_is_on", ["town", "lane", "shop"])
@pytest.mark.parametrize("after", [0, 1.02, 6.4, 9, 15, 20])
def test_a_save_goes_on_exactly(player_is_on, after):
    world = street(commuter())
    visit(world, player_is_on)
    seconds(world, after)
    assert_restores(world, street(commuter()), frames=400)


def test_her_handle_and_memory_outlast_a_restore_on_any_map():
    world = street(commuter())
    abby, at_home = world["abby"], world.snapshot()
    memory = abby.memory
    world.clock.skip_to("07:00")
    world.restore(world.snapshot())
    assert (abby.exists, abby.memory is memory) == (False, True)
    world.restore(at_home)
    assert (abby.pos, abby.memory is memory) == ((2.5, 2.5), True)


@pytest.mark.parametrize("player_is_on", ["town", "shop"])
def test_a_save_opens_after_a_schedule_is_added_edited_or_taken_away(player_is_on):
    elsewhere = commuter({"from": "06:00", "map": "lane", "go": (5.5, 3.5)})
    world = street(npc("abby", (2.5, 2.5)))
    visit(world, player_is_on)
    for abby, place in [
        (commuter(), TILL),
        (elsewhere, ("lane", (5.5, 3.5))),
        (npc("abby", (2.5, 2.5)), ("town", (2.5, 2.5))),
    ]:
        save, world = world.snapshot(), street(abby)
        world.restore(save)
        seconds(world, WALK + 2)
        assert is_at(world, "abby", place)
    save, world = world.snapshot(), street()
    with pytest.warns(ow.OverworldWarning, match="no longer in the level"):
        world.restore(save)


def test_explain_works_for_someone_on_another_map():
    world = street(commuter())
    seconds(world, 9)
    text = world.explain("abby")
    assert " on lane" in text.splitlines()[0]
    assert "entry 1 is in force, from 06:01" in text
    assert "journey: to (12.5, 2.5) on shop, by to_shop on lane" in text


def test_where_refuses_an_unknown_name():
    with pytest.raises(ow.OverworldError, match="Did you mean 'abby'"):
        street(commuter()).where("aby")


def test_only_a_game_with_a_clock_reads_other_maps_as_it_loads(tmp_path):
    (tmp_path / "b.toml").write_text("sise = 3")
    way = 'entity = [{ type = "exit", at = [1, 1], to = "b.toml" }]'
    (tmp_path / "a.toml").write_text(way)
    assert ow.load(tmp_path / "a.toml").clock is None
    (tmp_path / "a.toml").write_text(f"clock = {{}}\n{way}")
    with pytest.raises(ow.OverworldError, match=r"b\.toml:1"):
        ow.load(tmp_path / "a.toml")


def test_asking_where_changes_nothing_and_waits_for_no_review():
    crowd = [
        commuter({"from": "06:01", "go": (18.5, 2.5)}, {"from": "06:00"}, name=f"v{n}")
        for n in range(200)
    ]
    world = ow.World(name="town", size=(5, 5), clock=CLOCK)
    world.add_map("far", size=(20, 5), entities=crowd)
    seconds(world, 1.5)
    before = world.state_hash()
    assert all(is_at(world, it["name"], ("far", (4, 2.5))) for it in crowd)
    assert world.state_hash() == before


def test_a_save_goes_on_exactly_while_many_are_being_told_the_time():
    def town():
        world = ow.World(name="town", size=(5, 5), clock=CLOCK)
        entries = {"from": "06:01", "go": (18.5, 2.5)}, {"from": "06:00"}
        world.add_map("far", size=(20, 5), entities=[commuter(*entries)] * 350)
        return world

    run(world := town(), 61)
    assert_restores(world, town(), frames=200)
    assert is_at(world, "abby#99", ("far", (2.5 + SPEED * 201 / 60, 2.5)))
