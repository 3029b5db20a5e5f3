"""Builds a running game from a save, beside the one that it then replaces."""

import zlib
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from overworld.characters.character import Character
from overworld.core.errors import input_error
from overworld.core.shapes import Invalid
from overworld.world.gameplay import lifecycle, transitions
from overworld.world.physics.shapes import shape_room
from overworld.world.plans import routines
from overworld.world.saves import codec, references
from overworld.world.saves.columns import restore_columns, saved_serials
from overworld.world.saves.events import restored_event
from overworld.world.saves.reconcile import Reconciler
from overworld.world.saves.schema import ACTOR_FIELDS, CODECS, Save, SavedScript, State
from overworld.world.saves.travellers import Reunion, atlas_for, spawned_from, time_for
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control, new_actor, removed_actor
from overworld.world.state.atlas import warn
from overworld.world.state.game import Game
from overworld.world.state.map import Map
from overworld.world.state.overrides import take_up
from overworld.world.state.records import Record
from overworld.world.state.scripts import RunningScript, Talk
from overworld.world.state.variables import Variables

_PLAIN_FIELDS = [name for name in ACTOR_FIELDS if name not in CODECS]
_plain_values = attrgetter(*_PLAIN_FIELDS)
_DAMAGE = (ValueError, LookupError, OverflowError, TypeError, RecursionError, zlib.error)


def restore(sim: Simulation, data: bytes, file: Path | None) -> None:
    """The saved game takes over the running one's handles. On failure, nothing is changed."""
    try:
        save = codec.decode(data, sim.game.atlas, file)
        if (save.tile_size, save.y_up) != (sim.units.tile_size, sim.units.y_up):
            fix = f"Restore it in a world with tile_size={save.tile_size:g}, y_up={save.y_up}."
            raise input_error("the save is in other units than this world", fix, file=file)
        restored, reconciler, reunion = _build(sim, save)
    except Invalid as error:
        cause, fix = f"a spawned entity in the save: {error.faults[0].cause}", error.faults[0].fix
        raise input_error(cause, fix, file=file) from None
    except _DAMAGE as error:
        cause = f"this is not a whole overworld save ({error})"
        raise input_error(cause, "Use another copy of it.", file=file) from None
    references.pass_on(sim.game, restored.game)
    for actor, successor in references.successors(sim.game, restored.game).items():
        sim.handles.pass_on(actor, successor)
    for actor in sim.game.travellers.roll.values():
        actor.journey = None  # So that a handle which was not passed on knows that it is stale.
    transitions.close_map(sim)
    sim.become(restored)
    reunion.finish()
    reconciler.finish()
    for note in (*reconciler.notes, *reunion.notes):
        warn(msgspec.structs.replace(note, file=file and str(file)))


def _build(old: Simulation, save: Save) -> tuple[Simulation, Reconciler, Reunion]:
    """All that can fail. No hook runs, so the world need not be showing the new game yet."""
    state, atlas, key = save.state, atlas_for(old.game.atlas, save), save.maps[save.state.current]
    inventory = {item: count for item, count in state.inventory.items() if count}
    game = Game(
        atlas,
        state.seed,
        Map(key, atlas.level(key)),
        Variables(
            set(state.flags), inventory, state.memory, state.notes, state.vars, state.stories
        ),
        frame=state.frame,
        records=dict(zip(save.maps, state.records, strict=True)) | {key: Record()},
        events=[restored_event(event) for event in save.events],
        keys=state.keys,
        trip=save.trip,
        camera=state.camera,
        paused=state.paused,
        cutscene=state.cutscene,
        battle=state.battle,
        time=time_for(atlas, state.time),
    )
    for level in (atlas.first, game.map.level):
        game.declare_vars(level)
    for record in game.records.values():
        record.spawned = [
            spawned_from(table, game.map.reading, game.map.entity_shape) for table in record.spawned
        ]
    sim = Simulation(old.hooks, game, game.map)
    reconciler, reunion = Reconciler(sim, save), Reunion(sim, save)
    _restore_map(sim, save, reconciler, reunion)
    reunion.take_roll(lambda actor, saved: _fill(sim, actor, saved))
    game.scripts = [_script(game, script) for script in state.scripts]
    game.talk = _talk(game, state)
    reconciler.place_everyone()
    sim.scheduler.aim_camera(game.camera)
    return sim, reconciler, reunion


