"""The crowd with a wander written in Python, as a user would, which is woken for every stroll."""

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


class OwnCrowd(Crowd):
    def __init__(self, scene):
        super().__init__(scene, {**WANDERER, "behavior": "own_wander"})


if __name__ == "__main__":
    import harness

    sides = {"overworld": OwnCrowd, "plain Python": PlainCrowd}
    harness.main(__doc__, rules.crowd_scene, sides, [10_000])
