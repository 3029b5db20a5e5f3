"""How a traveller comes onto the running map and leaves it, and who goes with it."""

from overworld.behaviors.following import spot_behind
from overworld.characters.character import Character
from overworld.core.entity import EVERYWHERE
from overworld.core.errors import OverworldError, Problem, quoted
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Removed, Spawned
from overworld.world.gameplay import contacts, lifecycle, remains, roll
from overworld.world.physics.contacts import Contact
from overworld.world.physics.shapes import shape_room
from overworld.world.plans import arbitration, commuting
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control
from overworld.world.state.journeys import Leg, Spot, TravellerKey, resting
from overworld.world.state.time import TICKS_A_FRAME
from overworld.world.state.travellers import WITH_THE_PLAYER, journey_of, key_of
from overworld.world.travel import courses
from overworld.world.travel.company import leader_of

_BESIDE = 0.1
"""The room between a follower and the one that it is put behind, in tiles."""


def spot_of(sim: Simulation, actor: Actor, time: int) -> Spot:
    """Where an entity is. For a traveller off the running map, where it is at a time."""
    game, journey = sim.game, actor.journey
    if actor.row != GONE and (journey is None or sim.map.exists(actor)):
        return Spot(sim.map.key, sim.bodies.position(actor.row))
    journey = journey_of(actor)
    if actor.row != GONE:
        return Spot(sim.map.key, journey.legs[0].points[0])
    if journey.leader is None:
        return journey.spot_at(time)
    is_with_player = journey.leader == WITH_THE_PLAYER
    return spot_of(
        sim, game.player if is_with_player else game.travellers.roll[journey.leader], time
    )


def followers_of(sim: Simulation, *leaders: Actor) -> list[tuple[Actor, Actor]]:
    """All on the running map who go with some others, directly or not. Each with its leader."""
    led: dict[str | None, list[Actor]] = {}
    for actor in sim.map.residents:
        if isinstance(actor.definition, Character) and sim.map.exists(actor):
            led.setdefault(leader_of(sim.game, actor), []).append(actor)
    party, pairs = list(leaders), []
    for leader in party:
        for actor in led.pop(leader.name, ()):
            if actor not in party:
                party.append(actor)
                pairs.append((actor, leader))
    return pairs


def leave(sim: Simulation, actor: Actor, legs: tuple[Leg, ...]) -> None:
    """A traveller walks off the running map, with its followers."""
    followers = followers_of(sim, actor)
    beyond = resting(Spot(legs[0].map, legs[0].points[0]))
    party = {actor: legs} | {follower: beyond for follower, _ in followers}
    ended: list[Contact] = []
    for member in party:
        roll.enlist(sim, member)
    for member in party:
        stand_down(sim, member)
    bind(sim, followers)
    for member, its_legs in party.items():
        if member.row != GONE:
            if sim.map.exists(member):
                sim.emit(Removed(member.name, sim.game.frame))
            ended += take_off(sim, member, its_legs)
    contacts.report_ended(sim, ended)


def bind(sim: Simulation, followers: list[tuple[Actor, Actor]]) -> None:
    """Have followers that are about to leave the running map be wherever their leaders are."""
    for actor, leader in followers:
        key = WITH_THE_PLAYER if leader is sim.game.player else leader.journey and key_of(leader)
        if actor.journey is not None and key:
            sim.game.travellers.set_leader(actor, key)


def stand_down(sim: Simulation, actor: Actor) -> None:
    """Stop a traveller's behavior, which may remove it."""
    if sim.map.exists(actor) and "dead" not in actor.states:
        arbitration.hand_over(sim, actor, Control.NOBODY)


def take_off(sim: Simulation, actor: Actor, legs: tuple[Leg, ...]) -> list[Contact]:
    """No hook runs, and no event is sent. Returns the contacts that this ends."""
    journey = journey_of(actor)
    journey.remains = remains.posed_remains_of(sim, actor)
    journey.facing = sim.bodies.facing(actor.row) if sim.map.exists(actor) else None
    journey.left_at, journey.broke_off_at = sim.game.time.played, None
    ended = lifecycle.detach(sim, actor)
    actor.doing = None
    sim.game.travellers.set_legs(actor, legs)
    return ended


def come(sim: Simulation, actor: Actor, *, is_news: bool) -> None:
    """An absent traveller is on the running map by now. So are its followers."""
    game, journey, now = sim.game, journey_of(actor), sim.game.time.now
    leg = journey.leg_at(now)
    at, heading = leg.pose_at(now)
    if not _attach(sim, actor):
        game.travellers.expect(actor)
        return
    is_over = now >= journey.legs[-1].end
    if journey.stage == "going" and is_over:
        journey.stage = "there"
    ahead = journey.legs[journey.legs.index(leg) :]
    game.travellers.set_legs(actor, resting(Spot(leg.map, at)) if is_over else ahead)
    journey.facing = heading or journey.facing
    _enter(sim, actor, at, is_news=is_news)
    if actor.journey is not None:
        bring_followers(sim, key_of(actor), actor, is_news=is_news)


