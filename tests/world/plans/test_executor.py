"""A game's own behaviors, objects, steps and functions, and the plans that they return."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until

PLANS = {}


@ow.register("test_once")
class Once(ow.Behavior):
    """Carries out one of PLANS, and notes how and when it ended."""

    which: str

    def plan(self, me, world):
        if me.outcome is None:
            return PLANS[self.which]
        me.memory.update(outcome=me.outcome, frame=world.frame)
        return []


@ow.register("test_restless")
class Restless(ow.Behavior):
    def plan(self, me, world):
        me.memory["turns"] = me.memory.get("turns", 0) + 1
        return [ow.Wait(1 / 60)]


@ow.register("test_hop")
class Hop(ow.Behavior):
    stride: ow.Distance = ow.Tiles(2)

    def plan(self, me, world):
        return [ow.MoveTo((me.home[0] + self.stride, me.home[1])), ow.Wait()]

    def stop(self, me, world):
        me.memory["stopped"] = True


class Rang(ow.Event, frozen=True):
    times: int


@ow.register("test_bell")
class Bell(ow.MapObject):
    every: ow.Duration = 1.0

    def start(self, me, world):
        me.after(self.every, "ring")

    def timer(self, me, world, name):
        me.memory["times"] = me.memory.get("times", 0) + 1
        world.emit(Rang(me.name, world.frame, me.memory["times"]))
        me.after(self.every, name)


@ow.register("test_toggle")
class Toggle(ow.Step):
    test_toggle: str

    def orders(self):
        flag = self.test_toggle
        return [ow.If(flag, (ow.SetFlag(flag, False),), (ow.SetFlag(flag),))]


@ow.register("test_share")
def share(me, world, among):
    return [ow.SetFlag(f"{me.name} gets {12 // among}")]


@ow.register("test_step_inside")
def step_inside(me, world):
    world.step()


@pytest.fixture
def world():
    return ow.World(size=(20, 10), player={"at": (1.5, 1.5)})


def actor(world, *plan):
    PLANS["it"] = plan
    return world.spawn("it", type="npc", at=(5, 5), behavior={"type": "test_once", "which": "it"})


@pytest.mark.parametrize("tile_size", [1, 32])
def test_a_registered_behavior_has_units_and_checks(tile_size):
    world = ow.World(tile_size=tile_size)
    frog = world.spawn(type="npc", at=(5 * tile_size, 0), behavior="test_hop")
    run(world, 60)
    assert frog.pos[0] == pytest.approx(7 * tile_size, abs=0.101 * tile_size)
    with pytest.raises(ow.OverworldError, match="Did you mean 'stride'"):
        world.spawn(type="npc", at=(0, 0), behavior={"type": "test_hop", "strid": 1})


def test_a_behavior_is_told_when_it_loses_control(world):
    frog = world.spawn(type="npc", at=(5, 5), behavior=Hop(stride=3), near="stand")
    run(world, 5)
    assert frog.memory == {}
    world.player.pos = (5, 6)
    world.step()
    assert frog.memory == {"stopped": True}


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(ow.OverworldError, match="exists"):
        ow.register("wander")(Hop)


def test_a_registered_object_has_timers_and_events(world):
    world.spawn("bell", type="test_bell", at=(5, 5), every="20f")
    assert of_kind(run(world, 50), "rang") == [Rang("bell", 20, 1), Rang("bell", 40, 2)]
    world.restore(world.snapshot())
    assert run(world, 10) == [Rang("bell", 60, 3)]


def test_a_registered_step_and_function_run_in_scripts(world):
    world.run_script([{"test_toggle": "a"}, {"call": "test_share", "with": {"among": 3}}], "player")
    assert list(world.flags) == ["a", "player gets 4"]


@pytest.mark.parametrize(("raining", "goal"), [(True, (6, 8)), (False, (9, 5))])
def test_a_branch_is_decided_when_the_plan_reaches_it(world, raining, goal):
    branch = ow.If("rain", (ow.MoveTo((6, 8)),), (ow.MoveTo((9, 5)),))
    it = actor(world, ow.MoveTo((6, 5)), branch, ow.SetFlag("there"))
    run(world, 5)
    world.flags["rain"] = raining
    run_until(world, lambda: world.flags["there"], 200)
    assert it.distance_to(goal) <= 0.1 + 1e-6


def test_a_plan_with_a_plain_condition_can_be_saved(world):
    answer = ow.Option("Yes", when={"not": "rain"})
    actor(world, ow.Wait(0.2), ow.If(["a", "b"], (), (ow.Choice("Well?", (answer,)),)))
    run(world, 5)
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before
    run(world, 15)
    assert world.dialogue.choices == ("Yes",)


@pytest.mark.parametrize(
    ("order", "seconds"),
    [
        (ow.Wait(0.5), 0.5),
        (ow.Glide(1, (9, 5)), 1),
        (ow.Attack("player"), 0.5),
        (ow.Follow("player", seconds=0.5), 0.5),
        (ow.Roam(2, seconds=1), 1),
        (ow.Launch(10), 0.5),
        (ow.MoveTo((8.1, 5)), 1),
    ],
    ids=repr,
)
def test_an_order_takes_its_time(world, order, seconds):
    it = actor(world, order)
    run(world, 90)
    assert it.memory == {"outcome": "done", "frame": pytest.approx(1 + seconds * 60, abs=1)}


@pytest.mark.parametrize(
    "order", [ow.MoveTo((15, 5)), ow.MoveTo("nobody"), ow.MoveTo((9, 5), timeout=0.1)], ids=repr
)
def test_an_order_that_fails_ends_the_plan(world, order):
    world.set_terrain((10, 0, 1, 10), "wall")
    it = actor(world, order, ow.SetFlag("went on"))
    run_until(world, lambda: it.memory, 300)
    assert (it.memory["outcome"], world.flags["went on"]) == ("failed", False)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (ow.Call("test_share", {"among": 0}), "ZeroDivisionError"),
        (ow.Call("test_shar"), "Did you mean 'test_share'"),
        (ow.Call("test_step_inside"), "middle of a frame"),
        (ow.MoveTo((math.nan, 0)), "finite"),
        (ow.Wait(-1), "time"),
        ("jump", "list of orders"),
    ],
    ids=repr,
)
def test_an_error_in_a_games_code_names_the_entity_and_spoils_nothing(world, order, cause):
    actor(world, order)
    dog = world.spawn("dog", type="npc", at=(9.5, 1.5), behavior="chase")
    with pytest.raises(ow.OverworldError, match=f"entity 'it'.*{cause}"):
        world.step()
    assert dog.pos == pytest.approx((9.45, 1.5))
    world.restore(world.snapshot())
    assert [event.entity for event in of_kind(run(world, 30), "spawned")] == ["it", "dog"]


def test_an_error_keeps_its_cause(world):
    with pytest.raises(ow.OverworldError) as caught:
        world.run_script([ow.Call("test_share", {"among": 0})], "player")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("script", [[{"run": "loop"}], [{"run": "loop"}, {"set": "a"}]])
def test_a_script_that_never_waits_is_stopped(script):
    with pytest.raises(ow.OverworldError, match="without"):
        ow.World(scripts={"loop": script}).run_script("loop")


def test_hundreds_of_wakes_take_fair_turns():
    spots = [(2 + n % 20 * 2, 2 + n // 20 * 2) for n in range(300)]
    crowd = [{"type": "npc", "at": at, "behavior": "test_restless"} for at in spots]
    world = ow.World(size=(50, 40), entities=crowd, player={"at": (0.5, 0.5)})
    run(world, 40)
    turns = [entity.memory["turns"] for entity in world.entities]
    assert 5 < min(turns) < 20
    assert max(turns) - min(turns) <= 1
