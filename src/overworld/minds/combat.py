"""A mind in battle: wait in a ring round the target for an attack slot, step in, strike, rest."""

from typing import get_args

from overworld.core.entity import Me
from overworld.core.entity.attacks import gap_between, reach_of
from overworld.core.geometry.trig import distance, unit_vector
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.orders import Attack, Face, Follow, MoveTo, Plan
from overworld.minds.leash import Leash
from overworld.minds.mind import Band, Move
from overworld.minds.perception import Perception

_BANDS: tuple[Band, ...] = get_args(Band)
_NEXT_TILE = 1.2
"""On the grid, this reaches the next tile and not the one across a corner."""
_TO_A_CORNER = 0.71
_BATTLE_MARGIN = 2.0
_STEP_IN_SECONDS = 2.0
_WELL_WITHIN = 0.9
_RING_GAP = 0.8
_STATIONS_TO_A_RING = 8
_RINGS = 4
_ENOUGH_ROOM = 2
"""In stations. More room than this to either side makes a place no better."""
_SHUFFLE_SECONDS = 0.6
_CROWDED_OUT_SECONDS = 1.5
_BREATH_SECONDS = 0.1
_PATIENCE = 0.4
"""Seconds. An attacker stops pushing before it would start to squeeze through its allies."""
_SHOOTING_SHARE = 0.8
_BEARINGS = tuple(
    unit_vector((place + ring / 2) * 360 / _STATIONS_TO_A_RING)
    for ring in range(_RINGS)
    for place in range(_STATIONS_TO_A_RING)
)
"""The direction of each station. Each ring stands in the gaps of the ring inside it."""


