"""Any call of the public API, with any values, either raises `OverworldError` and changes nothing,
or leaves a world that saves, loads and plays on alike.

The usual run is seeded. `HYPOTHESIS_PROFILE=long` gives every wrong value to every parameter, and
tries many more sequences of calls.
"""

import inspect
import random
import re
import typing
from contextlib import suppress

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import overworld as ow

from support import api_calls
from support.api_calls import CALLS, NAMES, ORDERS, PLAN, WRONG, built

pytestmark = pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")

QUICK = 20
"""How many of the wrong values the usual run gives each parameter."""
OPERATORS = ("__contains__", "__delitem__", "__getitem__", "__iter__", "__len__", "__setitem__")
FOUND_IN_PLAY = re.compile("at which the player should arrive|speed in tiles must be")
"""What shows only once a plan or a change of map is under way, which then has had its effects."""
FIRST = {
    "World.choose": lambda world: world.run_script("chat"),
    "World.end_battle": lambda world: world.start_battle("bug", ["bug"]),
    "World.revive": lambda world: world.kill("ann"),
}
"""What must have happened for a call to be in order."""
SCRIPTS = ["chat", ["Hello.", {"wait": 0.1}, {"give": "jam"}], [{"set": "a", "when": "b"}]]


@pytest.fixture(scope="module", autouse=True)
def in_a_folder_of_levels(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("levels"))
        for name, text in api_calls.FILES.items():
            (folder / name).write_text(text)
        yield


class Trial:
    """A world that is checked after each call."""

    def __init__(self):
        self.world, self.twin = ow.load("town.toml", seed=1), ow.load("town.toml", seed=2)
        self.saved = self.world.snapshot()
        self.world.save("slot.save")
        self.seen = {self.saved}

    def call(self, member, owner, values):
        """Returns whether it led to a state that has not been seen before."""
        world, before = self.world, self.saved
        try:
            api_calls.call(world, member, owner, values)
        except ow.OverworldError as error:
            # A snapshot holds all that the hash does, and also the events that are yet to come.
            assert FOUND_IN_PLAY.search(str(error)) or world.snapshot() == before, error
        except KeyError:
            assert member.endswith(".popitem")  # As from any empty mapping.
        self.saved = world.snapshot()
        is_new = self.saved not in self.seen
        self.seen.add(self.saved)
        return is_new

    def play_on(self, frames):
        self.twin.restore(self.saved)
        self.twin.translate = self.world.translate  # It is no part of a save.
        assert self.twin.state_hash() == self.world.state_hash()
        for frame in range(frames):
            keys = {"move": (1, 0.5), "interact": frame == frames // 2}
            assert outcome_of(self.world, keys) == outcome_of(self.twin, keys)
        assert self.twin.state_hash() == self.world.state_hash()
        self.saved = self.world.snapshot()

    def go_back_to(self, saved):
        if self.saved != saved:
            self.world.restore(saved)
            self.saved = self.world.snapshot()


def outcome_of(world, keys):
    try:
        return world.step(**keys)
    except ow.OverworldError as error:
        assert FOUND_IN_PLAY.search(str(error))
        return str(error)


def properties_of(thing):
    names = [name for name, _ in inspect.getmembers(type(thing), lambda m: type(m) is property)]
    return [name for name in names if not name.startswith("_")]


def public_members(cls):
    for name, member in inspect.getmembers(cls):
        if name in OPERATORS or not name.startswith("_"):
            if isinstance(member, property):
                yield from [(f"{cls.__name__}.{name}=", member.fset)] if member.fset else []
            else:
                yield f"{cls.__name__}.{name}", member


def test_every_method_setter_parameter_and_field_is_tried():
    classes = (ow.World, ow.Entity, ow.Flags, ow.Inventory, ow.Vars, ow.Clock)
    members = dict(member for cls in classes for member in public_members(cls))
    assert set(CALLS) == set(members)
    for name, function in members.items():
        _, *parameters = inspect.signature(function).parameters.values()
        by_position = sum(key.startswith("/") for key in CALLS[name])
        named = {each.name for each in parameters[by_position:] if each.kind != each.VAR_KEYWORD}
        assert named <= set(CALLS[name]), name
    fields = {
        cls: {field.name for field in msgspec.structs.fields(cls)}
        for cls in (*typing.get_args(ow.Order), ow.Option)
        if cls.__name__ in ow.__all__
    }
    assert {cls: set(tried) for cls, tried in ORDERS.items()} == fields


def each_wrong_once(parameters):
    right = {name: values[0] for name, values in parameters.items()}
    yield right
    for name in parameters:
        is_quick = settings().derandomize
        tried = (
            random.Random(f"{name} of {[*parameters]}").sample(WRONG, QUICK) if is_quick else WRONG
        )
        yield from ({**right, name: wrong} for wrong in tried)


def try_each(member, calls):
    trial = Trial()
    if member in FIRST:
        FIRST[member](trial.world)
    start = trial.saved = trial.world.snapshot()
    for values in calls:
        trial.go_back_to(start)
        try:
            if trial.call(member, "ann", values):
                trial.play_on(3)
        except Exception as error:
            error.add_note(f"after {member} with {values}")
            raise


@pytest.mark.parametrize("member", CALLS)
def test_each_wrong_value_as_each_argument(member):
    try_each(member, each_wrong_once(CALLS[member]))


@pytest.mark.parametrize("cls", ORDERS, ids=lambda cls: cls.__name__)
def test_each_wrong_value_in_each_field_of_an_order(cls):
    orders = (built(cls, fields) for fields in each_wrong_once(ORDERS[cls]))
    try_each("Entity.run", ({"plan": [ow.Wait(1 / 60), order]} for order in orders))


@st.composite
def values_for(draw, parameters):
    """Right values, but now and then one that is wrong."""
    values = {
        name: draw(plans if right is PLAN else st.sampled_from(right))
        for name, right in parameters.items()
    }
    if "script" in values and "owner" in values and draw(st.booleans()):
        values["script"] = draw(st.sampled_from(SCRIPTS))
    if values and draw(st.sampled_from([False, False, False, True])):
        values[draw(st.sampled_from([*values]))] = draw(st.sampled_from(WRONG))
    return values


orders = st.sampled_from([*ORDERS]).flatmap(
    lambda cls: values_for(ORDERS[cls]).map(lambda fields: built(cls, fields))
)
plans = st.lists(orders, max_size=3)
acting = [member for member in CALLS if member.startswith(("World", "Entity"))]
members = st.sampled_from([*CALLS, *acting, *["Entity.run", "World.run_script"] * 10])
calls = members.flatmap(
    lambda member: st.tuples(st.just(member), st.sampled_from(NAMES), values_for(CALLS[member]))
)


@settings(phases=[Phase.generate])  # Shrinking so long a sequence takes minutes.
@given(st.lists(st.tuples(calls, st.sampled_from([0, 0, 1, 12])), min_size=15, max_size=30))
def test_any_calls_in_any_order(turns):
    trial = Trial()
    for (member, owner, values), frames in turns:
        handles = trial.world.entities
        trial.call(member, owner, values)
        trial.play_on(frames)
    for thing in (trial.world, trial.world.player, *handles):
        for name in properties_of(thing):
            with suppress(ow.OverworldError):
                getattr(thing, name)
    assert trial.world.snapshot() == trial.saved
