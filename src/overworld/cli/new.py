"""`overworld new`: a small pygame project to start from."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import terminal
from overworld.templates import Template, write_project


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", readable=False, help="It is made if it is missing.")
    ],
    template: Annotated[
        Template, typer.Option("--template", "-t", case_sensitive=False, help="The kind of game.")
    ] = Template.town,
) -> None:
    """Write a small pygame game with its level, tests and README. It replaces no file."""
    from overworld.view.ui.display import pygame_problem

    write_project(folder, template)
    terminal.say(f"Wrote the {template} game to {folder}. Its README.md says what to change first.")
    terminal.say(f"Play it with: python {shlex.quote((folder / 'main.py').as_posix())}")
    if problem := pygame_problem("the game"):
        terminal.note(str(problem))
