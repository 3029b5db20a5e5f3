"""The steps of scripts."""

import re

import pytest

import overworld as ow

from support import ROOT, of_kind, run, run_until
from support.conversations import PRESS, converse, press

CAST = [
    {"name": "ann", "type": "npc", "at": (2.5, 2.5)},
    {"name": "bob", "type": "npc", "at": (8.5, 2.5)},
    {"name": "crate", "type": "prop", "at": (5.5, 5.5)},
    {"name": "gate", "type": "door", "at": (10.5, 6.5), "open_when": {"on": "crate"}},
]


def stage(*steps, owner="ann", **level):
    level = {"size": (12, 8), "player": {"at": (0.5, 0.5)}, "entities": CAST, **level}
    world = ow.World(scripts={"scene": steps}, kinds={"rat": {"type": "enemy"}}, **level)
    world.run_script("scene", owner)
    return world


def test_giving_and_taking_stop_at_the_limits():
    world = stage(
        {"give": "key"},
        {"give": "money", "count": 2000},
        {"take": "money", "count": 9},
        {"take": "key", "count": 5, "when": {"has": "money", "count": 990}},
    )
    assert dict(world.inventory) == {"money": 990}


@pytest.mark.parametrize(("flags", "text"), [([], "C"), (["b"], "B"), (["a", "b"], "A")])
def test_flags_choose_one_line(flags, text):
    lines = [{"when": "a", "do": [{"clear": "a"}, "A"]}, {"when": "b", "say": "B"}, "C"]
    world = stage({"first": lines}, flags=flags)
    assert [event.text for event in of_kind(press(world) + press(world), "said")] == [text]


def test_the_longest_choice_of_lines_can_be_saved():
    world = stage("Wait", {"first": [{"when": str(n), "say": str(n)} for n in range(64)]})
    world.flags["63"] = True
    world.restore(world.snapshot())
    press(world)
    assert world.dialogue.text == "63"


def test_a_move_is_waited_for():
    world = stage({"move": (2.5, 6.5), "speed": 4}, {"set": "there"})
    run_until(world, lambda: world.flags["there"])
    assert world["ann"].distance_to((2.5, 6.5)) < 0.101
    assert world.frame == pytest.approx(60, abs=4)


def test_several_move_at_once():
    world = stage(
        {"move": "ann", "who": "player", "meanwhile": True},
        {"move": (5.5, 7.5), "who": "crate", "meanwhile": True},
        {"move": (8.5, 0.5), "who": "bob", "meanwhile": True},
        {"set": "begun"},
    )
    assert world.flags["begun"]
    run(world, 60)
    assert world.player.distance_to(world["ann"]) <= 0.35 + 0.35 + 0.101
    assert world["bob"].distance_to((8.5, 0.5)) < 0.101
    assert (world["crate"].pos, world.player.states) == ((5.5, 7.5), set())


def test_a_move_with_no_way_does_not_hang_the_script():
    world = stage({"move": (8.5, 0.5)}, {"set": "over"}, walls=[(4, 0, 1, 8)])
    run_until(world, lambda: world.flags["over"], limit=600)
    assert world["ann"].pos[0] < 4


def test_without_an_owner_the_player_acts():
    assert stage({"face": "left"}, owner=None).player.direction == "left"


@pytest.mark.parametrize(
    ("toward", "way"), [("Up", "up"), (180, "left"), ("bob", "right"), ((2.5, 0), "up")]
)
def test_facing(toward, way):
    assert stage({"face": toward})["ann"].direction == way


def test_an_emote_lasts_its_time():
    world = stage({"emote": "!", "seconds": "10f"}, {"emote": "?", "who": "bob", "seconds": False})
    assert world["ann"].emote == "!"
    run(world, 90)
    assert (world["ann"].emote, world["bob"].emote) == (None, "?")


def test_teleporting_and_the_respawn_point():
    world = stage({"teleport": (6.5, 0.5)}, {"respawn_at": (3.5, 7.5)})
    assert world.player.pos == (6.5, 0.5)
    world.respawn()
    assert world.player.pos == (3.5, 7.5)


def test_switching_drives_the_wiring():
    world = stage({"turn_on": "crate"}, {"wait": "5f"}, {"turn_off": "crate"})
    for is_open in (True, False):
        run(world, 3)
        assert world["gate"].on is is_open


