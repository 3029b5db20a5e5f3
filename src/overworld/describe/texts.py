"""Every text of a game that a player reads, for translators."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core import shapes
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import KeyPath, Shape
from overworld.formats import read_draft, usual_path
from overworld.level.kinds import EntityShape
from overworld.level.level import Level, build_level
from overworld.level.references import is_map, map_path
from overworld.level.report import problems_in


class Text(NamedTuple):
    text: str
    file: str | None
    line: int | None
    entity: str | None


def game_texts(first: Path) -> Iterator[Text]:
    """Of a level and of every map that it leads to. A text may come more than once."""
    levels = list(_levels_from(first))
    named = {item for level in levels for item in level.settings.item_names}
    for level in levels:
        found = [
            shapes.Fault(path, text, "")
            for path, text, is_item in _texts_of(level)
            if text and not (is_item and text in named)
        ]
        for place in problems_in(level.draft, found):
            yield Text(place.cause, place.file, place.line, place.entity)


def _levels_from(first: Path) -> Iterator[Level]:
    files, seen = [first], {os.path.realpath(usual_path(first))}
    for file in files:
        yield (level := build_level(read_draft(file)))
        named = (name for _, of, name in level.outward if of == "map")
        for name in (*named, *level.draft.siblings):
            path = usual_path(Path(os.path.normpath(map_path(level.folder, name))))
            if is_map(path) and os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                files.append(path)


def _texts_of(level: Level) -> Iterator[tuple[KeyPath, str, bool]]:
    """Each with its key, and whether it is an item that stands for its own name."""
    yield from _within(level.settings, shapes.Shape(), ())
    for index, entity in enumerate(level.entities):
        yield from _within(entity, shapes.Shape(), ("entity", index))
    # A kind may be used only by what is spawned in play.
    shape, reading = EntityShape(level.kinds), shapes.Reading(level.written_in, level.units)
    for name in level.kinds:
        for guess in ({}, {"type": "npc"}):
            try:
                entity = shape.read({"kind": name, "at": (0, 0), **guess}, reading)
            except shapes.Invalid:
                continue
            yield from _within(entity, shape, ("kinds", name))
            break


def _within(value: Any, shape: Shape, path: KeyPath) -> Iterator[tuple[KeyPath, str, bool]]:
    """Unlike a search for references, this takes in defaults, such as "Yes"."""
    shape = shape.item if isinstance(shape, shapes.Nullable) else shape
    if isinstance(value, Definition):
        for field in table_of(type(value)).referring_fields:
            if (*path, field.key) != ("entity",):
                yield from _within(getattr(value, field.name), field.shape, (*path, field.key))
    elif isinstance(shape, shapes.ListOf | shapes.TableOf) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _within(item, shape.item, (*path, key))
    elif isinstance(value, str):
        is_item = isinstance(shape, shapes.Name) and shape.of == "item"
        if is_item or isinstance(shape, shapes.Shown):
            yield path, value, is_item
