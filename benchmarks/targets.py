"""The cost of choosing targets, for two armies that fill the same field ever more densely."""

import argparse
import random
import time

import numpy as np

import overworld as ow
from overworld.kernels.perception import targets

SIDE = 100
FRAMES = 120


def microseconds(size, sight):
    """Of the kernel alone, with nobody yet sensing a target, which is when it has most to do."""
    rng, teams = random.Random(1), ("red", "blue")
    hunters = [
        {
            "type": "enemy",
            "at": (rng.uniform(1, SIDE - 1), rng.uniform(1, SIDE - 1)),
            "facing": rng.uniform(0, 360),
            "team": teams[n % 2],
            "mind": {"sight": sight, "hostile_to": teams[1 - n % 2]},
        }
        for n in range(size)
    ]
    sim = ow.World(size=(SIDE, SIDE), entities=hunters)._sim
    sim.scheduler.activate()
    awake, count, times = sim.scheduler.awake, sim.scheduler.count, []
    for frame in range(FRAMES):
        sim.scheduler.begin_frame(frame)
        began = time.thread_time()
        targets.pick_targets(sim.map.arrays, sim.neighbors.borrow(count), awake, count)
        times.append(time.thread_time() - began)
    return float(np.median(times)) * 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 4000])
    parser.add_argument("--sight", type=float, default=12)
    options = parser.parse_args()
    costs = [microseconds(size, options.sight) for size in options.sizes]
    for size, cost in zip(options.sizes, costs, strict=True):
        print(f"{size:>7,} hunters {cost:>9.0f} us a frame {cost / costs[0]:>6.1f} times the first")
