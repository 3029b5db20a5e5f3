"""A spawn that is refused leaves no trace, and only the teams in use count to the limit."""

import pytest

import overworld as ow

from support import run

MOST_TEAMS = 60


@ow.register("test_bad_start")
class BadStart(ow.MapObject):
    def start(self, me, world):
        me.on, me.memory["roll"] = True, me.random()
        me.after(1, "later")
        raise ValueError("oops")


@ow.register("test_bad_wires")
class BadWires(ow.MapObject):
    @property
    def watches(self):
        raise ValueError("oops")


@ow.register("test_bad_feels")
class BadFeels(ow.MapObject):
    @property
    def feels(self):
        raise ValueError("oops")


def full_world():
    """The player's team, and 59 more."""
    world = ow.World(size=(70, 9), player={"at": (1.5, 7.5)})
    for number in range(1, MOST_TEAMS):
        world.spawn("rat", type="npc", at=(number + 0.5, 1.5), team=f"team {number}")
    world.spawn("gate", type="door", at=(9.5, 7.5), open_when={"on": "mole"})
    world.step()
    return world


REFUSALS = {
    "its team": {"type": "npc", "team": "one more"},
    "its foes": {"type": "npc", "team": "player", "mind": {"hostile_to": ["team 1", "one more"]}},
    "no room": {"type": "npc", "team": "player", "radius": 30},
    "start": {"type": "test_bad_start"},
    "wires": {"type": "test_bad_wires"},
    "feels": {"type": "test_bad_feels"},
}


@pytest.mark.parametrize("name", ["mole", "rat", "gate"])
@pytest.mark.parametrize("options", REFUSALS.values(), ids=REFUSALS)
def test_the_world_goes_on_as_if_it_had_not_been_tried(options, name):
    tried, spared = full_world(), full_world()
    with pytest.raises((ow.OverworldError, ValueError), match=r"60 teams|no room|oops"):
        tried.spawn(name, at=(5.5, 5.5), **options)
    assert tried.snapshot() == spared.snapshot()
    for world in (tried, spared):
        world.spawn(name, type="npc", team="player", at=(5.5, 5.5), behavior="wander")
    assert run(tried, 90) == run(spared, 90)
    tried.restore(tried.snapshot())
    assert tried.state_hash() == spared.state_hash()


def test_a_team_that_nobody_is_on_or_hunts_does_not_count():
    world = ow.World(size=(20, 9), player={"at": (18.5, 7.5)})
    mind = {"smell": 5, "hostile_to": ["mice"]}
    cat = world.spawn("cat", type="enemy", at=(2.5, 2.5), mind=mind)
    for number in range(3 * MOST_TEAMS):
        guest = world.spawn(type="npc", at=(4.5, 2.5), team=f"team {number}")
        run(world, 7)
        assert cat.alert == "idle"
        world.remove(guest)
    world.restore(world.snapshot())
    world.spawn(type="npc", at=(4.5, 2.5), team="mice")
    run(world, 7)
    assert cat.alert != "idle"


def test_a_freed_team_makes_room_for_one_that_can_be_hunted():
    world = full_world()
    for name in ("rat", "rat#2", "rat#3"):
        world.remove(name)
    mind = {"smell": 3, "hostile_to": ["team 59"]}
    cat = world.spawn("cat", type="enemy", at=(60.5, 3.5), mind=mind)
    run(world, 7)
    assert cat.alert != "idle"
