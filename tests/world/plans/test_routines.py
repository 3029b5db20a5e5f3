"""Lists of simple orders that the kernels run."""

import pytest

import overworld as ow
from overworld.world.plans import decisions

from support.towns import assert_restores, seconds

ROUND = (
    ow.MoveTo((8.5, 1.5)),
    ow.Face("up"),
    ow.Wait(0.3),
    ow.MoveTo((8.5, 6.5), speed=5),
    ow.Face((0.0, 0.0), 0.2, away=True),
    ow.MoveTo((1.5, 1.5), within=1),
)


@ow.register("test_rounds")
class Rounds(ow.Behavior):
    by_kernel: bool = True

    def plan(self, me, world):
        return [ow.Routine(ROUND, repeat=True)] if self.by_kernel else ROUND


def yard(**ann):
    ann = {"name": "ann", "type": "npc", "at": (1.5, 1.5), **ann}
    level = {"walls": [(4, 3, 1, 5)], "player": {"at": (11.5, 7.5)}}
    return ow.World(size=(12, 8), entities=[ann], **level)


@pytest.mark.parametrize("gait", [{}, {"turn_speed": 200}, {"movement": "grid"}])
def test_a_routine_plays_as_its_orders_would(gait):
    ways = [{"type": "test_rounds", "by_kernel": it} for it in (True, False)]
    fast, slow = (yard(behavior=way, **gait) for way in ways)
    for _ in range(1500):
        assert fast.step() == slow.step()
        assert (fast["ann"].pos, fast["ann"].facing) == (slow["ann"].pos, slow["ann"].facing)
    assert_restores(fast, yard(behavior=ways[0], **gait), frames=400)


def test_it_wakes_no_python(monkeypatch):
    world, woken = yard(behavior="test_rounds"), []
    world.step()
    monkeypatch.setattr(decisions, "_decide", lambda sim, actor: woken.append(actor))
    places = {world["ann"].pos for _ in range(1500) if world.step() is not None}
    assert (woken, (8.5, 1.5) in {(round(x * 2) / 2, y) for x, y in places}) == ([], True)


def test_without_repeat_the_plan_goes_on_after_it():
    world = yard()
    world["ann"].run([ow.Routine(ROUND[:3]), ow.SetFlag("done")])
    seconds(world, 2.5)
    assert not world.flags["done"]
    seconds(world, 0.2)
    assert world.flags["done"]


@pytest.mark.parametrize(("or_else", "done"), [("fail", False), ("go_on", True)])
def test_a_walk_that_fails_does_as_it_says(or_else, done):
    world = yard()
    walk = ow.MoveTo((8.5, 1.5), timeout=0.3, or_else=or_else)
    world["ann"].run([ow.Routine([walk, ow.Wait(0.1)]), ow.SetFlag("done")])
    seconds(world, 1)
    assert world.flags["done"] == done


@pytest.mark.parametrize(("name", "x"), [("round", 8.5), (None, 7)])
def test_one_with_a_name_goes_on_where_it_was_cut_short(name, x):
    world = yard()
    routine = ow.Routine([ow.MoveTo((4.5, 1.5)), ow.MoveTo((8.5, 1.5)), *ROUND[3:]], name=name)
    world["ann"].run(routine)
    seconds(world, 3)
    world["ann"].run(routine)
    seconds(world, 0.3)
    assert (world["ann"].pos[0] > 8) == (x > 8)


def test_a_round_that_takes_no_time_does_not_hang():
    world = yard()
    world["ann"].run(ow.Routine([ow.Face("left"), ow.Wait(0)], repeat=True))
    seconds(world, 0.1)
    assert (world["ann"].direction, world["ann"].is_busy) == ("left", True)


def test_ever_new_routines_do_not_pile_up():
    world = yard(behavior="test_rounds")
    bo = world.spawn("bo", type="npc", at=(10.5, 1.5))
    alone = yard(behavior="test_rounds")
    for frame in range(600):
        bo.run(ow.Routine([ow.Wait(frame + 1)] * 5))
        world.step()
        alone.step()
    assert world["ann"].pos == alone["ann"].pos
    assert len(world._sim.map.programs.steps) <= 64


@pytest.mark.parametrize("order", [ow.Say("Hi."), ow.MoveTo("player"), ow.Face("player")])
def test_only_simple_orders_go_in(order):
    with pytest.raises(ow.OverworldError, match="a routine cannot hold"):
        yard()["ann"].run(ow.Routine([order]))
