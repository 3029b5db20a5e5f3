"""Enemies: finding and losing the player, battles, hits, drops and coming back."""

import math
from collections import Counter

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.entitydata_lines import line, write_map

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")

TOUCHING = (3.5, 0)


def enemy_line(fields=None, **arrays):
    usual = {0: "Enemy", 5: "Smoke", 6: 5, 13: 3}
    return line(usual | (fields or {}), **{"battle": [9, 2]} | arrays)


@pytest.fixture
def meet(tmp_path):
    """An enemy 5 to the right of the player, past its first second."""

    def load(fields=None, frames=61, **arrays):
        world = ow.load(write_map(tmp_path, {"it": enemy_line(fields, **arrays)}))
        run(world, frames)
        return world, world["it"]

    return load


def touch(world, frames=1):
    world.player.pos = TOUCHING
    return run(world, frames)


def frames_in_state(world, entity, state):
    start = world.frame
    run_until(world, lambda: state not in entity.states)
    return world.frame - start


def items(world):
    return [entity.definition for entity in world if entity.type == "item"]


def test_it_finds_the_player_and_is_puzzled_for_70_frames_on_losing_them(meet):
    world, it = meet({3: "ChasePlayer"})
    world.player.pos = (2.1, 0)
    run(world, 3)
    assert (it.emote, it.control, it.moving) == ("!", "near", True)
    world.player.pos = (-5, 0)
    run(world, 70)
    assert (it.emote, it.control, it.moving) == ("?", "default", False)
    run(world, 1)
    assert it.emote is None


@pytest.mark.parametrize("ability", ["boomerang", "freeze"])
def test_a_stunned_enemy_finds_nobody(meet, ability):
    world, it = meet()
    world.hit(it, ability)
    world.player.pos = (2.5, 0)
    run(world, 79)
    assert not it.in_range
    run_until(world, lambda: it.in_range, 225)


def test_a_touch_is_within_its_radius_and_1_1_and_holds_the_world(meet):
    world, _ = meet()
    world.player.pos = (3.39, 0)
    run(world, 5)
    assert world.battle is None
    world.player.pos = (3.41, 0)
    (started,) = of_kind(run(world, 5), "battle_started")
    assert (started.entity, started.enemies, started.advantage) == ("it", ("9", "2"), None)
    run(world, 10, move=(-1, 0))
    assert world.player.pos == (3.41, 0)


def test_it_is_harmless_for_20_frames(meet):
    world, _ = meet(frames=0)
    (started,) = of_kind(touch(world, 30), "battle_started")
    assert started.frame == 21


@pytest.mark.parametrize("hold", ["paused", "cutscene"])
def test_even_one_that_runs_in_a_pause_starts_no_battle_in_it(hold):
    world = ow.World(player={"at": (0, 0)})
    world.spawn(type="enemy", at=(0.7, 0), battle=["slime"], active_in_pause=True)
    setattr(world, hold, True)
    run(world, 30)
    assert world.battle is None
    setattr(world, hold, False)
    run(world, 1)
    assert world.battle is not None


@pytest.mark.parametrize(
    ("states", "flag", "advantage"),
    [
        (["attacking"], "other", "enemy"),
        (["attacking"], "equipped:crazy_prepared", None),
        (["dizzy", "attacking"], "other", "player"),
    ],
)
def test_who_has_the_advantage(meet, states, flag, advantage):
    world, it = meet()
    world.flags[flag] = True
    for state in states:
        it.set_state(state)
    touch(world)
    assert world.battle.advantage == advantage


def test_a_shield_dazes_it_for_100_frames_before_anything_else(meet):
    world, it = meet()
    world.player.set_state("shielded")
    world.player.set_state("invulnerable")
    touch(world)
    world.player.pos = (0, 0)
    assert (world.battle, frames_in_state(world, it, "dizzy")) == (None, 100)


@pytest.mark.parametrize(
    "guard",
    [
        lambda world, it: world.hit(it, "freeze"),
        lambda world, it: world.player.set_state("invulnerable"),
        lambda world, it: setattr(it, "touch_cooldown", 1),
    ],
    ids=["frozen", "invulnerable", "cooldown"],
)
def test_some_touches_do_nothing_not_even_to_the_feeble(meet, guard):
    world, it = meet()
    for flag in ("equipped:bug_me_not", "outranks:9", "outranks:2"):
        world.flags[flag] = True
    guard(world, it)
    touch(world, 50)
    assert (world.battle, it.exists) == (None, True)


