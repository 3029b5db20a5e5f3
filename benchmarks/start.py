"""How long a new process takes to its first frame, beside one that only imports Numba."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

FIRST_FRAME = """
import overworld as ow
world = ow.World(size=(20, 20))
world.spawn("guard", type="enemy", at=(3, 3), behavior="wander", mind={"sight": 8})
world.step()
"""
RUNS = 7


def seconds(code, **environment):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], env=os.environ | environment, check=True)
    return time.perf_counter() - began


def usual(code, **environment):
    return statistics.median(seconds(code, **environment) for _ in range(RUNS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        figures = {
            "import numba": usual("import numba"),
            "cold cache": seconds(FIRST_FRAME, OVERWORLD_CACHE=cache),
            "warm cache": usual(FIRST_FRAME, OVERWORLD_CACHE=cache),
            "JIT off": usual(FIRST_FRAME, OVERWORLD_JIT="0"),
        }
    for name, figure in figures.items():
        print(f"{name:>14}{figure:8.2f} s{figure / figures['import numba']:8.1f}")
