"""The slowest frames of a crowd, when one noise every five seconds wakes all of it."""

import crowd_scene as rules
from crowd import WANDERER, Crowd

EVERY = 300


class Alarmed(Crowd):
    def __init__(self, scene):
        super().__init__(scene, {**WANDERER, "mind": {**WANDERER["mind"], "hearing": 1}})
        self.noise_at, self.loudness = scene.player, 2 * len(scene.rows)

    def step(self):
        if self.world.frame % EVERY == EVERY - 1:
            self.world.noise(self.noise_at, self.loudness)
        return super().step()


if __name__ == "__main__":
    import harness

    harness.main(__doc__, rules.crowd_scene, {"calm": Crowd, "alarmed": Alarmed}, [10_000])
