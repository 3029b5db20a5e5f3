"""Guards on open floor, for the tests of minds."""

import math

import overworld as ow

from support import of_kind

POST = (10.5, 10.5)
ARRIVED = 0.1 + 1e-9


def near_post(dx, dy=0.0):
    return POST[0] + dx, POST[1] + dy


def bearing(gap, degrees):
    return near_post(gap * math.cos(math.radians(degrees)), gap * math.sin(math.radians(degrees)))


def field(player, mind, *, guard=(), others=(), ground=(), **level):
    """A guard at its post, facing right. `ground` holds the arguments of `set_terrain`."""
    world = ow.World(size=(40, 21), player={"at": player}, **level)
    for rect, kind in ground:
        world.set_terrain(rect, kind)
    usual = {"type": "enemy", "at": POST, "facing": "right", "mind": mind}
    sentry = world.spawn("guard", **usual | dict(guard))
    for other in others:
        world.spawn(other.get("name", ""), **other)
    return world, sentry


def mob(count, mind, player=(20.5, 10.5), **level):
    """Guards in a block to the left of the player, whom they all smell."""
    world = ow.World(size=(40, 21), player={"at": player}, **level)
    spots = [(14.5 - number // 4, 9 + number % 4) for number in range(count)]
    mind = {"smell": 30} | mind
    return world, [world.spawn("guard", type="enemy", at=at, mind=mind) for at in spots]


def alerts(events, name="guard"):
    return [event.new for event in of_kind(events, "alert_changed") if event.entity == name]


def striking(guards):
    return [guard for guard in guards if guard.exists and "attacking" in guard.states]
