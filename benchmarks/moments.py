"""The moments that a player feels, on this overworld and on another, such as the last release.

Each is measured in a fresh process, and the two versions take turns. Figures are medians of rounds.
"""

import argparse
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import crowd_scene as rules
import numpy as np
from alarm import Alarmed
from chase import GUARD
from crowd import WANDERER, Crowd
from harness import positive

import overworld as ow

BAT = {"type": "enemy", "behavior": "chase"}
MIND = {"type": "enemy", "behavior": "wander", "mind": {"sight": 8, "hearing": 6, "leash": 20}}
SETTLE = 120


def timed(work, *arguments, **options):
    """In milliseconds."""
    began = time.thread_time()
    work(*arguments, **options)
    return (time.thread_time() - began) * 1000


def settled(side):
    for _ in range(SETTLE):
        side.step()
    return side


def poses(world):
    if hasattr(world, "arrays"):
        view = world.arrays()
        return view.draw_pos, view.facing, view.moving, view.direction
    shown = [entity for entity in [world.player, *world.entities] if entity.visible]
    return [(it.draw_pos, it.facing, it.moving, it.direction) for it in shown]


def reading(count=5000):
    crowd = settled(Crowd(rules.crowd_scene(count)))
    step, read = np.median([(timed(crowd.step), timed(poses, crowd.world)) for _ in range(20)], 0)
    return {"read all, ms": read, "in steps": read / step}


def spawning(count=2000):
    scene = rules.crowd_scene(count)

    def one_by_one(world):
        return [world.spawn("bat", at=point, **BAT) for point in scene.homes]

    def at_once(world):
        if not hasattr(world, "spawn_many"):
            return one_by_one(world)
        return world.spawn_many("bat", scene.homes, **BAT)

    def each(spawn):
        world = ow.World(map="\n".join(scene.rows))
        world.spawn("first", at=scene.player, **BAT)
        gc.collect()
        return timed(spawn, world) * 1000 / count

    return {"spawn_many, µs each": each(at_once), "spawn, µs each": each(one_by_one)}


def noise(count=2000, most_frames=300):
    """Every mind hears one noise."""
    crowd = settled(Alarmed(rules.crowd_scene(count)))
    world, frames, last = crowd.world, [], 0
    calm = {entity.name for entity in world.entities if entity.alert == "idle"}
    world.noise(crowd.noise_at, crowd.loudness)
    gc.collect()  # Or a full collection, if one happened to be due, would be the worst frame.
    for frame in range(1, most_frames):
        began, events = time.thread_time(), world.step()
        frames.append((time.thread_time() - began) * 1000)
        if stirred := calm & {event.entity for event in events if event.kind == "alert_changed"}:
            calm, last = calm - stirred, frame
    return {
        "the last reacts, frames": np.inf if calm else last,
        "worst frame, ms": max(frames),
        "worst of the first 15, ms": max(frames[:15]),
        "mean frame, ms": np.mean(frames),
    }


def first_frame(count=2000):
    crowd = Crowd(rules.crowd_scene(count), MIND)
    gc.collect()
    return {"2,000 minds, ms": timed(crowd.step)}


def entering(count=2000, side=512):
    """A map in a file: the call that reads it, the frame that enters it, and the next frame."""
    scene = rules.crowd_scene(side * side // rules.TILES_PER_NPC)
    rows = "\n".join(scene.rows)
    entities = "".join(f'{{ kind = "mind", at = {list(at)} }},\n' for at in scene.homes[:count])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "porch.toml").write_text("size = [8, 8]")
        Path(folder, "hall.toml").write_text(
            f'map = """\n{rows}\n"""\nplayer.at = {list(scene.player)}\nentity = [\n{entities}]\n'
            '[kinds.mind]\ntype = "enemy"\nbehavior = "wander"\nmind = { sight = 8, hearing = 6 }'
        )
        world = ow.load(Path(folder, "porch.toml"))
        read, entered = timed(world.change_map, "hall.toml"), timed(world.step)
        assert len(world.entities) == count
        after = timed(world.step)
    return {
        "reading it, ms": read,
        "the frame, ms": entered,
        "the next frame, ms": after,
        "all three, ms": read + entered + after,
    }


