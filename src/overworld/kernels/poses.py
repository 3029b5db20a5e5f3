"""What a renderer reads, for many bodies at once. The sums are those of `Entity`'s attributes."""

from typing import NamedTuple

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.activation import is_in_current_room
from overworld.kernels.arrays import Flags, Floats, FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.spatial.boxes import upright_bounds

STILL = 1e-6
RIGHT, LEFT, DOWN, UP = range(4)


class Lens(NamedTuple):
    """The game's units, and by how many seconds the picture trails the frame."""

    tile_size: float
    y_up: bool
    bottom: float
    behind: float


class Poses(NamedTuple):
    pos: FloatTable
    draw_pos: FloatTable
    facing: FloatTable
    velocity: FloatTable
    z: Floats
    hover: Floats
    yaw: Floats
    radius: Floats
    moving: Flags
    grounded: Flags
    visible: Flags
    on: Flags


@kernel(inline=True)
def _is_at_hand(ints: IntTable, params: Floats, row: int) -> bool:
    """Whether the room that the player is in lets a body be seen."""
    is_open = params[c.CURRENT_ROOM] == c.OUTDOORS and not ints[c.TRAITS, row] & c.HIDDEN_OUTSIDE
    return is_open or is_in_current_room(ints, params, row)


@kernel(inline=True)
def _last_step(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    x, y = floats[c.X, row], floats[c.Y, row]
    if ints[c.STATUS, row] & c.EXTERNAL:
        x, y = floats[c.NEXT_X, row], floats[c.NEXT_Y, row]
    return x - floats[c.LAST_X, row], y - floats[c.LAST_Y, row]


@kernel(entry=True)
def read_poses(m: MapArrays, lens: Lens, rows: Ints, out: Poses, directions: Ints) -> None:
    """`visible` takes no account of states."""
    floats, ints, scale, frame = m.floats, m.ints, lens.tile_size, int(m.params[c.FRAME])
    for slot in range(len(rows)):
        row = natural(rows[slot])
        status, has_moved = ints[c.STATUS, row], ints[c.MOVED, row] == frame
        x, y = floats[c.X, row], floats[c.Y, row]
        face_x, face_y = floats[c.FACE_X, row], floats[c.FACE_Y, row]
        dx, dy = _last_step(floats, ints, row) if has_moved else (0.0, 0.0)
        dx, dy = dx * (scale * FRAME_RATE), dy * (scale * FRAME_RATE)
        is_across = abs(face_x) >= abs(face_y) - STILL
        directions[slot] = RIGHT + int(face_x <= 0.0) if is_across else DOWN + int(face_y <= 0.0)
        if lens.y_up:
            y, face_y, dy = lens.bottom - y, 0.0 - face_y, 0.0 - dy
        x, y, behind = x * scale, y * scale, 0.0 if status & c.EXTERNAL else lens.behind
        out.pos[slot, 0], out.pos[slot, 1] = x, y
        out.draw_pos[slot, 0], out.draw_pos[slot, 1] = x - dx * behind, y - dy * behind
        out.facing[slot, 0], out.facing[slot, 1] = face_x, face_y
        out.velocity[slot, 0], out.velocity[slot, 1] = dx, dy
        out.z[slot], out.hover[slot] = floats[c.Z, row] * scale, floats[c.HOVER, row] * scale
        out.yaw[slot], out.radius[slot] = floats[c.YAW, row], floats[c.RADIUS, row] * scale
        wants = (floats[c.WANT_X, row] != 0.0) | (floats[c.WANT_Y, row] != 0.0)
        out.moving[slot] = (wants | (status & c.EXTERNAL != 0)) & (length(dx, dy) > STILL)
        out.grounded[slot], out.on[slot] = status & c.GROUNDED != 0, ints[c.IS_ON, row] != 0
        out.visible[slot] = _is_at_hand(ints, m.params, row)


@kernel(entry=True)
def list_in_view(
    m: MapArrays, left: float, top: float, right: float, bottom: float, found: Ints
) -> int:
    """List those at hand whose upright bounds meet a rectangle. `found` has a slot to a row."""
    floats, ints, count = m.floats, m.ints, 0
    for row in range(len(found)):
        x, y = floats[c.X, row], floats[c.Y, row]
        half_x, half_y = floats[c.HALF_X, row], floats[c.HALF_Y, row]
        if ints[c.TRAITS, row] & c.IS_OBJECT:
            x, y, half_x, half_y = upright_bounds(floats, row)
        is_there = max(left - x, x - right) <= half_x and max(top - y, y - bottom) <= half_y
        if is_there and ints[c.STATUS, row] & c.EXISTS and _is_at_hand(ints, m.params, row):
            found[count], count = row, count + 1
    return count
