"""A grid that is mended after each change is the one that would be built anew."""

import numpy as np
import pytest

import overworld as ow
from overworld.core.geometry.ground import COVERED, WALL
from overworld.world.navigation.ground import Ground, Mover


def flooded(grid):
    """Each free node's region, as the first node of it."""
    found, levels = {}, grid.levels if len(grid.levels) else np.zeros(len(grid.free))
    for first in np.flatnonzero(grid.free).tolist():
        waiting = [] if first in found else [first]
        found.setdefault(first, first)
        for node in waiting:
            for other in (node - 1, node + 1, node - grid.width, node + grid.width):
                if grid.free[other] and other not in found and levels[node] == levels[other]:
                    found[other] = first
                    waiting.append(other)
    return found


@pytest.mark.parametrize(
    ("radius", "walls", "cliffs", "mud"),
    [(0.4, 0.36, 0, 0), (0.9, 0.1, 0, 0), (0.4, 0.2, 0.2, 0), (0.9, 0.1, 0.005, 0.02)],
)
@pytest.mark.parametrize("is_searched", [False, True])
def test_nodes_regions_and_jumps(radius, walls, cliffs, mud, is_searched):
    dice, mover = np.random.default_rng(1), Mover(radius, WALL | COVERED)
    terrain = ow.World(size=(135, 70))._sim.map.terrain
    terrain.cells[dice.random(terrain.cells.shape) < walls] = WALL
    terrain.heights[dice.random(terrain.cells.shape) < cliffs] = 2.0
    terrain.full_costs()[dice.random(terrain.cells.shape) < mud] = 0.5
    ground = Ground(terrain, lambda grid: is_searched)
    first = ground.grid(mover)
    before = first.free.copy(), np.array(first.graph.stops), np.array(first.regions.roots)
    for _ in range(40):
        for x, y in zip(dice.integers(0, 135, 2), dice.integers(58, 70, 2), strict=True):
            window = terrain.window((x, y, *dice.integers(1, 5, 2)))
            terrain.cells[window] ^= COVERED
            ground.bits_changed(window, COVERED)
        grid, fresh = ground.grid(mover), Ground(terrain).grid(mover)
        assert grid.equals(fresh)
        assert grid.graph == fresh.graph
    pairs = {(grid.region(node), region) for node, region in flooded(grid).items()}
    assert len(pairs) == len(dict(pairs)) == len({region for _, region in pairs}) > 1
    after = first.free, first.graph.stops, first.regions.roots
    assert all(map(np.array_equal, before, after)) == is_searched
