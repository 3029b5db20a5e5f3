"""What holds for every type of map object."""

import pytest

import overworld as ow
from overworld import objects
from overworld.core.entity import ENTITY_TYPES

from support import run

MOVE_OFF = ("projectile", "boomerang", "rolling_rock")
POWERED = ("platform", "wind", "geyser", "light")


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, cls in ENTITY_TYPES.types.items()
        if cls.__module__.startswith(objects.__name__)
    ],
)
@pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")
def test_every_type_runs_with_its_defaults(hall, name):
    needs = {
        "exit": 'to = "level.toml"',
        "edge": 'to = "level.toml", side = "up", first = [1, 1], last = [2, 1]',
        "projectile": "to = [5.5, 1.5]",
        "evidence": 'clue = "mud"',
    }
    required = f", {needs[name]}" if name in needs else ""
    world = hall(f'name = "it", type = "{name}", at = [6.5, 2.5]{required}', player="[1.5, 1.5]")
    assert world["it"].pos == (6.5, 2.5)
    run(world, 3)
    if name not in MOVE_OFF:
        assert (world["it"].pos, world["it"].on) == ((6.5, 2.5), name in POWERED)


def test_a_lifetime_removes_it(hall):
    world = hall('name = "rift", type = "exit", at = [7, 2], to = "level.toml", lifetime = "10f"')
    run(world, 8)
    assert "rift" in world
    run(world, 4)
    assert "rift" not in world


UNITS_LEVEL = """
size = [40, 12]
player = { at = [1.5, 5.5] }
entity = [
  { type = "entrance", name = "hut", at = [3, 5.5], size = [2, 0.5], yaw = 80, inside = "*" },
  { type = "wind", at = [5, 5], to = [9, 7], inside = "*" },
  { type = "wind", at = [10, 6], size = 2, yaw = "up", inside = "*" },
  { type = "music_zone", name = "band", at = [12, 6], music = "jig", inside = "*" },
  { type = "sliding_block", at = [9, 1], on_when = { on = "band" }, slide = [1, 2], inside = "*" },
  { type = "ice_switch", at = [15, 2], starts_on_when = true, inside = "*" },
  { type = "spring", at = [16, 6], size = [1, 6], to = [20, 3], inside = "*" },
  { type = "spring", at = [20, 3], inside = "*" },
  { type = "checkpoint", at = [25, 3], inside = "*" },
]
"""


def test_mechanisms_act_alike_in_pixels_with_y_up(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text(UNITS_LEVEL)
    tiles, pixels = ow.load(path), ow.load(path, tile_size=32, y_up=True)
    kinds = set()
    for _ in range(360):
        told = [[(e.kind, e.entity) for e in w.step(move=(1, 0))] for w in (tiles, pixels)]
        assert told[0] == told[1]
        kinds.update(kind for kind, _ in told[0])
        for one, other in zip([tiles.player, *tiles], [pixels.player, *pixels], strict=True):
            expected = (one.pos[0] * 32, (12 - one.pos[1]) * 32, one.z * 32)
            assert (*other.pos, other.z) == pytest.approx(expected, abs=1e-6)
    assert kinds >= {"inside_changed", "music_changed", "effect_started", "checkpoint_reached"}
