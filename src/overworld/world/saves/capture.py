"""Takes a running game down as saved state."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.level.copies import are_copies, copied
from overworld.level.editions.checksums import checksums_of
from overworld.world.arguments import require_json
from overworld.world.gameplay import journeys
from overworld.world.gameplay.records import edition_of
from overworld.world.saves.columns import saved_columns
from overworld.world.saves.events import saved_event
from overworld.world.saves.schema import (
    ACTOR_FIELDS,
    CODECS,
    VERSION,
    Save,
    SavedActor,
    SavedMap,
    SavedScript,
    SavedTalk,
    SavedTravellers,
    State,
)
from overworld.world.saves.travellers import map_editions
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.records import Record
from overworld.world.state.scripts import RunningScript
from overworld.world.state.time import Time

_saved_values = attrgetter(*ACTOR_FIELDS)


def save_of(sim: Simulation) -> Save:
    game, map_, state = sim.game, sim.map, state_of(sim)
    state.records = [
        msgspec.structs.replace(record, spawned=_tables(record.spawned)) for record in state.records
    ]
    state.records[state.current] = Record(edition=edition_of(map_))
    actors, checksums = map_.residents, checksums_of(map_.level)
    return Save(
        VERSION,
        map_.units.tile_size,
        map_.units.y_up,
        list(game.records),
        _tables(it.definition for it in actors if it.is_spawned and it.journey is None),
        {actor.name: checksums[actor.name] for actor in actors if actor.is_native},
        game.trip,
        [saved_event(event) for event in game.events],
        state,
        {name: added.tables for name, added in game.atlas.added.items()},
        [
            (origin, _table(actor.definition))
            for (origin, _), actor in sorted(game.travellers.roll.items())
            if actor.is_spawned
        ],
        map_editions(game),
    )


def state_of(sim: Simulation) -> State:
    game, variables, saved_talk = sim.game, sim.game.variables, None
    require_json(variables.memory, None, "world.memory")
    if game.talk is not None:
        line, runner, offered = game.talk
        place = runner.name if isinstance(runner, Actor) else game.scripts.index(runner)
        saved_talk = SavedTalk(line, place, offered)
    return State(
        game.seed,
        game.frame,
        sorted(variables.flags),
        _map(sim),
        list(game.records).index(sim.map.key),
        [msgspec.structs.replace(each, kept=each.changed()) for each in game.records.values()],
        [_script(script) for script in game.scripts],
        saved_talk,
        game.camera,
        game.paused,
        game.keys,
        dict(sorted(variables.inventory.items())),
        variables.memory,
        variables.notes,
        game.cutscene,
        game.battle,
        dict(sorted(variables.vars.items())),
        dict(sorted(variables.stories.items())),
        None if game.time == Time() else game.time,
        _travellers(sim),
    )


def _travellers(sim: Simulation) -> SavedTravellers | None:
    travellers = sim.game.travellers
    saved = SavedTravellers(
        [_actor(actor) for _, actor in sorted(travellers.roll.items()) if actor.row == GONE],
        sorted(travellers.removed),
        sorted(travellers.maps),
        sorted(travellers.changed_maps),
        journeys.has_news(sim),
        travellers.notices,
    )
    return None if saved == SavedTravellers() else saved


def _map(sim: Simulation) -> SavedMap:
    map_, actors = sim.map, [sim.game.player, *sim.map.residents]
    return SavedMap(
        [_actor(actor) for actor in actors],
        *saved_columns(map_.table, [actor.row for actor in actors]),
        list(map_.removed),
        map_.ground.edits,
        [(body.name, box.name) for body, box in sim.contacts.all()],
        sorted(actor.name for actor in map_.wiring.pending),
        [actor.name for actor in map_.moved_objects],
        sim.router.state(),
        map_.timers.clock,
        map_.next_serial,
        map_.next_decision,
        map_.suffixes,
        map_.inside,
        map_.water_level,
        map_.noises,
        map_.stride,
        map_.streams,
        map_.searches,
        map_.missing,
        map_.lap_end,
    )


def _actor(actor: Actor) -> Any:
    if actor.memory:
        require_json(actor.memory, actor.name, "memory")
    saved = SavedActor(*_saved_values(actor))
    for name, codec in CODECS.items():
        if (value := getattr(actor, name)) is not codec.default:
            setattr(saved, name, codec.write(value) if value else codec.default)
    return saved


def _script(script: RunningScript) -> SavedScript:
    owner, awaited = script.owner, script.awaited
    return SavedScript(
        owner.name if owner else None,
        script.stack,
        script.order,
        [actor.name for actor in script.cast],
        awaited.name if awaited else None,
        script.frames_left,
        script.holds_player,
        script.spoke,
        owner is not None and owner.row == GONE,
        owner.journey.origin if owner and owner.journey and owner.row == GONE else None,
        script.origin,
        script.lasts,
    )


def _tables(definitions: Iterable[EntityDef]) -> list[dict[str, Any]]:
    """A swarm is written once, and then copied."""
    tables: list[dict[str, Any]] = []
    last: dict[type, tuple[EntityDef, dict[str, Any]]] = {}
    for definition in definitions:
        is_bare, known = not (definition.props or definition.kept), last.get(type(definition))
        if is_bare and known and are_copies(definition, known[0]):
            table = copied(known[1]) | {"name": definition.name, "at": definition.at}
        else:
            table = _table(definition)
            if is_bare:
                last[type(definition)] = definition, table
        tables.append(table)
    return tables


def _table(definition: Any) -> dict[str, Any]:
    table: dict[str, Any] = ENTITY_TYPES.write(definition)
    require_json(table.get("props", {}), table.get("name", ""), "props")
    return table
