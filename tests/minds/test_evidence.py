"""Bodies, doors, lights, loot and a game's own evidence."""

import pytest

import overworld as ow

from support import of_kind
from support.mind_scenes import field, near_post
from support.towns import assert_restores, seconds

AWAY = (38.5, 1.5)
THERE = near_post(5)
THINGS = {
    "bodies": ({"type": "enemy", "death": "ko"}, lambda world: world.kill("it")),
    "doors": ({"type": "door", "open_when": "open"}, lambda world: world.flags.update(open=True)),
    "lights": ({"type": "light"}, lambda world: setattr(world["it"], "on", False)),
    "loot": ({"type": "item", "gives": "gem"}, lambda world: world.remove("it")),
    "tracks": (
        {"type": "evidence", "clue": "tracks", "exists_when": "trodden"},
        lambda world: world.flags.update(trodden=True),
    ),
}


def scene(kind, notices=None, mind=(), others=(), **level):
    thing = {"name": "it", "at": THERE, **THINGS[kind][0]}
    mind = {"sight": 8, "notices": [kind] if notices is None else notices, **dict(mind)}
    return field(AWAY, mind, others=[thing, *others], **level)


def noticed(world, time):
    return [(it.entity, it.what, it.clue) for it in of_kind(seconds(world, time), "noticed")]


@pytest.mark.parametrize("kind", THINGS)
def test_each_is_noticed_once_and_looked_into(kind):
    world, guard = scene(kind)
    assert noticed(world, 0.5) == []
    THINGS[kind][1](world)
    assert noticed(world, 0.5) == [("guard", "it", kind)]
    assert guard.alert == ("search" if kind == "bodies" else "caution")
    assert_restores(world, scene(kind)[0], frames=30)
    assert noticed(world, 2.5) == []
    assert guard.distance_to(THERE) < 1.5
    assert noticed(world, 20) == []
    assert guard.alert == "idle"


@pytest.mark.parametrize("kind", THINGS)
def test_only_what_is_listed_is_noticed(kind):
    world, guard = scene(kind, [other for other in (*THINGS, "scraps") if other != kind])
    seconds(world, 0.5)
    THINGS[kind][1](world)
    assert (noticed(world, 1), guard.alert) == ([], "idle")


@pytest.mark.parametrize("kind", THINGS)
def test_nothing_is_noticed_until_it_is_seen(kind):
    world, guard = scene(kind)
    seconds(world, 0.5)
    guard.facing = "left"
    THINGS[kind][1](world)
    assert noticed(world, 1) == []
    guard.facing = "right"
    assert len(noticed(world, 1)) == 1


@pytest.mark.parametrize("kind", ["doors", "lights", "loot"])
def test_a_change_means_nothing_to_one_who_never_saw_it_otherwise(kind):
    world, guard = scene(kind)
    guard.facing = "left"
    THINGS[kind][1](world)
    seconds(world, 0.5)
    guard.facing = "right"
    assert noticed(world, 1) == []


def test_a_door_that_is_shut_and_opened_again_is_noticed_again():
    world, _ = scene("doors", mind={"caution_action": "face"})
    counts = []
    for is_open in (False, True, False, True):
        world.flags["open"] = is_open
        counts.append(len(noticed(world, 0.5)))
    assert counts == [0, 1, 0, 1]


def test_a_door_that_a_friend_walks_through_is_no_evidence():
    door = {"name": "door", "type": "door", "at": near_post(3), "automatic": True}
    friend = {"name": "friend", "type": "enemy", "at": near_post(3, -3)}
    world, _ = field(AWAY, {"sight": 8, "notices": "doors"}, others=[door, friend])
    world["friend"].run(ow.MoveTo(near_post(3, 3)))
    events = seconds(world, 4)
    assert of_kind(events, "switched")
    assert not of_kind(events, "noticed")


def test_darkness_hides_a_body_but_not_that_a_lamp_is_out():
    for kind, count in (("bodies", 0), ("lights", 1)):
        world, _ = scene(kind, light=0.2)
        seconds(world, 0.5)
        THINGS[kind][1](world)
        assert len(noticed(world, 1)) == count


def test_only_a_teammates_body_counts():
    world, _ = scene("bodies")
    world["it"].configure(team="rats")
    world.kill("it")
    assert noticed(world, 1) == []


def test_a_body_raises_the_alarm():
    friend = {"name": "friend", "type": "enemy", "at": near_post(-4), "mind": {}}
    mind = {"call_range": 6, "on_noticed": "gasp", "notice_time": 2}
    world, _ = scene("bodies", mind=mind, others=[friend], scripts={"gasp": {"set": "alarm"}})
    world.kill("it")
    seconds(world, 0.5)
    assert (world["friend"].alert, world.flags["alarm"]) == ("search", True)
    assert "It is wary" in world.explain("guard")


def test_one_who_is_revived_and_dies_again_is_noticed_again():
    world, _ = scene("bodies", mind={"found_action": "face"})
    world.kill("it")
    assert len(noticed(world, 1)) == 1
    world.revive("it")
    seconds(world, 1)
    world.kill("it")
    assert len(noticed(world, 1)) == 1


@pytest.mark.parametrize(
    ("word", "meant"), [("body", "bodies"), ("Door", "doors"), ("lot", "loot")]
)
def test_a_slip_gets_a_suggestion(word, meant):
    with pytest.raises(ow.OverworldError, match=f"Did you mean '{meant}'"):
        field(AWAY, {"notices": [word]})
