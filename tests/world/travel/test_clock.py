"""The clock, and conditions on it."""

import datetime

import pytest

import overworld as ow

from support import of_kind, run
from support.towns import npc, seconds


def clocked(start="06:00", day="24min", **level):
    return ow.World(size=(12, 12), clock={"start": start, "day": day}, **level)


def test_a_world_has_no_clock_unless_it_asks_for_one():
    world = ow.World()
    assert world.clock is None
    assert not world.holds({"between": ["00:00", "24:00"]})


@pytest.mark.parametrize(("day", "time"), [("24min", "06:30"), ("12min", "07:00"), (60, "18:00")])
def test_half_a_minute_of_play_is_its_share_of_the_day(day, time):
    world = clocked(day=day)
    seconds(world, 30)
    assert (world.clock.day, world.clock.weekday, world.clock.time) == (1, "mon", time)


def test_each_hour_and_day_is_reported_once():
    world = clocked("22:30", day=24)
    events = run(world, 24 * 60)
    assert [event.hour for event in of_kind(events, "hour_changed")] == [23, *range(23)]
    assert [(it.day, it.weekday, it.frame) for it in of_kind(events, "day_changed")] == [
        (2, "tue", 90)
    ]


@pytest.mark.parametrize("hold", ["paused", "cutscene", "dialogue"])
def test_it_stops_while_the_world_is_held(hold):
    world = clocked()
    if hold == "dialogue":
        world.run_script(["Hello."])
    else:
        setattr(world, hold, True)
    seconds(world, 3)
    assert world.clock.time == "06:00"


@pytest.mark.parametrize(
    ("written", "time"),
    [("8:05", "08:05"), ("8.05", "08:05"), ("8:05 PM", "20:05"), ("12am", "00:00"),
     ("24:00", "00:00"), (datetime.time(8, 5), "08:05")],
)  # fmt: skip
def test_times_are_read_as_people_write_them(written, time):
    assert clocked(written).clock.time == time


@pytest.mark.parametrize("written", ["25:00", "08:60", "13pm", "8", 800, "noon", None])
def test_what_is_no_time_is_refused(written):
    with pytest.raises(ow.OverworldError, match="time of day"):
        clocked().clock.skip_to(written)


@pytest.mark.parametrize(
    ("time", "holds"), [("19:59", False), ("20:00", True), ("00:00", True), ("06:00", False)]
)
def test_between_passes_midnight_and_leaves_out_its_end(time, holds):
    assert clocked(time).holds({"between": ["20:00", "06:00"]}) is holds


def test_weekdays_turn_at_midnight():
    world, weekend = clocked("00:00"), []
    for _ in range(8):
        weekend.append(world.holds({"weekday": ["Saturday", "sun"]}))
        world.clock.skip_to("00:00")
    assert weekend == [False] * 5 + [True, True, False]


def test_a_skip_sends_one_event_of_each_kind_and_leaves_frames_and_timers_alone():
    world = clocked(entities=[npc("ann", (2.5, 2.5))])
    world["ann"].set_state("dizzy", seconds=1)
    world.run_script([{"wait": 1}, {"set": "later"}])
    world.clock.skip_to("06:00")
    assert (world.frame, world.clock.day, world.clock.time) == (0, 2, "06:00")
    events = run(world, 30)
    assert [event.kind for event in events if event.entity is None] == [
        "day_changed",
        "hour_changed",
    ]
    assert ("dizzy" in world["ann"].states, world.flags["later"]) == (True, False)


def test_doors_and_entities_keep_hours():
    hours = {"between": ["06:02", "06:04"]}
    door = {"name": "door", "type": "door", "at": (5.5, 5.5), "open_when": hours}
    world = clocked(entities=[door, npc("ghost", (2.5, 2.5), exists_when={"weekday": "tue"})])
    assert [event.frame for event in of_kind(seconds(world, 5), "switched")] == [120, 240]
    world.clock.skip_to("06:03")
    world.step()
    assert (world["door"].on, "ghost" in world) == (True, True)


def test_a_level_that_reads_the_time_with_no_clock_warns():
    with pytest.warns(ow.OverworldWarning, match="no clock"):
        ow.World(entities=[npc("ann", (1, 1), schedule=[{"from": "08:00", "go": (2, 2)}])])


def test_a_save_keeps_the_time_of_day_when_the_day_gets_another_length():
    world, longer = clocked(), clocked(day="48min")
    seconds(world, 10)
    longer.restore(world.snapshot())
    seconds(longer, 10)
    assert longer.clock.time == "06:15"
