"""Puts a body at a point, on whatever is under it."""

from overworld.core.geometry.ground import ANY_KIND, UPRIGHT
from overworld.kernels import layout as c
from overworld.kernels.arrays import Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.movement.sliding import ground_support
from overworld.kernels.spatial.boxes import gather_boxes
from overworld.kernels.spatial.cells import sweep_is_clear
from overworld.kernels.spatial.queries import in_cells

_UNDONE = c.GROUNDED | c.COASTS | c.ALONE | c.UNCARRIED | c.MAKING_WAY | c.SETTLED
_SPECIAL = c.IS_OBJECT | c.PINNED | c.ON_GRID | c.FLOATS


@kernel(entry=True)
def support_at(m: MapArrays, row: int, x: float, y: float, z: float) -> tuple[float, int]:
    """What a body at about height z would stand on: its height, and its box if it is one."""
    level, radius = ground_support(m, 0, row, x, y, z)[0], m.floats[c.RADIUS, row]
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    nearby = gather_boxes(m.floats, m.ints, m.boxes, left, top, right, bottom, False)
    return ground_support(m, nearby, row, x, y, max(z, level))


@kernel(entry=True)
def set_down(m: MapArrays, row: int, x: float, y: float, z: float, keeps_z: bool) -> None:
    """With `keeps_z`, a body that is over its support stays in the air. A fixture always does."""
    floats, ints = m.floats, m.ints
    status, support = ints[c.STATUS, row] & ~_UNDONE, c.NOBODY
    if ints[c.TRAITS, row] & (c.IS_OBJECT | c.LOOSE) != c.IS_OBJECT:
        level, box = support_at(m, row, x, y, z)
        if level > m.params[c.LOWEST_Z] + floats[c.GROUND_Z, row] and (not keeps_z or z <= level):
            z, support, status = level, box, status | c.GROUNDED
    floats[c.X, row], floats[c.LAST_X, row], floats[c.NEXT_X, row] = x, x, x
    floats[c.Y, row], floats[c.LAST_Y, row], floats[c.NEXT_Y, row] = y, y, y
    floats[c.Z, row], floats[c.LAST_Z, row], floats[c.RISE, row] = z, z, 0.0
    ints[c.STATUS, row], ints[c.SUPPORT, row] = status, support


@kernel
def _fits(m: MapArrays, row: int, x: float, y: float, kinds: int) -> bool:
    """Whether a body there is clear of those kinds of ground that stop it."""
    mask, outside = m.ints[c.STOPPED_BY, row] & kinds, int(m.params[c.OUTSIDE])
    cell_x, cell_y = in_cells(m.params, x, y)
    reach = m.floats[c.RADIUS, row] * m.params[c.CELLS_PER_TILE]
    return sweep_is_clear(m.cells, outside, mask, cell_x, cell_y, cell_x, cell_y, reach)


@kernel(entry=True)
def list_in_walls(m: MapArrays, found: Ints) -> int:
    """List the existing bodies that overlap one. `found` has a slot to a row."""
    count = 0
    for row in range(len(found)):
        x, y = m.floats[c.X, row], m.floats[c.Y, row]
        if m.ints[c.STATUS, row] & c.EXISTS and not _fits(m, row, x, y, UPRIGHT):
            found[count], count = row, count + 1
    return count


@kernel(entry=True)
def appear_on_floor(m: MapArrays, row: int, x: float, y: float) -> bool:
    """The usual way to appear: an idle walker that fits, and that no index or route has to know
    of. For any other it does nothing, and returns False."""
    floats, ints, params = m.floats, m.ints, m.params
    if ints[c.TRAITS, row] & _SPECIAL or ints[c.MODE, row] != c.IDLE:
        return False
    if not _fits(m, row, x, y, ANY_KIND):
        return False
    set_down(m, row, x, y, floats[c.Z, row], False)
    ints[c.STATUS, row] |= c.EXISTS
    ints[c.BORN, row], ints[c.ROUTE, row] = int(params[c.FRAME]), c.UNPLANNED
    params[c.WIDEST_RADIUS] = max(params[c.WIDEST_RADIUS], floats[c.RADIUS, row])
    return True
