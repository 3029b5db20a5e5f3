"""`spawn_many`, and the caches that make a repeated spawn quick."""

from itertools import repeat

import numpy as np
import pytest

import overworld as ow
from overworld.core import limits

POINTS = [(2.5, 2.5), (4, 2.5), (0.5, 0.5), (6.5, 3.5)]


@ow.register("test_spawning_fussy")
class Fussy(ow.MapObject):
    def start(self, me, world):
        if me.pos[0] > 6:
            raise ValueError("too far")

    @property
    def feels(self):
        return ("player",) if self.props.get("feels") else ()


@ow.register("test_spawning_tally")
class Tally(ow.Behavior):
    seen: dict[str, int] = {}  # noqa: RUF012 - each definition gets its own

    def plan(self, me, world):
        self.seen[me.name] = 1
        return []


def room():
    return ow.World(size=(12, 6), walls=[(0, 0, 1, 1)], player={"at": (9.5, 4.5)})


@pytest.mark.parametrize(
    "options",
    [
        {"type": "enemy", "behavior": "wander", "mind": {"sight": 9}},
        {"type": "npc", "movement": "grid", "behavior": "wander"},
        {"type": "door", "open_when": {"not": "shut"}},
        {"type": "rock", "z": 2, "exists_when": "shut"},
    ],
)
def test_it_plays_as_one_spawn_after_another_and_as_its_own_save(options):
    many, single, restored = room(), room(), room()
    handles = many.spawn_many("bat", np.array(POINTS), **options)
    assert [it.name for it in handles] == ["bat", "bat#2", "bat#3", "bat#4"]
    assert handles == many.entities
    for point in POINTS:
        single.spawn("bat", at=point, **options)
    restored.restore(many.snapshot())
    for frame in range(60):
        for world in (many, single, restored):
            world.flags["shut"] = frame > 20
        assert many.step() == single.step() == restored.step()
    assert many.state_hash() == single.state_hash() == restored.state_hash()


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([(1.5, 2.5), (1.5, "x")], {"type": "npc"}, r"points"),
        ((1.5, 2.5), {"type": "npc"}, "expected 2 numbers"),
        (3, {"type": "npc"}, "expected points"),
        ([], {"type": "npc", "sped": 1}, "speed"),
        (POINTS, {"type": "npc", "at": (1, 1)}, "Leave it out"),
        (POINTS, {"type": "test_spawning_fussy"}, "too far"),
        (repeat((1.5, 2.5)), {"type": "npc"}, "limit of 20"),
    ],
)
def test_if_one_is_refused_none_is_added(points, options, message, monkeypatch):
    monkeypatch.setattr(limits, "ENTITIES", 20)
    world = room()
    before = world.snapshot()
    with pytest.raises(ow.OverworldError, match=message):
        world.spawn_many("bat", points, **options)
    assert world.snapshot() == before


def test_no_points_add_nothing():
    assert room().spawn_many("bat", iter(()), type="npc") == []


def test_each_has_props_of_its_own():
    world, props = room(), {"bag": ["jam"]}
    first = world.spawn(type="npc", at=POINTS[0], props=props)
    first.props["bag"].append("key")
    second, third = world.spawn_many("", POINTS[:2], type="npc", props=props)
    second.props["bag"].clear()
    assert third.props == props == {"bag": ["jam"]}


def test_each_has_its_own_tables_in_a_games_own_behavior():
    options = {"type": "npc", "behavior": "test_spawning_tally"}
    world = ow.World(size=(12, 6), entity=[{**options, "at": at} for at in POINTS])
    world.spawn_many("", POINTS, **options)
    world.step()
    for point in POINTS:
        world.spawn(at=point, **options)
        world.step()
    assert [it.definition.behavior.seen for it in world.entities] == [
        {it.name: 1} for it in world.entities
    ]


def test_options_that_only_compare_equal_are_read_anew():
    world = room()
    values = [1, 1.0, True, [1], (1,)]
    kept = [world.spawn(type="npc", at=POINTS[0], props={"n": it}).props["n"] for it in values]
    assert list(map(type, kept)) == list(map(type, values))
    with pytest.raises(ow.OverworldError, match="at"):
        world.spawn(type="npc", at="here", props={"n": 1})


def test_a_games_own_type_may_depend_on_its_props():
    world = room()
    world.player.pos = POINTS[0]
    options = {"type": "test_spawning_fussy", "at": POINTS[0], "solid": False}
    mats = [world.spawn(**options, props={"feels": feels}) for feels in (False, True)]
    world.step()
    assert [mat.touching for mat in mats] == [[], [world.player]]


def test_a_repeated_spawn_takes_the_player_as_it_now_is():
    world = room()
    options = {"type": "enemy", "at": (7.5, 4.5), "facing": "right", "mind": {"sight": 5}}
    world.remove(world.spawn(**options))
    world.player.configure(team="enemies")
    guard = world.spawn(**options)
    world.step()
    assert guard.alert == "idle"


def test_a_saved_swarm_keeps_each_ones_name_place_and_options():
    world, twin = room(), room()
    world.spawn_many("", POINTS[:2], type="npc", speed=2, talk={"say": "Hm.", "props": {"n": 1}})
    world.spawn(type="npc", at=POINTS[3], speed=2, props={"boss": True})
    world.spawn_many("bat", POINTS[:2], type="npc", speed=4)[1].configure(speed=5)
    twin.restore(world.snapshot())
    assert [it.definition for it in twin.entities] == [it.definition for it in world.entities]
