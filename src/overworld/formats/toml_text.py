"""Lays out a level's tables as TOML that people can edit."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Remarks = Sequence[tuple[tuple[str | int, ...], str]]

_WIDTH = 100
_OUT_OF_THE_WAY = "kept"
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_EXACT_WHOLES = 1 << 53


def inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = [f"{_key(key)} = {inline(item)}" for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < _EXACT_WHOLES
        return repr(int(value) if is_whole else float(value))
    # TOML spells strings, integers and booleans as JSON does, except for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def section(header: str, table: Mapping[str, Any], remarks: Remarks = ()) -> str:
    """Each remark becomes a comment on the first row of the value that its path leads into."""
    rows = [row for key, value in table.items() for row in _rows(_key(key), value)]
    for index, row in enumerate(rows):
        keys = tuple(row.partition(" = ")[0].split("."))
        if texts := [text for path, text in remarks if path[: len(keys)] == keys]:
            rows[index] = f"{row}  # {', '.join(texts)}"
    return "".join(f"{row}\n" for row in (header, *rows))


def _rows(key: str, value: Any) -> Iterator[str]:
    """Lay out a value, over several lines if it is too long for one."""
    row = f"{key} = {inline(value)}"
    if len(row) <= _WIDTH or key == _OUT_OF_THE_WAY or not isinstance(value, Mapping | list):
        yield row
    elif isinstance(value, Mapping):
        for inner, item in value.items():
            if item is not None:
                yield from _rows(f"{key}.{_key(inner)}", item)
    elif len(value) == 1 and isinstance(lines := value[0], Mapping) and list(lines) == ["first"]:
        yield from (
            f"{key} = [{{ first = [",
            *(f"    {inline(one)}," for one in lines["first"]),
            "] }]",
        )
    else:
        yield from (f"{key} = [", *(f"    {inline(item)}," for item in value), "]")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)
