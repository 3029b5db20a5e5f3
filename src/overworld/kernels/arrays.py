"""The types of the arrays that kernels take. All are contiguous, in C order."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = Annotated[NDArray[np.bool_], "bool[:]"]
Floats = Annotated[NDArray[np.float64], "float64[:]"]
Ints = Annotated[NDArray[np.int64], "int64[:]"]
Int32s = Annotated[NDArray[np.int32], "int32[:]"]
FloatTable = Annotated[NDArray[np.float64], "float64[:, :]"]
IntTable = Annotated[NDArray[np.int64], "int64[:, :]"]
Cells = Annotated[NDArray[np.uint16], "uint16[:, :]"]


class MapArrays(NamedTuple):
    """One map, as most kernels take it."""

    floats: FloatTable
    ints: IntTable
    """The entity table, indexed [column, row]. See `layout`."""
    cells: Cells
    heights: FloatTable
    """The terrain, indexed [line, column]."""
    surface: Cells
    surface_heights: FloatTable
    """The same as walkers plan on it: where a bridge or the like lies, it is floor at its top."""
    boxes: Ints
    """The spatial index of objects."""
    scratch: Int32s
    """For one search at a time."""
    params: Floats
