"""Bare text in a script is a line to say, even if it is the name of a script."""

from collections.abc import Iterator

import msgspec

from overworld.core.errors import quoted
from overworld.core.shapes import Fault, Invalid, KeyPath
from overworld.level.kinds import EntityShape
from overworld.level.level import Level
from overworld.level.parts import NestedDefinitions
from overworld.level.report import value_at
from overworld.scripts.speech import SayStep


def scripts_said_aloud(level: Level) -> Iterator[Fault]:
    if not level.scripts:
        return
    lines, settings = NestedDefinitions(SayStep), msgspec.structs.replace(level.settings, entity=())
    for path, line in lines.of(settings):
        is_own_name = path[:2] == ("scripts", line.say)
        if line.say in level.scripts and not is_own_name:
            yield from _if_bare(value_at(level.draft.tables, path), path)
    shape = EntityShape(level.kinds)
    for index, entity in enumerate(level.entities):
        for path, line in lines.of(entity):
            if line.say in level.scripts:
                try:
                    written = shape.expanded(level.settings.entity[index])
                except Invalid:
                    continue  # The fault in its kind is reported already.
                yield from _if_bare(value_at(written, path), ("entity", index, *path))


def _if_bare(written: object, path: KeyPath) -> Iterator[Fault]:
    if isinstance(written, str):
        name = quoted(written)
        cause = f"this says the word {name}, and does not run the script of that name"
        yield Fault(path, cause, f"Write {{ run = {name} }}, or {{ say = {name} }} to say it.")
