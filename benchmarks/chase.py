"""A thousand guards hunt a running player through a Moving AI map, timed frame by frame."""

import argparse
import math
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np
from harness import positive, show

import overworld as ow

GUARD = {"type": "enemy", "speed": 4, "mind": {"sight": 12, "hearing": 6, "smell": 1000}}
"""Its nose covers the map, so that every guard is in the chase on every frame."""
_AT_CORNER = 0.1


class Chase:
    def __init__(self, path, guards, seed=1):
        self.world, self._dice = ow.load(path, seed=seed), random.Random(seed)
        rows = Path(path).read_text().split("map\n", 1)[1].split()
        self._floor = np.argwhere(np.array([list(row) for row in rows]).T == ".") + 0.5
        self.world.player.pos = self._anywhere()
        self.guards = [self.world.spawn("guard", at=self._place(), **GUARD) for _ in range(guards)]
        self._corners = []

    def stick(self):
        """The player runs from one random place to the next."""
        here = self.world.player.pos
        while not self._corners or math.dist(here, self._corners[0]) < _AT_CORNER:
            self._corners = self._corners[1:] or self.world.find_path(here, self._place()).points
        (x, y), gap = self._corners[0], math.dist(here, self._corners[0])
        return (x - here[0]) / gap, (y - here[1]) / gap

    def _anywhere(self):
        return tuple(self._floor[self._dice.randrange(len(self._floor))].tolist())

    def _place(self):
        """Somewhere with a way to the player."""
        while True:
            place = self._anywhere()
            if self.world.find_path(place, self.world.player.pos).found:
                return place


def measure(path, guards, frames, seed):
    """Every frame counts, from the first, on which all of them notice the player at once."""
    chase, seconds, events, moving = Chase(path, guards, seed), [], Counter(), []
    for frame in range(frames):
        stick, began = chase.stick(), time.thread_time()
        happened = chase.world.step(stick)
        seconds.append(time.thread_time() - began)
        events.update(event.kind for event in happened)
        if frame % 60 == 59:
            moving.append(np.mean([guard.moving for guard in chase.guards]))
    times = (f"{value * 1000:.2f}" for value in np.percentile(seconds, (50, 99, 100)))
    return Path(path).stem, seed, *times, f"{np.mean(moving or 0):.0%}", events["attacked"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", help="Moving AI .map files")
    parser.add_argument("--guards", type=positive, default=1000)
    parser.add_argument("--frames", type=positive, default=3600)
    parser.add_argument("--seeds", type=positive, default=3)
    options = parser.parse_args()
    show(("map", "seed", "median ms", "99th ms", "worst ms", "moving", "attacks"))
    for path in options.maps:
        for seed in range(options.seeds):
            show(measure(path, options.guards, options.frames, seed))
