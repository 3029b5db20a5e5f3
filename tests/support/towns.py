"""Small worlds of several maps, built in code, in which a minute of the clock is a second."""

import overworld as ow

CLOCK = {"start": "06:00", "day": "24min"}
SPEED = 3.0
"""The usual speed, in tiles a second."""


def exit_to(to, at, arrive, name=None, **options):
    table = {"name": name or f"to_{to}", "type": "exit", "at": at, "to": to, "arrive": arrive}
    return table | options


def npc(name, at, **options):
    return {"name": name, "type": "npc", "at": at, **options}


def marker(name, at, **options):
    return {"name": name, "type": "marker", "at": at, **options}


def commuter(*schedule, name="abby", at=(2.5, 2.5), **options):
    usual = [{"from": "06:01", "map": "shop", "go": "till"}, {"from": "06:00", "go": at}]
    return npc(name, at, schedule=list(schedule or usual), **options)


def street(*entities, shop=(), seed=0, **level):
    """Three maps in a row, each 20 by 5: town, lane and shop. Their exits are at y = 2.5."""
    level = {"clock": CLOCK, "player": {"at": (10.5, 0.5)}, **level}
    east, west = (19.5, 2.5), (0.5, 2.5)
    own = [exit_to("lane", east, "to_town"), *entities]
    world = ow.World(name="town", size=(20, 5), seed=seed, entities=own, **level)
    lane = [exit_to("town", west, "to_lane"), exit_to("shop", east, "to_lane")]
    world.add_map("lane", size=(20, 5), player={"at": (10.5, 0.5)}, entities=lane)
    inside = [exit_to("lane", west, "to_shop"), marker("till", (12.5, 2.5)), *shop]
    world.add_map("shop", size=(20, 5), player={"at": (10.5, 0.5)}, entities=inside)
    return world


def seconds(world, count, **inputs):
    """Run for a time, and return the events."""
    return [event for _ in range(round(count * 60)) for event in world.step(**inputs)]


def kinds_about(events, name, *kinds):
    return [event.kind for event in events if event.entity == name and event.kind in kinds]


def assert_restores(world, fresh, frames=120):
    """A new world that is given the save goes on as this one does."""
    fresh.restore(world.snapshot())
    assert fresh.state_hash() == world.state_hash()
    for _ in range(frames):
        assert fresh.step() == world.step()
    assert fresh.state_hash() == world.state_hash()
