"""What the player owns."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping

from overworld.core import shapes
from overworld.world.arguments import argument

_COUNT = shapes.Int(0)


class Inventory(MutableMapping[str, int]):
    """Counts by item. One that is not owned reads 0, and a count stops at its carry limit."""

    def __init__(
        self, limits: Mapping[str, int], on_change: Callable[[str, int, int], None]
    ) -> None:
        self._limits = limits
        self._on_change = on_change
        self._counts: dict[str, int] = {}

    def load(self, counts: Mapping[str, int]) -> None:
        """Have exactly these, and tell nobody."""
        self._counts = {item: count for item, count in counts.items() if count}

    def taken_over_by(self, other: "Inventory") -> "Inventory":
        """Become another game's inventory, so that a reference which the game holds stays good."""
        self._on_change, self._counts = other._on_change, other._counts
        return self

    def __getitem__(self, item: str) -> int:
        return self._counts.get(item, 0)

    def __setitem__(self, item: str, count: int) -> None:
        item = argument("item", shapes.Text(), item)
        old, new = self[item], argument(item, _COUNT, count)
        new = min(new, self._limits.get(item, new))
        if new != old:
            self._counts[item] = new
            if not new:
                del self._counts[item]
            self._on_change(item, old, new)

    def __delitem__(self, item: str) -> None:
        self[item] = 0

    def __contains__(self, item: object) -> bool:
        return item in self._counts

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._counts))

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"Inventory({dict(self)})"
