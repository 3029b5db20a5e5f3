"""How often three guards find a player who broke sight and stopped nearby: a sweep against the
plain search, with the same `forget`."""

import argparse
import random

import overworld as ow
from overworld.autopilot import walk_to

ROOMS, ROOM = 7, 5
SIDE = ROOMS * ROOM + 1
RUNNING = 8


def floor_plan():
    """49 rooms, each with a doorway to every neighbor. The doorways are out of line."""
    rng = random.Random(0)
    rows = [["#" if not (x % ROOM and y % ROOM) else "." for x in range(SIDE)] for y in range(SIDE)]
    for wall in range(ROOM, SIDE - 1, ROOM):
        for start in range(0, SIDE - 1, ROOM):
            rows[wall][start + rng.randint(1, ROOM - 1)] = "."
            rows[start + rng.randint(1, ROOM - 1)][wall] = "."
    return "\n".join(map("".join, rows))


def scene(seed, search, forget, nearby):
    """The guards are along one wall of the middle room, and the player has just been seen."""
    rng, corner = random.Random(seed), ROOMS // 2 * ROOM
    mind = {"sight": 7, "forget": forget, "search": search, "call_range": 12}
    guards = [
        {"type": "enemy", "at": (corner + 1.5, corner + 1.5 + n), "facing": "right", "mind": mind}
        for n in range(3)
    ]
    start = corner + ROOM - 0.5, corner + rng.uniform(1.5, ROOM - 0.5)
    world = ow.World(
        map=floor_plan(), player={"at": start, "speed": RUNNING}, entities=guards, seed=seed
    )
    while True:
        goal = rng.randrange(SIDE) + 0.5, rng.randrange(SIDE) + 0.5
        route = world.find_path(start, goal)
        is_elsewhere = max(abs(part - SIDE / 2) for part in goal) > ROOM / 2
        if route.found and is_elsewhere and nearby[0] <= route.length <= nearby[1]:
            return world, goal


def is_found(seed, search, forget, nearby):
    """None if the player never broke sight."""
    world, goal = scene(seed, search, forget, nearby)
    for turn in walk_to(world, goal):
        turn.play(world)
    if any(guard.alert in ("found", "battle") for guard in world.entities):
        for _ in range(30):
            world.step()
    if any(guard.alert != "search" for guard in world.entities):
        return None
    while any(guard.alert == "search" for guard in world.entities):
        if any(event.kind == "alert_changed" and event.new == "found" for event in world.step()):
            return True
    return False


def shares(seeds, forget, nearby):
    """Over the first so many seeds in which the player broke sight under both searches."""
    results, seed = [], 0
    while len(results) < seeds:
        pair = [is_found(seed, search, forget, nearby) for search in ("spot", "sweep")]
        results += [pair] * (None not in pair)
        seed += 1
    return [sum(column) / seeds for column in zip(*results, strict=True)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--forget", type=float, default=10)
    walk = "the least and the most that the player runs from where it is seen, in tiles"
    parser.add_argument("--nearby", type=float, nargs=2, default=(10, 18), help=walk)
    options = parser.parse_args()
    plain, sweep = shares(options.seeds, options.forget, options.nearby)
    print(f"plain {plain:.0%}   sweep {sweep:.0%}   ratio {sweep / (plain or 1):.1f}")
