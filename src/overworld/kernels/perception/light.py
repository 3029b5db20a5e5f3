"""Light. It is worked out only where someone looks, so a lamp that nobody is near costs nothing."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels.activation import is_in_current_room
from overworld.kernels.arrays import Floats, FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.spatial.boxes import update_box
from overworld.kernels.spatial.queries import cast_ray

EYE_LEVEL = 0.75
"""Of a body's height."""


@kernel(inline=True)
def eye_height(floats: FloatTable, row: int) -> float:
    return float(floats[c.Z, row] + floats[c.HEIGHT, row] * EYE_LEVEL)


@kernel(entry=True, inline=True)
def source_of(ints: IntTable, light: int) -> int:
    """The body at which a light shines, or NOBODY if it is dark."""
    source = ints[c.CARRIER, light] if ints[c.IS_CARRIED, light] else light
    if source == c.NOBODY or not ints[c.IS_ON, light]:
        return c.NOBODY
    return int(source) if ints[c.STATUS, light] & ints[c.STATUS, source] & c.EXISTS else c.NOBODY


@kernel
def _list_lights(m: MapArrays) -> None:
    count = 0
    for row in range(int(m.params[c.ROWS])):
        if m.floats[c.GLOW_REACH, row] > 0.0:
            source = source_of(m.ints, row)
            if source != c.NOBODY and is_in_current_room(m.ints, m.params, source):
                m.ints[c.LIGHTS, count] = row
                count += 1
    m.params[c.LIGHT_COUNT], m.params[c.LIGHTS_IN_PASS] = float(count), m.params[c.PASS]


@kernel(entry=True)
def light_at(m: MapArrays, x: float, y: float, z: float, ignored: int) -> float:
    """From 0 to 1. The box of `ignored` casts no shadow."""
    floats, ints, light = m.floats, m.ints, m.params[c.AMBIENT]
    if light >= 1.0:
        return 1.0
    if m.params[c.LIGHTS_IN_PASS] != m.params[c.PASS]:
        _list_lights(m)
    for slot in range(int(m.params[c.LIGHT_COUNT])):
        lamp = ints[c.LIGHTS, slot]
        source = ints[c.CARRIER, lamp] if ints[c.IS_CARRIED, lamp] else lamp
        from_x, from_y = floats[c.X, source], floats[c.Y, source]
        reach = floats[c.GLOW_REACH, lamp]
        if abs(x - from_x) >= reach or abs(y - from_y) >= reach:
            continue
        share, from_z = 1.0 - length(x - from_x, y - from_y) / reach, eye_height(floats, source)
        if share > 0.0:
            passed = source if ignored == c.NOBODY or ints[c.STATUS, source] & c.SOLID else ignored
            clear = cast_ray(m, from_x, from_y, from_z, x, y, z, WALL, c.OPAQUE, passed)[0]
            light += floats[c.GLOW, lamp] * share if clear == 1.0 else 0.0
    return min(light, 1.0)


@kernel(entry=True)
def light_on(m: MapArrays, row: int) -> float:
    floats, ints = m.floats, m.ints
    if m.params[c.AMBIENT] >= 1.0:
        return 1.0
    if ints[c.LIT_IN_PASS, row] != int(m.params[c.PASS]):
        light = light_at(m, floats[c.X, row], floats[c.Y, row], eye_height(floats, row), row)
        floats[c.LIT, row], ints[c.LIT_IN_PASS, row] = light, int(m.params[c.PASS])
    return float(floats[c.LIT, row])


@kernel(entry=True)
def light_grid(m: MapArrays, xs: Floats, ys: Floats, heights: FloatTable, out: FloatTable) -> None:
    """The light over the ground at every pair of coordinates, indexed [y, x]."""
    for line in range(len(ys)):
        for column in range(len(xs)):
            light = light_at(m, xs[column], ys[line], heights[line, column] + EYE_LEVEL, c.NOBODY)
            out[line, column] = light


@kernel(entry=True)
def carry_lights(m: MapArrays, rows: int) -> None:
    """Keep each lantern's own body with its carrier, for the game to draw."""
    floats, ints = m.floats, m.ints
    for row in range(rows):
        carrier = ints[c.CARRIER, row]
        if carrier != c.NOBODY and ints[c.STATUS, carrier] & ints[c.STATUS, row] & c.EXISTS:
            floats[c.LAST_X, row], floats[c.LAST_Y, row] = floats[c.X, row], floats[c.Y, row]
            floats[c.X, row], floats[c.Y, row] = floats[c.X, carrier], floats[c.Y, carrier]
            floats[c.LAST_Z, row], floats[c.Z, row] = floats[c.Z, row], floats[c.Z, carrier]
            ints[c.MOVED, row] = int(m.params[c.FRAME])
            update_box(m, row)
