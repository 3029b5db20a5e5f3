"""Entering and leaving maps. Only the current one runs; the others keep a record."""

import math
from collections.abc import Container

import msgspec

from overworld.core import limits
from overworld.core.errors import OverworldError, Problem, input_error, quoted, suggestion
from overworld.core.geometry.ground import COVERED, GATED, HAZARD, PIT
from overworld.core.geometry.units import XY
from overworld.core.shapes import Fault, Reading
from overworld.core.vocabulary.conditions import Fact, holds
from overworld.core.vocabulary.events import Detected, FlagChanged, MapChanged
from overworld.core.vocabulary.orders import Direct, Routine
from overworld.level.references import Reference, needing_a_clock, unknown_vars
from overworld.level.report import problems_in
from overworld.world.gameplay import (
    contacts,
    doubts,
    journeys,
    lifecycle,
    party,
    records,
    remains,
    roll,
    signals,
)
from overworld.world.hooks import Hooks
from overworld.world.physics.shapes import shape
from overworld.world.plans import executor, routines
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, new_actor
from overworld.world.state.atlas import Atlas
from overworld.world.state.game import Game, Trip
from overworld.world.state.journeys import Spot
from overworld.world.state.map import Map
from overworld.world.state.records import Record
from overworld.world.state.time import start_time
from overworld.world.state.variables import MAP_MEMORY, REGIONAL_FLAG, Variables
from overworld.world.travel.survey import reachable

_UNSAFE = PIT | HAZARD | COVERED | GATED
_QUIET_AT_START = ("switched", "spawned", "removed")


def new_game(hooks: Hooks, atlas: Atlas, seed: int) -> Simulation:
    """The first map with everyone in place, ready for `start_game`."""
    level, first = atlas.first, atlas.first_key
    inventory = {item: count for item, count in level.settings.player.inventory.items() if count}
    variables = Variables(set(level.settings.flags), inventory)
    records, time = {first: Record()}, start_time(level.settings.clock)
    game = Game(atlas, seed, Map(first, level), variables, records=records, time=time)
    for key in maps_met(game, first):
        game.declare_vars(atlas.level(key))
    sim = Simulation(hooks, game, game.map)
    _populate(sim, Record(), game.player, None)
    return sim


def start_game(sim: Simulation) -> None:
    start_map(sim, maps_met(sim.game, sim.map.key))
    atlas, maps = sim.game.atlas, sim.game.travellers.maps
    named = ((name, key) for key in maps for _, of, name in atlas.level(key).outward if of == "map")
    # A map that is missing may yet be added, and then the first frame does this.
    if all(atlas.has(atlas.key_for(*each)) for each in named):
        journeys.warm_up(sim)


def maps_met(game: Game, key: str, surveyed: list[str] | None = None) -> list[str]:
    """Read a map that the game comes upon. With a clock, also all the new ones that it leads to."""
    if not game.time.minute:
        game.atlas.read_stories(key)
        return [key]
    return reachable(game.atlas, [key], game.travellers.maps if surveyed is None else surveyed)


def start_map(sim: Simulation, new_maps: list[str]) -> None:
    """Let every definition set its entity up. How a map starts is no news, so few events go out."""
    game, first_event = sim.game, len(sim.game.events)
    for actor in sim.map.residents:
        if sim.map.exists(actor) and actor.journey is None:
            remains.start_or_finish(sim, actor)
    roll.call_roll(sim, new_maps)
    _warn_of_undeclared(sim)
    doubts.warn_of_level(game)
    contacts.note_arrival(sim)
    signals.settle(sim)
    sim.obstacles.update_moved()
    events = game.events[first_event:]
    game.events[first_event:] = [event for event in events if event.kind not in _QUIET_AT_START]
    sim.scheduler.aim_camera(game.camera)
    game.events += [Detected(actor.name, game.frame) for actor in detected(sim)[:1]]


def detected(sim: Simulation) -> list[Actor]:
    """What the player's detector signals."""
    if not holds(sim.game.player_options.detector_when, sim.game):
        return []
    player = sim.handles[sim.game.player]
    return [
        actor
        for actor in sim.map.residents
        if sim.map.exists(actor) and (definition := actor.definition).detectable
        if player.distance_to(sim.handles[actor]) < (definition.detectable_within or math.inf)
        if definition.hides_something(sim.handles[actor], sim.world)
    ]


def travel(sim: Simulation, trip: Trip) -> None:
    """Take the player to another map. If that cannot be built, the player stays."""
    game, old, player = sim.game, sim.map, sim.game.player
    variables, flags, values = game.variables, game.variables.flags, dict(game.variables.vars)
    company = party.muster(sim, trip.key)
    for actor in old.residents:
        if isinstance(actor.order, Routine):
            routines.note_place(sim, actor, actor.order)
    record = records.record_of(sim, set(company.members))
    game.trip, stand_in = None, game.new_player()
    try:
        level, new_maps = game.atlas.level(trip.key), maps_met(game, trip.key)
        game.declare_vars(level)
        if level.settings.area != old.level.settings.area:
            variables.flags = {flag for flag in flags if not flag.startswith(REGIONAL_FLAG)}
        there = Simulation(sim.hooks, game, Map(trip.key, level))
        known = record if trip.key == old.key else game.records.get(trip.key, Record())
        absent = [actor.name for actor in company.members if game.origin_of(actor) == trip.key]
        _populate(there, known, stand_in, trip.arrive, absent)
    except OverworldError as error:
        variables.flags, variables.vars, sim.hooks.error = flags, values, sim.hooks.error or error
        return
    cleared = sorted(flags - variables.flags)
    game.events += [FlagChanged(None, game.frame, flag, False) for flag in cleared]
    party.set_out(sim, company, Spot(trip.key, there.bodies.position(stand_in.row)))
    executor.leave_map(sim)
    game.records[old.key], game.records[trip.key] = record, Record()

    facing = sim.bodies.facing(player.row)
    lifecycle.detach(sim, player)
    close_map(sim)
    sim.become(there)
    lifecycle.detach(sim, stand_in)
    player.definition, game.camera = stand_in.definition, None
    lifecycle.appear(sim, lifecycle.attach(sim, player, stand_in.serial))
    sim.bodies.set_facing(player.row, facing)

    sim.emit(MapChanged(player.name, game.frame, *map(game.atlas.title, (old.key, trip.key))))
    for store in (variables.memory, variables.notes):
        for key in [key for key in store if key.startswith(MAP_MEMORY)]:
            del store[key]
    party.arrive(sim, old.key, cleared)
    start_map(sim, new_maps)
    if trip.then:
        executor.start_script(sim, (Direct(player.name, trip.then),), None)


