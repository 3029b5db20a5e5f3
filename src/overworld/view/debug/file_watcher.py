"""Detects changed files by polling."""

from collections.abc import Iterable
from pathlib import Path

_Stamp = tuple[int, int] | None


class FileWatcher:
    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._is_settling = False

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._stamps:
                self._stamps[path] = _stamp(path)

    def poll(self) -> bool:
        """True when files have changed and then stayed the same, as editors may save in steps."""
        stamps = {path: _stamp(path) for path in self._stamps}
        was_settling, self._is_settling = self._is_settling, stamps != self._stamps
        self._stamps = stamps
        return was_settling and not self._is_settling


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
