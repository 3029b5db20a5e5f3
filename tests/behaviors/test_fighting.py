"""Charges, blows and shots, and the numbers that entity data gives them."""

import pytest
from pytest import approx

import overworld as ow
from overworld.formats.entitydata import vocabulary

from support import of_kind, run, run_until
from support.behavior_scenes import FAR, HOME, beside, changes, frames_until, scene, trace
from support.coverage_marks import covers
from support.entitydata_lines import line, write_map


def foe(behavior, player, **options):
    return scene(behavior, player, **{"type": "enemy", "battle": ["wasp"], **options})


def shots(world):
    return [entity for entity in world if entity.type == "projectile"]


@covers("behavior", "ChargeAtPlayer")
def test_a_charger_hops_waits_15_frames_rushes_and_hops_again():
    world, it = scene("ChargeAtPlayer", beside(7))
    assert frames_until(world, lambda: "attacking" in it.states) == 15
    assert (it.pos, it.z) == (HOME, approx(1.25, abs=0.01))
    world.player.pos = FAR
    run_until(world, lambda: "attacking" not in it.states)
    assert 0.25 < it.distance_to(beside(7 - 1.5)) ** 2 <= 0.3
    assert max(trace(world, 25, lambda: it.z)) == approx(1.25, abs=0.01)


def test_a_charge_is_finished_out_of_range_and_stays_within_6_of_home():
    world, it = scene(player=beside(10), near="ChargeAtPlayer", near_range=11)
    run_until(world, lambda: "attacking" in it.states)
    world.player.pos = FAR
    run_until(world, lambda: it.control == "default")
    assert it.pos == approx(beside(6 - 0.3**0.5), abs=0.03)


def test_a_blow_ends_a_charge():
    world, it = foe("ChargeAtPlayer", beside(7))
    run_until(world, lambda: "attacking" in it.states)
    world.hit(it, "boomerang")
    assert it.states == {"dizzy"}


@covers("behavior", "ChargeAtPlayerFlipSprite")
@pytest.mark.parametrize(
    ("name", "way"), [("ChargeAtPlayerFlipSprite", "right"), ("ChargeAtPlayer", "left")]
)
def test_backing_off_from_a_close_player_it_keeps_its_facing(name, way):
    world, it = scene(name, beside(0.75))
    run_until(world, lambda: it.pos[0] < HOME[0] - 0.1)
    assert it.direction == way


@covers("behavior", "ChargeAndAttack")
def test_from_2_away_it_winds_up_for_12_frames_and_swings_for_6():
    world, it = foe("ChargeAndAttack", beside(5))
    world.step()
    run_until(world, lambda: not it.moving)
    assert it.distance_to(world.player) == approx(2, abs=0.1)
    assert frames_until(world, lambda: "attacking" in it.states) == 12
    assert frames_until(world, lambda: world.battle) == 6
    assert (world.battle.enemies, world.battle.advantage) == (("wasp",), "enemy")


def test_a_dodged_swing_is_followed_by_a_rest_of_30_frames():
    world, it = foe("ChargeAndAttack", beside(1.9))
    run_until(world, lambda: "attacking" in it.states)
    world.player.pos = beside(2.5)
    assert frames_until(world, lambda: it.moving) == 6 + 30
    assert world.battle is None


def test_no_swing_goes_through_a_wall():
    world, _ = foe("ChargeAndAttack", beside(1.9), level={"walls": [[21, 0, 1, 40]]})
    assert not of_kind(run(world, 120), "attacked")


@covers("behavior", "ChargeAttackUnderground")
def test_a_burrower_digs_for_over_30_frames_before_each_attack():
    world, it = scene("ChargeAttackUnderground", beside(1.9), type="enemy")
    digging = trace(world, 120, lambda: "digging" in it.states)
    assert digging[0]
    assert changes(digging) == [31, 31 + 12 + 6 + 30, 31 + 48 + 31]


