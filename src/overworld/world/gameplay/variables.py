"""`world.flags` and `world.inventory`: views of the running game that report each change."""

from collections.abc import Iterator, MutableMapping

from overworld.core import shapes
from overworld.core.entity import PLAYER
from overworld.core.errors import input_error, quoted
from overworld.core.vocabulary.events import FlagChanged, ItemChanged
from overworld.world.arguments import argument
from overworld.world.simulation import Simulation

_COUNT = shapes.Int(0)


class Flags(MutableMapping[str, bool]):
    """A flag that was never set reads False, and iterating gives those that are set."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __getitem__(self, name: str | int) -> bool:
        return str(name) in self._sim.game.variables.flags

    def __setitem__(self, name: str | int, value: bool) -> None:
        if not isinstance(name, str | int):
            raise input_error(f"{quoted(name)} cannot name a flag", "Use text.")
        if value not in (True, False):
            raise input_error(
                f"a flag cannot be {quoted(value)}", "Use True or False.", key=str(name)
            )
        if self[name] != value:
            sim, name = self._sim, str(name)
            sim.game.variables.flags ^= {name}
            sim.emit(FlagChanged(None, sim.game.frame, name, bool(value)))
            sim.map.wiring.changed(("flag", name))

    def __delitem__(self, name: str | int) -> None:
        self[name] = False

    def __contains__(self, name: object) -> bool:
        return self[str(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._sim.game.variables.flags))

    def __len__(self) -> int:
        return len(self._sim.game.variables.flags)

    def __repr__(self) -> str:
        return f"Flags({list(self)})"


class Inventory(MutableMapping[str, int]):
    """Counts by item. An item that is not owned reads 0, and a count stops at its carry limit."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __getitem__(self, item: str) -> int:
        return self._sim.game.variables.inventory.get(item, 0)

    def __setitem__(self, item: str, count: int) -> None:
        sim, item = self._sim, argument("item", shapes.Text(), item)
        old, new, counts = self[item], argument(item, _COUNT, count), sim.game.variables.inventory
        new = min(new, sim.game.player_options.carry_limits.get(item, new))
        if new != old:
            counts[item] = new
            if not new:
                del counts[item]
            sim.emit(ItemChanged(PLAYER, sim.game.frame, item, old, new))
            sim.map.wiring.changed(("has", item))

    def __delitem__(self, item: str) -> None:
        self[item] = 0

    def __contains__(self, item: object) -> bool:
        return item in self._sim.game.variables.inventory

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._sim.game.variables.inventory))

    def __len__(self) -> int:
        return len(self._sim.game.variables.inventory)

    def __repr__(self) -> str:
        return f"Inventory({dict(self)})"
