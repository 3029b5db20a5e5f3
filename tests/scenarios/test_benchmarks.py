"""The benchmarks really do their work, on every side."""

import importlib
import sys
from functools import cache
from itertools import product

import numpy as np
import pytest

from support import ROOT, real_file

sys.path.append(str(ROOT / "benchmarks"))
chase, crowd, rules = map(importlib.import_module, ("chase", "crowd", "crowd_scene"))

SCENE = rules.crowd_scene(100)
on_each_side = pytest.mark.parametrize("side", crowd.SIDES)


@cache
def tracks(side):
    """Places by frame and body, for ten seconds. Body 0 is the player."""
    running, places = crowd.SIDES[side](SCENE), []
    for _ in range(600):
        running.step()
        places.append(running.places())
    return np.array(places)


def strides(side):
    return np.linalg.norm(np.diff(tracks(side), axis=0), axis=2)


def watcher(side, player, pillar="."):
    """One NPC at (1.5, 10.5) in a corridor, looking down it."""
    rows = ["###", *["#.#"] * 11, f"#{pillar}#", *["#.#"] * 9, "###"]
    return crowd.SIDES[side](rules.Scene(rows, player, [(1.5, 10.5)], sticks=((0.0, 0.0),)))


def run(running, frames):
    for _ in range(frames):
        running.step()
    return running


def test_the_scene_has_the_stated_density():
    inside = "".join(row[1:-1] for row in SCENE.rows[1:-1])
    assert (len(inside), inside.count("#"), len(set(SCENE.homes))) == (1600, 128, 100)


@on_each_side
def test_nobody_is_ever_in_a_wall(side):
    walls = np.array([list(row) for row in SCENE.rows]) == "#"
    places = tracks(side).reshape(-1, 2)
    for offset in product((-1, 0, 1), repeat=2):
        tiles = places.astype(int) + offset
        gaps = np.linalg.norm(places - np.clip(places, tiles, tiles + 1), axis=1)
        assert (gaps[walls[tiles[:, 1], tiles[:, 0]]] > rules.RADIUS - 1e-6).all()


@on_each_side
def test_bodies_meet_and_are_kept_apart(side):
    first, second = np.triu_indices(len(SCENE.homes) + 1, 1)
    places = tracks(side)[::5]
    widths = np.linalg.norm(places[:, first] - places[:, second], axis=2) / (2 * rules.RADIUS)
    touching = widths[widths < 1.01]
    assert len(touching) > 50
    # Of ghosts scattered evenly, 64% of those who touch would be this deep. Solid bodies are so
    # only while they squeeze past each other.
    assert (touching < 0.8).mean() < 0.06
    assert np.median(touching) > 0.99


def test_a_like_share_is_walking():
    ours, plain = ((strides(side)[120:, 1:] > 1e-6).mean() for side in crowd.SIDES)
    # A stroll averages some 2.5 tiles, or 0.8 s, and a pause 1.25 s.
    assert 0.3 < ours < 0.55
    assert plain == pytest.approx(ours, abs=0.06)


@on_each_side
def test_the_player_walks_about(side):
    assert strides(side)[:, 0].sum() > rules.PLAYER_SPEED * 10 / 3


@on_each_side
def test_a_player_in_view_is_seen_and_chased(side):
    running = run(watcher(side, (1.5, 17.5)), 5)
    assert running.chasing() == [True]
    player, npc = run(running, 180).places()
    assert 2 * rules.RADIUS - 0.01 < player[1] - npc[1] < 1.5


@on_each_side
@pytest.mark.parametrize(
    ("player", "pillar"),
    [((1.5, 19.5), "."), ((1.5, 7.5), "."), ((1.5, 17.5), "#")],
    ids=["too far", "behind it", "behind a pillar"],
)
def test_a_player_out_of_view_is_not_seen(side, player, pillar):
    assert run(watcher(side, player, pillar), 5).chasing() == [False]


def test_in_the_chase_the_player_runs_and_every_guard_hunts():
    running = chase.Chase(real_file("movingai/den312d.map"), 20)
    world, walked, attacks = running.world, 0, 0
    for _ in range(900):
        before = world.player.pos
        attacks += sum(event.kind == "attacked" for event in world.step(running.stick()))
        walked += world.player.distance_to(before)
        assert all(guard.alert in ("found", "battle") for guard in running.guards)
    assert walked > 20
    assert attacks > 0


def test_the_travellers_all_go_to_work_on_other_maps():
    world = importlib.import_module("travellers").build(100)
    homes = [world.where(f"v{index}") for index in range(100)]
    world.clock.skip_to("17:00")
    for index, home in enumerate(homes):
        work = world[f"v{index}"].definition.schedule[0]
        assert world.where(f"v{index}") == (work.map, work.go) != home
