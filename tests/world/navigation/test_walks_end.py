"""On random maps, every walk and script ends, and arrives if idlers alone were in the way."""

import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import overworld as ow

pytestmark = pytest.mark.filterwarnings("ignore:.*does not fit there")

SIDE = 14
LONGEST = 150 * 60
RADII, SPEEDS = (0.2, 0.35, 0.45), (1, 3, 6)
OBSTACLES = (
    {"type": "npc", "pinned": True},
    {"type": "npc", "radius": 0.7},
    {"type": "npc", "behavior": "wander"},
    {"type": "rock"},
    {"type": "door"},
    {"type": "door", "automatic": True},
)


def ground(chance, walls):
    """Rows in which the floor is all joined up, and its tiles in random order."""
    floor, edge = {(SIDE // 2, SIDE // 2)}, [(SIDE // 2, SIDE // 2)]
    closed = {(x, y) for x in range(SIDE) for y in range(SIDE) if chance.random() < walls}
    for x, y in edge:
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            is_open = tile not in closed or len(floor) < 60
            if (
                tile not in floor
                and 0 <= min(tile) <= max(tile) < SIDE
                and is_open
                and (tile not in closed or chance.random() < 0.3 or len(edge) < 8)
            ):
                floor.add(tile)
                edge.append(tile)
    rows = ["".join(".#"[(x, y) not in floor] for x in range(SIDE)) for y in range(SIDE)]
    spots = [(x + 0.5, y + 0.5) for x, y in sorted(floor)]
    chance.shuffle(spots)
    return "\n".join([*rows, "#" * SIDE, "." * SIDE]), spots


def body(chance, at):
    return {"type": "npc", "at": at, "radius": chance.choice(RADII), "speed": chance.choice(SPEEDS)}


def scene(seed, walls, walkers, idlers, obstacles):
    """The first walker is moved by a script. The player is out of the way, or an obstacle."""
    chance = random.Random(seed)
    rows, spots = ground(chance, walls)
    share = min(len(spots) / (2 * walkers + idlers + obstacles + 1) / 2, 1)
    goals = {f"w{n}": spots.pop() for n in range(max(int(walkers * share), 1))}
    entities = [{"name": name, **body(chance, spots.pop())} for name in goals]
    entities += [body(chance, spots.pop()) for _ in range(int(idlers * share))]
    entities += [
        {**chance.choice(OBSTACLES), "at": spots.pop()} for _ in range(int(obstacles * share))
    ]
    world = ow.World(
        map=rows,
        player={"at": spots.pop() if obstacles else (0.5, SIDE + 1.5)},
        entities=entities,
        scripts={"go": [{"move": goals["w0"], "who": "w0"}]},
    )
    for name in list(goals)[1:]:
        world[name].run([ow.MoveTo(goals[name]), ow.Wait()])
    world.run_script("go")
    return world, goals


def walk_out(world, goals):
    """Returns how near each came to its goal."""
    nearest = dict.fromkeys(goals, float(SIDE))
    while world.frame < LONGEST:
        for _ in range(5):
            world.step()
        for name, goal in goals.items():
            nearest[name] = min(nearest[name], world[name].distance_to(goal))
        if not any("plan: MoveTo" in world.explain(name) for name in goals) and not world.cutscene:
            return nearest
    raise AssertionError("\n".join(world.explain(name) for name in goals))


SEEDS, WALLS = st.integers(0, 10**6), st.sampled_from((0.1, 0.25, 0.4))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(SEEDS, WALLS, st.integers(1, 12), st.integers(0, 12), st.integers(1, 10))
@example(825, 0.4, 12, 4, 5)
@example(1050, 0.4, 7, 7, 6)
@example(1299, 0.25, 12, 2, 6)
def test_every_walk_ends(seed, walls, walkers, idlers, obstacles):
    world, goals = scene(seed, walls, walkers, idlers, obstacles)
    for name, distance in walk_out(world, goals).items():
        assert distance < 1.5 or "failed, as" in world.explain(name)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(SEEDS, WALLS, st.integers(1, 4), st.integers(0, 25))
@example(911, 0.25, 4, 22)
@example(1291, 0.4, 4, 18)
def test_a_walk_arrives_if_only_idlers_are_in_the_way(seed, walls, walkers, idlers):
    world, goals = scene(seed, walls, walkers, idlers, 0)
    for name, distance in walk_out(world, goals).items():
        assert distance < 1.0
        assert "failed, as" not in world.explain(name)
