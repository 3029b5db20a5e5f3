"""Saves that release 0.1.0 wrote open whole, and play on as they did there.

What is expected is what that release showed. Never renew a sample, and use only the public API.
`save2` holds the same moments in format 2, and two more of walkers who are dodging and making way.
"""

import gzip
import json
import math
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

import overworld as ow
from overworld.world.replay import read_replay

import samples.save1.own_types  # noqa: F401 - it registers them
from samples.save1.playing import look, plain, play_on

pytestmark = pytest.mark.filterwarnings("error")

SAMPLES = Path(__file__).parent.parent / "samples" / "save1"
FORMAT_2 = SAMPLES.parent / "save2"
NAMES = sorted(path.stem for path in SAMPLES.glob("*.save"))
ROUNDING = 1e-5
WALKERS = ("player", "npc", "enemy")
ASTRAY_TILES = 0.5
"""How far a walker may be from where the release had it, since walking may be refined."""
LATE_FRAMES = 20
"""How much sooner or later it may then arrive."""
FACING_ALIKE = 2 * math.sin(math.radians(45) / 2)
"""The gap between unit vectors 45 degrees apart."""


def noted(name):
    return json.loads(gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes()))


def restored(name, folder=SAMPLES, saves=SAMPLES):
    scene = noted(name)
    world = ow.load(folder / scene["level"], **scene["units"])
    world.restore(saves / f"{name}.save")
    return world, scene


def is_alike(found, expected):
    if isinstance(expected, dict):
        return found.keys() == expected.keys() and all(
            is_alike(found[k], expected[k]) for k in found
        )
    if isinstance(expected, list) and isinstance(found, list):
        return len(found) == len(expected) and all(map(is_alike, found, expected))
    if isinstance(expected, float) and isinstance(found, int | float):
        return abs(found - expected) <= ROUNDING
    return found == expected


def walks_alike(found, expected, tile_size):
    near = ASTRAY_TILES * tile_size
    rough = ("pos", "z", "facing", "yaw", "velocity")
    return (
        math.dist([*found["pos"], found["z"]], [*expected["pos"], expected["z"]]) <= near
        and math.dist(found["facing"], expected["facing"]) <= FACING_ALIKE
        and all(is_alike(found[key], expected[key]) for key in expected if key not in rough)
    )


def stories(events, until=math.inf):
    """Each entity's events in order, with their words but not their times or measures."""
    told = defaultdict(list)
    for event in events:
        if event["frame"] <= until:
            told[event["entity"]].append(event)
    return told


def is_same_event(found, expected):
    words = (key for key, value in expected.items() if isinstance(value, str | bool | None))
    return all(found.get(key) == expected[key] for key in words)


def assert_same_events(found, expected, last_frame, loose=()):
    """One that comes near the end in one run may come after the end in the other."""
    ours, theirs = stories(found), stories(expected)
    sure = [stories(events, last_frame - LATE_FRAMES) for events in (found, expected)]
    for name in ours.keys() | theirs.keys():
        if name in loose:
            assert {e["kind"] for e in sure[1][name]} <= {e["kind"] for e in ours[name]}, name
            continue
        report = (name, ours[name], theirs[name])
        assert all(map(is_same_event, ours[name], theirs[name])), report
        assert len(ours[name]) >= len(sure[1][name]), report
        assert len(theirs[name]) >= len(sure[0][name]), report


def assert_plays_on(world, scene):
    looks, events = play_on(world, scene)
    expected, loose = scene["looks"], scene["loose"]
    assert_same_events(events, scene["events"], world.frame, loose)
    for at, found in enumerate(looks):
        about = expected[max(at - 1, 0) : at + 2]
        for key, value in found["world"].items():
            assert any(is_alike(value, then["world"][key]) for then in about), (at, key, value)
        for name in found["entities"].keys() ^ expected[at]["entities"].keys():
            assert any((name in t["entities"]) == (name in found["entities"]) for t in about), name
        for name in found["entities"].keys() & expected[at]["entities"].keys() - set(loose):
            now, then = found["entities"][name], expected[at]["entities"][name]
            if now["type"] in WALKERS:
                thens = [each["entities"].get(name, then) for each in about]
                assert any(walks_alike(now, t, world.tile_size) for t in thens), (
                    at,
                    name,
                    now,
                    then,
                )
            else:
                assert is_alike(now, then), (at, name, now, then)
    for name in loose:
        if len(places(expected, name)) > 1:
            assert len(places(looks, name)) > 1, f"{name} has stopped"


