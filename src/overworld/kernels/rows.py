"""Fills a row of the entity table."""

from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural


@kernel(entry=True)
def fill_row(
    floats: FloatTable, ints: IntTable, row: int, float_values: Floats, int_values: Ints
) -> None:
    row = natural(row)
    for column in range(len(float_values)):
        floats[column, row] = float_values[column]
    for column in range(len(int_values)):
        ints[column, row] = int_values[column]
