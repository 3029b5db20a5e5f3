"""`world.flags`, `world.inventory` and `world.vars`: views of the game that report each change."""

from abc import abstractmethod
from collections.abc import Iterator, MutableMapping
from typing import Any, TypeVar

from overworld.core import shapes
from overworld.core.entity import PLAYER
from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.shapes import Scalar
from overworld.core.vocabulary.events import FlagChanged, ItemChanged, VarChanged
from overworld.level.references import unknown_var
from overworld.world.arguments import argument, label
from overworld.world.simulation import Simulation
from overworld.world.state.numbers import MOST_NATURAL

_COUNT = shapes.Int(0, MOST_NATURAL)
_VALUE = shapes.Value()
_NOT_GIVEN: Any = object()
V = TypeVar("V")


class _Checked(MutableMapping[str, V]):
    def update(self, entries: Any = (), /, **more: V) -> None:
        """If one entry is refused, none is set."""
        try:
            given = dict(entries, **more)
        except (TypeError, ValueError):
            cause = f"expected a dictionary or a list of pairs, not {quoted(entries)}"
            raise input_error(cause, 'Write it like {"name": value}.') from None
        for key, value in [self._entry(*entry) for entry in given.items()]:
            self[key] = value

    @abstractmethod
    def _entry(self, name: Any, value: Any) -> tuple[str, V]:
        """The key and the value, checked."""


class _Sparse(_Checked[V]):
    """A missing key reads as a blank value. The inherited methods would take it to be there."""

    def get(self, key: str, default: Any = _NOT_GIVEN) -> Any:
        return self[key] if default is _NOT_GIVEN or key in self else default

    def pop(self, key: str, default: Any = _NOT_GIVEN) -> Any:
        value = self.get(key, default)
        del self[key]
        return value

    def setdefault(self, key: str, default: Any = None) -> Any:
        if default is not None and key not in self:
            self[key] = default
        return self[key]

    def clear(self) -> None:
        for key in list(self):
            del self[key]


class Flags(_Sparse[bool]):
    """A flag that was never set reads False, and iterating gives those that are set."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __getitem__(self, name: str | int) -> bool:
        return str(name) in self._sim.game.variables.flags

    def _entry(self, name: Any, value: Any) -> tuple[str, bool]:
        if not isinstance(shapes.unboxed(name), str | int):
            raise input_error(f"{quoted(name)} cannot name a flag", "Use text.")
        name, plain = label("flag", name), shapes.unboxed(value)
        if not isinstance(plain, int | float) or plain not in (True, False):
            raise input_error(f"a flag cannot be {quoted(value)}", "Use True or False.", key=name)
        return name, bool(plain)

    def __setitem__(self, name: str | int, value: bool) -> None:
        sim, (name, value) = self._sim, self._entry(name, value)
        if self[name] != value:
            sim.game.variables.flags ^= {name}
            sim.emit(FlagChanged(None, sim.game.frame, name, value))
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


class Inventory(_Sparse[int]):
    """Counts by item. An item that is not owned reads 0, and a count stops at its carry limit."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __getitem__(self, item: str) -> int:
        return self._sim.game.variables.inventory.get(str(item), 0)

    def _entry(self, name: Any, value: Any) -> tuple[str, int]:
        name = argument("item", shapes.Text(), name)
        return name, argument(name, _COUNT, value)

    def __setitem__(self, item: str, count: int) -> None:
        sim, (item, new) = self._sim, self._entry(item, count)
        old, counts = self[item], sim.game.variables.inventory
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
        return str(item) in self._sim.game.variables.inventory

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._sim.game.variables.inventory))

    def __len__(self) -> int:
        return len(self._sim.game.variables.inventory)

    def __repr__(self) -> str:
        return f"Inventory({dict(self)})"


class UnknownVariable(OverworldError, KeyError):
    """Also a KeyError, as `world.vars` looks like a dictionary."""


class Vars(_Checked[Any]):
    """The variables that the game's maps declare: numbers, text and booleans."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __getitem__(self, name: str) -> Any:
        known = self._sim.game.variables.vars
        if not isinstance(name, str) or name not in known:
            raise UnknownVariable(Problem(*unknown_var(name, known)))
        return known[name]

    def _entry(self, name: Any, value: Any) -> tuple[str, Scalar]:
        self[name]
        return str(name), argument(name, _VALUE, value)

    def __setitem__(self, name: str, value: Any) -> None:
        sim, (name, new) = self._sim, self._entry(name, value)
        old, sim.game.variables.vars[name] = self[name], new
        if new != old:
            sim.emit(VarChanged(None, sim.game.frame, name, old, new))
            sim.map.wiring.changed(("var", name))

    def __delitem__(self, name: str) -> None:
        self[name]
        raise input_error(f"the variable {quoted(name)} cannot be deleted", "Give it a value.")

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._sim.game.variables.vars))

    def __len__(self) -> int:
        return len(self._sim.game.variables.vars)

    def __repr__(self) -> str:
        return f"Vars({dict(self)})"
