"""Scenes of walkers who get in one another's way, and the measures of how well they walk."""

import math
from typing import NamedTuple

import numpy as np

RADIUS, SPEED, FRAME_RATE = 0.35, 3.0, 60
ARRIVED = 0.2
LONGEST = 240 * FRAME_RATE


class Scene(NamedTuple):
    starts: list
    goals: list
    rows: list | None = None
    """The map. With none, the ground is open."""


def block(left, top, columns, lines, spacing=1.0):
    return [(left + x * spacing, top + y * spacing) for y in range(lines) for x in range(columns)]


def shifted(points, dx, dy):
    return [(x + dx, y + dy) for x, y in points]


def pair():
    return Scene([(-8.0, 0.0), (8.0, 0.0)], [(8.0, 0.0), (-8.0, 0.0)])


def circle(count):
    radius = max(8.0, count * 0.25)
    angles = [math.tau * number / count for number in range(count)]
    starts = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return Scene(starts, [(-x, -y) for x, y in starts])


def blocks_head_on():
    west, east = block(-16, -3.75, 6, 6, 1.5), block(8.5, -3.75, 6, 6, 1.5)
    return Scene(west + east, shifted(west, 24.5, 0) + shifted(east, -24.5, 0))


def blocks_crossing():
    west, north = block(-16, -3.75, 6, 6, 1.5), block(-3.75, -16, 6, 6, 1.5)
    return Scene(west + north, shifted(west, 24.5, 0) + shifted(north, 0, 24.5))


def circles(count):
    """Circles of 100, side by side."""
    one, side = circle(100), math.isqrt(count // 100)
    places = block(0, 0, side, side, 60)
    return Scene(*([p for at in places for p in shifted(points, *at)] for points in one[:2]))


def two_rooms(side, length, width):
    """Square rooms, joined at their middles by a passage."""
    first = (side - width) // 2
    rows = [
        "#" + "." * side + ("." if 0 <= line - first < width else "#") * length + "." * side + "#"
        for line in range(side)
    ]
    return ["#" * len(rows[0]), *rows, "#" * len(rows[0])]


def doorway():
    starts = block(6.5, 2.25, 10, 20, 1.5)
    return Scene(starts, shifted(starts, 38, 0), two_rooms(31, 1, 1))


def corridor(width):
    west, east = block(3.5, 4.5, 5, 10, 1.5), block(44.5, 4.5, 5, 10, 1.5)
    return Scene(west + east, east + west, two_rooms(21, 10, width))


OPEN = {
    "head-on pair": pair(),
    "circle of 12": circle(12),
    "circle of 100": circle(100),
    "blocks head on": blocks_head_on(),
    "blocks crossing": blocks_crossing(),
}
NARROW = {"doorway": doorway(), "corridor 1": corridor(1), "corridor 2": corridor(2)}


class Measures(NamedTuple):
    arrived: int
    mean_seconds: float
    last_seconds: float
    overlap: float
    """The share of walking time spent overlapping by over a tenth of the two radii."""
    swerves: float
    """To a walker and second: changes of velocity, within a frame, of over a third of its speed."""
    reversals: float
    """Likewise: changes of direction by over 90 degrees, from one step that moved to the next."""


def walk(side, scene):
    """The places of all walkers on each frame until they have arrived, and when each did."""
    goals, trail = np.array(scene.goals), [side.places()]
    arrivals = np.full(len(goals), LONGEST)
    while len(trail) < LONGEST and (arrivals == LONGEST).any():
        side.step()
        trail.append(side.places())
        is_there = np.hypot(*(trail[-1] - goals).T) <= ARRIVED
        arrivals[is_there & (arrivals == LONGEST)] = len(trail) - 1
    return np.array(trail), arrivals


def measure(trail, arrivals):
    """A walker counts from its second frame, when it is under way, until it arrives."""
    is_walking = np.arange(len(trail))[2:, None] <= arrivals
    velocities = np.diff(trail, axis=0) * FRAME_RATE
    swerves = np.linalg.norm(np.diff(velocities, axis=0), axis=2) > SPEED / 3
    overlaps, reversals, heading = [], [], velocities[0].copy()
    for places, velocity in zip(trail[2:], velocities[1:], strict=True):
        gaps = np.hypot(*(places[:, None] - places).T) + np.eye(len(places))
        overlaps.append(gaps.min(axis=0) < 0.9 * 2 * RADIUS)
        reversals.append((velocity * heading).sum(axis=1) < -1e-9)
        moved = np.abs(velocity).max(axis=1) > 1e-6
        heading[moved] = velocity[moved]
    overlap, swerving, reversing = (
        (np.array(flags) & is_walking).sum() / is_walking.sum()
        for flags in (overlaps, swerves, reversals)
    )
    seconds = arrivals.mean() / FRAME_RATE, arrivals.max() / FRAME_RATE
    arrived = int((arrivals < LONGEST).sum())
    return Measures(arrived, *seconds, overlap, swerving * FRAME_RATE, reversing * FRAME_RATE)
