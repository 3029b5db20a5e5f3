"""The values of `KEY=A,B`, as people type them."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from overworld.core.errors import quoted
from overworld.core.shapes import Invalid

MOST_SETTINGS = 1000

_NUMBER = r"\s*([-+]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", re.ASCII)
_PIECE = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|.""", re.DOTALL)
_WORDS = {"true": True, "false": False, "none": False}


def value_texts(text: str) -> list[str]:
    """Split at commas, or at semicolons if there are any, and spell out ranges such as `2..8:2`."""
    parts = _split(text, ";")
    if len(parts) == 1:
        parts = _split(text, ",")
    texts: dict[str, None] = {}
    for value in (value for part in parts if part for value in _spelled_out(part)):
        if value in texts:
            fix = "Give it once. With decimal commas, put semicolons between the values."
            raise Invalid(f"{quoted(value)} is given twice", fix)
        if len(texts) == MOST_SETTINGS:
            raise Invalid(f"more values than the limit of {MOST_SETTINGS:,}", "Give fewer.")
        texts[value] = None
    if not texts:
        raise Invalid("it has no values", "Write KEY=A,B, as in player.speed=3,5.")
    return list(texts)


def value_of(text: str) -> Any:
    """As TOML would read it. Text needs no quotes, and a point may be in round brackets."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    written = f"[{text[1:-1]}]" if text.startswith("(") and text.endswith(")") else text
    try:
        return tomllib.loads(f"value = {written}")["value"]
    except (ValueError, RecursionError):
        if text.startswith(("[", "{")):
            fix = 'Write it as in a level: [1, 2] or { type = "wander" }.'
            raise Invalid(f"{quoted(text)} is not a whole list or table", fix) from None
        return text


def _split(text: str, mark: str) -> list[str]:
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == mark and depth <= 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]


def _spelled_out(text: str) -> Iterator[str]:
    match = _RANGE.fullmatch(text)
    if match is None:
        yield text
        return
    value, last, step = (Decimal(part or 1) for part in match.groups())
    if step <= 0 or last < value:
        raise Invalid(f"the range {quoted(text)} does not rise", "Write LEAST..MOST:STEP.")
    while value <= last:
        yield f"{value.normalize():f}"
        value += step
