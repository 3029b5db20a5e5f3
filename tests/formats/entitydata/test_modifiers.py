"""Each name modifier, beside an entity that differs only in lacking it."""

import pytest

import overworld as ow

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

ENEMY = {0: "Enemy"}
WANDERER = {2: "Wander", 16: 6, 20: 9}


@pytest.fixture
def twins(tmp_path):
    """Two worlds, each with its entity: without the modifier, and with it."""

    def load(modifier, fields=None, write=line, **arrays):
        text = write({6: 4, **(fields or {})}, **arrays)
        for name in ("Twin", f"{modifier}Twin"):
            world = ow.load(write_map(tmp_path, {name: text}))
            yield world, world[name]

    return load


def after(frames, pairs):
    for world, it in pairs:
        run(world, frames)
        yield it


LOOKS = {
    "Holo": {"hologram"},
    "COT": {"hologram", "silhouette"},
    "ALF": {"always_flips"},
    "WTA": {"splashes"},
}


@covers("modifier", *LOOKS)
@pytest.mark.parametrize("modifier", LOOKS)
def test_looks_are_there_for_a_renderer(twins, modifier):
    every = set().union(*LOOKS.values())
    looks = [it.definition.appearance for _, it in twins(modifier)]
    assert [{k for k in every if getattr(look, k)} for look in looks] == [set(), LOOKS[modifier]]


@covers("modifier", "ShwKEY")
def test_a_key_item_is_shown(twins):
    shown = [it.definition.appearance.shows_item for _, it in twins("ShwKEY", data=[12])]
    assert shown == [None, "key_item:12"]


@covers("modifier", "TIME")
def test_a_walk_has_twice_the_time(twins):
    walked = []
    for world, it in twins("TIME"):
        run(world, 1)
        it.run([ow.MoveTo((20, 0), speed=3, timeout=1)])
        run(world, 200)
        walked.append(it.pos[0] - 4)
    assert walked == pytest.approx([3, 6], abs=0.11)


@covers("modifier", "ICE")
def test_ice_lasts_the_longer_time(twins):
    for (world, it), frames in zip(twins("ICE", ENEMY | {30: 700}), [300, 700], strict=True):
        world.hit(it, "freeze")
        run(world, frames - 1)
        assert "frozen" in it.states
        run(world, 1)
        assert "frozen" not in it.states


@covers("modifier", "Fixed", "FxdCol")
@pytest.mark.parametrize(("modifier", "blocks"), [("Fixed", False), ("FxdCol", True)])
def test_the_fixed_stay_put_with_or_without_a_collider(twins, modifier, blocks):
    assert [it.pos == (4, 0) for it in after(200, twins(modifier, WANDERER))] == [False, True]
    _, (world, it) = twins(modifier)
    run(world, 90, move=(1, 0))
    assert (it.pos, world.player.pos[0] < 4) == ((4, 0), blocks)


@covers("modifier", "ALW")
def test_the_always_active_run_off_camera(twins):
    far = after(200, twins("ALW", WANDERER | {6: 200}))
    assert [(it.active, it.pos != (200, 0)) for it in far] == [(False, False), (True, True)]


@covers("modifier", "PAU")
def test_some_run_through_a_pause(twins):
    pairs = list(twins("PAU", WANDERER))
    for world, _ in pairs:
        world.paused = True
    assert [it.pos != (4, 0) for it in after(200, pairs)] == [False, True]


@covers("modifier", "HIDE")
def test_the_hidden_are_seen_only_from_their_inside(twins):
    pairs = list(twins("HIDE", {178: 0}))
    assert [it.visible for _, it in pairs] == [True, False]
    world, it = pairs[1]
    world.inside = "0"
    assert it.visible


@covers("modifier", "ROT")
def test_a_locked_facing_never_turns(twins):
    watchers = after(5, twins("ROT", {2: "FacePlayer", 10: True}))
    assert [it.direction for it in watchers] == ["left", "right"]


