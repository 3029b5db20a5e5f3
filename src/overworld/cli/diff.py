"""`overworld diff`: what differs between two files."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overworld.cli import options, pictures, terminal

if TYPE_CHECKING:
    from overworld.compare.reports import Item

_FILES = "Think params, entity data or a folder of it, or a level."


def diff(
    first: Annotated[Path, typer.Argument(metavar="A", readable=False, help=_FILES)],
    second: Annotated[Path, typer.Argument(metavar="B", readable=False, help="Another such file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the changed cells as a .csv patch, or draw a --row: .png, .jpg or .webp.",
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    row: Annotated[int | None, typer.Option(metavar="ID", help="Compare only this row.")] = None,
    against: Annotated[
        int | None, typer.Option(metavar="ID", help="The row of B to compare A's --row with.")
    ] = None,
    names: options.Names = None,
    game: options.Game = None,
    eye_angle: options.EyeAngle = None,
    fps: options.Fps = None,
    noise_radius: options.NoiseRadius = None,
    bom: Annotated[bool, typer.Option("--bom", help="Mark a patch as UTF-8, for Excel.")] = False,
    modules: options.Imports = None,
) -> None:
    """List what differs between two think tables, entity data files or levels."""
    if output is not None and output.suffix.lower() not in (".csv", *pictures.FORMATS):
        raise typer.BadParameter("the name must end in .csv, .png, .jpg or .webp.", param_hint="-o")
    if row is None and against is not None:
        raise typer.BadParameter("give A's row too, with --row ID.", param_hint="--against")
    if row is None and output is not None and output.suffix.lower() in pictures.FORMATS:
        raise typer.BadParameter("say which row to draw, with --row ID.", param_hint="-o")
    if output is not None:
        options.refuse_to_replace(output, force=force)

    from overworld.compare.kinds import kind_of

    options.run_imports(modules)
    kind = kind_of([first, second])
    assumed = {"eye_angle": eye_angle, "fps": fps, "noise_radius": noise_radius}
    if kind == "think params":
        from overworld.cli import diff_think, think_tables

        assumptions = think_tables.assumptions(**assumed)
        tables = diff_think.read(first, second, game, names)
        items = diff_think.diff(*tables, row, against, assumptions, output, bom=bom)
    else:
        given = {"output": output, "row": row, "names": names, "game": game, "bom": bom or None}
        options.refuse(given | assumed, "this is only for think params.")
        items = (
            _entity_items(first, second) if kind == "entity data" else _level_items(first, second)
        )
    _report(kind, items, as_json=as_json)
    if output is not None:
        (terminal.tell if as_json else terminal.say)(f"Wrote {output}.")


def _entity_items(first: Path, second: Path) -> "list[Item]":
    from overworld.compare import entity_diff, entity_folders
    from overworld.compare.kinds import has_folders
    from overworld.formats.entitydata import read_records

    if has_folders([first, second]):
        items, notes = entity_folders.diff(first, second)
    else:
        a, b = read_records(first), read_records(second)
        items, notes = list(entity_diff.items(a, b)), [str(it) for it in (*a.notes, *b.notes)]
    for note in notes:
        terminal.note(note)
    return items


def _level_items(first: Path, second: Path) -> "list[Item]":
    from overworld.compare import level_diff
    from overworld.formats import read_draft
    from overworld.level.level import build_level

    a = build_level(read_draft(first))
    b = build_level(read_draft(second), a.units.tile_size, a.units.y_up)
    return list(level_diff.items(a, b))


def _report(kind: str, items: "list[Item]", *, as_json: bool) -> None:
    from overworld.cli.columns import counted
    from overworld.compare.reports import SECTIONS

    sections = {name: [item for item in items if item.section == name] for name in SECTIONS}
    if as_json:
        facts = {name: [item.facts for item in own] for name, own in sections.items()}
        terminal.say_json({"kind": kind, **facts})
        return
    for own in filter(None, sections.values()):
        for item in own:
            terminal.say(item.text)
        terminal.say("")
    counts = Counter(item.section for item in items)
    tallies = {
        "changes": f"{counted(counts['changes'], 'value')} changed",
        "added": f"{counts['added']:,} added",
        "removed": f"{counts['removed']:,} removed",
        "renames": f"{counts['renames']:,} renamed",
        "files": counted(counts["files"], "other file differs", "other files differ"),
    }
    terminal.say(f"{', '.join(tallies[it] for it in SECTIONS if counts[it]) or 'No differences'}.")
