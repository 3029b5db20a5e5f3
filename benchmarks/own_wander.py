"""The crowd with a wander written in Python, as a user would, which is woken for every stroll.

Beside it run a game's own wander and patrol that return orders which the kernels repeat.
"""

from itertools import islice

import crowd_scene as rules
from crowd import WANDERER, Crowd
from plain_crowd import PlainCrowd

import overworld as ow


@ow.register("own_wander")
class OwnWander(ow.Behavior):
    def plan(self, me, world):
        pause = ow.Wait(me.random(*rules.PAUSE))
        for _ in range(8):
            spot = me.random_point(me.home, rules.WITHIN)
            if me.can_walk_to(spot):
                return [pause, ow.MoveTo(spot, patience=0.3, or_else="go_on")]
        return [pause]


@ow.register("own_roam")
class OwnRoam(ow.Behavior):
    def plan(self, me, world):
        return [ow.Roam(rules.WITHIN, rules.PAUSE)]


@ow.register("own_patrol")
class OwnPatrol(ow.Behavior):
    """A round of four stops near home, with the wanderers' pauses."""

    def plan(self, me, world):
        spots = (me.random_point(me.home, rules.WITHIN) for _ in range(32))
        orders = []
        for stop in [me.home, *islice(filter(me.can_walk_to, spots), 3)]:
            orders += ow.Wait(me.random(*rules.PAUSE)), ow.MoveTo(stop, or_else="go_on")
        return [ow.Routine(orders, repeat=True)]


class OwnCrowd(Crowd):
    def __init__(self, scene, behavior="own_wander"):
        super().__init__(scene, {**WANDERER, "behavior": behavior})


class OwnRoamers(OwnCrowd):
    def __init__(self, scene):
        super().__init__(scene, "own_roam")


class OwnPatrols(OwnCrowd):
    def __init__(self, scene):
        super().__init__(scene, "own_patrol")


if __name__ == "__main__":
    import harness

    sides = {"by the stroll": OwnCrowd, "Roam": OwnRoamers, "Routine": OwnPatrols}
    harness.main(__doc__, rules.crowd_scene, {**sides, "plain Python": PlainCrowd}, [10_000])
