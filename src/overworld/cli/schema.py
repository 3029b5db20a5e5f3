"""`overworld schema`: the level format, for editors and for readers."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import terminal
from overworld.core.files import write_atomically


class Sort(StrEnum):
    json = "json"
    tiled = "tiled"
    reference = "reference"


_SUFFIXES = {Sort.json: ".json", Sort.tiled: ".json", Sort.reference: ".md"}


def schema(
    sort: Annotated[Sort, typer.Argument(metavar="json|tiled|reference", case_sensitive=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    level: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Add this level's kinds.")
    ] = None,
) -> None:
    """Export the level format: a JSON Schema, Tiled's custom types, or the reference."""
    if output is not None and output.suffix.lower() != _SUFFIXES[sort]:
        raise typer.BadParameter(f"the name must end in {_SUFFIXES[sort]}.", param_hint="-o")
    if output and level and output.resolve() == level.resolve():
        raise typer.BadParameter("that would replace the level.", param_hint="-o")

    from overworld.describe.json_schema import json_schema
    from overworld.describe.reference import reference
    from overworld.describe.tiled_types import tiled_types
    from overworld.formats import read_draft
    from overworld.level.level import build_level

    built = build_level(read_draft(level)) if level else None
    if sort is Sort.reference:
        text = reference(built)
    else:
        data = json_schema(built) if sort is Sort.json else tiled_types(built)
        text = json.dumps(data, indent=1) + "\n"
    if output is None:
        for line in text.splitlines():
            terminal.say(line)
    else:
        write_atomically(output, text.encode())
        terminal.say(f"Wrote {output}.")
