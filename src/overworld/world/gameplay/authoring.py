"""Reads the entities, scripts and terrain that a game hands over during play, as a level's are."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from itertools import islice
from typing import Any, Literal

import numpy as np

from overworld.core import limits, shapes
from overworld.core.entity import ENTITY_TYPES, STEPS, EntityDef, Step, compile_script
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.units import XY, Units
from overworld.core.schema.definition import table_of
from overworld.core.shapes import Reading
from overworld.core.vocabulary.orders import Order, Run
from overworld.formats.borrowed_minds import with_borrowed_mind
from overworld.level.ground import Area
from overworld.level.kinds import EntityShape
from overworld.level.references import KnownNames, dangling, references_in, undeclared
from overworld.level.report import key_text
from overworld.level.unit_mistakes import wrong_units_problem
from overworld.world import arguments
from overworld.world.arguments import argument
from overworld.world.gameplay import doubts
from overworld.world.plans.checking import ORDER_TYPES, checked
from overworld.world.plans.executor import require_names
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.atlas import warn
from overworld.world.state.ground import Edit
from overworld.world.state.map import Map


class _AsTable(shapes.Shape):
    def read(self, value: Any, reading: Reading) -> Any:
        return ENTITY_TYPES.write(value) if isinstance(value, EntityDef) else {"name": value}


_AS_TABLE = _AsTable()
_POINTS = shapes.ListOf(shapes.Position())


def read_entity(sim: Simulation, base: object, options: Mapping[str, Any]) -> EntityDef:
    """`base` is a name, or a definition that the options are laid over."""
    map_, level, shape = sim.map, sim.map.level, sim.map.entity_shape
    if sim.hooks.origin not in (None, map_.key):
        own = sim.game.atlas.level(str(sim.hooks.origin))
        shape = EntityShape({**level.kinds, **own.kinds}, own.written_in)
    given = {"name": base} if type(base) is str else argument("", _AS_TABLE, base)
    table = with_borrowed_mind({**given, **options}, level.folder)
    name = str(table.get("name", "")) or None
    definition: EntityDef = argument("", shape, table, map_.reading, name)
    if map_.molds.find(definition) is None:
        require_references(sim, definition, ENTITY_TYPES, level.scripts, name)
    if note := wrong_units_problem(definition, map_.units.tile_size):
        warn(note)
    return definition


def read_points(sim: Simulation, points: Any) -> list[XY]:
    """One more than a map can hold is enough to refuse."""
    if isinstance(points, np.ndarray):
        points = points.tolist()
    if isinstance(points, str | bytes | Mapping) or not isinstance(points, Iterable):
        cause, fix = f"expected points, not {quoted(points)}", "Write [(3.5, 2.5), (4.5, 2.5)]."
        raise input_error(cause, fix, key="points")
    given = list(islice(points, limits.ENTITIES + 1))
    return list(argument("points", _POINTS, given, sim.map.reading))


def require_references(
    sim: Simulation, value: Any, shape: shapes.Shape, scripts: Collection[str], name: str | None
) -> None:
    """It may name entities that are spawned after it, but no script or hit can be added later."""
    known = KnownNames((), scripts, sim.map.level.folder, sim.game.declared("hits"))
    references = list(references_in(value, shape))
    for reference in references:
        if reference.of in ("script", "hit") and (fault := dangling(reference, known)):
            raise input_error(fault.cause, fault.fix, entity=name, key=key_text(fault.path))
    doubts.warn_of(sim.game, references, name)


def read_word(sim: Simulation, key: str, value: Any, shape: shapes.BuiltInOrDeclared) -> str:
    """A state or a kind of hit."""
    word: str = argument(key, shape, value)
    if word not in shape.choices.values():
        level_key: Literal["states", "hits"] = "hits" if shape.of == "hit" else "states"
        if word not in (declared := sim.game.declared(level_key)):
            known = dict.fromkeys((*shape.choices.values(), *declared))
            raise input_error(*undeclared(word, level_key, known), key=key)
    return word


def read_plan(sim: Simulation, plan: Any, owner: Actor | None) -> tuple[Order, ...]:
    orders = checked(plan, sim.units.tile_size)
    require_names(sim, orders, owner)
    doubts.warn_of_plan(sim.game, orders)
    return orders


def read_script(sim: Simulation, script: Any, owner: Actor | None) -> tuple[Order, ...]:
    """From a script's name, a plan, or steps as objects or as tables."""
    if isinstance(script, str):
        return read_plan(sim, Run(script), owner)
    if isinstance(script, Sequence) and all(type(order) in ORDER_TYPES for order in script):
        return read_plan(sim, script, owner)
    if not isinstance(script, Sequence) or not all(isinstance(step, Step) for step in script):
        script = argument("script", shapes.ListOf(STEPS), script, sim.map.reading)
    return read_plan(sim, compile_script(tuple(script)), owner)


def read_edit(map_: Map, where: Any, kind: Any, height: Any, cost: Any) -> Edit:
    """`where` is a rectangle, or a point that stands for its tile."""
    units, terrain = map_.units, map_.terrain
    is_point = isinstance(shapes.unboxed(where), Sized) and len(where) == len("xy")
    given = {"kind": kind, "height": height, "cost": cost}
    table = {"rect": (0, 0, 0, 0) if is_point else where, **given}
    area = argument("", table_of(Area), table, Reading(units, Units(bottom=units.bottom)))
    rect = area.rect
    if is_point:
        x, y = units.to_tiles(arguments.point("where", where))
        # With y up, a tile's own corner is its lower one, as it is its upper with y down.
        rect = (x // 1, -(-y // 1) - 1 if units.y_up else y // 1, 1.0, 1.0)
    if not terrain.cells[terrain.window(rect)].size:
        raise input_error(f"{quoted(where)} is outside the map", "Give a place on it.")
    return Edit(rect, area.kind, area.height, area.cost)
