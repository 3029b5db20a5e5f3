"""What `--vary` takes, and what it refuses before any run."""

import pytest

import overworld as ow
from overworld.core.errors import OverworldWarning
from overworld.formats import read_draft
from overworld.level.level import build_level
from overworld.sweeps.settings import settings_of
from overworld.sweeps.values import value_of, value_texts

from support.sweep_scenes import HALL, written

MORE = """
[kinds.walker]
type = "npc"
behavior = { type = "patrol", route = [[1, 1], [4, 1]] }

[kinds.spare]
type = "enemy"

[[entity]]
name = "Dr. O'Hare"
kind = "walker"
at = [1, 1]

[[entity]]
name = "cat"
type = "npc"
at = [6, 1]
behavior = "wander"
"""
HAWK = '[[entity]]\nname = "hawk"\nkind = "guard"\nat = [9, 1]\nmind.sight = 30\n'


def levels(tmp_path, *varied, text=HALL + MORE):
    level = build_level(read_draft(written(tmp_path, text)))
    return [build_level(each.applied_to(level.draft)) for each in settings_of(level, varied)]


@pytest.mark.parametrize(
    "key",
    [
        "kinds.guard.mind.sight",
        "Kind.Guard.Mind.SIGHT ",
        "guard.mind.sight",
        "guard.sight",
        "kinds/guard/mind/sight",
        "gate guard.mind.sight",
        "gate_guard.sight",
        '"gate guard".sight',
        "entity.gate-guard.mind.sight",
        "entities['gate guard'].mind.sight",
        "entity[0].mind.sight",
    ],
)
def test_spellings_of_one_key(tmp_path, key):
    assert [each.entities[0].mind.sight for each in levels(tmp_path, f"{key}=3, 7")] == [3, 7]


def test_several_keys_give_their_product(tmp_path):
    found = levels(tmp_path, "player.speed=3,4", "activation=always,camera", "cat.within=9")
    assert [(each.settings.player.speed, each.settings.activation) for each in found] == [
        (3, "always"),
        (3, "camera"),
        (4, "always"),
        (4, "camera"),
    ]
    assert {each.entities[2].behavior.within for each in found} == {9}


def test_an_item_of_a_kinds_list_is_varied_for_one_entity(tmp_path):
    (level,) = levels(tmp_path, "Dr. O'Hare.route[1]=(8, 2)")
    assert [stop.at for stop in level.entities[1].behavior.route] == [(1, 1), (8, 2)]
    assert level.kinds["walker"]["behavior"]["route"] == [[1, 1], [4, 1]]


def test_a_part_goes_over_its_whole_in_either_order(tmp_path):
    (level,) = levels(tmp_path, "cat.behavior.within=7", "cat.behavior=chase")
    assert (type(level.entities[2].behavior).__name__, level.entities[2].behavior.within) == (
        "Chase",
        7,
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1, 2.5,", [1, 2.5]),
        ("2..4", [2, 3, 4]),
        ("0.1..0.3:0.1,100", [0.1, 0.2, 0.3, 100]),
        ("0,5; 1,5", ["0,5", "1,5"]),
        ("True,none,20f", [True, False, "20f"]),
        ("[1,2],(3, 4)", [[1, 2], [3, 4]]),
        ('wander,{type="turn",every=1},"a,b"', ["wander", {"type": "turn", "every": 1}, "a,b"]),
    ],
)
def test_values(text, values):
    assert [value_of(each) for each in value_texts(text)] == values


@pytest.mark.parametrize(
    ("varied", "words"),
    [
        ("kinds.gaurd.mind.sight=1", "no kind 'gaurd'. Did you mean 'guard'?"),
        ("kinds.guard.mind.sihgt=1", "Did you mean 'sight'?"),
        ("guard.sihgt=1", "Did you mean 'sight'?"),
        ("sight=1", "Did you mean 'kinds.guard.mind.sight'?"),
        ("plyer.speed=1", "Did you mean 'player'?"),
        ("player.sped=1", "Did you mean 'speed'?"),
        ("spare.mind.sihgt=1", "Did you mean 'sight'?"),
        ("guard=1", "names no option"),
        ("guard.sight", "has no values"),
        ("=1", "not a key"),
        ("tiled.walls=a", "that can be varied"),
        ("guard.sight=4,far", "sight=far: expected a number"),
        ("guard.sight=4,nan", "out of range"),
        ("guard.sight=0,5,1,5", "put semicolons"),
        ("guard.sight=8..2", "does not rise"),
        ("guard.sight=1..999999999", "limit of 1,000"),
        ("guard.sight=1..40 & player.speed=1..40", "1,600 settings"),
        ("guard.sight=1 & kinds.guard.MIND.Sight=2", "varied twice"),
        ("walker.route.5=[1,1]", "no item 5"),
        ("cat.at=[1,2", "not a whole list"),
        ("guard.facing=up,down", "Vary 'gate guard.facing'"),
    ],
)
def test_refusals(tmp_path, varied, words):
    with pytest.raises(ow.OverworldError) as refused:
        levels(tmp_path, *varied.split(" & "))
    assert words in str(refused.value)
    assert "hall.toml" in str(refused.value) or "settings" in words


def test_an_entity_that_keeps_its_own_value_is_told_of(tmp_path):
    with pytest.warns(OverworldWarning, match="1 of 2 .* 'hawk.mind.sight'"):
        found = levels(tmp_path, "guard.sight=1,2", text=HALL + HAWK)
    assert [[each.mind.sight for each in level.entities] for level in found] == [[1, 30], [2, 30]]


def test_a_name_of_both_a_kind_and_an_entity_must_be_told_apart(tmp_path):
    with pytest.raises(ow.OverworldError, match=r"kinds\.guard or entity\.guard"):
        levels(tmp_path, "guard.speed=1,2", text=HALL + HAWK.replace("hawk", "guard"))
