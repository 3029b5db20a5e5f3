"""What 10,000 idle objects add to a frame of the crowd."""

from itertools import cycle

import crowd_scene as rules
from crowd import Crowd

OBJECTS = 10_000
_ROW = 100
# Those that only the player can set off lie among the crowd. Those that the crowd would press or
# walk into, and so keep from being idle, stand in a yard beside it.
AMONG = ({"type": "item", "gives": "coin"}, {"type": "trigger"}, {"type": "logic_gate"})
BESIDE = ({"type": "pressure_plate"}, {"type": "door"}, {"type": "rock"}, {"type": "switch"})


class Furnished(Crowd):
    def __init__(self, scene, count=OBJECTS):
        side = len(scene.rows)
        rows = [row + "." * _ROW for row in scene.rows]
        rows += ["#" * side + "." * _ROW] * max(_ROW - side, 0)
        super().__init__(scene._replace(rows=rows))
        homes = cycle(
            home for home in scene.homes if abs(home[0] - scene.player[0]) > 16 or side < 40
        )
        for number, options in zip(range(count // 2), cycle(AMONG)):
            self.world.spawn(f"among {number}", at=next(homes), **options)
        for number, options in zip(range(count // 2), cycle(BESIDE)):
            at = side + 8.5 + number % (_ROW - 10), number // (_ROW - 10) + 0.5
            self.world.spawn(f"beside {number}", at=at, **options)


class Bare(Furnished):
    def __init__(self, scene):
        super().__init__(scene, 0)


if __name__ == "__main__":
    import harness

    harness.main(__doc__, rules.crowd_scene, {"bare": Bare, "furnished": Furnished}, [1000])
