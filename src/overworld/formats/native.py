"""The native level format, which is TOML."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error
from overworld.core.files import read_text
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, KeyPath, Reading, folded
from overworld.formats.borrowed_minds import with_borrowed_minds
from overworld.formats.includes import with_shared
from overworld.formats.toml_lines import TomlLines
from overworld.level.draft import Draft
from overworld.level.kinds import with_kinds
from overworld.level.level import read_ground
from overworld.level.references import map_path
from overworld.level.report import problems_in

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


def read(path: Path) -> Draft:
    return with_includes(_as_written(path))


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


def with_includes(draft: Draft) -> Draft:
    """The draft, with what it takes from other files merged in."""
    draft, key = with_shared(draft, _as_written), key_like("tiled", draft.tables)
    try:
        if key is not None:
            draft = _with_tiled_map(draft, key)
        return with_borrowed_minds(draft)
    except Invalid as error:
        raise OverworldError(*problems_in(draft, error.faults)) from None


def _with_tiled_map(draft: Draft, key: str) -> Draft:
    from overworld.formats import tiled

    try:
        rules = table_of(tiled.Rules).read(draft.tables[key], Reading(Units(), Units()))
    except Invalid as error:
        raise Invalid.of(error.under(key)) from None
    ground = read_ground(draft.tables)
    folder = draft.file.parent if draft.file else Path()
    included = tiled.read(
        map_path(folder, rules.file),
        rules,
        kinds=kind_types(draft.tables),
        tile_size=ground.tile_size,
        y_up=ground.y_up,
        folder=folder,
    )
    own = draft.tables.get(key_like("entity", draft.tables) or "entity", [])
    own = list(own) if isinstance(own, list | tuple) else [own]
    tables = merged(included.tables, draft.tables)
    tables[key_like("entity", tables) or "entity"] = [*own, *included.tables.get("entity", [])]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        index = keys[1] if len(keys) > 1 and folded(str(keys[0])) == "entity" else None
        if included.locate and isinstance(index, int) and index >= len(own):
            return included.locate(("entity", index - len(own), *keys[2:]))
        return draft.locate(keys) if draft.locate else (draft.file, None)

    notes = [*draft.notes, *included.notes]
    return replace(draft, tables=tables, terrain=included.terrain, locate=locate, notes=notes)


def kind_types(tables: Mapping[str, Any]) -> dict[str, str | None]:
    """Each kind's entity type. What is malformed is left for the level to report."""
    kinds = tables.get(key_like("kinds", tables) or "kinds")
    if not isinstance(kinds, Mapping) or not all(isinstance(k, Mapping) for k in kinds.values()):
        return {}
    types: dict[str, str | None] = dict.fromkeys(kinds)
    for name in kinds:
        try:
            table = with_kinds(kinds[name], kinds)
        except Invalid:
            continue
        types[name] = str(table.get(key_like("type", table) or "type", "")) or None
    return types
