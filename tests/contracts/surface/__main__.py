"""Prints the record as JSON, with one fact to a line."""

import json

from contracts.surface import commands, levels, names


def as_text(value, depth=0):
    if not isinstance(value, dict) or not value:
        return json.dumps(value)
    pad = "  " * depth
    lines = (f"{pad}  {json.dumps(key)}: {as_text(value[key], depth + 1)}" for key in value)
    return "{\n" + ",\n".join(lines) + f"\n{pad}}}"


parts = {"names": names, "levels": levels, "commands": commands}
print(as_text({title: part.record() for title, part in parts.items()}))
