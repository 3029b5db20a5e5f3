"""Characters that do not suit the grid that they are to move on."""

import math
from collections.abc import Iterator

from overworld.characters.walker import Walker
from overworld.core.entity import EntityDef
from overworld.core.errors import quoted
from overworld.core.geometry.trig import distance
from overworld.core.shapes import Fault, KeyPath, Reading
from overworld.core.vocabulary.conditions import ALWAYS
from overworld.level.level import Level

_ROUNDING = 1e-6


def misfits(level: Level) -> Iterator[Fault]:
    units, as_written = level.units, Reading(level.units, level.written_in)
    everyone: list[tuple[KeyPath, EntityDef]] = [
        (("entity", n), e) for n, e in enumerate(level.entities)
    ]
    starters: dict[tuple[float, float], str] = {}
    for path, walker in [*everyone, (("player",), level.settings.player)]:
        if not isinstance(walker, Walker) or walker.movement != "grid":
            continue
        if walker.external:
            cause = "the game moves it, so it does not keep to the grid"
            yield Fault((*path, "movement"), cause, "Remove movement or external.")
            continue
        if walker.radius > units.tile_size / 2 + _ROUNDING:
            cause = "it is wider than the one tile that it holds, and cannot stand next to a wall"
            fix = f"Use a radius of {level.written_in.tile_size / 2:g} or less."
            yield Fault((*path, "radius"), cause, fix)
        if walker.at is None:
            continue
        at = units.to_tiles(walker.at)
        center = math.floor(at[0]) + 0.5, math.floor(at[1]) + 0.5
        if distance(at, center) > _ROUNDING:
            x, y = as_written.point(units.from_tiles(*center))
            fix = f"Move it to [{x:g}, {y:g}], where it will be put."
            yield Fault((*path, "at"), "it starts off the center of its tile", fix)
        if walker.solid and walker.exists_when == ALWAYS:
            if center in starters:
                fix = "Move it, or it will start on the nearest free tile."
                yield Fault(
                    (*path, "at"), f"{quoted(starters[center])} starts on the same tile", fix
                )
            starters.setdefault(center, walker.name)
