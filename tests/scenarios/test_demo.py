"""The bundled game can be finished, and a careless player cannot get stuck in it."""

import random
from itertools import groupby, islice

import pytest

import overworld as ow
from overworld.demo import FIRST_MAP, tour
from overworld.view.ui.hud import goal_of
from overworld.world.replay import Recorder, Start, Turn, read_replay

from support import of_kind, run


def play(world, turns):
    return [event for turn in islice(turns, 6000) for event in turn.play(world)]


def arrived_in(name):
    world = ow.load(FIRST_MAP)
    world.inventory["boomerang"] = 1
    world.change_map(name)
    run(world, 30)
    return world


def test_a_recorded_playthrough_reaches_the_ending(tmp_path):
    recorder, goals = Recorder(Start(str(FIRST_MAP))), []
    for turn in tour.tour(recorder.world):
        recorder.step(turn)
        goals.append(goal_of(recorder.world))
    recorder.replay().save(tmp_path / "demo.replay")
    in_turn = [goal for goal, _ in groupby(goals)]
    assert in_turn == [goal["text"] for goal in recorder.world.player.props["goals"]]

    replay, events = read_replay(tmp_path / "demo.replay"), []
    with replay.unpacked() as start:
        world = start.begin()
        assert replay.play(world, watch=lambda _, new: events.extend(new)) is None
    maps = [event.new for event in of_kind(events, "map_changed")]
    assert maps == ["keep.toml", "cave.toml", "feast.toml"]
    assert [event.signal for event in of_kind(events, "signaled")] == ["ending"]
    assert world.flags["the_end"]
    assert not of_kind(events, "fell")
    assert {event.entity for event in of_kind(events, "alert_changed")} == {"Corporal", "Sentry"}
    assert not {"Guard", "Corporal", "Sentry"} & {line.entity for line in of_kind(events, "said")}


def test_the_coins_pay_for_both_wares():
    world = ow.load(FIRST_MAP)
    for tuft in [entity for entity in world.entities if entity.type == "grass"]:
        world.hit(tuft, "strike", origin=tuft.pos)
    run(world, 90)
    for coin in [entity.name for entity in world.entities if entity.type == "item"]:
        if coin in world:
            play(world, tour.walk(world, coin))
    play(world, tour.use(world, "Peddler", "honey", "boomerang"))
    assert [world.inventory[item] for item in ("honey", "boomerang", "money")] == [1, 1, 0]


@pytest.mark.parametrize("guard", ["Guard", "Corporal", "Sentry"])
def test_a_guard_sends_back_a_player_whom_he_catches(guard):
    world = arrived_in("keep.toml")
    (x, y), (dx, dy) = world[guard].pos, world[guard].facing
    world.player.pos = (x + 2 * dx, y + 2 * dy)
    run(world, 120)
    assert world.dialogue.speaker == guard
    world.step(interact=True)
    run(world, 600)
    assert (world.player.pos, world.dialogue, world[guard].alert) == ((2, 7), None, "idle")


def test_the_sentry_cannot_be_passed_without_the_gong():
    world = arrived_in("keep.toml")
    world.inventory["key"], world.player.pos = 1, (21.5, 4.5)
    events = play(world, islice(tour.walk(world, "Cellar door"), 120))
    assert [line.entity for line in of_kind(events, "said")] == ["Sentry"]


def test_one_rock_does_not_open_the_door():
    world = arrived_in("cave.toml")
    for way in [(1, 0), (0, -1)]:
        play(world, tour.push(world, "north rock", way))
    assert world["east plate"].on
    assert not world.flags["rocks_placed"]


def test_the_sign_undoes_a_rock_in_a_corner():
    world = arrived_in("cave.toml")
    world["north rock"].pos = (9.5, 2.5)
    play(world, tour.use(world, "Old sign", "Yes"))
    play(world, tour.cave(world))
    assert world.inventory["sourdough"] == 1


@pytest.mark.parametrize(
    ("name", "start", "way_on"),
    [("village.toml", (16.5, 5.5), (20, 7)), ("cave.toml", (11.5, 7), None)],
)
def test_mashing_the_keys_leaves_the_player_on_firm_ground(name, start, way_on):
    world, dice = arrived_in(name), random.Random(1)
    world.player.pos = start
    for _ in range(40):
        move = dice.choice([-1, 0, 1]), dice.choice([-1, 0, 1])
        play(world, [Turn(move, run=True, jump=dice.random() < 0.6)] * 20)
    run(world, 120)
    assert world.player.grounded
    assert world.player.standing_on or world.terrain_at(world.player.pos)[0] == "floor"
    assert not way_on or world.find_path(world.player.pos, way_on).found
