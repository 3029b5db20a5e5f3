"""The automatic players of a sweep. Each yields a world's input until it has no more to do."""

import math
import random
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Literal

import msgspec

from overworld.autopilot import toward, walk_to, with_dialogue
from overworld.characters.player import Player
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY, Units, frames_in
from overworld.sweeps.runs import foes_in
from overworld.world.entity import Entity
from overworld.world.inspect import Inspector
from overworld.world.replay import Turn
from overworld.world.world import World

Pace = Literal["sneak", "walk", "run"]

_SNEAKING_SHARE = 0.5
_FULL_STICK = 0.999
_TRIES = 40
_PATIENCE = 2.5
"""A roaming player gives up on a spot after this many times the walk's length, to allow for
sneaking."""
_LONGEST_STROLL = 3600.0
_PAUSE_FRAMES = 30
_BETWEEN_STRIKES = (0.3, 0.7)
"""In seconds: about as fast as a person presses."""


class Recorded(msgspec.Struct, frozen=True, tag=True):
    """Presses a replay's keys, whatever comes of them."""

    inputs: list[tuple[int, Turn]]

    def __str__(self) -> str:
        return "follows a replay"

    def turns(self, world: World, units: Units, seed: int) -> Iterator[Turn]:
        for count, turn in self.inputs:
            yield from repeat(turn, count)


class Scripted(msgspec.Struct, frozen=True, tag=True):
    """Walks to each goal in turn. With none, it roams between spots that its seed picks."""

    goals: tuple[XY | str, ...] = ()
    pace: Pace = "walk"
    wait: float = 0.0
    """The longest wait at the start, in seconds. The seed picks the actual wait."""
    fights: bool = False
    """It goes for the nearest foe and strikes, for as long as there is one."""

    def __str__(self) -> str:
        if self.fights:
            return f"waits up to {self.wait:g} s and " * bool(self.wait) + "fights"
        goals = (g if isinstance(g, str) else f"({g[0]:g}, {g[1]:g})" for g in self.goals)
        where = f"to {', then '.join(goals)}" if self.goals else "between random spots"
        return f"waits up to {self.wait:g} s and " * bool(self.wait) + f"{self.pace}s {where}"

    def turns(self, world: World, units: Units, seed: int) -> Iterator[Turn]:
        # Python keeps `random()` the same for a seed of text, across versions and systems.
        steps = self._paced(world, self._keys(world, units, random.Random(f"player {seed}")))
        return with_dialogue(world, steps)

    def _keys(self, world: World, units: Units, rng: random.Random) -> Iterator[Turn]:
        yield from repeat(Turn(), frames_in(self.wait * rng.random()))
        while self.fights and (foes := foes_in(world)):
            yield from _fight(world, min(foes, key=world.player.distance_to), rng)
        if self.fights:
            return
        for goal in self.goals:
            if not isinstance(goal, str) or goal in world:
                yield from walk_to(world, goal)
        while not self.goals:
            yield from _roam(world, units, rng)

    def _paced(self, world: World, keys: Iterator[Turn]) -> Iterator[Turn]:
        player = world.player.definition
        assert isinstance(player, Player)
        share = _SNEAKING_SHARE if self.pace == "sneak" else 1.0
        last_x, last_y, walks_until = 0.0, 0.0, 0
        for turn in keys:
            x, y = turn.move
            # The pilot eases off for a walker. A runner overshoots, and must walk back.
            if x * last_x + y * last_y < 0:
                walks_until = world.frame + math.ceil(player.run_factor)
            runs = self.pace == "run" and world.frame >= walks_until and length(x, y) > _FULL_STICK
            yield Turn((x * share, y * share), turn.interact, run=runs, ability=turn.ability)
            last_x, last_y = x, y


def _fight(world: World, foe: Entity, rng: random.Random) -> Iterator[Turn]:
    """Close in for a moment, or else turn, strike and recover."""
    player, options = world.player, world.player.definition
    assert isinstance(options, Player)
    if player.distance_to(foe) > foe.radius + options.strike_reach or not player.sees(foe):
        yield from islice(walk_to(world, foe.pos), _PAUSE_FRAMES // 3)
        yield Turn()
        return
    yield toward(world, foe.pos)
    yield Turn(ability="strike")
    least, most = _BETWEEN_STRIKES
    yield from repeat(Turn(), frames_in(least + (most - least) * rng.random()))


def _roam(world: World, units: Units, rng: random.Random) -> Iterator[Turn]:
    """Walk to one reachable spot, or else pause."""
    player, (left, top, right, bottom) = world.player, Inspector(world).bounds
    for _ in range(_TRIES if player.speed else 0):
        x, y = left + (right - left) * rng.random(), top + (bottom - top) * rng.random()
        spot = units.from_tiles(x, y)
        if not world.has_room(spot, player.radius):
            continue
        if (route := world.find_path(player.pos, spot)).found:
            patience = frames_in(min(route.length / player.speed * _PATIENCE, _LONGEST_STROLL))
            yield from islice(walk_to(world, spot), patience)
            yield Turn()
            return
    yield from repeat(Turn(), _PAUSE_FRAMES)
