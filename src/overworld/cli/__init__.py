"""The `overworld` command. Each command imports what it needs only once it runs."""

import os
import sys
from typing import Annotated

import typer

from overworld.cli import (
    check,
    convert,
    demo,
    diff,
    init,
    merge,
    new,
    play,
    replay,
    run,
    schema,
    show,
    strings,
    sweep,
    terminal,
)
from overworld.cli.repeats import Command
from overworld.core.errors import OverworldError

BAD_INPUT = 1

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    # Usage errors quote what was typed, which must never be read as markup.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=Command)(demo.demo)
app.command(cls=Command)(new.new)
app.command(cls=Command)(play.play)
app.command(cls=Command)(run.run)
app.command(cls=Command)(replay.replay)
app.command(cls=Command)(check.check)
app.command(cls=Command)(init.init)
app.command(cls=Command)(convert.convert)
app.command(cls=Command)(diff.diff)
app.command(cls=Command)(merge.merge)
app.command(cls=Command)(schema.schema)
app.command(cls=Command)(show.show)
app.command(cls=Command)(strings.strings)
app.command(cls=Command)(sweep.sweep)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from overworld.kernels.loader import IS_COMPILED

        kernels = "compiled kernels" if IS_COMPILED else "kernels run as plain Python"
        terminal.say(f"overworld {version('overworld')} ({kernels})")
        raise typer.Exit


@app.callback()
def _overworld(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Runs a game map's villagers, guards, monsters, doors and platforms from data."""


def main() -> None:
    """Exits with 0 if all is well, 1 for bad input and 2 for bad usage."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with terminal.attached():
            app(prog_name="overworld")
    except OverworldError as error:
        terminal.tell(f"error: {error}")
        sys.exit(BAD_INPUT)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            terminal.tell(f"error: {error}")
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BAD_INPUT)
