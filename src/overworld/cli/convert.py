"""`overworld convert`: one kind of file to another, by their extensions."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, repeats, terminal
from overworld.core.errors import input_error


def convert(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SRC",
            readable=False,
            help="Entity data: .bytes, .toml, a folder. "
            "Think params: .param, .parambnd, .dcx, .csv, .xml, .toml.",
        ),
    ],
    target: Annotated[
        Path,
        typer.Argument(
            metavar="DST",
            readable=False,
            help="A .bytes, .toml, .csv, .param, .parambnd, .dcx or a folder.",
        ),
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace DST if it exists.")] = False,
    base: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Lay SRC over a copy of this table."),
    ] = None,
    rows: Annotated[
        list[str] | None,
        typer.Option("--row", metavar="IDS", help="Pick rows by id: 7, or 1,2,10-19, or all."),
    ] = None,
    texts: Annotated[
        list[str] | None,
        typer.Option("--match", metavar="TEXT", help="Pick the rows whose name has this text."),
    ] = None,
    tests: Annotated[
        list[str] | None,
        typer.Option("--where", metavar="TEST", help="Pick rows by a field, as in 'eye_dist>=20'."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="FIELD=VALUE",
            help="Edit the rows picked before it, as stored. Also *=, += and -=. Repeatable.",
        ),
    ] = None,
    copies: Annotated[
        list[str] | None,
        typer.Option(
            "--copy-to", metavar="ID", help="Copy the picked row to a new id, and edit the copy."
        ),
    ] = None,
    names: options.Names = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the changes, and write nothing.")
    ] = False,
    game: options.Game = None,
    eye_angle: options.EyeAngle = None,
    fps: options.Fps = None,
    noise_radius: options.NoiseRadius = None,
    bom: Annotated[bool, typer.Option("--bom", help="Mark a CSV as UTF-8, for Excel.")] = False,
) -> None:
    """Convert entity data to TOML and back, or think params to CSV or TOML and back."""
    from overworld.cli import row_edits
    from overworld.formats.entitydata import writing

    picks = {row_edits.ROW: rows, row_edits.MATCH: texts, row_edits.WHERE: tests}
    edits = {row_edits.SET: settings, row_edits.COPY_TO: copies}
    batches = row_edits.batches(repeats.in_order(context, picks | edits))
    if writing.handles(source, target):
        if bom or dry_run or batches or {base, names, game, eye_angle, fps, noise_radius} != {None}:
            raise typer.BadParameter("entity data takes no option but --force.")
        written, notes = writing.convert(source, target, force=force)
        for note in notes:
            terminal.note(str(note))
        for path in written:
            terminal.say(f"Wrote {path}.")
        return
    options.refuse_to_replace(target, force=force or dry_run)

    from overworld.cli import convert_think, think_tables
    from overworld.formats import thinkparam

    table = target if source.suffix.lower() == ".toml" else source
    if thinkparam.is_table(table):
        assumed = think_tables.assumptions(eye_angle=eye_angle, fps=fps, noise_radius=noise_radius)
        inputs = convert_think.Inputs(source, base, game, names)
        convert_think.convert(inputs, target, batches, assumed, bom=bom, dry_run=dry_run)
        return
    fix = (
        "Give entity data (.bytes, or .toml to .bytes) or think params (.param, .dcx, .csv, .xml)."
    )
    raise input_error("this is not a kind of file that overworld converts", fix, file=source)
