"""A Tiled `.world`, which says where some maps lie beside one another."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.units import XY
from overworld.formats import TILED_MAP_SUFFIXES
from overworld.formats.tilemap.json_nodes import read_json
from overworld.formats.tilemap.model import TileMap
from overworld.formats.tilemap.node import Node
from overworld.formats.tilemap.project import Placement, Project
from overworld.level.references import map_path

_MOST_REPEATS, _MOST_CHOICES = 5, 12
"""A pattern with more of them, or with a repeated group, could take for ever to match."""
_LITERAL = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|(?<=\()\?")
_Entry = tuple[Path, XY, XY]


def parse_world(path: Path, load: Callable[[Path], TileMap]) -> Project:
    """`load` reads one map. A map is read here only if the world does not give its size."""
    root, load = read_json(path, "a Tiled world"), cache(load)
    found = [_listed(node) for node in root.children("maps")]
    found += (entry for node in root.children("patterns") for entry in _matched(node))
    entries = {os.path.realpath(entry[0]): entry for entry in reversed(found)}
    if not 0 < len(entries) <= limits.MAPS:
        cause = f"the world has {len(entries):,} maps, and may have 1 to {limits.MAPS:,}"
        raise input_error(cause, "Add maps to it in Tiled, or split it.", file=path)
    stems = Counter(file.stem for file, _, _ in entries.values())
    places, files, names, spellings = {}, {}, {}, {}
    for real, (file, corner, size) in reversed(entries.items()):
        whole = ".".join(
            part for part in Path(os.path.relpath(file, path.parent)).parts if part != ".."
        )
        name = file.stem if stems[file.stem] == 1 else whole
        if min(size) <= 0:
            tilemap = load(file)
            size = tilemap.size[0] * tilemap.tile_size[0], tilemap.size[1] * tilemap.tile_size[1]
        places[name], files[name], names[real] = Placement(None, corner, size), file, name
        spellings[whole] = name
    return Project(path, places, lambda name: load(files[name]), spellings, names)


def _listed(node: Node) -> _Entry:
    name = node.text("fileName", None)
    if "\0" in name or not name:
        raise node.input_error(f"{quoted(name)} is no file's name", key="fileName")
    return map_path(node.file.parent, name), node.pair("x", "y"), node.pair("width", "height")


def _matched(node: Node) -> Iterator[_Entry]:
    """The maps beside the world whose names give their column and row."""
    pattern, (left, top) = _pattern(node), node.pair("offsetX", "offsetY")
    across, down = node.pair("multiplierX", "multiplierY", 1.0)
    size = node.number("mapWidth", abs(across)), node.number("mapHeight", abs(down))
    for file in sorted(node.file.parent.iterdir()):
        if (match := pattern.search(file.name)) and file.suffix.lower() in TILED_MAP_SUFFIXES:
            column, row = (
                int(it) if re.fullmatch(r"[-+]?\d+", it or "") else 0 for it in match.groups()
            )
            yield file, (column * across + left, row * down + top), size


def _pattern(node: Node) -> re.Pattern[str]:
    text, fix = node.text("regexp", None), r'Write it as in "map_(\\d+)_(\\d+)\\.tmx".'
    marks = _LITERAL.sub("x", text)
    repeats, choices = (sum(map(marks.count, signs)) for signs in ("*+{", "?|"))
    if repeats > _MOST_REPEATS or choices > _MOST_CHOICES or re.search(r"\)[*+{]", marks):
        raise node.input_error("the pattern is too involved", fix, "regexp")
    try:
        pattern = re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise node.input_error(f"the pattern is not valid: {error}", fix, "regexp") from None
    if pattern.groups != len("xy"):
        raise node.input_error("the pattern must capture two numbers", fix, "regexp")
    return pattern
