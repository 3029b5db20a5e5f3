"""Builds a running game from a save, beside the one that it then replaces."""

import zlib
from pathlib import Path
from typing import Any

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.errors import input_error
from overworld.core.shapes import Invalid
from overworld.world.gameplay import lifecycle, transitions
from overworld.world.saves import codec, references
from overworld.world.saves.columns import restore_columns, saved_serials
from overworld.world.saves.events import restored_event
from overworld.world.saves.reconcile import Reconciler
from overworld.world.saves.schema import ACTOR_FIELDS, CODECS, Save, SavedScript, State
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control, new_actor, removed_actor
from overworld.world.state.atlas import warn
from overworld.world.state.game import Game
from overworld.world.state.map import Map
from overworld.world.state.records import Record
from overworld.world.state.scripts import RunningScript, Talk
from overworld.world.state.variables import Variables

_DAMAGE = (ValueError, LookupError, OverflowError, TypeError, RecursionError, zlib.error)


def restore(sim: Simulation, data: bytes, file: Path | None) -> None:
    """The saved game takes over the running one's handles. On failure, nothing is changed."""
    try:
        save = codec.decode(data, sim.game.atlas, file)
        if (save.tile_size, save.y_up) != (sim.units.tile_size, sim.units.y_up):
            fix = f"Restore it in a world with tile_size={save.tile_size:g}, y_up={save.y_up}."
            raise input_error("the save is in other units than this world", fix, file=file)
        restored, reconciler = _build(sim, save)
    except Invalid as error:
        cause, fix = f"a spawned entity in the save: {error.faults[0].cause}", error.faults[0].fix
        raise input_error(cause, fix, file=file) from None
    except _DAMAGE as error:
        cause = f"this is not a whole overworld save ({error})"
        raise input_error(cause, "Use another copy of it.", file=file) from None
    references.pass_on(sim.game, restored.game)
    for actor in sim.map.by_name.values():
        sim.handles.pass_on(actor, references.successor(actor, sim.map, restored.map))
    transitions.close_map(sim)
    sim.become(restored)
    reconciler.finish()
    for note in reconciler.notes:
        warn(msgspec.structs.replace(note, file=file and str(file)))


def _build(old: Simulation, save: Save) -> tuple[Simulation, Reconciler]:
    """All that can fail. No hook runs, so the world need not be showing the new game yet."""
    state, atlas, key = save.state, old.game.atlas, save.maps[save.state.current]
    inventory = {item: count for item, count in state.inventory.items() if count}
    game = Game(
        atlas,
        state.seed,
        Map(key, atlas.level(key)),
        Variables(set(state.flags), inventory, state.memory, state.notes),
        frame=state.frame,
        records=dict(zip(save.maps, state.records, strict=True)) | {key: Record()},
        events=[restored_event(event) for event in save.events],
        keys=state.keys,
        trip=save.trip,
        camera=state.camera,
        paused=state.paused,
        cutscene=state.cutscene,
        battle=state.battle,
    )
    for record in game.records.values():
        record.spawned = [_spawned(table, game.map) for table in record.spawned]
    sim = Simulation(old.hooks, game, game.map)
    reconciler = Reconciler(sim, save)
    _restore_map(sim, save, reconciler)
    game.scripts = [_script(game, script) for script in state.scripts]
    game.talk = _talk(game, state)
    reconciler.place_everyone()
    sim.scheduler.aim_camera(game.camera)
    return sim, reconciler


def _restore_map(sim: Simulation, save: Save, reconciler: Reconciler) -> None:
    map_, saved = sim.map, save.state.map
    for edit in saved.edits:
        map_.ground.edit(edit)
    map_.enter_room(saved.inside)
    map_.water_level, map_.noises, map_.stride = saved.water_level, saved.noises, saved.stride
    map_.removed, map_.suffixes = dict.fromkeys(saved.removed), saved.suffixes
    map_.next_serial, map_.next_decision = saved.next_serial, saved.next_decision
    map_.timers.clock, map_.streams = saved.clock, saved.streams

    places = {actor.name: place for place, actor in enumerate(saved.actors)}
    serials, resumed = saved_serials(saved), dict[str, Actor]()

    def resume(actor: Actor) -> None:
        resumed[actor.name] = lifecycle.attach(sim, actor, serials[places[actor.name]])

    resume(sim.game.player)
    for definition in map_.level.entities:
        if definition.name in map_.removed:
            continue
        if reconciler.goes_on(definition):
            resume(new_actor(definition))
        else:
            reconciler.start_over(lifecycle.attach(sim, new_actor(definition)))
    for table in save.spawned:
        definition = _spawned(table, map_)
        if definition.name not in map_.by_name:
            resume(new_actor(definition, is_spawned=True))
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


def _spawned(table: dict[str, Any], map_: Map) -> EntityDef:
    definition: EntityDef = ENTITY_TYPES.read(table, map_.reading)
    # Reading copies them, but they may be shared with other saved values.
    definition.props.update(table.get("props", {}))
    return definition


def _restore_actor(sim: Simulation, actor: Actor, saved: Any) -> None:
    for name in ACTOR_FIELDS:
        value = getattr(saved, name)
        if name not in CODECS:
            setattr(actor, name, value)
        elif value:
            setattr(actor, name, CODECS[name].read(value, sim.map.reading))
    # Then the indexes that those fields are in.
    if not getattr(actor.definition, "mind", None):
        actor.awareness = None
    if actor.awareness and actor.awareness.slot != "none":
        sim.attack_slots.join(actor, actor.awareness)
    sim.map.timers.requeue(actor, since=sim.map.timers.clock)
    sim.obstacles.mark(actor, 1)


def _script(game: Game, saved: SavedScript) -> RunningScript:
    by_name = game.map.by_name

    def actor_named(name: str | None, is_gone: bool = False) -> Actor | None:
        """A script may outlive its owner, in whose name it still speaks."""
        if name is None:
            return None
        return by_name[name] if name in by_name and not is_gone else removed_actor(name)

    script = RunningScript(
        actor_named(saved.owner, saved.owner_is_gone),
        saved.holds_player,
        saved.stack,
        saved.order,
        awaited=actor_named(saved.awaited),
        frames_left=saved.frames_left,
        spoke=saved.spoke,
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
