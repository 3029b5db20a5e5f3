"""Replays: a run's level files, seed and inputs, with hashes to check it by."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import groupby, repeat
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import msgspec

from overworld.core import files, limits
from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.states import BattleResult, Skill
from overworld.formats import read_draft, thinkparam
from overworld.level.draft import Draft
from overworld.level.level import build_level
from overworld.level.references import split_part
from overworld.world.state.atlas import Atlas, warn
from overworld.world.world import FilePath, World, world_of

VERSION = 1
MOST_FRAMES = 24 * 60 * 60 * FRAME_RATE
MOST_FILES = 1000
_SHORTEST_INTERVAL, _ENTITIES_AN_INTERVAL = 30, 200
_MOST_MAPS_AHEAD = 32

Rules = Callable[[World, Sequence[Event]], None]
"""What a game makes of each frame's events."""


class Turn(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One frame's input. `choose` and `battle` are answered before the frame runs."""

    move: XY = (0.0, 0.0)
    interact: bool = False
    run: bool = False
    jump: bool = False
    ability: Skill | None = None
    choose: int | None = None
    battle: BattleResult | None = None

    def play(self, world: World, rules: Rules | None = None) -> list[Event]:
        """Run the frame. An answer to nothing is dropped, so any world can take any turn."""
        if self.battle and world.battle:
            world.end_battle(self.battle)
        if self.choose is not None and 0 <= self.choose < len(_choices(world)):
            world.choose(self.choose)
        events = world.step(
            self.move, self.interact, run=self.run, jump=self.jump, ability=self.ability
        )
        if rules:
            rules(world, events)
        return events


class Start(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a run begins."""

    level: str
    seed: int = 0
    row: int | None = None
    """Of a think-param file, whose arena is then the level."""
    flags: tuple[str, ...] = ()
    player: XY | None = None
    save: bytes | None = None
    """A snapshot to go on from."""
    fitted: bool | None = None
    """Whether an arena is fitted to its row. Unsaid, it is, except in a replay: release 0.1.0 had
    one hall for all."""

    @property
    def is_arena(self) -> bool:
        return thinkparam.is_table(Path(self.level))

    def draft(self) -> Draft:
        path = Path(self.level)
        if self.is_arena:
            return thinkparam.arena(path, self.row, fitted=self.fitted is not False)
        if self.row is not None:
            raise input_error("only think params have rows", "Leave out the row.", file=path)
        return read_draft(path)

    def begin(self, draft: Draft | None = None) -> World:
        """A new world: of the level, or of a changed `draft()`."""
        world = world_of(build_level(draft or self.draft()), self.seed)
        if self.save is not None:
            try:
                world.restore(self.save)
            except OverworldError as error:
                if error.problems[0].file:  # A map is at fault, and not the snapshot.
                    raise
                warn(Problem(error.problems[0].cause, "The level starts afresh instead."))
        for name in self.flags:
            world.flags[name] = True
        if self.player is not None:
            world.player.pos = self.player
        return world


class Difference(NamedTuple):
    """Where a playback parts from its recording."""

    frame: int
    """The first whose hash differs."""
    agreed: int | None
    """The last before it that has a hash."""


class Replay(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """As its file has it."""

    overworld_replay: int
    release: str
    start: Start
    inputs: list[tuple[Annotated[int, msgspec.Meta(ge=1)], Turn]]
    """Each with the number of frames for which it lasts."""
    hashes: dict[int, str] = {}
    files: dict[str, str] = {}
    binary_files: dict[str, bytes] = {}

    @property
    def frames(self) -> int:
        return sum(count for count, _ in self.inputs)

    def turns(self) -> Iterator[Turn]:
        """Frame by frame. `turn.play(world)` gives one to a world of any level or seed."""
        for count, turn in self.inputs:
            yield from repeat(turn, count)

    @contextmanager
    def unpacked(self) -> Iterator[Start]:
        """Its start, with its files in a temporary folder. Maps are read from there as it plays."""
        contents = {name: text.encode() for name, text in self.files.items()} | self.binary_files
        with TemporaryDirectory(prefix="overworld-replay-") as folder:
            for name, data in contents.items():
                path = Path(folder, _inside(name))
                with suppress(OSError):  # The write then says what is wrong.
                    path.parent.mkdir(parents=True, exist_ok=True)
                files.write_atomically(path, data)
            level = Path(folder, _inside(self.start.level))
            start = msgspec.structs.replace(self.start, level=str(level))
            if start.is_arena and start.fitted is None:
                start = msgspec.structs.replace(start, fitted=False)
            try:
                yield start
            except OverworldError as error:
                raise OverworldError(*(_seen_from(folder, p) for p in error.problems)) from error

    def differs(self, world: World) -> Difference | None:
        """Check a world against the hash of its frame, if there is one."""
        if world.frame not in self.hashes or self.hashes[world.frame] == world.state_hash():
            return None
        earlier = (frame for frame in self.hashes if frame < world.frame)
        return Difference(world.frame, max(earlier, default=None))

    def account_of(self, difference: Difference) -> str:
        """A difference in words, with its likely cause."""
        frame, agreed = difference
        since = "" if agreed is None else f", and last agreed at frame {agreed}"
        if self.release == (release := version("overworld")):
            cause = "The file was edited, or code outside the engine took part in the run."
        else:
            cause = f"It was recorded with overworld {self.release}, and this is {release}."
        return f"The state first differs at frame {frame}{since}. {cause} Its inputs still play."

    def play(
        self, world: World, rules: Rules | None = None, watch: Rules | None = None
    ) -> Difference | None:
        """Play all of it, whatever the hashes say. `watch` is told of each frame."""
        difference = self.differs(world)
        for turn in self.turns():
            events = turn.play(world, rules)
            difference = difference or self.differs(world)
            if watch:
                watch(world, events)
        return difference

    def save(self, path: FilePath) -> None:
        data = msgspec.json.encode(self)
        if len(data) >= limits.FILE_BYTES or self.frames > MOST_FRAMES:
            fix = "Record a shorter run, or a smaller level."
            raise input_error("the replay would be too large to read again", fix, file=path)
        files.write_atomically(Path(path), data + b"\n")


class _Header(msgspec.Struct):
    overworld_replay: int


def read_replay(path: FilePath) -> Replay:
    text = files.read_text(Path(path))
    try:
        found = msgspec.json.decode(text, type=_Header).overworld_replay
        if found != VERSION:
            fix = f"This release reads format {VERSION}. Upgrade overworld."
            raise input_error(f"the replay is in format {found}", fix, file=path)
        replay = msgspec.json.decode(text, type=Replay)
        names = [*replay.files, *replay.binary_files]
        if replay.frames > MOST_FRAMES or len(names) > MOST_FILES:
            raise ValueError(f"it is over the limit of 24 hours and {MOST_FILES:,} files")
        if split_part(Path(replay.start.level))[0].as_posix() not in map(_inside, names):
            raise ValueError(f"it lacks its level, {quoted(replay.start.level)}")
        for name in names:
            _inside(name)
        if any(abs(part) > limits.MAGNITUDE for _, turn in replay.inputs for part in turn.move):
            raise ValueError(f"a move is over the limit of {limits.MAGNITUDE:g}")
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        fix = "Give a file that --record wrote."
        raise input_error(
            f"this is not a whole overworld replay ({error})", fix, file=path
        ) from None
    return replay


class Recorder:
    """Begins a world, and notes all that it is given through `step`."""

    def __init__(self, start: Start, rules: Rules | None = None) -> None:
        self.start, self.rules = start, rules
        self.files: dict[Path, bytes] = {}
        """Those that the world has read, as they were then."""
        with files.recording_reads(self.files):
            self.world = start.begin()
        self.first_frame = self.world.frame
        self.interval = _SHORTEST_INTERVAL * (1 + len(self.world.entities) // _ENTITIES_AN_INTERVAL)
        """Frames between hashes. One costs time for each entity, so a crowd gets fewer."""
        self.turns: list[Turn] = []
        self.hashes = {self.first_frame: self.world.state_hash()}

    def step(self, turn: Turn) -> list[Event]:
        """Run a frame. If the world has been taken back, the future that it had is dropped."""
        world = self.world
        if (done := world.frame - self.first_frame) < len(self.turns):
            del self.turns[done:]
            self.hashes = {at: known for at, known in self.hashes.items() if at <= world.frame}
        # Noted first, so that a frame that fails is in the report.
        self.turns.append(self.turns[-1] if self.turns and self.turns[-1] == turn else turn)
        with files.recording_reads(self.files):
            events = turn.play(world, self.rules)
        if world.frame % self.interval == 0:
            self.hashes[world.frame] = world.state_hash()
        return events

    def replay(self) -> Replay:
        """The run so far."""
        hashes = dict(self.hashes)
        if self.world.frame == self.first_frame + len(self.turns):
            with suppress(OverworldError):
                hashes[self.world.frame] = self.world.state_hash()
        contents = {_absolute(path): data for path, data in self._with_maps_ahead().items()}
        root = os.path.commonpath([path.parent for path in contents])
        level = _absolute(Path(self.start.level)).relative_to(root).as_posix()
        fitted = self.start.fitted is not False if self.start.is_arena else None
        replay = Replay(
            overworld_replay=VERSION,
            release=version("overworld"),
            start=msgspec.structs.replace(self.start, level=level, fitted=fitted),
            inputs=[(sum(1 for _ in same), turn) for turn, same in groupby(self.turns)],
            hashes=hashes,
        )
        for path, data in contents.items():
            name = path.relative_to(root).as_posix()
            try:
                replay.files[name] = data.decode()
            except UnicodeDecodeError:
                replay.binary_files[name] = data
        return replay

    def _with_maps_ahead(self) -> dict[Path, bytes]:
        """Under another seed or release, the same inputs may take an exit that this run did not."""
        atlas, contents = Atlas(self.world._sim.game.atlas.first), dict(self.files)
        keys = [atlas.first_key]
        for key in keys:
            with suppress(OverworldError), files.recording_reads(contents):
                for ahead in atlas.neighbors(key):
                    if len(keys) < _MOST_MAPS_AHEAD and ahead not in keys:
                        keys.append(ahead)
                atlas.read_stories(key)
        return contents


def _absolute(path: Path) -> Path:
    """Links are not followed, so that files keep the names by which levels call them."""
    return Path(os.path.normpath(path.absolute()))


def _seen_from(folder: str, problem: Problem) -> Problem:
    file = problem.file and problem.file.removeprefix(folder + os.sep)
    return msgspec.structs.replace(problem, file=file)


def _choices(world: World) -> tuple[str, ...]:
    return world.dialogue.choices if world.dialogue else ()


def _inside(name: str) -> str:
    """A name that stays in its folder on any system."""
    parts = name.replace("\\", "/").split("/")
    if PureWindowsPath(name).drive or any(not part.strip(". ") or ":" in part for part in parts):
        raise ValueError(f"the file name {quoted(name)} leads out of its folder")
    return name
