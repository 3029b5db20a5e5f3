"""Adds entities during play."""

from collections.abc import Sequence

from msgspec.structs import replace

from overworld.core import limits
from overworld.core.entity import EntityDef
from overworld.core.errors import input_error
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.conditions import holds
from overworld.level.copies import copy_of, nesting_fields
from overworld.level.names import name_wanted, suffixed
from overworld.world.gameplay import contacts, lifecycle, roll
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, new_actor


def spawn(sim: Simulation, definition: EntityDef) -> Actor:
    return spawn_all(sim, definition, [definition.at])[0]


def spawn_all(sim: Simulation, definition: EntityDef, points: Sequence[XY]) -> list[Actor]:
    """One at each point. If any is refused, or its `start` raises, all are withdrawn.

    After an error in a hook, the list ends with the one whose hook it was.
    """
    map_, game, wanted = sim.map, sim.game, name_wanted(definition)
    if len(map_.by_name) + len(points) - 1 > limits.ENTITIES:
        raise input_error(f"the map has its limit of {limits.ENTITIES:,} entities", "Remove some.")
    first_event, last_number = len(game.events), map_.suffixes.get(wanted)
    waiting, test = map_.wiring.waiting_readers(), definition.exists_when
    actors: list[Actor] = []
    mold, is_admitted = None, True
    nesting = nesting_fields(definition) if len(points) > 1 else ()
    map_.make_room(len(points))
    try:
        for left, point in zip(reversed(range(len(points))), points, strict=True):
            is_admitted, name = False, _free_name(sim, wanted)
            # The last has the definition's own tables, once nobody needs a copy of them.
            own = (
                copy_of(definition, name, point, nesting)
                if left
                else replace(definition, name=name, at=point)
            )
            actors.append(actor := new_actor(own, is_spawned=True))
            lifecycle.attach(sim, actor, None, mold)
            mold = mold or (map_.molds.find(definition) if left else None)
            is_absent = not holds(test, game)
            if not (is_admitted := is_absent or lifecycle.enter(sim, actor)):
                break
    finally:
        if not is_admitted:
            _withdraw(sim, actors, first_event, waiting)
            if last_number is None:
                map_.suffixes.pop(wanted, None)
            else:
                map_.suffixes[wanted] = last_number
    if game.time.minute:
        for actor in actors:
            if actor.row != GONE:
                roll.enlist_if_scheduled(sim, actor)
    return actors


def _free_name(sim: Simulation, name: str) -> str:
    """A number that was given is not given again."""
    map_, travellers = sim.map, sim.game.travellers.names
    if name and name not in map_.by_name and name not in travellers:
        return name
    while True:
        unique, map_.suffixes[name] = suffixed(name, map_.by_name, map_.suffixes.get(name, 0))
        if unique not in map_.removed and unique not in travellers:
            return unique


def _withdraw(sim: Simulation, actors: list[Actor], first_event: int, waiting: set[Actor]) -> None:
    """Take back actors that were only just attached, and the events about them."""
    map_, events = sim.map, sim.game.events
    names, ended = {actor.name for actor in actors if actor.row != GONE}, []
    for actor in reversed(actors):
        if actor.row != GONE:
            ended += lifecycle.detach(sim, actor)
            sim.handles.pass_on(actor, None)
            if map_.next_serial == actor.serial + 1:
                map_.next_serial = actor.serial
    events[first_event:] = [event for event in events[first_event:] if event.entity not in names]
    contacts.report_ended(sim, ended)
    for actor in actors:
        map_.wiring.retract(("on", actor.name), waiting)