def places(looks, name):
    return {tuple(each["entities"][name]["pos"]) for each in looks}


def test_the_samples_are_all_here():
    assert len(NAMES) == 45


@pytest.mark.parametrize("saves", [SAMPLES, FORMAT_2], ids=["format 1", "format 2"])
@pytest.mark.parametrize("name", NAMES)
def test_it_opens_as_it_was_and_plays_on(name, saves):
    world, scene = restored(name, saves=saves)
    found, expected = look(world, scene["spots"]), scene["looks"][0]
    assert found["world"] == expected["world"]
    assert list(found["entities"].items()) == list(expected["entities"].items())
    assert_plays_on(world, scene)


@pytest.mark.parametrize("name", ["ride", "ride_in_pixels", "script", "habits", "machines"])
def test_it_plays_on_after_being_saved_again(name):
    old, scene = restored(name)
    world = ow.load(SAMPLES / scene["level"], **scene["units"])
    world.restore(old.snapshot())
    assert_plays_on(world, scene)


@pytest.mark.parametrize("frame", [70, 130])
def test_walkers_saved_in_format_2_get_where_they_were_going(frame):
    world = ow.load(FORMAT_2 / "town.toml")
    world.restore(FORMAT_2 / f"town_{frame}.save")
    assert world.frame == frame
    for _ in range(15 * 60):
        world.step()
    goals = {"idler": (6.5, 2.5), "eastward": (10.5, 4.5), "westward": (2.5, 1.5)}
    for name, goal in {**goals, "stepper": (1.5, 5.5)}.items():
        assert world[name].distance_to(goal) <= 0.1, name


def test_a_replay_that_starts_from_a_save_plays():
    replay, scene, events = read_replay(SAMPLES / "resumed.replay"), noted("resumed"), []
    with replay.unpacked() as start:
        world = start.begin()
        replay.play(world, watch=lambda _, new: events.extend(event.as_dict() for event in new))
    found, expected = look(world), scene["last"]
    assert_same_events(plain(events), scene["events"], world.frame)
    assert found["world"] == expected["world"]
    for name in ("ferry", "raft", "lift", "belfry", "buoy"):
        assert is_alike(found["entities"][name], expected["entities"][name]), name
    assert walks_alike(found["entities"]["rider"], expected["entities"]["rider"], 1)


@pytest.fixture
def edited(tmp_path):
    def edit(level, old, new):
        for name in ("harbor.toml", "cellar.toml"):
            shutil.copy(SAMPLES / name, tmp_path)
        text = (tmp_path / level).read_text("utf-8")
        assert text.count(old) == 1
        (tmp_path / level).write_text(text.replace(old, new), "utf-8")
        return restored("ride", tmp_path)

    return edit


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("wait = 0.3", "wait = 0.4", (4, 3)),
        ("wait = 0.3,", "", (4, 3)),
        ("[4, 3]", "[4, 4]", (4, 4)),
    ],
)
def test_an_edited_platform_starts_over_and_the_others_go_on(edited, old, new, start):
    world, scene = edited("harbor.toml", old, new)
    assert world["ferry"].pos == start
    assert world["raft"].pos == pytest.approx(scene["looks"][0]["entities"]["raft"]["pos"])


def test_an_edit_to_a_games_own_field_is_seen(edited):
    world, _ = edited("harbor.toml", "treble", "bass")
    tolls = [e.frame for _ in range(100) for e in world.step() if e.entity == "chimes"]
    assert tolls[0] == world.frame - 100 + 90


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_rock_moved_on_a_map_left_behind_starts_at_its_new_place(edited, is_saved_again):
    world, _ = edited("cellar.toml", "[4.5, 4.5]", "[4.5, 7.5]")
    if is_saved_again:
        world.restore(world.snapshot())
    world.change_map("cellar.toml")
    world.step()
    assert (world["cask"].pos, world["lever"].on) == ((4.5, 7.5), True)
