"""Every workload on this overworld and on another, such as the last release, in turns.

Each version runs in a process of its own. A ratio over 1 means that this version is slower.
"""

import argparse
import gc
import importlib
import json
import random
import subprocess
import sys
import time
from itertools import cycle

import numpy as np
from crowd_scene import crowd_scene
from harness import TURN, positive, show, take_turn

SETTLE = 240
WORKLOADS = {
    "crowd 20": ("crowd.Crowd", 20),
    "crowd 1,000": ("crowd.Crowd", 1_000),
    "crowd 10,000": ("crowd.Crowd", 10_000),
    "crowd 100,000": ("crowd.Crowd", 100_000),
    "mixed 20": ("mixed.Mixed", 20),
    "mixed 10,000": ("mixed.Mixed", 10_000),
    "own wander": ("own_wander.OwnCrowd", 10_000),
    "alarm": ("alarm.Alarmed", 10_000),
    "dormant": ("dormant.Gated", 100_000),
    "idle objects": ("idle_objects.Furnished", 1_000),
    "chase": ("versus.Hunt", 1_000),
    "paths": ("versus.Paths", 10_000),
}


class Hunt:
    """The crowd, as guards who all smell the player from anywhere."""

    def __init__(self, scene):
        from chase import GUARD
        from crowd import Crowd

        self.step = Crowd(scene, GUARD).step


class Paths:
    """A step is one route across the crowd's map."""

    def __init__(self, scene):
        import overworld as ow

        dice = random.Random(scene.seed)
        self.world = ow.World(map="\n".join(scene.rows))
        self.ends = cycle([dice.sample(scene.homes, 2) for _ in range(TURN + 1)])

    def step(self):
        return self.world.find_path(*next(self.ends))


def serve(workload):
    """Build a workload, and then time one turn for each line of input."""
    path, size = WORKLOADS[workload]
    module, name = path.split(".")
    build = getattr(importlib.import_module(module), name)
    build(crowd_scene(2)).step()
    scene, began = crowd_scene(size), time.thread_time()
    side = build(scene)
    built = time.thread_time() - began
    for _ in range(SETTLE):
        side.step()
    gc.collect()
    print(built, flush=True)
    for _ in sys.stdin:
        print(json.dumps(list(take_turn(side.step, TURN, time.thread_time))), flush=True)


def compare(workload, other_python, frames):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    sides, builds, times = [], [], ([], [])
    # -E keeps PYTHONPATH from giving the other side this version.
    for python in ([sys.executable], [other_python, "-E"]):
        sides.append(subprocess.Popen([*python, __file__, "--serve", workload], **pipes))
        builds.append(float(sides[-1].stdout.readline()))
    for _ in range(0, frames, TURN):
        for side, seconds in zip(sides, times, strict=True):
            print(file=side.stdin, flush=True)
            seconds += json.loads(side.stdout.readline())
    for side in sides:
        side.communicate()
    ours, theirs = map(np.median, times)
    ratios = ours / theirs, np.mean(times[0]) / np.mean(times[1]), builds[0] / builds[1]
    return workload, f"{ours * 1000:.4f}", f"{theirs * 1000:.4f}", *(f"{r:.2f}" for r in ratios)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        sys.exit(serve(sys.argv[2]))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter with the other overworld, and psutil")
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=WORKLOADS, metavar="NAME")
    parser.add_argument("--frames", type=positive, default=600, help="frames timed on each side")
    options = parser.parse_args()
    show(("workload", "median ms", "the other's", "ratio", "of means", "of builds"))
    for workload in options.only:
        show(compare(workload, options.python, options.frames))
