"""Which entities are awake, and which of them get to decide this frame."""

import numpy as np

from overworld.core.geometry.units import XY
from overworld.kernels import activation, wakes
from overworld.kernels import layout as c
from overworld.kernels.arrays import Ints
from overworld.kernels.decisions import share_decisions
from overworld.kernels.movement import travel
from overworld.world.state.game import Game
from overworld.world.state.map import Map

_ALWAYS_SERVED = 16
_LEAST_VIEW = 1e-9


class Scheduler:
    def __init__(self, map_: Map) -> None:
        self._map, self._table, self._params = map_, map_.table, map_.params
        self.count = 0
        self.awake: Ints = np.zeros(0, np.int64)
        """Its first `count` rows are active this frame."""
        self.scratch: Ints = np.zeros(0, np.int64)
        self.candidates: Ints = np.zeros(0, np.int64)
        """The rows that may be awake. It is another array whenever they change."""
        self._shortlist: Ints = np.zeros(0, np.int64)
        self._served: Ints = np.zeros(0, np.int64)
        self._listed_around = (0.0, 0.0)
        self._set_lens()

    def begin_frame(self, frame: int) -> None:
        self._params[c.FRAME] = float(frame)

    def hold(self, game: Game) -> bool:
        """Tell the kernels what is holding the world. Returns whether anything is."""
        holds = c.BATTLE * (game.battle is not None) | c.PAUSE * game.paused
        holds |= c.CUTSCENE * game.cutscene
        if (game.scripts or game.talk) and self._map.level.settings.dialogue_pauses:
            holds |= c.MESSAGE * (game.talk is not None) | c.CUTSCENE * game.script_holds_player
        self._params[c.HOLDS] = float(holds)
        return holds != 0

    def aim_camera(self, camera: XY | None) -> None:
        """At a point, or else at the player."""
        floats = self._table.floats
        x, y = camera or (floats[c.X][c.PLAYER_ROW], floats[c.Y][c.PLAYER_ROW])
        self._params[c.CAMERA_X], self._params[c.CAMERA_Y] = x, y

    def exempt(self, row: int, value: bool) -> None:
        """An entity that a script directs runs wherever the camera is, and through dialogue."""
        self._table.set(row, c.SCRIPTED, value)
        self._table.rouse(row)

    def was_active(self, row: int) -> bool:
        """On the last frame."""
        return self._table.has(row, c.ACTIVE)

    def is_active(self, row: int) -> bool:
        """The same, but an object or a newcomer is put to the camera's test now."""
        ints, m = self._table.ints, self._map.arrays
        is_untried = ints[c.WAKE][row] & wakes.FRESH and ints[c.MOVED][row] < 0
        if is_untried or ints[c.TRAITS][row] & c.IS_OBJECT:
            return bool(activation.gate(m.floats, m.ints, m.params, row))
        return self.was_active(row)

    def activate(self) -> None:
        table, m = self._table, self._map.arrays
        if table.has_new_work or (self._params[c.GATED] and self._has_camera_left()):
            if len(self.awake) < table.capacity:
                lists = np.zeros((4, table.capacity), np.int64)
                self.awake, self.scratch, self._shortlist, self._served = lists
            listed = activation.shortlist(m.floats, m.ints, m.params, table.rows, self._shortlist)
            self.candidates, table.has_new_work = self._shortlist[:listed], False
            self._listed_around = self._params[c.CAMERA_X], self._params[c.CAMERA_Y]
        listed = len(self.candidates)
        self.count, kept = activation.activate(
            m.floats, m.ints, m.params, self._shortlist, listed, self.awake
        )
        if kept != listed:
            self.candidates = self._shortlist[:kept]

    def take_deciders(self) -> list[int]:
        """The rows that decide this frame, and as `~row` those that only take notice of a noise.
        The rest stay woken, and are first in a later one."""
        map_, rows = self._map, self.scratch
        waiting = travel.collect_wakes(
            map_.arrays, map_.programs.steps, self.awake, self.count, rows
        )
        if not waiting:
            return []
        if waiting > _ALWAYS_SERVED:
            m, woken, rows = map_.arrays, rows[:waiting], self._served
            waiting, next_decision = share_decisions(
                m.ints, m.params, woken, self.count, map_.next_decision, rows
            )
            self._move_line_on(int(next_decision), has_backlog=waiting < len(woken))
        served: list[int] = rows[:waiting].tolist()
        return served

    def _move_line_on(self, serial: int, *, has_backlog: bool) -> None:
        """A round ends at those who came during it, or a stream of them would make it endless."""
        map_ = self._map
        if not has_backlog:
            map_.lap_end = 0
        elif not map_.lap_end or serial < map_.next_decision:
            map_.lap_end = map_.next_serial
        elif serial > map_.lap_end:
            serial, map_.lap_end = 0, map_.next_serial
        map_.next_decision = serial

    def _has_camera_left(self) -> bool:
        (x, y), params = self._listed_around, self._params
        return bool(
            max(abs(params[c.CAMERA_X] - x), abs(params[c.CAMERA_Y] - y)) > activation.MARGIN
        )

    def _set_lens(self) -> None:
        settings, params, scale = self._map.level.settings, self._params, self._map.units.tile_size
        lens = settings.camera
        params[c.GATED] = float(settings.activation == "camera")
        width, height = (max(side / scale, _LEAST_VIEW) for side in lens.size)
        params[c.VIEW_WIDTH], params[c.VIEW_HEIGHT] = width, height
        params[c.VIEW_DEPTH], params[c.VIEW_TILT] = lens.depth / scale, lens.tilt
        params[c.ACTIVE_DEPTH], params[c.THINKING_DEPTH] = lens.active_depth, lens.thinking_depth
        params[c.IDLE_HALF_WIDTH] = lens.idle_half_width
        params[c.NEWBORN_FRAMES] = float(lens.newborn_frames)
