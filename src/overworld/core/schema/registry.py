"""Families of types that a level picks from by name, and that games can add to."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from overworld.core import shapes
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.origin import is_built_in
from overworld.core.schema.definition import Definition, Table, table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, Reading, Shape, folded

D = TypeVar("D", bound=Definition)
C = TypeVar("C", bound=type[Definition])

_BUILT_IN = "overworld."


class Preset(NamedTuple):
    """A name that stands for a registered type with some options set."""

    name: str
    type: str
    options: Mapping[str, Any]


class Registry(Shape, Generic[D]):
    """Reads `"name"` or `{ type = "name", ... }` as the type registered under that name.

    A built-in name that is not among the `released` yields to a game's own, whichever of the two
    is registered first. Such a built-in type can always be named as `overworld.NAME`.
    """

    def __init__(
        self,
        noun: str,
        usual: tuple[str, ...] = (),
        fixes: Mapping[str, str] | None = None,
        released: frozenset[str] = frozenset(),
    ) -> None:
        """Error messages list the `usual` names first, and give `fixes` for common wrong
        guesses."""
        self.noun = noun
        self._usual = usual
        self._fixes = {folded(name): fix for name, fix in (fixes or {}).items()}
        self._released = released
        self.types: dict[str, type[D]] = {}
        self.presets: dict[str, Preset] = {}
        self._names: dict[type[Definition], str] = {}
        self._by_fold: dict[str, str] = {}

    def register(self, name: str, *spellings: str) -> Callable[[C], C]:
        """A class decorator. Other spellings of the name read as the same type."""

        def add(cls: Any) -> Any:
            if is_built_in(cls):
                self._add_built_in(name, spellings, cls)
            else:
                self._add_own(name, spellings, cls)
            return cls

        return add

    def add_preset(self, name: str, type_name: str, /, **options: Any) -> None:
        """Let `name` stand for a built-in type with options. Give their lengths as `Tiles`."""
        if not self._is_taken(name):
            type_name = _BUILT_IN + type_name if self._is_taken(type_name) else type_name
            self.presets[folded(name)] = Preset(name, type_name, options)

    def find(self, name: str) -> type[D] | None:
        """The type that a name or a preset stands for."""
        preset = self.presets.get(folded(name))
        own = self._by_fold.get(folded(name)) or (preset and preset.type)
        return self.types.get(own) if own else None

    def is_later_built_in(self, name: str) -> bool:
        """Whether the name is a built-in one that the first release did not have."""
        return self._may_yield(name) and is_built_in(self.find(name))

    def unmistakable(self, name: str) -> str:
        """A spelling of the name that no game or map has for something of its own."""
        return _BUILT_IN + name if self.is_later_built_in(name) else name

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

    def _may_yield(self, name: str) -> bool:
        return folded(name) not in self._released and not folded(name).startswith(_BUILT_IN)

    def _is_taken(self, name: str) -> bool:
        held = self.find(name)
        return held is not None and not is_built_in(held) and self._may_yield(name)

    def _add_built_in(self, name: str, spellings: tuple[str, ...], cls: type[D]) -> None:
        if self._is_taken(name):
            self._set_aside(name, cls)
        else:
            self._add(name, cls)
            if self._may_yield(name):
                self._by_fold[folded(_BUILT_IN + name)] = name
        for spelling in spellings:
            self.add_preset(spelling, name)

    def _add_own(self, name: str, spellings: tuple[str, ...], cls: type[D]) -> None:
        self._make_way(name)
        self._add(name, cls)
        for spelling in spellings:
            self._make_way(spelling)
            self.presets[folded(spelling)] = Preset(spelling, name, {})

    def _add(self, name: str, cls: type[D]) -> None:
        held = self.find(name)
        # A module that runs again, as in a notebook or a reload, may replace its own type.
        if held and (held.__module__, held.__qualname__) != (cls.__module__, cls.__qualname__):
            raise input_error(f"the {self.noun} {quoted(name)} exists", "Choose another name.")
        self.types[name] = cls
        self._names[cls] = name
        self._by_fold[folded(name)] = name

    def _make_way(self, name: str) -> None:
        """Free a name that a later built-in type or preset holds."""
        if not self.is_later_built_in(name):
            return
        self.presets.pop(folded(name), None)
        if held := self._by_fold.pop(folded(name), None):
            self._set_aside(held, self.types.pop(held))

    def _set_aside(self, name: str, cls: type[D]) -> None:
        """Keep a built-in type under its full name, so that its presets work and can be saved."""
        self._add(_BUILT_IN + name, cls)
        for key, preset in self.presets.items():
            if preset.type == name and not self._is_taken(key):
                self.presets[key] = preset._replace(type=_BUILT_IN + name)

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


def keys_in(shape: Shape) -> set[str]:
    """The folded keys of a table, or of all the types in a registry."""
    if isinstance(shape, shapes.Nullable):
        return keys_in(shape.item)
    if isinstance(shape, Registry):
        return {key for cls in shape.types.values() for key in keys_in(table_of(cls))}
    return {folded(field.key) for field in shape.fields} if isinstance(shape, Table) else set()
