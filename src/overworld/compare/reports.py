"""What a comparison or a merge has to tell, in words and as plain data."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from overworld.compare.records import Conflict

Section = Literal["changes", "added", "removed", "renames", "files"]
SECTIONS: tuple[Section, ...] = get_args(Section)


class Item(NamedTuple):
    """One difference."""

    section: Section
    text: str
    facts: dict[str, Any]


class Merge(NamedTuple):
    files: dict[Path, bytes]
    """What to write. Empty if a conflict is not settled."""
    conflicts: list[str]
    notes: list[str]
    counts: tuple[int, int]
    """How many differences from the base each mod has."""


def json_number(value: Any) -> Any:
    """JSON has no NaN or infinity, so those become text."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def conflict_text(
    subject: str, conflict: Conflict[Any], mods: Sequence[Path], show: Callable[[Any], str]
) -> str:
    sides = zip((conflict.a, conflict.b), mods, strict=True)
    if conflict.field is None:
        fates = (f"{'removed' if it is None else 'changed'} in {mod}" for it, mod in sides)
        return f"{subject}: {', '.join(fates)}"
    values = ", ".join(f"{'none' if it is None else show(it)} in {mod}" for it, mod in sides)
    was = "" if conflict.base is None else f" was {show(conflict.base)}, and"
    return f"{subject}: {conflict.field}{was} is {values}"
