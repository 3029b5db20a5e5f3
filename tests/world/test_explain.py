"""What `world.explain` says."""

import pytest

import overworld as ow

from support import run, run_until
from support.mind_scenes import bearing, field, mob, near_post

WALL = {"ground": [((12, 8, 1, 5), "wall")]}
DOOR = {"others": [{"name": "gate", "type": "door", "at": near_post(2)}]}
LEDGE = {"terrain": [{"rect": (13.4, 10, 0.8, 1), "height": 3}]}
HILL = {"terrain": [{"rect": (12, 8, 1, 5), "height": 3}]}
STILL = {"speed": 0, "fixed_facing": True}


def line(world, start, name="guard"):
    (found,) = (text for text in world.explain(name).splitlines() if text.startswith(start))
    return found.split(": ", 1)[-1]


@pytest.mark.parametrize(
    ("player", "mind", "scene", "verdict"),
    [
        (near_post(5), {}, {}, "yes, 5 away"),
        (near_post(9), {}, {}, "no, 9 away, and it sees 8"),
        (bearing(7.2, 71), {}, {}, "no, 7.2 away, but 71° off a 60° half-cone"),
        (near_post(5), {}, WALL, "no, 5 away, but behind the wall at (12, 10)"),
        (near_post(5), {}, HILL, "no, 5 away, but behind high ground at (12, 10)"),
        (near_post(5), {}, DOOR, "no, 5 away, but behind the door 'gate'"),
        (near_post(5), {"sight": 0}, {}, "no, it has no sight"),
        (
            near_post(3),
            {"sight_angle_vertical": 60},
            LEDGE,
            "no, 4.2 away, but 45° off a 30° half-cone vertically",
        ),
    ],
)
def test_sight(player, mind, scene, verdict):
    world, guard = field(player, {"sight": 8} | mind, guard=STILL, **scene)
    run(world, 2)
    assert line(world, "sight") == verdict
    assert (guard.alert != "idle") == verdict.startswith("yes")


def test_a_target_underground():
    world, _ = field(near_post(5), {"sight": 8})
    world.player.set_state("digging")
    assert line(world, "sight") == "no, 5 away, but underground, hidden or dead"


@pytest.mark.parametrize(
    ("smell", "verdict"),
    [(6, "yes, 5 away"), (4, "no, 5 away, and it smells 4"), (0, "no, it has no sense of smell")],
)
def test_smell(smell, verdict):
    assert line(field(near_post(5), {"smell": smell}, **WALL)[0], "smell") == verdict


def test_the_dead_are_not_smelled():
    world, _ = field(near_post(5), {"smell": 6})
    world.kill(world.player)
    assert line(world, "smell") == "no, 5 away, but dead"


@pytest.mark.parametrize(
    ("mind", "verdict"),
    [
        ({"hearing": 5}, "yes, {}"),
        ({"hearing": 3}, "no, {}, and carries 3"),
        ({"hearing": 5, "sound_cut": 6}, "no, {}, but under its sound cut of 6"),
        ({"hearing": 5, "hearing_angle": 90}, "no, {}, but 90° off a 45° half-cone"),
        ({}, "no, it has no hearing"),
    ],
)
def test_hearing(mind, verdict):
    world, _ = field((1.5, 1.5), mind, guard=STILL)
    run(world, 9)
    world.noise(near_post(0, 4))
    run(world, 1)
    noise = f"the noise of frame {world.frame} (loudness 1) is 4 away"
    assert line(world, "hearing") == verdict.format(noise)


def test_a_friends_noise_is_no_news():
    friend = {"name": "friend", "type": "enemy", "at": near_post(2)}
    world, guard = field((1.5, 1.5), {"hearing": 5}, others=[friend])
    assert line(world, "hearing") == "nothing to hear; an ordinary noise would carry 5"
    world.noise(near_post(2), by="friend")
    run(world, 2)
    assert guard.alert == "idle"
    assert line(world, "hearing").endswith("but it does not hunt friend, who made it")


def test_it_tells_who_is_in_control_its_plan_and_its_history():
    world, guard = field(near_post(9), {"sight": 12, "leash": 4})
    run(world, 21)
    assert line(world, "controlled") == "its mind"
    assert line(world, "plan") == "Follow('player', speed=3)"
    assert line(world, "leash") == "1.1 of 4 used"
    run_until(world, lambda: guard.alert == "home")
    text = world.explain(guard)
    assert "frame 1: idle -> found, as it saw player" in text
    assert f"frame {world.frame}: found -> home, as it reached the end of its leash" in text
    assert "It will not chase player again until they come within its leash." in text


def test_it_tells_why_it_leaves_a_target_that_it_sees():
    world, _ = field(near_post(7), {"sight": 12, "soft_leash": 6})
    run(world, 5)
    assert line(world, "soft leash") == "it goes only for a target within 6"


def test_it_tells_what_it_remembers():
    world, _ = field(near_post(6), {"sight": 8})
    run(world, 5)
    world.player.pos = (1.5, 1.5)
    run(world, 61)
    assert line(world, "last known") == "(16.5, 10.5), forgotten in 3 s"


def test_it_tells_whose_turn_it_is():
    world, guards = mob(2, {"attack_cost": 100, "near": 9})
    run(world, 5)
    turns = [line(world, "attack slot", guard) for guard in guards]
    assert turns == ["holding; 100 of 100 taken", "waiting; 100 of 100 taken"]


def test_explaining_changes_nothing():
    mind = {"sight": 8, "hearing": 5, "smell": 6, "leash": 6, "soft_leash": 7}
    (asked, guards), (left_alone, _) = (mob(5, mind, (18.5, 10.5)) for _ in range(2))
    for frame in range(420):
        for entity in (asked.player, *guards):
            asked.explain(entity)
        assert frame % 20 or asked.state_hash() == left_alone.state_hash()
        stick = (float(frame > 200), 0)
        assert asked.step(stick) == left_alone.step(stick)
    assert asked.state_hash() == left_alone.state_hash()


def test_a_lock_names_its_key():
    world = ow.World(size=(6, 3), player={"at": (1.5, 1.5), "facing": "right"})
    world.spawn("gate", type="door", at=(2.5, 1.5), interaction={"type": "lock", "key": "pin"})
    locked = "lock, locked; it needs 1 'pin', and the player has 0"
    assert line(world, "interaction:", "gate") == locked
    world.inventory["pin"] = 1
    world.step(interact=True)
    run(world, 2)
    assert line(world, "interaction:", "gate") == "lock, unlocked"
