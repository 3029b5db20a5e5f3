"""Each field of the specification, changed alone in a .param, changes what the guard does."""

import math

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.think_rows import SPECIFIED, des_param, des_row

X, Y = HOME = (10.5, 15.5)
AWAY = (58.5, 1.5)
SECOND = 60
NO_BATTLE = {"BattleStartDist": 0}
CASES = {}


@ow.register("goal 7101")
class Northward(ow.Behavior):
    def plan(self, me, world):
        return [ow.MoveTo((X, Y - 5))]


@ow.register("logic 7002")
class AlsoNorthward(Northward):
    pass


def case(field, outcomes, **others):
    """The scene gives each outcome for its value of the field, with the other cells the same."""

    def add(scene):
        CASES[field] = scene, outcomes, others
        return scene

    return add


def start(mind, ahead=None, aside=0, **level):
    """A guard at home who faces right, and a player so far ahead of it, or else far away."""
    at = AWAY if ahead is None else (X + ahead, Y + aside)
    world = ow.World(size=(60, 31), player={"at": at}, **level)
    return world, world.spawn("guard", type="enemy", at=HOME, facing="right", mind=mind)


def notices(world, guard, noise=None):
    if noise:
        world.noise(noise)
    run(world, 10)
    return guard.alert != "idle"


def raised(x):
    return {"terrain": [{"rect": (X + x - 0.5, Y - 0.5, 1, 1), "height": 3}]}


def heading(guard):
    x, y = guard.pos
    return "north" if y < Y - 1 else "on" if x > X + 1 else "back" if x < X - 1 else "nowhere"


def seconds_until(world, done):
    first = world.frame
    run_until(world, done, limit=20 * SECOND)
    return round((world.frame - first) / SECOND)


@case("eye_dist", {11: False, 13: True})
def sees_at_12(mind):
    return notices(*start(mind, 12))


@case("eye_angY", {80: False, 100: True})
def sees_45_degrees_aside(mind):
    return notices(*start(mind, 5, 5))


@case("eye_angX", {80: False, 100: True})
def sees_45_degrees_up(mind):
    return notices(*start(mind, 3, **raised(3)))


@case("nose_dist", {3: False, 5: True})
def smells_at_4_through_a_wall(mind):
    return notices(*start(mind, 4, walls=[(12, 0, 1, 31)]))


@case("ear_dist", {1: False, 3: True})
def hears_2_past_the_reach_of_a_noise(mind):
    return notices(*start(mind), noise=(X + 7, Y))


@case("ear_soundcut_dist", {0: True, 2: False})
def hears_1_within_the_reach_of_a_noise(mind):
    return notices(*start(mind), noise=(X + 4, Y))


@case("ear_angY", {80: False, 100: True})
def hears_90_degrees_aside(mind):
    return notices(*start(mind), noise=(X, Y + 3))


@case("ear_angX", {30: False, 60: True})
def hears_45_degrees_up(mind):
    return notices(*start(mind, **raised(3)), noise=(X + 3, Y))


@case("SightTargetForgetTime", {30: 1, 90: 3})
def seconds_of_search(mind):
    world, guard = start(mind, 15)
    assert notices(world, guard)
    world.player.pos = AWAY
    return seconds_until(world, lambda: guard.alert in ("home", "idle"))


@case("SoundTargetForgetTime", {30: 1, 90: 3})
def seconds_of_caution(mind):
    world, guard = start(mind)
    assert notices(world, guard, (X + 4, Y))
    return seconds_until(world, lambda: guard.alert != "caution")


@case("bMoveOnHearSound", {0: "nowhere", 1: "on"})
@case("goalAction_ToCaution", {1: "nowhere", 2: "on", 3: "on", 5: "back"})
@case("goalID_ToCaution", {0: "nowhere", 7101: "north"}, goalAction_ToCaution=4)
@case("logicId", {-1: "nowhere", 7002: "north"}, goalAction_ToCaution=0)
def heading_after_a_noise(mind):
    world, guard = start(mind)
    world.noise((X + 4.5, Y))
    run(world, SECOND)
    return heading(guard)


@case("goalAction_ToFind", {1: "nowhere", 3: "on", 5: "back"}, **NO_BATTLE)
@case("goalID_ToFind", {0: "nowhere", 7101: "north"}, goalAction_ToFind=4, **NO_BATTLE)
@case("battleGoalID", {-1: "on", 7101: "north"}, outDist=2)
def heading_after_a_sighting(mind):
    world, guard = start(mind, 9)
    run(world, SECOND)
    return heading(guard)


@case("BattleStartDist", {6: "found", 8: "battle"}, goalAction_ToFind=1)
def alert_at_7(mind):
    world, guard = start(mind, 7)
    run(world, 10)
    return guard.alert


