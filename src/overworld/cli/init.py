"""`overworld init`: a level to start from, for a Tiled or LDtk map."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, terminal
from overworld.core.files import write_atomically


def init(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="MAP", readable=False, help="A Tiled map or world, or an LDtk project."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="LEVEL", help="[default: a .toml beside MAP]"),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace LEVEL if it exists.")] = False,
    modules: options.Imports = None,
) -> None:
    """Write a level for a map, with what was guessed as rules and the rest as comments."""
    if output is not None and output.suffix.lower() != ".toml":
        raise typer.BadParameter("the name must end in .toml.", param_hint="-o")

    from overworld.describe.starter import level_beside, starting_level

    options.run_imports(modules)
    output = output or level_beside(path)
    text = starting_level(path, output)
    options.refuse_to_replace(output, force=force)
    write_atomically(output, text.encode())
    terminal.say(f"Wrote {output}. Fill in its comments, and then try: overworld check {output}")
