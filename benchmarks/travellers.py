"""A map of 100 NPCs through one whole day: alone, and with 2,000 travellers on 50 other maps.

The maps are a grid with an exit on each side. Each traveller has a home and a workplace of its own,
on two maps picked at random, and all set out at 08:00 and again at 18:00.
"""

import argparse
import gc
import random
import time

import numpy as np

import overworld as ow

COLUMNS, ROWS, SIDE = 10, 5, 32
HUTS = [(x, y, 4, 3) for x in (4, 12, 20) for y in (5, 12, 23)]
EDGES = {
    "west": (-1, 0, (0.5, 16.5), "east"),
    "east": (1, 0, (SIDE - 0.5, 16.5), "west"),
    "north": (0, -1, (17.5, 0.5), "south"),
    "south": (0, 1, (17.5, SIDE - 0.5), "north"),
}
FRAMES_AN_HOUR = 3600
TURN = 600


def spot(rng):
    while True:
        x, y = rng.randrange(2, SIDE - 2) + 0.5, rng.randrange(2, SIDE - 2) + 0.5
        if not any(0 < x - left < w and 0 < y - top < h for left, top, w, h in HUTS):
            return x, y


def exits(column, row):
    for name, (dx, dy, at, opposite) in EDGES.items():
        is_inside = 0 <= column + dx < COLUMNS and 0 <= row + dy < ROWS
        if is_inside or (column + dx, row + dy) == (-1, 0):
            to = f"map {column + dx} {row + dy}"
            yield {"name": name, "type": "exit", "at": at, "to": to, "arrive": opposite}


def build(travellers):
    rng = random.Random(1)
    npcs = [{"type": "npc", "at": spot(rng), "behavior": "wander"} for _ in range(100)]
    ground = {"size": (SIDE, SIDE), "walls": HUTS}
    clock = {"start": "06:00", "day": 24 * FRAMES_AN_HOUR / 60} if travellers else None
    world = ow.World(name="map -1 0", clock=clock, entities=[*npcs, *exits(-1, 0)], **ground)
    places = [(column, row) for column in range(COLUMNS) for row in range(ROWS)]
    for number, (column, row) in enumerate(places if travellers else ()):
        people = []
        for index in range(number, travellers, len(places)):
            home, work = spot(rng), "map {} {}".format(*rng.choice(places))
            schedule = [
                {"from": "08:00", "map": work, "go": spot(rng)},
                {"from": "18:00", "go": home},
            ]
            people.append({"name": f"v{index}", "type": "npc", "at": home, "schedule": schedule})
        world.add_map(f"map {column} {row}", entities=[*people, *exits(column, row)], **ground)
    world.step()
    return world


def measure(travellers, hours):
    """Each side's frames in seconds, and the time that the larger took to build."""
    alone, began = build(0), time.thread_time()
    sides = {"alone": alone, "with travellers": build(travellers)}
    built, frames = time.thread_time() - began, {name: [] for name in sides}
    gc.collect()
    gc.freeze()
    for _ in range(round(hours * FRAMES_AN_HOUR) // TURN):
        for name, world in sides.items():
            for _ in range(TURN):
                began = time.thread_time()
                world.step()
                frames[name].append(time.thread_time() - began)
    return {name: np.array(each) for name, each in frames.items()}, built, sides["with travellers"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--travellers", type=int, default=2000)
    parser.add_argument("--hours", type=float, default=24)
    options = parser.parse_args()
    frames, built, world = measure(options.travellers, options.hours)
    print(f"{'side':>16}{'mean ms':>10}{'ratio':>8}{'median ms':>11}{'worst ms':>10}")
    for name, each in frames.items():
        ratio = each.mean() / frames["alone"].mean()
        figures = f"{each.mean() * 1e3:10.4f}{ratio:8.2f}{np.median(each) * 1e3:11.4f}"
        print(f"{name:>16}{figures}{each.max() * 1e3:10.2f}")
    began = time.thread_time()
    world.clock.skip_to(world.clock.time)
    print(f"Built in {built:.1f} s. Skipping a whole day takes {time.thread_time() - began:.2f} s.")


if __name__ == "__main__":
    main()
