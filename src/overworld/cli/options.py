"""Arguments that several commands take."""

import os
import re
import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.units import XY

Level = Annotated[
    Path,
    typer.Argument(
        metavar="LEVEL",
        readable=False,
        help="A .toml level, a Tiled or LDtk map, entity data or a Moving AI .map.",
    ),
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same run.")]
Imports = Annotated[
    list[str] | None,
    typer.Option(
        "--import", metavar="MODULE", help="First run this module, for the types it registers."
    ),
]

Game = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="des, ds1, bb, ds3, sdt, er, nr or ac6, if a CSV does not tell."
    ),
]
Names = Annotated[
    Path | None,
    typer.Option(metavar="FILE", readable=False, help="A list of row names, to match and show."),
]
EyeAngle = Annotated[
    str | None,
    typer.Option(metavar="full|half", help="What the eye's angles span.  [default: full]"),
]
Fps = Annotated[float | None, typer.Option(metavar="N", help="For forget times.  [default: 30]")]
NoiseRadius = Annotated[
    float | None, typer.Option(metavar="M", help="How far a footstep carries.  [default: 5]")
]

_LIKE_A_POINT = re.compile(r"(?=.*[,;])[-+\d.,;\s()\[\]]*")


def run_imports(modules: list[str] | None) -> None:
    for module in modules or ():
        sys.path.insert(0, "")
        try:
            import_module(module.removesuffix(".py").replace("/", ".").strip("."))
        except (ImportError, ValueError) as error:
            fix = "Name it as an import would, from the current folder."
            raise input_error(f"cannot import {quoted(module)}: {error}", fix) from None


def refuse(given: Mapping[str, object], reason: str) -> None:
    """Refuse any of these options that was given."""
    for name, value in given.items():
        if value is not None:
            raise typer.BadParameter(reason, param_hint=f"--{name.replace('_', '-')}")


def refuse_to_replace(path: Path, *, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise input_error("the file exists", "Add --force to replace it.", file=path)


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
