"""One run: plays a world until the player is caught or done, and records what happened."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
import numpy as np

from overworld.behaviors.lookout import Spotted
from overworld.characters.character import Character
from overworld.characters.enemy import Enemy
from overworld.characters.walker import Walker
from overworld.core.entity import PLAYER, EntityDef
from overworld.core.geometry.units import XY, Units
from overworld.core.vocabulary.events import (
    AlertChanged,
    Attacked,
    BattleStarted,
    Died,
    Event,
    MapChanged,
    ScriptStarted,
)
from overworld.minds.awareness import CALM, HEARD_A_NOISE
from overworld.world.entity import Entity
from overworld.world.inspect import Inspector
from overworld.world.replay import Turn
from overworld.world.world import World

Ending = Literal["caught", "finished", "left", "time", "won", "lost"]

_SIGHTINGS = (f"it saw {PLAYER}", f"it smelled {PLAYER}")


class Moment(msgspec.Struct, frozen=True):
    frame: int
    by: str
    at: XY
    """Where the player was, in the level's units."""


class Run(msgspec.Struct, frozen=True):
    setting: int
    seed: int
    ending: Ending
    frames: int
    heard: Moment | None
    """When the player was first heard."""
    sightings: tuple[Moment, ...]
    caught: Moment | None
    visited: bytes
    """The tiles that the player stood on, packed, as a sweep holds very many."""
    exposed: bytes
    """Those of them on which the player was in sight."""
    state_hash: str

    @property
    def seen(self) -> Moment | None:
        return self.sightings[0] if self.sightings else None

    @property
    def tiles(self) -> list[list[int]]:
        return _unpacked(self.visited)

    @property
    def tiles_seen_on(self) -> list[list[int]]:
        return _unpacked(self.exposed)


def _packed(tiles: Iterable[tuple[int, int]]) -> bytes:
    return np.array(list(tiles), np.int64).astype("<i4").tobytes()


def _unpacked(data: bytes) -> list[list[int]]:
    tiles: list[list[int]] = np.frombuffer(data, "<i4").reshape(-1, 2).tolist()
    return tiles


def played(
    world: World,
    units: Units,
    turns: Iterator[Turn],
    frames: int,
    *,
    setting: int,
    seed: int,
) -> Run:
    """With `health`, the player is not caught by a blow: the run goes on until a side has won."""
    heard = caught = None
    sightings: list[Moment] = []
    ending: Ending = "time"
    at = world.player.pos
    visited = {_tile(units, at): None}
    exposed: dict[tuple[int, int], None] = {}
    inspector = Inspector(world)
    # Only those that have been alerted are asked what they see. In a save, any may have been.
    alerted = {it.name: None for it in world.entities if it.exists and it.alert not in CALM}
    while ending == "time" and world.frame < frames:
        if (turn := next(turns, None)) is None:
            ending = "finished"
            break
        # A script may move the player in the frame of a sighting, so the place is taken first.
        at = world.player.pos
        visited[tile := _tile(units, at)] = None
        for event in turn.play(world):
            moment = Moment(world.frame, event.entity or "", at)
            if isinstance(event, MapChanged):
                ending = "left" if ending == "time" else ending
                break
            if isinstance(event, AlertChanged) and event.new in CALM:
                alerted.pop(moment.by, None)
            elif isinstance(event, AlertChanged | Spotted):
                alerted[moment.by] = None
            if isinstance(event, Died):
                ending = _victory(event, world) or ending
            elif _is_catch(event, world):
                is_fight = isinstance(event, Attacked) and world.player.health is not None
                caught, ending = caught or moment, ending if is_fight else "caught"
            elif _is_sighting(event):
                sightings.append(moment)
                exposed[tile] = None
            elif heard is None and _is_hearing(event, world):
                heard = moment
        if tile not in exposed and ending != "left":
            watchers = (world[name] for name in alerted if name in world and world[name].exists)
            if any(map(inspector.has_player_in_sight, watchers)):
                exposed[tile] = None
    tiles, digest = (_packed(visited), _packed(exposed)), world.state_hash()
    return Run(setting, seed, ending, world.frame, heard, tuple(sightings), caught, *tiles, digest)


def _tile(units: Units, point: XY) -> tuple[int, int]:
    x, y = units.to_tiles(point)
    return math.floor(x), math.floor(y)


def _victory(death: Died, world: World) -> Ending | None:
    if world.player.health is None:
        return None
    if death.entity == PLAYER:
        return "lost"
    # A death that is no foe's, such as that of a tuft of grass, decides nothing.
    had_foes = any(_is_foe(it, world.player.team) for it in Inspector(world).level.entities)
    return "won" if had_foes and not foes_in(world) else None


def foes_in(world: World) -> list[Entity]:
    """The living who have health, and are enemies or hunt the player's team."""
    team = world.player.team
    return [it for it in world.entities if it.exists and it.health and _is_foe(it.definition, team)]


def _is_foe(definition: EntityDef, team: str | None) -> bool:
    if not isinstance(definition, Character) or definition.health is None:
        return False
    is_enemy = isinstance(definition, Enemy) and definition.team_name != team
    return is_enemy or team in definition.hostile_to


def _is_catch(event: Event, world: World) -> bool:
    if isinstance(event, ScriptStarted) and event.entity and event.entity in world:
        owner = world[event.entity].definition
        return isinstance(owner, Enemy) and event.script in (
            owner.instead_of_battle,
            owner.on_touch,
        )
    is_blow = isinstance(event, Attacked) and event.target == PLAYER
    return is_blow or isinstance(event, BattleStarted)


def _is_sighting(event: Event) -> bool:
    is_found = isinstance(event, AlertChanged) and event.cause in _SIGHTINGS
    return is_found or isinstance(event, Spotted)


def _is_hearing(event: Event, world: World) -> bool:
    if not isinstance(event, AlertChanged) or event.new != "caution" or event.entity not in world:
        return False
    if event.cause != HEARD_A_NOISE:
        return False
    listener, player = world[event.entity or ""].definition, world.player.definition
    assert isinstance(listener, Character) and isinstance(player, Walker)
    return player.team_name in listener.hostile_to
