"""Writes entity data for the tests, by the field positions of the game's own table."""

_USUAL = {
    **dict.fromkeys(range(196), 0),
    **dict(enumerate(["NPC", "None", "None", "None", "None", "None"])),
    **dict.fromkeys([10, 22, 23], "False"),
    **dict.fromkeys([14, 37, 178, 189, 190, 194], -1),
    **dict.fromkeys(range(179, 189), "-1,-1"),
    11: 2,
    12: 0.5,
    15: 5,
    16: 200,
    17: 200,
    18: 1,
    19: 6,
    20: 3,
    21: 9,
    195: "True",
}
_COUNT_AT = {
    "requires": 38,
    "limit": 49,
    "data": 60,
    "vectors": 71,
    "dialogues": 102,
    "battle": 166,
}


def line(fields=None, **arrays):
    """A line of 196 fields, with some given by position, and arrays by name."""
    values = dict(_USUAL)
    for name, items in arrays.items():
        flat = [n for item in items for n in (item if isinstance(item, tuple) else [item])]
        values.update(enumerate([len(items), *flat], _COUNT_AT[name]))
    return "}".join(map(str, (values | (fields or {})).values()))


def object_line(object_type, fields=None, **arrays):
    return line({0: "Object", 1: object_type, **(fields or {})}, **arrays)


def write_map(folder, lines_by_name):
    (folder / "names").mkdir(exist_ok=True)
    (folder / "names" / "0names.bytes").write_text("".join(f"{n}\n" for n in lines_by_name))
    path = folder / "0.bytes"
    path.write_text("".join(f"{text}\n" for text in lines_by_name.values()), encoding="utf-8")
    return path