def _restore_map(sim: Simulation, save: Save, reconciler: Reconciler, reunion: Reunion) -> None:
    map_, saved = sim.map, save.state.map
    for edit in saved.edits:
        map_.ground.edit(edit)
    map_.enter_room(saved.inside)
    map_.water_level, map_.noises, map_.stride = saved.water_level, saved.noises, saved.stride
    map_.removed, map_.suffixes = dict.fromkeys(saved.removed), saved.suffixes
    map_.next_serial, map_.next_decision = saved.next_serial, saved.next_decision
    map_.timers.clock, map_.streams, map_.lap_end = saved.clock, saved.streams, saved.lap_end

    map_.searches, map_.missing = saved.searches, saved.missing
    sim.game.configure_player(saved.actors[0].overrides or {})

    places = {actor.name: place for place, actor in enumerate(saved.actors)}
    serials, resumed = saved_serials(saved), dict[str, Actor]()
    cast = _cast(sim, save, reconciler, reunion, places)
    map_.make_room(len(cast))
    for actor, goes_on in cast:
        if goes_on:
            actor.stream = 0  # The save has its own, so none need be worked out.
            take_up(actor, saved.actors[places[actor.name]].overrides, map_.reading)
            resumed[actor.name] = lifecycle.attach(sim, actor, serials[places[actor.name]])
        else:
            reconciler.start_over(lifecycle.attach(sim, actor))
    reconciler.note_losses(resumed)

    rows = [actor.row for actor in resumed.values()]
    restore_columns(map_.table, saved, rows, [places[name] for name in resumed])
    sim.placement.reindex()
    for name, actor in resumed.items():
        _restore_actor(sim, actor, saved.actors[places[name]])
    contacts = ((body, box) for body, box in saved.contacts if body in resumed and box in resumed)
    sim.contacts.add((resumed[body], resumed[box]) for body, box in dict.fromkeys(contacts))
    map_.wiring.pending = {resumed[name]: None for name in saved.unsettled if name in resumed}
    map_.moved_objects = {resumed[name]: None for name in saved.moved_objects if name in resumed}
    if not reconciler.is_needed:
        sim.router.load(saved.router)


def _cast(
    sim: Simulation, save: Save, reconciler: Reconciler, reunion: Reunion, places: dict[str, int]
) -> list[tuple[Actor, bool]]:
    """Everyone on the map in the order of their rows, and whether each goes on from the save."""
    map_, saved = sim.map, save.state.map.actors
    guests = [actor for it in saved if it.journey and (actor := reunion.actor_for(it))]
    taken = {name for key, name in reunion.departed() if key == map_.key}
    taken.update(map_.removed, (actor.name for actor in guests))
    cast = [(sim.game.player, True)]
    cast += [
        (new_actor(definition), reconciler.goes_on(definition))
        for definition in map_.level.entities
        if definition.name not in taken
    ]
    taken = {actor.name for actor, _ in cast}
    for table in save.spawned:
        if (definition := spawned_from(table, map_.reading, map_.entity_shape)).name not in taken:
            taken.add(definition.name)
            cast.append((new_actor(definition, is_spawned=True), True))
    # Travellers came when they came. The others keep the order of the level, edited or not.
    merged: list[tuple[Actor, bool]] = []
    for actor, goes_on in cast:
        while guests and goes_on and places[guests[0].name] < places[actor.name]:
            merged.append((guests.pop(0), True))
        merged.append((actor, goes_on))
    return merged + [(actor, True) for actor in guests]


def _fill(sim: Simulation, actor: Actor, saved: Any) -> None:
    for name, value in zip(_PLAIN_FIELDS, _plain_values(saved), strict=True):
        setattr(actor, name, value)
    for name, coding in CODECS.items():
        if value := getattr(saved, name):
            setattr(actor, name, coding.read(value, sim.map.reading))


def _restore_actor(sim: Simulation, actor: Actor, saved: Any) -> None:
    _fill(sim, actor, saved)
    # Then the indexes that those fields are in.
    if actor.forced is not None:
        sim.map.wiring.connect(actor)
    if actor.room is not None:
        shape_room(sim.map, actor)
    sim.lighting.note_on(actor)
    routines.reload(sim, actor)
    if "asleep" in actor.states:
        sim.bodies.apply_states(actor.row, actor.states)  # The first release had no bit for it.
    if not isinstance(actor.definition, Character) or (
        actor.awareness and not actor.definition.mind and actor.awareness.alert != "idle"
    ):
        actor.awareness = None
    if actor.awareness and actor.awareness.slot != "none":
        sim.attack_slots.join(actor, actor.awareness)
    if actor.timers or actor.engine_timers:
        sim.map.timers.requeue(actor, since=sim.map.timers.clock)
    if actor.footprint or actor.deck:
        sim.obstacles.mark(actor, 1)


def _script(game: Game, saved: SavedScript) -> RunningScript:
    by_name = game.map.by_name

    def actor_named(name: str | None, is_gone: bool = False) -> Actor | None:
        """A script may outlive its owner, in whose name it still speaks."""
        if name is None:
            return None
        return by_name[name] if name in by_name and not is_gone else removed_actor(name)

    is_away = saved.owners_map is not None
    away = game.travellers.roll.get((str(saved.owners_map), str(saved.owner))) if is_away else None
    script = RunningScript(
        away or actor_named(saved.owner, saved.owner_is_gone),
        saved.holds_player,
        saved.stack,
        saved.order,
        awaited=actor_named(saved.awaited),
        frames_left=saved.frames_left,
        spoke=saved.spoke,
        origin=saved.origin if saved.origin is None or game.atlas.has(saved.origin) else None,
        lasts=saved.lasts,
    )
    for actor in map(by_name.get, saved.cast):
        if actor and actor.control == Control.SCRIPT:
            game.directors[actor] = script
            script.cast.append(actor)
    return script


def _talk(game: Game, state: State) -> Talk | None:
    if state.talk is None:
        return None
    place = state.talk.runner
    runner = game.map.by_name.get(place) if isinstance(place, str) else game.scripts[place]
    return Talk(state.talk.line, runner, state.talk.offered) if runner and runner.order else None
