"""`overworld sweep`: many runs of a level, as a table, CSV files and pictures."""

import io
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overworld.cli import options, terminal
from overworld.core.errors import input_error, quoted
from overworld.core.files import write_atomically
from overworld.core.geometry.units import FRAME_RATE, frames_in

if TYPE_CHECKING:
    from PIL.Image import Image

    from overworld.sweeps.runs import Run
    from overworld.sweeps.sweep import Sweep
    from overworld.sweeps.tables import Tally
    from overworld.world.replay import Replay

_USUAL_FRAMES = 60 * FRAME_RATE
_MOST_FRAMES = 60 * 60 * FRAME_RATE
_LARGEST_SEED = 2**62


class Pace(StrEnum):
    sneak = "sneak"
    walk = "walk"
    run = "run"


def sweep(
    level: options.Level,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="As in guard.sight=4,8 or 4..12:2. Repeatable."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Runs of each setting.")] = 20,
    seed: Annotated[
        int, typer.Option(min=0, max=_LARGEST_SEED, metavar="S", help="The first seed.")
    ] = 0,
    frames: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_MOST_FRAMES,
            metavar="N",
            help=f"The longest run.  [default: {_USUAL_FRAMES}, or the replay's length]",
        ),
    ] = None,
    walk_to: Annotated[
        list[str] | None,
        typer.Option(metavar="X,Y|NAME", help="Walk there, and do not roam. Repeatable."),
    ] = None,
    pace: Annotated[
        Pace | None, typer.Option(case_sensitive=False, help="How it goes.  [default: walk]")
    ] = None,
    wait: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="First stand for up to this long, by the seed."),
    ] = None,
    fight: Annotated[
        bool, typer.Option("--fight", help="Go for foes with health, and report who wins.")
    ] = False,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Press this replay's keys instead.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Start the player here.")
    ] = None,
    flag: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Set a flag first. Repeatable.")
    ] = None,
    row: Annotated[
        int | None, typer.Option(metavar="ID", help="Of think params: the row whose arena to use.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="For the files.  [default: LEVEL-sweep]"
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes.  [default: one a core]"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")
    ] = None,
) -> None:
    """Run a level over seeds and settings, and report when the player is seen or caught."""
    at = None if player is None else options.point(player, "--player")
    goals = tuple(options.point_or_name(goal, "--walk-to") for goal in walk_to or ())
    if replay is not None and (goals or pace or wait is not None):
        cause = "a replay has its own moves. Leave out --walk-to, --pace and --wait."
        raise typer.BadParameter(cause, param_hint="--replay")
    if fight and (goals or replay is not None):
        cause = "a fighter picks its own way. Leave out --walk-to and --replay."
        raise typer.BadParameter(cause, param_hint="--fight")
    if scheduler is not None and jobs is not None:
        raise typer.BadParameter("a cluster has its own workers.", param_hint="--jobs")
    if not 0 <= (wait or 0) <= _MOST_FRAMES / FRAME_RATE:
        raise typer.BadParameter("give from 0 seconds to an hour.", param_hint="--wait")

    from overworld.sweeps.players import Recorded, Scripted
    from overworld.sweeps.sweep import planned
    from overworld.sweeps.tables import tallies
    from overworld.world.replay import Start

    flags = tuple(flag or ())
    who: Recorded | Scripted = Scripted(goals, (pace or Pace.walk).value, wait or 0.0, fight)
    if replay is not None:
        recording = _recording(replay, level)
        who, flags = Recorded(recording.inputs), (*recording.start.flags, *flags)
        at, row = at or recording.start.player, recording.start.row if row is None else row
        frames = frames or min(recording.frames + 1, _MOST_FRAMES)
    start = Start(str(level), seed, row, flags, at)
    plan = planned(start, vary or (), seeds, who, frames or _USUAL_FRAMES + frames_in(wait or 0))
    if fight and plan.level.settings.player.health is None:
        fix = "Give the player and its foes health = N."
        raise input_error(
            "the player has no health, so no fight can be won or lost", fix, file=level
        )
    folder = _created_folder(output or Path(f"{level.stem}-sweep"))

    remark = _remark(plan.sweep)
    terminal.say(remark)
    rows = tallies(plan.sweep, _run(plan.sweep, jobs, scheduler))
    _say_rows(rows)
    _note_doubts(plan.sweep, rows)

    from overworld.sweeps.chart import chart
    from overworld.sweeps.heat import heat_map
    from overworld.sweeps.tables import runs_csv, summary_csv

    how, where = f"{level.name}: how often and how soon", f"{level.name}: where the player is seen"
    files = {
        "summary.csv": summary_csv(rows),
        "runs.csv": runs_csv(rows),
        "plot.png": _png(chart(rows, how, remark)),
        "heat.png": _png(heat_map(plan.level, plan.player_at, rows, where, remark)),
    }
    for name, data in files.items():
        write_atomically(folder / name, data)
    terminal.say("")
    terminal.say(f"Wrote {', '.join(files)} in {folder}.")


