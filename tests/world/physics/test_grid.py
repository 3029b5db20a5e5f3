"""`movement = "grid"`: steps, the player, objects, and being put or thrown onto a tile."""

from itertools import islice

import pytest

import overworld as ow
from overworld.autopilot import walk_to
from overworld.world.inspect import Inspector

from support import of_kind, run, run_until
from support.grid_scenes import GRID, arrive, center, drawn, play, send, tiles_passed

RIGHT, DOWN, UP = (1, 0), (0, 1), (0, -1)
ROOM = "####### #.....# #@....# #.....# #######"


def thing(type_name, column, line=2, **options):
    return {"name": "it", "type": type_name, "at": center(column, line), **options}


def test_a_tap_is_one_whole_step_at_an_even_pace():
    world = drawn(ROOM)
    world.step(move=RIGHT)
    xs = [world.player.pos[0]] + [(world.step(), world.player.pos[0])[1] for _ in range(20)]
    assert xs == pytest.approx([1.5 + min(frame, 12) / 12 for frame in range(1, 22)])
    assert world.player.pos == (2.5, 2.5)


def test_a_step_holds_both_tiles_and_is_not_turned_aside():
    world = drawn(ROOM)
    run(world, 3, move=RIGHT)
    run(world, 3, move=DOWN)
    assert Inspector(world).held_tiles(world.player) == [(1.5, 2.5), (2.5, 2.5)]
    assert world.player.direction == "right"
    assert "grid: stepping from (1.5, 2.5) to (2.5, 2.5)" in world.explain("player")
    run(world, 6 + 12, move=DOWN)
    assert Inspector(world).held_tiles(world.player) == [world.player.pos] == [(2.5, 3.5)]


@pytest.mark.parametrize(("inputs", "frames"), [({}, 48), ({"run": True}, 32)])
def test_held_input_goes_on_without_a_pause(inputs, frames):
    world = drawn(ROOM)
    run_until(world, lambda: world.player.pos == (5.5, 2.5), move=RIGHT, **inputs)
    assert world.frame == frames


def test_the_player_turns_on_the_spot_against_a_wall_and_slides_on_a_diagonal():
    world = drawn(ROOM)
    run(world, 5, move=(-1, 0.3))
    assert (world.player.pos, world.player.direction) == ((1.5, 2.5), "left")
    assert tiles_passed(world, "player", 30, move=(-1, -1)) == [(1.5, 2.5), (1.5, 1.5)]


@pytest.mark.parametrize("interrupt", ["order", "stun", "talk", "death"])
def test_a_step_is_finished_whatever_interrupts_it(interrupt):
    world = drawn(
        "@.... a....", a={"talk": "Hi.", "death": {"type": "custom", "leaves_body": True}}
    )
    send(world, "a", center(4, 1))
    run(world, 3)
    {
        "order": lambda: world["a"].run([ow.Wait()]),
        "stun": lambda: world["a"].set_state("frozen"),
        "talk": lambda: world.interact("a"),
        "death": lambda: world.kill("a"),
    }[interrupt]()
    play(world, 60)
    assert world["a"].pos == center(1, 1)


def test_the_interact_key_takes_the_tile_in_front_and_no_other():
    talkers = {name: {"talk": "Hi.", "radius": 0.1} for name in "abc"}
    world = drawn("..... ..ab. ..@c.", **talkers)
    run(world, 2, move=UP)
    assert world.interact_target.name == "a"
    world.remove("a")
    assert world.interact_target is None
    run(world, 2, move=RIGHT)
    assert of_kind(world.step(interact=True), "interacted")[0].entity == "c"
    assert world["c"].direction == "left"


def test_plates_doors_and_items():
    plate = thing("pressure_plate", 2, 0) | {"name": "plate"}
    door = thing("door", 4, 0, open_when={"on": "plate"})
    coin = thing("item", 1, 0, gives="coin") | {"name": "coin"}
    world = drawn("@......", plate, door, coin)
    run(world, 13, move=RIGHT)
    run(world, 20)
    assert (world.inventory["coin"], world["plate"].on, world["it"].on) == (1, True, True)
    play(world, 90, move=RIGHT)
    assert (world.player.pos, world["plate"].on, world["it"].on) == (center(3, 0), False, False)


@pytest.mark.parametrize("door", [{}, {"open_time": 1}, {"close_after": 0}, {"size": (0.2, 1)}])
def test_automatic_doors_open_for_the_player_and_for_walkers(door):
    world = drawn("@.... ##### a....", thing("door", 2, 0, automatic=True, **door))
    world.spawn("other", type="door", at=center(2, 2), automatic=True, **door)
    send(world, "a", center(4, 2))
    play(world, 200, move=RIGHT)
    assert (world.player.pos, world["a"].pos) == (center(4, 0), center(4, 2))


