"""A map's two files: its entities, and their names in the `names` folder beside it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from overworld.core import limits
from overworld.core.errors import OverworldError, Problem, input_error
from overworld.core.files import read_text
from overworld.formats.entitydata.record import Record, parse_record

MOST_RECORDS = limits.ENTITY_DATA_LINES
DATA_SUFFIXES = (".bytes", ".txt", "")
"""Asset extractors differ."""
_DATA_ENDING = "Data"


@dataclass(frozen=True)
class EntityFile:
    """An entity's id, by which others refer to it, is its position in `records`."""

    path: Path
    records: tuple[Record, ...]
    names_path: Path | None
    spare_names: tuple[str, ...]
    """The names past the last entity."""
    notes: tuple[Problem, ...]


def read_records(path: Path) -> EntityFile:
    """Read a map's entities and their names. The error holds the problems of every line."""
    rows = {n: text for n, text in enumerate(read_text(path).split("\n"), 1) if text.strip()}
    if len(rows) > MOST_RECORDS:
        cause = f"the file has more lines than the limit of {MOST_RECORDS:,}"
        raise input_error(cause, "Split the map.", file=path)
    names_path = _names_file(path)
    names = _paired(_read_names(names_path), list(rows)) if names_path else []
    records: list[Record] = []
    problems: list[Problem] = []
    for index, (line, text) in enumerate(rows.items()):
        try:
            records.append(
                parse_record(text, names[index] if index < len(names) else "", line, path)
            )
        except OverworldError as error:
            problems += error.problems
            if len(problems) >= limits.PROBLEMS:
                break
    if problems:
        raise OverworldError(*problems)

    notes = []
    if records and names_path is None:
        fix = f"Put {names_file_for(path).relative_to(path.parent).as_posix()} beside it."
        notes.append(Problem("no names file was found, so entities have no names", fix, str(path)))
    elif len(names) != len(records):
        cause = f"there are {len(names)} names for {len(records)} entities"
        notes.append(Problem(cause, "Give each entity one line, in order.", str(names_path)))
    if gap := next((n for n, record in enumerate(records, 1) if record.line != n), None):
        cause = "blank lines are skipped, and do not count in entity ids"
        notes.append(Problem(cause, "Remove them: the game's tools refuse them.", str(path), gap))
    return EntityFile(path, tuple(records), names_path, tuple(names[len(records) :]), tuple(notes))


def names_file_for(path: Path) -> Path:
    """The path to write a map's names to: the existing names file, if there is one."""
    return _names_file(path) or _usual_names_file(path)


def is_named_map(path: Path) -> bool:
    """Whether the file is called as Bug Fables Plus calls its maps: `<Map>Data`."""
    return path.stem.endswith(_DATA_ENDING) and path.stem != _DATA_ENDING


def is_map_name(path: Path) -> bool:
    return path.stem.isdecimal() or is_named_map(path)


def _usual_names_file(path: Path) -> Path:
    if is_named_map(path):
        return path.with_stem(f"{path.stem.removesuffix(_DATA_ENDING)}Names")
    return path.parent / "names" / f"{path.stem}names{path.suffix}"


def _names_file(path: Path) -> Path | None:
    """Find a map's names file. The game's tools disagree on letter case, and ignore the
    extension."""
    stem = f"{path.stem}names".lower()
    usual = _usual_names_file(path)
    beside = usual.stem.lower() if is_named_map(path) else None
    found: list[Path] = []
    with suppress(OSError):
        for entry in path.parent.iterdir():
            if entry.name.lower() == "names" and entry.is_dir():
                found += (file for file in entry.iterdir() if file.stem.lower() == stem)
            elif entry.stem.lower() == beside and entry.suffix.lower() in DATA_SUFFIXES:
                found.append(entry)
    return min(found, key=lambda f: (f != usual, f.suffix != path.suffix, f), default=None)


def _read_names(path: Path) -> list[str]:
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def _paired(names: list[str], lines: list[int]) -> list[str]:
    """Match names to entities. Blank names count, unless dropping them makes the numbers agree."""
    while len(names) > len(lines) and not names[-1].strip():
        names.pop()
    if len(names) <= len(lines):
        return names
    filled = [name for name in names if name.strip()]
    if len(filled) == len(lines):
        return filled
    by_line = [names[line - 1] if line <= len(names) else "" for line in lines]
    return by_line if [name for name in by_line if name.strip()] == filled else names
