"""A sweep: all that a worker needs to do any of its runs, with no disk in common."""

import threading
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

import msgspec

from overworld.core.errors import OverworldError, OverworldWarning, input_error
from overworld.core.geometry.units import XY
from overworld.level.level import Level, build_level
from overworld.sweeps.players import Recorded, Scripted
from overworld.sweeps.runs import Run, played
from overworld.sweeps.settings import Setting, settings_of
from overworld.world.inspect import Inspector
from overworld.world.replay import Recorder, Replay, Start

MOST_RUNS = 100_000

# A cluster's worker has threads, which would share the warning filters and the first compile.
_ONE_AT_A_TIME = threading.Lock()


class Sweep(msgspec.Struct, frozen=True):
    bundle: Replay
    """A replay of no frames: the level's files, and how a run begins."""
    settings: list[Setting]
    first_seed: int
    seeds: int
    player: Recorded | Scripted
    frames: int

    def __len__(self) -> int:
        return len(self.settings) * self.seeds

    def run(self, numbers: range) -> list[Run]:
        """Runs are numbered by setting, and then by seed."""
        if (own := version("overworld")) != self.bundle.release:
            cause = f"a worker has overworld {own}, not {self.bundle.release}"
            raise input_error(cause, "Install the same version everywhere.")
        with _ONE_AT_A_TIME, warnings.catch_warnings(), self.bundle.unpacked() as start:
            warnings.simplefilter(
                "ignore", OverworldWarning
            )  # The warnings were already shown while planning.
            draft, runs = start.draft(), []
            for number in numbers:
                index, offset = divmod(number, self.seeds)
                setting, seed = self.settings[index], self.first_seed + offset
                try:
                    begun = msgspec.structs.replace(start, seed=seed)
                    world = begun.begin(setting.applied_to(draft))
                    units = Inspector(world).level.units
                    turns = self.player.turns(world, units, seed)
                    runs.append(played(world, units, turns, self.frames, setting=index, seed=seed))
                except OverworldError as error:
                    raise _in_run(error, f"the run with seed {seed} ({setting})") from None
            return runs


class Plan(NamedTuple):
    sweep: Sweep
    level: Level
    """The level as it is written."""
    player_at: XY


def planned(
    start: Start, varied: Sequence[str], seeds: int, player: Recorded | Scripted, frames: int
) -> Plan:
    """Plan a sweep. Every error that can be found before a run is raised here."""
    recorder = Recorder(start)
    level = build_level(start.draft())
    settings = settings_of(level, varied)
    if (count := len(settings) * seeds) > MOST_RUNS:
        cause = f"that makes {count:,} runs, over the limit of {MOST_RUNS:,}"
        raise input_error(cause, "Give fewer seeds or values.")
    keys = [key for key, _ in settings[0].changes]
    if start.player and any(key.family == "player" and key.path[0] == "at" for key in keys):
        cause = "player.at is varied, but every run is told where to start"
        raise input_error(cause, "Leave out --player, or a replay that has one.")
    for goal in player.goals if isinstance(player, Scripted) else ():
        if isinstance(goal, str):
            recorder.world[goal]  # Refuses a name that the level lacks.
    sweep = Sweep(recorder.replay(), settings, start.seed, seeds, player, frames)
    return Plan(sweep, level, recorder.world.player.pos)


def _in_run(error: OverworldError, run: str) -> OverworldError:
    problem = error.problems[0]
    cause = f"{problem.cause}, in {run}"
    return OverworldError(msgspec.structs.replace(problem, cause=cause))
