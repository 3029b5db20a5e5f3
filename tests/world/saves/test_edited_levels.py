"""Saves that are opened after their author has edited the level."""

import warnings

import pytest
import tomlkit

import overworld as ow

from support import of_kind, run, run_until

pytestmark = pytest.mark.filterwarnings("error::overworld.core.errors.OverworldWarning")

ROUTE = [[4, 12], [8, 12], [8, 14], [4, 14]]


class Workshop:
    """A town and a cave, whose files are written anew for each world."""

    def __init__(self, folder):
        self.folder = folder
        self.town = {
            "size": [30, 20],
            "player": {"at": [2.5, 2.5], "facing": "right"},
            "entity": [],
            "scripts": {},
        }
        self.cave = {"size": [10, 10], "player": {"at": [1.5, 1.5]}}

    def add(self, name, type, at, **options):
        self.town["entity"].append({"name": name, "type": type, "at": list(at), **options})
        return self.town["entity"][-1]

    def load(self):
        for name, level in (("town", self.town), ("cave", self.cave)):
            (self.folder / f"{name}.toml").write_text(tomlkit.dumps(level))
        return ow.load(self.folder / "town.toml")

    def reopen(self, old):
        world = self.load()
        world.restore(old.snapshot())
        return world


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)


def travel(world, name):
    world.change_map(f"{name}.toml")
    return world.step()


def press(world):
    return world.step() + world.step(interact=True)


def reported(text):
    return pytest.warns(ow.OverworldWarning, match=text)


def test_a_newcomer_disturbs_nobody(shop):
    shop.add("cat", "npc", (9, 9), behavior={"type": "patrol", "route": [[9, 9], [25, 9]]})
    shop.add("rock", "rock", (9, 5))
    shop.add("ferry", "platform", ROUTE[0], route=ROUTE, size=2)
    shop.add("rider", "npc", ROUTE[0], z=0.2)
    old = shop.load()
    run(old, 50)
    run(old, 5, jump=True)
    shop.add("new", "npc", (25, 2))
    new = shop.reopen(old)
    for _ in range(60):
        assert old.step() == new.step()
        assert new["cat"].distance_to(old["cat"].pos) < 0.06, "it takes a frame to find its way"
        for was in (old.player, old["rock"], old["ferry"], old["rider"]):
            assert (*new[was.name].pos, new[was.name].z) == pytest.approx((*was.pos, was.z))
    assert new["new"].pos == (25, 2)


def test_a_renamed_entity_is_a_missing_one_and_a_new_one(shop):
    lever = shop.add("lever", "switch", (5, 5))
    old = shop.load()
    old.hit("lever")
    lever["name"] = "handle"
    with reported("'lever'.*no longer in the level"):
        assert not shop.reopen(old)["handle"].on


@pytest.mark.parametrize("is_away", [False, True])
def test_what_is_moved_keeps_its_state_and_what_is_retyped_does_not(shop, is_away):
    moved = shop.add("a", "switch", (5, 5), mode="once")
    retyped = shop.add("b", "switch", (5, 7), mode="once")
    rocks = [shop.add(f"rock {x}", "rock", (x, 10)) for x in (5, 10, 15)]
    old = shop.load()
    for entity in old.entities:
        old.hit(entity, origin=(entity.pos[0], 0))
    run(old, 60)
    left_at = old["rock 15"].pos
    if is_away:
        travel(old, "cave")
    moved["at"], rocks[0]["at"] = [9, 5], [3, 17]
    retyped.update(type="item", gives="coin")
    del retyped["mode"]
    rocks[1]["type"], rocks[2]["push_speed"] = "prop", 1
    new = shop.reopen(old)
    if is_away:
        travel(new, "town")
    assert (new["a"].pos, new["a"].on, new["b"].on, new["b"].memory) == ((9, 5), True, False, {})
    assert [new[rock["name"]].pos for rock in rocks] == [(3, 17), (10, 10), left_at]
    assert left_at != (15, 10)


@pytest.mark.parametrize("is_away", [False, True])
def test_the_level_takes_a_name_from_a_spawned_entity(shop, is_away):
    shop.add("cat", "npc", (9, 9))
    old = shop.load()
    old["cat"].memory["fed"] = old.spawn("pup", type="npc", at=(5, 5)).memory["spent"] = True
    if is_away:
        travel(old, "cave")
    shop.town["entity"].clear()
    shop.add("pup", "grass", (7, 7))
    with reported("'cat'|'pup'") as notes:
        travel(new := shop.reopen(old), "town" if is_away else "cave")
    assert len(notes) == 2
    travel(new, "town")
    assert (new["pup"].type, new["pup"].memory) == ("grass", {})


