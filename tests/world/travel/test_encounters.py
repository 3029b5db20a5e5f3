"""Travellers meeting the rest of the engine: spawners, talks, timers, doors and edited maps."""

import pytest

import overworld as ow

from support.towns import CLOCK, commuter, exit_to, marker, npc, seconds, street

HOME = {"from": "06:00", "go": (2.5, 2.5)}
SWITCH = {"name": "sw", "type": "switch", "at": (5.5, 0.5), "starts_on_when": True}


def go(world, name, **options):
    world.change_map(name, **options)
    return world.step()


def first(when, leader="player"):
    follow = {"when": when, "do": {"type": "follow", "leader": leader}}
    return {"type": "first", "options": [follow, {"do": "stand"}]}


def spawner(enemy):
    return {"name": "sp", "type": "spawner", "at": (3.5, 4.5), "enemy": enemy, "delay": 1}


def test_a_spawners_enemy_can_keep_its_schedule():
    world = street({**commuter(), "type": "enemy"}, spawner("abby"))
    seconds(world, 30)
    assert world.where("abby").map == "shop"


def test_the_player_can_come_back_to_a_spawner_whose_enemy_gave_chase():
    mind = {"sight": 8, "chases_through_exits": True, "leash": 20}
    foe = {"name": "foe", "type": "enemy", "at": (13.5, 2.5), "facing": "right", "mind": mind}
    world = street(foe, spawner("foe"), player={"at": (18.5, 2.5)})
    seconds(world, 0.5)
    seconds(world, 0.5, move=(1, 0))
    seconds(world, 3)
    assert (world.map_name, "foe" in world) == ("lane", True)
    go(world, "town")
    seconds(world, 2)


def test_the_player_can_arrive_at_a_villager_who_has_a_schedule():
    world = street(shop=[npc("bob", (5.5, 2.5), schedule=[{"from": "06:00", "go": (5.5, 2.5)}])])
    go(world, "shop", arrive="bob")
    assert world.map_name == "shop"


def test_one_who_joins_in_a_talk_comes_along_on_its_go():
    talk = [{"set": "joined"}, {"wait": 0.3}, {"go": "lane"}]
    world = street(npc("bo", (9.5, 0.5), behavior=first("joined"), talk=talk))
    seconds(world, 1)
    world.interact("bo")
    seconds(world, 1)
    assert (world.map_name, world.where("bo").map) == ("lane", "lane")


def test_one_who_leaves_in_a_talk_stays_behind_on_its_go():
    talk = [{"clear": "joined"}, {"wait": 0.3}, {"go": "lane"}]
    world = street(npc("bo", (9.5, 0.5), behavior=first("joined"), talk=talk), flags=["joined"])
    seconds(world, 1)
    world.interact("bo")
    seconds(world, 1)
    assert (world.map_name, world.where("bo").map) == ("lane", "town")


def test_a_villager_who_leaves_the_party_goes_back_to_her_stop():
    world = street(commuter(HOME, behavior=first("joined")), flags=["joined"])
    seconds(world, 3)
    go(world, "lane")
    world.flags["joined"] = False
    seconds(world, 30)
    assert world.where("abby").map == "town"


def test_a_travellers_talk_reads_on_in_her_own_file():
    world = street(commuter(talk=[{"when": {"on": "sw"}, "say": "It is on."}, "Bye."]), SWITCH)
    seconds(world, 30)
    go(world, "shop")
    world.interact("abby")
    world.step()
    assert world.dialogue.text == "It is on."


def test_a_followers_first_reads_on_in_its_own_file():
    world = street(npc("dog", (9.5, 0.5), behavior=first({"on": "sw"})), SWITCH)
    seconds(world, 1)
    go(world, "lane")
    seconds(world, 1)
    go(world, "shop")
    assert "dog" in world


def test_a_skip_takes_along_one_whose_entry_is_to_follow():
    def town():
        tag = {"from": "06:30", "do": {"type": "follow", "leader": "abby"}}
        kid = npc("kid", (3.5, 3.5), schedule=[{"from": "06:00", "go": (3.5, 3.5)}, tag])
        return street(commuter(HOME, {"from": "07:00", "map": "shop", "go": "till"}), kid)

    lived, skipped = town(), town()
    seconds(lived, 120)
    skipped.clock.skip_to("08:00")
    assert lived.where("kid").map == "shop"
    assert skipped.where("kid").map == "shop"


def test_a_first_follower_on_an_unvisited_map_goes_with_its_leader():
    bob = npc("bob", (5.5, 2.5), schedule=[{"from": "06:10", "map": "town", "go": (5.5, 2.5)}])
    world = street(shop=[bob, npc("cat", (6.5, 2.5), behavior=first({"not": "cross"}, "bob"))])
    seconds(world, 40)
    assert world.where("cat").map == world.where("bob").map == "town"


def test_a_first_follower_stops_following_while_unwatched():
    work = {"from": "06:01", "map": "shop", "go": "till"}
    abby = commuter(HOME, work, {"from": "07:00", "map": "lane", "go": (5.5, 2.5)})
    world = street(abby, npc("cat", (3.5, 3.5), behavior=first({"not": "cross"}, "abby")))
    seconds(world, 30)
    world.flags["cross"] = True
    seconds(world, 50)
    assert (world.where("abby").map, world.where("cat").map) == ("lane", "shop")