@covers("modifier", "ShwEm")
@pytest.mark.parametrize("far", [{8: 15}, {7: 2}])
def test_an_emoticon_shows_from_afar(twins, far):
    assert [it.emote for _, it in twins("ShwEm", {179: "-1,4"} | far)] == [None, "4"]


@covers("modifier", "COG")
def test_the_start_drops_to_the_ground(twins):
    assert [(it.z, it.home_z) for _, it in twins("COG", {7: 3})] == [(3, 3), (0, 0)]


@covers("modifier", "NGS")
def test_some_start_off_the_ground(twins):
    pairs = list(twins("NGS"))
    assert [it.grounded for _, it in pairs] == [True, False]
    assert [it.grounded for it in after(2, pairs)] == [True, True]


@covers("modifier", "NGF")
def test_an_enemy_is_not_held_for_its_first_second(twins):
    pairs = list(twins("NGF", ENEMY | {2: "FacePlayer", 10: True}))
    assert [it.direction for it in after(60, pairs)] == ["right", "left"]
    assert [it.direction for it in after(1, pairs)] == ["left", "left"]


@covers("modifier", "ITHD", "ITAH")
@pytest.mark.parametrize(("modifier", "works"), [("ITHD", {"dash"}), ("ITAH", {"dash", "strike"})])
@pytest.mark.parametrize("ability", ["strike", "dash", "freeze", "boomerang"])
def test_a_hit_starts_the_interaction(twins, modifier, works, ability):
    talking = []
    for world, it in twins(modifier, {4: "Talk"}, dialogues=[(-1, 3, 0)]):
        world.hit(it, ability)
        talking.append(world.dialogue is not None)
    assert talking == [False, ability in works]


@covers("modifier", "NEAR")
def test_one_vanishes_beyond_30(twins):
    assert [it.exists for it in after(40, twins("NEAR", {6: 29.9}))] == [True, True]
    assert [it.exists for it in after(40, twins("NEAR", {6: 30.1}))] == [True, False]


@covers("modifier", "NDTCT", "DDIST")
@pytest.mark.parametrize(
    ("modifier", "away", "signals"), [("NDTCT", 3, 0), ("DDIST", 19.9, 1), ("DDIST", 20.1, 0)]
)
def test_the_detector_is_told_what_to_ignore(twins, modifier, away, signals):
    signalled = []
    for world, _ in twins(modifier, {0: "Object", 1: "BeetleGrass", 6: 0, 8: away}, data=[0, 4]):
        world.flags["equipped:detector"] = True
        signalled.append(len(world.detected))
    assert signalled == [1, signals]


@covers("modifier", "TOG", "TOD")
@pytest.mark.parametrize("modifier", ["TOG", "TOD"])
def test_a_one_shot_switch_toggles(twins, modifier):
    states = []
    for world, it in twins(modifier, {0: "Object", 1: "Switch", 9: 0}, data=[1, -1]):
        states.append([world.hit(it) and it.on for _ in range(3)])
    assert states == [[True, True, True], [True, False, True]]


@covers("modifier", "debug")
def test_a_debug_entity_needs_the_flag(twins):
    pairs = list(twins("debug"))
    assert [it.exists for _, it in pairs] == [True, False]
    world, _ = pairs[1]
    world.flags["debug"] = True
    world.change_map("0.bytes")
    assert of_kind(world.step(), "map_changed")
    assert "debugTwin" in world


def test_modifiers_combine_heed_letter_case_and_skip_other_types(tmp_path):
    lines = {"HoloALW FxdCol": line({9: 7}), "holo alw": line(), "ICEFixed": object_line("None")}
    both, neither, crate = (it.definition for it in ow.load(write_map(tmp_path, lines)))
    assert (both.appearance.hologram, both.always_active, both.pinned) == (True, True, True)
    assert both.appearance.sprite == "7"
    assert (neither.appearance.hologram, neither.always_active) == (False, False)
    assert crate.name == "ICEFixed"
