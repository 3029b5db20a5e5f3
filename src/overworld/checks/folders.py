"""Finds the levels and tables in a folder, among other files with the same extensions."""

import os
import re
from pathlib import Path

from overworld.core.errors import OverworldError
from overworld.core.files import read_text

_LEVEL_KEY = (
    r"""^[ \t\[]*["']?(format|map|tiled|ldtk|size|walls|player|kinds|entity)["']?[ \t]*[.=\]]"""
)
_ENTITY_LINE = r"\A\s*((NPC|Enemy|Object|SemiNPC)\}|([\w .,+-]*+\}){100})"
_SIGNS = {
    ".tmx": "",
    ".tmj": "",
    ".ldtk": "",
    ".world": r'"(maps|patterns)"',
    ".toml": _LEVEL_KEY,
    ".json": r'\A(?=(?s:.*)"orientation")(?=(?s:.*)"layers")',
    ".map": r"\A\s*(type|height|width)\b",
    **dict.fromkeys([".txt", ""], _ENTITY_LINE),
    ".bytes": rf"{_ENTITY_LINE}|\A\s*([^}}\n]*+\}}){{100}}",
    **dict.fromkeys([".csv", ".tsv"], r"battle_?goal_?id|eye_?dist|backhome_?dist"),
    ".xml": r"\A(?=(?s:.*)NPC_THINK_PARAM)(?=(?s:.*)<row\b)",
}
_NAME_SIGNS = {".param": "think", ".parambnd": "gameparam", ".dcx": "gameparam"}
_NOT_ENTERED = ("names", "node_modules", "site-packages", "__pycache__")
_OTHER_TOOLS = ("pyproject.toml", "ruff.toml", "cargo.toml")


def files_in(path: Path) -> list[Path] | None:
    """The files to check in a folder, or None if the path is not a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return None
    found: list[Path] = []
    for folder, folders, names in os.walk(path):
        folders[:] = [n for n in folders if n[0] != "." and n.lower() not in _NOT_ENTERED]
        found += (Path(folder, n) for n in names if n[0] != "." and n.lower() not in _OTHER_TOOLS)
    return sorted(filter(_is_ours, found))


def _is_ours(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix in _NAME_SIGNS:
        return _NAME_SIGNS[suffix] in file.name.lower()
    if suffix not in _SIGNS:
        return False
    try:
        text = read_text(file)
    except OverworldError:
        return suffix in (".toml", ".tmx", ".tmj", ".ldtk")
    return re.search(_SIGNS[suffix], text, re.MULTILINE | re.IGNORECASE) is not None
