"""`overworld convert`: one kind of file to another, by their extensions."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, repeats, terminal
from overworld.cli.row_edits import ROW, SET, row_edits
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
        list[int] | None,
        typer.Option(
            ROW, metavar="ID", help="The row to write alone, or to edit. Repeatable with --set."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            SET, metavar="FIELD=VALUE", help="Edit the --row before it, as stored. Repeatable."
        ),
    ] = None,
    game: options.Game = None,
    eye_angle: options.EyeAngle = None,
    fps: options.Fps = None,
    noise_radius: options.NoiseRadius = None,
    bom: Annotated[bool, typer.Option("--bom", help="Mark a CSV as UTF-8, for Excel.")] = False,
) -> None:
    """Convert entity data to TOML and back, or think params to CSV or TOML and back."""
    cells = row_edits(rows or [], settings or [], repeats.order_of(context, ROW, SET))
    from overworld.formats.entitydata import writing

    if writing.handles(source, target):
        if bom or rows or {base, game, eye_angle, fps, noise_radius} != {None}:
            raise typer.BadParameter("entity data takes no option but --force.")
        written, notes = writing.convert(source, target, force=force)
        for note in notes:
            terminal.note(str(note))
        for path in written:
            terminal.say(f"Wrote {path}.")
        return
    options.refuse_to_replace(target, force=force)

    from overworld.cli import convert_think, think_tables
    from overworld.formats import thinkparam

    table = target if source.suffix.lower() == ".toml" else source
    if thinkparam.is_table(table):
        assumed = think_tables.assumptions(eye_angle=eye_angle, fps=fps, noise_radius=noise_radius)
        convert_think.convert(
            source, target, base=base, cells=cells, game=game, assumed=assumed, bom=bom
        )
        return
    fix = (
        "Give entity data (.bytes, or .toml to .bytes) or think params (.param, .dcx, .csv, .xml)."
    )
    raise input_error("this is not a kind of file that overworld converts", fix, file=source)
