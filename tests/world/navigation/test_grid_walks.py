"""Orders, behaviors, minds and manners on the grid."""

import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow

from support import of_kind, run, run_until
from support.grid_scenes import GRID, arrive, center, drawn, play, send, tiles_passed

CORRIDOR = "...######... a..........b ...######..."


def test_a_route_is_a_shortest_four_way_one_round_walls_and_objects():
    world = drawn("a.#.. ..#.. .....", {"type": "prop", "at": center(3, 1)})
    send(world, "a", (3.9, 0.1))
    passed = tiles_passed(world, "a", 9 * 20 + 1)
    assert (len(passed), passed[-1], world.flags["a"]) == (10, center(3, 0), True)
    assert all(math.dist(*pair) == 1 for pair in pairwise(passed))
    assert center(3, 1) not in passed


@pytest.mark.parametrize(("to", "within", "end"), [("b", None, 6), ("b", 3, 4), ((7.5, 0.5), 2, 5)])
def test_within(to, within, end):
    world = drawn("a......b")
    send(world, "a", to, within=within)
    arrive(world, "a")
    assert world["a"].pos == center(end, 0)


def test_being_near_through_a_wall_is_not_arriving_and_a_solid_goal_is_walked_up_to():
    world = drawn("a#b. .#.. ....", {"name": "box", "type": "prop", "at": (3.5, 2.5)})
    send(world, "a", "b", within=2)
    arrive(world, "a")
    assert world["a"].pos == center(2, 2)
    send(world, "b", "box")
    arrive(world, "b")
    assert world["b"].pos == center(3, 1)


def test_a_route_crosses_a_bridge():
    bridge = {"type": "prop", "at": (2, 2.5), "size": (2, 1), "height": 0.2}
    world = drawn("a~~. .~~. .~~.", bridge)
    send(world, "a", center(3, 0))
    arrive(world, "a", frames=7 * 20 + 2)


def test_no_route_fails_at_once():
    world = drawn("a.#..")
    send(world, "a", center(4, 0))
    run(world, 2)
    assert (world["a"].outcome, world["a"].pos) == ("failed", center(0, 0))


def test_a_way_too_long_for_one_search():
    lanes = ["." * 150, "#" * 149 + ".", "." * 150, "." + "#" * 149, "." * 150]
    world = drawn(" ".join(["a" + lanes[0][1:], *lanes[1:]]), a={"speed": 30})
    send(world, "a", center(149, 4))
    arrive(world, "a", frames=(3 * 149 + 4) * 2 + 10)
    assert world["a"].pos == center(149, 4)


def test_a_far_goal_with_no_route_fails():
    world = drawn("a" + "." * 150 + "#..")
    send(world, "a", center(153, 0))
    run(world, 10)
    assert world["a"].outcome == "failed"


def test_wander_visits_every_tile_in_range_and_no_other():
    wander = {"type": "wander", "within": 1.5, "pause": (0, 0.1)}
    world = drawn("..... ...#. ..a.. ..... .....", a={"behavior": wander, "speed": 10})
    square = {center(x, y) for x in (1, 2, 3) for y in (1, 2, 3)}
    assert set(tiles_passed(world, "a", 2000)) == square - {center(3, 1)}


def test_a_patrol_never_pauses_at_its_corners():
    stops = [center(2, 0), center(2, 2), center(0, 2), center(0, 0)]
    world = drawn("a.. .#. ...", a={"behavior": {"type": "patrol", "route": stops}})
    passed = tiles_passed(world, "a", 16 * 20)
    assert passed[2::2] == stops * 2


def test_a_chaser_stops_on_the_next_tile_and_starts_a_battle():
    world = drawn("e.#.. ..#.@ .....", e={"type": "enemy", "behavior": "chase", "battle": ["e"]})
    play(world, 200, lambda: world.battle is not None)
    assert world["e"].distance_to(world.player) == 1


def test_fleeing_goes_round_a_corner_and_rests_at_its_gap():
    world = drawn("@a.# ##.# ##.# ##.# ##.# ##.#", a={"behavior": {"type": "flee", "gap": 4}})
    play(world, 200)
    assert world["a"].pos == center(2, 4)


def test_a_script_moves_a_character_and_the_player():
    world = drawn("@.... ..... a....")
    world.run_script(
        [{"move": (4.5, 2.5), "who": "a"}, {"move": "a", "who": "player"}, {"set": "a"}]
    )
    arrive(world, "a")
    assert (world["a"].pos, world["a"].distance_to(world.player)) == (center(4, 2), 1)


def guard(**mind):
    return {"type": "enemy", "mind": {"sight": 12, "sight_angle": 360, **mind}}


