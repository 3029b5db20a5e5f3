"""Two mods of a table of think params as one, with the other files of their archives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from overworld.compare.records import Fields, Side, differences, merged
from overworld.compare.reports import Merge, conflict_text
from overworld.compare.think_diff import archive_records, cell_text, records_of, row_subject
from overworld.core.errors import input_error
from overworld.formats import thinkparam
from overworld.formats.thinkparam import Row, Table
from overworld.formats.thinkparam.archives import is_compressed
from overworld.formats.thinkparam.edits import interleaved
from overworld.formats.thinkparam.files import ARCHIVE_SUFFIXES, GAME_SUFFIXES
from overworld.formats.thinkparam.patches import check_same_game
from overworld.formats.thinkparam.table import NAME, RowKey

Archive = Mapping[str, Fields]


def merge(base: Table, mods: Sequence[Path], target: Path, prefer: Side | None = None) -> Merge:
    suffix, notes = target.suffix.lower(), list[str]()
    if suffix not in (".csv", *GAME_SUFFIXES):
        fix = "End the name in .csv, .param, .parambnd or .dcx."
        raise input_error("think params cannot be merged into this kind of file", fix, file=target)
    tables = [base, *(_mod(base, path, suffix in GAME_SUFFIXES, notes) for path in mods)]
    old, a, b = (records_of(table.by_key()) for table in tables)
    rows, clashes = merged(old, a, b, prefer)
    conflicts = []
    for clash in clashes:
        name = base.listed_names.get(clash.key[0]) or old.get(clash.key, {}).get(NAME, "")
        conflicts.append(conflict_text(row_subject(clash.key, name), clash, mods, cell_text))
    count_a, count_b = (sum(1 for _ in differences(old, side)) for side in (a, b))

    archives = [archive_records(table) for table in tables]
    files, file_conflicts = _merged_files(archives, mods, suffix, prefer, notes)
    conflicts += file_conflicts
    if conflicts and prefer is None:
        return Merge({}, conflicts, [], (count_a, count_b))
    host, own = _host(tables, archives, files, target)
    others = {name: it["content"] for name, it in files.items() if it != own[name]}
    data = thinkparam.encoded(_with_records(host, rows), target, others=others)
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
    if missing and set(base.columns) <= set(mod.columns):
        notes.append(f"{path}: an export removes no row, so the {missing:,} that it lacks are kept")
    return replace(thinkparam.with_rows(base, mod)[0], file=path)


def _merged_files(
    archives: Sequence[Archive | None],
    mods: Sequence[Path],
    suffix: str,
    prefer: Side | None,
    notes: list[str],
) -> tuple[Archive, list[str]]:
    """The other files, each whole from the side that changed it, and the conflicts among them."""
    old = archives[0] or {}
    a, b = (old if side is None else side for side in archives[1:])
    if suffix not in ARCHIVE_SUFFIXES:
        for mod, side in zip(mods, (a, b), strict=True):
            if archives[0] is not None and (names := [it.key for it in differences(old, side)]):
                cause = f"its changes to {', '.join(names)} are left out"
                notes.append(f"{mod}: {cause}. Write an archive to keep them.")
        return {}, []
    files, clashes = merged(old, a, b, prefer)
    conflicts = [
        f"{it.key}: differs between {mods[0]} and {mods[1]}, and is not the base's in either"
        for it in clashes
    ]
    for name, *_ in differences(old, files) if archives[0] is not None else ():
        mod = mods[files.get(name) != a.get(name)]
        notes.append(f"{name} is {'taken from' if name in files else 'left out, as in'} {mod}")
    return files, conflicts


def _host(
    tables: Sequence[Table], archives: Sequence[Archive | None], files: Archive, target: Path
) -> tuple[Table, Archive]:
    """The input of which the result is an edited copy, and its other files."""
    suffix = target.suffix.lower()
    if suffix == ".csv":
        return tables[0], {}
    fitting = [
        (table, own or {})
        for table, own in zip(tables, archives, strict=True)
        if table.original and (suffix != ".parambnd" or own is not None)
        if suffix != ".dcx" or is_compressed(table.original)
    ]
    if not fitting:
        cause = f"a {suffix} is written as an edited copy, and none of the three files is one"
        raise input_error(cause, "Write a .csv, or merge the game's own files.", file=target)
    for table, own in fitting:
        if suffix == ".param" or own.keys() == files.keys():
            return table, own
    cause = "the mods add or remove different files of the archive"
    fix = "Write a .param, and pack it with those files in WitchyBND."
    raise input_error(cause, fix, file=target)


def _with_records(host: Table, records: Mapping[RowKey, Fields]) -> Table:
    def row(key: RowKey, slot: int | None = None) -> Row:
        cells = dict(records[key])
        return Row(key[0], cells.pop(NAME), cells, slot)

    own = host.by_key()
    kept = [row(key, old.slot) for key, old in own.items() if key in records]
    rows = interleaved(kept, map(row, sorted(records.keys() - own.keys())))
    columns = dict.fromkeys([*host.columns, *(column for it in rows for column in it.cells)])
    return replace(host, columns=tuple(columns), rows=rows)
