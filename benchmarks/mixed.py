"""A level as games have them, beside the plain crowd of as many: patrols, talkers, guards that
hear and fight, wanderers, and one working object to every five characters."""

from itertools import cycle

import crowd_scene as rules
from crowd import WANDERER, Crowd
from plain_crowd import PlainCrowd

import overworld as ow

KINDS = {
    "wanderer": WANDERER,
    "patrol": {"type": "npc"},
    "talker": {"type": "npc", "behavior": "turn", "near": "face_player", "talk": "Good day."},
    "guard": {
        "type": "enemy",
        "behavior": "wander",
        "mind": {"sight": 12, "hearing": 8, "smell": 1, "leash": 20, "call_range": 10},
    },
    "plate": {"type": "pressure_plate"},
    "door": {"type": "door", "automatic": True},
    "lift": {"type": "platform", "route": [{"z": 0.3}], "leg_time": 2, "wait": 1},
    "coin": {"type": "item", "gives": "money"},
}
CHARACTERS, OBJECTS = ("guard", "patrol", "talker", "wanderer"), ("plate", "door", "lift", "coin")


def entities(scene):
    objects = cycle(OBJECTS)
    for number, (kind, (x, y)) in enumerate(zip(cycle(CHARACTERS), scene.homes)):
        beat = [
            (x + dx, y + dy)
            for dx, dy in ((4, 0), (4, 4), (0, 4))
            if is_floor(scene, x + dx, y + dy)
        ]
        patrol = {"behavior": {"type": "patrol", "route": [(x, y), *beat], "wait": 1}}
        yield {"kind": kind, "at": (x, y), **(patrol if kind == "patrol" else {})}
        spot = x + 1, y + 1
        if number % 5 == 0 and is_floor(scene, *spot) and spot != scene.player:
            yield {"kind": next(objects), "at": spot}


def is_floor(scene, x, y):
    return max(x, y) < len(scene.rows) and scene.rows[int(y)][int(x)] == "."


class Mixed(Crowd):
    def __init__(self, scene):
        self.sticks = cycle(scene.sticks)
        self.world = ow.World(
            seed=scene.seed,
            map="\n".join(scene.rows),
            player={"at": scene.player},
            kinds=KINDS,
            entities=list(entities(scene)),
        )


if __name__ == "__main__":
    import harness

    sides = {"mixed": Mixed, "plain crowd": PlainCrowd}
    harness.main(__doc__, rules.crowd_scene, sides, [20, 1000, 10_000])
