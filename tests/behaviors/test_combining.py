"""Behaviors in combination, in other units, and across saves."""

import random
import re
import tomllib

import pytest
from pytest import approx

import overworld as ow
from overworld.core.entity import BEHAVIORS
from overworld.formats.entitydata import vocabulary

from support import ROOT, of_kind, run, run_until
from support.behavior_scenes import HOME, beside, changes, scene, trace


def facing(way, seconds, **more):
    return {"do": {"type": "face", "toward": way}, "seconds": seconds, **more}


def patrol(*route, **options):
    return {"type": "patrol", "route": route, **options}


def test_a_burrowing_patroller_and_a_disguised_wanderer():
    mole_world, mole = scene(patrol(beside(5), burrows=True))
    bush_world, bush = scene({"type": "wander", "disguised": True})
    run(mole_world, 300)
    run(bush_world, 300)
    assert (mole.states, mole.pos) == ({"digging"}, approx(beside(5), abs=0.1))
    assert (bush.states, bush.pos != HOME) == ({"disguised"}, True)


def test_it_does_not_surface_between_two_burrowing_behaviors():
    world, it = scene("WanderUnderground", near={"type": "chase", "burrows": True}, near_range=5)
    run(world, 5)
    world.player.pos = beside(3)
    assert not of_kind(run(world, 10), "state_changed")
    assert it.control == "near"


@pytest.mark.parametrize(("loop", "turns"), [(True, [31, 91, 121]), (False, [31])])
def test_a_sequence_runs_each_step_for_its_time(loop, turns):
    steps = [facing("up", 0.5), facing("left", 1)]
    world, it = scene({"type": "sequence", "steps": steps, "loop": loop})
    assert changes(trace(world, 170, lambda: it.direction)) == turns


def test_an_untimed_step_runs_until_it_has_finished():
    there = patrol(beside(2), beside(2, 2), burrows=True)
    inner = {"type": "sequence", "steps": [{"do": there}, facing("up", 0.5)]}
    world, it = scene({"type": "sequence", "steps": [{"do": inner}, {"do": patrol(HOME)}]})
    for _ in range(2):
        run_until(world, lambda: "digging" in it.states, 100)
        run_until(world, lambda: "digging" not in it.states, 100)
        assert (it.pos, it.direction) == (approx(beside(2, 2), abs=0.1), "up")
        run_until(world, lambda: it.distance_to(HOME) <= 0.1, 100)


def test_a_choice_follows_its_weights():
    options = [facing("up", "1f", weight=3), facing("left", "1f"), facing("down", 1, weight=0)]
    world, it = scene({"type": "choice", "options": options})
    ways = trace(world, 2000, lambda: it.direction)
    assert set(ways) == {"up", "left"}
    assert ways.count("up") / len(ways) == approx(0.75, abs=0.04)


@pytest.mark.parametrize(
    ("behavior", "message"),
    [
        ({"type": "sequence", "steps": []}, "no steps"),
        ({"type": "choice", "options": [{"do": "wander", "weight": 0}]}, "nothing to choose"),
        ({"type": "sequence", "steps": ["wandr"]}, "Did you mean 'wander'"),
        ({"type": "attack", "leap": 1, "swing": 0}, "a leap takes time"),
    ],
)
def test_a_senseless_behavior_is_refused(behavior, message):
    with pytest.raises(ow.OverworldError, match=message):
        scene(behavior)


def zoo(scale=1, y_up=False):
    """Every name in each slot, and some combinations, along the player's way."""

    def at(x, y):
        return x * scale, (20 - y if y_up else y) * scale

    def written(name, x):
        is_path = name in ("SetPath", "SetPathJump", "StealthAI")
        return {"type": name, "route": [at(x, 4), at(x, 8)]} if is_path else name

    timed = [{"do": name, "seconds": [0.3, 1]} for name in ("shoot", "charge", "AlwaysWander")]
    mixes = [{"type": "choice", "options": timed}, {"type": "sequence", "steps": timed}]
    entities = []
    for n, name in enumerate([*vocabulary.BEHAVIORS, "WanderAndWarp", *mixes]):
        x = 2.5 + n
        body = {"type": "enemy", "near_range": 4.25 * scale, "solid": False}
        behavior = written(name, x)
        entities.append({**body, "name": f"a{n}", "at": at(x, 7), "behavior": behavior})
        entities[-1]["near"] = "ChasePlayer" if "Disguise" in str(name) else None
        entities.append({**body, "name": f"b{n}", "at": at(x, 13), "near": behavior})
    level = {"size": (48 * scale, 20 * scale), "tile_size": scale, "y_up": y_up}
    return ow.World(**level, player={"at": at(1.5, 10)}, entities=entities, seed=3)


def test_a_level_with_all_of_them_restores_exactly_from_any_frame():
    world, copy = zoo(), zoo()
    rng = random.Random(5)
    kinds = set()
    while world.frame < 600:
        copy.restore(world.snapshot())
        frames = rng.randint(1, 45)
        events = run(world, frames, move=(0.9, 0))
        assert run(copy, frames, move=(0.9, 0)) == events
        assert copy.state_hash() == world.state_hash()
        kinds |= {event.kind for event in events}
    assert {"attacked", "projectile_ended", "struck", "state_changed"} <= kinds


def test_they_do_the_same_in_pixels_with_y_up():
    tiles, pixels = zoo(), zoo(32, y_up=True)
    for world in (tiles, pixels):
        run(world, 560, move=(0.9, 0))
    expected = {e.name: approx((e.pos[0] * 32, (20 - e.pos[1]) * 32), abs=0.5) for e in tiles}
    assert {e.name: e.pos for e in pixels} == expected


def test_the_manual_names_every_built_in_behavior():
    manual = set(re.findall(r"`(\w+)", (ROOT / "docs" / "behaviors.md").read_text("utf-8")))
    for name, cls in BEHAVIORS.types.items():
        if cls.__module__.startswith("overworld."):
            assert name in manual


def test_the_manuals_native_spellings_are_the_presets():
    text = (ROOT / "docs" / "coverage.md").read_text("utf-8")
    text = text.split("## Behaviors")[1].split("\n## ")[0]
    rows = dict(re.findall(r"^\| `([A-Z]\w+)` \| `(.+?)` \|", text, re.MULTILINE))
    assert tuple(rows) == vocabulary.BEHAVIORS
    for name, native in rows.items():
        table = tomllib.loads(f"it = {native}")["it"] if "{" in native else native
        preset = "WanderAndWarp" if name == "Wander" else name.upper()
        assert scene(table)[1].definition.behavior == scene(preset)[1].definition.behavior


def test_a_bubble_lasts_as_long_as_its_part():
    parts = [{"type": "stand", "shows_emote": "?"}, {"type": "stand"}]
    options = [{"when": "puzzled", "do": parts[0]}, {"do": parts[1]}]
    world = ow.World(size=(5, 5))
    npc = world.spawn(type="npc", at=(3.5, 3.5), behavior={"type": "first", "options": options})
    for is_puzzled in (True, False):
        world.flags["puzzled"] = is_puzzled
        run(world, 3)
        assert npc.emote == ("?" if is_puzzled else None)
