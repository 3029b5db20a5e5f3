"""Converts a file or a folder, in whichever direction its files call for."""

import os
from pathlib import Path
from typing import NamedTuple

from overworld.core.errors import OverworldError, Problem, input_error
from overworld.formats import native
from overworld.formats.entitydata.files import (
    DATA_SUFFIXES,
    is_map_name,
    is_named_map,
    names_file_for,
    read_records,
)
from overworld.formats.entitydata.writing.from_level import map_text
from overworld.formats.entitydata.writing.to_level import level_text
from overworld.formats.entitydata.writing.together import write_together

DATA, LEVEL = ".bytes", ".toml"


class Conversion(NamedTuple):
    written: list[Path]
    notes: list[Problem]


def handles(source: Path, target: Path) -> bool:
    """Whether a pair of paths asks for entity data, one way or the other."""
    return source.is_dir() or _is_data(source) or (_is_level(source) and _is_data(target))


def convert(source: Path, target: Path, *, force: bool = False) -> Conversion:
    """Write every file or, on any problem, none."""
    contents: dict[Path, str] = {}
    notes: list[Problem] = []
    problems: list[Problem] = []
    for one, other in _pairs(source, target, notes):
        try:
            if _is_level(one):
                data, names, more = map_text(native.read(one), one)
                contents |= {names_file_for(other): names, other: data}
            else:
                contents[other], more = level_text(read_records(one), other)
            notes += more
        except OverworldError as error:
            problems += error.problems
    if problems:
        raise OverworldError(*problems)
    for path in reversed(contents):
        if path.is_dir():
            raise input_error("this is a folder", "Name a file.", file=path)
        if os.path.lexists(path) and not force:
            raise input_error("the file exists", "Add --force to replace it.", file=path)
    write_together(contents)
    return Conversion(list(contents), notes)


def _is_level(path: Path) -> bool:
    return path.suffix.lower() == LEVEL


def _is_data(path: Path) -> bool:
    return path.suffix.lower() == DATA or (
        path.suffix.lower() in DATA_SUFFIXES and is_map_name(path)
    )


def _pairs(source: Path, target: Path, notes: list[Problem]) -> list[tuple[Path, Path]]:
    if not source.is_dir():
        if _is_level(source) == _is_level(target):
            raise input_error(
                "entity data converts to and from TOML", "End it in .toml.", file=target
            )
        return [(source, target)]
    if target.is_file() or target.suffix.lower() in (DATA, LEVEL):
        raise input_error("a folder converts to a folder", "Name a folder.", file=target)
    try:
        files = sorted(path for path in source.iterdir() if path.is_file())
    except OSError as error:
        raise input_error(
            f"cannot list it: {error.strerror}", "Check the path.", file=source
        ) from None
    names = {names_file_for(path) for path in files if is_named_map(path)}
    maps = [path for path in files if (_is_level(path) or _is_data(path)) and path not in names]
    for path in maps:
        if not is_map_name(path):
            cause = "it is passed over, as the game's maps are numbered"
            notes.append(Problem(cause, "Convert it by itself, if it is a map.", str(path)))
    maps = [path for path in maps if is_map_name(path)]
    if not maps:
        fix = "Name a folder with files such as 0.bytes, or such as 0.toml."
        raise input_error("the folder holds no maps", fix, file=source)
    if len({_is_level(path) for path in maps}) > 1 or len({p.stem for p in maps}) < len(maps):
        fix = "Keep each form in a folder of its own, or convert one file."
        raise input_error("the folder holds maps in more than one form", fix, file=source)
    return [(path, target / f"{path.stem}{DATA if _is_level(path) else LEVEL}") for path in maps]
