"""What people write on their first day gets a fix that leads to what they meant."""

import subprocess
import sys

import pytest

import overworld as ow
from overworld.checks import check
from overworld.core.errors import suggestion
from overworld.core.geometry.units import Units
from overworld.sweeps.players import Scripted

SHOP = """
size = [10, 4]
player = { at = [1.5, 1.5], inventory = { money = 20 } }

[[entity]]
name = "smith"
type = "npc"
at = [3.5, 1.5]

[entity.interaction]
type = "shop"
goods = [{ item = "oil", price = 3 }, { item = "oil can", price = 4 }, { item = "key", price = 5 }]
"""


def fixes(folder, entities, more=""):
    rows = ", ".join(f"{{ at = [2.5, 2.5], {entity} }}" for entity in entities)
    (folder / "level.toml").write_text(f"size = [9, 9]\nentity = [{rows}]\n{more}")
    return [problem.fix for _, problem in check([folder / "level.toml"]).findings]


@pytest.mark.parametrize(
    ("entity", "words"),
    [
        ('type = "plate"', "'pressure_plate'"),
        ('type = "monster"', "npc, enemy, item"),
        ('type = "shop"', 'interaction = { type = "shop"'),
        ('type = "npc", behavior = "follow_player"', '"follow"'),
        ('type = "npc", near = { type = "FollowPlayer" }', '"follow"'),
        ('type = "npc", pos = [1, 1]', "at = [x, y]"),
        ('type = "npc", goods = []', "inside interaction"),
        ('type = "enemy", hearing = 4', "inside mind"),
        ('type = "enemy", route = []', "inside behavior"),
        ('type = "enemy", mind = { hears = 4 }', "'hearing'"),
        ('type = "enemy", hp = 3', "Write health."),
        ('type = "enemy", size = [1, 1]', "Write radius"),
        ('type = "enemy", damage = 3', "the mind's attacks"),
        ('type = "enemy", mind = { attack_range = 2 }', "Write near"),
        ('type = "enemy", mind = { cooldown = 2 }', "attacks = [{ rest"),
        ('type = "enemy", mind = { damage = 2 }', "attacks = [{ damage"),
        ('type = "enemy", mind.attacks = [{ cooldown = 2 }]', "Write rest."),
        ('type = "enemy", mind.attacks = [{ range = 2 }]', "near, mid or far"),
        ('type = "exit", to = "level"', "'level.toml'"),
    ],
)
def test_the_fix_says_what_was_meant(tmp_path, entity, words):
    (fix,) = fixes(tmp_path, [entity])
    assert words in fix


def test_a_spawn_with_no_name_is_not_called_by_one():
    with pytest.raises(ow.OverworldError, match=r"^hp: unknown key"):
        ow.World(size=(9, 9)).spawn(type="enemy", at=(2, 2), hp=3)


def test_a_kind_is_given_as_a_type(tmp_path):
    assert "Write kind = 'guard'." in fixes(
        tmp_path, ['type = "guard"'], 'kinds.guard.type = "enemy"'
    )


def test_an_entity_is_read_as_a_flag(tmp_path):
    plate, door = 'name = "plate", type = "pressure_plate"', 'type = "door", open_when = "plate"'
    (fix,) = fixes(tmp_path, [plate, door])
    assert "{ on = 'plate' }" in fix


def test_a_typo_outranks_a_shared_word():
    assert suggestion("guard", ["night guard", "guards"]) == "Did you mean 'guards'?"
    assert suggestion("guard", ["night guard", "yard"]) == "Did you mean 'night guard'?"


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop.toml").write_text(SHOP)
    return tmp_path / "shop.toml"


def shopping(shop, *arguments):
    command = [sys.executable, "-m", "overworld", "run", shop, "--walk-to", "smith", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_run_takes_the_start_of_a_choice_and_then_leaves_the_shop(shop):
    done = shopping(shop, "--choose", "Key", "--walk-to", "8.5,2.5")
    assert done.stdout.count("item='money'") == 1
    assert "item='money' old=20 new=15" in done.stdout
    assert "short of" not in done.stderr


def test_run_refuses_the_start_of_two_choices(shop):
    done = shopping(shop, "--choose", "oil")
    assert done.returncode == 1
    assert "'oil can (4)'" in done.stderr


def test_a_sweeps_player_buys_once_on_each_visit(shop):
    world = ow.load(shop)
    for turn in Scripted(("smith", (8.5, 2.5), "smith")).turns(world, Units(), 0):
        turn.play(world)
        assert world.frame < 600
    assert world.inventory["oil"] == 2
