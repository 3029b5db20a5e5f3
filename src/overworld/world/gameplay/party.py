"""What becomes of travellers, followers and pursuers when the player goes to another map."""

from typing import NamedTuple

from overworld.behaviors.following import FOLLOWERS
from overworld.characters.character import Character
from overworld.core.entity import PLAYER, Portal
from overworld.world.gameplay import crossing, journeys, roll
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control
from overworld.world.state.journeys import Leg, Spot, resting
from overworld.world.state.travellers import WITH_THE_PLAYER, journey_of
from overworld.world.travel.graph import Stretch
from overworld.world.travel.grounds import Path
from overworld.world.travel.ways import Gait

_NEAR_AN_EXIT = 3.0
"""The player left by an exit to that map if one is this near, in tiles. It may have been led on."""


class Party(NamedTuple):
    followers: list[tuple[Actor, Actor]]
    """Each with its leader: the player, a traveller or another follower."""
    pursuers: dict[Actor, Leg]
    """Each with its way to the exit."""

    @property
    def members(self) -> list[Actor]:
        return [*(actor for actor, _ in self.followers), *self.pursuers]


def muster(sim: Simulation, to: str) -> Party:
    """Who would not stay behind as they are. It changes nothing."""
    travellers = [actor for actor in sim.map.residents if actor.journey is not None]
    followers = dict(crossing.followers_of(sim, sim.game.player))
    pursuers = {it: leg for it, leg in _pursuers(sim, to).items() if it not in followers}
    # Of travellers who follow one another round in a ring, the first leads.
    for leader in [*travellers, *pursuers]:
        if leader not in followers and sim.map.exists(leader) and leader.notes.get(FOLLOWERS):
            followers |= {
                actor: ahead
                for actor, ahead in crossing.followers_of(sim, leader)
                if actor not in pursuers
            }
    return Party(list(followers.items()), pursuers)


def set_out(sim: Simulation, party: Party, arrival: Spot) -> None:
    """Take every traveller off the map that is being left. The player is still on it."""
    travellers, now = sim.game.travellers, sim.game.time.now
    for actor in party.members:
        roll.enlist(sim, actor)
    leaving = [actor for actor in sim.map.residents if actor.journey is not None]
    for actor in travellers.roll.values():
        if journey_of(actor).is_pursuing:
            journey_of(actor).is_pursuing = False
            travellers.ask_review(actor, is_stale=True)
    astray = [actor for actor in leaving if actor.control > Control.NEAR]
    for actor in leaving:
        crossing.stand_down(sim, actor)
    crossing.bind(sim, party.followers)
    for actor in leaving:
        if actor.row == GONE:
            continue
        journey, legs = journey_of(actor), resting(crossing.spot_of(sim, actor, now))
        if leg := party.pursuers.get(actor):
            legs = leg, Leg(arrival.map, (arrival.at,), leg.end, leg.end)
            journey.is_pursuing = True
            travellers.start_over(actor)
            travellers.send_home(actor)
        elif journey.leader is None and (journey.stage != "there" or actor in astray):
            journey.review_from = None
            travellers.ask_review(actor, is_stale=True)
        crossing.take_off(sim, actor, legs)


def arrive(sim: Simulation, old_key: str, cleared_flags: list[str]) -> None:
    """Put the player's followers, and whoever else is there by now, on the new map."""
    travellers = sim.game.travellers
    roll.connect(sim)
    if not travellers.roll:
        return
    for flag in cleared_flags:
        sim.map.wiring.changed(("flag", flag))
    if travellers.need_routes:
        travellers.changed_maps.add(old_key)
    crossing.bring_followers(sim, WITH_THE_PLAYER, sim.game.player, is_news=False)
    journeys.see_arrivals(sim, is_news=False)


def _pursuers(sim: Simulation, to: str) -> dict[Actor, Leg]:
    hunters = [
        (actor, walker, mind)
        for actor in sim.map.residents
        if (state := actor.awareness) and state.alert in ("found", "battle", "search")
        if state.target == PLAYER and isinstance(walker := actor.definition, Character)
        if (mind := walker.mind) and mind.chases_through_exits and actor.control == Control.MIND
    ]
    if not hunters or (exit_ := _exit_taken(sim, to)) is None:
        return {}
    player, now, legs = sim.game.player, sim.game.time.now, {}
    for actor, walker, mind in hunters:
        gait, ends = Gait.of(actor, sim.units), map(sim.bodies.position, (actor.row, player.row))
        route = sim.router.find(next(ends), next(ends), gait.mover, smooth=True)
        is_in_reach = sim.minds.leash_of(actor, walker, mind).slack(sim.handles[player].pos) > 0
        way = Stretch(sim.map.key, Path(route.points, route.length, route.length), exit_.name)
        if route.outcome == "found" and is_in_reach and (timed := gait.timed([way], now)):
            legs[actor] = timed[0]
    return legs


def _exit_taken(sim: Simulation, to: str) -> Actor | None:
    here, atlas = sim.bodies.position(sim.game.player.row), sim.game.atlas
    for box in map(sim.map.actor_at, sim.queries.boxes_near(here, _NEAR_AN_EXIT)):
        if box and isinstance(portal := box.definition, Portal):  # noqa: SIM102
            if atlas.key_for(portal.destination()[0], sim.map.key) == to:
                return box
    return None
