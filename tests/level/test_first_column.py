"""A drawn map that grows west leaves everything where it was."""

import pytest

import overworld as ow

from support import of_kind, run

NARROW, WIDE = "....\n.S~.\n....", "#......\n#.2.S~.\n#......"
KEYS = {
    "legend": {"S": "wall"},
    "tile": [{"mark": "S", "talk": ["A sign."]}],
    "player": {"at": (1.5, 2.5), "facing": "up"},
}


@pytest.mark.parametrize("y_up", [False, True])
def test_the_old_columns_keep_their_places(y_up):
    narrow = ow.World(map=NARROW, y_up=y_up, **KEYS)
    wide = ow.World(map=WIDE, first_column=-3, y_up=y_up, **KEYS)
    for point in [(x + 0.5, y + 0.5) for x in range(5) for y in range(3)]:
        assert wide.terrain_at(point) == narrow.terrain_at(point)
    assert wide.terrain_at((-0.5, 1.5)) == ("floor", 1.0)


def test_a_mark_keeps_its_script_and_the_new_columns_can_be_walked():
    world = ow.World(map=WIDE, first_column=-3, **KEYS)
    assert [line.text for line in of_kind(world.step(interact=True), "said")] == ["A sign."]
    run(world, 30)
    world.step(interact=True)
    run(world, 120, move=(-1, 0))
    assert world.player.pos[0] == pytest.approx(-2 + world.player.radius, abs=0.01)


def test_only_a_drawn_map_has_one():
    with pytest.raises(ow.OverworldError, match="only a drawn map"):
        ow.World(size=(3, 3), first_column=-1)
