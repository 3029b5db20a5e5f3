"""The types of the arrays that kernels take. All are contiguous, in C order."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

Reals = Annotated[NDArray[np.float64], "float64[:]"]
Wholes = Annotated[NDArray[np.int64], "int64[:]"]
Ints = Annotated[NDArray[np.int32], "int32[:]"]
RealTable = Annotated[NDArray[np.float64], "float64[:, :]"]
WholeTable = Annotated[NDArray[np.int64], "int64[:, :]"]
Cells = Annotated[NDArray[np.uint16], "uint16[:, :]"]
