"""With the camera gate on, a crowd of any size beside one of 2,000. Both are as dense."""

import crowd_scene as rules
from crowd import Crowd

FEW = 2000


class Gated(Crowd):
    def __init__(self, scene):
        super().__init__(scene, activation="camera")


class Few(Gated):
    def __init__(self, scene):
        super().__init__(rules.crowd_scene(min(FEW, len(scene.homes))))


if __name__ == "__main__":
    import harness

    harness.main(__doc__, rules.crowd_scene, {f"{FEW:,}": Few, "all": Gated}, [100_000])
