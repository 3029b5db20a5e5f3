"""Who gets to decide when a frame has no room for all."""

import pytest

import overworld as ow

from support import of_kind, run


@ow.register("test_scheduler_busy")
class Busy(ow.Behavior):
    def plan(self, me, world):
        return [ow.Wait(1 / 60)]


def field(count, **options):
    world = ow.World(size=(120, 120), player={"at": (118.5, 118.5)})
    spots = [(number % 50 * 2 + 0.5, number // 50 * 2 + 10.5) for number in range(count)]
    return world, world.spawn_many("npc", spots, type="npc", **options)


def test_a_few_newcomers_all_plan_on_their_first_frame():
    world, npcs = field(128, behavior="wander")
    world.step()
    assert all(npc.is_busy for npc in npcs)


def test_a_crowd_of_newcomers_starts_over_sixteen_frames():
    world, npcs = field(2000, behavior="wander")
    world.step()
    assert sum(npc.is_busy for npc in npcs) == 128
    run(world, 15)
    assert all(npc.is_busy for npc in npcs)


def test_a_whole_crowd_takes_notice_of_a_noise_within_fifteen_frames_and_then_goes_to_look():
    world, npcs = field(2000, behavior="wander", mind={"hearing": 200, "forget": 20})
    run(world, 20)
    world.noise((50, 2))
    assert len(of_kind(run(world, 15), "alert_changed")) == 2000
    twin, _ = field(0)
    twin.restore(world.snapshot())
    assert run(world, 90) == run(twin, 90)
    assert world.state_hash() == twin.state_hash()
    assert {(npc.control, npc.is_busy) for npc in npcs} == {("mind", True)}


@pytest.mark.parametrize(("busy", "newcomers"), [(0, 0), (100, 0), (0, 60)])
@pytest.mark.parametrize("hearing", [200, 30], ids=["all hear it", "some heard one noise"])
def test_a_noise_on_every_frame_keeps_nobody_from_planning(busy, newcomers, hearing):
    world, npcs = field(200, mind={"hearing": hearing, "forget": 20})
    row = [(x + 0.5, 100.5) for x in range(100)]
    world.spawn_many("", row[:busy], type="npc", behavior="test_scheduler_busy")
    run(world, 3)
    world.noise((50, 2), 5)
    planned, passing = set(), []
    for _ in range(40):
        world.noise((50, 90))
        passing.append(world.spawn_many("", row[:newcomers], type="npc", mind={"hearing": 200}))
        for npc in passing.pop(0) if len(passing) > 2 else ():
            world.remove(npc)
        world.step()
        planned |= {npc for npc in npcs if npc.control == "mind"}
    assert len(planned) == len(npcs)


def test_a_stream_of_newcomers_keeps_nobody_from_planning():
    options = {"type": "npc", "behavior": "test_scheduler_busy"}
    row, (world, npcs), (twin, _) = [(x + 0.5, 100.5) for x in range(60)], field(100), field(0)
    for frame in range(30):
        if frame == 10:
            twin.restore(world.snapshot())
            for npc in npcs:
                npc.run([ow.Wait(1 / 60), ow.Face("up")])
                twin[npc.name].run([ow.Wait(1 / 60), ow.Face("up")])
        for it in (world, twin):
            it.spawn_many("", row, **options)
            it.step()
    assert {npc.direction for npc in npcs} == {"up"}
    assert world.state_hash() == twin.state_hash()


def test_a_crowd_keeps_walking_to_a_noise_that_goes_on():
    world, npcs = field(300, mind={"hearing": 200, "forget": 20})
    for _ in range(60):
        world.noise((50, 100))
        world.step()
    assert all(npc.moving for npc in npcs)


def test_busy_npcs_do_not_slow_a_platform():
    places = []
    for count in (0, 1000):
        world, _ = field(count, behavior="test_scheduler_busy")
        raft = world.spawn(type="platform", at=(2, 2), route=[(3, 2)], wait=0.1)
        places.append([(world.step(), raft.pos)[1] for _ in range(150)])
    assert places[0] == places[1]


def test_many_platforms_stay_in_step():
    world, _ = field(200, behavior="test_scheduler_busy")
    spots = [(number % 100 + 0.5, number // 100 + 0.5) for number in range(150)]
    lifts = world.spawn_many("", spots, type="platform", route=[{"z": 1}], leg_time=0.1)
    for _ in range(30):
        world.step()
        assert len({lift.z for lift in lifts}) == 1


def test_a_mind_in_an_uproar_ends_as_one_alone_does():
    told = []
    for count in (1, 100):
        world, (npc, *_) = field(
            count, behavior={"type": "stand", "asleep": True}, mind={"hearing": 200}
        )
        run(world, 2)
        world.noise((0.5, 6.5))
        events = [it for it in run(world, 12) if it.entity == npc.name]
        told.append((events, npc.alert, npc.states, npc.control, npc.moving))
    assert told[0] == told[1]
    assert told[0][1:] == ("caution", frozenset(), "mind", True)
