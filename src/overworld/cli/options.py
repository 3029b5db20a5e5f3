"""Arguments that several commands take."""

import re
from pathlib import Path
from typing import Annotated

import typer

from overworld.core import limits
from overworld.core.errors import quoted
from overworld.core.units import XY

Level = Annotated[
    Path,
    typer.Argument(
        metavar="LEVEL",
        readable=False,
        help="A .toml level, a Tiled map, entity data or a Moving AI .map.",
    ),
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same run.")]

_LIKE_A_POINT = re.compile(r"(?=.*[,;])[-+\d.,;\s()\[\]]*")


def point(text: str, option: str) -> XY:
    try:
        x, y = map(float, text.strip(" ()[]").split(","))
        if abs(x) <= limits.MAGNITUDE and abs(y) <= limits.MAGNITUDE:
            return x, y
    except ValueError:
        pass
    cause = f"{quoted(text)} is not a point. Write X,Y with decimal points, as in 3.5,2."
    raise typer.BadParameter(cause, param_hint=option)


def point_or_name(text: str, option: str) -> XY | str:
    return point(text, option) if _LIKE_A_POINT.fullmatch(text) else text