def close_map(sim: Simulation) -> None:
    """The map is left, or replaced by a restored one. Every handle still on it goes stale."""
    for actor in sim.map.by_name.values():
        sim.handles.pass_on(actor, None)
        actor.row = GONE
    sim.map.wiring.relay = None  # It leads back to the map, which would wait for the collector.


class _StartFacts:
    """What conditions read on a map that is being built, where nobody exists yet."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def fact(self, fact: Fact) -> object:
        if fact[0] != "on":
            return self._sim.game.fact(fact)
        actor = self._sim.map.by_name.get(fact[1])
        return int(actor is not None and actor.on)


def _warn_of_undeclared(sim: Simulation) -> None:
    game, level = sim.game, sim.map.level
    faults = list(unknown_vars(level.outward, game.variables.vars))
    if not game.time.minute:
        timed = [Reference(("light",), "time?", "")] * isinstance(level.settings.light, tuple)
        faults += needing_a_clock([*level.outward, *timed])
    for note in problems_in(level.draft, faults[: limits.PROBLEMS]):
        game.atlas.warn_once(note)


def _populate(
    sim: Simulation,
    record: Record,
    player: Actor,
    arrive: str | XY | None,
    absent: Container[str] = (),
) -> None:
    """Put all but travellers, and the `absent` who are about to be, in place on an empty map.

    No hook runs, and nothing outside the map is touched.
    """
    map_, atlas, facts = sim.map, sim.game.atlas, _StartFacts(sim)
    for note in map_.level.notes:
        atlas.warn_once(note)
    for edit in record.edits:
        map_.ground.edit(edit)
    map_.removed, map_.streams = dict.fromkeys(record.removed), dict(record.streams)
    map_.missing = dict(record.missing)
    lifecycle.attach(sim, player)
    for definition in map_.level.entities:
        name = definition.name
        if not (
            name in map_.removed or name in absent or sim.game.travellers.has((map_.key, name))
        ):
            lifecycle.attach(sim, new_actor(definition))
    lying = records.recall(sim, record)
    present = (actor for actor in map_.residents if holds(actor.definition.exists_when, facts))
    for actor in lifecycle.objects_first(present):
        if not lifecycle.appear(sim, actor):
            atlas.warn_once(_moved_note(map_, actor))
        if actor in lying:
            records.put_back(sim, actor, lying[actor])
    at, z = _arrival(map_, arrive)
    start = {"at": at or _middle_of(sim, player), "z": z}
    player.definition = msgspec.structs.replace(player.definition, **start)
    shape(map_, player)
    if not lifecycle.appear(sim, player) and at is not None and arrive is None:
        atlas.warn_once(_moved_note(map_, player))


def _arrival(map_: Map, arrive: str | XY | None) -> tuple[XY | None, float | None]:
    level = map_.level
    if arrive is None:
        return level.settings.player.at, level.settings.player.z
    if not isinstance(arrive, str):
        return Reading(level.written_in, level.units).point(arrive), None
    if (door := map_.by_name.get(arrive)) is not None:
        return door.definition.at, door.definition.z
    # A traveller is not on the map yet, and stands for the place where it starts.
    own = (entity for entity in level.entities if entity.name not in map_.removed)
    if (traveller := next((entity for entity in own if entity.name == arrive), None)) is None:
        cause = f"no entity is named {quoted(arrive)}, at which the player should arrive"
        raise input_error(cause, suggestion(arrive, map_.by_name), file=level.draft.file)
    return traveller.at, traveller.z


def _middle_of(sim: Simulation, player: Actor) -> XY:
    """A safe spot for a player whom the level does not place."""
    terrain = sim.map.terrain
    x, y = (start + side / 2 for start, side in zip(terrain.origin, terrain.size, strict=True))
    spot = (x // 1 + 0.5, y // 1 + 0.5) if terrain.bounded else (0.0, 0.0)
    return sim.units.from_tiles(*(sim.queries.nearest_fit(player.row, spot, 0.0, _UNSAFE) or spot))


def _moved_note(map_: Map, actor: Actor) -> Problem:
    x, y = Reading(map_.units, map_.level.written_in).point(actor.home)
    cause, fix = f"it does not fit there, so it starts at [{x:g}, {y:g}]", "Move it onto floor."
    if actor.is_spawned:
        return Problem(cause, fix, entity=actor.name)
    names = (entity.name for entity in map_.level.entities)
    index = next((index for index, name in enumerate(names) if name == actor.name), None)
    path = ("player", "at") if index is None else ("entity", index, "at")
    return problems_in(map_.level.draft, [Fault(path, cause, fix)])[0]
