"""The world's flags."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping

from overworld.core.errors import input_error, quoted


class Flags(MutableMapping[str, bool]):
    """Named truths. One that was never set reads False, and iterating gives those that are set."""

    def __init__(self, on_change: Callable[[str, bool], None]) -> None:
        self._on_change = on_change
        self._set: set[str] = set()

    def load(self, names: Iterable[str]) -> None:
        """Have exactly these set, and tell nobody."""
        self._set = set(names)

    def taken_over_by(self, other: "Flags") -> "Flags":
        """Become another game's flags, so that a reference which the game holds stays good."""
        self._on_change, self._set = other._on_change, other._set
        return self

    def __getitem__(self, name: str | int) -> bool:
        return str(name) in self._set

    def __setitem__(self, name: str | int, value: bool) -> None:
        if not isinstance(name, str | int):
            raise input_error(f"{quoted(name)} cannot name a flag", "Use text.")
        if value not in (True, False):
            raise input_error(
                f"a flag cannot be {quoted(value)}", "Use True or False.", key=str(name)
            )
        if self[name] != value:
            self._set ^= {str(name)}
            self._on_change(str(name), bool(value))

    def __delitem__(self, name: str | int) -> None:
        self[name] = False

    def __contains__(self, name: object) -> bool:
        return str(name) in self._set

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._set))

    def __len__(self) -> int:
        return len(self._set)

    def __repr__(self) -> str:
        return f"Flags({list(self)})"
