"""The sample maps from the Elder to the last object and back, and saves made on the way."""

import json
import pickle
import subprocess
import sys
from typing import NamedTuple

import pytest

import overworld as ow
from overworld.core.entity import notes_of

from support import adventure, of_kind, real_file

LEVEL = "entitydata/clean/0.bytes"
SPACING = 90
"""Frames between the regular cuts. Each runs on to the next, so together they replay it all."""
MOMENTS = {
    "mid-sentence": lambda world: world.dialogue and not world.dialogue.choices,
    "mid-question": lambda world: world.dialogue and world.dialogue.choices,
    "rising": lambda world: not world.player.grounded and world.player.climb > 0,
    "falling": lambda world: not world.player.grounded and world.player.climb < 0,
    "walked by a door": lambda world: "interacting" in world.player.states and world.player.moving,
    "riding": lambda world: world.player.standing_on,
    "digging": lambda world: "digging" in world.player.states,
    "mid-dash": lambda world: "dashed" in notes_of(world.player),
    "mid-throw": lambda world: "player boomerang" in world,
    "mid-battle": lambda world: world.battle,
    "indoors": lambda world: world.inside,
}


class Run(NamedTuple):
    pilot: adventure.Pilot
    turns: list
    events: list
    saves: dict
    moments: set


@pytest.fixture(scope="module")
def played():
    """The whole run, cut at each event, early in each moment of note, and at regular times."""
    world = ow.load(real_file(LEVEL), seed=1)
    pilot, turns, history, saves = adventure.Pilot(world), [], [], {0: world.snapshot()}
    began, seen = {}, set()
    for turn in pilot.play():
        events = turn.play(world)
        pilot.events += events
        turns.append(turn)
        history.append(events)
        began = {name: began.get(name, world.frame) for name, now in MOMENTS.items() if now(world)}
        moments = {name for name, frame in began.items() if world.frame - frame in (0, 3, 12)}
        seen |= moments
        if events or moments or world.frame % SPACING == 0:
            saves[world.frame] = world.snapshot()
    return Run(pilot, turns, history, saves, seen)


def test_the_keys_alone_set_off_every_sample(played):
    """The pilot has checked each one's change of state as it went."""
    samples = real_file("entitydata/clean/names/1names.bytes").read_text().split()
    assert played.pilot.visited == set(samples) - {"SpawnedSeedling"}
    assert len(played.pilot.visited) == 39
    journeys = of_kind(played.pilot.events, "map_changed")
    assert [journey.new for journey in journeys] == ["1.bytes", "0.bytes"]


def test_every_cut_goes_on_alike_in_a_new_process(played, tmp_path):
    arrivals = {event.frame for event in of_kind(played.pilot.events, "map_changed")}
    assert (played.moments, arrivals <= set(played.saves)) == (set(MOMENTS), True)
    ends = {cut: min((cut // SPACING + 1) * SPACING, len(played.turns)) for cut in played.saves}
    batch = [(played.saves[cut], played.turns[cut:end]) for cut, end in ends.items()]
    (tmp_path / "cuts").write_bytes(pickle.dumps((real_file(LEVEL), batch)))
    command = [sys.executable, adventure.__file__, tmp_path / "cuts"]
    answers = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    unbroken, hashes = ow.load(real_file(LEVEL), seed=1), dict.fromkeys(ends.values())
    for turn in played.turns:
        turn.play(unbroken)
        if unbroken.frame in hashes:
            hashes[unbroken.frame] = unbroken.state_hash()
    for (cut, end), answer in zip(ends.items(), answers, strict=True):
        assert answer == [list(map(repr, played.events[cut:end])), hashes[end]], f"cut at {cut}"


def test_what_was_taken_or_broken_stays_so(played):
    world = ow.load(real_file(LEVEL))
    world.restore(played.pilot.world.snapshot())
    world.change_map("1.bytes")
    world.step()
    gone = ("Item", "EventTrigger", "DigSpot", "CoiledObject", "BreakableRock")
    assert [name for name in gone if f"Sample{name}" in world] == []
    assert (world["SampleSwitch"].on, world.water_level) == (True, 1.5)
    # No flag keeps the grass away, but its berry is found only once.
    assert world.hit("SampleBeetleGrass", origin=(11, 0))
    assert ("SampleBeetleGrass drop" in world, world.inventory["crystal_berry:4"]) == (False, 1)
