"""Every way to die: how long it takes, what is shown, and what is left."""

import pytest

import overworld as ow

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

BODY, NOTHING = True, False
# Each effect with the frame on which it starts, the frames in all, and what is left.
DEATHS = {
    "None": ({}, 0, BODY),
    "SpinSmoke": ({"spin": 0, "topple": 45, "smoke": 63}, 63, NOTHING),
    "Smoke": ({"smoke": 0}, 0, NOTHING),
    "Shrink": ({"shrink": 0, "smoke": 81}, 81, NOTHING),
    "PlayerDeath": ({"slowing_spin": 0, "collapse": 18}, 18, BODY),
    "SpinNoSmoke": ({"spin": 0, "topple": 45}, 63, NOTHING),
    "SpinKO": ({"spin": 0, "collapse": 45}, 45, BODY),
    "KO": ({"collapse": 0}, 0, BODY),
    "SpinSmokeNoSprite": ({"blink_out": 0}, 0, NOTHING),
    "ShrinkNoSmoke": ({"shrink": 0}, 81, NOTHING),
    "NinjaLog": ({"smoke": 0, "leaves": 0}, 0, NOTHING),
    "Sink": ({"sink": 0}, 91, NOTHING),
    "ExplodeAnim": ({"explosion": 0, "screen_shake": 0}, 0, NOTHING),
    "DropSprites": ({"fall_apart": 0}, 60, NOTHING),
}


def victim(folder, death):
    text = line({0: "Enemy", 5: death, 6: 5, 190: 3}, vectors=[(9, -2, 0)])
    world = ow.load(write_map(folder, {"it": text}))
    run(world, 5)
    return world, world["it"]


def drops(world):
    return [entity.definition.gives.item for entity in world if entity.type == "item"]


@covers("death", *DEATHS)
@pytest.mark.parametrize("death", DEATHS)
def test_a_death_takes_its_time_and_leaves_what_it_should(tmp_path, death):
    effects, frames, leaves_body = DEATHS[death]
    world, it = victim(tmp_path, death)
    world.kill(it)
    assert world.flags["regional:3"]
    events = run(world, frames)
    if frames:
        assert ("dead" in it.states, it.on, it.solid, drops(world)) == (True, True, False, [])
        assert it.anim == max((start, name) for name, start in effects.items() if start < frames)[1]
    events += run(world, 1)
    # The first effect starts between two frames, and each later one as a frame begins.
    shown = {e.effect: max(e.frame - 6, 0) for e in of_kind(events, "effect_started")}
    assert shown == effects
    assert it.exists == leaves_body
    assert drops(world) == ([] if death == "PlayerDeath" else ["key_item:9"])
    assert len(of_kind(events, "died")) == 1


def test_sinking_goes_ten_down(tmp_path):
    world, it = victim(tmp_path, "Sink")
    world.kill(it)
    for frame in range(1, 92):
        world.step()
        assert it.z == pytest.approx(-10 * frame / 91)


def test_a_death_waits_out_a_pause_and_plays_off_camera(tmp_path):
    world, it = victim(tmp_path, "DropSprites")
    world.kill(it)
    world.camera, world.paused = (500, 0), True
    run(world, 100)
    assert it.exists
    world.paused = False
    run(world, 61)
    assert not it.exists


def test_a_body_neither_fights_nor_dies_again_and_can_be_revived():
    world = ow.World(player={"at": (0, 0)})
    it = world.spawn("it", type="enemy", at=(0.7, 0), battle=["slime"], death="ko")
    world.kill(it)
    world.kill(it)
    assert not world.hit(it)
    assert len(of_kind(run(world, 60), "died")) == 1
    assert world.battle is None
    world.revive("it")
    assert (it.states, it.solid, it.on, it.anim) == (frozenset(), True, False, None)


def test_a_death_of_ones_own():
    world = ow.World(player={"at": (0, 0)})
    death = {"type": "custom", "effects": [{"name": "melt", "seconds": 0.5}], "leaves_body": True}
    it = world.spawn(type="npc", at=(3, 0), death=death)
    world.kill(it)
    run(world, 60)
    assert (it.exists, it.anim, it.control) == (True, "melt", "dying")
