"""The example town lives through a week of random play and restores."""

import random

import pytest

import overworld as ow
from overworld import checks
from overworld.world import timetable

from support import ROOT, of_kind

EXAMPLES = ROOT / "src/overworld/examples"
MAPS = ("town.toml", "shop.toml", "inn.toml")
PEOPLE = "abby bram cleo dov edda finn greta hugo iris joss dog".split()  # noqa: SIM905


@pytest.fixture
def town(tmp_path):
    """With days of four minutes."""
    for name in (*MAPS, "common.toml"):
        (tmp_path / name).write_text((EXAMPLES / name).read_text().replace('"12min"', '"4min"'))
    return tmp_path / "town.toml"


def test_check_finds_nothing():
    assert checks.check([EXAMPLES / name for name in MAPS], timetable.problems_of).findings == []


def play_a_week(town, seed):
    rng, world = random.Random(seed), ow.load(town, seed=seed)
    grounds = {name: ow.load(town.with_name(name)) for name in MAPS}
    shown, seen = {it.name for it in world.entities}, set()
    while world.clock.day <= 7:
        move, roll = (rng.uniform(-1, 1), rng.uniform(-1, 1)), rng.random()
        if world.dialogue and world.dialogue.choices:
            world.choose(len(world.dialogue.choices) - 1)
        elif roll < 0.04:
            world.touch(rng.choice([it for it in world.entities if it.type == "exit"]))
        elif roll < 0.06:
            world.interact(rng.choice([it for it in world.entities if it.name in PEOPLE]))
        elif roll < 0.061:
            world.clock.skip_to(f"{(world.clock.hour + 3) % 24}:00")
        elif roll < 0.07:
            known, save, world = world.state_hash(), world.snapshot(), ow.load(town, seed=seed)
            world.restore(save)
            assert world.state_hash() == known
        for frame in range(rng.randrange(5, 60)):
            for event in (events := world.step(move, interact=frame == 3)):
                assert event.kind != "way_blocked"
                if event.kind == "map_changed":
                    shown = {it.name for it in world.entities}
                elif event.kind in ("spawned", "removed") and not of_kind(events, "map_changed"):
                    # A game that makes its sprites from the events has just the right ones.
                    assert (event.entity in shown) == (event.kind == "removed")
                    (shown.add if event.kind == "spawned" else shown.discard)(event.entity)
        here = [it.name for it in world.entities]
        assert sorted(here) == sorted(shown)
        assert "dog" in here
        for name in PEOPLE:
            place = world.where(name)
            assert (place.map == world.map_name) == (name in here)
            assert grounds[place.map].terrain_at(place.pos)[0] == "floor"
            seen.add((name, place.map))
    return seen


@pytest.mark.filterwarnings("error")
def test_in_a_week_nobody_is_lost_doubled_or_in_a_wall(town):
    seen = play_a_week(town, seed=0)
    assert {("abby", name) for name in MAPS} | {("greta", "town.toml")} <= seen