def first_attack_at(gap):
    def scene(mind):
        world, _ = start(mind, gap)
        return [event.attack for event in of_kind(run(world, 6), "attacked")]

    return scene


case("nearDist", {2: ["mid"], 3.5: ["near"]})(first_attack_at(3))
case("midDist", {4: ["far"], 5.5: ["mid"]})(first_attack_at(5))
case("farDist", {6: ["out"], 7.5: ["far"]})(first_attack_at(7))
case("outDist", {8: [], 9.5: ["out"]})(first_attack_at(9))


@case("TeamAttackEffectivity", {25: 3, 50: 2, 100: 1})
def attackers_at_once(mind):
    world, _ = start(mind, 5)
    for aside in (-2, 2):
        world.spawn(type="enemy", at=(X, Y + aside), facing="right", mind=mind)
    return len({event.entity for event in of_kind(run(world, 20), "attacked")})


@case("disablePathMove", {0: True, 1: False}, **NO_BATTLE)
def gets_round_a_fence(mind):
    world, guard = start(mind, 6, terrain=[{"rect": (13, 13, 1, 5), "kind": "barrier"}])
    run(world, 4 * SECOND)
    return guard.pos[0] > 14


@case("skipArrivalVisibleCheck", {0: True, 1: False}, goalAction_ToCaution=3)
def looks_behind_a_wall(mind):
    world, guard = start(mind, walls=[(0, 16, 16, 0.25)])
    world.noise((13, 16.6))
    run(world, 4 * SECOND)
    return guard.pos[1] > 16


@case("idAttackCannotMove", {-1: [], 3000: ["3000"]}, disablePathMove=1, nose_dist=9, **NO_BATTLE)
def blows_at_a_rock(mind):
    world, _ = start(mind, 6)
    world.spawn(type="BreakableRock", at=(X + 2, Y))
    return [event.attack for event in of_kind(run(world, 2 * SECOND), "attacked")][:1]


@case("BackHomeLife_OnHitEneWal", {1: 1, 3: 3}, disablePathMove=1, **NO_BATTLE)
def seconds_put_off_by_an_enemy_wall(mind):
    world, guard = start(mind, 8, terrain=[{"rect": (13, 0, 1, 31), "kind": "enemy_barrier"}])
    run_until(world, lambda: guard.alert == "home")
    return seconds_until(world, lambda: guard.alert == "found")


@case("maxBackhomeDist", {3: 3, 6: 6}, **NO_BATTLE)
def farthest_from_home(mind):
    world, guard = start(mind, 15)
    run_until(world, lambda: guard.alert == "home")
    return round(math.dist(guard.pos, HOME))


@case("backhomeDist", {11: False, 13: True})
def goes_for_a_target_at_12(mind):
    return notices(*start(mind, 12))


def lured(world, guard, frames):
    """The player backs away, 3 ahead of the guard, until it gives up."""
    for _ in range(frames):
        world.player.pos = (guard.pos[0] + 3, Y)
        world.step()
        if guard.alert == "home":
            return True
    return False


@case("backhomeBattleDist", {2: True, 4: False}, backhomeDist=5, **NO_BATTLE)
def gives_up_past_the_soft_leash(mind):
    return lured(*start(mind, 3), 4 * SECOND)


@case("nonBattleActLife", {1: 1, 3: 3}, backhomeDist=5, nose_dist=9, **NO_BATTLE)
def seconds_of_giving_up(mind):
    world, guard = start(mind, 3)
    assert lured(world, guard, 4 * SECOND)
    first = world.frame
    while guard.alert != "found" and world.frame < first + 5 * SECOND:
        world.player.pos = (guard.pos[0] + 3, Y)
        world.step()
    return round((world.frame - first) / SECOND)


_LEASHED = {"maxBackhomeDist": 6, **NO_BATTLE}


@case("BackHome_LookTargetTime", {0: "left", 3: "right"}, **_LEASHED)
@case("BackHome_LookTargetDist", {2: "left", 19: "right"}, BackHome_LookTargetTime=3, **_LEASHED)
def facing_on_the_way_home(mind):
    world, guard = start(mind, 12)
    run_until(world, lambda: guard.alert == "home")
    run(world, SECOND)
    assert guard.velocity[0] < 0
    return guard.direction


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize("field", SPECIFIED)
def test_the_field_alone_changes_what_the_guard_does(field, tmp_path):
    scene, outcomes, others = CASES[field]
    path = tmp_path / "NpcThinkParam.param"
    rows = [(id, "", des_row(**others, **{field: value})) for id, value in enumerate(outcomes)]
    path.write_bytes(des_param(*rows))
    seen = {value: scene({"from": path, "row": id}) for id, value in enumerate(outcomes)}
    assert seen == outcomes
    assert len({str(outcome) for outcome in seen.values()}) > 1
