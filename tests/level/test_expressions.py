"""A condition that is typed as code gets a warning with its right spelling."""

import itertools
import operator
import re
import tomllib
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow
from overworld.checks import check

pytestmark = pytest.mark.filterwarnings("error::overworld.OverworldWarning")

LEVEL = """
size = [8, 8]
vars = {{ hearts = 0, heat = 0.5, hero = "Ash" }}
player.inventory = {{ coin = 1 }}

[[entity]]
name = "plate"
type = "pressure_plate"
at = [5.5, 5.5]

[[entity]]
name = "ghost"
type = "npc"
at = [2.5, 2.5]
exists_when = '''{}'''
"""
SPELLINGS = {
    "hearts >= 3": '{ var = "hearts", at_least = 3 }',
    "hearts>=3": '{ var = "hearts", at_least = 3 }',
    "3 <= hearts": '{ var = "hearts", at_least = 3 }',
    "hearts ≥ 3": '{ var = "hearts", at_least = 3 }',
    "hearts > 3": '{ var = "hearts", at_least = 4 }',
    "hearts < -3": '{ var = "hearts", at_most = -4 }',
    "heat < 2": '{ not = { var = "heat", at_least = 2 } }',
    "hearts = 3": '{ var = "hearts", is = 3 }',
    "hearts is 3": '{ var = "hearts", is = 3 }',
    "hearts != 3": '{ not = { var = "hearts", is = 3 } }',
    "hero == 'Bo and Jo'": '{ var = "hero", is = "Bo and Jo" }',
    "hero <> Bo": '{ not = { var = "hero", is = "Bo" } }',
    "1 <= hearts <= 3": '[{ var = "hearts", at_least = 1 }, { var = "hearts", at_most = 3 }]',
    "!dawn": '{ not = "dawn" }',
    "NOT dawn": '{ not = "dawn" }',
    "dawn == false": '{ not = "dawn" }',
    "dawn == True": '"dawn"',
    "false": "false",
    "dawn and sold:key": '["dawn", "sold:key"]',
    "a || b && !c": '{ any = ["a", ["b", { not = "c" }]] }',
    "not(a or b)": '{ not = { any = ["a", "b"] } }',
    "!plate & hearts": '[{ not = { on = "plate" } }, { var = "hearts" }]',
    "coin >= 3": '{ has = "coin", count = 3 }',
    "$hearts >= 3": '{ var = "hearts", at_least = 3 }',
    "{hearts} >= 3": '{ var = "hearts", at_least = 3 }',
    "world.vars.hearts >= 3": '{ var = "hearts", at_least = 3 }',
    "inventory.coin > 0": '{ has = "coin" }',
    "!flags.dawn": '{ not = "dawn" }',
    "plate.on == false": '{ not = { on = "plate" } }',
    "has(key)": '{ has = "key" }',
    'dawn and has("key")': '["dawn", { has = "key" }]',
    '{ has = "key" }': "the table with no quotes round it",
    "money == 0": '{ not = { has = "money" } }',
    "not has key": '{ not = { has = "key" } }',
    "hour > 20": '{ between = ["21:00", "00:00"] }',
    "time < 06:30": '{ between = ["00:00", "06:30"] }',
    "weekday == sat": '{ weekday = "sat" }',
}


