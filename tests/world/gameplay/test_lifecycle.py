"""Entities and ground that come and go during play."""

import pytest

import overworld as ow

from support import of_kind, run, run_until


@ow.register("test_trap")
class Trap(ow.MapObject):
    solid: bool = False

    @property
    def feels(self):
        return ("enemy",)

    def touched(self, me, world, other):
        me.memory["caught"] = other.name
        world.remove(other)
        world.spawn("ghost", type="enemy", at=(15.5, 8.5))


@pytest.fixture
def world():
    return ow.World(size=(20, 10), player={"at": (1.5, 1.5)})


def test_spawning_and_removing_are_reported(world):
    rat = world.spawn("rat", type="enemy", at=(5, 5))
    assert world["rat"] is rat
    world.remove("rat")
    assert [(e.kind, e.entity) for e in world.step()] == [("spawned", "rat"), ("removed", "rat")]
    assert ("rat" in world, world.entities) == (False, [])


def test_a_stale_handle_raises_and_never_means_another(world):
    old = world.spawn("rat", type="enemy", at=(5, 5))
    world.remove(old)
    new = world.spawn("rat", type="enemy", at=(7, 7))
    for use in (lambda: old.pos, lambda: setattr(old, "pos", (2, 2)), lambda: world.remove(old)):
        with pytest.raises(ow.OverworldError, match="removed"):
            use()
    assert (old.exists, old.name, new.pos) == (False, "rat", (7, 7))


def test_a_stale_handle_overlaps_nothing(world):
    box = world.spawn("box", type="prop", at=(7, 7), solid=False)
    old = world.spawn("rat", type="enemy", at=(2, 5))
    world.remove(old)
    assert box.overlaps(world.spawn("rat", type="enemy", at=(7, 7)))
    assert not box.overlaps(old)


@pytest.mark.parametrize("restored", [False, True])
def test_a_script_never_moves_its_dead_owners_namesake(world, restored):
    world.run_script([ow.Wait(0.1), ow.MoveTo((9, 5))], world.spawn("rat", type="npc", at=(5, 5)))
    world.remove("rat")
    new = world.spawn("rat", type="npc", at=(7, 7))
    if restored:
        world.restore(world.snapshot())
    run(world, 30)
    assert new.pos == (7, 7)


def test_a_name_in_use_gets_a_suffix(world):
    names = [world.spawn("rat", type="enemy", at=(x, 5)).name for x in (3, 5, 7)]
    assert names == ["rat", "rat#2", "rat#3"]
    with pytest.raises(ow.OverworldError, match="Did you mean 'rat'"):
        world["ratt"]


@pytest.mark.parametrize(
    "options", [{"sped": 1}, {"on_touch": "missing"}, {"radius": 30}, {"at": None}], ids=str
)
def test_a_failed_spawn_changes_nothing(world, options):
    world.spawn("rat", type="enemy", at=(3, 3))
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="rat"):
        world.spawn("rat", **{"type": "enemy", "at": (5, 5), **options})
    assert world.state_hash() == before


def test_the_player_and_another_worlds_entities_cannot_be_removed(world):
    with pytest.raises(ow.OverworldError, match="player"):
        world.remove(world.player)
    with pytest.raises(ow.OverworldError, match="another world"):
        world.remove(ow.World().spawn("rat", type="enemy", at=(3, 3)))


def test_many_removals_leave_the_rest_as_they_were(world):
    doomed = [world.spawn(type="semi_npc", at=(10, 1)) for _ in range(200)]
    plate = world.spawn("plate", type="pressure_plate", at=(3, 8))
    world.spawn("weight", type="npc", at=(3, 8))
    world.spawn("raft", type="platform", at=(6, 3), size=2, height=0.25, route=[(16, 3)])
    rider = world.spawn("rider", type="npc", at=(6, 3))
    world.spawn("bone", type="npc", at=(18, 8))
    dog = world.spawn("dog", type="npc", at=(6, 8), behavior={"type": "chase", "target": "bone"})
    world.set_terrain((12, 6, 1, 4), "wall")
    run(world, 5)
    for entity in doomed:
        world.remove(entity)
    assert {event.kind for event in run(world, 400)} == {"removed"}
    assert not any(entity.exists for entity in doomed)
    assert (plate.on, rider.standing_on.name) == (True, "raft")
    assert rider.pos == pytest.approx(world["raft"].pos)
    assert dog.distance_to(world["bone"]) == pytest.approx(0.7, abs=0.05)


def test_no_handler_runs_for_one_that_a_handler_removed(world):
    traps = [world.spawn("trap", type="test_trap", at=(8, y)) for y in (4.6, 5.4)]
    rat = world.spawn(
        "rat", type="enemy", at=(5, 5), behavior={"type": "patrol", "route": [(12, 5)]}
    )
    events = run(world, 120)
    assert [trap.memory for trap in traps] == [{"caught": "rat"}, {}]
    assert [event.entity for event in of_kind(events, "removed")] == ["rat"]
    assert (rat.exists, world["ghost"].pos) == (False, (15.5, 8.5))


def test_exists_when_takes_an_entity_out_and_brings_it_home(world):
    owl = world.spawn("owl", type="npc", at=(9, 5), behavior="chase", exists_when={"not": "day"})
    run(world, 30)
    world.flags["day"] = True
    assert of_kind(world.step(), "removed")
    assert not owl.exists
    world.flags["day"] = False
    assert of_kind(world.step(), "spawned")
    assert owl.exists
    assert owl.pos == pytest.approx((9, 5), abs=0.06)


def test_an_absent_entity_waits_at_its_start(world):
    assert world.spawn("owl", type="npc", at=(9, 5), exists_when="night").pos == (9, 5)


def test_a_new_wall_blocks_until_it_is_taken_away(world):
    world.set_terrain((4, 0, 1, 10), "wall")
    run(world, 60, move=(1, 0))
    assert world.player.pos == pytest.approx((3.65, 1.5))
    assert not world.find_path((1.5, 1.5), (8.5, 1.5)).found
    world.set_terrain((4.5, 1.5), "floor")
    assert world.find_path((1.5, 1.5), (8.5, 1.5)).length == pytest.approx(7)
    run_until(world, lambda: world.player.pos[0] > 6, 60, move=(1, 0))


def test_a_walker_goes_round_a_wall_built_in_its_way(world):
    ant = world.spawn(type="npc", at=(5.5, 5.5), behavior={"type": "patrol", "route": [(15, 5)]})
    run(world, 20)
    world.set_terrain((10, 2, 1, 8), "wall")
    run_until(world, lambda: ant.distance_to((15, 5)) < 0.11, 400)


def test_a_new_wall_buries_nobody(world):
    world.set_terrain((0, 0, 3, 3), "wall")
    assert max(world.player.pos) >= 3.35
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="no room"):
        world.set_terrain((0, 0, 20, 10), "wall")
    with pytest.raises(ow.OverworldError, match="outside"):
        world.set_terrain((50, 50), "wall")
    assert (world.state_hash(), world.terrain_at((9, 9))) == (before, ("floor", 0))


def test_bodies_rise_and_fall_with_the_ground(world):
    for height in (2, -1):
        world.set_terrain((0, 0, 3, 3), height=height)
        run(world, 40)
        assert (world.player.z, world.player.grounded) == (height, True)
