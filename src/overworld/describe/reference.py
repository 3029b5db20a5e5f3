"""The reference page, in Markdown."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec

from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry
from overworld.core.vocabulary.conditions import ALWAYS, NEVER
from overworld.core.vocabulary.events import EVENT_TYPES, Event
from overworld.core.vocabulary.orders import BuiltInCall, Order
from overworld.core.vocabulary.orders import Option as OrderOption
from overworld.describe.catalog import Catalog, Option, keys_of, kinds_of, options_of, shorthand_of
from overworld.describe.notation import inline
from overworld.describe.source import summary, written
from overworld.describe.values import Value
from overworld.level.level import Level
from overworld.level.settings import Settings

RENEWAL = "overworld schema reference -o docs/reference.md"

_PREFACE = f"""\
# Reference

Every key that a level can hold, every event and every order. This page is made from the
declarations in the source by `{RENEWAL}`.
"""
_VALUES = """\
## Values

| Value | Written as |
|---|---|
| distance, height | A number of tiles, or of the level's units if it sets `tile_size`. \
A height may be negative. Defaults are given here in tiles. |
| speed | A distance each second |
| point, offset | `[x, y]`: a place, or a step from one |
| rectangle | `[x, y, width, height]` |
| duration | Seconds, or text with a unit: `"20f"`, `"250ms"` |
| direction | `"right"`, `"down"`, `"left"`, `"up"`, or degrees clockwise from right |
| condition | A flag's name, a list that must all hold, `{ any = [...] }`, `{ not = ... }`, \
`{ on = ENTITY }`, `{ has = ITEM, count = 1 }`, `{ var = NAME, at_least = 1 }`, \
`{ between = [TIME, TIME] }`, `{ weekday = [...] }`, `true` or `false` |
| pair | `[first, second]`, or one value for both |
| list | `[a, b]`, or one item with no brackets |
| behavior, death | A name, or `{ type = NAME, ... }` |
| script step | A table with the step's key, or text to say |