@pytest.mark.parametrize(("outranked", "dies"), [(["9"], False), (["9", "2"], True)])
def test_a_feeble_enemy_dies_of_a_touch(meet, outranked, dies):
    world, it = meet()
    for flag in ("equipped:bug_me_not", *(f"outranks:{foe}" for foe in outranked)):
        world.flags[flag] = True
    touch(world)
    assert (world.battle is None, not it.exists) == (dies, dies)


def test_a_script_replaces_the_battle_even_for_an_invulnerable_player():
    world = ow.World(player={"at": (0, 0)}, scripts={"caught": [{"set": "caught"}]})
    world.spawn(type="enemy", at=(0.7, 0), battle=["slime"], instead_of_battle="caught")
    world.player.set_state("invulnerable")
    run(world, 21)
    assert (world.flags["caught"], world.battle) == (True, None)


def test_winning_kills_it_and_drops_the_money(meet):
    world, it = meet({190: 3, 194: 40})
    touch(world)
    world.end_battle("won", money=12)
    assert (it.exists, world.flags["regional:3"], world.flags["40"]) == (False, True, False)
    assert [(item.gives.item, item.gives.count) for item in items(world)] == [("money", 12)]


def test_fleeing_clears_its_flags_and_gives_120_frames_to_get_away(meet):
    world, _ = meet({190: 3, 194: 40})
    world.flags["regional:3"] = world.flags["40"] = True
    touch(world)
    world.end_battle("fled")
    assert (world.flags["regional:3"], world.flags["40"]) == (False, False)
    assert frames_in_state(world, world.player, "invulnerable") == 120
    assert world.battle is None
    run(world, 1)
    assert world.battle is not None


def test_an_enemy_that_fled_is_gone_without_dying(meet):
    world, it = meet({190: 3}, vectors=[(9, -2, 0)])
    touch(world)
    world.end_battle("enemy_fled")
    assert (it.exists, world.flags["regional:3"], items(world)) == (False, False, [])


@pytest.mark.parametrize(("ability", "frames"), [("strike", 120), ("dash", 120), ("boomerang", 80)])
def test_a_hit_dazes_it(meet, ability, frames):
    world, it = meet({2: "FaceUp"})
    assert world.hit(it, ability)
    assert (it.touch_cooldown, it.behavior) == (0.5, None)
    assert frames_in_state(world, it, "dizzy") == frames
    run(world, 1)
    assert (it.control, it.pos == (5, 0)) == ("default", ability == "boomerang")


@pytest.mark.parametrize(("radius_limit", "thrown"), [(6, 5 * 2 * 13.5 / 40), (2, 2)])
def test_a_strike_throws_it_5_back_and_13_5_up_within_its_limit(meet, radius_limit, thrown):
    world, it = meet({19: radius_limit})
    world.hit(it)
    heights = [(world.step(), it.z)[1] for _ in range(60)]
    assert max(heights) == pytest.approx(13.5 * 13.5 / 80, abs=0.15)
    assert it.pos == pytest.approx((5 + thrown, 0), abs=0.1)


def test_a_dazed_flier_comes_down_and_rises_again(meet):
    world, it = meet({191: 2})
    world.hit(it, "boomerang")
    run(world, 80)
    assert it.hover == 0
    run(world, 1)
    assert it.hover == pytest.approx(0.2)


@pytest.mark.parametrize("ability", ["strike", "dash", "freeze", "boomerang"])
def test_a_digger_cannot_be_hit(meet, ability):
    world, it = meet()
    it.set_state("digging")
    assert (world.hit(it, ability), it.states) == (False, {"digging"})


@pytest.mark.parametrize(
    ("fields", "extra", "frames"),
    [({30: 900}, False, 300), ({30: 900}, True, 900), ({30: 10}, True, 600), ({9: 327}, True, 0)],
)
def test_how_long_ice_lasts(meet, fields, extra, frames):
    world, it = meet(fields)
    world.flags["equipped:extra_freeze"] = extra
    world.hit(it, "freeze")
    assert frames_in_state(world, it, "frozen") == frames


