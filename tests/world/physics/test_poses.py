"""`arrays` and `in_view` say what the handles say."""

import dataclasses

import numpy as np
import pytest

import overworld as ow
from overworld.core.vocabulary.states import STATES

from support import fair

ATTRIBUTES = {"names": "name", "types": "type"}
UNITS = [{}, {"tile_size": 16, "y_up": True}]


def existing(world):
    return [entity for entity in (world.player, *world.entities) if entity.exists]


def assert_as_handles(world):
    view = world.arrays()
    assert len(view) == len(existing(world))
    for field in dataclasses.fields(view):
        wanted = [getattr(it, ATTRIBUTES.get(field.name, field.name)) for it in existing(world)]
        assert getattr(view, field.name).tolist() == np.array(wanted).tolist(), field.name
    assert set(world.in_view((-1e4, -1e4, 2e4, 2e4))) == {
        it for it in existing(world) if it.visible
    }


@pytest.mark.parametrize("units", UNITS)
def test_every_array_holds_what_the_handles_give(units):
    world = ow.load(fair.LEVEL, seed=3, **units)
    for frame in range(240):
        if frame < 200:
            world.advance(0.021, (1, 0.5))
        else:
            world.player.moved_to(np.add(world.player.pos, (-0.01, 0.02)))
            world.advance(0.021)
        if frame % 12 == 0:
            assert_as_handles(world)


def test_they_follow_spawns_removals_and_restores():
    world = ow.World(size=(40, 40))
    assert world.arrays().names.tolist() == ["player"]
    bats = world.spawn_many(
        "bat", [(x + 0.5, y + 0.5) for x in range(10) for y in range(10)], type="npc"
    )
    save = world.snapshot()
    for bat in bats[:90]:
        world.remove(bat)
    assert_as_handles(world)
    world.step()  # The table is closed up.
    world.spawn("mat", type="pressure_plate", at=world.player.pos)
    world.step()
    assert_as_handles(world)
    world.restore(save)
    assert_as_handles(world)


def test_states_and_rooms_hide_as_they_do_for_a_handle():
    world = ow.World(size=(40, 4))
    for x, state in enumerate(set(STATES) - {"dead"}):
        world.spawn(state, type="npc", at=(x + 0.5, 0.5)).set_state(state)
    world.spawn("seen", type="npc", at=(1.5, 2.5), inside="hut")
    world.spawn("unseen", type="npc", at=(2.5, 2.5), inside="hut", hidden_outside=True)
    world.spawn("absent", type="npc", at=(3.5, 2.5), exists_when="never")
    view = world.arrays()
    assert set(view.names[~view.visible]) == {"hidden", "unseen"}
    assert_as_handles(world)
    world.inside = "hut"
    assert {it.name for it in world.in_view((0, 0, 40, 4))} == {"player", "seen", "unseen"}
    assert_as_handles(world)


def test_the_arrays_are_a_copy():
    world = ow.World(size=(9, 9), player={"at": (1.5, 1.5)})
    view, before = world.arrays(), world.state_hash()
    view.names[0], view.z[0] = "other", 5
    assert (world.state_hash(), world.arrays().names[0]) == (before, "player")
    world.step((1, 0))
    assert view.pos.tolist() == [[1.5, 1.5]]


@pytest.mark.parametrize(("y_up", "order"), [(False, "bac"), (True, "cab")])
def test_in_view_goes_down_the_screen_and_takes_in_what_reaches_the_rectangle(y_up, order):
    world = ow.World(size=(320, 320), tile_size=16, y_up=y_up, player={"at": (300, 300)})
    world.spawn("a", type="npc", at=(96, 120), radius=5)
    world.spawn("b", type="npc", at=(120, 110))
    world.spawn("c", type="prop", at=(120, 170), size=(50, 4), yaw=90)
    world.spawn("short", type="npc", at=(94, 140), radius=5)
    world.spawn("level", type="prop", at=(140, 170), size=(50, 4))
    assert "".join(it.name for it in world.in_view((100, 100, 50, 50))) == order
