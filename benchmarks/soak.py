"""A million frames of the demo under random input, with the process's memory along the way."""

import argparse
import math
import random
from collections import Counter

from harness import positive, resident_bytes

import overworld as ow
from overworld.demo import FIRST_MAP

MAPS = sorted(path.name for path in FIRST_MAP.parent.glob("*.toml") if path.stem != "common")
ABILITIES = [None] * 7 + ["strike", "dash", "freeze", "boomerang", "dig", "fly", "shield"]
HOLD_FRAMES, MAP_FRAMES, REPORTS = 20, 5000, 10


def random_keys(dice):
    return {
        "move": (dice.uniform(-1, 1), dice.uniform(-1, 1)),
        "ability": dice.choice(ABILITIES),
        **{key: dice.random() < 0.4 for key in ("interact", "run", "jump")},
    }


def soak(frames, seed):
    """Yields each frame's events. Chance alone rarely leaves a map, so it is also sent round."""
    world, dice = ow.load(FIRST_MAP, seed=seed), random.Random(seed)
    world.inventory.update(boomerang=1)
    for frame in range(frames):
        if frame % HOLD_FRAMES == 0:
            keys = random_keys(dice)
            if world.dialogue and world.dialogue.choices:
                world.choose(dice.randrange(len(world.dialogue.choices)))
            bodies = [body for body in (world.player, *world.entities) if body.exists]
            assert all(math.isfinite(sum((*body.pos, body.z))) for body in bodies)
        if frame % MAP_FRAMES == MAP_FRAMES - 1:
            world.restore(world.snapshot())
            world.change_map(dice.choice(MAPS))
        yield world.step(**keys)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=positive, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options, kinds = parser.parse_args(), Counter()
    for frame, events in enumerate(soak(options.frames, options.seed), 1):
        kinds.update(event.kind for event in events)
        if frame % math.ceil(options.frames / REPORTS) == 0:
            print(f"{frame:>10,} frames{resident_bytes() / 1e6:10.1f} MB", flush=True)
    print(f"{kinds.total():,} events of {len(kinds)} kinds")
