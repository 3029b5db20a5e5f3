"""An editor's JSON file as nodes."""

import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.core.files import read_text
from overworld.formats.tilemap.node import DEEPEST, SAVE_AGAIN, Node, too_deep, too_many

_SHOWN_LETTERS = 12
_TO_NEXT_BRACE = re.compile(r'(?:[^{}"]++|"(?:[^"\\]++|\\.)*+")*+([{}]?)', re.DOTALL)


def read_json(file: Path, what: str) -> Node:
    """`what` says what the file should be."""
    text = read_text(file)
    if not text.lstrip().startswith("{"):
        start = quoted(text.lstrip()[:_SHOWN_LETTERS])
        cause = f"this is not {what}: it begins {start}" if text.strip() else "the file is empty"
        raise input_error(cause, SAVE_AGAIN, file=file)
    if sum(map(text.count, "{[")) > limits.ELEMENTS:
        raise too_many(file, None)
    return parse_json(text, file)


def parse_json(text: str, file: Path) -> Node:
    """Parse JSON text that starts with a brace."""
    lines = iter(_table_lines(text, file))

    def table(pairs: list[tuple[str, Any]]) -> Node:
        node = Node(pairs, file, next(lines))
        if len(node) < len(pairs):
            keys = sorted(key for key, _ in pairs)
            twice = next(key for key, after in pairwise(keys) if key == after)
            raise node.input_error(f"{quoted(twice)} is given twice", "Remove one.")
        return node

    try:
        root: Node = json.loads(text, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}, at column {error.colno}"
        raise input_error(cause, SAVE_AGAIN, file=file, line=error.lineno) from None
    except RecursionError:
        raise too_deep(file, None) from None
    except ValueError:
        raise input_error("a number has thousands of digits", SAVE_AGAIN, file=file) from None
    return root


def _table_lines(text: str, file: Path) -> list[int]:
    """The line on which each table opens, in the order in which they close."""
    opened: list[int] = []
    closed: list[int] = []
    line = 1
    for match in _TO_NEXT_BRACE.finditer(text):
        line += text.count("\n", match.start(), match.end())
        if match[1] == "{":
            opened.append(line)
        elif match[1] and opened:
            closed.append(opened.pop())
        else:
            break
        if len(opened) > DEEPEST:
            raise too_deep(file, line)
    return closed