def warned(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        action()
    return [str(each.message) for each in caught]


def level_with(tmp_path, condition):
    (tmp_path / "level.toml").write_text(LEVEL.format(condition), "utf-8")
    return tmp_path / "level.toml"


@pytest.mark.parametrize(("text", "spelling"), SPELLINGS.items())
def test_loading_and_check_give_the_spelling(tmp_path, text, spelling):
    path = level_with(tmp_path, text)
    (warning,) = warned(lambda: ow.load(path))
    assert warning.startswith(f"{path}:15: entity 'ghost': exists_when: ")
    assert warning.endswith(f"Write {spelling}.")
    assert [(it.severity, str(it.problem)) for it in check([path]).findings] == [
        ("warning", warning)
    ]


@pytest.mark.parametrize("name", ["hearts", "heat", "coin"])
@pytest.mark.parametrize("sign", ["lt <", "le <=", "gt >", "ge >=", "eq ==", "ne !="])
def test_the_spelling_means_what_was_typed(tmp_path, name, sign):
    function, sign = sign.split()
    (finding,) = check([level_with(tmp_path, f"{name} {sign} 2")]).findings
    spelled = tomllib.loads("when = " + re.fullmatch(r"Write (.*)\.", finding.problem.fix)[1])
    world = ow.World(size=(4, 4), vars={"hearts": 0, "heat": 0.5})
    for value in itertools.chain(range(5), [1.5, 2.5] * (name == "heat")):
        (world.inventory if name == "coin" else world.vars)[name] = value
        assert world.holds(spelled["when"]) == getattr(operator, function)(value, 2)


@pytest.mark.parametrize(
    "text",
    [
        "hearts + 1 > 3",
        "hearts > heat",
        "hearts >=",
        "hero > Bo",
        "f(a) == 1",
        "player.health < 3",
        "day >= 3",
    ],
)
def test_what_no_condition_can_say_gets_examples(tmp_path, text):
    (warning,) = warned(lambda: ow.load(level_with(tmp_path, text)))
    assert 'A condition is data, such as ["a", "b"]' in warning


def test_an_undeclared_variable_is_pointed_out(tmp_path):
    (warning,) = warned(lambda: ow.load(level_with(tmp_path, "gold > 1")))
    assert warning.endswith("at_least = 2 }. Declare 'gold' in the first map's vars.")


@pytest.mark.parametrize(
    "giver", ['talk = { give = "herb" }', '[[entity]]\ntype = "item"\nat = [1, 6]\ngives = "herb"']
)
def test_an_item_that_the_player_does_not_have_yet_is_counted(tmp_path, giver):
    path = tmp_path / "level.toml"
    path.write_text(LEVEL.format("herb >= 3") + giver)
    (warning,) = warned(lambda: ow.load(path))
    assert warning.endswith('Write { has = "herb", count = 3 }.')


TEXT = "hearts >= 3"
FIRST = {"type": "first", "options": [{"when": TEXT, "do": "wander"}]}


@pytest.mark.parametrize(
    "use",
    [
        lambda w: ow.World(vars={"hearts": 0}, scripts={"a": {"if": TEXT, "then": "Hi"}}),
        lambda w: w.spawn(type="door", at=(3, 3), open_when={"any": ["a", TEXT]}),
        lambda w: w.spawn_many("bat", [(3, 3), (4, 4)], type="npc", exists_when=TEXT),
        lambda w: w.spawn(kind="shy", at=(3, 3)),
        lambda w: w["ann"].configure(talk={"when": TEXT, "say": "Hi"}),
        lambda w: w["ann"].force_behavior(FIRST),
        lambda w: w["ann"].run(ow.If("a", [], [ow.If(TEXT, [ow.Wait(1)])])),
        lambda w: w.run_script([{"say": "?", "choices": [{"text": "A", "when": TEXT}, "B"]}]),
        lambda w: [w.holds(TEXT) for _ in range(3)],
    ],
)
def test_code_gets_it_once_and_in_python(use):
    world = ow.World(
        size=(8, 8),
        vars={"hearts": 0},
        kinds={"shy": {"type": "npc", "exists_when": TEXT}},
        entities=[{"name": "ann", "type": "npc", "at": (2.5, 2.5)}],
    )
    (warning,) = warned(lambda: use(world))
    assert warning.endswith('Write {"var": "hearts", "at_least": 3}.')


@pytest.mark.parametrize(
    "name",
    [
        "not_met",
        "band",
        "Help!",
        "do not disturb",
        "a->b",
        "<intro>",
        "door is open",
        "boss (2)",
        "flags.dawn",
        "$dawn",
        "{intro}",
        "has key",
        "and",
    ],
)
def test_ordinary_names_are_left_alone(tmp_path, name):
    assert warned(lambda: ow.load(level_with(tmp_path, name))) == []


@pytest.mark.parametrize(
    ("name", "setter"),
    [
        ("lost and found", 'flags = ["lost and found"]'),
        ("x>=1", 'scripts.find = { set = "x>=1" }'),
        ("lost and found", 'scripts.leave = { go = "cave.toml" }'),
        ("quest:Cat and Mouse", 'scripts.leave = { go = "cave.toml" }'),
    ],
)
def test_a_flag_so_named_works_with_no_warning(tmp_path, name, setter):
    (tmp_path / "cave.toml").write_text(
        'scripts.find = { set = "lost and found" }\n'
        '[[entity]]\ntype = "prop"\nat = [1, 1]\n'
        'interaction = { type = "quest_board", quests = "Cat and Mouse" }'
    )
    path = tmp_path / "level.toml"
    path.write_text(setter + LEVEL.format(name))
    world = ow.load(path)
    world.flags[name] = True
    world.step()
    assert "ghost" in world
    assert check([path]).findings == []


def test_a_flag_that_code_has_set_is_the_games_own():
    world = ow.World(size=(8, 8))
    world.flags["!odd"] = True
    assert world.spawn(type="npc", at=(3, 3), exists_when="!odd").exists
    world.flags["!odd"] = False
    assert not world.holds("!odd")


@given(
    st.lists(st.sampled_from([*"()!<>=&|'\"\\\0 a3-.", " and ", " not ", "hour", "money", "true"]))
)
def test_any_text_is_still_a_flag_that_is_not_set(parts):
    world = ow.World(size=(4, 4))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ow.OverworldWarning)
        assert not world.holds("".join(parts))


def test_check_knows_that_selling_a_unique_ware_sets_its_flag(tmp_path):
    shop = (
        'interaction = { type = "shop_keeper", goods = { item = "map", price = 1, unique = true } }'
    )
    path = tmp_path / "level.toml"
    path.write_text(LEVEL.format("sold:map") + shop)
    assert check([path]).findings == []