def bring_followers(sim: Simulation, key: TravellerKey, leader: Actor, *, is_news: bool) -> None:
    """Put those who are with a leader in file behind it."""
    travellers, ahead = sim.game.travellers, leader
    for actor in travellers.led_by(key):
        if leader.row == GONE or actor.journey is None or not _attach(sim, actor):
            continue
        ahead = ahead if sim.map.exists(ahead) else leader
        spot = Spot(sim.map.key, _behind(sim, ahead, actor))
        travellers.set_leader(actor, None)
        travellers.set_legs(actor, resting(spot))
        actor.journey.facing = sim.bodies.facing(leader.row)
        if actor.journey.stage == "going":
            travellers.ask_review(actor, is_stale=True)
        _enter(sim, actor, spot.at, is_news=is_news)
        if actor.journey is not None:
            set_room(sim, actor, sim.map.inside if leader is sim.game.player else leader.inside)
            bring_followers(sim, key_of(actor), actor, is_news=is_news)
            ahead = actor


def gather(sim: Simulation, leader: Actor) -> None:
    """Put the followers on the running map behind a leader that has been moved."""
    for actor, ahead in followers_of(sim, leader):
        if actor not in sim.game.directors:
            sim.placement.teleport(actor, _behind(sim, ahead, actor))


def set_room(sim: Simulation, actor: Actor, room: str | None) -> None:
    """One that is in every room stays so. None is the room of its definition."""
    room = None if actor.definition.inside in (room, EVERYWHERE) else room
    if room != actor.room:
        actor.room = room
        shape_room(sim.map, actor)
        sim.table.rouse(actor.row)


def share_room(sim: Simulation, leader: Actor, room: str) -> None:
    for actor, _ in followers_of(sim, leader):
        set_room(sim, actor, room)


def take_up(sim: Simulation, actor: Actor, *, at_once: bool = False) -> None:
    """Have a traveller on the running map do as its journey now says."""
    game, journey, definition = sim.game, journey_of(actor), actor.definition
    assert isinstance(definition, Character)
    if actor.control <= Control.DEFAULT:
        if actor.control == Control.NOBODY:
            # It has been set up, as asleep or in a disguise, without ever being in control.
            sim.hooks.call(actor, sim.minds.idle_behavior(actor, definition).stop)
        arbitration.hand_over(sim, actor, actor.control)
    if not sim.map.exists(actor):
        return
    actor.doing, journey.broke_off_at = courses.doing_of(game, actor), None
    sim.table.wake(actor.row)
    was_in = actor.inside
    if journey.stage == "going" and len(journey.legs[0].points) > 1:
        set_room(sim, actor, "")
    elif journey.stage == "there":
        if stop := courses.stop_of(game, sim.ways, actor, journey.entry):
            set_room(sim, actor, stop.room)
        actor.home = sim.units.from_tiles(*journey.legs[-1].points[-1])
        actor.home_z = sim.bodies.z(actor.row) * sim.units.tile_size
        commuting.face_as_told(sim, actor, at_once=at_once)
        if actor.doing is not None:
            sim.hooks.call(actor, actor.doing.start)
    if actor.inside != was_in and actor.row != GONE:
        share_room(sim, actor, actor.inside)


def _attach(sim: Simulation, actor: Actor) -> bool:
    """False if its name is taken here. It then goes its way unseen."""
    game, journey = sim.game, journey_of(actor)
    if actor.name in sim.map.by_name:
        cause = (
            f"it cannot come onto {quoted(game.atlas.title(sim.map.key))}, where its name is taken"
        )
        game.atlas.warn_once(Problem(cause, "Rename one of the two.", entity=actor.name))
        return False
    if journey.remains is None:
        away = (game.time.played - journey.left_at) // TICKS_A_FRAME
        for timers in (actor.timers, actor.engine_timers):
            timers.update({name: max(left - away, 1) for name, left in timers.items()})
    lifecycle.attach(sim, actor)
    return True


def _enter(sim: Simulation, actor: Actor, at: XY, *, is_news: bool) -> None:
    game, journey, definition = sim.game, journey_of(actor), actor.definition
    actor.doing = courses.doing_of(game, actor)
    if not courses.exists(game, actor):
        return
    try:
        lifecycle.appear(sim, actor, at)
    except OverworldError as error:
        sim.hooks.blame(actor, error)
        return
    facing, body, journey.facing, journey.remains = journey.facing, journey.remains, None, None
    if facing is not None:
        sim.bodies.set_facing(actor.row, facing)
    if is_news:
        sim.emit(Spawned(actor.name, game.frame))
    if body is not None:
        remains.lay_out(sim, actor, body)
        remains.start_or_finish(sim, actor)
        return
    actor.doing = None
    if not journey.has_started:
        journey.has_started = True
        sim.hooks.call(actor, definition.start)
    # A shop sets its shelves up anew on each visit, and only at home.
    if sim.map.exists(actor) and definition.interaction and journey.origin == sim.map.key:
        sim.hooks.call(actor, definition.interaction.start)
    if sim.map.exists(actor):
        take_up(sim, actor, at_once=True)


def _behind(sim: Simulation, ahead: Actor, actor: Actor) -> XY:
    if not sim.map.exists(ahead):
        return spot_of(sim, ahead, sim.game.time.now).at
    leader, me, scale = sim.handles[ahead], sim.handles[actor], sim.units.tile_size
    gap = max(leader.radius + me.radius + _BESIDE * scale, scale)
    return sim.units.to_tiles(spot_behind(leader, me, sim.world, gap))
