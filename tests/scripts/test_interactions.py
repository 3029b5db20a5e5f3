"""Each interaction, as a level writes it."""

import pytest

import overworld as ow

from support import of_kind, run
from support.conversations import PRESS, assert_restores_at_each_turn, converse, counter, press
from support.coverage_marks import covers

GREET = {"talk": [{"set": "met"}, "Hello"]}
GOODS = [
    {"item": "bread", "price": 10, "count": 2, "at": (5.5, 1.5)},
    {"item": "sword", "price": 25, "unique": True, "at": (8.5, 1.5)},
    {"item": "cake", "price": 1, "when": "feast", "at": (8.5, 4.5)},
]


@covers("interaction", "None")
def test_none_silences_a_talk():
    silent, talker = counter("None", host=GREET), counter(False, host=GREET)
    assert (silent.interact_target, silent["host"].prompt, press(silent)) == (None, None, [])
    press(talker)
    assert (silent.flags["met"], talker.flags["met"]) == (False, True)


@covers("interaction", "Talk", "Check", "TalkReturnToOriginalFlip")
@pytest.mark.parametrize(
    ("name", "prompt", "direction"),
    [
        ("Talk", "talk", "left"),
        ("Check", "check", "left"),
        ("TalkReturnToOriginalFlip", None, "down"),
    ],
)
def test_the_three_ways_to_talk(name, prompt, direction):
    world = counter(name, host=GREET)
    assert (world.interact_target, world["host"].prompt) == (world["host"], prompt)
    press(world)
    assert (world.dialogue.text, world.flags["met"]) == ("Hello", True)
    assert world["host"].direction == direction


@covers("interaction", "Event")
@pytest.mark.parametrize("scripts", [{}, {"31": [{"give": "coin"}]}])
def test_a_numbered_event_is_reported_and_runs_if_it_is_written(scripts):
    world = counter({"type": "Event", "script": 31}, scripts=scripts)
    assert [event.script for event in of_kind(press(world), "script_started")] == ["31"]
    assert world.inventory["coin"] == len(scripts)


@covers("interaction", "SavePoint")
def test_a_save_point_asks_and_the_save_is_free_of_the_question():
    world = counter("SavePoint")
    assert not of_kind(converse(world, PRESS, "No"), "save_requested")
    press(world)
    assert "interacting" in world.player.states
    (request,) = of_kind(converse(world, "Yes"), "save_requested")
    assert (request.entity, request.resume_at) == ("host", (1.5, 1.5))
    loaded = counter("SavePoint")
    loaded.restore(world.snapshot())
    assert (loaded.dialogue, loaded.player.states, loaded.frame) == (None, set(), world.frame)


@covers("interaction", "VenusHeal")
@pytest.mark.parametrize(("money", "left", "cures"), [(8, 0, 1), (7, 7, 0)])
def test_healing_takes_its_price(money, left, cures):
    world = counter({"type": "VenusHeal", "price": 8, "question": "{price}? {x"}, {"money": money})
    press(world)
    assert world.dialogue.text == "8? {x"
    assert len(of_kind(converse(world, "Yes"), "healed")) == cures
    assert world.inventory["money"] == left


@covers("interaction", "ShopKeeper")
def test_a_keeper_sells_until_the_money_runs_out():
    world = counter({"type": "ShopKeeper", "goods": GOODS, "price_factor": 1.1}, {"money": 45})
    press(world)
    assert world.dialogue.choices == ("bread (11)", "sword (28)", "Leave")
    converse(world, "sword (28)", PRESS)
    assert world.dialogue.choices == ("bread (11)", "Leave")
    converse(world, 0, PRESS, 0)
    assert world.dialogue.text == "You cannot afford that."
    converse(world, PRESS, "Leave")
    assert dict(world.inventory) == {"bread": 2, "money": 6, "sword": 1}
    assert (world.dialogue, len(world.entities)) == (None, 1)
    del world.inventory["sword"]
    press(world)
    assert world.dialogue.choices == ("bread (11)", "Leave")


def test_nothing_is_paid_for_what_cannot_be_carried():
    goods = {"item": "money", "count": 10, "price": 1}
    world = counter({"type": "shop", "goods": goods, "currency": "gem"}, {"gem": 2, "money": 989})
    converse(world, PRESS, 0, PRESS, 0)
    assert world.dialogue.text == "You cannot carry any more."
    assert dict(world.inventory) == {"gem": 1, "money": 999}


