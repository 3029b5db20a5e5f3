"""Tells objects when a contact with a body begins or ends."""

from collections.abc import Iterable

from overworld.characters.character import Character
from overworld.core.entity import MapObject
from overworld.core.vocabulary.orders import Run
from overworld.kernels.arrays import Ints
from overworld.world.physics.contacts import Contact
from overworld.world.plans import decisions, executor
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor


def report(sim: Simulation, found: Ints) -> None:
    """All is recorded before anyone is told, so that `touching` is whole in every hook."""
    began, ended = sim.contacts.update(found, sim.game.frame, sim.scheduler.candidates)
    if ended:
        report_ended(sim, ended)
    for body, box in began:
        if body in sim.contacts.on_box.get(box, ()):
            _report_begun(sim, body, box)


def report_ended(sim: Simulation, ended: Iterable[Contact]) -> None:
    for body, box in ended:
        if sim.map.exists(box):
            sim.hooks.call(box, box.definition.left, sim.handles[body])


def report_state_change(sim: Simulation, body: Actor) -> None:
    for box in sim.contacts.boxes_touched_by(body):
        if box.row != GONE and isinstance(box.definition, MapObject):
            sim.hooks.call(box, box.definition.occupant_changed, sim.handles[body])


def brush(sim: Simulation, actor: Actor, body: Actor) -> None:
    """Have a body touch an entity for a moment, wherever the two are."""
    # Of the two, an object is the one to feel it, and the player the one to be felt.
    is_by_object = isinstance(body.definition, MapObject)
    if actor is sim.game.player or (is_by_object and not isinstance(actor.definition, MapObject)):
        actor, body = body, actor
    if not isinstance(actor.definition, Character):
        _report_begun(sim, body, actor)
    else:
        sim.hooks.call(actor, actor.definition.touched, sim.handles[body])
        if body is sim.game.player:
            decisions.feel_touch(sim, actor, began=True)
    if body not in sim.contacts.on_box.get(actor, ()):
        report_ended(sim, [(body, actor)])


def note_arrival(sim: Simulation) -> None:
    """The player has entered the map. An exit underfoot waits until it is stepped on anew."""
    player, queries = sim.game.player, sim.queries
    for row in queries.boxes_near(queries.position(player.row), sim.bodies.radius(player.row)):
        box = sim.map.actor_at(row)
        waits = box and isinstance(box.definition, MapObject) and not box.definition.notices_arrival
        if box and waits and queries.is_in_box(player.row, row, 0.0):
            sim.contacts.add([(player, box)])


def _report_begun(sim: Simulation, body: Actor, box: Actor) -> None:
    definition = box.definition
    if definition.on_touch is not None and body is sim.game.player:
        executor.start_script(sim, (Run(definition.on_touch),), box)
    is_felt = isinstance(definition, MapObject) and body.definition.body_class in definition.feels
    if is_felt and GONE not in (body.row, box.row):
        sim.hooks.call(box, definition.touched, sim.handles[body])
