"""Folders of entity data, map by map. A mod holds only the maps that it changes or adds."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from overworld.compare import entity_diff, entity_merge
from overworld.compare.records import Side
from overworld.compare.reports import Item, Merge
from overworld.core.errors import input_error
from overworld.formats.entitydata import EntityFile, read_records
from overworld.formats.entitydata.files import DATA_SUFFIXES, is_map_name, names_file_for


def diff(first: Path, second: Path) -> tuple[list[Item], list[str]]:
    """The differences, and notes."""
    old, new = _maps_in(first), _maps_in(second)
    notes = list(_passed_over(second, new))
    if lacking := len(old.keys() - new.keys()):
        notes.append(f"{second} lacks {lacking:,} of the maps in {first}. Those are not compared.")
    items = []
    for key, path in new.items():
        if key not in old:
            items.append(
                Item("files", f"{path.name}: added", {"file": path.name, "change": "added"})
            )
            continue
        for section, text, facts in entity_diff.items(*_read([old[key], path], notes)):
            items.append(Item(section, f"{path.name}: {text}", {"file": path.name, **facts}))
    return items, notes


def merge(folders: Sequence[Path], target: Path, prefer: Side | None = None) -> Merge:
    """`folders` are the base and the two mods. The result has each map that either mod has."""
    old, a, b = map(_maps_in, folders)
    notes = [*_passed_over(folders[1], a), *_passed_over(folders[2], b)]
    files: dict[Path, bytes] = {}
    conflicts: list[str] = []
    counts = [0, 0]
    for key, path in (b | a).items():
        if key in old:
            maps = _read([old[key], a.get(key, old[key]), b.get(key, old[key])], notes)
        else:
            rivals = _read([side[key] for side in (a, b) if key in side], notes)
            if any(entity_diff.items(rivals[0], rivals[-1])):
                conflicts.append(f"{path.name}: {folders[1]} and {folders[2]} add different maps")
            maps = [rivals[-1 if prefer == "b" else 0]] * 3
        result = entity_merge.merge(maps, target / path.name, prefer)
        files |= result.files
        conflicts += (f"{path.name}: {conflict}" for conflict in result.conflicts)
        notes += result.notes
        own = result.counts if key in old else (key in a, key in b)
        counts = [total + more for total, more in zip(counts, own, strict=True)]
    is_settled = prefer is not None or not conflicts
    return Merge(files if is_settled else {}, conflicts, notes, (counts[0], counts[1]))


def _read(paths: Sequence[Path], notes: list[str]) -> list[EntityFile]:
    files = {path: read_records(path) for path in dict.fromkeys(paths)}
    notes += (str(note) for file in files.values() for note in file.notes)
    return [files[path] for path in paths]


def _maps_in(folder: Path) -> dict[str, Path]:
    """By name, without the extension: asset extractors differ in that."""
    maps: dict[str, Path] = {}
    for path in _entries(folder):
        if not (is_map_name(path) and path.suffix.lower() in DATA_SUFFIXES and path.is_file()):
            continue
        if (twin := maps.setdefault(path.stem, path)) != path:
            raise input_error(f"{twin.name} is the same map", "Remove one.", file=path)
    if not maps:
        fix = "Name the folder that has files such as 0.bytes. Convert any .toml maps first."
        raise input_error("the folder holds no entity data", fix, file=folder)
    return maps


def _passed_over(folder: Path, maps: dict[str, Path]) -> Iterator[str]:
    taken = {file for path in maps.values() for file in (path, names_file_for(path))}
    found = _entries(folder)
    for inner in [it for it in found if it.name.lower() == "names" and it.is_dir()]:
        found.remove(inner)
        found += _entries(inner)
    for path in found:
        if path not in taken and not path.name.startswith(".") and path.suffix != ".meta":
            yield f"{path} is passed over: it is not a map, nor the names of one in its folder"


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=lambda path: (len(path.stem), path.name))
    except OSError as error:
        cause = f"cannot list it: {error.strerror}"
        is_file = isinstance(error, NotADirectoryError)
        fix = "Give folders only, or files only." if is_file else "Check the path."
        raise input_error(cause, fix, file=folder) from None
