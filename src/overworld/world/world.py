"""The world: the one object that a game talks to."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from overworld.core import shapes
from overworld.core.errors import input_error, quoted
from overworld.core.files import read_bytes, write_atomically
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.schema.definition import shape_of
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.states import Skill
from overworld.formats import read_draft
from overworld.formats.native import with_includes
from overworld.level.draft import Draft
from overworld.level.level import Level, build_level
from overworld.world import arguments
from overworld.world.api.entities import EntityMethods
from overworld.world.api.fighting import FightingMethods
from overworld.world.api.geography import MapMethods
from overworld.world.api.story import StoryMethods
from overworld.world.arguments import argument
from overworld.world.atlas import Atlas
from overworld.world.game import Game
from overworld.world.keys import Input
from overworld.world.saves import files as saves

FilePath = str | os.PathLike[str]

_MOST_CATCH_UP = 15
"""Frames in one `advance`. After a longer stall the world falls behind, and does not rush."""
_ROUNDING = 1e-6
_SKILL = shape_of(Skill)
_TILE_SIZE = shapes.Number(1e-3, 1e6)


class World(EntityMethods, FightingMethods, StoryMethods, MapMethods):
    """A running level. `load` makes one from a file; this constructor takes a level's keys."""

    def __init__(self, *, seed: int = 0, entities: Sequence[Any] = (), **level: Any) -> None:
        """For example `World(size=(1280, 720), tile_size=32, walls=rects)` or `World(map=text)`."""
        if entities:
            level["entity"] = entities
        self._begin(build_level(with_includes(Draft(level))), seed)

    def _begin(self, level: Level, seed: int) -> None:
        seed = argument("seed", shapes.Int(), seed)
        self._owed = 0.0
        self._lag = 0.0
        """The share of a frame by which `draw_pos` trails `pos`."""
        self._game = Game(self, Atlas(level), seed)
        self._game.begin()
        self._game.raise_error()

    def step(
        self,
        move: XY = (0.0, 0.0),
        interact: bool = False,
        *,
        run: bool = False,
        jump: bool = False,
        ability: Skill | None = None,
    ) -> list[Event]:
        """Run one frame of 1/60 s, and return its events.

        `move` is the stick: its length, up to 1, is the share of the player's speed. The others say
        which keys are down. Only a fresh press interacts, jumps or uses an ability.
        """
        events = self._run(1, _input(move, interact, run, jump, ability))
        self._lag = 0.0
        return events

    def advance(
        self,
        dt: float,
        move: XY = (0.0, 0.0),
        interact: bool = False,
        *,
        run: bool = False,
        jump: bool = False,
        ability: Skill | None = None,
    ) -> list[Event]:
        """Run the frames that fit in `dt` seconds, at any frame rate, and return their events."""
        given = _input(move, interact, run, jump, ability)
        owed = self._owed + arguments.number("dt", dt, arguments.AMOUNT) * FRAME_RATE
        frames = int(owed + _ROUNDING)
        self._owed = owed - frames
        self._lag = min(1.0 - self._owed, 1.0)
        return self._run(min(frames, _MOST_CATCH_UP), given)

    def _run(self, frames: int, given: Input) -> list[Event]:
        self._refuse_inside_frame("step")
        game = self._game
        game.keys.note(given)
        game.is_stepping = True
        try:
            for _ in range(frames):
                game.step(given)
                game.raise_error()
        finally:
            game.is_stepping = False
        events, game.events = game.events, []
        return events

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._game.frame

    @property
    def paused(self) -> bool:
        """While this is set, frames pass and nothing moves."""
        return self._game.paused

    @paused.setter
    def paused(self, value: bool) -> None:
        self._game.paused = bool(value)

    @property
    def cutscene(self) -> bool:
        """While this is set the player is held, and only what scripts direct moves."""
        return self._game.cutscene

    @cutscene.setter
    def cutscene(self, value: bool) -> None:
        self._game.cutscene = bool(value)

    def state_hash(self) -> str:
        """Equal for the same version, level, seed and inputs, on any machine."""
        return saves.state_hash(self._game)

    def snapshot(self) -> bytes:
        """The whole state, as `save` would write it."""
        self._refuse_inside_frame("save")
        return saves.snapshot(self._game)

    def save(self, path: FilePath) -> None:
        """Write the whole state. An earlier file of that name stays whole if this fails."""
        write_atomically(Path(path), self.snapshot())

    def restore(self, save: FilePath | bytes) -> None:
        """Go back to a saved file or a snapshot. A damaged one is refused, and changes nothing."""
        self._refuse_inside_frame("restore")
        file = None if isinstance(save, bytes | bytearray | memoryview) else Path(save)
        data = read_bytes(file) if file else bytes(save)  # type: ignore[arg-type]
        self._game = saves.restored(self._game, data, file)
        self._owed = self._lag = 0.0

    def _refuse_inside_frame(self, action: str) -> None:
        if self._game.is_stepping:
            raise input_error(
                f"cannot {action} in the middle of a frame", "Do it after step returns."
            )


def _input(move: XY, interact: bool, run: bool, jump: bool, ability: Skill | None) -> Input:
    ability = None if ability is None else argument("ability", _SKILL, ability)
    return Input(arguments.point("move", move), bool(interact), bool(run), bool(jump), ability)


def load(
    path: FilePath, *, seed: int = 0, tile_size: float | None = None, y_up: bool | None = None
) -> World:
    """Start a world from a level file: .toml, a Tiled map, entity data or a Moving AI .map.

    With `tile_size` or `y_up`, the world works in those units, whatever the file is written in.
    """
    if not isinstance(path, str | os.PathLike):
        raise input_error(f"{quoted(path)} is not a path", "Give the name of a level file.")
    if tile_size is not None:
        tile_size = arguments.number("tile_size", tile_size, _TILE_SIZE)
    world = World.__new__(World)
    world._begin(build_level(read_draft(Path(path)), tile_size, y_up), seed)
    return world
