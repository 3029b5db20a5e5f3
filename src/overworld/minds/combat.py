"""A mind in battle: it waits its turn in a ring round its target, steps in, strikes and rests."""

from typing import get_args

from overworld.core.orders import Attack, Face, Follow, MoveTo, Plan
from overworld.core.protocols import Me
from overworld.core.trig import distance, unit_vector
from overworld.core.units import XY
from overworld.minds.awareness import Wits
from overworld.minds.leash import Leash
from overworld.minds.mind import Band, Move

_BANDS: tuple[Band, ...] = get_args(Band)
_MELEE_GAP = 0.5
_BATTLE_MARGIN = 2.0
_STEP_IN_SECONDS = 2.0
_WELL_WITHIN = 0.9
_RING_GAP = 0.8
_STATIONS_TO_A_RING = 8
_RINGS = 4
_ELBOW_ROOM = 2
"""Stations. A place with this much room to either side is as good as any."""
_SHUFFLE_SECONDS = 0.6


class Combat:
    def __init__(self, wits: Wits, leash: Leash, target: Me) -> None:
        self._wits, self._leash, self._target = wits, leash, target
        self._mind, self._me, self._tile = wits.mind, wits.me, wits.world.tile_size
        self.bands = sorted(
            (min(self._limit(band), self._mind.out), order, band)
            for order, band in enumerate(_BANDS)
            if any(attack.band == band and attack.weight for attack in wits.attacks)
        )
        """The bands that have an attack, nearest first, each with its limit."""

    @property
    def reach(self) -> float:
        return self.bands[-1][0] if self.bands else 0.0

    @property
    def battle_range(self) -> float:
        """Zero, if it has no way to fight."""
        mind = self._mind
        if not self.bands and self._wits.bound(mind.battle_goal) is None:
            return 0.0
        usual = self.reach + _BATTLE_MARGIN * self._tile
        return usual if mind.battle_range is None else mind.battle_range

    def plan(self) -> Plan:
        wits, state, me, name = self._wits, self._wits.state, self._me, self._target.name
        if not self.bands:
            return [Follow(name, straight=self._mind.straight, watch=True)]
        if state.turn == "holding" and me.outcome is not None:
            # Its blow, or its try at stepping in, is over.
            rest = state.rest
            if rest is not None or not self._can_strike():
                wits.rest()
            if rest:
                return self._closing_in(rest)
        if not wits.ask_turn():
            return self._waiting()
        if self._can_strike():
            attack = self._choose()
            state.rest = attack.rest
            return [Attack(name, attack.seconds, attack.name)]
        within = self.reach * _WELL_WITHIN
        straight = self._mind.straight
        return [MoveTo(name, None, within, straight, _STEP_IN_SECONDS, or_else="go_on", watch=name)]

    def _limit(self, band: Band) -> float:
        mind = self._mind
        if band != "near":
            return {"mid": mind.mid, "far": mind.far, "out": mind.out}[band]
        touching = self._me.radius + self._target.radius
        return touching + _MELEE_GAP * self._tile if mind.near is None else mind.near

    def _gap(self) -> float:
        me, target = self._me, self._target
        return distance((me.distance_to(target), me.z), (0.0, target.z))

    def _can_strike(self) -> bool:
        if self._gap() > self.reach or not self._me.sees(self._target):
            return False
        # A blow does not pass a fence, though a missile does.
        is_melee = self._band() == "near"
        return not is_melee or self._wits.obstacle(self._target.pos, self._gap()).is_clear

    def _band(self) -> Band:
        gap = self._gap()
        return next(band for limit, _, band in self.bands if gap <= limit)

    def _choose(self) -> Move:
        band = self._band()
        attacks = [attack for attack in self._wits.attacks if attack.band == band and attack.weight]
        total = 0.0
        for attack in attacks:
            total += attack.weight
        pick = self._me.random(0.0, total) if len(attacks) > 1 else 0.0
        for attack in attacks:
            pick -= attack.weight
            if pick < 0.0:
                return attack
        return attacks[-1]

    def _closing_in(self, seconds: float) -> Plan:
        """Between its blows it makes room if others wait, and otherwise presses on."""
        if self._wits.stations_taken():
            return [self._to_station(seconds), Face(self._target.name, seconds=seconds / 2)]
        within = self.bands[0][0] * _WELL_WITHIN
        return [Follow(self._target.name, None, within, self._mind.straight, seconds, watch=True)]

    def _waiting(self) -> Plan:
        return [self._to_station(_SHUFFLE_SECONDS), Face(self._target.name, _SHUFFLE_SECONDS / 2)]

    def _to_station(self, seconds: float) -> MoveTo:
        spot, name = self._station(), self._target.name
        return MoveTo(
            spot, straight=self._mind.straight, timeout=seconds, or_else="go_on", watch=name
        )

    def _station(self) -> XY:
        """The place that it holds, or else a free one with room about it that is near."""
        state, me, taken = self._wits.state, self._me, self._wits.stations_taken()
        if state.station is not None and self._is_usable(self._spot(state.station)):
            return self._spot(state.station)
        for ring in range(_RINGS):
            stations = range(ring * _STATIONS_TO_A_RING, (ring + 1) * _STATIONS_TO_A_RING)
            free = sorted(
                (-_room_at(station, taken), me.distance_to(self._spot(station)), station)
                for station in stations
                if station not in taken
            )
            for _, _, station in free:
                if self._is_usable(self._spot(station)):
                    state.station = station
                    return self._spot(station)
        state.station = None
        return me.pos

    def _spot(self, station: int) -> XY:
        ring, place = divmod(station, _STATIONS_TO_A_RING)
        radius = self.bands[0][0] + (ring + 1) * _RING_GAP * self._tile
        # Waiting beyond its battle range would end its battle.
        radius = min(radius, max(self.battle_range, self.bands[0][0]))
        cos, sin = unit_vector((place + ring / 2) * 360 / _STATIONS_TO_A_RING)
        x, y = self._target.pos
        return x + cos * radius, y + (-sin if self._wits.world.y_up else sin) * radius

    def _is_usable(self, spot: XY) -> bool:
        return self._leash.slack(spot) > 0 and self._target.can_walk_to(spot)


def _room_at(station: int, taken: set[int]) -> int:
    ring, place = divmod(station, _STATIONS_TO_A_RING)
    for room in range(1, _ELBOW_ROOM):
        for side in (-room, room):
            if ring * _STATIONS_TO_A_RING + (place + side) % _STATIONS_TO_A_RING in taken:
                return room
    return _ELBOW_ROOM
