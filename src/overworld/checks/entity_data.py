"""What overworld reads in a file of entity data, but the game or its tools would not."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from overworld.core.files import read_text
from overworld.core.shapes import Fault
from overworld.formats.entitydata import Record, read_records, vocabulary
from overworld.formats.entitydata.demands import missing_model, unmet_demands
from overworld.formats.entitydata.files import is_named_map
from overworld.formats.entitydata.lengths import shortfalls
from overworld.formats.entitydata.record import COLUMNS
from overworld.formats.entitydata.writing.kept import spellings

_NAMES = {
    *vocabulary.ENTITY_TYPES,
    *vocabulary.OBJECT_TYPES,
    *vocabulary.BEHAVIORS,
    *vocabulary.INTERACTIONS,
    *vocabulary.DEATH_TYPES,
}


def faults_in(path: Path) -> Iterator[Fault]:
    records = read_records(path).records
    # The mod that names its maps reads them with its own code, which needs no last line break.
    if records and not read_text(path).endswith("\n") and not is_named_map(path):
        cause = "the last line has no line break, which the game needs"
        yield Fault(("entity", len(records) - 1), cause, "End the file with one.")
    if local := [index for index, record in enumerate(records) if _is_localized(record)]:
        lines = "this line" if len(local) == 1 else f"{len(local)} lines, from this one on"
        cause = f"numbers have decimal commas or another local spelling in {lines}"
        fix = "The game and its editor misread them. Convert the file to TOML and back."
        yield Fault(("entity", local[0]), cause, fix)
    checks = _short_arrays, unmet_demands, missing_model, _miscased
    for index, record in enumerate(records):
        for fault in chain.from_iterable(check(record) for check in checks):
            yield fault._replace(path=("entity", index, *fault.path))


def _is_localized(record: Record) -> bool:
    return tuple(spellings(record).values()) != record.text[: len(COLUMNS)]


def _short_arrays(record: Record) -> Iterator[Fault]:
    for short in shortfalls(record):
        fix = f"Raise the count to {short.needed}, and fill in the slots."
        yield Fault((short.array,), f"{short.cause}, so the game may fail", fix)


def _miscased(record: Record) -> Iterator[Fault]:
    for column, text in zip(COLUMNS, record.text, strict=False):
        name = getattr(record, column.label, None)
        if not isinstance(name, str):
            return
        if name in _NAMES and name != text.strip() and name.lower() == text.strip().lower():
            cause = "VenusRootLoader reads a name only in its exact letter case"
            yield Fault((column.label,), cause, f"Write {name}.")
