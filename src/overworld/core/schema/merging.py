"""Merges one table of options over another, as kinds and presets need."""

from collections.abc import Mapping
from typing import Any

from overworld.core.shapes import folded


def key_like(key: str, table: Mapping[str, Any]) -> str | None:
    """The table's own spelling of a key, or None if the table lacks it."""
    if key in table:
        return key
    wanted = folded(key)
    for other in table:
        if folded(str(other)) == wanted:
            return other
    return None


def merged(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Merge `own` over `base`, key by key. Nested tables are merged too."""
    result = dict(base)
    spellings = {folded(str(key)): key for key in base}
    for key, value in own.items():
        under = result.pop(spellings.get(folded(str(key)), key), None)
        if under is not None and isinstance(value, Mapping) and _extends(key, under, value):
            value = merged({"type": under} if isinstance(under, str) else under, value)
        result[key] = value
    return result


def _extends(key: str, under: Any, table: Mapping[str, Any]) -> bool:
    # Conditions are replaced whole, and so are tables of different types.
    if folded(str(key)).endswith("when"):
        return False
    if isinstance(under, str):
        return key_like("type", table) is None
    if not isinstance(under, Mapping):
        return False
    types = [str(t[name]) for t in (under, table) if (name := key_like("type", t))]
    return len({folded(name) for name in types}) < 2
