"""Moving AI `.map` files: a short header, then one letter for each tile."""

import re
from pathlib import Path

import numpy as np

from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.files import read_text
from overworld.core.geometry.ground import FLOOR, WALL, WATER
from overworld.core.geometry.terrain import Terrain
from overworld.core.shapes import Invalid
from overworld.level.draft import Draft

_GROUND = {".": FLOOR, "G": FLOOR, "S": FLOOR, "W": WATER, "@": WALL, "O": WALL, "T": WALL}
_KEYS = ("type", "height", "width", "map")
_HEADER = "A Moving AI map begins with the lines 'type octile', 'height N', 'width N' and 'map'."
_STRANGER = re.compile(f"[^{re.escape(''.join(_GROUND))}]", re.IGNORECASE | re.ASCII)
_LINE = re.compile(r"\S.*")
_SIZE = re.compile(r"[0-9]{1,12}")


def read(path: Path) -> Draft:
    text = read_text(path)
    try:
        return Draft(tables={}, file=path, terrain=_terrain(text))
    except _Fault as fault:
        cause, fix, offset = fault.args
        line = None if offset is None else text.count("\n", 0, offset) + 1
        raise input_error(cause, fix, file=path, line=line) from None


class _Fault(Exception):
    """A cause, a fix, and the place in the text."""


def _terrain(text: str) -> Terrain:
    width, height, begins = _header(text)
    try:
        terrain = Terrain((width, height))
    except Invalid as error:
        raise _Fault(error.faults[0].cause, error.faults[0].fix, None) from None
    rows: list[str] = []
    for line in _LINE.finditer(text, begins):
        row = line[0].rstrip()
        if len(rows) == height:
            cause = f"there are more rows than the height of {height}"
            raise _Fault(cause, "Correct the height, or remove them.", line.start())
        if stranger := _STRANGER.search(row):
            cause = f"{quoted(stranger[0])} in column {stranger.start() + 1} is no kind of ground"
            raise _Fault(cause, f"Use one of: {' '.join(_GROUND)}", line.start())
        if len(row) != width:
            cause = f"the row has {len(row)} tiles, but the width is {width}"
            raise _Fault(cause, "Make every row as long as the width.", line.start())
        rows.append(row)
    if len(rows) < height:
        cause = f"the map ends after {len(rows)} of its {height} rows"
        raise _Fault(cause, "Check that the file is whole, or correct the height.", None)
    kinds = np.zeros(128, np.uint16)
    kinds[[ord(letter) for letter in _GROUND]] = list(_GROUND.values())
    letters = np.frombuffer("".join(rows).upper().encode(), np.uint8)
    terrain.cells[:] = kinds[letters].reshape(height, width)
    return terrain


def _header(text: str) -> tuple[int, int, int]:
    """The width, the height, and where the rows begin."""
    values: dict[str, str] = {}
    for line in _LINE.finditer(text):
        word, *rest = re.split(r"[\s:=]+", line[0].strip(), maxsplit=1)
        key, value = word.lower(), "".join(rest)
        if key not in _KEYS:
            hint = suggestion(key, _KEYS)
            fix = hint if hint.endswith("?") else _HEADER
            raise _Fault(f"{quoted(word)} does not belong in the header", fix, line.start())
        if key in values:
            raise _Fault(f"the {key} is given twice", "Remove one.", line.start())
        if key == "type" and value.lower() != "octile":
            raise _Fault(f"the type is {quoted(value)}, not 'octile'", _HEADER, line.start())
        if key in ("width", "height") and not _SIZE.fullmatch(value):
            cause = f"the {key} is {quoted(value)}, which is not a number of tiles"
            raise _Fault(cause, f"Write it like '{key} 64'.", line.start())
        values[key] = value
        if key == "map":
            for needed in ("height", "width"):
                if needed not in values:
                    raise _Fault(f"the header has no {needed}", _HEADER, line.start())
            return int(values["width"]), int(values["height"]), line.end()
    raise _Fault("there is no line that says 'map'", _HEADER, None)
