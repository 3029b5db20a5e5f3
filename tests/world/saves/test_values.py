"""A game's own values read the same after a restore, wherever it keeps them."""

import gzip
import json
import math
from collections import defaultdict, namedtuple
from enum import IntEnum
from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow

from support import SAMPLES, of_kind, run, visit

pytestmark = pytest.mark.filterwarnings("error")

TEXT = st.sampled_from(["$tuple", "$list", "$shared", "$dict", "$", "type", "a", ""])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**70), 2**70)
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT,
    lambda items: st.lists(items) | st.lists(items).map(tuple) | st.dictionaries(TEXT, items),
    max_leaves=8,
)
CALLED_WITH = []


class Parcel(ow.Event, frozen=True):
    contents: Any


@ow.register("test_note_value")
def note_value(me, world, value):
    CALLED_WITH.append(value)


@ow.register("test_homebody")
class Homebody(ow.Behavior):
    def plan(self, me, world):
        is_home = me.memory.setdefault("home", me.home) == me.home
        return [ow.Wait(0.1)] if is_home else [ow.MoveTo((8.5, 8.5))]


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    for name in ("town.toml", "cave.toml"):
        (folder / name).write_text("size = [9, 9]")
    return folder / "town.toml"


def reloaded(world, town):
    fresh = ow.load(town)
    fresh.restore(world.snapshot())
    assert fresh.state_hash() == world.state_hash()
    return fresh


def from_every_place(value, town):
    """What a restored world gives back, of a value that was put everywhere."""
    world, call = ow.load(town), ow.Call("test_note_value", {"value": value})
    for name in ("cave.toml", "town.toml"):
        visit(world, name)
        cat = world.spawn("cat", type="npc", at=(1.5, 1.5))
        cat.memory["it"] = cat.props["it"] = value
    world.memory["it"] = world.player.memory["it"] = value
    world.run_script([ow.Wait(1 / 60), ow.If(True, [ow.Direct("player", [call])])])
    cat.run([ow.Choice("Well?", [ow.Option("Yes", [call])])])
    world.change_map("cave.toml", then=[call])
    world.emit(Parcel(None, 0, value))

    CALLED_WITH.clear()
    world = reloaded(reloaded(world, town), town)
    world.choose("Yes")
    tables = [world.memory, world.player.memory, world["cat"].memory, world["cat"].props]
    (parcel,) = of_kind(run(world, 2), Parcel.kind)
    tables += [world["cat"].memory, world["cat"].props]
    assert len(CALLED_WITH) == 3
    return [*(table["it"] for table in tables), *CALLED_WITH], parcel.contents


@given(VALUES)
def test_a_value_comes_back_with_its_types_and_its_order(town, value):
    found, in_event = from_every_place(value, town)
    assert set(map(repr, [*found, in_event])) == {repr(value)}


@pytest.mark.parametrize("shared", [[], {"a": [1]}], ids=str)
def test_what_was_shared_still_is(town, shared):
    found, _ = from_every_place((shared, shared, type(shared)(shared)), town)
    assert len({id(each[place]) for each in found for place in (0, 1)}) == 1
    assert found[0][2] is not found[0][0]


def test_a_behavior_that_compares_a_tuple_plays_on_alike(town):
    world = ow.load(town)
    world.spawn("cat", type="npc", at=(1.5, 1.5), behavior="test_homebody")
    run(world, 3)
    world = reloaded(world, town)
    run(world, 60)
    assert world["cat"].pos == (1.5, 1.5)


@pytest.mark.parametrize(
    "keep",
    [
        lambda world, value: world.memory.update(it=value),
        lambda world, value: world.player.memory.update(it=value),
        lambda world, value: world.run_script(
            [ow.Wait(1), ow.Call("test_note_value", {"value": value})]
        ),
        lambda world, value: (world["cat"].memory.update(it=value), visit(world, "cave.toml")),
    ],
)
def test_the_hash_tells_types_apart(town, keep):
    values, hashes = [1, 1.0, True, [1], (1,), [(1,)], [[1]], ["$tuple", 1], 2**64], set()
    for value in values:
        world = ow.load(town)
        world.spawn("cat", type="npc", at=(1.5, 1.5))
        keep(world, value)
        hashes.add(world.state_hash())
    assert len(hashes) == len(values)


def through_a_call(value, town):
    world = ow.load(town)
    world.run_script([ow.Wait(1 / 60), ow.Call("test_note_value", {"value": value})])
    reloaded(world, town).step()
    return CALLED_WITH.pop()


def test_numpys_numbers_in_memory_and_props_are_saved_as_numbers(town):
    world = ow.load(town)
    value = [np.int64(3), np.float32(0.5), np.bool_(True)]
    hen = world.spawn("hen", type="npc", at=(2, 2), props={"it": value[:]})
    world.memory["it"], hen.memory["it"] = value[:], value[:]
    fresh = ow.load(town)
    fresh.restore(world.snapshot())
    for table in (fresh.memory, fresh["hen"].memory, fresh["hen"].props):
        assert repr(table) == "{'it': [3, 0.5, True]}"
    assert fresh.state_hash() == world.state_hash()
    world.memory["it"] = np.float32("nan")
    with pytest.raises(ow.OverworldError, match="nan cannot be saved"):
        world.snapshot()


def test_a_call_may_hold_any_key_and_any_number(town):
    value = {1: -math.inf, (2, "a"): np.float32(0.5), None: np.int64(3)}
    assert repr(through_a_call(value, town)) == "{1: -inf, (2, 'a'): 0.5, None: 3}"


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (namedtuple("Spot", "x y")(1, 2), (1, 2)),
        (defaultdict(list, a=[1]), {"a": [1]}),
        (IntEnum("Mood", "CALM").CALM, 1),
        (type("Name", (str,), {})("ann"), "ann"),
        (np.array([1.5, 2.5]), [1.5, 2.5]),
        ({7}, [7]),
    ],
)
def test_another_class_comes_back_plain_with_a_warning(town, value, plain):
    with pytest.warns(ow.OverworldWarning, match=type(value).__name__):
        assert repr(through_a_call(value, town)) == repr(plain)


def test_a_memory_inside_another_is_warned_of(town):
    world = ow.load(town)
    world.player.memory["hp"], world.memory["hero"] = 3, world.player.memory
    with pytest.warns(ow.OverworldWarning, match="restored as two"):
        world.snapshot()


def test_a_value_that_holds_itself_is_refused(town):
    loop = []
    loop.append(loop)
    with pytest.raises(ow.OverworldError, match="cannot be saved"):
        through_a_call(loop, town)


def test_format_1_has_no_tags():
    save = json.loads(gzip.decompress((SAMPLES / "saved" / "format1.save").read_bytes()))
    lookalike = {"it": ["$tuple", ["$5"], {"memory": ["$list"]}]}
    save["state"]["memory"] = save["state"]["stage"]["actors"][0]["memory"] = lookalike
    save["spawned"][0]["props"] = lookalike
    save["state"]["flags"] = ["$rich"]
    world = ow.load(SAMPLES / "saved" / "yard.toml")
    world.restore(gzip.compress(json.dumps(save).encode()))
    assert world.memory == world.player.memory == world["hen"].props == lookalike
    assert list(world.flags) == ["$rich"]
