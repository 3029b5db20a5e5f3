"""Two mods of a table of think params as one, with the other files of their archives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from overworld.compare import archive_files
from overworld.compare.archive_files import Files
from overworld.compare.records import Fields, Side, differences, merged
from overworld.compare.reports import Merge, conflict_text
from overworld.compare.think_diff import cell_text, records_of, row_subject
from overworld.core.errors import input_error
from overworld.formats import thinkparam
from overworld.formats.thinkparam import Row, Table
from overworld.formats.thinkparam.archives import is_compressed
from overworld.formats.thinkparam.edits import interleaved
from overworld.formats.thinkparam.files import ARCHIVE_SUFFIXES, GAME_SUFFIXES, other_files
from overworld.formats.thinkparam.patches import action_column_of, check_same_game
from overworld.formats.thinkparam.table import NAME, RowKey

Records = Mapping[RowKey, Fields]


def merge(base: Table, mods: Sequence[Path], target: Path, prefer: Side | None = None) -> Merge:
    suffix, notes = target.suffix.lower(), list[str]()
    if suffix not in (".csv", *GAME_SUFFIXES):
        fix = "End the name in .csv, .param, .parambnd or .dcx."
        raise input_error("think params cannot be merged into this kind of file", fix, file=target)
    tables = [base, *(_mod(base, path, suffix in GAME_SUFFIXES, notes) for path in mods)]
    old, a, b = (records_of(table.by_key()) for table in tables)
    count_a, count_b = (sum(1 for _ in differences(old, side)) for side in (a, b))
    rows, clashes = merged(old, *_with_names_agreed(old, [a, b], mods, prefer, notes), prefer)
    conflicts = []
    for clash in clashes:
        name = base.listed_names.get(clash.key[0]) or old.get(clash.key, {}).get(NAME, "")
        conflicts.append(conflict_text(row_subject(clash.key, name), clash, mods, cell_text))

    archives = [other_files(table) for table in tables]
    files = None
    if suffix in ARCHIVE_SUFFIXES:
        stock = archives[0] or {}
        sides = [stock if side is None else side for side in archives[1:]]
        files, file_conflicts, file_notes = archive_files.merged(stock, sides, mods, prefer)
        conflicts += file_conflicts
        notes += file_notes
    else:
        notes += _left_out(archives, mods)
    if conflicts and prefer is None:
        return Merge({}, conflicts, [], (count_a, count_b))
    if suffix == ".csv" and (gone := len(old.keys() - rows.keys())):
        notes.append(f"laid over a table, {target} removes no row, though it lacks {gone:,}")
    host = _with_records(_host(tables, archives, target), rows)
    data = thinkparam.encoded(host, target, others=files)
    return Merge({target: data}, conflicts, notes, (count_a, count_b))


def _mod(base: Table, path: Path, is_stored: bool, notes: list[str]) -> Table:
    """An export may hold only the rows that were edited, so it is laid over the base."""
    mod = thinkparam.read_table(path, like=base, is_patch=True)
    check_same_game(base, mod)
    if mod.original is not None:
        return mod
    if is_stored:
        mod, problems = thinkparam.with_storable_names(mod, base)
        notes += map(str, problems)
    missing = len(base.by_key().keys() - mod.by_key().keys())
    if missing and not action_column_of(mod, base):
        notes.append(f"{path}: an export removes no row, so the {missing:,} that it lacks are kept")
    return replace(thinkparam.with_rows(base, mod)[0], file=path)


def _with_names_agreed(
    old: Records,
    sides: Sequence[Records],
    mods: Sequence[Path],
    prefer: Side | None,
    notes: list[str],
) -> tuple[Records, Records]:
    """Editors name all rows or none as they save, and the game reads no name. So none conflicts."""
    a, b = (dict(side) for side in sides)
    first, second = (b, a) if prefer == "b" else (a, b)
    overruled = 0
    for key in a.keys() | b.keys():
        was = old[key][NAME] if key in old else None
        names = [side[key][NAME] for side in (first, second) if key in side]
        if len(names) == 1:
            # A removal wins over a new name alone.
            side = a if key in a else b
            if not any(differences({key: old.get(key, {})}, {key: {**side[key], NAME: was}})):
                side[key] = old[key]
        elif was not in names and names[0] != names[1]:
            overruled += all(names)
            for side in (a, b):
                side[key] = {**side[key], NAME: names[0] or names[1]}
    if overruled:
        winner = mods[prefer == "b"]
        notes.append(
            f"the mods give {overruled:,} of the rows different names; {winner}'s are taken"
        )
    return a, b


def _left_out(archives: Sequence[Files | None], mods: Sequence[Path]) -> Iterator[str]:
    """What a lone table has no room for."""
    for mod, own in zip(mods, archives[1:], strict=True):
        if own and archives[0] is None:
            yield f"{mod}: its other files are left out. Write an archive to keep them."
        elif own is not None and (found := archive_files.items(archives[0] or {}, own)):
            names = ", ".join(item.facts["file"] for item in found)
            yield f"{mod}: its changes to {names} are left out. Write an archive to keep them."


def _host(tables: Sequence[Table], archives: Sequence[Files | None], target: Path) -> Table:
    """The input of which the result is an edited copy."""
    suffix = target.suffix.lower()
    if suffix == ".csv":
        return tables[0]
    for table, own in zip(tables, archives, strict=True):
        if table.original is None or (suffix == ".dcx" and not is_compressed(table.original)):
            continue
        # A .dcx may hold a lone table, which has no room for a mod's other files.
        if own is not None or suffix == ".param" or (suffix == ".dcx" and not any(archives)):
            return table
    cause = f"a {suffix} is written as an edited copy, and none of the three files is one"
    raise input_error(cause, "Write a .csv, or merge the game's own files.", file=target)


def _with_records(host: Table, records: Records) -> Table:
    def row(key: RowKey, slot: int | None = None) -> Row:
        cells = dict(records[key])
        return Row(key[0], cells.pop(NAME), cells, slot)

    own = host.by_key()
    kept = [row(key, old.slot) for key, old in own.items() if key in records]
    rows = interleaved(kept, map(row, sorted(records.keys() - own.keys())))
    columns = dict.fromkeys([*host.columns, *(column for it in rows for column in it.cells)])
    return replace(host, columns=tuple(columns), rows=rows)
