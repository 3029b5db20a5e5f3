"""Minds and changed options meeting the rest of the engine."""

import pytest

import overworld as ow

from support import of_kind
from support.mind_scenes import field
from support.towns import assert_restores, npc, seconds, street

FAR_OFF = (38.5, 1.5)


def trainer(at, facing="right"):
    mind = {"sight": 6, "found_action": "talk"}
    return npc("lass", at, facing=facing, mind=mind, talk=["Our eyes met!"])


@pytest.mark.parametrize("end", ["remove", "kill"])
def test_a_trainer_who_is_gone_before_she_arrives_lets_the_player_go(end):
    world = street(trainer((5.5, 0.5)))
    seconds(world, 0.4)
    getattr(world, end)("lass")
    assert not of_kind(seconds(world, 3), "said")
    seconds(world, 0.5, move=(1, 0))
    assert world.player.pos[0] > 11


def test_a_guard_set_on_a_teammate_restores_after_the_players_ally_is_gone():
    def scene():
        traitor = {"name": "traitor", "type": "enemy", "at": (17.5, 11.5)}
        return field((12.5, 10.5), {"sight": 9}, others=[traitor])

    world, guard = scene()
    world.spawn("dog", type="npc", team="player", at=FAR_OFF)
    world.step()
    world.remove("dog")
    world.step()
    guard.alert_to("traitor")
    assert_restores(world, scene()[0], frames=30)


@pytest.mark.parametrize("frames", range(30, 36))
def test_a_guard_keeps_the_target_it_is_set_on_whatever_the_frame(frames):
    dog = npc("dog", (16.5, 11.5), team="player")
    world, guard = field((16, 10.5), {"sight": 9}, guard={"speed": 0.1}, others=[dog])
    for _ in range(frames):
        world.step()
    guard.alert_to("dog")
    seconds(world, 0.5)
    assert guard.target.name == "dog"


def test_a_guard_put_to_sleep_in_a_fight_stays_asleep():
    world, guard = field((16.5, 10.5), {"sight": 8})
    seconds(world, 0.2)
    guard.set_state("asleep")
    seconds(world, 3)
    assert "asleep" in guard.states


def test_a_dog_with_no_sight_bites_whom_it_smells_in_a_hiding_spot():
    straw = {"type": "hiding_spot", "at": (15.5, 10.5)}
    world, dog = field((15.5, 10.5), {"smell": 8, "sight": 0}, others=[straw])
    events = seconds(world, 15)
    assert of_kind(events, "attacked") or dog.alert != "battle"


def test_loot_is_still_missed_after_the_player_has_been_away():
    mind = {"sight": 4, "notices": ["loot"]}
    guard = {"name": "guard", "type": "enemy", "at": (3.5, 3.5), "facing": "right", "mind": mind}
    gem = {"name": "gem", "type": "item", "at": (5.5, 3.5), "gives": "gem", "sets": "stolen"}
    world = street(guard, gem)
    seconds(world, 1)
    world["guard"].facing = "left"
    world.player.pos = (5.5, 3.5)
    seconds(world, 1)
    assert world.inventory["gem"] == 1
    world.change_map("lane")
    world.step()
    world.change_map("town", (17.5, 0.5))
    assert of_kind(seconds(world, 2), "noticed")


def test_a_charge_hurts_a_target_that_it_begins_next_to():
    boar = {"name": "boar", "type": "enemy", "at": (9, 5), "behavior": "charge"}
    world = ow.World(size=(20, 9), player={"at": (5, 5), "health": 50}, entities=[boar])
    events = seconds(world, 8)
    assert len(of_kind(events, "attacked")) > 3
    assert len(of_kind(events, "damaged")) > 1


def test_the_players_switchable_lantern_does_not_keep_them_from_talking():
    lantern = {"type": "light", "at": (5, 5), "rides": "player", "switchable": True}
    entities = [lantern, npc("ann", (6, 5), talk=["Hello."])]
    world = ow.World(size=(20, 9), player={"at": (5, 5), "facing": "right"}, entities=entities)
    seconds(world, 0.2)
    assert world.interact_target.name == "ann"


@pytest.mark.parametrize(("was", "now", "lasts"), [(False, 1, False), (1, False, True)])
def test_a_lifetime_can_be_configured(was, now, lasts):
    world = ow.World(size=(20, 9), player={"at": (1, 1)})
    smoke = world.spawn("smoke", type="cover", at=(9, 5), lifetime=was)
    world.step()
    smoke.configure(lifetime=now)
    seconds(world, 3)
    assert smoke.exists == lasts


def test_health_that_is_taken_away_and_given_again_is_whole():
    world, guard = field(FAR_OFF, {"sight": 2}, guard={"health": 3, "death": "ko"})
    world.hit(guard, damage=2)
    guard.configure(health=False)
    guard.configure(health=2)
    assert guard.health == 2


def test_a_radius_that_is_refused_changes_nothing():
    world, guard = field(FAR_OFF, {"sight": 2})
    seconds(world, 1)
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="no room"):
        guard.configure(radius=30)
    assert world.state_hash() == before


def test_a_trainer_who_has_talked_can_be_sent_to_look():
    world = street(trainer((7.5, 0.5)))
    for frame in range(240):
        world.step(interact=world.dialogue is not None and frame % 20 == 0)
    lass = world["lass"]
    lass.investigate((3.5, 3.5))
    gaps = []
    for _ in range(600):
        world.step()
        gaps.append(lass.distance_to((3.5, 3.5)))
    assert min(gaps) < 1.5


def test_a_trainer_who_is_set_on_the_player_comes_to_talk():
    world = street(trainer((2.5, 0.5), facing="left"))
    world.step()
    world["lass"].alert_to("player")
    assert of_kind(seconds(world, 10), "said")
