"""Grid scenes from drawn maps, where a letter is a character and `@` is the player."""

import math

import overworld as ow
from overworld.world.inspect import Inspector

GRID = {"movement": "grid"}


def center(column, line):
    return column + 0.5, line + 0.5


def drawn(picture, *things, player=(), level=(), **options):
    """Without `@`, the player is not solid. `options` are by letter."""
    rows = picture.split()
    marks = {mark: center(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    letters = sorted(mark for mark in marks if mark.isalpha())
    people = [
        {"name": mark, "type": "npc", "at": marks[mark], **GRID, **options.get(mark, {})}
        for mark in letters
    ]
    start = {"at": marks["@"]} if "@" in marks else {"solid": False}
    floor = str.maketrans(dict.fromkeys([*letters, "@"], "."))
    return ow.World(
        map="\n".join(rows).translate(floor),
        player={**GRID, **start, **dict(player)},
        entities=[*people, *things],
        **dict(level),
    )


def send(world, name, to, **options):
    """The flag of its name is set when it arrives."""
    world[name].run([ow.MoveTo(to, **options), ow.SetFlag(name), ow.Wait()])


def assert_sound(world):
    """Everyone is on or between the tiles that it holds, and no two share one."""
    inspector, holders, over = Inspector(world), {}, {}
    for body in (world.player, *world.entities):
        tiles = inspector.held_tiles(body)
        if not tiles:
            continue
        x, y = inspector.in_tiles(body.pos)
        for tile in tiles:
            assert holders.setdefault(tile, body.name) == body.name, (world.frame, tile)
        assert over.setdefault((math.floor(x), math.floor(y)), body.name) == body.name
        dx, dy = sorted((abs(x - tiles[-1][0]), abs(y - tiles[-1][1])))
        assert dx < 1e-9
        assert dy < 1 + 1e-9


def play(world, frames, done=None, **inputs):
    """Step so many frames, or until `done()`, which must then come. Returns the events."""
    events = []
    for _ in range(frames):
        if done and done():
            break
        events += world.step(**inputs)
        assert_sound(world)
    assert done is None or done(), f"still waiting after {frames} frames"
    return events


def arrive(world, names, frames=1800):
    play(world, frames, lambda: all(world.flags[name] for name in names))


def tiles_passed(world, name, frames, **inputs):
    """The centers that a body is on, in order."""
    body = world[name]
    passed = [body.pos]
    for _ in range(frames):
        play(world, 1, **inputs)
        if body.pos[0] % 1 == body.pos[1] % 1 == 0.5 and body.pos != passed[-1]:
            passed.append(body.pos)
    return passed
