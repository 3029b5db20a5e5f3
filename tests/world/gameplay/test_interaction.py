"""What the interact key picks, in tiles and in pixels with y up."""

import pytest

import overworld as ow

from support import of_kind, run
from support.conversations import press

MAP = """
#######
#.....#
#..S.~#
#.....#
#######
"""
ROWS = 5


class Room:
    """Takes places in tiles with y down, whatever the world's units."""

    def __init__(self, tile_size, y_up):
        self.tile_size, self.y_up = tile_size, y_up

    def at(self, x, y):
        return x * self.tile_size, (ROWS - y if self.y_up else y) * self.tile_size

    def world(self, player, facing, *entities, **level):
        return ow.World(
            map=MAP,
            legend={"S": "wall"},
            tile_size=self.tile_size,
            y_up=self.y_up,
            player={"at": self.at(*player), "facing": facing},
            entities=entities,
            **level,
        )

    def thing(self, name, x, y, type="npc", **options):
        return {"name": name, "type": type, "at": self.at(x, y), "talk": name, **options}


@pytest.fixture(params=[(1, False), (32, True)], ids=["tiles", "pixels, y up"])
def room(request):
    return Room(*request.param)


def heard(world):
    target = world.interact_target
    events = press(world)
    assert [event.entity for event in of_kind(events, "interacted")] == (
        [target.name] if target else []
    )
    return world.dialogue and world.dialogue.text


@pytest.mark.parametrize("type", ["npc", "prop"])
@pytest.mark.parametrize("facing", ["up", "down", "left", "right"])
def test_what_is_solid_must_be_faced(room, type, facing):
    world = room.world((1.5, 2.5), facing, room.thing("it", 1.5, 1.5, type))
    assert ("not facing" in world.explain("it")) is (facing != "up")
    assert heard(world) == ("it" if facing == "up" else None)


@pytest.mark.parametrize("options", [{"type": "semi_npc"}, {"type": "prop", "solid": False}])
def test_what_can_be_walked_over_need_not_be_faced(room, options):
    assert heard(room.world((1.5, 2.5), "down", room.thing("it", 1.5, 1.5, **options))) == "it"


def test_the_way_last_walked_is_the_way_faced(room):
    world = room.world((1.5, 2.4), "up", room.thing("it", 1.5, 1.5))
    world.step(move=(0, -1 if room.y_up else 1))
    assert world.interact_target is None
    world.step(move=(0, 1 if room.y_up else -1))
    assert heard(world) == "it"


@pytest.mark.parametrize(("x", "reached"), [(2.84, True), (2.86, False)])
def test_the_reach_is_the_body_and_half_a_tile(room, x, reached):
    # 1.5 + 0.35 + 0.5 reaches 2.35, the near side of a box whose middle is at 2.85.
    world = room.world((1.5, 1.5), "right", room.thing("it", x, 1.5, "prop"))
    assert ("out of reach" in world.explain("it")) is not reached
    assert bool(heard(world)) is reached


def test_the_largest_overlap_wins_and_not_the_nearest(room):
    # The pin overlaps the reach by 0.2 by 0.2, and the crate by 0.25 by 1.
    pin = room.thing("pin", 2.0, 1.5, "semi_npc", radius=0.1 * room.tile_size)
    crate = room.thing("crate", 2.6, 1.5, "prop")
    for order in ((pin, crate), (crate, pin)):
        world = room.world((1.5, 1.5), "right", *order)
        assert "crate overlaps the reach more" in world.explain("pin")
        assert "it is the target" in world.explain("crate")
        assert heard(world) == "crate"


def test_a_larger_overlap_that_is_not_faced_gives_way(room):
    pair = room.thing("behind", 1.75, 1.5), room.thing("ahead", 3.6, 1.5)
    assert heard(room.world((2.5, 1.5), "right", *pair)) == "ahead"


@pytest.mark.parametrize("state", ["hidden", "digging"])
def test_what_is_not_there_to_see_is_passed_over(room, state):
    world = room.world((1.5, 1.5), "right", room.thing("it", 2.5, 1.5))
    world["it"].set_state(state)
    assert (heard(world), f"it is {state}" in world.explain("it")) == (None, True)


@pytest.mark.parametrize(("z", "opens"), [(0, True), (3, False)], ids=["same floor", "above"])
def test_a_chest_is_not_reached_through_a_locked_door_or_on_another_floor(room, z, opens):
    size = room.tile_size
    chest = room.thing("chest", 3.5, 1.5, "prop", z=z * size, talk={"give": "gem"})
    door = {"name": "door", "type": "door", "at": room.at(2.5, 1.5), "interaction": "lock"}
    world = ow.World(
        map="#####\n#...#\n#####\n#####\n#####",
        tile_size=size,
        y_up=room.y_up,
        player={"at": room.at(1.5, 1.5), "facing": "right", "reach": 2 * size},
        entities=[chest, door],
    )
    assert ("in between" if opens else "another floor") in world.explain("chest")
    assert heard(world) == "It is locked."
    press(world)
    assert not world.inventory
    world.inventory["key"] = 1
    press(world)
    assert (world.interact_target is world["chest"]) is opens
    press(world)
    assert world.inventory["gem"] == opens