def test_entities_are_added_and_taken_away():
    world = stage(
        {"spawn": "rat", "at": "bob"},
        {"spawn": "rat", "at": (6.5, 0.5)},
        {"kill": "bob"},
        {"remove": [True, "crate"]},
    )
    assert [event.entity for event in of_kind(run(world, 5), "died")] == ["bob"]
    assert [entity.name for entity in world] == ["gate", "rat", "rat#2"]
    assert (world["rat"].type, world["rat#2"].pos) == ("enemy", (6.5, 0.5))


def test_steps_about_one_who_is_gone_are_skipped():
    about_bob = [{verb: "bob"} for verb in ("move", "face", "teleport", "kill", "noise", "remove")]
    world = stage({"remove": "bob"}, *about_bob, {"emote": "!", "who": "bob"}, {"set": "over"})
    assert (world.flags["over"], world.player.pos) == (True, (0.5, 0.5))


def test_a_noise_is_heard():
    guard = {"name": "guard", "type": "enemy", "at": (9.5, 6.5), "mind": {"hearing": 3}}
    for loudness, hears in [(1, False), (3, True)]:
        world = stage({"noise": (4.5, 6.5), "loudness": loudness}, owner=None, entities=[guard])
        run(world, 10)
        assert (world["guard"].alert != "idle") is hears


def test_a_signal_reaches_the_game():
    (event,) = of_kind(stage({"signal": "ending", "with": {"good": True}}).step(), "signaled")
    assert (event.entity, event.signal, event.details) == ("ann", "ending", {"good": True})


@pytest.fixture
def ferry(tmp_path):
    (tmp_path / "isle.toml").write_text(
        """size = [9, 9]
        entity = [{ name = "pier", type = "semi_npc", at = [7.5, 7.5] }]
        scripts.land = [{ move = [7.5, 5.5] }, { set = "landed" }]"""
    )
    (tmp_path / "port.toml").write_text(
        """size = [9, 9]
        player = { at = [1.5, 1.5] }
        entity = [{ name = "mate", type = "npc", at = [4.5, 1.5] }]
        scripts.sail = [
            { move = [4.5, 2.5], who = "mate", speed = 6 }, { face = [4.5, 0], who = "mate" },
            { go = "isle.toml", arrive = "pier", on_arrival = "land" }, { set = "left behind" },
        ]"""
    )
    return tmp_path / "port.toml"


def test_a_script_crosses_to_another_map_in_any_units(ferry):
    world = ow.load(ferry, tile_size=32, y_up=True)
    world.run_script("sail")
    run_until(world, lambda: world["mate"].direction == "up", limit=30)
    assert world["mate"].distance_to((144, 208)) < 3.21
    run(world, 60)
    assert (world.map_name, list(world.flags)) == ("isle.toml", ["landed"])
    assert world.player.distance_to((240, 112)) < 3.21


def test_a_cutscene_is_restored_exactly_on_every_frame(ferry):
    world, twin = ow.load(ferry), ow.load(ferry)
    world.run_script("sail")
    world.step()
    for _ in range(50):
        twin.restore(world.snapshot())
        assert (twin.step(), twin.state_hash()) == (world.step(), world.state_hash())
    assert twin.flags["landed"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"giv": "key"}, "Did you mean 'give'"),
        ({"give": "key", "take": "coin"}, "Make it two steps"),
        ({"move": "bbo"}, "no entity is named 'bbo'"),
        ({"move": (1, 1), "who": "anne"}, "Did you mean 'ann'"),
        ({"move": (1, 1), "speed": 0}, "never arrives"),
        ({"face": "lfet"}, "no entity is named 'lfet'"),
        ({"give": "key", "count": -1}, "count"),
        ({"spawn": "rta", "at": (1, 1)}, "rta"),
        ({"first": ["line"] * 65}, "limit of 64"),
    ],
)
def test_a_wrong_step_is_refused(step, message):
    with pytest.raises(ow.OverworldError, match=message):
        stage(step)


def test_the_manuals_examples_play(tmp_path):
    manual = (ROOT / "docs" / "scripts.md").read_text(encoding="utf-8")
    for number, example in enumerate(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)):
        (tmp_path / f"{number}.toml").write_text(example)
    assert ow.load(tmp_path / "1.toml").terrain_at((3.5, 1.5))[0] == "water"
    world = ow.load(tmp_path / "0.toml")
    converse(world, PRESS, PRESS, 0, PRESS)
    world.player.pos = (5.5, 1.5)
    press(world)
    run_until(world, lambda: world.dialogue, limit=120)
    assert [event.signal for event in of_kind(press(world), "signaled")] == ["ending"]
    assert (dict(world.inventory), world["gate"].on) == ({"money": 2}, True)