def test_a_platform_takes_up_a_shorter_route(shop):
    ferry = shop.add("ferry", "platform", ROUTE[0], route=ROUTE, speed=4)
    old = shop.load()
    run_until(old, lambda: old["ferry"].pos[1] == 14 and old["ferry"].pos[0] < 6)
    ferry.update(route=[[4, 8]], repeat="once")
    new = shop.reopen(old)
    run(new, 70)
    assert new["ferry"].pos == (4, 8)


def test_new_options_take_effect(shop):
    bush = shop.add("bush", "enemy", (20, 5), behavior="disguise")
    crate, coin = shop.add("crate", "prop", (5, 2.5)), shop.add("coin", "item", (9, 9))
    ghost = shop.add("ghost", "npc", (7, 2.5))
    old = shop.load()
    run(old, 10)
    assert "disguised" in old["bush"].states
    bush["behavior"], coin["lifetime"] = "wander", 0.5
    crate["solid"] = ghost["solid"] = False
    new = shop.reopen(old)
    run(new, 90, move=(1, 0))
    assert (new.player.pos, "coin" in new) == (pytest.approx((10, 2.5)), False)
    assert "disguised" not in new["bush"].states


def test_a_plate_rises_when_its_rock_is_deleted(shop):
    shop.add("plate", "pressure_plate", (9, 9))
    shop.add("gate", "door", (15, 9), open_when={"on": "plate"})
    shop.add("rock", "rock", (9, 9))
    old = shop.load()
    run(old, 5)
    assert old["gate"].on
    shop.town["entity"].pop()
    with reported("'rock'"):
        new = shop.reopen(old)
    run(new, 5)
    assert (new["plate"].on, new["gate"].on) == (False, False)


def test_what_is_deleted_lets_go_of_what_it_held(shop):
    shop.add("cat", "npc", (9, 9), inside="*")
    shop.add("snare", "snare", (9, 9), holds="cat")
    shop.add("band", "music_zone", (4, 2.5), music="polka", inside="*")
    shop.add("porch", "entrance", (4, 2.5), music="waltz", camera={"pitch": 60})
    old = shop.load()
    run(old, 40, move=(1, 0))
    assert (old.inside, "trapped" in old["cat"].states) == ("porch", True)
    del shop.town["entity"][1:]
    with reported("'snare'|'band'|'porch'"):
        new = shop.reopen(old)
    assert (new.inside, new["cat"].states) == ("", set())
    assert (new.memory["map:music"], new.memory["map:camera"]) == (None, {})


def test_a_rider_falls_when_its_platform_is_deleted(shop):
    shop.add("rider", "npc", (9, 9), z=3.2)
    shop.add("ledge", "platform", (9, 9), z=3)
    old = shop.load()
    run(old, 30)
    assert old["rider"].z == pytest.approx(3.2)
    shop.town["entity"].pop()
    with reported("'ledge'"):
        new = shop.reopen(old)
    run(new, 40)
    assert new["rider"].z == 0


def test_an_exit_put_under_the_player_waits_to_be_stepped_on(shop):
    old = shop.load()
    run(old, 5)
    shop.add("hole", "exit", (2.5, 2.5), to="cave.toml")
    assert of_kind(run(shop.reopen(old), 30), "map_changed") == []


@pytest.mark.parametrize("frames", [10, 17, 30])
def test_new_walls_bury_nobody_and_are_walked_round(shop, frames):
    shop.add("cat", "npc", (5, 9.5), behavior={"type": "patrol", "route": [[25, 9.5]], "wait": 99})
    shop.add("rock", "rock", (2.5, 4.5))
    old = shop.load()
    run(old, frames)
    shop.town["walls"] = [[1, 1, 3, 5], [7, 5, 1, 9]]
    with warnings.catch_warnings(action="ignore"):
        new = shop.load()
    new.restore(old.snapshot())
    for _ in range(900):
        new.step()
        assert {new.terrain_at(it.pos)[0] for it in (new.player, *new.entities)} == {"floor"}
    assert new["cat"].distance_to((25, 9.5)) < 0.2


