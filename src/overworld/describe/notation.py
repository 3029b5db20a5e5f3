"""Plain data on one line, as a level would write it."""

import json
import re
from collections.abc import Mapping

_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)


def inline(value: object) -> str:
    match value:
        case None | bool():
            return "true" if value else "false"
        case float():
            return f"{value:z.7g}"
        case str():
            return json.dumps(value, ensure_ascii=False)
        case Mapping() if value.keys() == {"type"}:
            return inline(value["type"])
        case Mapping():
            pairs = ", ".join(f"{_key(str(key))} = {inline(item)}" for key, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        case list() | tuple():
            return f"[{', '.join(map(inline, value))}]"
    return str(value)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)
