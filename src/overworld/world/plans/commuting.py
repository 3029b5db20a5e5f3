"""A traveller's plans on the running map: the walk to the end of its leg, and taking up again."""

from overworld.core.entity import Me, Scene, built_in_function, notes_of
from overworld.core.geometry.trig import distance
from overworld.core.vocabulary.orders import BuiltInCall, MoveTo, Plan, Wait
from overworld.world.physics.shapes import unit_vector
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.travellers import journey_of, schedule_of
from overworld.world.travel.company import leader_of
from overworld.world.travel.ways import Gait

_WALKED = "walked_leg"
_EXIT_SLACK = 0.25
_CROWDED = 3.0
"""With others in the way, this near to a stop is there."""
_DISPLACED = 1.0
"""One that has been moved this far from its stop goes back to it."""
_BY_OTHERS = ("body", "turn")


def plan(sim: Simulation, actor: Actor) -> Plan | None:
    """None if the traveller is not on its way, so that its behavior plans."""
    journey, travellers = journey_of(actor), sim.game.travellers
    has_walked = notes_of(sim.handles[actor]).pop(_WALKED, False)
    if journey.stage != "going":
        _take_up_again(sim, actor)
        return None
    leg, reach = journey.legs[0], Gait.of(actor, sim.units).exit_reach
    gap = distance(sim.bodies.position(actor.row), leg.points[-1])
    failure = actor.failed_walk if actor.outcome == "failed" else None
    is_crowded = failure is not None and failure.hindrance.kind in _BY_OTHERS
    if leg.exit is None:
        has_arrived = has_walked or (is_crowded and gap <= _CROWDED)
    else:
        has_arrived = has_walked and gap <= reach + _EXIT_SLACK
    if has_arrived:
        travellers.reached.append(actor)
        return [Wait()]
    if has_walked or (failure and not is_crowded):
        travellers.ask_review(actor, is_stale=True)
    within = None if leg.exit is None else reach * sim.units.tile_size
    return [MoveTo(sim.units.from_tiles(*leg.points[-1]), within=within), BuiltInCall(_WALKED)]


def break_off(sim: Simulation, actor: Actor) -> None:
    """Something else takes control. A mind that ends up going home comes back to here."""
    journey, place = journey_of(actor), sim.bodies.position(actor.row)
    if journey.stage == "there":
        journey.broke_off_at = place
    elif journey.stage != "undecided":
        actor.home = sim.units.from_tiles(*place)
        actor.home_z = sim.bodies.z(actor.row) * sim.units.tile_size


def face_as_told(sim: Simulation, actor: Actor, *, at_once: bool = False) -> None:
    entry = journey_of(actor).entry
    if entry is not None and (degrees := schedule_of(actor)[entry].face) is not None:
        (sim.bodies.set_facing if at_once else sim.bodies.turn_to)(actor.row, unit_vector(degrees))


def _take_up_again(sim: Simulation, actor: Actor) -> None:
    journey = journey_of(actor)
    was_at, journey.broke_off_at = journey.broke_off_at, None
    if was_at is None or journey.stage != "there" or leader_of(sim.game, actor):
        return
    if distance(was_at, sim.bodies.position(actor.row)) > _DISPLACED:
        sim.game.travellers.ask_review(actor, is_stale=True)
    else:
        face_as_told(sim, actor)


@built_in_function(_WALKED)
def _note_walked(me: Me, world: Scene) -> None:
    notes_of(me)[_WALKED] = True
