"""What a game with its own pixels and collision leans on."""

import pytest

import overworld as ow
from overworld.core.vocabulary.events import EVENT_TYPES
from overworld.demo import FIRST_MAP

from support import run


def screen(**level):
    return ow.World(size=(640, 480), tile_size=32, player={"at": (300, 200)}, **level)


@pytest.mark.parametrize("y_up", [False, True])
def test_sizes_and_rectangles_are_in_pixels(y_up):
    world = screen(y_up=y_up)
    door = world.spawn(type="door", at=(100, 60), size=(64, 16), yaw=90)
    assert (world.size, door.rect) == ((640, 480), (92, 28, 16, 64))
    assert world.player.rect == pytest.approx((288.8, 188.8, 22.4, 22.4))
    assert ow.World().size is None


def test_a_door_opens_to_a_hero_whom_the_game_stops_a_pixel_short():
    world = screen()
    door = world.spawn(type="door", at=(208, 200), automatic=True)
    world.player.moved_to((208 + 16 + 12, 200))
    run(world, 2)
    assert door.on


def test_senses_given_in_tiles_draw_a_warning():
    with pytest.warns(ow.OverworldWarning, match="mind.sight.*For 8 tiles, write 256"):
        screen().spawn("guard", type="enemy", at=(50, 50), mind={"sight": 8})


def test_a_picked_up_item_does_not_die():
    world = screen()
    world.spawn(type="item", at=(300, 200), gives="key")
    assert "died" not in [event.kind for event in run(world, 60)]
    assert (world.inventory["key"], world.entities) == (1, [])


def test_the_player_is_revived_at_the_respawn_point():
    world = screen()
    world.player.home = (64, 96)
    world.kill("player")
    run(world, 5)
    assert world.revive("player").pos == (64, 96)
    run(world, 6, move=(1, 0))
    assert world.player.pos == pytest.approx((64 + 16, 96))


def test_a_spawned_kind_is_in_the_units_of_its_file(tmp_path):
    (tmp_path / "a.toml").write_text('size = [9, 9]\nkinds.hen = { type = "npc", speed = 2 }')
    world = ow.load(tmp_path / "a.toml", tile_size=32)
    assert world.spawn(kind="hen", at=(64, 64), radius=8).speed == 64


def test_every_built_in_event_class_is_exported():
    screen()
    assert {cls.__name__ for cls in EVENT_TYPES.values()} == {*ow.events.__all__, "PendingLine"}


def test_every_use_of_a_handle_from_a_map_that_was_left_is_refused():
    world = ow.load(FIRST_MAP)
    baker = world["Baker"]
    world.change_map("keep.toml")
    world.step()
    lasting = {"name", "type", "props", "definition", "exists", "active", "visible", "prompt"}
    for name in {name for name in dir(baker) if not name.startswith("_")} - lasting:
        if isinstance(getattr(type(baker), name), property):
            with pytest.raises(ow.OverworldError, match="its map was left"):
                getattr(baker, name)
    for method, argument in [("tether", 1), ("jump", 1), ("nudge", (1, 1)), ("moved_to", (1, 1))]:
        with pytest.raises(ow.OverworldError, match="its map was left"):
            getattr(baker, method)(argument)
