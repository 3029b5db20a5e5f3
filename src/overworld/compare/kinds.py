"""Which sort of file some files are, so that they can be compared."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from overworld.core.errors import input_error
from overworld.formats import is_entity_file, read_draft
from overworld.formats.thinkparam import is_table

Kind = Literal["think params", "entity data", "level"]


def has_folders(paths: Sequence[Path]) -> bool:
    return any(map(os.path.isdir, paths))


def kind_of(paths: Sequence[Path]) -> Kind:
    """Entity data is also a level, and counts as one beside other levels."""
    if has_folders(paths):
        return "entity data"
    tables = [path for path in paths if is_table(path)]
    if not tables:
        return "entity data" if all(map(is_entity_file, paths)) else "level"
    for other in (path for path in paths if path not in tables):
        read_draft(other)  # A missing or unknown file gets its own message.
        cause = f"this is a level, and {tables[0]} is a table of think params"
        raise input_error(
            cause, "Convert it with --base first, or give files of one kind.", file=other
        )
    return "think params"
