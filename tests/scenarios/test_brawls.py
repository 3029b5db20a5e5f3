"""Random brawls, in which some things must hold whatever happens."""

import os
import random

import pytest

import overworld as ow
from overworld.minds.mind import GoalAction

from support import run

SIDE = 24
SEEDS = range(250 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 6)


def brawl(seed):
    dice = random.Random(seed)
    tiles = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    dice.shuffle(tiles)
    walls = [(*tiles.pop(), 1, 1) for _ in range(50)]
    spots = ((x + 0.5, y + 0.5) for x, y in tiles)
    entities = [{"type": "door", "at": next(spots), "automatic": True} for _ in range(3)]
    for number in range(10):
        mind = {
            "sight": dice.choice([5, 12]),
            "hearing": dice.choice([0, 8]),
            "smell": dice.choice([0, 3]),
            "leash": dice.choice([None, 4, 9]),
            "soft_leash": dice.choice([None, None, 7]),
            "reengage_range": 2,
            "call_range": dice.choice([0, 9]),
            "look_back_time": dice.choice([0, 2]),
            "attack_cost": dice.choice([30, 100]),
            "attacks": [{"band": dice.choice(["near", "near", "far"])}],
            "caution_action": dice.choice(GoalAction.__args__),
            "found_action": dice.choice(["run", dice.choice(GoalAction.__args__)]),
            "hostile_to": ["player", "wolves" if number % 3 else "enemies"],
        }
        team = "enemies" if number % 3 else "wolves"
        entities.append({"type": "enemy", "at": next(spots), "team": team, "mind": mind})
    player = {"at": next(spots)}
    return ow.World(size=(SIDE, SIDE), walls=walls, entities=entities, player=player, seed=seed)


def fighters(world):
    return [one for one in world.entities if one.type == "enemy" and one.exists]


def meddle(world):
    """One frame, with a blow or a death now and then. It depends on the frame number alone."""
    dice, guards = random.Random(world.frame // 20), fighters(world)
    stick, victim, chance = (
        (dice.uniform(-1, 1), dice.uniform(-1, 1)),
        dice.choice(guards),
        dice.random(),
    )
    if world.frame % 20 == 0:
        if chance < 0.05:
            world.kill(victim)
        elif chance < 0.15:
            victim.set_state("dizzy", seconds=0.7)
        elif chance < 0.4:
            world.hit(victim)
    return world.step(stick)


@pytest.mark.parametrize("seed", SEEDS)
def test_leashes_hold_saves_are_exact_and_all_go_home_afterwards(seed):
    world, twin, dice = brawl(seed), brawl(seed), random.Random(seed)
    for _ in range(900):
        if dice.random() < 0.02:
            assert twin.state_hash() == world.state_hash()
            twin.restore(world.snapshot())
        assert meddle(world) == meddle(twin)
        for guard in fighters(world):
            leash = guard.definition.mind.leash
            assert leash is None or guard.distance_to(guard.home) <= leash + 1e-9
    for one in (world.player, *fighters(world)):
        if one.definition.team != "enemies":
            world.kill(one)
    run(world, 1500)
    for guard in fighters(world):
        assert guard.alert == "idle", world.explain(guard)
        assert guard.distance_to(guard.home) < 2, world.explain(guard)
