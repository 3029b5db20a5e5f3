"""A tour of the mechanisms in a real file, and saves made on the way."""

import random

import pytest

import overworld as ow

from support import real_file, run

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


def visit(name):
    return lambda world: setattr(world.player, "pos", world[f"Sample{name}"].pos)


def strike(name):
    def act(world):
        x, y = world[f"Sample{name}"].pos
        world.player.pos = (x - 2, y)
        world.hit(f"Sample{name}")

    return act


def wait(world):
    """Let what was set off go on."""


def is_on(name):
    return lambda world: world[f"Sample{name}"].on


PRESS = "press"
TOUR = [
    (lambda world: world.remove("SampleBeemerang"), 1, lambda w: not w["SampleANDGate"].on),
    (visit("PressurePlate"), 50, lambda w: w["SampleANDGate"].on),
    (wait, 1, lambda w: w["SampleRotatingPlatform"].yaw == pytest.approx(45, abs=3)),
    (visit("CameraChange"), 3, lambda w: w.memory["map:camera"]["pitch"] == 15),
    (visit("SetPlayerRespawn"), 3, lambda w: (w.player.home, w.player.home_z) == ((0, -12), 0.5)),
    (visit("DoorSameMap"), 40, lambda w: (w.inside, w.player.pos) == ("0", (12, -14.5))),
    (visit("DoorSameMap"), 40, lambda w: (w.inside, w.player.pos) == ("", (12, -9.5))),
    (visit("EventTrigger"), 80, lambda w: w.flags["21"] and w["SampleANDBlock"].z == -6),
    (visit("DialogueTrigger"), 5, lambda w: w.dialogue.text == "[line 0]"),
    (PRESS, 3, lambda w: w.dialogue is None),
    (strike("SavePoint"), 5, lambda w: w.dialogue.choices == ("Yes", "No")),
    (lambda world: world.choose(0), 2, lambda w: w.dialogue is None),
    (visit("JumpSpring"), 34, lambda w: w.player.z == pytest.approx(22.5**2 / 80, abs=0.05)),
    (strike("Switch"), 50, lambda w: w["SamplePathPlatform"].z == pytest.approx(1, abs=0.03)),
    (visit("MusicRange"), 25, lambda w: w.memory["map:music"]["music"] == "7"),
    (visit("TempPlatform"), 30, is_on("TempPlatform")),
    (wait, 140, lambda w: w.player.pos == (0, -12)),
    (visit("ResetCamera"), 3, lambda w: w.memory["map:camera"] == {}),
    (strike("StencilSwitch"), 20, lambda w: "on_ice" in w.player.states),
    (visit("TriggerSwitch"), 3, is_on("TriggerSwitch")),
    (strike("ScrewSwitch"), 1, is_on("WindPusher")),
    (wait, 3, lambda w: not w["SampleWindPusher"].on),
    (lambda world: setattr(world["SampleWindPusher"], "on", True), 1, is_on("WindPusher")),
    (visit("WindPusher"), 30, lambda w: w.player.pos == pytest.approx((48, -48.75), abs=0.06)),
    (strike("WaterSwitch"), 120, lambda w: w.water_level == 1.5 and w.flags["25"]),
    (visit("BattleMapChange"), 3, lambda w: w.memory["map:arena"] == "2"),
    (visit("DoorOtherMap"), 100, lambda w: "Elder" in w and w.player.pos == (22, 0)),
]
FRAMES = [act if frame == 0 else wait for act, frames, _ in TOUR for frame in range(frames)]


def load():
    return ow.load(real_file("entitydata/clean/1.bytes"), seed=3)


def play(world, act):
    if act is not PRESS:
        act(world)
    return world.step(interact=act is PRESS)


def test_each_mechanism_of_the_samples_can_be_set_off():
    world = load()
    for stop, (act, frames, has_worked) in enumerate(TOUR):
        play(world, act)
        run(world, frames - 1)
        assert has_worked(world), f"stop {stop} of the tour"


def test_a_save_from_any_frame_of_the_tour_goes_on_alike():
    world, history, saves = load(), [], {}
    chosen = set(random.Random(5).sample(range(len(FRAMES)), 25))
    for frame, act in enumerate(FRAMES):
        is_mid_jump = 3 < world.player.z < 3.3
        if frame in chosen or is_mid_jump or (world.dialogue and frame % 3 == 0):
            saves[frame] = world.snapshot()
        history.append((play(world, act), world.state_hash()))
    assert len(saves) > len(chosen)
    for start, save in saves.items():
        world = load()
        world.restore(save)
        stretch = range(start, min(start + 160, len(FRAMES)))
        assert [play(world, FRAMES[frame]) for frame in stretch] == [history[f][0] for f in stretch]
        assert world.state_hash() == history[stretch[-1]][1]


IDLE = """pressure_plate door logic_gate sliding_block switch ice_switch water_switch crank trigger
switch_zone camera_zone music_zone checkpoint battle_zone save_point spring wind platform entrance
unstable_platform"""


@pytest.mark.parametrize("name", IDLE.split())
def test_a_mechanism_that_is_left_alone_runs_no_code(name, monkeypatch):
    world = ow.World(size=(40, 40), player={"at": (2, 2)})
    it, calls = world.spawn("it", type=name, at=(20, 20)), []
    world.player.pos = (20, 20)
    run(world, 30)
    world.player.pos = (2, 2)
    run(world, 10)
    for hook in ("timer", "timer_due", "plan", "rewire"):
        kind = type(it.definition)
        monkeypatch.setattr(kind, hook, lambda *given: calls.append(given), raising=False)
    run(world, 120)
    assert calls == []
