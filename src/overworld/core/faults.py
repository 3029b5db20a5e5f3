"""How a shape reports a value that does not fit."""

from typing import NamedTuple

from overworld.core.errors import quoted

KeyPath = tuple[str | int, ...]


class Fault(NamedTuple):
    """A problem with the path of its key, but not yet its file or line."""

    path: KeyPath
    cause: str
    fix: str


class Invalid(Exception):
    """A value does not fit its shape. Callers add their keys, and then report it as an error."""

    def __init__(self, cause: str, fix: str = "", *path: str | int) -> None:
        super().__init__(cause)
        self.faults = [Fault(path, cause, fix)]

    @classmethod
    def of(cls, faults: list[Fault]) -> "Invalid":
        error = cls(faults[0].cause)
        error.faults = faults
        return error

    def under(self, *keys: str | int) -> list[Fault]:
        return [fault._replace(path=(*keys, *fault.path)) for fault in self.faults]


def expected(what: str, value: object, example: str) -> Invalid:
    return Invalid(f"expected {what}, not {quoted(value)}", f"Write it like {example}.")
