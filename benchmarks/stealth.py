"""Patrolling guards with suspicion in a dim hall with 100 lights, against the same without."""

import harness

import overworld as ow

SIDE = 200
LIGHTS = 100


def scene_of(size):
    across = round(size**0.5 + 0.5)
    pitch = (SIDE - 20) / across
    spots = [(8 + n % across * pitch, 8 + n // across * pitch) for n in range(size)]
    return [{"at": (x, y), "route": [(x, y), (x + 4, y), (x + 4, y + 3)]} for x, y in spots]


class Plain:
    """The player walks up and down among the guards, who watch it and never give chase."""

    level, mind, extras = (), (), ()

    def __init__(self, scene):
        mind = {"sight": 8, "found_action": "nothing", "caution_action": "nothing", "attacks": []}
        guards = [
            {
                "type": "enemy",
                "at": guard["at"],
                "behavior": {"type": "patrol", "route": guard["route"], "wait": 1},
                "mind": mind | dict(self.mind),
            }
            for guard in scene
        ]
        self.world = ow.World(
            size=(SIDE, SIDE),
            player={"at": (SIDE / 2, SIDE / 2), "solid": False},
            entities=[*guards, *self.extras],
            **dict(self.level),
        )

    def step(self):
        self.world.step((1, 0) if self.world.frame // 300 % 2 else (-1, 0))


class Stealthy(Plain):
    level, mind = {"light": 0.4}.items(), {"notice_time": 1}.items()
    extras = tuple(
        {"type": "light", "at": (10 + n % 10 * 20, 2 + n // 10 * 20), "reach": 12}
        for n in range(LIGHTS)
    )


if __name__ == "__main__":
    harness.main(__doc__, scene_of, {"without": Plain, "with": Stealthy}, [1000])
