"""The types that a kernel's values can have, read from annotations."""

import typing
from dataclasses import dataclass
from typing import Annotated, Any

_ELEMENTS = {
    "float64": "double",
    "int64": "int64_t",
    "int32": "int32_t",
    "uint32": "uint32_t",
    "uint16": "uint16_t",
    "uint8": "uint8_t",
    "bool": "bool",
}


class Unsupported(Exception):
    """Python that has no exact translation. The message says what to write instead."""


@dataclass(frozen=True)
class Scalar:
    name: str
    c: str


INT, FLOAT = Scalar("int", "int64_t"), Scalar("float", "double")
BOOL, NONE = Scalar("bool", "bool"), Scalar("None", "void")
_SCALARS: dict[object, Scalar] = {int: INT, float: FLOAT, bool: BOOL, type(None): NONE}


@dataclass(frozen=True)
class Array:
    """Contiguous, in C order."""

    dtype: str
    dimensions: int

    @property
    def name(self) -> str:
        return f"{self.dtype}[{', '.join(':' * self.dimensions)}]"

    @property
    def c(self) -> str:
        return f"{self.dtype}_{self.dimensions}d"

    @property
    def element(self) -> Scalar:
        return {"float64": FLOAT, "bool": BOOL}.get(self.dtype, INT)

    def declaration(self) -> str:
        fields = f"{_ELEMENTS[self.dtype]} *data; int64_t shape[{self.dimensions}];"
        return f"typedef struct {{ {fields} }} {self.c};"


@dataclass(frozen=True)
class Tuple:
    items: "tuple[Type, ...]"
    fields: tuple[str, ...] = ()
    """A NamedTuple has these. It is only ever a parameter, and is passed by address."""

    @property
    def name(self) -> str:
        return f"tuple[{', '.join(item.name for item in self.items)}]"

    @property
    def c(self) -> str:
        return "_".join(["tuple", *self.fields, *(item.c for item in self.items)])

    def declaration(self) -> str:
        fields = " ".join(f"{item.c} _{index};" for index, item in enumerate(self.items))
        return f"typedef struct {{ {fields} }} {self.c};"


Type = Scalar | Array | Tuple


def is_record(type_: Type) -> bool:
    return isinstance(type_, Tuple) and bool(type_.fields)


def type_of(annotation: Any) -> Type:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if origin is Annotated:
        dtype, _, axes = str(arguments[-1]).partition("[")
        if dtype in _ELEMENTS and axes in (":]", ":, :]"):
            return Array(dtype, axes.count(":"))
    elif origin is tuple and all(item in (int, float, bool) for item in arguments):
        return Tuple(tuple(map(type_of, arguments)))
    elif hasattr(annotation, "_fields"):
        hints = typing.get_type_hints(annotation, include_extras=True)
        items = tuple(map(type_of, hints.values()))
        if not any(isinstance(item, Tuple) for item in items):
            return Tuple(items, tuple(hints))
    raise Unsupported(
        f"the type {annotation}. Use int, float, bool, a tuple of those, an array type, "
        "or a NamedTuple of numbers and arrays"
    )
