"""Edits to the ground: what is kept of them, and how much work each one is."""

import random

import pytest

import overworld as ow
from overworld.core.geometry.ground import PIT
from overworld.core.geometry.terrain import Terrain
from overworld.kernels import layout
from overworld.world.inspect import Inspector
from overworld.world.state import ground

EDITS = [{"kind": "water"}, {"kind": "pit"}, {"height": -1}]


@pytest.fixture
def work(monkeypatch):
    """Counts the cells that are measured and the pairs of edits that are compared."""
    done, by_block, hides = [], ground._by_block, ground._hides
    monkeypatch.setattr(ground, "_hides", lambda *pair: done.append(1) or hides(*pair))
    monkeypatch.setattr(
        ground, "_by_block", lambda how, cells: done.append(cells.size) or by_block(how, cells)
    )
    return done


@pytest.mark.parametrize("edit", EDITS, ids=str)
def test_an_edits_work_depends_on_neither_the_map_nor_earlier_edits(work, edit):
    costs = set()
    for side in (64, 512):
        world = ow.World(size=(side, side))
        for tile in range(200):
            work.clear()
            world.set_terrain((tile % 20 + 0.5, tile // 20 + 0.5), **edit)
            costs.add(sum(work))
        work.clear()
        world.restore(world.snapshot())
        # A new map is measured once, for its lowest cell and for its flatness.
        costs.add((sum(work) - 2 * side * side) / 200)
    assert len(costs) == 1


def test_the_measures_are_those_of_the_whole_map_after_any_edits():
    params, rng = [0.0] * layout.PARAM_COUNT, random.Random(1)
    edited, seen = ground.Ground(Terrain((70, 45)), params), set()
    rects = [(0, 0, 70, 45), (31, 31, 2, 2), (69, 44, 5, 5), (0, 32, 64, 1), (90, 90, 1, 1)]
    for _ in range(400):
        kind, height = rng.choice(["floor", "floor", "pit", None]), rng.choice([0, 0, -3, 2, None])
        edited.edit(ground.Edit(rng.choice(rects), kind, height))
        cells, heights = edited.terrain.cells, edited.terrain.heights
        expected = (not heights.any() and not (cells & PIT).any(), min(heights.min(), 0) - 8)
        assert (params[layout.FLAT], params[layout.LOWEST_Z]) == expected
        seen.add(expected)
    assert seen == {(True, -8), (False, -8), (False, -11)}

    again = ground.Ground(Terrain((70, 45)), params)
    for edit in edited.edits:
        again.edit(edit)
    assert (again.terrain.cells == cells).all()
    assert (again.terrain.heights == heights).all()
    assert len(edited.edits) <= 4 * len(rects)


def test_the_version_changes_when_the_ground_does():
    world = ow.World(size=(9, 9))
    inspector, saved = Inspector(world), world.snapshot()
    versions = [inspector.ground_version]
    for edit in EDITS:
        world.set_terrain((1.5, 1.5), **edit)
        versions.append(inspector.ground_version)
        world.set_terrain((1.5, 1.5), **edit)
        with pytest.raises(ow.OverworldError, match="no room"):
            world.set_terrain((0, 0, 9, 9), "wall")
        assert inspector.ground_version == versions[-1]
    assert len(set(versions)) == len(versions)
    world.restore(saved)
    assert inspector.ground_version == versions[0]