def test_money_that_goes_while_the_menu_shows_cannot_be_spent():
    world = counter({"type": "shop", "goods": GOODS}, {"money": 10})
    press(world)
    world.inventory["money"] = 9
    converse(world, 0)
    assert dict(world.inventory) == {"money": 9}


@covers("interaction", "Shop")
def test_goods_stand_on_shelves():
    world = counter({"type": "Shop", "goods": GOODS}, {"money": 40})
    shelves = [(e.type, e.pos) for e in world.entities[1:] if e.exists]
    assert shelves == [("semi_npc", (5.5, 1.5)), ("semi_npc", (8.5, 1.5))]
    world.player.pos = (7.8, 1.5)
    press(world)
    assert (world.dialogue.speaker, world.dialogue.text) == ("host", "Buy sword for 25 money?")
    converse(world, "Yes")
    assert (world.dialogue.speaker, world.dialogue.text) == ("host", "Thank you!")
    world.player.pos = (4.8, 1.5)
    converse(world, PRESS, PRESS, "Yes", PRESS)
    assert dict(world.inventory) == {"bread": 2, "money": 5, "sword": 1}
    world.flags["feast"] = True
    world.step()
    assert [f"host shelf {n}" in world for n in (1, 2, 3)] == [True, False, True]


def test_shelves_come_and_go_with_their_keeper_and_his_sales():
    shop = {"type": "shop", "goods": GOODS[:2]}
    world = counter(shop, {"money": 25}, {"exists_when": {"not": "night"}})
    converse(world, PRESS, "sword (25)", PRESS, "Leave")
    for night, present in [(True, []), (False, ["host", "host shelf 1"])]:
        world.flags["night"] = night
        world.step()
        assert [entity.name for entity in world if entity.exists] == present


@covers("interaction", "CaravanBadge")
def test_prizes_are_sold_one_after_another():
    prizes = [{"item": name, "price": 3, "unique": True} for name in ("cup", "medal")]
    world = counter({"type": "CaravanBadge", "goods": prizes}, {"money": 7})
    converse(world, PRESS, "Yes", PRESS)
    assert (dict(world.inventory), "host" in world) == ({"cup": 1, "money": 4}, True)
    converse(world, PRESS, "Yes", PRESS)
    assert (dict(world.inventory), "host" in world) == ({"cup": 1, "medal": 1, "money": 1}, False)


@covers("interaction", "StorageAnt")
def test_storage_keeps_items_for_any_clerk_of_its_vault():
    clerk = {"name": "clerk", "type": "npc", "at": (9, 4), "interaction": "storage"}
    owned = {"money": 5, "leaf": 3, "egg": 1}
    world = counter({"type": "StorageAnt", "capacity": 2}, owned, others=[clerk])
    converse(world, PRESS, "Store")
    assert world.dialogue.choices == ("egg (1)", "leaf (3)", "Leave")
    converse(world, "leaf (3)", "egg (1)", "leaf (2)")
    assert world.dialogue.text == "There is no room for that."
    converse(world, PRESS, "Leave", "Leave")
    assert world.memory["storage"] == {"main": {"egg": 1, "leaf": 1}}
    world.interact("clerk")
    converse(world, "Take", "egg (1)")
    assert world.memory["storage"] == {"main": {"leaf": 1}}
    assert dict(world.inventory) == {"egg": 1, "leaf": 2, "money": 5}


QUESTS = [
    {"name": "Rats", "text": "Clear the cellar?", "then": {"give": "trap"}},
    {"name": "Dragon", "when": "famous"},
    "Mail",
]


@covers("interaction", "QuestBoard")
def test_a_board_hands_out_each_quest_once():
    world = counter({"type": "QuestBoard", "quests": QUESTS})
    converse(world, PRESS, "Rats", "No")
    assert (world.dialogue.choices, list(world.flags)) == (("Rats", "Mail", "Leave"), [])
    converse(world, "Rats", "Yes", "Mail")
    assert (list(world.flags), world.inventory["trap"]) == (["quest:Mail", "quest:Rats"], 1)
    press(world)
    assert world.dialogue.text == "Nothing is posted."


