"""Maps that a game builds in code. A save holds each as the tables that it was given."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, quoted
from overworld.core.geometry.units import Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid, unboxed
from overworld.world.arguments import require_json
from overworld.world.gameplay import journeys, roll, transitions
from overworld.world.simulation import Simulation
from overworld.world.state.atlas import AddedMap


def add_map(sim: Simulation, name: str, tables: Mapping[str, Any]) -> None:
    """One that is added again is replaced, as if its file had been edited."""
    game, old = sim.game, sim.game.atlas
    units = {"tile_size": sim.units.tile_size, "y_up": sim.units.y_up}
    tables = {**{key: it for key, it in units.items() if not key_like(key, tables)}, **tables}
    scale = tables[str(key_like("tile_size", tables))]
    added = AddedMap(_plain(tables, scale), "play" if game.frame else "setup")
    _require_free(sim, name, added)
    game.atlas = old.with_maps({**old.added, name: added})
    try:
        require_json(added.tables, None, name, depth=-limits.NESTING)
        # A map that is known already may lead to new ones now.
        surveyed = [key for key in game.travellers.maps if key != name]
        new_maps = transitions.maps_met(game, name, surveyed)
    except OverworldError:
        game.atlas = old
        raise
    for key in new_maps:
        game.declare_vars(game.atlas.level(key))
    if name in old.added and old.added[name].tables != added.tables:
        journeys.renew(sim, name)
    roll.call_roll(sim, new_maps)
    if game.travellers.roll and game.travellers.need_routes:
        game.travellers.changed_maps.add(name)


def _require_free(sim: Simulation, name: str, added: AddedMap) -> None:
    atlas = sim.game.atlas
    if name in atlas.added:
        if name == sim.map.key and atlas.added[name].tables != added.tables:
            cause = f"the map {quoted(name)} cannot be replaced while the player is on it"
            raise input_error(cause, "Add it again before restoring, or after leaving it.")
    elif not name or not name.isprintable():
        raise input_error(f"{quoted(name)} is no name", 'Give a word, such as "cave".', key="name")
    elif (key := atlas.key_for(name, atlas.first_key)) == atlas.first_key or atlas.has(key):
        raise input_error(
            f"{quoted(name)} is the name of another map", "Choose another.", key="name"
        )


def _plain(value: Any, tile_size: Any, depth: int = 0) -> Any:
    """A copy that a save can hold. What is no such data is left for the level to refuse."""
    value = unboxed(value)
    if depth > 2 * limits.NESTING:
        raise input_error(f"nested deeper than the limit of {limits.NESTING}", "Flatten it.")
    if isinstance(value, Definition):
        try:
            value = value.shape().write(value)
        except Invalid as error:
            raise input_error(error.faults[0].cause, error.faults[0].fix) from None
    if isinstance(value, Tiles) and isinstance(tile_size, int | float):
        return float(value * tile_size)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: _plain(item, tile_size, depth + 1) for key, item in value.items()}
    is_row = isinstance(value, Iterable) and hasattr(value, "__getitem__")
    if not is_row or isinstance(value, str | bytes):
        return value
    items = [_plain(item, tile_size, depth + 1) for item in value]
    return tuple(items) if isinstance(value, tuple) else items
