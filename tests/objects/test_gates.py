"""Logic gates, and the blocks that they move."""

import itertools

import pytest

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import SWITCH, field


@covers("object", "ANDGate")
def test_a_gate_joins_flags_and_is_spent_by_its_event(record):
    world, gate = record("ANDGate", data=[-2, 5, -6])
    for five, six in itertools.product([False, True], repeat=2):
        world.flags["5"], world.flags["6"] = five, six
        world.step()
        assert gate.on == (five and not six)
    world, gate = record("ANDGate", others={"lever": object_line("Switch", SWITCH)}, data=[40, 1])
    world.hit("lever")
    assert [event.script for event in of_kind(run(world, 3), "script_started")] == ["40"]
    assert not gate.exists


def gate(name, condition):
    return {"name": name, "type": "logic_gate", "at": (9, 9), "on_when": condition}


def test_wiring_settles_in_one_frame_in_any_order():
    gates = [
        gate("a", "go"),
        gate("b", {"on": "a"}),
        gate("c", [{"on": "b"}, {"on": "a"}]),
        gate("never", [{"on": "a"}, {"not": {"on": "c"}}]),
    ]
    for order in itertools.permutations(gates):
        world = field(*order)
        world.flags["go"] = True
        assert [event.entity for event in of_kind(world.step(), "switched")] == ["a", "b", "c"]


def test_a_loop_of_gates_cannot_hang():
    world = field(gate("a", ["go", {"not": {"on": "b"}}]), gate("b", {"on": "a"}))
    world.flags["go"] = True
    assert all(0 < len(of_kind(world.step(), "switched")) <= 16 for _ in range(20))
    world.flags["go"] = False
    run(world, 2)
    assert (world["a"].on, world["b"].on, world.step()) == (False, False, [])


@covers("object", "ANDBlock")
def test_a_block_covers_a_tenth_of_the_way_each_frame(record):
    world, block = record("ANDBlock", data=[-2, 5], vectors=[(0, -6, 0), (0.1, 0, 0)])
    world.flags["5"] = True
    run(world, 10)
    assert block.z == pytest.approx(-6 * (1 - 0.9**10))
    run(world, 80)
    assert (block.z, block.is_busy) == (-6, False)
    world.flags["5"] = False
    run(world, 10)
    assert block.z == pytest.approx(-6 * 0.9**10)


def test_a_block_clears_the_way_and_starts_where_it_belongs():
    block = {"type": "sliding_block", "at": (5.5, 5.5), "on_when": "open", "slide": (0, 3)}
    world = field(block)
    assert not world.has_room((5.5, 5.5), 0.3)
    world.flags["open"] = True
    run(world, 70)
    assert world.find_path((4.5, 5.5), (6.5, 5.5)).length == 2
    assert field({**block, "on_when": True}).entities[0].pos == (5.5, 8.5)