@pytest.mark.parametrize("radius", [0.1, 0.35, 0.5])
def test_minds_attack_from_the_next_tile_and_all_get_a_turn(radius):
    options = {name: guard() | {"radius": radius} for name in "abc"}
    world = drawn("a...... b...... c...@.. ....... .......", **options)
    attackers = set()
    for _ in range(1200):
        for event in of_kind(play(world, 1), "attacked"):
            attackers.add(event.entity)
            assert world[event.entity].distance_to(world.player) <= 1.2
    assert attackers == set("abc")


@pytest.mark.parametrize("at", [(4.5, 2.5), (4, 2.5), (4, 2), (4.2, 2.9)])
def test_a_mind_reaches_a_free_player_wherever_it_stands(at):
    world = drawn(
        "a...... ....... ....@.. .......", a=guard(), player={"movement": "free", "at": at}
    )
    assert of_kind(play(world, 200), "attacked")
    assert world.player.pos == at


def test_a_mind_searches_and_goes_home():
    world = drawn("a.....@ ####### .......", a=guard(forget=3))
    play(world, 40)
    world.player.pos = center(0, 2)
    assert center(6, 0) in tiles_passed(world, "a", 200)
    play(world, 600, lambda: world["a"].alert == "idle")
    assert world["a"].pos == center(0, 0)


def test_a_leash_holds_and_the_mind_gives_up():
    world = drawn("a........@", a=guard(leash=3.7))
    passed = tiles_passed(world, "a", 150)
    assert passed == [center(x, 0) for x in (0, 1, 2, 3, 2, 1, 0)]


def test_a_walker_goes_round_one_who_stands():
    world = drawn("..... a.b.. .....")
    send(world, "a", center(4, 1))
    assert tiles_passed(world, "b", 6 * 20 + 1) == [center(2, 1)]
    assert world.flags["a"]


def test_an_idler_in_a_doorway_steps_aside_and_goes_back():
    world = drawn("..#... a.b... ..#...", b={"facing": "up"})
    send(world, "a", center(5, 1))
    play(world, 30)
    assert "making way for a, and will go back to (2.5, 1.5)" in world.explain("b")
    arrive(world, "a")
    play(world, 120)
    assert (world["a"].pos, world["b"].pos) == (center(5, 1), center(2, 1))
    assert world["b"].direction == "up"


def test_idlers_in_a_dead_end_swap_and_go_back():
    world = drawn("a.bc.")
    send(world, "a", center(4, 0))
    arrive(world, "a")
    play(world, 300)
    assert [world[name].pos for name in "abc"] == [center(4, 0), center(2, 0), center(3, 0)]


@pytest.mark.parametrize("why", ["pinned", "plate", "player"])
def test_some_never_make_way_and_the_walk_fails_within_its_patience(why):
    plate = [{"type": "pressure_plate", "at": center(2, 1)}] * (why == "plate")
    picture = "..#.. a.b.. ..#..".replace("b", "@" if why == "player" else "b")
    world = drawn(picture, *plate, b={"pinned": why == "pinned"})
    send(world, "a", center(4, 1), patience=1)
    play(world, 20 + 60 + 5, lambda: world["a"].outcome == "failed")
    assert world["player" if why == "player" else "b"].pos == center(2, 1)


def test_a_gatekeeper_keeps_its_gate():
    world = drawn("..#.. .@b.. ..#..")
    play(world, 120, move=(1, 0))
    assert (world.player.pos, world["b"].pos) == (center(1, 1), center(2, 1))


@pytest.mark.parametrize("movement", ["grid", "free"])
@pytest.mark.parametrize("friend", [{"team": "player"}, {"behavior": "chase"}])
@pytest.mark.parametrize("picture", ["..... @b... .....", "##### @b... #####", "##### ...@b #####"])
def test_a_friend_never_traps_the_player(picture, friend, movement):
    world = drawn(picture, b=friend, player={"movement": movement})
    run_until(world, lambda: world.player.pos[0] >= 4.4, limit=240, move=(1, 0))


@pytest.mark.parametrize("picture", [CORRIDOR, "a..........b"])
def test_two_who_meet_in_a_corridor_both_arrive(picture):
    world = drawn(picture)
    ends = {"a": world["b"].pos, "b": world["a"].pos}
    for name, end in ends.items():
        send(world, name, end)
    arrive(world, "ab")
    assert {name: world[name].pos for name in "ab"} == ends


def test_six_against_six_in_a_corridor():
    world = drawn("ab..######..gh cd..........ij ef..######..kl ....######....")
    for name in "abcdefghijkl":
        x, y = world[name].pos
        send(world, name, (14 - x, y))
    arrive(world, "abcdefghijkl", frames=3600)


def test_a_group_settles_round_one_tile():
    names, goal = "abcdefghijklm", center(9, 4)
    world = drawn("ab........... cd........... ef........... gh........... ij........... "
                  "kl........... m............ ............. .............")  # fmt: skip
    for name in names:
        send(world, name, goal)
    arrive(world, names)
    gaps = sorted(abs(world[n].pos[0] - goal[0]) + abs(world[n].pos[1] - goal[1]) for n in names)
    assert gaps[:5] == [0, 1, 1, 1, 1]
    assert gaps[-1] <= 3


