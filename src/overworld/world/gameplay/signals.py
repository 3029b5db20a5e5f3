"""Tells entities when what their conditions read has changed, upstream ones first."""

import heapq
from collections import Counter

from overworld.core.vocabulary.conditions import holds
from overworld.world.gameplay import lifecycle
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor

_MOST_VISITS = 4
"""In a frame, to one entity. A loop that never settles goes on in the next."""


def settle(sim: Simulation) -> None:
    wiring = sim.map.wiring
    if not wiring.pending:
        return
    visits: Counter[Actor] = Counter()
    queue: list[tuple[int, int]] = []
    queued: dict[int, Actor] = {}
    postponed: dict[Actor, None] = {}
    while wiring.pending or queue:
        depths = wiring.depths()
        for actor in wiring.pending:
            if visits[actor] >= _MOST_VISITS:
                postponed[actor] = None
            elif actor.serial not in queued:
                queued[actor.serial] = actor
                heapq.heappush(queue, (depths.get(actor, 0), actor.serial))
        wiring.pending = {}
        if queue:
            actor = queued.pop(heapq.heappop(queue)[1])
            visits[actor] += 1
            if actor.row != GONE:
                _signal(sim, actor)
    wiring.pending = {actor: None for actor in postponed if actor.row != GONE}


def _signal(sim: Simulation, actor: Actor) -> None:
    exists, is_live = sim.map.exists(actor), sim.map.level.settings.existence == "live"
    facts = sim.game if actor.journey is None else sim.game.facts_on(actor.journey.origin)
    if not is_live or holds(actor.definition.exists_when, facts) == exists:
        if exists:
            sim.lighting.find_carrier(actor)
            sim.hooks.call(actor, actor.definition.rewire)
    elif exists:
        lifecycle.vanish(sim, actor)
    else:
        sim.hooks.call(actor, lambda *_: lifecycle.enter(sim, actor))