@pytest.mark.parametrize("straight", [False, True])
def test_a_walk_that_a_door_holds_up_in_mid_step_fails(straight):
    world = drawn("a....", thing("door", 2, 0, automatic=True, open_time=60))
    send(world, "a", center(4, 0), straight=straight, patience=5)
    play(world, 7 * 60, lambda: world["a"].outcome == "failed")
    assert world["a"].pos == center(1, 0)


def test_a_door_opens_for_a_team():
    world = drawn("a.... ##### b....", a={"team": "staff"})
    for name, line in (("a", 0), ("b", 2)):
        world.spawn("door", type="door", at=center(2, line), opens_for=["staff"])
        send(world, name, center(4, line))
    play(world, 100)
    assert (world["a"].pos, world["b"].pos) == (center(4, 0), center(0, 2))


@pytest.mark.parametrize("cells_per_tile", [1, 2])
@pytest.mark.parametrize(("goal", "steps"), [((4.1, 0.9), 8), ("a", 8), ("b", 3)])
def test_the_scripted_player_finds_its_way(goal, steps, cells_per_tile):
    level = {"cells_per_tile": cells_per_tile}
    world = drawn("@.#..a ..#... ...... .b....", a={"talk": "Hi."}, level=level)
    for turn in islice(walk_to(world, goal), 200):
        world.step(move=turn.move, interact=turn.interact)
    assert steps * 12 <= world.frame <= (steps + 2) * 12
    assert (world.dialogue is not None) == (goal == "a")
    assert world.player.distance_to(center(4, 0) if isinstance(goal, tuple) else world[goal]) <= 1


def test_a_door_that_shuts_on_a_step_sends_the_body_back():
    world = drawn("@....", thing("door", 1, 0, open_when={"not": "shut"}))
    run(world, 1, move=RIGHT)
    world.flags["shut"] = True
    play(world, 30)
    assert world.player.pos == center(0, 0)


def test_walking_into_a_solid_thing_or_a_body_touches_it_and_passing_by_does_not():
    level = {"scripts": {"box": [{"set": "box"}], "body": [{"set": "body"}]}}
    world = drawn(
        "..a. @...", thing("prop", 0, 0, on_touch="box"), a={"on_touch": "body"}, level=level
    )
    run(world, 24, move=RIGHT)
    run(world, 10)
    assert not world.flags["box"]
    assert not world.flags["body"]
    run(world, 3, move=UP)
    assert world.flags["body"]
    run(world, 24, move=(-1, 0))
    run(world, 3, move=UP)
    assert world.flags["box"]


def test_footsteps_are_heard():
    guard = {"type": "enemy", "mind": {"sight": 0, "hearing": 6}}
    world = drawn("@.... ..... ....g", g=guard)
    run(world, 30)
    assert world["g"].alert == "idle"
    run(world, 30, move=RIGHT)
    assert world["g"].alert == "caution"


def test_an_exit_leads_to_a_free_center(tmp_path):
    (tmp_path / "a.toml").write_text(
        'size = [5, 1]\nplayer = { at = [0.5, 0.5], movement = "grid" }\n'
        '[[entity]]\ntype = "exit"\nat = [2.5, 0.5]\nto = "b.toml"\narrive = [1.7, 0.4]\n'
    )
    (tmp_path / "b.toml").write_text(
        'size = [5, 1]\n[[entity]]\ntype = "npc"\nat = [1.5, 0.5]\nmovement = "grid"\n'
    )
    world = ow.load(tmp_path / "a.toml")
    run_until(world, lambda: world.map_name.startswith("b"), move=RIGHT)
    play(world, 30)
    assert world.player.pos == (2.5, 0.5)


def test_spawns_and_teleports_take_the_nearest_free_center():
    world = drawn(ROOM, thing("prop", 3))
    spots = [world.spawn("n", type="npc", at=(3.6, 2.5), **GRID).pos for _ in range(3)]
    assert spots == [(4.5, 2.5), (3.5, 1.5), (3.5, 3.5)]
    world.player.pos = (4.9, 2.5)
    assert world.player.pos == (5.5, 2.5)
    world.player.pos = (-40, 1.2)
    assert world.player.pos == (1.5, 1.5)


def test_a_full_map_refuses_a_spawn():
    world = drawn("@a")
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="no room"):
        world.spawn("b", type="npc", at=(1, 1), **GRID)
    assert world.state_hash() == before


def test_a_body_that_turns_solid_on_another_steps_off():
    world = drawn("a..", a={"solid": False})
    world.spawn("b", type="npc", at=center(0, 0), **GRID)
    world["a"].solid = True
    run(world, 30)
    assert (world["a"].pos, world["b"].pos) == (center(0, 0), center(1, 0))