@ow.register("kettle")
class Kettle(ow.Behavior):
    def start(self, me, world):
        me.after(20, "boiled")

    def timer(self, me, world, name):
        me.memory[name] = True

    def plan(self, me, world):
        return [ow.Wait()]


def test_a_timer_that_ran_out_while_she_was_away_reaches_her_behavior():
    trip = [{"from": "06:01", "map": "shop", "go": "till"}, {**HOME, "from": "06:30"}]
    world = street(commuter(HOME, *trip, behavior="kettle"))
    seconds(world, 60)
    assert world["abby"].distance_to((2.5, 2.5)) < 1
    assert world["abby"].memory == {"boiled": True}


def test_a_visitor_is_not_left_outside_a_map_that_was_made_smaller(tmp_path):
    shop = """size = [{}, 5]
entity = [
  {{ name = "door", type = "exit", at = [0.5, 2.5], to = "town.toml", arrive = "door" }},
  {{ name = "till", type = "marker", at = [{}, 2.5] }},
]"""
    (tmp_path / "town.toml").write_text("""size = [20, 5]
clock = { start = "06:00", day = "24min" }
entity = [
  { name = "door", type = "exit", at = [19.5, 2.5], to = "shop.toml", arrive = "door" },
  { name = "abby", type = "npc", at = [2.5, 2.5], schedule = [
    { from = "06:00", map = "shop.toml", go = "till" },
  ] },
]""")
    (tmp_path / "shop.toml").write_text(shop.format(20, 15.5))
    world = ow.load(tmp_path / "town.toml")
    seconds(world, 15)
    save = world.snapshot()
    (tmp_path / "shop.toml").write_text(shop.format(8, 5.5))
    world = ow.load(tmp_path / "town.toml")
    world.restore(save)
    seconds(world, 20)
    assert world.where("abby").pos == pytest.approx((5.5, 2.5), abs=0.3)


def test_a_visitor_goes_to_the_moved_stop_of_a_map_that_is_added_again():
    world = street(commuter())
    seconds(world, 30)
    inside = [exit_to("lane", (0.5, 2.5), "to_shop"), marker("till", (3.5, 2.5))]
    world.add_map("shop", size=(20, 5), entities=inside)
    seconds(world, 10)
    assert world.where("abby").pos == pytest.approx((3.5, 2.5), abs=0.3)


def test_she_walks_back_to_her_stop_after_a_script_teleports_her():
    world = street(commuter(HOME))
    seconds(world, 2)
    world.run_script([{"teleport": (15.5, 3.5), "who": "abby"}])
    seconds(world, 20)
    assert world["abby"].distance_to((2.5, 2.5)) < 1


def test_a_follower_does_not_vanish_while_it_is_talked_to():
    cat = npc("cat", (10.5, 1.5), behavior={"type": "follow", "leader": "abby"}, talk=["Meow."])
    world = street(commuter(at=(17.5, 2.5)), cat, dialogue_pauses=False)
    world.interact("cat")
    seconds(world, 4)
    assert world.dialogue.speaker == "cat"
    assert "cat" in world


def crossing_time(fixture, *, watched):
    """Until abby has crossed a map with a wall, in whose gap the fixture stands."""
    town = [exit_to("mid", (19.5, 2.5), "to_town"), commuter(at=(17.5, 2.5))]
    world = ow.World(name="town", size=(20, 5), clock=CLOCK, entities=town)
    mid = [exit_to("town", (0.5, 2.5), "to_mid"), exit_to("shop", (19.5, 2.5), "to_mid"), fixture]
    walls = [(9, 0, 1, 2), (9, 3, 1, 2)]
    world.add_map("mid", size=(20, 5), walls=walls, player={"at": (3.5, 0.5)}, entities=mid)
    shop = [exit_to("mid", (0.5, 2.5), "to_shop"), marker("till", (3.5, 2.5))]
    world.add_map("shop", size=(20, 5), entities=shop)
    if watched:
        go(world, "mid")
    while world.where("abby").map != "shop" and world.frame < 30 * 60:
        world.step()
    return world.frame / 60


def test_a_slow_automatic_door_takes_as_long_unwatched():
    door = {"type": "door", "at": (9.5, 2.5), "automatic": True, "open_time": 2}
    watched = crossing_time(door, watched=True)
    assert crossing_time(door, watched=False) == pytest.approx(watched, rel=0.1, abs=1)


def test_a_block_that_a_flag_has_slid_aside_is_no_obstacle_unwatched():
    block = {"type": "sliding_block", "at": (9.5, 2.5), "size": 1, "slide": (0, 2)}
    block["on_when"] = {"not": "curfew"}
    watched = crossing_time(block, watched=True)
    assert crossing_time(block, watched=False) == pytest.approx(watched, rel=0.1, abs=1)


def test_explain_works_for_anyone_whom_where_finds():
    world = street(shop=[npc("bob", (5.5, 2.5))])
    assert world.where("bob").map == "shop"
    assert "shop" in world.explain("bob")


def test_an_unnamed_follower_can_enter_a_map_that_has_an_unnamed_prop():
    dog = {"type": "npc", "at": (9.5, 0.5), "behavior": "follow"}
    world = street(dog, shop=[{"type": "prop", "at": (3.5, 3.5)}])
    go(world, "shop")
    assert "npc" in [entity.type for entity in world.entities]
