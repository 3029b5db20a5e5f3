"""`overworld show`: what a file holds, as a table or a picture."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, pictures, terminal

_LAST_DAY = 28


def show(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="A level, a Tiled or LDtk map, entity data, a Moving AI .map or think params.",
        ),
    ],
    entity: Annotated[
        str | None, typer.Option(metavar="NAME", help="One entity in full, or the player.")
    ] = None,
    row: Annotated[
        int | None, typer.Option(metavar="ID", help="One row of think params in full.")
    ] = None,
    day: Annotated[
        int | None,
        typer.Option(
            min=1, max=_LAST_DAY, metavar="N", help="Who is where on this day of the game."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PICTURE", help="Draw it: .png, .jpg or .webp."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace PICTURE if it exists.")] = False,
    names: options.Names = None,
    game: options.Game = None,
    eye_angle: options.EyeAngle = None,
    fps: options.Fps = None,
    noise_radius: options.NoiseRadius = None,
) -> None:
    """Show what a file holds as a table, or draw it."""
    if output is not None and output.suffix.lower() not in pictures.FORMATS:
        raise typer.BadParameter("the name must end in .png, .jpg or .webp.", param_hint="-o")
    if output is not None:
        # A map's tileset is often a picture of the same name.
        options.refuse_to_replace(output, force=force)

    from overworld.formats import thinkparam

    assumed = {"eye_angle": eye_angle, "fps": fps, "noise_radius": noise_radius}
    if thinkparam.is_table(path):
        from overworld.cli import show_think, think_tables

        options.refuse({"entity": entity, "day": day}, "think params have rows. Use --row ID.")
        if output is not None and row is None:
            raise typer.BadParameter("say which row to draw, with --row ID.", param_hint="-o")
        assumptions = think_tables.assumptions(**assumed)
        diagram = show_think.show(path, row, game, names, assumptions, draw=output is not None)
    else:
        from overworld.cli import show_day, show_level

        options.refuse(
            {"row": row, "game": game, "names": names, **assumed}, "this is only for think params."
        )
        if day is None:
            diagram = show_level.show(path, entity, draw=output is not None)
        else:
            diagram = show_day.show(path, day, entity, draw=output is not None)
    if output is not None and diagram is not None:
        pictures.save(diagram, output)
        terminal.say(f"Wrote {output}.")