@pytest.mark.parametrize(("picture", "end"), [("@e....", 3), ("@e.#..", 2), ("@e.b..", 2)])
def test_knockback_goes_by_tiles_until_something_stops_it(picture, end):
    # Half a second in the air, at 4 tiles a second.
    enemy = {"type": "enemy", "knockback": 4, "knock_up": 9.9, "knock_range": 9}
    world = drawn(picture, e=enemy)
    world.step()
    world.hit("e")
    play(world, 90)
    assert world["e"].pos == center(end, 0)


def test_a_glide_ends_on_a_free_center():
    world = drawn("a.... ..... ...b.")
    world["a"].run([ow.Glide(0.5, (3.8, 2.5), arc=1), ow.Wait()])
    run(world, 30)
    assert world["a"].pos == pytest.approx(center(4, 2))


def test_a_body_left_on_the_brink_of_a_ledge_gets_back_onto_a_tile():
    world = drawn("a..", level={"terrain": [{"rect": (0, 0, 1, 1), "height": 2}]})
    world["a"].run([ow.Glide(1, center(1, 0))])
    run(world, 45)
    world["a"].replan()
    world.set_terrain((0, 0, 1, 1), "water")
    run(world, 60)
    assert (world["a"].pos, world["a"].z) == (center(1, 0), 0)


def test_nudges_add_up_to_steps():
    world = drawn(ROOM)
    world.player.nudge((0.4, 0))
    play(world, 20)
    assert world.player.pos == (1.5, 2.5)
    world.player.nudge((1.4, 0))
    play(world, 40)
    assert world.player.pos == (3.5, 2.5)


def test_a_dash_ends_on_a_center_and_at_a_body():
    world = drawn("@..a...", player={"facing": "right"})
    play(world, 60, ability="dash")
    assert world.player.pos == center(2, 0)


def test_the_player_jumps_onto_a_ledge_and_falls_into_a_pit():
    areas = [{"rect": (2, 0, 1, 1), "height": 1}, {"rect": (3, 0, 3, 1), "kind": "pit"}]
    world = drawn("@.....", level={"terrain": areas})
    play(world, 40, move=RIGHT)
    assert world.player.pos == center(1, 0)
    world.step(jump=True)
    run_until(world, lambda: world.player.pos[0] > 1.5, move=RIGHT)
    play(world, 40)
    assert (world.player.pos, world.player.z) == (center(2, 0), 1)
    world.step(move=RIGHT)
    assert of_kind(run(world, 120), "fell")
    assert world.player.pos == center(0, 0)


def test_a_platform_carries_the_player_who_then_steps_off():
    route = [center(4, 0), center(1, 0)]
    raft = thing("platform", 4, 0, route=route, size=(1, 1), height=0.2, wait=1, speed=3)
    world = drawn("@~~~~.", raft)
    run_until(world, lambda: world.player.pos[0] > 1, move=RIGHT)
    run_until(world, lambda: world["it"].pos == center(4, 0))
    run(world, 5)
    assert world.player.pos == center(4, 0)
    play(world, 20, move=RIGHT)
    assert world.player.pos == center(5, 0)


def test_a_player_whom_the_game_moved_comes_back_onto_the_grid():
    world = drawn(ROOM)
    run(world, 3, move=RIGHT)
    world.player.moved_to((4.3, 1.6))
    run(world, 5)
    assert world.player.pos == (4.3, 1.6)
    world.step(move=UP)
    run(world, 20)
    assert world.player.pos == (4.5, 1.5)


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("cells_per_tile", [1, 4])
def test_pixels_y_up_and_fine_cells(y_up, cells_per_tile):
    def at(column, line):
        return (column + 0.5) * 16, (3 - line - 0.5 if y_up else line + 0.5) * 16

    world = ow.World(
        map=".....\n.###.\n...#.",
        tile_size=16,
        y_up=y_up,
        cells_per_tile=cells_per_tile,
        player={"at": at(0, 0), **GRID},
        entities=[{"name": "a", "type": "npc", "at": at(4, 2), **GRID}],
    )
    play(world, 24, move=(0, -1 if y_up else 1))
    assert (world.player.pos, world.player.direction) == (at(0, 2), "down")
    send(world, "a", "player")
    arrive(world, "a")
    assert (world["a"].pos, world.frame) == (at(0, 1), 24 + 7 * 20 + 1)


def test_a_thin_wall_between_two_tiles_is_walked_round():
    world = drawn("a. ..", level={"walls": [(0.875, 0, 0.25, 1)]})
    send(world, "a", center(1, 0))
    assert tiles_passed(world, "a", 90) == [center(0, 0), center(0, 1), center(1, 1), center(1, 0)]
