"""Definitions: a type declares its fields once, and reading, checking and writing follow them."""

import types
import typing
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import msgspec

from overworld.core import limits, shapes
from overworld.core.errors import quoted, suggestion
from overworld.core.geometry.units import Tiles
from overworld.core.shapes import Fault, Invalid, Reading, Shape, folded

_PLAIN_SHAPES: dict[object, Shape] = {
    bool: shapes.Bool(),
    int: shapes.Int(),
    float: shapes.Number(),
    str: shapes.Text(),
    Any: shapes.Anything(),
}


@typing.dataclass_transform(
    frozen_default=True, kw_only_default=True, field_specifiers=(msgspec.field,)
)
class _KeywordsOnly(msgspec.StructMeta):
    """msgspec does not hand `kw_only` down to subclasses, so each gets it here."""

    def __new__(mcs, name: str, bases: Any, namespace: Any, **options: Any) -> Any:
        return super().__new__(mcs, name, bases, namespace, **{"kw_only": True, **options})


class _Frozen(msgspec.Struct, frozen=True, metaclass=_KeywordsOnly):
    pass


@typing.dataclass_transform(
    frozen_default=True, kw_only_default=True, field_specifiers=(msgspec.field,)
)
class Definition(_Frozen, frozen=True):
    """Frozen data that an author writes as a table. A docstring under a field documents it."""

    shorthand: ClassVar[str | None] = None
    """The field that a bare value fills when it is written in place of the table."""

    def _flag_set(self) -> str | None:
        """A flag that it sets though none of its keys names it."""
        return None

    @classmethod
    def shape(cls) -> Shape:
        """How a field of this type is read. A family of registered types overrides it."""
        return table_of(cls)

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        """The fix to suggest for an unknown key, or None to suggest the nearest spelling."""
        return None

    def check(self) -> None:
        """Raise `Invalid` if fields that are each valid do not fit together."""


class Field(NamedTuple):
    name: str
    key: str
    """The field's spelling in files: `from_` is written `from`."""
    shape: Shape
    default: Any
    required: bool


class Table(Shape):
    """The shape of one `Definition` class."""

    def __init__(self, cls: type[Definition]) -> None:
        self.cls = cls
        self._by_key: dict[str, Field] = {}
        self._fields: list[Field] | None = None
        self._needed_if_omitted: list[Field] = []

    @property
    def fields(self) -> list[Field]:
        # Worked out on first use, since a type may hold itself.
        if self._fields is None:
            self._fields = [_declared(field) for field in msgspec.structs.fields(self.cls)]
            self._by_key = {folded(field.key): field for field in self._fields}
            self._needed_if_omitted = [f for f in self._fields if f.required or in_tiles(f.default)]
        return self._fields

    @cached_property
    def referring_fields(self) -> list[Field]:
        """The fields that could hold a name."""
        plain = (shapes.Number, shapes.Bool, shapes.Position, shapes.Pair, shapes.Heading)
        return [field for field in self.fields if not isinstance(field.shape, plain)]

    def read(self, value: Any, reading: Reading) -> Any:
        fields = self.fields
        given: dict[str, Any] = {}
        faults: list[Fault] = []
        for key, item in self._as_table(value).items():
            if len(faults) >= limits.PROBLEMS:
                raise Invalid.of(faults)
            field = self._by_key.get(folded(str(key)))
            if field is None:
                fix = self.cls.fix_for_key(str(key)) or suggestion(key, [f.key for f in fields])
                faults.append(Fault((str(key),), f"unknown key {quoted(key)}", fix))
            elif field.name in given:
                faults.append(Fault((key,), f"{field.key} is given twice", "Remove one."))
            else:
                given[field.name] = None
                try:
                    given[field.name] = _read_once(field.shape, item, reading)
                except Invalid as error:
                    faults += error.under(key)
        for field in self._needed_if_omitted:
            if field.name in given:
                continue
            if field.required:
                faults.append(Fault((), f"{field.key} is missing", f"Add {field.key} = ..."))
            else:
                given[field.name] = _read_once(field.shape, field.default, reading, keep=True)
        if faults:
            raise Invalid.of(faults)
        definition = self.cls(**given)
        definition.check()
        return definition

    def write(self, value: Any) -> Any:
        if not isinstance(value, self.cls):
            return value
        return {
            field.key: field.shape.write(item)
            for field in self.fields
            if not _is_default(item := getattr(value, field.name), field.default)
        }

    def _as_table(self, value: Any) -> Mapping[str, Any]:
        if isinstance(value, self.cls):
            value = self.write(value)
        if isinstance(value, Mapping):
            return value
        if self.cls.shorthand is None:
            raise shapes.expected("a table", value, "{ key = value }")
        return {self.cls.shorthand: value}


_tables: dict[type[Definition], Table] = {}


def table_of(cls: type[Definition]) -> Table:
    return _tables.get(cls) or _tables.setdefault(cls, Table(cls))


@cache
def shape_of(annotation: Any) -> Shape:
    """The shape that a field's annotation declares."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        marks = [mark for mark in arguments[1:] if isinstance(mark, Shape)]
        return marks[-1] if marks else shape_of(arguments[0])
    if origin is Literal:
        return shapes.OneOf(arguments)
    if origin in (typing.Union, types.UnionType) and arguments[1:] == (type(None),):
        return shapes.Nullable(shape_of(arguments[0]))
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return shapes.ListOf(shape_of(arguments[0]))
    if origin in (dict, Mapping):
        is_named = typing.get_origin(arguments[0]) is Annotated
        return shapes.TableOf(shape_of(arguments[1]), shape_of(arguments[0]) if is_named else None)
    if isinstance(annotation, type) and issubclass(annotation, Definition):
        return annotation.shape()
    if annotation in _PLAIN_SHAPES:
        return _PLAIN_SHAPES[annotation]
    raise TypeError(
        f"a field cannot be of type {annotation}. Use bool, int, float, str, a Literal, a unit "
        "such as Distance or Point, a Definition, X | None, tuple[X, ...] or dict[str, X]."
    )


def _read_once(shape: Shape, value: Any, reading: Reading, *, keep: bool = False) -> Any:
    """Read a shared value only once. A crowd of one kind then costs less time and memory."""
    if keep:
        reading.shared.setdefault(id(value), (value, {}))
    entry = reading.shared.get(id(value))
    if entry is None or isinstance(shape, shapes.TableOf):
        return shape.read(value, reading)
    if shape not in entry[1]:
        entry[1][shape] = shape.read(value, reading)
    return entry[1][shape]


def _declared(field: msgspec.structs.FieldInfo) -> Field:
    has_factory = field.default_factory is not msgspec.NODEFAULT
    default = field.default_factory() if has_factory else field.default
    return Field(field.name, field.name.rstrip("_"), shape_of(field.type), default, field.required)


def in_tiles(value: Any) -> bool:
    """Whether a default holds a `Tiles` length, which reading converts to the world's units."""
    if isinstance(value, Definition):
        value = msgspec.structs.astuple(value)
    return any(map(in_tiles, value)) if isinstance(value, tuple) else isinstance(value, Tiles)


def _is_default(value: Any, default: Any) -> bool:
    # 4 pixels equals Tiles(4) as a number, but is not the default.
    return value is default or (not in_tiles(default) and bool(value == default))