def _recording(path: Path, level: Path) -> "Replay":
    from overworld.world.replay import read_replay

    recording = read_replay(path)
    if recording.start.save is not None:
        cause = "it goes on from a saved game, which would undo the seeds and settings"
        raise input_error(cause, "Record one from the level's start.", file=path)
    if (name := Path(recording.start.level).name) != level.name:
        terminal.note(f"the replay was recorded on {quoted(name)}")
    return recording


def _created_folder(folder: Path) -> Path:
    """Create the output folder before the runs, so that a wrong path wastes none of them."""
    from tempfile import TemporaryFile

    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = f"cannot use it as a folder: {error.strerror}"
        raise input_error(cause, "Name another with -o.", file=folder) from None
    return folder


def _remark(sweep: "Sweep") -> str:
    from overworld.cli.columns import counted

    first, last = sweep.first_seed, sweep.first_seed + sweep.seeds - 1
    end = "a side has won" if getattr(sweep.player, "fights", False) else "caught"
    seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
    return (
        f"{counted(len(sweep), 'run')}: {counted(len(sweep.settings), 'setting')}, {seeds}. "
        f"The player {sweep.player}, until {end} or for {sweep.frames / FRAME_RATE:.4g} s."
    )


def _run(sweep: "Sweep", jobs: int | None, scheduler: str | None) -> "list[Run]":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from overworld.sweeps.workers import run_sweep

    if not sys.stderr.isatty():
        return run_sweep(sweep, jobs=jobs, scheduler=scheduler)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Running", total=len(sweep))
        return run_sweep(
            sweep, jobs=jobs, scheduler=scheduler, advance=lambda done: bar.advance(task, done)
        )


def _say_rows(rows: "Sequence[Tally]") -> None:
    from overworld.cli.columns import say_table
    from overworld.sweeps.tables import ENDINGS, OUTCOMES, key_names, percent

    outcomes = [m for m in OUTCOMES if m != "heard" or any(row.seconds(m) for row in rows)]
    endings = [e for e in ENDINGS if any(row.ended(e) for row in rows)]
    body = []
    for row in rows:
        cells = [*row.setting.values, f"{len(row.runs):,}"]
        for outcome in outcomes:
            median = row.median(outcome)
            cells += [percent(row.share(outcome)), "-" if median is None else f"{median:.1f} s"]
        body.append(cells + [percent(row.ended(ending) / len(row.runs)) for ending in endings])
    figures = [name for outcome in outcomes for name in (outcome, "median")]
    say_table([*key_names(rows), "runs", *figures, *endings], body)


def _note_doubts(sweep: "Sweep", rows: "Sequence[Tally]") -> None:
    from overworld.sweeps.players import Scripted
    from overworld.sweeps.tables import ineffective_keys

    walks = isinstance(sweep.player, Scripted) and bool(sweep.player.goals)
    if walks and (late := sum(row.ended("time") for row in rows)):
        terminal.note(f"in {late:,} of the runs, time ran out before the walk's end")
    if not any(run.heard or run.seen or run.caught for row in rows for run in row.runs):
        terminal.note("nobody heard, saw or caught the player in any run")
        return
    if sweep.seeds > 1 and all(len(set(row.histories)) == 1 for row in rows):
        advice = ". Add --wait 10 to set off at different times." if walks else ""
        terminal.note(f"the seeds made no difference{advice}")
    for key in ineffective_keys(rows):
        terminal.note(f"{key} made no difference to any run")


def _png(picture: "Image") -> bytes:
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()
