"""Families of types that a level picks from by name, and that users can add to."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from overworld.core import shapes
from overworld.core.definition import Definition, table_of
from overworld.core.errors import quoted, refusal, suggestion
from overworld.core.shapes import Invalid, Reading, Shape, folded

D = TypeVar("D", bound=Definition)
C = TypeVar("C", bound=type[Definition])


class Preset(NamedTuple):
    """A name that stands for a registered type with some options set."""

    name: str
    type: str
    options: Mapping[str, Any]


class Registry(Shape, Generic[D]):
    """Reads `"name"` or `{ type = "name", ... }` as the type registered under that name."""

    def __init__(
        self, noun: str, usual: tuple[str, ...] = (), fixes: Mapping[str, str] | None = None
    ) -> None:
        """A message lists the `usual` names first, and has `fixes` for some that people guess."""
        self.noun = noun
        self._usual = usual
        self._fixes = {folded(name): fix for name, fix in (fixes or {}).items()}
        self.types: dict[str, type[D]] = {}
        self.presets: dict[str, Preset] = {}
        self._names: dict[type[Definition], str] = {}
        self._by_fold: dict[str, str] = {}

    def register(self, name: str, *spellings: str) -> Callable[[C], C]:
        """A class decorator. Other spellings of the name read as the same type."""

        def add(cls: Any) -> Any:
            held = self.find(name)
            # A module that runs again, as in a notebook or a reload, may replace its own type.
            if held and (held.__module__, held.__qualname__) != (cls.__module__, cls.__qualname__):
                raise refusal(f"the {self.noun} {quoted(name)} exists", "Choose another name.")
            self.types[name] = cls
            self._names[cls] = name
            self._by_fold[folded(name)] = name
            for spelling in spellings:
                self.add_preset(spelling, name)
            return cls

        return add

    def add_preset(self, name: str, type_name: str, /, **options: Any) -> None:
        """Let `name` stand for a type with options. Give their lengths as `Tiles`."""
        self.presets[folded(name)] = Preset(name, type_name, options)

    def find(self, name: str) -> type[D] | None:
        """The type that a name or a preset stands for."""
        preset = self.presets.get(folded(name))
        own = self._by_fold.get(folded(name)) or (preset and preset.type)
        return self.types[own] if own else None

    def name_of(self, definition: Definition) -> str:
        name = self._names.get(type(definition))
        if name is None:
            fix = "Put @overworld.register(NAME) above its class, so that saves can name it."
            raise Invalid(f"{type(definition).__name__} is not a registered {self.noun}", fix)
        return name

    def read(self, value: Any, reading: Reading) -> D:
        cls, options = self._split(self.write(value))
        with reading.nested():
            definition: D = table_of(cls).read(options, reading)
        return definition

    def write(self, value: Any) -> Any:
        if not isinstance(value, Definition):
            return value
        return {"type": self.name_of(value), **table_of(type(value)).write(value)}

    def _listed(self) -> list[str]:
        return list(dict.fromkeys([*self._usual, *self.types]))

    def _split(self, value: Any) -> tuple[type[D], Mapping[str, Any]]:
        if isinstance(value, str):
            value = {"type": value}
        if not isinstance(value, Mapping):
            raise shapes.expected(f"a {self.noun}", value, '"name" or { type = "name" }')
        options = dict(value)
        key = key_like("type", options)
        if key is None:
            raise Invalid("type is missing", f"Add type = ... {suggestion('', self._listed())}")
        name = options.pop(key)
        cls = self.find(name) if isinstance(name, str) else None
        if cls is None:
            known = [*self._listed(), *(preset.name for preset in self.presets.values())]
            fix = self._fixes.get(folded(str(name))) or suggestion(name, known)
            raise Invalid(f"unknown {self.noun} {quoted(name)}", fix, key)
        if folded(name) in self._by_fold:
            return cls, options
        return cls, merged(self.presets[folded(name)].options, options)


def key_like(key: str, table: Mapping[str, Any]) -> str | None:
    """The table's own spelling of a key."""
    if key in table:
        return key
    return next((other for other in table if folded(str(other)) == folded(key)), None)


def merged(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """`own` over `base`, key by key and table within table."""
    result = dict(base)
    spellings = {folded(str(key)): key for key in base}
    for key, value in own.items():
        under = result.pop(spellings.get(folded(str(key)), key), None)
        if under is not None and isinstance(value, Mapping) and _extends(key, under, value):
            value = merged({"type": under} if isinstance(under, str) else under, value)
        result[key] = value
    return result


def _extends(key: str, under: Any, table: Mapping[str, Any]) -> bool:
    # Half of one condition and half of another is neither, and so it is with two types.
    if folded(str(key)).endswith("when"):
        return False
    if isinstance(under, str):
        return key_like("type", table) is None
    if not isinstance(under, Mapping):
        return False
    types = [str(t[name]) for t in (under, table) if (name := key_like("type", t))]
    return len({folded(name) for name in types}) < 2
