"""The dead stay dead, and where they fell, while the player is on another map."""

import pytest

from support import of_kind, run, visit


def rat(options, kind="enemy"):
    return f'{{ name = "rat", type = "{kind}", at = [2.5, 2.5], {options} }}'


@pytest.fixture(params=["directly", "through a save"])
def away_and_back(request):
    def travel(world):
        visit(world, "cave.toml")
        run(world, 300)
        if request.param == "through a save":
            world.restore(world.snapshot())
        return visit(world, "town.toml")

    return travel


def looks(it):
    return it.pos, it.z, it.facing, it.yaw, it.states, it.anim, it.solid, it.on, it.control


@pytest.mark.parametrize("is_spawned", [False, True])
@pytest.mark.parametrize(
    ("kind", "options"),
    [("enemy", 'behavior = "wander", settle_time = 1'), ("npc", "hover = 1"), ("prop", "yaw = 0")],
)
def test_a_body_lies_where_it_fell(two_maps, away_and_back, kind, options, is_spawned):
    world = two_maps(rat(f'death = "ko", {options}', kind))
    if is_spawned:
        definition = world["rat"].definition
        world.remove("rat")
        world.spawn(definition)
    world["rat"].pos, world["rat"].facing = (7.5, 4.5), 180
    world.kill("rat")
    run(world, 5)
    before = looks(world["rat"])
    for _ in range(2):
        events = away_and_back(world)
        assert looks(world["rat"]) == before
    assert [event.kind for event in events + run(world, 60)] == ["map_changed"]
    assert (looks(world["rat"]), world["rat"].hover) == (before, 0)
    assert (before[0], before[4]) == ((7.5, 4.5), {"dead"})
    assert (world.revive("rat").pos, world["rat"].solid) == ((2.5, 2.5), True)


@pytest.mark.parametrize(("death", "visible"), [("ko", True), ("vanish", False)])
def test_a_respawn_waits_for_the_rest_of_its_time(two_maps, away_and_back, death, visible):
    world = two_maps(rat(f'death = "{death}", respawn_after = 2'))
    twin = two_maps(rat(f'death = "{death}", respawn_after = 2'))
    for each in (world, twin):
        each.kill("rat")
        run(each, 30)
    away_and_back(world)
    twin.step()  # The frame on which the player left.
    assert (world["rat"].visible, world["rat"].on) == (visible, True)
    for _ in range(100):
        assert len(of_kind(world.step(), "spawned")) == len(of_kind(twin.step(), "spawned"))
    assert (world["rat"].states, world["rat"].on) == (set(), False)


def test_a_death_that_was_playing_ends_and_drops_its_loot_once(two_maps, away_and_back):
    world = two_maps(rat('death = "spin_smoke", sure_drop = "cheese"'))
    world["rat"].pos = (7.5, 4.5)
    world.kill("rat")
    run(world, 10)
    for _ in range(2):
        assert [event.kind for event in away_and_back(world)] == ["map_changed"]
        assert [(each.name, each.pos) for each in world] == [("rat drop", (7.5, 4.5))]


def test_one_left_while_it_fell_has_fallen(two_maps, away_and_back):
    world = two_maps(rat('death = "spin_ko"'))
    world.kill("rat")
    away_and_back(world)
    assert (world["rat"].anim, world["rat"].states) == ("collapse", {"dead"})


def test_one_that_is_not_persistent_is_alive_again(two_maps, away_and_back):
    world = two_maps(rat('death = "ko", persistent = false'))
    world.kill("rat")
    away_and_back(world)
    assert (world["rat"].states, world["rat"].on) == (set(), False)


def test_a_dead_player_arrives_dead(two_maps):
    world = two_maps("")
    world.kill("player")
    visit(world, "cave.toml")
    assert (world.player.states, world.player.solid) == ({"dead"}, False)


@pytest.mark.parametrize("saved_on", ["town.toml", "cave.toml"])
@pytest.mark.parametrize(
    ("old", "new", "place", "states"),
    [
        ("2.5, 2.5", "4.5, 2.5", (4.5, 2.5), {"dead"}),
        ("speed = 1", "speed = 2", (7.5, 4.5), {"dead"}),
        ("enemy", "npc", (2.5, 2.5), set()),
    ],
)
def test_only_a_new_type_undoes_a_death(two_maps, saved_on, old, new, place, states):
    text = rat('death = "ko", speed = 1')
    world = two_maps(text)
    world["rat"].pos = (7.5, 4.5)
    world.kill("rat")
    visit(world, saved_on)
    edited = two_maps(text.replace(old, new))
    edited.restore(world.snapshot())
    visit(edited, "town.toml")
    assert (edited["rat"].pos, edited["rat"].states) == (place, states)
    assert edited["rat"].on == bool(states)
