"""Our names and units as the game's numbers."""

import re
from collections.abc import Sequence

from overworld.core.geometry.units import FRAME_RATE
from overworld.core.vocabulary.conditions import Is, Test
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing.meaning import all_of


def number(name: str | None, prefix: str = "", otherwise: int = -1) -> int:
    """The number in a name such as `12` or `medal:3`."""
    match = re.fullmatch(rf"{prefix}(-?\d{{1,10}})", name or "", re.ASCII)
    return int(match[1]) if match else otherwise


def line_number(text: str | None) -> int | None:
    match = re.fullmatch(r"\[line (-?\d{1,10})\]", text or "", re.ASCII)
    return int(match[1]) if match else None


def flag_name(test: Test) -> str | None:
    match all_of(test):
        case [Is(("flag", name))]:
            return name
    return None


def flag(test: Test) -> int:
    return number(flag_name(test))


def frames(seconds: float | None, otherwise: float = 0.0) -> float:
    return otherwise if seconds is None else seconds * FRAME_RATE


def vector(point: Sequence[float] | None, height: float | None = None) -> Vector:
    x, y = point or (0.0, 0.0)
    return Vector(x, height or 0.0, -y)


def of_spot(spot: Table | None) -> Vector | None:
    return None if spot is None else vector(spot["at"], spot["z"])


def of_shift(shift: Table | None) -> Vector | None:
    return None if shift is None else vector(shift["by"], shift["up"])
