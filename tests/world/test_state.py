"""An actor's fields last as they are declared to, and saves keep the numbers of modes and bits."""

import msgspec
import pytest

import overworld as ow
from overworld.kernels import layout, wakes
from overworld.world.gameplay import lifecycle
from overworld.world.saves.schema import SavedActor
from overworld.world.state.actor import Actor, Lasts, fields_lasting

from support import of_kind, run


def test_every_field_but_an_actors_identity_is_saved():
    saved = set(SavedActor.__struct_fields__)
    assert set(Actor.__struct_fields__) - saved == {
        "definition",
        "row",
        "serial",
        "is_spawned",
        "doing",
    }
    assert {field.name for field in fields_lasting(Lasts.GAME)} == {
        "on",
        "memory",
        "notes",
        "journey",
        "overrides",
    }


def test_an_actor_goes_from_one_map_to_another_with_its_life():
    here, there = ow.World(size=(9, 9)), ow.World(size=(20, 20))
    run(there, 100)
    cat = here.spawn("cat", type="npc", at=(2.5, 2.5), behavior="wander")
    dog = here.spawn("dog", type="npc", at=(7.5, 2.5))
    dog.run([ow.Follow("cat")])
    cat.memory["fish"], cat.anim = 2, "purr"
    cat.set_state("dizzy", seconds=1)
    run(here, 20)

    actor = cat._actor
    lifecycle.detach(here._sim, actor)
    run(here, 2)
    assert ("cat" in here, cat.exists, dog.outcome) == (False, False, "failed")
    here.restore(here.snapshot())

    actor.definition = msgspec.structs.replace(actor.definition, at=(15.5, 15.5))
    lifecycle.appear(there._sim, lifecycle.attach(there._sim, actor))
    cat = there["cat"]
    assert (cat.pos, cat.memory, cat.states, cat.anim) == (
        (15.5, 15.5),
        {"fish": 2},
        {"dizzy"},
        None,
    )
    # 40 of the 60 frames were left.
    assert [event.frame for event in of_kind(run(there, 300), "state_changed")] == [140]
    assert cat.pos != (15.5, 15.5)
    there.restore(there.snapshot())


@pytest.mark.parametrize(
    ("module", "names", "number_of"),
    [
        (layout, "IDLE DRIVEN WAIT TRAVEL ROAM FLEE GLIDE LAUNCH", int),
        (layout, "UNPLANNED DIRECT WAYPOINTS HALTED PRESSING", int),
        (layout, "IN_RANGE TOUCHING SEES SMELLS", (1).__lshift__),
        (
            layout,
            """EXISTS SOLID ACTIVE RUNS THINKS GROUNDED EXTERNAL SCRIPTED LEASHED KEEPS_ON STRAIGHT
            EASED LOOKS_AWAY ASKED BUMPED GLIDED JUMPS STUNNED TRAPPED DYING UNSEEN CALMING FLYING
            COASTS UNCARRIED COOLING BLIND SHIELDED WAY_CLEAR TETHERED""",
            (1).__lshift__,
        ),
        (
            wakes,
            "DONE FAILED RANGE SENSES ALARMED STRAINED FELL HURT FRESH DEACTIVATED HEARD CALLED",
            (1).__lshift__,
        ),
    ],
)
def test_saved_numbers_are_those_of_format_1(module, names, number_of):
    numbers = [getattr(module, name) for name in names.split()]
    assert numbers == [number_of(place) for place in range(len(numbers))]
