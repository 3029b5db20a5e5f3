"""`overworld convert`: one kind of file to another, by their extensions."""

import os
from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import terminal
from overworld.core.errors import quoted, refusal


def convert(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SRC",
            readable=False,
            help="Entity data: .bytes, .toml, a folder. "
            "Think params: .param, .parambnd, .dcx, .csv, .xml.",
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
    row: Annotated[
        int | None, typer.Option(metavar="ID", help="The row to edit, or to write alone.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FIELD=VALUE", help="Edit --row, as stored. Repeatable."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="des, ds1, bb, ds3, sdt or er, if a CSV does not tell."),
    ] = None,
    eye_angle: Annotated[
        str | None,
        typer.Option(metavar="full|half", help="What the eye's angles span.  [default: full]"),
    ] = None,
    fps: Annotated[
        float | None, typer.Option(metavar="N", help="For forget times.  [default: 30]")
    ] = None,
    noise_radius: Annotated[
        float | None, typer.Option(metavar="M", help="How far a footstep carries.  [default: 5]")
    ] = None,
    bom: Annotated[bool, typer.Option("--bom", help="Mark a CSV as UTF-8, for Excel.")] = False,
) -> None:
    """Convert entity data to TOML and back, or think params to CSV or TOML and back."""
    cells = [_setting(text) for text in settings or ()]
    if cells and row is None:
        raise typer.BadParameter("say which row to edit, with --row ID.", param_hint="--set")
    from overworld.formats.entitydata import writing

    if writing.handles(source, target):
        if bom or {base, row, game, eye_angle, fps, noise_radius} != {None}:
            raise typer.BadParameter("entity data takes no option but --force.")
        written, notes = writing.convert(source, target, force=force)
        for note in notes:
            terminal.note(str(note))
        for path in written:
            terminal.say(f"Wrote {path}.")
        return
    if os.path.lexists(target) and not force:
        raise refusal("the file exists", "Add --force to replace it.", file=target)

    from overworld.cli import convert_think
    from overworld.formats import thinkparam

    if source.suffix.lower() in thinkparam.SUFFIXES:
        assumed = convert_think.assumptions(eye_angle=eye_angle, fps=fps, noise_radius=noise_radius)
        convert_think.convert(
            source, target, base=base, row=row, cells=cells, game=game, assumed=assumed, bom=bom
        )
        return
    fix = (
        "Give entity data (.bytes, or .toml to .bytes) or think params (.param, .dcx, .csv, .xml)."
    )
    raise refusal("this is not a kind of file that overworld converts", fix, file=source)


def _setting(text: str) -> tuple[str, str]:
    name, mark, value = text.partition("=")
    if not mark or not name.strip():
        cause = f"{quoted(text)} is not FIELD=VALUE, as in eye_dist=12."
        raise typer.BadParameter(cause, param_hint="--set")
    return name.strip(), value
