"""Compiled Ink stories: their knots and variables. Reading one needs no Ink runtime."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, quoted, suggestion
from overworld.core.files import read_text
from overworld.core.shapes import Fault
from overworld.level.level import Level

_DECLARATIONS = "global decl"
_EXPORT = "Export the story as JSON from Inky or inklecate, and name that file."


class InkFile(NamedTuple):
    path: Path
    text: str
    knots: tuple[str, ...]
    """With each `knot.stitch`."""
    variables: tuple[str, ...]

    def missing(self, knot: str) -> tuple[str, str] | None:
        """The cause and the fix, if the story has no such knot."""
        if knot in self.knots:
            return None
        return f"{self.path.name} has no knot {quoted(knot)}", suggestion(knot, self.knots)


class _Compiled(msgspec.Struct, rename="camel"):
    ink_version: int
    root: list[Any]


def read(path: Path) -> InkFile:
    text = read_text(path)
    if text.count("[") + text.count("{") > limits.ELEMENTS:
        cause = f"the story has more parts than the limit of {limits.ELEMENTS:,}"
        raise input_error(cause, "Split it into several.", file=path)
    try:
        knots = _named_in(msgspec.json.decode(text, type=_Compiled).root)
    except (msgspec.DecodeError, RecursionError) as error:
        raise input_error(f"this is no compiled Ink story ({error})", _EXPORT, file=path) from None
    declarations = (it for it in knots.pop(_DECLARATIONS, ()) if isinstance(it, dict))
    variables = (name for it in declarations if isinstance(name := it.get("VAR="), str))
    stitches = (f"{name}.{stitch}" for name, knot in knots.items() for stitch in _named_in(knot))
    return InkFile(path, text, (*knots, *stitches), tuple(variables))


def faults_in(level: Level, story_named: Callable[[str], InkFile]) -> Iterator[Fault]:
    """The stories that a level names and that cannot be read, and the knots that they lack."""
    knots = {path[:-1]: name for path, of, name in level.outward if of == "knot"}
    for path, of, name in level.outward:
        if of != "story":
            continue
        try:
            story = story_named(name)
        except OverworldError as error:
            yield Fault(path, f"{quoted(name)}: {error.problems[0].cause}", error.problems[0].fix)
            continue
        if path[:-1] in knots and (trouble := story.missing(knots[path[:-1]])):
            yield Fault((*path[:-1], "knot"), *trouble)


def _named_in(container: list[Any]) -> dict[str, list[Any]]:
    """A container is a list whose last item holds its named parts."""
    named = container[-1] if container and isinstance(container[-1], dict) else {}
    return {name: part for name, part in named.items() if isinstance(part, list)}
