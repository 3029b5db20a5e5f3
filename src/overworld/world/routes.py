"""Asks the router on behalf of walkers, and hands each its route one leg at a time."""

from typing import TYPE_CHECKING

from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.kernels import columns as c
from overworld.kernels import travel
from overworld.world.actor import Actor
from overworld.world.routing.router import Mover, Route

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_RETRY_FRAMES = 30
_LEGS_TO_SKIP = 3


class Routes:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._space = stage.space
        self._real, self._whole = stage.space.real, stage.space.whole

    def update(self) -> None:
        stage, space, roster = self._stage, self._space, self._stage.roster
        needy = travel.plot(*space.arrays, roster.awake, roster.count, roster.scratch)
        for entry in roster.scratch[:needy].tolist() if needy else ():
            row, need = divmod(entry, travel.NEEDS)
            if need == travel.NEEDS_ROUTE:
                self._ask(row)
            elif actor := stage.actor_at(row):
                self._next_leg(actor)
        if space.router.busy:
            for serial, route in space.router.work():
                if actor := stage.by_serial.get(serial):
                    self._deliver(actor, route)

    def goal_of(self, row: int) -> XY:
        target = self._whole[c.TARGET][row]
        if target != c.NOBODY:
            return self._space.xy(target)
        return self._real[c.GOAL_X][row], self._real[c.GOAL_Y][row]

    def forget(self, actor: Actor) -> None:
        actor.legs = ()
        self._whole[c.COUNT][actor.row] = 0
        if self._space.has_status(actor.row, c.ASKED):
            self._space.router.cancel(self._whole[c.SERIAL][actor.row])
            self._space.set_status(actor.row, c.ASKED, False)

    def _ask(self, row: int) -> None:
        real, whole = self._real, self._whole
        mover = Mover(real[c.RADIUS][row], whole[c.STOPPED_BY][row])
        goal = real[c.FROM_X][row], real[c.FROM_Y][row]
        self._space.router.request(whole[c.SERIAL][row], self._space.xy(row), goal, mover)
        self._space.set_status(row, c.ASKED)

    def _deliver(self, actor: Actor, route: Route) -> None:
        space, whole, row = self._space, self._whole, actor.row
        space.set_status(row, c.ASKED | c.COASTS, False)
        if whole[c.MODE][row] != c.TRAVEL:
            return
        if route.outcome == "no_route":
            if whole[c.ROUTE][row] == c.DIRECT:
                return
            whole[c.ROUTE][row], whole[c.COUNT][row] = c.HALTED, _RETRY_FRAMES
            if space.has_status(row, c.KEEPS_ON):
                whole[c.ROUTE][row] = c.PRESSING
            else:
                whole[c.WAKE][row] |= c.FAILED
            return
        here, legs = space.xy(row), route.points[1:] or route.points
        if distance(here, route.points[0]) > 0:
            # It walked on while it waited. It joins the route as far along as it can.
            ahead = range(min(_LEGS_TO_SKIP, len(legs)))
            reachable = [at for at in ahead if space.can_walk(row, here, legs[at])]
            legs = legs[reachable[-1] :] if reachable else route.points
        actor.legs = legs
        self._next_leg(actor)

    def _next_leg(self, actor: Actor) -> None:
        real, whole, row = self._real, self._whole, actor.row
        if actor.legs:
            real[c.WAY_X][row], real[c.WAY_Y][row] = actor.legs[0]
            whole[c.ROUTE][row], actor.legs = c.LEGS, actor.legs[1:]
            return
        whole[c.ROUTE][row] = c.HALTED
        if whole[c.TARGET][row] == c.NOBODY:
            # The route ends as near to the goal as this body can get.
            whole[c.WAKE][row] |= c.DONE
        elif not self._space.has_status(row, c.KEEPS_ON) and self._is_where_asked(row):
            whole[c.WAKE][row] |= c.DONE

    def _is_where_asked(self, row: int) -> bool:
        asked = self._real[c.FROM_X][row], self._real[c.FROM_Y][row]
        return self._space.xy(self._whole[c.TARGET][row]) == asked
