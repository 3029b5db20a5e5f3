"""How long a new process takes to its first frame, beside one that only imports NumPy."""

import os
import statistics
import subprocess
import sys
import time

import psutil

FIRST_FRAME = """
import overworld as ow
world = ow.World(size=(20, 20))
world.spawn("guard", type="enemy", at=(3, 3), behavior="wander", mind={"sight": 8})
world.step()
"""
# It waits to be weighed.
READY = "\nprint(flush=True)\ninput()"
SIDES = {
    "import numpy": ("import numpy", {}),
    "first frame": (FIRST_FRAME, {}),
    "as Python": (FIRST_FRAME, {"OVERWORLD_JIT": "0"}),
}
RUNS = 15


def start(code, environment):
    """Seconds, and resident megabytes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", code + READY], env=os.environ | environment, **pipes
    ) as process:
        process.stdout.readline()
        seconds = time.perf_counter() - began
        resident = psutil.Process(process.pid).memory_info().rss
        process.communicate(b"\n")
    return seconds, resident / 1e6


if __name__ == "__main__":
    rounds = [{name: start(*side) for name, side in SIDES.items()} for _ in range(RUNS)]
    times = {name: statistics.median(each[name][0] for each in rounds) for name in SIDES}
    for name, seconds in times.items():
        ratio, megabytes = seconds / times["import numpy"], rounds[0][name][1]
        print(f"{name:>14}{seconds:8.3f} s{ratio:6.1f} times{megabytes:6.0f} MB")
