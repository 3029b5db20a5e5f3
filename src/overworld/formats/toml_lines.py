"""Finds the line of a key in TOML that is known to parse. `tomllib` keeps no positions."""

import re
import tomllib
from collections.abc import Iterator

from overworld.core.shapes import KeyPath, folded

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*'|\#[^\n]*'''
    r"""|[\[\]{},=\n]|\d{4}-\d\d-\d\d[ ]\d\d:[\w:.+-]+|[^\s\[\]{},="'\#]+""",
    re.DOTALL,
)
_LONG_STRING = ('"""', "'''")


class TomlLines:
    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._first_text_lines: dict[KeyPath, int] = {}
        self._line = 1
        self._tokens = self._scan(text)
        self._read_document()

    def line_of(self, path: KeyPath) -> int | None:
        """The line of a key, or of the nearest one around it. A number under a string is a line
        of that string."""
        path = tuple(folded(key) if isinstance(key, str) else key for key in path)
        if path[:-1] in self._first_text_lines and isinstance(path[-1], int):
            return self._first_text_lines[path[:-1]] + path[-1]
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path)

    def _scan(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text):
            if not match[0].startswith("#"):
                yield match[0]
            self._line += match[0].count("\n")

    def _next(self) -> str:
        return next((token for token in self._tokens if token != "\n"), "")

    def _read_document(self) -> None:
        table: KeyPath = ()
        lengths: dict[KeyPath, int] = {}
        while token := self._next():
            if token != "[":
                self._read_pair(table, token)
                continue
            token = self._next()
            is_array = token == "["
            keys = self._read_keys(self._next() if is_array else token, "]")
            table = ()
            for depth, key in enumerate(keys, 1):
                table = (*table, key)
                self._lines.setdefault(table, self._line)
                if is_array and depth == len(keys):
                    lengths[table] = lengths.get(table, 0) + 1
                    self._next()
                if table in lengths:
                    table = (*table, lengths[table] - 1)
            self._lines[table] = self._line

    def _read_keys(self, token: str, end: str) -> list[str]:
        keys: list[str] = []
        while token and token != end:
            quoted = token[0] in "\"'"
            keys += [*tomllib.loads(f"{token}=0")] if quoted else filter(None, token.split("."))
            token = self._next()
        return [folded(key) for key in keys]

    def _read_pair(self, table: KeyPath, token: str) -> None:
        for key in self._read_keys(token, "="):
            table = (*table, key)
            self._lines.setdefault(table, self._line)
        self._read_value(table, self._next())

    def _read_value(self, path: KeyPath, token: str) -> None:
        self._lines.setdefault(path, self._line)
        if token == "[":
            index = 0
            while (token := self._next()) not in ("]", ""):
                if token == ",":
                    index += 1
                else:
                    self._read_value((*path, index), token)
        elif token == "{":
            while (token := self._next()) not in ("}", ""):
                if token != ",":
                    self._read_pair(path, token)
        elif token.startswith(_LONG_STRING):
            self._first_text_lines[path] = self._line + token.startswith("\n", 3)
