"""A plan is checked when it is handed over, so that whatever saves, loads."""

import enum
import math
from fractions import Fraction

import numpy as np
import pygame
import pytest

import overworld as ow

from support import run

GIVEN = {}
SPOT = (8.0, 5.0)


@ow.register("test_given_behavior")
class GivenBehavior(ow.Behavior):
    def plan(self, me, world):
        return GIVEN["plan"]


@ow.register("test_given_step")
class GivenStep(ow.Step):
    test_given_step: bool

    def orders(self):
        return GIVEN["plan"]


@ow.register("test_given_function")
def given_function(me, world):
    return GIVEN["plan"]


class Names(str, enum.Enum):  # noqa: UP042 - its `str` is not its value, unlike a StrEnum's
    PLAYER = "player"


def field(**level):
    ann = {"name": "ann", "type": "npc", "at": (5, 5)}
    return ow.World(size=(12, 9), player={"at": (1.5, 1.5)}, entities=[ann], **level)


BAD = [
    (ow.Say(25), "Say.text: expected text, not 25"),
    (ow.Say("\ud800"), "Say.text: .* is not valid Unicode"),
    (ow.MoveTo(SPOT, straight=1), "MoveTo.straight: expected True or False, not 1"),
    (ow.MoveTo(SPOT, or_else="wrap"), "MoveTo.or_else: .*Did you mean 'warp'"),
    (ow.MoveTo(SPOT, speed=6001), "MoveTo.speed: .* from 0 to 6000"),
    (ow.MoveTo((1, 2, 3)), "MoveTo.to: expected two numbers"),
    (ow.MoveTo((math.nan, 2)), "MoveTo.to: nan is out of range"),
    (ow.Wait(True), "Wait.seconds: expected a time"),
    (ow.Roam(2, pause=(1, -1)), "Roam.pause: -1 is out of range"),
    (ow.Attack(None), "Attack.target: expected text"),
    (ow.SetFlag("a", "yes"), "SetFlag.value"),
    (ow.Call("test_given_function", [1]), "Call.arguments: expected a dictionary"),
    (ow.Choice("Well?", ("Yes", "No")), "Choice.options: expected an Option"),
    (ow.Choice("Well?", [ow.Option("Yes", [ow.Wait("long")])]), "Wait.seconds"),
    (ow.If("never", [ow.Direct("ann", [ow.Face(None)])]), "Face.toward"),
    (ow.If("never", ["jump"]), "If.then: a plan is a list of orders"),
]
CALLS = {
    "run": lambda world, plan: world["ann"].run(plan),
    "run_script": lambda world, plan: world.run_script(plan, "ann"),
    "a step": lambda world, plan: world.run_script([{"test_given_step": True}], "ann"),
    "change_map": lambda world, plan: world.change_map("yard.toml", then=plan),
}


@pytest.mark.parametrize(("order", "message"), BAD, ids=ascii)
@pytest.mark.parametrize("call", CALLS)
def test_a_bad_order_is_refused_at_the_call(call, order, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text("size = [4, 4]")
    world, GIVEN["plan"] = field(), [ow.Wait(1), order]
    world["ann"].run([ow.MoveTo(SPOT)])
    before = world.snapshot()
    with pytest.raises(ow.OverworldError, match=message):
        CALLS[call](world, GIVEN["plan"])
    assert world.snapshot() == before


SOURCES = {
    "behavior": lambda world: world["ann"].force_behavior("test_given_behavior"),
    "function": lambda world: world["ann"].run([ow.Wait(0.01), ow.Call("test_given_function")]),
    "script": lambda world: world["ann"].run([ow.Wait(0.01), ow.Run("given")]),
    "tile": lambda world: None,
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_bad_order_from_a_games_code_never_reaches_a_save(source):
    GIVEN["plan"] = [ow.Wait(1), ow.Say(25)]
    script = [{"test_given_step": True}]
    world = field(scripts={"given": script}, tile=[{"kind": "floor", "talk": script}])
    SOURCES[source](world)
    with pytest.raises(ow.OverworldError, match=r"Say\.text: expected text"):
        run(world, 3, interact=source == "tile")
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before


@pytest.mark.parametrize("order", [ow.Run("absent"), ow.Call("absent")], ids=repr)
def test_a_missing_script_or_function_is_refused_unless_it_is_in_a_branch(order):
    world = field()
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="'absent'"):
        world["ann"].run([ow.SetFlag("begun"), order])
    assert world.state_hash() == before
    world["ann"].run([ow.If("never", [order], [ow.SetFlag("passed")])])
    assert list(world.flags) == ["passed"]


def test_a_plan_that_holds_itself_is_refused():
    plan = [ow.Wait(1)]
    plan.append(ow.If(True, plan))
    with pytest.raises(ow.OverworldError, match="nested too deeply"):
        field()["ann"].run(plan)


def test_the_speed_limit_is_in_tiles():
    world = ow.World(tile_size=32)
    cat = world.spawn(type="npc", at=(0, 320))
    cat.run([ow.MoveTo((64, 320), speed=6000 * 32)])
    world.step()
    assert cat.pos == pytest.approx((64, 320), abs=3.3)


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        (ow.MoveTo([8, 5], speed=2), ow.MoveTo(SPOT, speed=2.0)),
        (ow.MoveTo(pygame.Vector2(SPOT)), ow.MoveTo(SPOT)),
        (ow.MoveTo(np.array(SPOT, np.float32), straight=np.True_), ow.MoveTo(SPOT, straight=True)),
        (ow.Follow(Names.PLAYER, seconds=np.array(0.5)), ow.Follow("player", seconds=0.5)),
        (ow.Face(np.float32(90), Fraction(1, 2)), ow.Face(90.0, 0.5)),
        (ow.Roam(ow.Tiles(2), [np.int64(0), 1]), ow.Roam(2.0, (0.0, 1.0))),
        (ow.Say(np.str_("Hello")), ow.Say("Hello")),
        (ow.SetFlag(12, 1), ow.SetFlag("12")),
        (ow.If(True, ow.Wait(1), None), ow.If(True, (ow.Wait(1.0),))),
        (
            ow.Choice("?", [ow.Option("a", [ow.Wait(1)])]),
            ow.Choice("?", (ow.Option("a", (ow.Wait(1),)),)),
        ),
    ],
    ids=repr,
)
def test_other_spellings_of_a_value_play_and_save_alike(loose, plain):
    world, twin = field(), field()
    world["ann"].run(order for order in (ow.Wait(0.1), loose))
    twin["ann"].run([ow.Wait(0.1), plain])
    world.restore(world.snapshot())
    assert run(world, 20) == run(twin, 20)
    assert world.state_hash() == twin.state_hash()
