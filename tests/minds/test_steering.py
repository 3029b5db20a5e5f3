"""A game steers a mind, by calls and by steps. Minds that talk, and that cannot get at a target."""

import pytest

import overworld as ow

from support import of_kind
from support.mind_scenes import POST, alerts, field, near_post
from support.towns import assert_restores, seconds

AWAY = (30.5, 10.5)
FENCE = [((12, 0, 1, 21), "barrier")]


@pytest.mark.parametrize("by_script", [False, True])
def test_investigate_goes_all_the_way_and_comes_back(by_script):
    world, guard = field(AWAY, {"sight": 3, "forget": 1})
    if by_script:
        world.run_script([{"investigate": (2.5, 2.5), "who": "guard"}])
    else:
        guard.investigate((2.5, 2.5))
    assert (guard.alert, guard.target) == ("caution", None)
    seconds(world, 6.5)
    assert guard.distance_to((2.5, 2.5)) < 1
    assert alerts(seconds(world, 8)) == ["home", "idle"]


@pytest.mark.parametrize("by_script", [False, True])
def test_alert_to_sends_a_guard_after_one_whom_it_does_not_sense(by_script):
    world, guard = field(AWAY, {"sight": 3, "forget": 1})
    if by_script:
        world.run_script([{"alert_to": "player"}], guard)
    else:
        guard.alert_to("player")
    assert (guard.alert, guard.target) == ("found", world.player)
    seconds(world, 3)
    assert guard.target is world.player
    assert of_kind(seconds(world, 5), "attacked")


def test_alert_to_tells_only_where_the_target_is_now():
    world, guard = field(AWAY, {"sight": 3})
    guard.alert_to(world.player)
    world.player.pos = (1.5, 1.5)
    seconds(world, 8)
    assert guard.distance_to(AWAY) < 1


def test_a_guard_can_be_set_on_anyone_and_then_hunts_its_own_foes_again():
    ann = {"name": "ann", "type": "npc", "at": near_post(4), "health": 1}
    world, guard = field(AWAY, {"sight": 6}, others=[ann])
    guard.alert_to("ann")
    seconds(world, 6)
    assert ("ann" in world, guard.alert) == (False, "idle")
    world.player.pos = near_post(3)
    world.step()
    assert guard.target is world.player


@pytest.mark.parametrize("by_script", [False, True])
def test_calm_ends_the_hunt_and_the_wariness(by_script):
    world, guard = field(near_post(7), {"sight": 8, "notice_time": 0.5, "forget": 30})
    seconds(world, 1.5)
    world.player.pos = (38.5, 1.5)
    if by_script:
        world.run_script([{"calm": ["guard"]}])
    else:
        guard.calm()
    assert (guard.alert, guard.target, guard.suspicion) == ("home", None, 0)
    seconds(world, 3)
    assert (guard.alert, guard.distance_to(POST) < 0.2) == ("idle", True)
    assert "wary" not in world.explain("guard")


def test_calm_cuts_a_swing_short():
    world, guard = field(near_post(1), {"sight": 8, "notice_time": 1})
    while "attacking" not in guard.states:
        world.step()
    guard.calm()
    assert (guard.alert, guard.states) == ("idle", frozenset())


def test_only_a_mind_can_be_steered():
    _world, guard = field(AWAY, None)
    for call in (guard.calm, lambda: guard.alert_to("player"), lambda: guard.investigate((1, 1))):
        with pytest.raises(ow.OverworldError, match="no mind"):
            call()
    assert (guard.target, guard.suspicion, guard.team) == (None, 0, "enemies")


def trainer(name="guard", at=POST, facing="right"):
    mind = {"sight": 5, "sight_width": 1, "found_action": "talk"}
    return {"name": name, "type": "npc", "at": at, "facing": facing, "mind": mind, "talk": name}


def test_a_trainer_spots_the_player_walks_up_and_talks_once():
    def scene():
        return ow.World(size=(20, 20), player={"at": near_post(4, -2)}, entities=[trainer()])

    world = scene()
    assert not seconds(world, 0.5)
    seconds(world, 0.6, move=(0, 1))
    assert abs(world.player.pos[1] - POST[1]) <= 0.5
    assert_restores(world, scene())
    assert (world.dialogue.text, world.player.direction) == ("guard", "left")
    assert world["guard"].distance_to("player") < 1
    world.step(interact=True)
    assert not of_kind(seconds(world, 3), "said")
    assert world["guard"].alert == "idle"


def test_a_trainer_who_was_talked_to_first_stays_put():
    world = ow.World(size=(20, 20), player={"at": near_post(-1)}, entities=[trainer()])
    world.interact("guard")
    world.step()
    world.step(interact=True)
    world.player.pos = near_post(-4)
    assert not of_kind(seconds(world, 3), "said")


def test_two_trainers_take_turns():
    pair = [trainer("ann"), trainer("bo", near_post(8), "left")]
    world = ow.World(size=(20, 20), player={"at": near_post(4)}, entities=pair)
    events = [event for frame in range(400) for event in world.step(interact=frame % 20 == 0)]
    assert [said.text for said in of_kind(events, "said")][:2] == ["ann", "bo"]


@pytest.mark.parametrize(("patience", "alert"), [(3, "idle"), (False, "battle")])
def test_a_guard_gives_up_on_one_across_a_fence(patience, alert):
    world, guard = field(near_post(2.9), {"sight": 8, "patience": patience}, ground=FENCE)
    seconds(world, 8)
    assert guard.alert == alert
    assert not alerts(seconds(world, 5, move=(0, 0.05)))


def test_it_comes_again_once_there_is_a_way():
    world, _guard = field(near_post(4), {"sight": 8}, ground=FENCE)
    seconds(world, 12)
    assert "until there is a way" in world.explain("guard")
    world.set_terrain((12, 10, 1, 1), "floor")
    assert of_kind(seconds(world, 3), "attacked")


@pytest.mark.parametrize("side", [(0, 2), (-2, 0)])
def test_it_turns_on_whom_it_can_reach(side):
    ally = {"name": "ally", "type": "npc", "team": "player", "at": near_post(*side)}
    world, _guard = field(near_post(2.9), {"sight": 8}, ground=FENCE)
    seconds(world, 0.2)
    world.spawn("ally", **ally, behavior={"type": "shoot", "target": "guard", "flight": 0.2})
    attacks = of_kind(seconds(world, 7), "attacked")
    assert "ally" in [attack.target for attack in attacks if attack.entity == "guard"]


def test_touching_is_always_near_enough():
    world, _ = field(near_post(3), {"sight": 8, "near": 0.6})
    assert len(of_kind(seconds(world, 4), "attacked")) >= 3


def test_explain_names_a_target_that_was_given_up_and_removed():
    ally = {"name": "ally", "type": "npc", "team": "player", "at": near_post(6)}
    world, _ = field((38.5, 1.5), {"sight": 8, "leash": 2}, others=[ally])
    seconds(world, 1.5)
    world.remove("ally")
    seconds(world, 0.1)
    assert "It will not chase ally again" in world.explain("guard")
