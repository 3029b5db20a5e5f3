"""`overworld demo`: the bundled game."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import terminal
from overworld.view.ui.display import has_display, pygame_problem

_GIF = Path("overworld-demo.gif")
_HINT = "Arrows: walk   Shift: run   Space: jump   E: talk   1: strike   4: boomerang   Esc: quit"


def demo(
    gif: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Let it play itself into this GIF, with no window."),
    ] = None,
) -> None:
    """Play the bundled game. With no display, it plays itself into a GIF."""
    if gif is not None and gif.suffix.lower() != ".gif":
        raise typer.BadParameter("the name must end in .gif.", param_hint="--gif")
    if gif is not None and not gif.parent.is_dir():
        raise typer.BadParameter("there is no such folder.", param_hint="--gif")

    if gif is None:
        obstacle = _obstacle_to_a_window()
        if obstacle is None:
            _play()
            return
        terminal.note(f"{obstacle}, so the demo plays itself into a GIF")

    from overworld.demo import tour

    path, film = gif or _GIF, tour.filmed()
    film.save(path)
    terminal.say(f"Wrote {path.absolute()} ({film.seconds:.0f} seconds long).")


def _play() -> None:
    from overworld.demo import FIRST_MAP
    from overworld.view.ui.window import Window
    from overworld.world.world import load

    Window(load(FIRST_MAP), "overworld demo", hint=_HINT).run()


def _obstacle_to_a_window() -> str | None:
    if problem := pygame_problem("a window"):
        return f"{problem.cause} ({problem.fix})"
    return None if has_display() else "there is no display"
