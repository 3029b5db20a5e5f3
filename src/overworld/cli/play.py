"""`overworld play`: a level in a window, with tools for seeing why."""

import io
import os
from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, terminal
from overworld.core.errors import OverworldError, input_error
from overworld.core.files import write_atomically
from overworld.view.ui import display

Row = Annotated[
    int | None, typer.Option(metavar="ID", help="If LEVEL is think params: the arena's guard.")
]
Record = Annotated[
    Path | None, typer.Option(metavar="FILE", readable=False, help="Write a replay of the run.")
]


def play(
    level: options.Level,
    seed: options.Seed = 0,
    row: Row = None,
    inspect: Annotated[
        str | None, typer.Option(metavar="NAME", help="Begin with this entity explained.")
    ] = None,
    frames: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Run so many frames at once, and quit.")
    ] = None,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="PNG", readable=False, help="Save the window's picture, and quit."),
    ] = None,
    record: Record = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Translate by a gettext catalog: de, or a .po or .mo."),
    ] = None,
) -> None:
    """Play a level in a window, with an overlay, an inspector, rewind and reload."""
    check_output(screenshot, "--screenshot", ".png")
    check_record(record)
    is_unattended = frames is not None or screenshot is not None
    if is_unattended:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    if not has_display() and not is_unattended:
        raise input_error(
            "there is no display", "Add --frames N --screenshot FILE.png for a picture."
        )

    import pygame

    from overworld.view.debug.level_window import LevelWindow
    from overworld.world.replay import Start

    translate = None
    if language is not None:
        from overworld.formats import catalogs

        translate = catalogs.read(catalogs.find(language, level.parent))
    window = LevelWindow(Start(str(level), seed, row), terminal.tell, translate)
    if inspect is not None:
        window.selected = window.world[inspect].name
    try:
        if is_unattended:
            for _ in range(frames or 0):
                window.timeline.step(window.next_turn())
        else:
            window.run()
        if screenshot:
            window.draw()
            picture = io.BytesIO()
            pygame.image.save(window.surface, picture, "png")
            write_atomically(screenshot, picture.getvalue())
            terminal.say(f"Wrote {screenshot}.")
    finally:
        if record:
            window.timeline.recorder.replay().save(record)
            terminal.say(f"Wrote {record}.")


def has_display() -> bool:
    """Raises an error if pygame-ce is not installed."""
    if problem := display.pygame_problem("a window"):
        raise OverworldError(problem)
    return display.has_display()


def check_output(path: Path | None, option: str, suffix: str) -> None:
    """Check an output path before the work starts, so that the work is not lost at its end."""
    if path is None:
        return
    if path.suffix.lower() != suffix:
        raise typer.BadParameter(f"the name must end in {suffix}.", param_hint=option)
    if not path.parent.is_dir():
        raise typer.BadParameter("there is no such folder.", param_hint=option)


def check_record(path: Path | None) -> None:
    """Check a replay's path. Requiring the suffix keeps a typo from replacing a level."""
    check_output(path, "--record", ".replay")
