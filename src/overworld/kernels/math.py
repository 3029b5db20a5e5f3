"""Small shared functions. Most are the core's own, so that kernels and Python get the same bits."""

from overworld.core import rng
from overworld.core.geometry import trig
from overworld.kernels import layout as c
from overworld.kernels.arrays import IntTable
from overworld.kernels.loader import kernel

POSITIVE_SHIFT = float(1 << 32)
"""Makes every place positive, where truncating is rounding down, and quicker."""

unit_vector = kernel(trig.unit_vector)
length = kernel(inline=True)(trig.length)
_draw = kernel(inline=True)(rng.draw)


@kernel
def random(ints: IntTable, row: int) -> float:
    state, number = _draw(int(ints[c.RNG, row]))
    ints[c.RNG, row] = state
    return number


@kernel(inline=True)
def natural(index: int) -> int:
    """An index that is not negative, in a form that shows the compiler so. That spares each use
    of it a test for counting from the end, which is a third of a hot loop."""
    return int(index) & 0x7FFFFFFF


@kernel(entry=True)
def random_in_disc(ints: IntTable, row: int) -> tuple[float, float]:
    """Any point within 1 of the origin, with equal chance."""
    while True:
        x, y = random(ints, row) * 2.0 - 1.0, random(ints, row) * 2.0 - 1.0
        if x * x + y * y <= 1.0:
            return x, y
