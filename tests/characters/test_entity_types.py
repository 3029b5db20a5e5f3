"""What sets the four entity types apart, and what every entity has: looks, tattles, existence."""

import math

import pytest

import overworld as ow

from support import of_kind, run
from support.coverage_marks import covers
from support.entitydata_lines import line, object_line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@pytest.fixture
def alone(tmp_path):
    def load(fields, **arrays):
        world = ow.load(write_map(tmp_path, {"it": line({6: 2} | fields, **arrays)}))
        return world, world["it"]

    return load


@covers("entity type", "NPC", "SemiNPC", "Enemy", "Object")
@pytest.mark.parametrize(
    ("kind", "traits"),
    [
        ("NPC", {"behaves", "gains range", "emoticon", "blocks", "talks"}),
        ("SemiNPC", {"behaves", "talks"}),
        ("Enemy", {"behaves", "blocks", "dazed", "fights"}),
        ("Object", {"talks"}),
    ],
)
def test_what_each_type_does_with_the_same_record(alone, kind, traits):
    def fresh(**arrays):
        fields = {0: kind, 2: "FaceUp", 3: "FaceUp", 4: "Talk", 13: 1.7, 179: "-1,4"}
        world, it = alone(fields, dialogues=[(-1, 0, 0)], **arrays)
        run(world, 70)
        return world, it

    world, it = fresh()
    seen = {
        "behaves": it.direction == "up",
        "gains range": it.in_range,
    }
    world.player.pos = (-1, 0)  # out of range, as the key's target shows none
    seen["emoticon"] = it.emote == "4"
    world.hit(it, "boomerang")
    seen["dazed"] = "dizzy" in it.states
    world, it = fresh()
    run(world, 14, move=(1, 0))
    world.step(interact=True)
    seen["talks"] = world.dialogue is not None
    world, it = fresh()
    run(world, 60, move=(1, 0))
    seen["blocks"] = world.player.pos != pytest.approx((5, 0), abs=0.1)
    world, it = fresh(battle=[1])
    run(world, 20, move=(1, 0))
    seen["fights"] = world.battle is not None
    assert {trait for trait, has in seen.items() if has} == traits


def test_an_enemy_has_a_tenth_of_the_mass():
    world = ow.World(player={"at": (0, 5)})
    npc, enemy = world.spawn(type="npc", at=(0, 0)), world.spawn(type="enemy", at=(0.3, 0))
    run(world, 60)
    assert enemy.pos[0] - 0.3 == pytest.approx(-10 * npc.pos[0], rel=0.05)
    assert enemy.distance_to(npc) == pytest.approx(0.7, abs=0.05)


def test_only_a_range_under_1_75_gains(alone):
    assert [alone({13: r})[1].definition.near_range for r in (1.5, 1.75)] == [1.85, 1.75]


def test_the_last_emoticon_whose_flag_is_set_shows_or_else_the_first(alone):
    world, it = alone({179: "9,2", 180: "10,3", 181: "-1,5", 182: "11,-1", 183: "12,4"})
    shown = [it.emote]
    for flag in ("10", "11", "12"):
        world.flags[flag] = True
        shown.append(it.emote)
    assert shown == ["2", "3", None, "4"]


def test_the_interaction_target_shows_no_emoticon(alone):
    world, it = alone({4: "Talk", 13: 1.5, 179: "-1,2"}, dialogues=[(-1, 0, 0)])
    run(world, 14, move=(1, 0))
    assert (world.interact_target, it.emote) == (it, None)


def test_the_line_that_would_be_spoken_picks_the_animation(alone):
    world, it = alone({4: "Talk"}, dialogues=[(-1, 0, 6), (10, 1, 8)])
    assert it.anim == "6"
    world.flags["10"] = True
    assert it.anim == "8"


def test_a_flier_hovers_and_bobs(alone):
    world, it = alone({191: 1.5, 192: 4, 193: 0.25})
    run(world, 30)
    assert (it.hover, it.z, it.bob) == (1.5, 0, pytest.approx(0.25 * math.sin(4 * 0.5)))
    world, it = alone({191: 0.1, 192: 4, 193: 0.25})
    run(world, 30)
    assert it.bob == 0


def test_looks_keep_their_places(alone):
    fields = {0: "Enemy", 9: 44, 31: 1, 32: 2, 33: 3, 35: 0.5, 171: 1, 176: 2, 177: 1}
    looks = alone(fields)[1].definition.appearance
    assert (looks.sprite, looks.tag_color) == ("44", (1, 0, 0, 0))
    assert (looks.ice_block.size, looks.ice_block.up) == ((1, 3, 2), 0.5)
    assert (looks.bubble.offset, looks.bubble.up) == ((0, -1), 2)


@pytest.mark.parametrize(("tattle_id", "text"), [(7, "[line 7]"), (-97, "[line -97]"), (-1, None)])
def test_tattling_lasts_as_long_as_its_line(alone, tattle_id, text):
    world, it = alone({189: tattle_id})
    assert world.tattle(it) == text
    run(world, 3)
    assert (world.dialogue and world.dialogue.text) == text
    assert ("tattling" in world.player.states) == (text is not None)
    run(world, 2, interact=True)
    assert (world.dialogue, world.player.states) == (None, frozenset())


def test_machines_run_off_camera_and_doors_belong_to_every_inside(tmp_path):
    kinds = ("PathPlatform", "Switch", "SavePoint", "DoorSameMap", "JumpSpring")
    world = ow.load(write_map(tmp_path, {k: object_line(k, {6: 200, 178: 1}) for k in kinds}))
    run(world, 1)
    assert [it.active for it in world] == [True, True, False, True, True]
    assert [it.definition.inside for it in world] == ["1", "1", "1", "*", "1"]
    assert [it.name for it in world if it.definition.active_in_pause] == ["JumpSpring"]


def test_native_existence_follows_flags_at_once():
    world = ow.World(entities=[{"name": "it", "type": "npc", "at": (3, 0), "exists_when": "10"}])
    for value in (True, False):
        world.flags["10"] = value
        world.step()
        assert ("it" in world) == value


def test_entity_data_reads_its_flags_on_entry(alone):
    world, _ = alone({}, requires=[10])
    for value in (True, False):
        world.flags["10"] = value
        run(world, 5)
        assert ("it" in world) != value
        world.change_map("0.bytes")
        world.step()
        assert ("it" in world) == value


@pytest.mark.parametrize("kind", ["Enemy", "NPC"])
def test_the_dead_stay_away_by_their_regional_flag(tmp_path, kind):
    lines = {"bound": line({0: kind, 5: "Smoke", 6: 5, 190: 3}), "free": line({5: "Smoke", 6: 9})}
    world = ow.load(write_map(tmp_path, lines))
    for name in lines:
        world.kill(name)
    world.change_map("0.bytes")
    world.step()
    assert ("bound" in world, "free" in world) == (False, True)


def test_regional_flags_are_cleared_in_another_area(tmp_path):
    for name, area in {"glade": "forest", "grove": "forest", "dunes": "desert"}.items():
        (tmp_path / f"{name}.toml").write_text(f'size = [5, 5]\narea = "{area}"\n')
    world = ow.load(tmp_path / "glade.toml")
    world.flags["regional:3"] = world.flags["3"] = True
    for name, kept in [("grove", True), ("dunes", False)]:
        world.change_map(f"{name}.toml")
        events = world.step()
        assert (world.flags["regional:3"], world.flags["3"]) == (kept, True)
    assert of_kind(events, "flag_changed")[-1].flag == "regional:3"