def test_a_map_can_shrink_under_searches_and_changed_ground(shop):
    shop.town["size"] = [300, 300]
    old = shop.load()
    for x in range(10, 290, 4):
        old.set_terrain((x, x % 8, 1, 294), "wall")
    old.player.pos = (295, 295)
    for y in range(5, 45):
        old.spawn("hound", type="npc", at=(5, y)).run([ow.MoveTo((295, 6 * y))])
    run_until(old, lambda: any(old._sim.router.state().values()), 60)
    shop.town["size"] = [40, 50]
    new = shop.reopen(old)
    run(new, 30)
    assert {new.terrain_at(it.pos)[0] for it in (new.player, *new.entities)} == {"floor"}


def test_a_script_ends_as_it_began_though_its_speaker_and_sequel_are_gone(shop):
    answers = [{"text": "Yes", "run": "reward"}, {"text": "No"}]
    shop.add(
        "host", "npc", (3.4, 2.5), talk=["Hello.", {"say": "Tea?", "choices": answers}, "Bye."]
    )
    shop.town["scripts"]["reward"] = [{"give": "tea"}]
    old = shop.load()
    old.interact("host")
    shop.town.update(entity=[], scripts={})
    with reported("'host'|'reward'") as notes:
        new = shop.reopen(old)
    assert (len(notes), new.dialogue.speaker, new.dialogue.text) == (2, "host", "Hello.")
    press(new)
    new.choose("Yes")
    assert new.dialogue.text == "Bye."
    assert of_kind(press(new), "dialogue_ended")
    run(new, 12, move=(1, 0))
    assert new.player.pos == pytest.approx((3.5, 2.5))


def test_an_edited_talk_is_heard_from_the_next_time(shop):
    host = shop.add("host", "npc", (3.4, 2.5), talk=["One.", "Two."])
    old = shop.load()
    old.interact("host")
    host.update(talk="Three.", speed=1)
    new = shop.reopen(old)
    said = of_kind(press(new) + press(new) + press(new), "said")
    assert [line.text for line in said] == ["One.", "Two.", "Three."]


def test_a_deleted_map_is_refused_only_when_it_is_needed(shop):
    world = shop.load()
    travel(world, "cave")
    in_cave = world.snapshot()
    travel(world, "town")
    new = shop.reopen(world)
    (shop.folder / "cave.toml").unlink()
    before = new.state_hash()
    with pytest.raises(ow.OverworldError, match=r"cave\.toml"):
        new.restore(in_cave)
    assert new.state_hash() == before
    with pytest.raises(ow.OverworldError, match=r"cave\.toml"):
        travel(new, "cave")
    run(new, 5)
    assert new.map_name == "town.toml"


@pytest.mark.parametrize(("area", "is_back"), [("vale", False), ("hills", True)])
def test_what_is_broken_stays_so_unless_a_regional_flag_kept_it_away(shop, area, is_back):
    shop.town["area"], shop.cave["area"] = "vale", area
    weed = {"persistent": False, "sets": "regional:1", "exists_when": {"not": "regional:1"}}
    shop.add("weed", "grass", (4, 2.5), **weed)
    hedge = shop.add("hedge", "grass", (2.5, 4))
    old = shop.load()
    for name in ("weed", "hedge"):
        old.hit(name)
    travel(old, "cave")
    hedge["at"] = [9, 9]
    new = shop.reopen(old)
    travel(new, "town")
    assert ("weed" in new, "hedge" in new) == (is_back, False)


def test_a_patrol_and_the_player_between_tiles_end_their_moves(shop):
    shop.add(
        "cat", "npc", (5.5, 9.5), behavior={"type": "patrol", "route": [[6.5, 9.5]], "wait": 99}
    )
    old = shop.load()
    run(old, 7, move=(1, 0))
    assert (2.5 < old.player.pos[0] < 3.5, 5.5 < old["cat"].pos[0] < 6.4) == (True, True)
    new = shop.reopen(old)
    for frame in range(600):
        move = (int(frame < 5), 0)
        assert (new.step(move), new.state_hash()) == (old.step(move), old.state_hash())
    assert new.player.pos == pytest.approx((3.5, 2.5))
    assert new["cat"].distance_to((6.5, 9.5)) <= 0.1 + 1e-9