def test_a_strike_shoves_the_ice_and_a_dash_breaks_it(meet):
    world, it = meet()
    world.hit(it, "freeze")
    world.hit(it, "strike")
    run(world, 60)
    assert (it.states, it.pos[0] > 8) == ({"frozen"}, True)
    world.hit(it, "dash")
    assert frames_in_state(world, it, "dizzy") == 120
    assert it.states == set()


def test_ice_does_not_thaw_on_ice(meet):
    world, it = meet()
    it.set_state("on_ice")
    world.hit(it, "freeze")
    run(world, 400)
    assert "frozen" in it.states
    it.set_state("on_ice", False)
    run_until(world, lambda: "frozen" not in it.states, 300)


def test_ice_breaks_after_300_frames_in_the_air():
    world = ow.World(player={"at": (0, 0)})
    it = world.spawn(type="enemy", at=(5, 0), z=5, freeze_time=1)
    it.z = 900
    world.hit(it, "freeze")
    assert (frames_in_state(world, it, "frozen"), it.grounded) == (300, False)


@pytest.mark.parametrize("ground", ["hazard", "pit"])
def test_one_that_is_knocked_into_harm_returns_home(ground):
    terrain = [{"rect": (4, 0, 8, 5), "kind": ground}]
    world = ow.World(size=(12, 5), terrain=terrain, player={"at": (1.5, 2.5)})
    it = world.spawn(type="enemy", at=(3, 2.5), dizzy_time=10)
    run(world, 1)
    world.hit(it)
    (fell,) = of_kind(run(world, 300), "fell")
    assert (fell.cause, it.pos, it.z) == (ground, (3, 2.5), 0)


@pytest.mark.parametrize(
    ("flags", "blanks"),
    [((), 3), (("equipped:hard_mode",), 1), (("614",), 1), (("614", "equipped:bug_me_not"), 7)],
)
def test_the_odds_of_drops(tmp_path, flags, blanks):
    tries, text = 2000, enemy_line(vectors=[(1, -1, 0), (2, 10, 0), (3, 11, 0)])
    world = ow.load(write_map(tmp_path, {"it": text}))
    for flag in ("10", *flags):
        world.flags[flag] = True
    for _ in range(tries):
        world.kill(world.spawn(world["it"].definition))
    counts = Counter(item.gives.item for item in items(world))
    assert set(counts) == {"item:1", "item:2"}
    chance = 2 / (blanks + 3)
    assert abs(counts.total() - tries * chance) < 4 * math.sqrt(tries * chance * (1 - chance))
    assert {item.lifetime for item in items(world)} == {10}


def test_the_last_sure_drop_falls_for_good_and_is_bound_to_the_limit(meet):
    world, it = meet(vectors=[(1, -2, 0), (2, -2, 0), (3, -1, 0)], limit=[55])
    world.kill(it)
    run(world, 700)
    assert [(item.gives.item, item.sets) for item in items(world)] == [("key_item:2", ("55",))]


def test_a_route_is_not_a_list_of_drops(meet):
    world, it = meet({2: "SetPath"}, vectors=[(5, -2, 0)], frames=1)
    world.kill(it)
    assert items(world) == []


def test_it_respawns_half_a_unit_up_drops_nothing_and_then_dies_spinning(meet):
    world, it = meet({37: 90}, vectors=[(9, -2, 0)])
    it.pos, world.camera = (8, 3), (500, 0)
    world.kill(it)
    run(world, 89)
    assert (it.visible, it.states >= {"dead"}, items(world)) == (False, True, [])
    run(world, 1)
    assert (it.visible, it.states, it.pos, it.z, it.active) == (True, set(), (5, 0), 0.5, True)
    world.kill(it)
    assert it.anim == "spin"


def test_a_disguised_enemy_respawns_as_a_wanderer_at_speed_2(meet):
    world, it = meet({2: "Disguise", 13: 0, 16: 6, 20: 12, 37: 10})
    world.kill(it)
    run(world, 10)
    speeds = [(world.step(), math.hypot(*it.velocity))[1] for _ in range(400)]
    assert (it.states, max(speeds)) == (set(), pytest.approx(2))
