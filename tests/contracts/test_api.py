"""The level format and the Python calls that outside programs are written against."""

import math
import subprocess
import sys

import pytest

import overworld as ow

from support import ROOT, of_kind, run, run_until

SAMPLE = ROOT / "tests" / "samples" / "format1.toml"


@pytest.fixture
def world():
    return ow.load(SAMPLE, seed=7)


def test_the_sample_starts_as_written(world):
    assert [e.name for e in world.entities] == ["vault sentry", "miller", "slab", "vault door"]
    sentry = world["vault sentry"]
    assert (sentry.pos, sentry.z, sentry.velocity) == ((13.5, 3.5), 0, (0, 0))
    assert (sentry.facing, sentry.direction, sentry.draw_pos) == ((-1, 0), "left", (13.5, 3.5))
    assert (sentry.active, sentry.moving, sentry.alert) == (True, False, "idle")
    assert sentry.props == {"sprite": "pikeman"}
    assert world["vault door"].on is False
    assert world.dialogue is None
    assert world.flags["never set"] is False


def test_step_and_advance_move_the_player(world):
    assert world.step(move=(1, 0), interact=False) == []
    assert world.player.pos == pytest.approx((1.6, 1.5))
    assert world.player.velocity == pytest.approx((6, 0))
    assert world.advance(0.1, move=(1, 0)) == []
    assert world.player.pos == pytest.approx((2.2, 1.5))


def test_events_are_typed_and_compare_by_value(world):
    twin = ow.load(SAMPLE, seed=7)
    world.flags["mill_shut"] = twin.flags["mill_shut"] = True
    events = world.step()
    assert events == twin.step()
    assert [(e.kind, e.entity) for e in events] == [("flag_changed", None), ("removed", "miller")]
    assert events[1].frame == 1
    assert isinstance(events[0], ow.Event)


def test_the_plate_opens_the_door(world):
    world.player.pos = (2.5, 2.5)
    run(world, 2)
    assert world["vault door"].on
    world.player.pos = (4.5, 1.5)
    run(world, 2)
    assert not world["vault door"].on


def test_a_deal_opens_the_door(world):
    world.player.pos = (4.5, 3.5)
    run(world, 2)
    world.step(interact=True)
    assert (world.dialogue.speaker, world.dialogue.text) == ("miller", "Flour, fine and white!")
    world.step()
    world.step(interact=True)
    assert list(world.dialogue.choices) == ["Please", "Never"]
    world.choose(0)
    assert [e.entity for e in of_kind(world.step(), "dialogue_ended")] == ["miller"]
    assert world["vault door"].on


def test_the_miller_walks_the_route(world):
    miller = world["miller"]
    run_until(world, lambda: miller.direction == "up", 300)
    assert math.dist(miller.pos, (9.5, 4.5)) <= 0.1 + 1e-6


def test_find_path_answers_at_once_and_changes_nothing(world):
    before = world.state_hash()
    path = world.find_path((1.5, 1.5), (5.5, 3.5), smooth=False)
    assert path.found
    assert (path.points[0], path.points[-1]) == ((1.5, 1.5), (5.5, 3.5))
    assert path.length == pytest.approx(2 + 2 * math.sqrt(2))
    assert not world.find_path((0.5, 0.5), (5.5, 3.5)).found
    assert not world.find_path((5.5, 3.5), (0.5, 0.5)).found
    assert world.state_hash() == before


def test_save_and_restore_take_a_path_or_bytes(world, tmp_path):
    run(world, 30, move=(1, 0))
    saved = world.state_hash()
    world.save(str(tmp_path / "slot1.save"))
    run(world, 30)
    assert world.state_hash() != saved
    world.restore(str(tmp_path / "slot1.save"))
    assert world.state_hash() == saved
    world.restore(world.snapshot())
    assert world.state_hash() == saved


def test_the_defaults():
    world = ow.World(map="####\n##.#\n####")
    assert world.player.pos == (2.5, 1.5)
    assert (world.player.radius, world.player.definition.reach) == (0.35, 0.5)


def test_importing_does_not_load_the_kernels():
    code = "import sys, overworld; sys.exit('overworld.kernels' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