@pytest.mark.parametrize(
    ("player", "facing", "text"),
    [
        ((2.5, 2.5), "right", "sign"),
        ((3.5, 1.5), "down", "sign"),
        ((2.5, 2.5), "left", None),
        ((1.5, 1.5), "up", "wall"),
        ((4.5, 2.5), "right", "water"),
        ((2.5, 3.5), "down", "secret"),
    ],
)
def test_a_tile_has_the_script_of_its_place_or_else_its_mark_or_else_its_kind(
    room, player, facing, text
):
    tiles = [
        {"kind": "wall", "talk": "wall"},
        {"kind": "water", "talk": "water"},
        {"mark": "S", "talk": "sign"},
        {"at": room.at(2.5, 4.5), "talk": "secret"},
    ]
    assert heard(room.world(player, facing, tile=tiles)) == text


def test_an_empty_script_makes_an_exception_of_a_tile(room):
    tiles = [{"kind": "wall", "talk": "wall"}, {"mark": "S", "talk": []}]
    assert heard(room.world((2.5, 2.5), "right", tile=tiles)) is None


def test_a_floor_tile_need_not_be_faced_and_competes_by_overlap(room):
    rug = [{"at": room.at(1.5, 1.5), "talk": "rug"}]
    world = room.world((1.5, 1.5), "right", room.thing("cat", 2.5, 1.5), tile=rug)
    target = world.interact_target
    assert (target.name, target.pos, target.prompt) == ("tile (1, 1)", room.at(1.5, 1.5), "check")
    assert "tile (1, 1) overlaps the reach more" in world.explain("cat")
    assert heard(world) == "rug"


def test_by_the_nearest_rule_a_tile_competes_by_distance(room):
    rug = [{"at": room.at(1.5, 1.5), "talk": "rug"}]
    cat = room.thing("cat", 3.0, 1.5, "semi_npc")
    assert heard(room.world((2.6, 1.5), "right", cat, tile=rug, interact="nearest")) == "cat"


def test_a_tile_is_not_reached_through_a_wall():
    world = ow.World(
        map="#####\n#.S.#\n#####",
        legend={"S": "wall"},
        player={"at": (1.5, 1.5), "facing": "right", "reach": 3},
        tile={"at": (3.5, 1.5), "talk": "beyond"},
    )
    assert heard(world) is None


def test_a_key_held_on_the_way_does_nothing_on_arrival(room):
    world = room.world((1.5, 1.5), "right", room.thing("it", 4.5, 1.5, pinned=True))
    assert not of_kind(run(world, 40, move=(1, 0), interact=True), "interacted")
    world.step()
    assert heard(world) == "it"


def test_the_player_is_held_until_the_script_ends(room):
    world = room.world((1.5, 1.5), "right", room.thing("it", 2.5, 1.5, talk={"wait": "20f"}))
    press(world)
    assert (world.interact_target, world.player.states) == (None, {"interacting"})
    assert "not free to act" in world.explain("it")
    assert not of_kind(press(world) + run(world, 10, move=(-1, 0), jump=True), "interacted")
    assert (world.player.pos, world.player.z) == (room.at(1.5, 1.5), 0)
    run(world, 10, move=(-1, 0))
    assert world.player.pos[0] < room.at(1.5, 1.5)[0]
    assert not world.player.states


def test_a_tiles_line_is_restored(room):
    tiles = {"mark": "S", "talk": ["One", {"give": "moss"}, "Two"]}
    world, twin = (room.world((2.5, 2.5), "right", tile=tiles) for _ in range(2))
    press(world)
    twin.restore(world.snapshot())
    assert (press(twin), twin.state_hash()) == (press(world), world.state_hash())
    assert twin.inventory["moss"] == 1


@pytest.mark.parametrize(
    ("tile", "message"),
    [
        ({"talk": "x"}, "just one of"),
        ({"kind": "wall", "mark": "#", "talk": "x"}, "just one of"),
        ({"mark": "Q", "talk": "x"}, "no tile is drawn as 'Q'"),
        ({"kind": "wal", "talk": "x"}, "Did you mean 'wall'"),
        ({"kind": "wall", "talk": {"run": "gone"}}, "no script is named"),
    ],
)
def test_a_wrong_tile_script_is_refused(tile, message):
    with pytest.raises(ow.OverworldError, match=message):
        ow.World(map="###\n#.#\n###", tile=tile)