@pytest.mark.parametrize(("attendant", "said"), [("clerk", "Not yet"), ("host", "Nothing is")])
def test_a_shut_board_sends_the_player_to_its_attendant(attendant, said):
    board = {"type": "quest_board", "quests": QUESTS, "open_when": "member", "attendant": attendant}
    world = counter(
        board, others=[{"name": "clerk", "type": "npc", "at": (9, 4), "talk": "Not yet"}]
    )
    press(world)
    assert world.dialogue.text.startswith(said)


@covers("interaction", "LockedDoor")
def test_a_locked_door_takes_one_key_and_opens():
    world = counter("LockedDoor", host={"type": "door"})
    press(world)
    assert world.dialogue.text == "It is locked."
    press(world)
    run(world, 30, move=(1, 0))
    assert world.player.pos[0] < 2
    world.inventory["key"] = 2
    converse(world, PRESS, PRESS)
    assert (world["host"].on, world["host"].prompt, world.inventory["key"]) == (True, None, 1)
    assert "nothing to offer" in world.explain("host")
    run(world, 30, move=(1, 0))
    assert world.player.pos[0] > 3


def test_a_door_stays_unlocked_when_the_map_is_left(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.toml").write_text(
            f"""size = [6, 3]
            player = {{ at = [1.5, 1.5], facing = "right", inventory = {{ key = 1 }} }}
            entity = [{{ name = "gate", type = "door", at = [2.5, 1.5], interaction = "lock" }}]
            scripts.leave = {{ go = "{other}.toml" }}"""
        )
    world = ow.load(tmp_path / "a.toml")
    press(world)
    for is_open in (False, True):
        world.run_script("leave")
        run(world, 3)
        assert world["gate"].on is is_open


def test_a_lock_on_a_chest_runs_its_steps_once():
    lock = {
        "type": "lock",
        "key": "pin",
        "keeps_key": True,
        "sets": "rich",
        "then": {"give": "gem"},
    }
    world = counter(lock, {"pin": 1}, {"type": "prop"})
    press(world)
    world.interact("host")
    assert (dict(world.inventory), world.flags["rich"]) == ({"gem": 1, "pin": 1}, True)


@pytest.mark.parametrize(
    ("interaction", "turns"),
    [
        ("talk", []),
        ("save", ["Yes"]),
        ({"type": "heal", "price": 2, "then": "Done"}, ["Yes", PRESS]),
        ({"type": "shop", "goods": GOODS}, [1, PRESS, 0, PRESS, 0, PRESS, "Leave"]),
        ({"type": "shelf", "goods": GOODS[1]}, ["Yes", PRESS]),
        ("storage", ["Store", 1, 0, "Leave", "Take", 0, "Leave", "Leave"]),
        ({"type": "quest_board", "quests": QUESTS}, ["Rats", "Yes", "Leave"]),
        ({"type": "lock", "vanishes": True, "then": ["Click", {"give": "gem"}]}, [PRESS]),
    ],
)
def test_a_save_is_exact_at_every_line(interaction, turns):
    owned = {"money": 40, "key": 1, "leaf": 2}
    assert_restores_at_each_turn(lambda: counter(interaction, owned, GREET), PRESS, PRESS, *turns)


def test_a_save_is_exact_in_mid_purchase_at_a_shelf():
    def shop():
        world = counter({"type": "shop", "goods": GOODS}, {"money": 30})
        world.player.pos = (7.8, 1.5)
        return world

    assert_restores_at_each_turn(shop, PRESS, "Yes", PRESS, PRESS)


@pytest.mark.parametrize(
    ("interaction", "message"),
    [
        ("shopp", "Did you mean 'shop'"),
        ({"type": "shop", "goods": {"item": "egg"}}, "price is missing"),
        ({"type": "shop", "goods": {"item": "egg", "price": -1}}, "price"),
        ({"type": "shelf", "seller": "hots"}, "no entity is named 'hots'"),
        ({"type": "event", "script": "finale"}, "no script is named 'finale'"),
    ],
)
def test_mistakes_are_refused_at_load(interaction, message):
    with pytest.raises(ow.OverworldError, match=message):
        counter(interaction)
