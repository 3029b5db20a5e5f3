"""The native level format, which is TOML."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error
from overworld.core.files import read_text
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid
from overworld.formats.borrowed_minds import with_borrowed_minds
from overworld.formats.includes import with_shared
from overworld.formats.toml_lines import TomlLines
from overworld.level.draft import Draft
from overworld.level.report import problems_in

if TYPE_CHECKING:
    from overworld.formats.tilemap.project import Site

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_HINTS = (
    (re.compile("\xa0"), "Replace the no-break space with a plain one."),
    (re.compile("^```"), "Remove the Markdown fence."),
    (re.compile(r"[“”‘’]"), "Use straight quotes."),  # noqa: RUF001
    (re.compile(r"=\s*-?\d+,\d+\s*(#.*)?$"), "Write decimals with a point, as in 0.5."),
    (re.compile(r"=\s*(True|False|TRUE|FALSE)\b"), "Write true and false in lower case."),
    (re.compile(r'"[^"]*\\[^"]*"'), "Write a path with forward slashes."),
    (re.compile(r"=\s*(?!true|false)[A-Za-z]"), "Put text in quotes."),
    (re.compile(r"\{[^}]*$"), "Keep a { table } on one line."),
)
_DRAWN_MAP = re.compile(r"^[ \t]*+map[ \t]*+=[ \t]*+(\"{3}|'{3})", re.MULTILINE)
# tomllib takes time that grows with the square of a dotted key's length.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}){{{limits.NESTING}}}", re.MULTILINE)


def read(path: Path, part: str | None = None) -> Draft:
    return with_includes(_as_written(path), part)


def _as_written(path: Path) -> Draft:
    text = read_text(path)
    lines = cache(lambda: TomlLines(text))
    tables = parse_toml(text, path)
    if not tables:
        raise input_error("the file is empty", "A level needs at least format = 1.", file=path)
    return Draft(tables, path, locate=lambda keys: (path, lines().line_of(keys)))


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    too_deep = input_error(
        f"nested deeper than the limit of {limits.NESTING}", "Flatten it.", file=path
    )
    if text.count("[") + text.count("{") > limits.ELEMENTS:
        cause = f"the file has more tables and lists than the limit of {limits.ELEMENTS:,}"
        raise input_error(cause, "Split it into several.", file=path)
    if _drawn_tiles(text) > limits.MAP_CELLS:
        cause = f"the map has more cells than the limit of {limits.MAP_CELLS:,}"
        raise input_error(cause, "Split it into several maps.", file=path, key="map")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        match = _POSITION.fullmatch(str(error))
        rows = text.split("\n")
        line = int(match[2]) if match and match[2] else len(rows)
        hints = (hint for pattern, hint in _HINTS if pattern.search(rows[line - 1][:500]))
        cause = f"this is not valid TOML: {match[1] if match else error}"
        fix = next(hints, "Check this line's quotes, commas and brackets.")
        raise input_error(cause, fix, file=path, line=line) from None
    layer: list[Any] = [tables]
    for _ in range(limits.NESTING):
        inner = (
            item for outer in layer for item in (outer.values() if type(outer) is dict else outer)
        )
        layer = [item for item in inner if type(item) in (dict, list)]
    if layer:
        raise too_deep
    return tables


def _drawn_tiles(text: str) -> int:
    """The number of tiles in the drawn map. Counted before parsing, as tomllib is slow on one so
    long."""
    start = _DRAWN_MAP.search(text)
    drawn = text[start.end() : text.find(start[1], start.end())] if start else ""
    return len(drawn) - sum(map(drawn.count, " \t\n"))


def with_includes(draft: Draft, part: str | None = None) -> Draft:
    """The draft, with what it takes from other files merged in. `part` picks a project's level."""
    draft = with_shared(draft, _as_written)
    try:
        if (key := _map_key(draft)) is not None:
            from overworld.formats import editors

            draft = editors.with_map(draft, key, part)
        if draft.part is None and (part is not None or key_like("levels", draft.tables)):
            cause = "the file names no LDtk project or Tiled world, so it is only one level"
            raise Invalid(cause, "Remove `levels`." if part is None else f"Leave out #{part}.")
        return with_borrowed_minds(draft)
    except Invalid as error:
        raise OverworldError(*problems_in(draft, error.faults)) from None


def site_of(path: Path, part: str | None) -> "Site | None":
    """One level of the project that a level file names, if it names one. Raises `Invalid` too."""
    from overworld.formats import editors

    draft = with_shared(_as_written(path), _as_written)
    return editors.site_of(draft, key, part)[-1] if (key := _map_key(draft)) else None


def _map_key(draft: Draft) -> str | None:
    keys = [key for name in ("tiled", "ldtk") if (key := key_like(name, draft.tables))]
    if len(keys) > 1:
        raise Invalid("the level has two maps", "Keep one of tiled and ldtk.", keys[1])
    return keys[0] if keys else None