class Combat:
    def __init__(self, perception: Perception, leash: Leash, target: Me) -> None:
        self._perception, self._leash, self.target = perception, leash, target
        self._mind, self._me, self._tile = perception.mind, perception.me, perception.tile
        touching = reach_of(self._me, target, 0.0, self._tile)
        armed = [attack.band for attack in perception.attacks if attack.weight]
        self.bands = sorted(
            (max(min(self._limit(band), self._mind.out), touching), order, band)
            for order, band in enumerate(_BANDS)
            if band in armed
        )
        """The bands that have an attack, nearest first, each with its limit."""
        self.reach = self.bands[-1][0] if self.bands else 0.0

    @property
    def battle_range(self) -> float:
        """The distance at which battle starts, or zero if the mind has no way to fight."""
        mind = self._mind
        if not self.bands and self._perception.goal_behavior(mind.battle_goal) is None:
            return 0.0
        usual = self.reach + _BATTLE_MARGIN * self._tile
        return usual if mind.battle_range is None else mind.battle_range

    def plan(self) -> Plan:
        perception, state, me, name = (
            self._perception,
            self._perception.state,
            self._me,
            self.target.name,
        )
        if not self.bands:
            return [Follow(name, straight=self._mind.straight, watch=True)]
        if state.ready_at > perception.now:
            perception.start_cooldown()
            return self._resting((state.ready_at - perception.now) / FRAME_RATE)
        is_over = state.slot == "holding" and me.outcome is not None
        if is_over and state.cooldown is not None:
            perception.start_cooldown()
        elif is_over and not self.can_strike():
            # Give the slot to the nearest. Otherwise attackers at the back would hold the slots,
            # and a target in a doorway would be safe.
            state.is_blocked, state.station = True, None
            perception.start_cooldown(to_nearest=True)
        if state.slot != "holding" and not me.sees(self.target):
            # Waiting behind a wall would only bar the way of those who go round it.
            return [Follow(name, None, None, self._mind.straight, _SHUFFLE_SECONDS)]
        if not perception.request_slot():
            return self._at_station(None)
        if self.can_strike():
            attack = self._choose()
            state.cooldown, state.is_blocked = attack.rest, False
            state.ready_at = perception.now + frames_in(attack.seconds) + frames_in(attack.rest)
            return [self._swing(attack)]
        return [self._step(name, _STEP_IN_SECONDS, self.reach * _WELL_WITHIN)]

    def _swing(self, attack: Move) -> Attack:
        place = [band for _, _, band in self.bands].index(attack.band)
        reach, beyond = self.bands[place][0], self.bands[place - 1][0] if place else 0.0
        name, is_ranged = self.target.name, attack.band != "near"
        return Attack(name, attack.seconds, attack.name, attack.damage, reach, beyond, is_ranged)

    def _step(self, to: XY | str, seconds: float, within: float | None = None) -> MoveTo:
        straight, name = self._mind.straight, self.target.name
        return MoveTo(to, None, within, straight, seconds, _PATIENCE, "go_on", watch=name)

    def _limit(self, band: Band) -> float:
        mind = self._mind
        if band != "near":
            return {"mid": mind.mid, "far": mind.far, "out": mind.out}[band]
        if stride := self._perception.stride:
            return max(mind.near or 0.0, stride * _NEXT_TILE)
        return reach_of(self._me, self.target, mind.near, self._tile)

    def can_strike(self) -> bool:
        me, target = self._me, self.target
        if (gap := gap_between(me, target)) > self.reach or not me.sees(target):
            return False
        # A fence stops a melee attack, but not a missile.
        return self._band() != "near" or self._perception.obstacle(target.pos, gap).is_clear

    def _band(self) -> Band:
        gap = gap_between(self._me, self.target)
        return next(band for limit, _, band in self.bands if gap <= limit)

    def _choose(self) -> Move:
        band = self._band()
        attacks = [
            attack for attack in self._perception.attacks if attack.band == band and attack.weight
        ]
        total = 0.0
        for attack in attacks:
            total += attack.weight
        pick = self._me.random(0.0, total) if len(attacks) > 1 else 0.0
        for attack in attacks:
            pick -= attack.weight
            if pick < 0.0:
                return attack
        return attacks[-1]

    def _resting(self, seconds: float) -> Plan:
        """The plan between attacks: make room if allies are waiting, and otherwise stay close."""
        if self._perception.stations_taken():
            return self._at_station(seconds)
        within = self.bands[0][0] * _WELL_WITHIN
        return [Follow(self.target.name, None, within, self._mind.straight, seconds, watch=True)]

    def _at_station(self, seconds: float | None) -> Plan:
        """Go to the station and wait there: for `seconds`, or else for a short default time."""
        spot, name, state = self._station(), self.target.name, self._perception.state
        seconds = seconds or (_CROWDED_OUT_SECONDS if state.station is None else _SHUFFLE_SECONDS)
        if self._me.distance_to(spot) <= max(
            self._me.radius, self._perception.stride * _TO_A_CORNER
        ):
            state.is_blocked &= state.station is None
            return [Face(name, seconds)]
        return [self._step(spot, seconds), Face(name, min(seconds, _BREATH_SECONDS))]

    def _station(self) -> XY:
        """The position of the attacker's station. Without one, take a near station with room."""
        state, here, center = self._perception.state, self._me.pos, self.target.pos
        if state.station is not None:
            spot = self._spot(state.station, center)
            if self._is_usable(spot, center):
                return spot
        taken = self._perception.stations_taken()
        for ring in range(_RINGS):
            stations = range(ring * _STATIONS_TO_A_RING, (ring + 1) * _STATIONS_TO_A_RING)
            spots = {at: self._spot(at, center) for at in stations if at not in taken}
            ranked = sorted((-_room_at(at, taken), distance(here, spots[at]), at) for at in spots)
            for _, _, station in ranked:
                if self._is_usable(spots[station], center):
                    state.station = station
                    return spots[station]
        state.station = None
        return here

    def _spot(self, station: int, center: XY) -> XY:
        (nearest, _, band), (cos, sin) = self.bands[0], _BEARINGS[station]
        gap = _RING_GAP * self._tile
        # Ranged attackers wait within range. Melee attackers leave room for those who step in.
        inner = nearest + gap if band == "near" else nearest * _SHOOTING_SHARE
        radius = inner + station // _STATIONS_TO_A_RING * gap
        # Waiting beyond the battle range would end the battle.
        radius = min(radius, max(self.battle_range, nearest))
        down = -1.0 if self._perception.world.y_up else 1.0
        return center[0] + cos * radius, center[1] + sin * radius * down

    def _is_usable(self, spot: XY, center: XY) -> bool:
        return self._leash.slack(spot) > 0 and self._perception.can_walk(center, spot)


def _room_at(station: int, taken: set[int]) -> int:
    ring, place = divmod(station, _STATIONS_TO_A_RING)
    for room in range(1, _ENOUGH_ROOM):
        for side in (-room, room):
            if ring * _STATIONS_TO_A_RING + (place + side) % _STATIONS_TO_A_RING in taken:
                return room
    return _ENOUGH_ROOM