def churn(count=2000, frames=3 * 60 * 60, a_second=50):
    """Chasers come and go. The first frame has a row of its own, and is left out."""
    scene, dice = rules.crowd_scene(count), random.Random(1)
    crowd = Crowd(scene, GUARD)
    world, living = crowd.world, deque(crowd.world.entities)

    def frame(number):
        for _ in range((number + 1) * a_second // 60 - number * a_second // 60):
            world.remove(living.popleft())
            living.append(world.spawn("guard", kind="wanderer", at=dice.choice(scene.homes)))
        crowd.step()

    crowd.step()
    times = [timed(frame, number) for number in range(frames)]
    return {"median frame, ms": np.median(times), "worst frame, ms": max(times)}


def door(sides=(128, 1024)):
    """A door between two halves of a map opens or shuts, and a short route is then found."""
    figures = {}
    for side in sides:
        middle = side // 2
        world = ow.World(
            size=(side, side),
            walls=[(middle, 0, 1, middle), (middle, middle + 1, 1, middle - 1)],
            entities=[{"type": "door", "at": (middle + 0.5, middle + 0.5), "open_when": "open"}],
            player={"at": (1.5, 1.5)},
        )

        def toggle(world=world, middle=middle):
            world.flags["open"] = not world.flags["open"]
            world.step()
            route = world.find_path((middle - 3.5, middle - 2.5), (middle + 3.5, middle - 2.5))
            assert route.found == world.flags["open"]

        figures[f"{side} a side, ms"] = np.median([timed(toggle) for _ in range(40)])
    return figures


def saving(count=5000):
    world = settled(Crowd(rules.crowd_scene(count))).world
    save = world.snapshot()
    swarm = ow.World(size=(300, 300))
    for point in rules.crowd_scene(count).homes:
        swarm.spawn("bat", at=point, **MIND)
    settled(swarm)
    spawned = swarm.snapshot()
    return {
        "snapshot, ms": np.median([timed(world.snapshot) for _ in range(3)]),
        "restore, ms": np.median([timed(world.restore, save) for _ in range(3)]),
        "size, kB": len(save) / 1000,
        "snapshot of spawned, ms": np.median([timed(swarm.snapshot) for _ in range(3)]),
        "restore of spawned, ms": np.median([timed(swarm.restore, spawned) for _ in range(3)]),
    }


MOMENTS = {
    moment.__name__: moment
    for moment in (reading, spawning, noise, first_frame, entering, churn, door, saving)
}
LONG = {"churn"}
"""These run once."""


def serve(name):
    # Imports and compiled code are no part of a moment.
    for kind in (WANDERER, GUARD, MIND):
        settled(Crowd(rules.crowd_scene(20), kind))
    settled(Alarmed(rules.crowd_scene(20))).world.noise((1, 1), 100)
    print(json.dumps(MOMENTS[name]()))


def compare(name, pythons, rounds):
    runs = [
        [json.loads(subprocess.check_output([*it, __file__, "--serve", name])) for it in pythons]
        for _ in range(1 if name in LONG else rounds)
    ]
    for figure in runs[0][0]:
        ours, *theirs = np.median([[side[figure] for side in run] for run in runs], axis=0)
        beside = "".join(f"{it:12.2f}{it / ours:12.1f}" for it in theirs)
        print(f"{name:12}{figure:26}{ours:12.2f}{beside}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        sys.exit(serve(sys.argv[2]))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="?", help="an interpreter with the other one, and psutil")
    parser.add_argument("--only", nargs="+", choices=MOMENTS, default=MOMENTS, metavar="NAME")
    parser.add_argument("--rounds", type=positive, default=3)
    options = parser.parse_args()
    # -E keeps PYTHONPATH from giving the other side this version.
    pythons = [[sys.executable], *([[options.python, "-E"]] if options.python else [])]
    print(f"{'':38}{'this':>12}{'the other':>12}{'times this':>12}")
    for name in options.only:
        compare(name, pythons, options.rounds)
