"""Each character's senses and team, as the kernels run them. Lengths are tiles."""

import numpy as np
from numpy.typing import NDArray

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core.entity import EntityDef, Gate
from overworld.core.errors import input_error
from overworld.core.geometry.units import XY, frames_in
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Ints
from overworld.kernels.perception import senses, sight, suspicion, targets
from overworld.minds.mind import Mind
from overworld.world.ai.lighting import Lighting
from overworld.world.physics.neighbors import Neighbors
from overworld.world.physics.shapes import unit_vector
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

_TOUCH_GAP = 0.05
_STRAIGHT_UP = 90.0
_SUSPICION_IN = {"caution": 0.5, "search": 0.5, "found": 1.0, "battle": 1.0}


class Senses:
    def __init__(self, map_: Map, neighbors: Neighbors, lighting: Lighting) -> None:
        self._lighting = lighting
        self._map, self._table, self._neighbors = map_, map_.table, neighbors
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._team_bits: dict[str, int] = {}
        self._hunted = 0
        self._manned = 0
        """The teams that have a member besides the player."""

    def configure(self, actor: Actor) -> None:
        """Fill in the columns that follow from a definition."""
        walker, row, floats = actor.definition, actor.row, self._floats
        if isinstance(walker, Gate) and (teams := _teams_of(walker)):
            self._make_room_for(teams)
            self._ints[c.ADMITS][row] = sum(set(map(self._team_bit, teams)))
        if not isinstance(walker, Walker):
            return
        self._enroll(row, _teams_of(walker))
        if not isinstance(walker, Character):
            return
        scale, radii = self._map.units.tile_size, floats[c.RADIUS]
        if walker.near is not None:
            floats[c.NEAR_RANGE][row] = walker.near_range / scale
        if walker.on_touch or walker.reacts_to_touch:
            touching = radii[row] + radii[c.PLAYER_ROW] + _TOUCH_GAP
            given = walker.touch_range
            floats[c.TOUCH_RANGE][row] = touching if given is None else given / scale
        if walker.mind is not None:
            self._configure_mind(walker.mind, row)
        ranges = (c.NEAR_RANGE, c.TOUCH_RANGE, c.SIGHT, c.SMELL)
        floats[c.REACH][row] = max(floats[column][row] for column in ranges)
        traits = self._ints[c.TRAITS]
        if floats[c.TOUCH_RANGE][row] and (traits[row] | traits[c.PLAYER_ROW]) & c.ON_GRID:
            floats[c.REACH][row] = max(floats[c.REACH][row], senses.PRESSING_RANGE)

    def update(self, awake: Ints, count: int) -> None:
        self._lighting.look_anew()
        # Where only the player is hunted, as in most games, there is no target to choose.
        if self._hunted & self._manned:
            targets.pick_targets(self._map.arrays, self._neighbors.borrow(count), awake, count)
        senses.sense(self._map.arrays, awake, count)

    def hunts(self, row: int, other: int) -> bool:
        return bool(self._ints[c.HOSTILE][row] & self._ints[c.TEAM][other])

    def target_of(self, row: int) -> Actor | None:
        return self._map.actor_at(self._ints[c.TARGET][row])

    def sense_of_target(self, row: int) -> str | None:
        """`saw` or `smelled`, if it senses its target just now."""
        sensed = self._ints[c.SENSED][row]
        return "saw" if sensed & c.SEES else "smelled" if sensed & c.SMELLS else None

    def nearness_to_player(self, row: int) -> tuple[bool, bool]:
        """Whether the player is in range, and whether in touch."""
        sensed = self._ints[c.SENSED][row]
        return bool(sensed & c.IN_RANGE), bool(sensed & c.TOUCHING)

    def last_known(self, row: int) -> XY:
        return self._floats[c.KNOWN_X][row], self._floats[c.KNOWN_Y][row]

    def hint(self, row: int) -> XY:
        """Where the last noise that it heard was, or where it was called to."""
        return self._floats[c.HINT_X][row], self._floats[c.HINT_Y][row]

    def sight_test(self, row: int, other: int) -> int:
        """`sight.IN_VIEW`, or the first reason why not."""
        self._lighting.look_anew()
        return sight.sight_test(self._map.arrays, row, other)

    def can_feel(self, row: int, other: int) -> bool:
        self._lighting.look_anew()
        return senses.can_feel(self._map.arrays, row, other)

    def is_glimpsing(self, row: int) -> bool:
        return bool(self._ints[c.SENSED][row] & c.GLIMPSES)

    def suspicion(self, actor: Actor) -> float:
        """With no `notice_time` none is kept, and it follows from the alert state."""
        if self._floats[c.NOTICE_RATE][actor.row]:
            return 0.0 if "dead" in actor.states else float(self._floats[c.SUSPICION][actor.row])
        return _SUSPICION_IN.get(actor.awareness.alert, 0.0) if actor.awareness else 0.0

    def suspicion_factors(self, row: int, other: int) -> tuple[float, float, float, float, float]:
        self._lighting.look_anew()
        return suspicion.factors(self._map.arrays, row, other)

    def wary_frames_left(self, row: int) -> int:
        since: int = self._ints[c.SINCE_SEEN][row]
        return since and max(int(self._ints[c.WARY_FRAMES][row]) - since, 0)

    def startle(self, row: int, *, is_alarm: bool) -> None:
        m, least = self._map.arrays, 1.0 if is_alarm else suspicion.CAUTIOUS
        suspicion.startle(m.floats, m.ints, row, least, is_alarm)

    def uncover(self, row: int, spot: int, inside: list[int]) -> None:
        """A mind looks into a hiding spot, and finds any foe among those in it."""
        self._ints[c.OPEN_SPOT][row] = spot
        foes = (it for it in inside if not self._table.has(it, c.UNSEEN | c.DYING))
        if (foe := next((it for it in foes if self.hunts(row, it)), None)) is not None:
            self._ints[c.TARGET][row] = foe
            self._ints[c.SENSED][row] |= c.SEES
            for known, axis in ((c.KNOWN_X, c.X), (c.KNOWN_Y, c.Y)):
                self._floats[known][row] = self._floats[axis][foe]
            self.startle(row, is_alarm=True)
            self._table.wake(row, wakes.SENSES)

    def set_on(self, row: int, other: int) -> None:
        """Give a mind a target, which it keeps until it has had a look at it."""
        self.take_target(row, other)
        self._ints[c.SENSED][row] |= c.TOLD

    def require_room_for(self, actor: Actor, definition: EntityDef) -> None:
        """Raise if the map would have too many teams, were an entity to have these options."""
        if len(self._team_bits.keys() | _teams_of(definition)) > targets.MOST_TEAMS:
            others = (it.definition for it in self._map.by_name.values() if it is not actor)
            _teams_used([definition, *others])

    def take_target(self, row: int, other: int) -> None:
        """Whatever it senses of it, it will do so anew."""
        self._ints[c.TARGET][row] = other
        self._ints[c.SENSED][row] &= ~senses.AWARE

    def pass_over(self, row: int, other: int) -> None:
        self._ints[c.PASSED_OVER][row] = other

    def stand_down(self, row: int) -> None:
        ints = self._ints
        ints[c.OPEN_SPOT][row] = ints[c.PASSED_OVER][row] = c.NOBODY
        if (target := ints[c.TARGET][row]) != c.NOBODY and not self.hunts(row, target):
            self.take_target(row, self._usual_target(row))

    def clear(self, row: int) -> None:
        self._floats[c.SUSPICION][row], self._ints[c.SINCE_SEEN][row] = 0.0, 0
        self._ints[c.SENSED][row] &= ~senses.AWARE
        self._ints[c.WAKE][row] &= ~(wakes.HEARD | wakes.CALLED)
        self.stand_down(row)

    def review_targets(self, changed: int) -> list[int]:
        """An entity's team or foes have changed. Returns those who have lost their target by it."""
        rows = range(self._table.rows) if changed == c.PLAYER_ROW else None
        losers = []
        for row in rows or [changed, *self._table.rows_where(c.TARGET, changed)]:
            target = self._ints[c.TARGET][row]
            if target == c.NOBODY or (changed in (row, target) and not self.hunts(row, target)):
                losers += [row] * (target != c.NOBODY)
                self.take_target(row, self._usual_target(row))
        return losers

    def extent_of(self, row: int) -> float:
        return float(self._floats[c.EXTENT][row])

    def can_smell(self, row: int, other: int) -> bool:
        return senses.can_smell(self._map.arrays.floats, self._map.arrays.ints, row, other)

    def extents(self) -> NDArray[np.float64]:
        """For each row, how far its body or any of its senses reaches."""
        columns = [c.EXTENT, c.RADIUS, c.SIGHT, c.HEARING, c.SMELL, c.GLOW_REACH]
        extents: NDArray[np.float64] = self._table.float_table[columns, : self._table.rows].max(0)
        return extents

    def watch_band(self, row: int, inner: float, outer: float | None) -> None:
        self._floats[c.BAND_IN][row] = inner
        self._floats[c.BAND_OUT][row] = c.FAR if outer is None else outer

    def set_alarm(self, row: int, frames: int) -> None:
        self._ints[c.ALARM][row] = frames

    def suggest_target(self, row: int, other: int) -> None:
        """The mind takes it, unless it senses its own target and can get at that."""
        ints = self._ints
        if not ints[c.SENSED][row] & senses.SENSING:
            ints[c.TARGET][row] = other
        elif other != ints[c.TARGET][row] == ints[c.PASSED_OVER][row]:
            self.set_on(row, other)

    def drop_target(self, gone: int) -> None:
        """Tell those who hunt an entity that it has left the world."""
        for row in self._table.rows_where(c.TARGET, gone):
            self.take_target(row, self._usual_target(row))
            self._table.wake(row, wakes.SENSES)

    def wake_those_in_range(self) -> None:
        for row in self._table.rows_with(c.SENSED, c.IN_RANGE):
            self._table.wake(row, wakes.RANGE)

    def _usual_target(self, row: int) -> int:
        return c.PLAYER_ROW if self.hunts(row, c.PLAYER_ROW) else c.NOBODY

    def _enroll(self, row: int, teams: tuple[str, ...]) -> None:
        if len(self._team_bits) + len(teams) > targets.MOST_TEAMS:
            self._make_room_for(teams)
        (team, *hostile_to), ints, hostile = teams, self._ints, 0
        for name in hostile_to:
            hostile |= self._team_bit(name)
        ints[c.TEAM][row], ints[c.HOSTILE][row] = self._team_bit(team), hostile
        self._hunted |= hostile
        if row != c.PLAYER_ROW:
            self._manned |= ints[c.TEAM][row]
        ints[c.TARGET][row] = self._usual_target(row)

    def _team_bit(self, name: str) -> int:
        bits = self._team_bits
        if name not in bits:
            taken = sum(bits.values())
            bits[name] = ~taken & (taken + 1)  # The lowest that is free.
        return bits[name]

    def _make_room_for(self, teams: tuple[str, ...]) -> None:
        """If the bits would run out, free those of teams that nobody is on or hunts any more."""
        if len(self._team_bits.keys() | teams) <= targets.MOST_TEAMS:
            return
        used = _teams_used([actor.definition for actor in self._map.by_name.values()])
        self._team_bits = {name: bit for name, bit in self._team_bits.items() if name in used}
        self._map.molds.clear()

    def _configure_mind(self, mind: Mind, row: int) -> None:
        floats, scale = self._floats, self._map.units.tile_size
        floats[c.SIGHT][row], floats[c.SMELL][row] = mind.sight / scale, mind.smell / scale
        floats[c.SIGHT_COS][row] = unit_vector(mind.sight_angle / 2)[0]
        floats[c.SIGHT_SIN_UP][row] = _sin_up(mind.sight_angle_vertical)
        if mind.sight_width is not None:
            floats[c.SIGHT_HALF_WIDTH][row] = mind.sight_width / scale / 2
        self._ints[c.TRAITS][row] |= c.SEES_IN_DARK * mind.night_vision
        if mind.notice_time:
            floats[c.NOTICE_RATE][row] = 1 / max(frames_in(mind.notice_time), 1)
            floats[c.CALM_RATE][row] = 1 / max(frames_in(mind.calm_time), 1)
            self._ints[c.WARY_FRAMES][row] = frames_in(mind.wary_time)
        self._ints[c.HEARS][row] = bool(mind.hearing or mind.hearing_bonus)
        floats[c.HEARING][row] = mind.hearing / scale
        floats[c.HEARING_BONUS][row] = mind.hearing_bonus / scale
        floats[c.SOUND_CUT][row] = mind.sound_cut / scale
        floats[c.HEARING_COS][row] = unit_vector(mind.hearing_angle / 2)[0]
        floats[c.HEARING_SIN_UP][row] = _sin_up(mind.hearing_angle_vertical)


def _teams_used(definitions: list[EntityDef]) -> set[str]:
    used = {name for definition in definitions for name in _teams_of(definition)}
    if len(used) > targets.MOST_TEAMS:
        cause = f"a map has at most {targets.MOST_TEAMS} teams"
        raise input_error(cause, "Merge some.", key="team")
    return used


def _teams_of(definition: EntityDef) -> tuple[str, ...]:
    """Its own, and then those that it hunts. For a door, those that it opens for."""
    if isinstance(definition, Gate):
        return definition.teams_admitted()
    if isinstance(definition, Character):
        return definition.team_name, *definition.hostile_to
    return (definition.team_name,) if isinstance(definition, Walker) else ()


def _sin_up(cone: float) -> float:
    return unit_vector(min(cone / 2, _STRAIGHT_UP))[1]