def test_grid_and_free_bodies_share_a_map():
    world = drawn("...... a.b..c ......", b={"movement": "free"}, c={"movement": "free"})
    send(world, "a", center(4, 1))
    arrive(world, "a")
    assert world["b"].pos == center(2, 1)
    send(world, "c", center(3, 1))
    assert tiles_passed(world, "a", 200) == [center(4, 1)]
    assert world.flags["c"]


def test_a_free_idler_in_a_doorway_is_pushed_aside():
    world = drawn("..#... a.b... ..#...", b={"movement": "free"})
    send(world, "a", center(5, 0))
    arrive(world, "a")


@st.composite
def towns(draw, roles):
    """A map, and for each character its tile, its role, its speed and a goal."""
    width, height = draw(st.integers(3, 10)), draw(st.integers(1, 7))
    tiles = [(x, y) for x in range(width) for y in range(height)]
    walls = draw(st.sets(st.sampled_from(tiles[3:] or [None]), max_size=len(tiles) // 2))
    floor = [tile for tile in tiles if tile not in walls]
    starts = draw(st.lists(st.sampled_from(floor), min_size=2, max_size=10, unique=True))
    traits = st.tuples(st.sampled_from(roles), st.sampled_from([2, 3, 7]), st.sampled_from(floor))
    rows = ["".join("#" if (x, y) in walls else "." for x in range(width)) for y in range(height)]
    return "\n".join(rows), set(floor), [(start, *draw(traits)) for start in starts]


ROLES = {
    "walker": {},
    "idler": {},
    "pinned": {"pinned": True},
    "wanderer": {"behavior": {"type": "wander", "pause": (0, 0.5)}},
    "chaser": {"behavior": {"type": "chase", "target": "n0"}},
    "coward": {"behavior": {"type": "flee", "target": "n0"}},
    "rock": {},
}


def town_world(picture, people):
    entities = [
        {"name": f"n{n}", "type": "prop", "at": center(*at)}
        if role == "rock"
        else {"name": f"n{n}", "type": "npc", "at": center(*at), "speed": speed, **GRID}
        | (ROLES[role] if n else {})
        for n, (at, role, speed, _) in enumerate(people)
    ]
    return ow.World(map=picture, player={"solid": False}, entities=entities)


def set_off(world, people):
    goals = {f"n{n}": goal for n, (_, role, _, goal) in enumerate(people) if role == "walker"}
    for name, goal in goals.items():
        world[name].run([ow.MoveTo(center(*goal)), ow.SetFlag(name)])
    return goals


def reachable(floor, start):
    found, edge = {start}, [start]
    for x, y in edge:
        ahead = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & floor - found
        found |= ahead
        edge += ahead
    return found


@given(towns(["walker", *ROLES]), st.integers(1, 150))
def test_no_two_share_a_tile_every_walk_ends_and_a_restore_plays_on_alike(town, frames):
    picture, _, people = town
    world, other = town_world(picture, people), town_world(picture, people)
    goals = set_off(world, people)
    play(world, frames)
    other.restore(world.snapshot())
    assert play(world, 150) == run(other, 150)
    assert world.state_hash() == other.state_hash()
    play(world, 3600, lambda: not any(world[name].is_busy for name in goals))


@given(towns(["idler"]))
def test_a_walk_arrives_if_idlers_alone_are_in_the_way(town):
    picture, floor, ((start, _, speed, goal), *idlers) = town
    people = [(start, "walker", speed, goal), *idlers]
    world = town_world(picture, people)
    goals = set_off(world, people)
    play(world, 3600, lambda: not any(world[name].is_busy for name in goals))
    assert world.flags["n0"] == (goal in reachable(floor, start))


@given(st.lists(st.sampled_from([0.25, 1, 1, 3, 20]), min_size=30, max_size=30), st.integers(1, 2))
def test_a_weighted_route_costs_the_least(weights, cells_per_tile):
    costs = {center(n % 6, n // 6): weight for n, weight in enumerate(weights)}
    areas = [{"rect": (x - 0.5, y - 0.5, 1, 1), "cost": cost} for (x, y), cost in costs.items()]
    level = {"terrain": areas, "cells_per_tile": cells_per_tile}
    world = drawn("a....." + " ......" * 4, level=level, a={"speed": 60})
    send(world, "a", center(5, 4))
    steps = {
        (a, b): (costs[a] + costs[b]) / 2 for a in costs for b in costs if math.dist(a, b) == 1
    }
    least = dict.fromkeys(costs, math.inf) | {center(0, 0): 0}
    for _ in costs:
        for (a, b), cost in steps.items():
            least[b] = min(least[b], least[a] + cost)
    walked = sum(steps[step] for step in pairwise(tiles_passed(world, "a", 40)))
    assert walked == pytest.approx(least[center(5, 4)])
