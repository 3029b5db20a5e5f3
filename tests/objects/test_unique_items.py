"""A unique thing stays collected, however the player came by it."""

import pytest

from support.conversations import PRESS, converse, counter

SWORD = {"item": "sword", "price": 1, "unique": True}
GIFT = {"talk": {"give": "sword", "unique": True}}
LYING = {"type": "item", "gives": {"item": "sword", "unique": True}}


def walk_onto_a_sword(world):
    world.spawn("sword", at=world.player.pos, **LYING)
    for _ in range(5):
        world.step()


@pytest.mark.parametrize(
    ("interaction", "host", "turns"),
    [
        ({"type": "shop_keeper", "goods": SWORD}, {}, [PRESS, 0, PRESS]),
        ({"type": "shelf", "goods": SWORD}, {}, [PRESS, "Yes", PRESS]),
        ("talk", GIFT, [PRESS]),
    ],
)
def test_what_was_handed_over_and_spent_is_not_found_again(interaction, host, turns):
    world = counter(interaction, {"money": 5}, host)
    converse(world, *turns)
    assert world.inventory.pop("sword") == 1
    walk_onto_a_sword(world)
    assert world.inventory["sword"] == 0


@pytest.mark.parametrize(
    ("interaction", "host"), [({"type": "shop_keeper", "goods": SWORD}, {}), ("talk", GIFT)]
)
def test_what_was_found_and_spent_is_not_handed_over_again(interaction, host):
    world = counter(interaction, {"money": 5}, host)
    walk_onto_a_sword(world)
    assert world.inventory.pop("sword") == 1
    converse(world, PRESS)
    assert dict(world.inventory) == {"money": 5}
    assert world.dialogue is None or not world.dialogue.choices


def test_what_is_in_storage_is_not_found_again_and_can_be_taken_back():
    world = counter("storage", {"sword": 1})
    converse(world, PRESS, "Store", 0, "Leave", "Leave")
    walk_onto_a_sword(world)
    assert world.inventory["sword"] == 0
    converse(world, PRESS, "Take", 0)
    assert world.inventory["sword"] == 1
