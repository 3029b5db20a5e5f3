"""The bundled game can be finished, and a careless player cannot get stuck in it."""

import random
from itertools import chain, groupby, islice

import pytest

import overworld as ow
from overworld.demo import FIRST_MAP, tour
from overworld.view.ui.hud import goal_of
from overworld.world.replay import Recorder, Start, Turn, read_replay

from support import of_kind, run

VILLAGERS = {
    "Porter": "inn.toml",
    "Farmer": "inn.toml",
    "Child": "cottage.toml",
    "Granny": "cottage.toml",
    "Fisher": "bakery.toml",
    "Apprentice": "bakery.toml",
}
"""Where each spends the evening."""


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
    alerts = [event.new for event in of_kind(events, "alert_changed") if event.entity == "Corporal"]
    assert alerts[:3] == ["caution", "found", "search"]
    assert {world.where(name).map for name in (*VILLAGERS, "Biscuit")} == {"feast.toml"}


@pytest.mark.parametrize("delay", [1.5, 4])
def test_the_tour_crosses_the_keep_wherever_the_guards_are(delay):
    world = arrived_in("keep.toml")
    play(world, chain(tour.pause(delay), tour.keep(world)))
    assert world.flags["in_cave"]


def test_villagers_take_turns_on_the_bridge_and_are_indoors_by_night():
    world, crossers = ow.load(FIRST_MAP), set()
    world.clock.skip_to("18:19")
    while world.clock.time < "19:40":
        assert not of_kind(run(world, 10), "way_blocked")
        here = [world[name] for name in VILLAGERS if name in world]
        on_bridge = [it for it in here if 11.5 < it.pos[0] < 13.5]
        crossers.update(it.name for it in on_bridge)
        assert not {"left", "right"} <= {it.direction for it in on_bridge}
    assert crossers == set(VILLAGERS) - {"Porter"}
    assert {name: world.where(name).map for name in VILLAGERS} == VILLAGERS


def test_the_player_gets_past_villagers_who_are_coming_over_the_bridge():
    world = ow.load(FIRST_MAP)
    world.clock.skip_to("18:31")
    world.player.pos = (14.5, 7.5)
    assert 10 < world["Farmer"].pos[0] < 14
    play(world, islice(tour.walk(world, (9.5, 7.5)), 300))
    assert world.player.pos[0] < 10


@pytest.mark.parametrize("house", ["bakery", "inn", "cottage"])
def test_the_player_and_the_dog_go_into_a_house_and_out_again(house):
    world = ow.load(FIRST_MAP)
    world.flags["errand"] = True
    world.clock.skip_to("21:00")
    for door, beyond in [(f"{house} door", f"{house}.toml"), ("door", "village.toml")]:
        play(world, chain(tour.walk(world, door), tour.pause(1)))
        assert world.map_name == beyond
        assert world["Biscuit"].distance_to(world.player) < 3


@pytest.mark.parametrize(("time", "gets_in"), [("17:00", False), ("20:00", True)])
def test_the_porter_bars_the_open_gate_by_day(time, gets_in):
    world, dice = ow.load(FIRST_MAP), random.Random(1)
    world.flags["errand"] = world.flags["gate_open"] = True
    world.clock.skip_to(time)
    world.player.pos = (19.5, 7.5)
    for _ in range(30):
        play(world, [Turn((1, dice.uniform(-0.3, 0.3)), run=True, jump=dice.random() < 0.5)] * 20)
    assert world.flags["in_keep"] == gets_in


@pytest.mark.parametrize("is_lit", [True, False])
def test_the_lamp_gives_away_a_player_at_the_key(is_lit):
    world = arrived_in("keep.toml")
    world.remove("Corporal")
    world["key lamp"].on, world["hall lamp"].on = is_lit, False
    world["Guard"].configure(behavior={"type": "face", "toward": "right"}, mind={"notices": []})
    world["Guard"].pos, world.player.pos = (6.5, 2.5), (10.3, 2.5)
    assert bool(of_kind(run(world, 120), "alert_changed")) == is_lit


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
    world.player.pos = (x + 1.5 * dx, y + 1.5 * dy)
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
    [("village.toml", (9.5, 11.5), (20, 7)), ("cave.toml", (11.5, 7), None)],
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
    if world.map_name != name:
        play(world, chain(tour.walk(world, "door"), tour.pause(1)))
    assert not way_on or world.find_path(world.player.pos, way_on).found
