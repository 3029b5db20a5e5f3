"""`overworld merge`: two mods of one file as one."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overworld.cli import options, terminal
from overworld.core.errors import input_error
from overworld.core.files import write_atomically

if TYPE_CHECKING:
    from overworld.compare.records import Side
    from overworld.compare.reports import Merge


class Mod(StrEnum):
    a = "a"
    b = "b"


_SIDES: "dict[Mod | None, Side]" = {Mod.a: "a", Mod.b: "b"}


def merge(
    base: Annotated[
        Path,
        typer.Argument(
            metavar="BASE",
            readable=False,
            help="The think params, or file or folder of entity data, that both changed.",
        ),
    ],
    first: Annotated[Path, typer.Argument(metavar="A", readable=False, help="One mod of it.")],
    second: Annotated[Path, typer.Argument(metavar="B", readable=False, help="Another.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The result.")],
    prefer: Annotated[
        Mod | None, typer.Option(case_sensitive=False, help="The mod that wins each conflict.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    names: options.Names = None,
    game: options.Game = None,
) -> None:
    """Combine two mods' edits. On a conflict, lists them, writes nothing and exits with 1."""
    from overworld.cli.columns import counted
    from overworld.compare.kinds import has_folders, kind_of

    paths, side = [base, first, second], _SIDES.get(prefer)
    if not has_folders(paths):
        options.refuse_to_replace(output, force=force)
    match kind_of(paths):
        case "think params":
            result = _think_params(paths, output, side, game, names)
        case "entity data":
            options.refuse({"names": names, "game": game}, "this is only for think params.")
            result = _entity_data(paths, output, side, force=force)
        case _:
            fix = "Merge levels as text, with Git or diff3. Convert entity data to .bytes first."
            raise input_error("only think params and entity data can be merged", fix, file=base)
    for conflict in result.conflicts:
        terminal.say(f"{'conflict' if side is None else 'settled'}: {conflict}")
    conflicts = counted(len(result.conflicts), "conflict")
    if not result.files:
        fix = "Change one of the mods, or let one win with --prefer a or --prefer b."
        raise input_error(f"{conflicts}, so nothing is written", fix, file=output)
    for note in result.notes:
        terminal.note(note)
    edits = f"{counted(result.counts[0], 'change')} of {first} and {result.counts[1]:,} of {second}"
    settled = f", with {conflicts} won by {second if side == 'b' else first}"
    written = " and ".join(map(str, reversed(result.files)))
    if has_folders(paths):
        written = f"{counted(len(result.files), 'file')} in {output}"
    terminal.say(f"Wrote {written}: {edits}{settled * bool(result.conflicts)}.")


def _think_params(
    paths: list[Path], output: Path, side: "Side | None", game: str | None, names: Path | None
) -> "Merge":
    from overworld.cli.think_tables import named
    from overworld.compare import think_merge
    from overworld.formats.thinkparam import read_table

    result = think_merge.merge(named(read_table(paths[0], game), names), paths[1:], output, side)
    for path, data in result.files.items():
        write_atomically(path, data)
    return result


def _entity_data(paths: list[Path], output: Path, side: "Side | None", *, force: bool) -> "Merge":
    from overworld.compare import entity_folders, entity_merge
    from overworld.compare.kinds import has_folders
    from overworld.formats.entitydata import read_records
    from overworld.formats.entitydata.files import DATA_SUFFIXES
    from overworld.formats.entitydata.writing.together import write_together

    if has_folders(paths):
        if os.path.isfile(output):  # noqa: PTH113 - never raises
            raise typer.BadParameter("folders are merged into a folder.", param_hint="-o")
        result = entity_folders.merge(paths, output, side)
    else:
        if output.suffix.lower() not in DATA_SUFFIXES:
            raise typer.BadParameter("entity data is written as .bytes or .txt.", param_hint="-o")
        files = [read_records(path) for path in paths]
        for note in (note for file in files for note in file.notes):
            terminal.note(str(note))
        result = entity_merge.merge(files, output, side)
    for path in result.files:
        options.refuse_to_replace(path, force=force)
    write_together({path: data.decode() for path, data in result.files.items()})
    return result
