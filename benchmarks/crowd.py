"""A crowd of wanderers with sight, beside the same work in plain Python."""

from itertools import cycle

import crowd_scene as rules
from plain_crowd import PlainCrowd

import overworld as ow

SIZES = (20, 1_000, 10_000, 100_000)
WANDERER = {
    "type": "npc",
    "radius": rules.RADIUS,
    "speed": rules.SPEED,
    "behavior": {"type": "wander", "within": rules.WITHIN, "pause": rules.PAUSE},
    "mind": {"sight": rules.SIGHT, "sight_angle": rules.SIGHT_ANGLE, "forget": rules.FORGET},
}


class Crowd:
    def __init__(self, scene, kind=WANDERER, **settings):
        self.sticks = cycle(scene.sticks)
        self.world = ow.World(
            seed=scene.seed,
            map="\n".join(scene.rows),
            player={"at": scene.player, "radius": rules.RADIUS, "speed": rules.PLAYER_SPEED},
            kinds={"wanderer": kind},
            entities=[
                {"name": f"npc {number}", "kind": "wanderer", "at": home}
                for number, home in enumerate(scene.homes)
            ],
            **settings,
        )

    def step(self):
        return self.world.step(next(self.sticks))

    def places(self):
        """The player's, then each NPC's."""
        return [entity.pos for entity in (self.world.player, *self.world.entities)]

    def chasing(self):
        return [entity.alert in ("found", "battle") for entity in self.world.entities]


class Bumping(Crowd):
    """With no avoidance, as the plain crowd has none."""

    def __init__(self, scene):
        super().__init__(scene, {**WANDERER, "avoids": False})


SIDES = {"overworld": Crowd, "plain Python": PlainCrowd}

if __name__ == "__main__":
    import harness

    harness.main(__doc__, rules.crowd_scene, {**SIDES, "no avoidance": Bumping}, SIZES)
