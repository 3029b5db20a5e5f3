"""Makes travellers of entities: those with a schedule, and those who go with others."""

from overworld.characters.character import Character
from overworld.core.entity import Companion, EntityDef
from overworld.level.level import Level
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, new_actor
from overworld.world.state.journeys import Journey, Spot, resting
from overworld.world.state.overrides import take_up
from overworld.world.state.records import Record, copy_lasting
from overworld.world.state.travellers import key_of, schedule_of
from overworld.world.state.wiring import Source
from overworld.world.travel.company import leader_of
from overworld.world.travel.survey import hops_from


def enlist(sim: Simulation, actor: Actor) -> Journey:
    """Make a traveller of an entity on the running map, unless it is one."""
    if actor.journey is None:
        game, spot = sim.game, Spot(sim.map.key, sim.bodies.position(actor.row))
        is_new = not game.travellers.roll
        actor.journey = Journey(spot.map, resting(spot), has_started=sim.map.exists(actor))
        game.travellers.add(actor)
        if is_new:
            connect(sim)
    return actor.journey


def enlist_if_scheduled(sim: Simulation, actor: Actor) -> None:
    if sim.game.time.minute and actor.journey is None and schedule_of(actor):
        enlist(sim, actor)
        sim.game.travellers.send_home(actor)
        sim.game.travellers.ask_review(actor)


def call_roll(sim: Simulation, keys: list[str]) -> None:
    """Take in some maps that have been read, and enlist whoever on them keeps a schedule."""
    game, travellers = sim.game, sim.game.travellers
    if game.time.minute:
        travellers.maps += [key for key in keys if key not in travellers.maps]
        for key in keys:
            game.declare_vars(level := game.atlas.level(key))
            if key != sim.map.key:
                _enlist_unseen(sim, key, level, game.records.get(key) or Record())
        for actor in sim.map.residents:
            enlist_if_scheduled(sim, actor)
    connect(sim)


def connect(sim: Simulation) -> None:
    """Have the travellers hear of changes, and know which map is running."""
    game, ways, travellers = sim.game, sim.ways, sim.game.travellers

    def relay(fact: Source) -> None:
        if travellers.roll:
            travellers.notice(fact)
            travellers.changed_maps.update(ways.notice(fact))
        else:
            ways.forget()

    ways.forget()
    sim.map.wiring.relay = relay if travellers.roll else None
    travellers.look_from(sim.map.key, hops_from(game.atlas, sim.map.key, travellers.maps))


def _enlist_unseen(sim: Simulation, key: str, level: Level, record: Record) -> None:
    """Those with a schedule, and then those who follow one of them."""
    travellers = sim.game.travellers
    left = [
        entity
        for entity in level.entities
        if isinstance(entity, Character) and not travellers.has((key, entity.name))
        if entity.name not in record.removed
    ]
    leaders: dict[str, Actor] = {}
    for entity in left:
        if entity.schedule:
            leaders[entity.name] = actor = _absent(sim, key, level, record, entity)
            travellers.send_home(actor)
            travellers.ask_review(actor)
    while joining := [it for it in left if it.name not in leaders and _may_follow(it, leaders)]:
        for entity in joining:
            actor = _absent(sim, key, level, record, entity)
            if leader := leaders.get(leader_of(sim.game, actor) or ""):
                travellers.set_leader(actor, key_of(leader))
            leaders[entity.name] = actor


def _absent(sim: Simulation, key: str, level: Level, record: Record, entity: EntityDef) -> Actor:
    actor, at, remains = new_actor(entity), level.units.to_tiles(entity.at), None
    if kept := record.kept.pop(entity.name, None):
        copy_lasting(kept, actor)
        take_up(actor, actor.overrides, sim.map.reading)
        if remains := kept.remains:
            at, actor.states = kept.place[:2] if kept.place else at, frozenset(remains.states)
    actor.journey = Journey(
        key, resting(Spot(key, at)), left_at=sim.game.time.played, remains=remains
    )
    sim.game.travellers.add(actor)
    return actor


def _may_follow(entity: Character, leaders: dict[str, Actor]) -> bool:
    behavior = entity.behavior
    return isinstance(behavior, Companion) and not leaders.keys().isdisjoint(behavior.leaders())
