"""A map with every entity type, modifier and death restores exactly from any frame."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import overworld as ow
from overworld.formats.entitydata import vocabulary
from overworld.formats.entitydata.modifiers import MODIFIERS

from support.entitydata_lines import line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

FRAMES = 700
NAMES = [*MODIFIERS, "ShwKEY", "TOG", "TOD", "debug"]


def menagerie():
    lines = {}
    deaths = itertools.cycle(vocabulary.DEATH_TYPES)
    kinds = ["Enemy", "NPC", "Enemy", "SemiNPC", "Enemy", "Object"]
    for n, name in enumerate(NAMES * 2):
        fields = {0: kinds[n % 6], 1: "Switch", 2: "Wander", 3: "ChasePlayer", 4: "Talk"}
        fields |= {5: next(deaths), 6: n % 10 * 4 - 18, 8: n // 10 * 4 - 6, 13: 3, 16: 40}
        fields |= {37: 50 if n % 5 == 0 else -1, 178: 0 if n % 11 == 9 else -1, 179: "-1,2"}
        fields |= {189: n, 190: n, 191: n % 3}
        arrays = {"battle": [n], "vectors": [(n, -1, 0)] * 5, "dialogues": [(-1, n, 0)]}
        lines[f"{name} {n}"] = line(fields, data=[1, -1], **arrays)
    return lines


def play(world):
    """One frame of a rough player, whose whims depend on the frame alone."""
    whim, frame = random.Random(world.frame), world.frame
    cast = [entity for entity in world if entity.exists and entity.type != "item"]
    someone = whim.choice(cast)
    if world.battle and frame % 4 == 0:
        world.end_battle(whim.choice(["won", "won", "fled", "enemy_fled"]), money=3)
    elif frame % 12 == 11:
        living = (entity for entity in cast if "dead" not in entity.states)
        world.kill(next(living, someone))
    elif frame % 3 == 0:
        world.hit(someone, whim.choice(["strike", "dash", "freeze", "boomerang"]))
    elif frame % 19 == 0:
        world.player.pos = someone.pos[0] + 1, someone.pos[1]
    elif frame % 97 == 0:
        world.tattle(someone)
    elif frame % 41 == 0:
        world.player.set_state(whim.choice(["shielded", "digging"]), seconds=0.2)
    world.paused, world.cutscene = frame % 100 > 94, frame % 130 > 124
    world.inside = "0" if frame % 200 > 185 else ""
    events = world.step(move=(whim.uniform(-1, 1), whim.uniform(-1, 1)), interact=frame % 4 == 0)
    return events, [
        (e.name, e.states, e.anim, e.emote, e.hover, e.active) for e in cast if e.exists
    ]


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = write_map(tmp_path_factory.mktemp("menagerie"), menagerie())
    world, frames = ow.load(path, seed=3), []
    for _ in range(FRAMES):
        frames.append((world.snapshot(), play(world), world.state_hash()))
    return ow.load(path, seed=3), frames


def test_the_run_has_everything_in_it(recording):
    _, frames = recording
    events = [event for _, (told, _), _ in frames for event in told]
    died = {event.entity for event in events if event.kind == "died"}
    deaths = {text.split("}")[5] for name, text in menagerie().items() if name in died}
    assert deaths == set(vocabulary.DEATH_TYPES)
    assert {event.kind for event in events} >= {"battle_ended", "spawned", "emoted", "said"}
    states = {event.state for event in events if event.kind == "state_changed"}
    assert states >= {"dizzy", "frozen", "hidden", "tattling", "shielded", "invulnerable"}


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, FRAMES - 1))
def test_it_goes_on_the_same_from_any_frame(recording, cut):
    world, frames = recording
    world.restore(frames[cut][0])
    for _, seen, state_hash in frames[cut : cut + 70]:
        assert play(world) == seen
        assert world.state_hash() == state_hash
