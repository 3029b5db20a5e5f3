"""Runs one workload on overworld and on its peers, in turns, and prints how they compare.

A side is a class that is built from a scene and has `step()`, which runs one frame. A workload is
a function from a size to a scene, and its sides by name. The first side is the one compared with.
"""

import argparse
import gc
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import psutil

CLOCKS = {"cpu": time.thread_time, "wall": time.perf_counter}
TURN = 30
"""Frames that a side runs before the next has its turn."""
FEWEST_TO_WEIGH = 10_000
"""With fewer NPCs, a process's growth says more about the allocator than about them."""


@dataclass
class Result:
    build_seconds: float
    grown_bytes: int
    frame_seconds: list[float] = field(default_factory=list)


def resident_bytes():
    gc.collect()
    return psutil.Process().memory_info().rss


def prepare(build, scene, settle, clock):
    before, began = resident_bytes(), clock()
    side = build(scene)
    built = clock()
    for _ in range(settle):
        side.step()
    return side, Result(built - began, resident_bytes() - before)


def take_turn(step, frames, clock):
    # Untimed, as the other side has just emptied the processor's caches.
    step()
    for _ in range(frames):
        began = clock()
        step()
        yield clock() - began


def measure(scene_of, sides, size, *, frames, settle, clock):
    """Each side's result, by name."""
    # Imports and compiled code are no part of a scene's time or memory.
    for build in sides.values():
        build(scene_of(1)).step()
    scene, running, results = scene_of(size), {}, {}
    # Peers go first, so that they cannot live in memory that overworld's loader has freed.
    for name in reversed(sides):
        gc.freeze()  # No side pays for the collector's visits to what was built before it.
        running[name], results[name] = prepare(sides[name], scene, settle, clock)
    for done in range(0, frames, TURN):
        for name, side in running.items():
            results[name].frame_seconds.extend(
                take_turn(side.step, min(TURN, frames - done), clock)
            )
    return {name: results[name] for name in sides}


def rows(size, results):
    medians = [np.median(result.frame_seconds) for result in results.values()]
    for (name, result), median in zip(results.items(), medians, strict=True):
        yield (
            f"{size:,}",
            name,
            f"{median * 1000:.4f}",
            f"{np.percentile(result.frame_seconds, 99) * 1000:.4f}",
            f"{median / medians[0]:.2f}",
            f"{result.build_seconds:.3f}",
            f"{result.grown_bytes / size:,.0f}" if size >= FEWEST_TO_WEIGH else "-",
        )


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def show(row):
    print("".join(f"{cell:>14}" for cell in row), flush=True)


def main(description, scene_of, sides, sizes):
    """The command line of a workload."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--sizes", type=positive, nargs="+", default=sizes, help="numbers of NPCs")
    parser.add_argument("--frames", type=positive, default=600, help="frames timed on each side")
    parser.add_argument("--settle", type=positive, default=240, help="frames run before timing")
    parser.add_argument("--clock", choices=CLOCKS, default="cpu", help="what is timed")
    options = parser.parse_args()
    timing = {"frames": options.frames, "settle": options.settle, "clock": CLOCKS[options.clock]}
    show(("NPCs", "side", "median ms", "99th ms", "ratio", "build s", "bytes each"))
    for size in options.sizes:
        # A fresh process, whose growth is then this size's memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            results = process.submit(measure, scene_of, sides, size, **timing).result()
        for row in rows(size, results):
            show(row)
