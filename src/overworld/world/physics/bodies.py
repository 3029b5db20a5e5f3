"""Reads and changes each body's pose and motion."""

from overworld.core import limits, rng
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.vocabulary.states import State, StateRule, states_that
from overworld.kernels import layout as c
from overworld.kernels.math import random_in_disc
from overworld.kernels.movement.turning import frames_to_turn
from overworld.world.state.map import Map
from overworld.world.state.records import XYZ

_LONGEST_NUDGE = limits.SPEED / FRAME_RATE
_HELPLESS = c.STUNNED | c.DYING
_STATES_OF_STATUS = {
    c.STUNNED: states_that(StateRule.STUNS),
    c.TRAPPED: states_that(StateRule.TRAPS),
    c.DYING: frozenset({"dead"}),
    c.UNSEEN: states_that(StateRule.CONCEALS),
    c.CALMING: states_that(StateRule.CALMS),
    c.SHIELDED: states_that(StateRule.SHIELDS),
    c.ASLEEP: states_that(StateRule.BLINDS),
    c.FLYING: states_that(StateRule.FLIES),
}


class Bodies:
    """By row. To move a body to another place, see `Placement`."""

    def __init__(self, map_: Map) -> None:
        self._map, self._table, self._params = map_, map_.table, map_.params
        self._floats, self._ints = map_.table.floats, map_.table.ints

    def position(self, row: int) -> XY:
        return self._floats[c.X][row], self._floats[c.Y][row]

    def z(self, row: int) -> float:
        z: float = self._floats[c.Z][row]
        return z

    def facing(self, row: int) -> XY:
        return self._floats[c.FACE_X][row], self._floats[c.FACE_Y][row]

    def yaw(self, row: int) -> float:
        return float(self._floats[c.YAW][row])

    def radius(self, row: int) -> float:
        radius: float = self._floats[c.RADIUS][row]
        return radius

    def height(self, row: int) -> float:
        return float(self._floats[c.HEIGHT][row])

    def stopped_by(self, row: int) -> int:
        """The terrain bits that it cannot cross."""
        return int(self._ints[c.STOPPED_BY][row])

    def support(self, row: int) -> int:
        """The row of the object that it stands on."""
        return int(self._ints[c.SUPPORT][row])

    def age(self, row: int) -> int:
        return int(self._params[c.FRAME] - self._ints[c.BORN][row])

    def is_solid(self, row: int) -> bool:
        return bool(self._ints[c.STATUS][row] & c.SOLID)

    def is_grounded(self, row: int) -> bool:
        return bool(self._ints[c.STATUS][row] & c.GROUNDED)

    def is_on_terrain(self, row: int) -> bool:
        """Whether it is neither in the air, on an object, nor hovering."""
        is_down = self._ints[c.STATUS][row] & c.GROUNDED and not self._floats[c.HOVER][row]
        return bool(is_down and self._ints[c.SUPPORT][row] == c.NOBODY)

    def is_external(self, row: int) -> bool:
        return bool(self._ints[c.STATUS][row] & c.EXTERNAL)

    def last_step(self, row: int) -> XY:
        """How far it moved in the last frame, being carried included."""
        floats = self._floats
        if self._ints[c.MOVED][row] != self._params[c.FRAME]:
            return 0.0, 0.0
        x, y = (c.NEXT_X, c.NEXT_Y) if self._ints[c.STATUS][row] & c.EXTERNAL else (c.X, c.Y)
        return floats[x][row] - floats[c.LAST_X][row], floats[y][row] - floats[c.LAST_Y][row]

    def last_z(self, row: int) -> float:
        """Its height before the last frame."""
        has_moved = self._ints[c.MOVED][row] == self._params[c.FRAME]
        return float(self._floats[c.LAST_Z if has_moved else c.Z][row])

    def wanted_velocity(self, row: int) -> XY:
        ints, floats, wanted = self._ints, self._floats, (0.0, 0.0)
        if ints[c.MOVED][row] == self._params[c.FRAME]:
            wanted = floats[c.WANT_X][row], floats[c.WANT_Y][row]
        if not any(wanted) and ints[c.MODE][row] == c.DRIVEN and ints[c.TRAITS][row] & c.ON_GRID:
            # A step that is barred is never begun, so only the input shows it.
            return floats[c.WAY_X][row], floats[c.WAY_Y][row]
        return wanted

    def audible_step(self, row: int) -> float:
        """How far it walked on the ground this frame. Being carried or pushed makes no sound."""
        status = self._ints[c.STATUS][row]
        if status & (c.GROUNDED | c.UNSEEN | c.FLYING) != c.GROUNDED:
            return 0.0
        floats = self._floats
        step = length(
            floats[c.X][row] - floats[c.LAST_X][row], floats[c.Y][row] - floats[c.LAST_Y][row]
        )
        if not step or self._ints[c.MOVED][row] != self._params[c.FRAME]:
            return 0.0
        wanted = length(floats[c.WANT_X][row], floats[c.WANT_Y][row]) / FRAME_RATE
        return step if status & c.EXTERNAL else min(step, wanted)

    def set_facing(self, row: int, facing: XY) -> None:
        self._floats[c.FACE_X][row], self._floats[c.FACE_Y][row] = facing
        self._stop_turning(row)

    def turn_to(self, row: int, facing: XY) -> None:
        """Have a character come round to a facing, at its `turn_speed`."""
        if self._ints[c.TRAITS][row] & c.TURNS_SLOWLY and facing != self.facing(row):
            self._floats[c.AIM_X][row], self._floats[c.AIM_Y][row] = facing
            self._table.disturb(row)
        else:
            self.set_facing(row, facing)

    def frames_to_turn(self, row: int) -> int:
        """How long the turn that it is making will take."""
        if not self._ints[c.TRAITS][row] & c.TURNS_SLOWLY:
            return 0
        return frames_to_turn(self._map.arrays.floats, self._map.arrays.ints, row)

    def look_at(self, row: int, point: XY, *, away: bool = False, at_once: bool = False) -> None:
        """Turn a character to a point, unless it never turns."""
        floats = self._floats
        x, y = floats[c.X][row], floats[c.Y][row]
        dx, dy = (x - point[0], y - point[1]) if away else (point[0] - x, point[1] - y)
        span = length(dx, dy)
        if span and not self._ints[c.TRAITS][row] & (c.IS_OBJECT | c.FIXED_FACING):
            (self.set_facing if at_once else self.turn_to)(row, (dx / span, dy / span))

    def set_external(self, row: int, value: bool) -> None:
        """Hand its position over to the game, or take it back."""
        if value and not self.is_external(row):
            self._floats[c.NEXT_X][row], self._floats[c.NEXT_Y][row] = self.position(row)
            self._floats[c.PACE][row] = 0.0
        self._table.set(row, c.EXTERNAL, value)

    def moved_to(self, row: int, point: XY) -> None:
        """The game has walked an external body to a point."""
        self.look_at(row, point)
        self._floats[c.X][row], self._floats[c.Y][row] = point
        self._map.has_stirred = True
        self._table.rouse(row)

    def jump(self, row: int, speed: float) -> None:
        self._floats[c.RISE][row] = speed
        self._table.disturb(row, c.UNCARRIED | c.GROUNDED)

    def nudge(self, row: int, step: XYZ) -> None:
        for column, part in zip((c.NUDGE_X, c.NUDGE_Y, c.NUDGE_Z), step, strict=True):
            total = self._floats[column][row] + part
            self._floats[column][row] = min(max(total, -_LONGEST_NUDGE), _LONGEST_NUDGE)
        # A loose object at rest is only looked at again once it is off the ground.
        is_object = self._ints[c.TRAITS][row] & c.IS_OBJECT
        self._table.disturb(row, c.UNCARRIED | (c.GROUNDED if is_object else 0))

    def tether_length(self, row: int) -> float:
        return float(self._floats[c.TETHER][row])

    def tether(self, row: int, anchor: XY, within: float | None) -> None:
        """Let it go no farther than this from a point."""
        floats = self._floats
        floats[c.TETHER][row] = c.FAR if within is None else within
        floats[c.TETHER_X][row], floats[c.TETHER_Y][row] = anchor
        self._table.set(row, c.TETHERED, within is not None)

    def leash(self, row: int, anchor: XY, within: float | None) -> None:
        """A tether that wakes the entity when it is held back."""
        self.tether(row, anchor, within)
        self._table.set(row, c.LEASHED, within is not None)

    def untether(self, row: int) -> None:
        self._floats[c.TETHER][row] = c.FAR
        self._ints[c.STATUS][row] &= ~(c.LEASHED | c.TETHERED)

    def hover(self, row: int) -> float:
        return float(self._floats[c.HOVER][row])

    def set_hover(self, row: int, height: float) -> None:
        self._floats[c.HOVER][row] = height

    def cooldown(self, row: int) -> int:
        return int(self._ints[c.COOLDOWN][row])

    def set_cooldown(self, row: int, frames: int) -> None:
        self._ints[c.COOLDOWN][row] = frames
        self._table.set(row, c.COOLING, frames > 0)

    def apply_states(self, row: int, states: frozenset[State]) -> None:
        """Tell the kernels of an entity's status effects."""
        was_able = not self._table.has(row, _HELPLESS)
        for status, causes in _STATES_OF_STATUS.items():
            self._table.set(row, status, not causes.isdisjoint(states))
        if was_able and self._table.has(row, _HELPLESS):
            self._stop_turning(row)
        self._table.rouse(row)

    def random(self, row: int) -> float:
        """The next number of an entity's own stream, from 0 up to 1."""
        states = self._ints[c.RNG]
        states[row], share = rng.draw(states[row])
        return share

    def random_in_disc(self, row: int) -> XY:
        return random_in_disc(self._map.arrays.ints, row)

    def _stop_turning(self, row: int) -> None:
        self._floats[c.AIM_X][row] = self._floats[c.AIM_Y][row] = 0.0
