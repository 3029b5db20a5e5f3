"""What `world.arrays()` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, slots=True)
class Arrays:
    """A copy of one frame, with an item for each entity that exists, the player first.

    Each array holds what the handle's attribute of that name would give.
    """

    names: "NDArray[np.object_]"
    types: "NDArray[np.object_]"
    direction: "NDArray[np.object_]"
    pos: "NDArray[np.float64]"
    draw_pos: "NDArray[np.float64]"
    facing: "NDArray[np.float64]"
    velocity: "NDArray[np.float64]"
    """These four have a line of x and y for each entity."""
    z: "NDArray[np.float64]"
    hover: "NDArray[np.float64]"
    yaw: "NDArray[np.float64]"
    radius: "NDArray[np.float64]"
    moving: "NDArray[np.bool_]"
    grounded: "NDArray[np.bool_]"
    visible: "NDArray[np.bool_]"
    on: "NDArray[np.bool_]"

    def __len__(self) -> int:
        return len(self.names)