A key whose default is "none" can be set to `false`, which takes away what a kind gave it.
"""
_MARKUP = re.compile(r"([\\`*_\[\]<>|#&])")


def reference(level: Level | None = None) -> str:
    """With a level, its kinds are listed too."""
    return "\n".join(_Writer().page(level)).rstrip() + "\n"


class _Writer:
    def __init__(self) -> None:
        self._catalog = Catalog()
        self._shared: list[type[Definition]] = []
        self._families = sorted(self._catalog.families, key=lambda family: family.noun)
        self._member_anchors = {
            cls: f"{family.noun}: {name}"
            for family in self._families
            for name, cls in family.types.items()
        }

    def page(self, level: Level | None) -> Iterator[str]:
        titles = ["Values", "Level", *(_heading(family) for family in self._families)]
        titles += ["Tables", "Shared options", "Events", "Orders"]
        yield _PREFACE
        yield " · ".join(_link(title, title) for title in titles) + "\n"
        yield _VALUES
        yield "## Level\n"
        yield from self._options(options_of(Settings))
        if kinds := kinds_of(level):
            rows = ([_plain(name), _plain(inline(kind.table))] for name, kind in kinds.items())
            yield from ["## Kinds\n", *_table(["Kind", "Options"], rows)]
        for family in self._families:
            yield from self._family(family)
        yield "## Tables\n"
        for cls in sorted(self._catalog.tables[1:], key=self._catalog.title):
            yield from self._section(self._catalog.title(cls), cls)
        yield "## Shared options\n"
        for cls in sorted(self._shared, key=lambda cls: (len(_bases(cls)), cls.__name__)):
            yield from self._section(self._catalog.title(cls), cls)
        yield from _events()
        yield from _orders()

    def _family(self, family: Registry[Any]) -> Iterator[str]:
        yield f"## {_heading(family)}\n"
        if not family.types:
            yield "None is built in. A game adds its own with `@overworld.register`.\n"
        for name, cls in sorted(family.types.items()):
            yield from self._section(self._member_anchors[cls], cls)
            presets = [preset for preset in family.presets.values() if preset.type == name]
            if spellings := [f"`{preset.name}`" for preset in presets if not preset.options]:
                yield f"Also written {', '.join(spellings)}.\n"
            rows = [[f"`{p.name}`", f"`{inline(p.options)}`"] for p in presets if p.options]
            yield from _table(["Preset", "Sets"], rows)

    def _section(self, heading: str, cls: type[Definition]) -> Iterator[str]:
        bases = _bases(cls)
        self._shared += [
            base
            for base in bases
            if base not in (*self._shared, *self._member_anchors, *self._catalog.tables)
        ]
        words = [summary(cls)]
        if bare := shorthand_of(cls):
            words.append(f"A bare value is its `{bare.key}`.")
        if bases:
            words.append(f"It also has the options of {', '.join(map(self._link_to, bases))}.")
        yield f"### {heading}\n"
        yield " ".join(filter(None, words)) + "\n"
        yield from self._options(option for option in keys_of(cls) if option.owner not in bases)

    def _options(self, options: Iterable[Option]) -> Iterator[str]:
        rows = (
            [f"`{option.key}`", self._phrase(option.value), _default(option), option.doc]
            for option in options
        )
        return _table(["Key", "Value", "Default", "Meaning"], rows)

    def _link_to(self, cls: type[Definition]) -> str:
        heading = self._member_anchors.get(cls) or self._catalog.title(cls)
        return _link(heading, heading)

    def _phrase(self, value: Value) -> str:
        items = [self._phrase(item) for item in value.items]
        if value.table:
            return self._link_to(value.table)
        if value.family:
            return _link(value.family.noun, _heading(value.family))
        match value.form:
            case "choice":
                return ", ".join(f"`{choice}`" for choice in value.choices)
            case "pair" | "list":
                return f"{value.form} of {items[0]}"
            case "mapping":
                return f"table of {items[0]}"
            case "either":
                return " or ".join(items)
        if math.isfinite(value.most):
            return f"{value.noun}, {value.least:,.10g} to {value.most:,.10g}"
        is_bounded = math.isfinite(value.least) and value.noun.endswith("number")
        return f"{value.noun}, from {value.least:g}" if is_bounded else value.noun


def _bases(cls: type[Definition]) -> list[type[Definition]]:
    """The base classes whose options have a section of their own."""
    return [base for base in cls.__mro__[1:] if _has_section(base)]


def _has_section(cls: type) -> bool:
    if cls.__name__.startswith("_") or not issubclass(cls, Definition):
        return False
    return any(option.owner is cls for option in options_of(cls))


def _default(option: Option) -> str:
    if option.required:
        return "required"
    if option.value.form == "condition" and option.default in (ALWAYS, NEVER):
        return f"`{inline(option.default == ALWAYS)}`"
    default = option.written_default
    return "none" if default is None else f"`{inline(default)}`"


def _events() -> Iterator[str]:
    yield "## Events\n"
    yield "Each has `kind`, `frame`, and `entity`, the name of the entity that it is about.\n"
    rows = (
        [f"`{kind}`", *_struct(cls, Event.__struct_fields__)]
        for kind, cls in sorted(EVENT_TYPES.items())
    )
    yield from _table(["Kind", "Fields", "Meaning"], rows)


def _orders() -> Iterator[str]:
    yield "## Orders\n"
    yield "What a behavior's `plan` returns. Lengths are in the game's units.\n"
    offered = (cls for cls in get_args(Order) if cls is not BuiltInCall)
    rows = ([f"`{cls.__name__}`", *_struct(cls)] for cls in (*offered, OrderOption))
    yield from _table(["Order", "Fields", "Meaning"], rows)


def _struct(cls: type[msgspec.Struct], common: tuple[str, ...] = ()) -> list[str]:
    fields, notes = [], [summary(cls)]
    for field in msgspec.structs.fields(cls):
        if field.name not in common:
            annotation, doc = written(cls, field.name)
            default = "" if field.default is msgspec.NODEFAULT else f" = {field.default!r}"
            fields.append(f"`{field.name}: {annotation}{default}`")
            notes += [f"`{field.name}`: {doc}"] if doc else []
    return [", ".join(fields), " ".join(filter(None, notes))]


def _heading(family: Registry[Any]) -> str:
    return f"{family.noun.capitalize()}s"


def _link(text: str, heading: str) -> str:
    return f"[{text}](#{heading.lower().replace(':', '').replace(' ', '-')})"


def _plain(text: str) -> str:
    """A user's text, which must not be read as Markdown."""
    return _MARKUP.sub(r"\\\1", " ".join(text.split())).replace("\\|", "|")


def _table(head: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    if lines:
        yield f"| {' | '.join(head)} |\n{'|---' * len(head)}|"
        yield from (f"| {line} |" for line in lines)
        yield ""