@covers("behavior", "ShootProjectile", "ShootProjectilePredict")
@pytest.mark.parametrize("name", ["ShootProjectile", "ShootProjectilePredict"])
def test_a_shot_flies_for_60_frames_to_short_of_the_player_and_starts_a_battle(name):
    world, _ = foe(name, beside(7.5))
    assert frames_until(world, lambda: shots(world)) == 31
    run(world, 30)
    assert [shot.pos for shot in shots(world)] == [approx(beside(3))]
    events = run(world, 30)
    assert [(e.cause, e.at) for e in of_kind(events, "projectile_ended")] == [("hit", beside(6))]
    assert (world.battle.entity, world.battle.advantage, shots(world)) == ("it", "enemy", [])


@pytest.mark.parametrize("cause", ["wall", "shield", "spent"])
def test_a_shot_can_be_stopped_or_dodged(cause):
    world, _ = foe("shoot", beside(8))
    run_until(world, lambda: shots(world))
    if cause == "wall":
        world.set_terrain((24, 0, 1, 40), "wall")
    elif cause == "shield":
        world.player.set_state("shielded")
    else:
        world.player.pos = beside(8, 1)
    (ended,) = of_kind(run(world, 61), "projectile_ended")
    assert (ended.cause, world.battle) == (cause, None)
    assert ended.at[0] == approx({"wall": 24, "shield": 27.9, "spent": 28.5}[cause], abs=0.14)


def test_a_fast_shot_from_one_with_no_battle_strikes():
    world, _ = scene({"type": "shoot", "flight": "2f"}, beside(16))
    run_until(world, lambda: shots(world))
    world.player.pos = beside(4)
    assert [(e.entity, e.by) for e in of_kind(run(world, 2), "struck")] == [("player", "it")]


def test_the_shot_of_one_who_has_been_dazed_starts_no_battle():
    world, it = foe("shoot", beside(8))
    run_until(world, lambda: shots(world))
    world.hit(it, "boomerang")
    assert [e.cause for e in of_kind(run(world, 61), "projectile_ended")] == ["hit"]
    assert world.battle is None


def loaded(folder, fields, gap=8, **arrays):
    world = ow.load(write_map(folder, {"NGFit": line({0: "Enemy", **fields}, **arrays)}))
    world.player.pos = (gap, 0)
    return world, world["NGFit"]


@pytest.mark.parametrize(
    ("anim_id", "first", "most"), [(175, 31, 2), (181, 16, 1), (351, 61, 1), (0, None, 0)]
)
def test_a_creatures_shots_depend_on_what_it_is(tmp_path, anim_id, first, most):
    world, _ = loaded(tmp_path, {2: "ShootProjectile", 9: anim_id})
    counts = trace(world, 200, lambda: len(shots(world)))
    assert (next(iter(changes(counts)), None), max(counts)) == (first, most)


def test_a_sandworm_leaps_for_40_frames(tmp_path):
    fields = {2: "ChargeAttackUnderground", 9: 136, 15: 0, 16: 5, 166: 1, 167: 7}
    world, it = loaded(tmp_path, fields, gap=4.5)
    run_until(world, lambda: "attacking" in it.states)
    assert max(trace(world, 36, lambda: it.z)) == approx(2)
    assert world.battle is None
    run(world, 4)
    assert (world.battle.advantage, it.pos) == ("enemy", approx((3, 0), abs=0.1))


def test_a_records_guard_sleeps_and_runs_its_event(tmp_path):
    fields = {0: "NPC", 2: "StealthAI", 10: "True", 16: 5555, 166: 2, 167: 42, 168: 7}
    world, it = loaded(tmp_path, fields, gap=7)
    assert [event.script for event in of_kind(run(world, 30), "script_started")] == ["42"]
    assert "asleep" in it.states


def test_every_name_loads_from_a_record_in_either_slot(tmp_path):
    lines = {
        f"e{n}": line({2: name, 3: name, 6: 2 * n - 36, 9: 77, 13: 3})
        for n, name in enumerate(vocabulary.BEHAVIORS)
    }
    world = ow.load(write_map(tmp_path, lines))
    run(world, 200, move=(1, 0))
    kinds = {type(entity.definition.behavior) for entity in world}
    assert (len(lines), len(kinds)) == (36, 13)
