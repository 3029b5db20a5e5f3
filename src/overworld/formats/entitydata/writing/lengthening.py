"""Makes a line's arrays as long as the game reads, unless the converted file had them short."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from overworld.core.shapes import Fault
from overworld.formats.entitydata.lengths import Shortfall, shortfalls
from overworld.formats.entitydata.record import SEPARATOR, Record, parse_record
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing.kept import ShortArray, spellings
from overworld.formats.entitydata.writing.line import Fields, Line


class Inherited(NamedTuple):
    """The arrays that one entity had too short in the converted file. They stay as they were."""

    arrays: tuple[ShortArray, ...] | None = ()
    """The short arrays. None if the level does not list them, and any array may then be
    original."""

    def covers(self, shortfall: Shortfall) -> bool:
        return self.arrays is None or any(
            (old.reader, old.array, old.length)
            == (shortfall.reader, shortfall.array, shortfall.length)
            for old in self.arrays
        )

    def notes(self, fields: Fields, game_name: str) -> Iterator[Fault]:
        """Notes on the arrays that are still short, unless the line is known to be unedited."""
        if self.arrays == () or any(old.line == _checksum(fields) for old in self.arrays or ()):
            return
        for shortfall in shortfalls(_record(fields, game_name)):
            fix = (
                "Add short = [] to the kept table at the top, to lengthen it."
                if self.arrays is None
                else "It was so in the converted file. Remove it from kept.short to lengthen it."
            )
            yield Fault((), f"{shortfall.cause}, so the game may fail", fix)


def short_arrays(entity_id: int, record: Record) -> Iterator[Table]:
    """A record's entries in the level's `kept.short`."""
    for reader, array, length, _ in shortfalls(record):
        line = _checksum(spellings(record))
        yield {"id": entity_id, "reader": reader, "array": array, "length": length, "line": line}


def lengthening(fields: Fields, line: Line, game_name: str, inherited: Inherited) -> Fields:
    """The counts and slots to lay over a whole line's fields."""
    added = Line(line.ids, {}, {}, line.is_new)
    # A slot in a new entity's `kept` was put there on purpose. In other entities it is a leftover.
    meant = {k: v for k, v in line.kept.items() if line.is_new and not k.endswith(".count")}
    changes: Fields = {}
    while True:
        found = shortfalls(_record(fields | changes, game_name))
        shortfall = next((one for one in found if not inherited.covers(one)), None)
        if shortfall is None:
            return changes
        added.put(f"{shortfall.array}.count", shortfall.needed)
        for slot, value in enumerate(shortfall.missing, shortfall.length):
            added.put(f"{shortfall.array}[{slot}]", value)
        changes = {label: meant.get(label, text) for label, text in added.fields.items()}


def _record(fields: Fields, game_name: str) -> Record:
    return parse_record(SEPARATOR.join(fields.values()), game_name)


def _checksum(fields: Fields) -> str:
    return f"{zlib.crc32(SEPARATOR.join(fields.values()).encode()):08x}"
