"""Saving on any frame, and restoring into a fresh world or an edited level."""

import gzip
import json
import random

import pytest

import overworld as ow
from overworld.kernels import layout
from overworld.world.saves import spellings

from support import fair, run


@pytest.fixture(scope="module")
def history():
    """For each frame: the save before it, its events, and the hash after it."""
    world = ow.load(fair.LEVEL, seed=3)
    return [(world.snapshot(), fair.play(world), world.state_hash()) for _ in range(fair.FRAMES)]


@pytest.fixture
def world():
    world = ow.load(fair.LEVEL, seed=3)
    for _ in range(40):
        fair.play(world)
    return world


def test_the_run_is_a_rich_one(history):
    kinds = {event.kind for _, events, _ in history for event in events}
    assert {"said", "spawned", "removed", "switched", "alert_changed", "flag_changed"} <= kinds


@pytest.mark.parametrize("cut", [0, 3, 13, 151, *random.Random(1).sample(range(fair.FRAMES), 8)])
def test_a_run_cut_at_any_frame_goes_on_the_same(history, cut):
    world = ow.load(fair.LEVEL, seed=99)
    world.restore(history[cut][0])
    for _, events, state in history[cut : cut + 90]:
        assert fair.play(world) == events
        assert world.state_hash() == state, world.frame


def test_every_frame_restores_exactly(history):
    world = ow.load(fair.LEVEL)
    for saved, events, state in history[::2]:
        world.restore(saved)
        assert (fair.play(world), world.state_hash()) == (events, state), world.frame


def test_events_not_yet_returned_are_saved(world):
    world.flags["late"] = True
    fresh = ow.load(fair.LEVEL)
    fresh.restore(world.snapshot())
    assert fresh.step()[0].flag == "late"


def test_handles_survive_a_restore(world):
    dog, chick, player, saved = world["dog"], world["chick"], world.player, world.snapshot()
    places = (dog.pos, chick.pos, player.pos)
    run(world, 30, move=(1, 0))
    later = world.spawn("later", type="npc", at=(18.5, 5.5))
    world.restore(saved)
    assert (dog.pos, chick.pos, player.pos) == places
    assert world["dog"] is dog
    world.spawn("later", type="npc", at=(18.5, 5.5))
    assert not later.exists


def test_flags_that_the_game_holds_survive_a_restore(world):
    flags = world.flags
    world.restore(world.snapshot())
    flags["set late"] = True
    assert world.flags["set late"]


def rewritten(change):
    def damage(data):
        save = json.loads(gzip.decompress(data))
        change(save, save["state"]["stage"])
        return gzip.compress(json.dumps(save).encode())

    return damage


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"format = 1",
    "cut short": lambda data: data[:-5],
    "one bit": lambda data: data[:300] + bytes([data[300] ^ 4]) + data[301:],
    "other json": lambda data: gzip.compress(b"[1, 2]"),
    "newer format": rewritten(lambda save, _: save.update(overworld_save=999)),
    "other units": rewritten(lambda save, _: save.update(tile_size=32)),
    "no actors": rewritten(lambda _, stage: stage.update(actors=[])),
    "short column": rewritten(lambda _, stage: next(iter(stage["reals"].values())).pop()),
    "unknown type": rewritten(lambda save, _: save["spawned"][0].update(type="unicorn")),
    "no router": rewritten(lambda _, stage: stage.update(router=7)),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_save_is_refused_and_changes_nothing(world, history, tmp_path, damage):
    (tmp_path / "bad.save").write_bytes(damage(world.snapshot()))
    dog = world["dog"]
    with pytest.raises(ow.OverworldError, match=r"bad\.save"):
        world.restore(tmp_path / "bad.save")
    assert (fair.play(world), world.state_hash()) == history[40][1:]
    assert dog.exists


def test_a_failed_save_leaves_the_old_file(world, tmp_path):
    world.save(tmp_path / "slot.save")
    old = (tmp_path / "slot.save").read_bytes()
    with pytest.raises(ow.OverworldError, match="cannot write"):
        world.save(tmp_path / "missing" / "slot.save")
    world["dog"].memory["bones"] = {1, 2}
    with pytest.raises(ow.OverworldError, match="entity 'dog': memory"):
        world.save(tmp_path / "slot.save")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


def test_a_save_opens_after_the_level_is_edited():
    def npc(name, x, **options):
        return {"name": name, "type": "npc", "at": (x, 5.5), **options}

    def level(*entities, **keys):
        return ow.World(size=(30, 10), player={"at": (1.5, 1.5)}, entities=entities, **keys)

    kept, hound = npc("kept", 9, behavior="chase"), {"type": "chase", "target": "cut"}
    old = level(kept, npc("cut", 28), npc("moved", 14), npc("calmed", 20, behavior=hound))
    run(old, 30, move=(1, 0))
    old["moved"].memory["met"] = True
    new = level(
        npc("added", 26),
        npc("calmed", 20, radius=0.5),
        npc("moved", 16),
        kept,
        walls=[(3, 1, 2, 1)],
    )
    with pytest.warns(ow.OverworldWarning, match="'cut'"):
        new.restore(old.snapshot())
    assert (new.frame, new["kept"].pos) == (30, old["kept"].pos)
    assert new.terrain_at(new.player.pos)[0] == "floor"
    run(new, 30)
    assert (new["added"].pos, new["moved"].pos) == ((26, 5.5), (16, 5.5))
    assert (new["calmed"].pos, new["calmed"].radius) == (old["calmed"].pos, 0.5)
    assert (new["moved"].memory, new["kept"].moving) == ({"met": True}, True)


def test_no_column_is_saved_under_the_old_name_of_another():
    for columns in (layout.FLOAT_COLUMNS, layout.INT_COLUMNS):
        names = [spellings.COLUMNS.get(column.name, column.name) for column in columns]
        assert len(set(names)) == len(names)
