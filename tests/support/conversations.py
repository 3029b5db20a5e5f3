"""Holds conversations for the tests."""

import overworld as ow

PRESS = None


def counter(interaction, inventory=(), host=(), others=(), **level):
    """The player, facing a host who has the interaction."""
    entity = {"name": "host", "type": "npc", "at": (2.5, 1.5), "interaction": interaction}
    player = {"at": (1.5, 1.5), "facing": "right", "inventory": dict(inventory)}
    return ow.World(size=(12, 6), player=player, entities=[entity | dict(host), *others], **level)


def press(world):
    return world.step(interact=True) + world.step()


def converse(world, *turns):
    """Each turn is `PRESS` or an answer. Returns the events."""
    events = []
    for turn in turns:
        if turn is PRESS:
            events += press(world)
        else:
            world.choose(turn)
            events += world.step()
    return events


def assert_restores_at_each_turn(make, *turns):
    """A fresh world that is restored after any turn must end as the one that was not."""
    for cut in range(1, len(turns)):
        world, twin = make(), make()
        converse(world, *turns[:cut])
        twin.restore(world.snapshot())
        assert (twin.dialogue, twin.state_hash()) == (world.dialogue, world.state_hash())
        assert converse(twin, *turns[cut:]) == converse(world, *turns[cut:])
        assert twin.state_hash() == world.state_hash()
