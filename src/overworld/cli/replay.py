"""`overworld replay`: a recorded run again, headless, in the window or into a GIF."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overworld.cli import play, terminal
from overworld.cli.run import event_line
from overworld.core.errors import input_error
from overworld.core.geometry.units import FRAME_RATE
from overworld.core.vocabulary.events import Event

if TYPE_CHECKING:
    from overworld.world.world import World

_MOST_SECONDS_FILMED = 60


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", readable=False, help="What --record wrote.")
    ],
    window: Annotated[bool, typer.Option("--window", help="Watch it, with the overlay.")] = False,
    gif: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Film it into this GIF.")
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Print its events.")] = False,
) -> None:
    """Play a recorded run again, and check its hashes. Exits with 1 if they differ."""
    play.check_output(gif, "--gif", ".gif")
    if window and (gif or events):
        raise typer.BadParameter("it goes with neither --gif nor --events.", param_hint="--window")

    from overworld.view.ui.gif_recorder import GifRecorder
    from overworld.world.replay import read_replay

    recorded = read_replay(file)
    if window and not play.has_display():
        raise input_error("there is no display", "Use --gif FILE.gif instead.")
    with recorded.unpacked() as start:
        if window:
            from overworld.view.debug.replay_window import ReplayWindow

            ReplayWindow(recorded, start, file.name, terminal.tell).run()
            return
        world = start.begin()
        unfilmed = max(recorded.frames - _MOST_SECONDS_FILMED * FRAME_RATE, 0)
        recorder = GifRecorder(world, world.frame + unfilmed) if gif else None

        def watch(_: "World", happened: Sequence[Event]) -> None:
            for event in happened if events else ():
                terminal.say(event_line(event))
            if recorder:
                recorder.capture()

        try:
            difference = recorded.play(world, watch=watch)
        finally:
            if gif and recorder:
                recorder.finish().save(gif)
                terminal.say(
                    f"Wrote {gif}{f': the last {_MOST_SECONDS_FILMED} s' * bool(unfilmed)}."
                )
    if difference:
        terminal.say(recorded.account_of(difference))
        raise typer.Exit(1)
    played = f"Played {recorded.frames} frames of {recorded.start.level}"
    checked = sum(frame <= world.frame for frame in recorded.hashes)
    terminal.say(f"{played}: {f'all {checked} hashes agree' if checked else 'it has no hashes'}.")
