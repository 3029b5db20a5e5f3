"""A busy game, played the same way each time. Run as a program, it prints what happened."""

import math
import sys
from pathlib import Path

import overworld as ow

LEVEL = Path(__file__).parents[1] / "samples" / "fair.toml"
FRAMES = 420


def play(world):
    """One frame, whose input depends on the frame number alone. Returns its events."""
    frame = world.frame
    if world.dialogue and world.dialogue.choices and frame % 10 == 5:
        world.choose(0)
    if frame % 90 == 30:
        world.spawn("chick", kind="hen", at=(6.5, 3.5))
    if frame == 150:
        world.remove("chick")
        world.set_terrain((10, 3, 0.5, 2), "wall")
        world.run_script([ow.Launch(8, (2, 0)), ow.MoveTo((6.5, 1.5)), ow.Say("Oof")], "host")
    way = ((1, 0.1), (0.2, 1), (1, -0.4), (1, 0), (-1, 0.1))[math.floor(frame / 45) % 5]
    presses = frame == 2 or (frame % 10 == 2 and world.dialogue is not None)
    return world.step(move=way if frame > 15 else (0, 0), interact=presses)


if __name__ == "__main__":
    world = ow.load(LEVEL, seed=int(sys.argv[1]))
    for _ in range(FRAMES):
        for event in play(world):
            print(event)
    print(world.state_hash())
