"""Variables, picks, remarks, shops that buy, and translation."""

from collections import Counter

import pytest

import overworld as ow

from support import of_kind, run, visit
from support.towns import assert_restores, npc

VARS = {"hearts": 2, "hero": "Ash", "rich": False}


def story(*entities, **level):
    return ow.World(size=(9, 9), vars=VARS, entities=entities, **level)


def after(*script, **level):
    world = story(**level)
    world.run_script(list(script))
    return world


@pytest.mark.parametrize(
    ("test", "holds"),
    [({"at_least": 2}, True), ({"at_least": 2.5}, False), ({"at_most": 2}, True), ({"is": 2}, True),
     ({"is": "2"}, False), ({"at_least": 0, "at_most": 1}, False), ({}, True),
     ({"var": "hero", "is": "Ash"}, True), ({"var": "hero", "at_least": 0}, False),
     ({"var": "rich", "is": False}, True), ({"var": "rich"}, False)],
)  # fmt: skip
def test_a_variable_is_compared(test, holds):
    assert story().holds({"var": "hearts", **test}) is holds


def test_steps_change_variables_and_text_shows_them():
    world = after(
        {"add": "hearts"},
        {"add": "hearts", "amount": -0.9},
        {"assign": {"hero": "{hearts}", "rich": True}},
        "{hero}, {hearts}, {rich}, {other}, {}, {{hearts}}",
    )
    assert world.dialogue.text == "{hearts}, 2.1, true, {other}, {}, {2.1}"
    changes = [(it.var, it.old, it.new) for it in of_kind(world.step(), "var_changed")]
    assert changes[::2] == [("hearts", 2, 3), ("hero", "Ash", "{hearts}")]
    world.vars["hearts"] = 7
    assert world.dialogue.text.startswith("{hearts}, 2.1")
    assert_restores(world, story())


def test_a_door_counts_apples():
    door = {"name": "door", "type": "door", "at": (5, 5)}
    world = story(door | {"open_when": {"var": "hearts", "at_least": 3}})
    assert "hearts is 2" in world.explain("door")
    world.vars["hearts"] += 1
    world.step()
    assert world["door"].on


@pytest.mark.parametrize(
    ("step", "message"),
    [({"add": "harts"}, "Did you mean 'hearts'"), ({"add": "hero"}, "cannot add"),
     ({"assign": {"hearts": 5, "zzz": 1}}, "no variable"), ({"assign": {"hero": [1]}}, "expected"),
     ({"skip_to": "06:00"}, "no clock"), ({"say": "?", "wait": False, "choices": "a"}, "remark"),
     ({"say": "?", "wait": 1}, "two steps")],
)  # fmt: skip
def test_a_refused_step_changes_nothing(step, message):
    world = story()
    with pytest.raises(ow.OverworldError, match=message):
        world.run_script([step])
    assert dict(world.vars) == VARS


def test_an_undeclared_variable_warns_as_its_map_is_entered():
    with pytest.warns(ow.OverworldWarning, match="no variable is named 'harts'"):
        story(npc("ann", (1, 1), exists_when={"var": "harts"}))


def test_another_map_may_declare_more_and_a_save_gains_new_ones():
    world = story()
    world.add_map("attic", size=(3, 3), vars={"hearts": 50, "dust": 1})
    visit(world, "attic")
    later = ow.World(size=(9, 9), vars={**VARS, "new": 4})
    later.restore(world.snapshot())
    assert dict(later.vars) == {**VARS, "dust": 1, "new": 4}


def test_pick_is_even_among_the_steps_that_hold():
    world, said = story(), Counter()
    lines = [{"say": text, "wait": False, "when": text != "never"} for text in ("a", "never", "b")]
    for _ in range(400):
        world.run_script({"pick": lines})
        said.update(event.text for event in of_kind(world.step(), "said"))
    assert set(said) == {"a", "b"}
    assert said["a"] == pytest.approx(200, abs=30)


def test_a_passing_remark_holds_nobody():
    world = story(npc("ann", (2, 2), talk={"say": "Hi, {hero}.", "wait": False, "props": {"a": 1}}))
    world.interact("ann")
    assert (world.dialogue, world.player.states) == (None, frozenset())
    assert of_kind(world.step(), "said") == [ow.events.Said("ann", 0, "Hi, Ash.", props={"a": 1})]


def test_a_lines_props_are_saved_as_they_are():
    props = {"face": ("glad", 2), "cost": ["$5"]}
    world, fresh = after(*[{"say": "Hm.", "props": props}] * 2), story()
    fresh.restore(world.snapshot())
    assert fresh.dialogue.props == of_kind(fresh.step(), "said")[0].props == props
    fresh.step(interact=True)
    assert fresh.dialogue.props == props
    assert len({fresh.dialogue, world.dialogue}) == 1


def shop(language=None, **level):
    keeper = {"type": "shop_keeper", "label": "{count} {item} for {price} {currency}, {hero}"}
    keeper |= {
        "goods": {"item": "jam", "price": 2},
        "buys": {"item": "egg", "price": 3, "count": 2},
    }
    world = ow.World(
        size=(9, 9),
        vars={"hero": "Ash", "count": 99},
        item_names={"jam": "Plum jam"},
        entities=[npc("ann", (2, 2), interaction=keeper)],
        player={"inventory": {"egg": 5}, **level},
    )
    world.translate = language
    world.interact("ann")
    return world


def test_a_shop_buys_until_the_player_has_too_few():
    world = shop()
    assert world.dialogue.choices == ("1 Plum jam for 2 money, Ash", "Sell", "Leave")
    world.choose("Sell")
    for _ in range(2):
        world.choose("2 egg for 3 money, Ash")
        world.step(interact=True)
        world.step()
    assert dict(world.inventory) == {"egg": 1, "money": 6}
    assert world.dialogue.text == "What would you like?"


def test_a_shop_takes_nothing_that_it_cannot_pay_for():
    world = shop(carry_limits={"money": 2})
    world.choose("Sell")
    world.choose(0)
    assert (world.dialogue.text, dict(world.inventory)) == (
        "You cannot carry any more.",
        {"egg": 5},
    )


GERMAN = {
    "{count} {item} for {price} {currency}, {hero}": "{hero}: {item} zu {price} {currency}",
    "Plum jam": "Pflaumenmus",
    "money": "Taler",
    "Sell": "Verkaufen",
    "Ash": "Asche",
}


def german(text):
    return GERMAN.get(text, text)


def test_text_is_translated_before_it_is_filled_in():
    world = shop(german)
    choices = ("Ash: Pflaumenmus zu 2 Taler", "Verkaufen", "Leave")
    assert world.dialogue.choices == of_kind(world.step(), "said")[0].choices == choices
    assert world.item_name("jam") == "Pflaumenmus"


@pytest.mark.parametrize("answer", ["Sell", "Verkaufen"])
def test_the_language_is_in_no_save_and_choose_takes_either(answer):
    english, other = shop(), shop(german)
    assert (english.snapshot(), english.state_hash()) == (other.snapshot(), other.state_hash())
    other.restore(english.snapshot())
    other.choose(answer)
    assert other.dialogue.choices[0] == "Ash: egg zu 3 Taler"


def test_a_translator_that_fails_loses_no_event():
    world = after("Hello.")
    world.translate = lambda text: None
    with pytest.raises(ow.OverworldError, match="made None of 'Hello"):
        world.step()
    world.translate = None
    assert [event.text for event in of_kind(run(world, 1), "said")] == ["Hello."]
