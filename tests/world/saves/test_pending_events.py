"""An event that would not load is refused when it is saved, and not when the save is needed."""

import numpy as np
import pytest

import overworld as ow


class Scored(ow.Event, frozen=True):
    points: int


@pytest.mark.parametrize(
    "event", [Scored(None, 0, "ten"), Scored(None, 0, object()), ow.events.Said(None, 0, 25)]
)
def test_an_event_with_a_wrong_type_is_not_saved(event):
    world = ow.World()
    world.emit(event)
    with pytest.raises(ow.OverworldError, match=f"'{event.kind}' event .* cannot be saved"):
        world.snapshot()
    assert world.step() == [event]
    world.restore(world.snapshot())


def test_an_event_may_hold_numpys_numbers():
    world = ow.World()
    world.emit(Scored(None, 0, np.int64(10)))
    world.restore(world.snapshot())
    assert world.step() == [Scored(None, 0, 10)]
