"""Each of the game's update rules, by its own numbers."""

import pytest

import overworld as ow

from support import run, run_until

CAMERA = {"size": (40, 80), "depth": 8, "tilt": 1}
WATCH = {"behavior": "watch", "facing": "up"}


def gated(strict=False):
    return ow.World(activation="camera", camera=CAMERA | {"strict": strict}, player={"at": (0, 0)})


def at_depth(depth, x=0):
    return x, CAMERA["depth"] - depth


def thinks(entity):
    """A watcher starts with its back to the player, and turns once its behavior runs."""
    return entity.direction != "up"


def walker(world, at, **options):
    route = [at, (at[0] + 100, at[1])]
    behavior = {"type": "patrol", "route": route, "wait": 0}
    return world.spawn(type="npc", at=at, behavior=behavior, **options)


def test_only_what_the_camera_takes_in_is_active_and_it_follows_the_player():
    world = gated()
    seen, unseen = (world.spawn(type="npc", at=(x, 0)) for x in (-19.9, 20.1))
    run(world, 1)
    assert (seen.active, unseen.active) == (True, False)
    run(world, 10, move=(1, 0))
    assert (seen.active, unseen.active) == (False, True)
    world.camera = (-10, 0)
    run(world, 1)
    assert (seen.active, unseen.active) == (True, False)


def test_without_the_camera_gate_everyone_is_active():
    world = ow.World(player={"at": (0, 0)})
    far = world.spawn(type="npc", at=(0, -500), **WATCH)
    run(world, 60)
    assert far.active and thinks(far)


@pytest.mark.parametrize(("strict", "limit"), [(False, 25), (True, 15)])
def test_past_the_depth_limit_only_the_first_50_frames_are_active(strict, limit):
    world = gated(strict)
    short, past = (world.spawn(type="npc", at=at_depth(d, d / 9)) for d in (limit - 0.1, limit))
    run(world, 49)
    assert short.active and past.active
    run(world, 1)
    assert short.active and not past.active


def test_a_strict_camera_wakes_the_middle_half_and_those_on_a_walk():
    world = gated(strict=True)
    middle, edge = (world.spawn(type="npc", at=(x, y)) for x, y in [(9.9, 3), (10, 5)])
    walking = world.spawn(type="npc", at=(8, 0), speed=3)
    run(world, 1)
    walking.run([ow.MoveTo((14, 0))])
    run(world, 90)
    assert (middle.active, edge.active, walking.active) == (True, False, True)
    run(world, 60)
    assert (walking.active, walking.pos[0]) == (False, pytest.approx(14, abs=0.1))


def test_from_depth_20_only_enemies_and_the_always_active_behave():
    world = gated()
    close = world.spawn(type="npc", at=at_depth(19.9, -2), **WATCH)
    far = world.spawn(type="npc", at=at_depth(20), **WATCH)
    enemy = world.spawn(type="enemy", at=at_depth(20, 2), **WATCH)
    always = world.spawn(type="npc", at=at_depth(20, 4), always_active=True, **WATCH)
    run(world, 5)
    assert far.active
    assert [thinks(e) for e in (close, far, enemy, always)] == [True, False, True, True]


def test_an_inactive_entity_stays_put_and_gives_up_its_walk():
    world = gated()
    npc = world.spawn(type="npc", at=(3, 3))
    run(world, 1)
    npc.run([ow.MoveTo((15, 3))])
    run(world, 30)
    world.camera, stopped = (100, 0), npc.pos
    run(world, 30)
    world.camera = None
    run(world, 30)
    assert npc.pos == stopped != (3, 3)


def test_only_the_current_inside_is_active_and_in_range():
    world = gated()
    options = {"type": "npc", "near": "watch", "near_range": 5}
    clerk = world.spawn(at=(2, 0), inside="shop", **options)
    porter = world.spawn(at=(-2, 0), always_active=True, **options)
    run(world, 2)
    assert (clerk.active, clerk.in_range, porter.in_range) == (False, False, True)
    world.inside = "shop"
    run(world, 2)
    assert (clerk.active, clerk.in_range) == (True, True)
    assert (porter.active, porter.in_range) == (True, False)


@pytest.mark.parametrize(
    ("hold", "moves"),
    [
        (lambda world: setattr(world, "paused", True), [False, False, True]),
        (lambda world: setattr(world, "cutscene", True), [False, True, True]),
        (lambda world: world.run_script(["Halt!"]), [False, True, True]),
        (lambda world: world.start_battle("player", ["slime"]), [False, False, False]),
    ],
    ids=["pause", "cutscene", "dialogue", "battle"],
)
def test_who_runs_on_while_the_world_is_held(hold, moves):
    world = gated()
    options = [{}, {"active_in_cutscenes": True}, {"active_in_pause": True}]
    npcs = [walker(world, (2, 2 * row), **option) for row, option in enumerate(options)]
    run(world, 10)
    hold(world)
    before = [npc.pos for npc in npcs]
    run(world, 10)
    assert [npc.pos != pos for npc, pos in zip(npcs, before, strict=True)] == moves


@pytest.mark.parametrize("state", ["trapped", "overridden"])
def test_no_behavior_runs_while_trapped_or_overridden(state):
    world = gated()
    npc = walker(world, (2, 2), active_in_pause=True)
    npc.set_state(state)
    run(world, 20)
    assert (npc.active, npc.pos, npc.behavior) == (True, (2, 2), None)
    npc.set_state(state, False)
    run_until(world, lambda: npc.pos[0] > 2, 10)


def test_a_dummy_does_nothing_until_a_script_moves_it():
    world = gated()
    dummy = walker(world, (2, 2), dummy=True)
    run(world, 20)
    assert dummy.pos == (2, 2)
    world.run_script([ow.MoveTo((2, 4))], dummy)
    run(world, 60)
    assert dummy.pos == pytest.approx((2, 4), abs=0.11)


def test_the_touch_cooldown_runs_in_a_pause_but_not_while_inactive():
    world = gated()
    seen, unseen = (world.spawn(type="enemy", at=(x, 0)) for x in (5, 50))
    seen.touch_cooldown = unseen.touch_cooldown = 0.5
    world.paused = True
    run(world, 12)
    assert (seen.touch_cooldown, unseen.touch_cooldown) == (0.3, 0.5)


@pytest.mark.parametrize(("returns", "after_five"), [(True, 2 * (1 - 0.9**5)), (False, 0)])
def test_a_flier_regains_a_tenth_of_its_lost_height_each_frame(returns, after_five):
    world = gated()
    flier = world.spawn(type="enemy", at=(5, 0), hover=2, returns_to_hover=returns)
    flier.hover = 0
    run(world, 5)
    assert flier.hover == pytest.approx(after_five)
    run(world, 100)
    assert 1.95 <= flier.hover < 1.96 if returns else flier.hover == 0


@pytest.mark.parametrize("state", ["digging", "invulnerable"])
def test_a_player_out_of_reach_gets_the_default_behavior_but_not_over_a_forced_one(state):
    world = gated()
    npc = world.spawn(type="npc", at=(1, 0), near="watch")
    run(world, 2)
    assert npc.control == "near"
    world.player.set_state(state)
    run(world, 1)
    assert (npc.in_range, npc.control) == (True, "default")
    npc.force_behavior({"type": "face", "toward": "up"})
    run(world, 1)
    assert (npc.control, npc.direction) == ("forced", "up")
    npc.force_behavior(None)
    world.player.set_state(state, False)
    run(world, 1)
    assert (npc.control, npc.direction) == ("near", "left")
