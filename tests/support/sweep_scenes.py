"""A level for sweeps, whose figures can be worked out by hand."""

from overworld.sweeps.players import Scripted
from overworld.sweeps.sweep import planned
from overworld.sweeps.tables import tallies
from overworld.sweeps.workers import run_sweep
from overworld.world.replay import Start

# The guard looks down the hall at the player, who starts 20 tiles off and walks 5 a second.
HALL = """
size = [30, 5]
player = { at = [2.5, 2.5], speed = 5 }

[kinds.guard]
type = "enemy"
behavior = "stand"
mind = { sight = 10 }

[[entity]]
name = "gate guard"
kind = "guard"
at = [22.5, 2.5]
facing = "left"
"""
UP_TO_THE_GUARD = Scripted(((21.5, 2.5),))


def written(folder, text=HALL, name="hall.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def plan_of(path, *varied, seeds=1, player=UP_TO_THE_GUARD, frames=600):
    return planned(Start(str(path)), varied, seeds, player, frames)


def rows_of(path, *varied, **options):
    sweep = plan_of(path, *varied, **options).sweep
    return tallies(sweep, run_sweep(sweep, jobs=1))
