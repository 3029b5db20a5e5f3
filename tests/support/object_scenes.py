"""Small worlds for the tests of map objects."""

import overworld as ow

from support import run

FLAG = 194
"""The field of the activation flag."""
HERE, AWAY = (0, 0), (20, 0)

HALL = """
#########
#...#...#
#.......#
#...#...#
#########
"""

SWITCH = {9: 0, FLAG: 7}

NOTHING = (0, 0, 0)

START, AHEAD = (5.5, 5.5), (6.6, 5.5)


def field(*entities, **level):
    return ow.World(size=(40, 40), player={"at": (1.5, 1.5)}, entities=entities, **level)


def stand(world, at, frames=2):
    world.player.pos = at
    return run(world, frames)


def write_level(
    folder, entities, name="level.toml", player="[1.5, 2.5]", settings=f'map = """{HALL}"""'
):
    tables = "".join(f"  {{ {entity} }},\n" for entity in entities)
    path = folder / name
    path.write_text(f"{settings}\nplayer = {{ at = {player} }}\nentity = [\n{tables}]\n")
    return path


def scene(*others, player=None, level=None, seed=0, **options):
    """The player faces right, and `it` is within a strike."""
    world = ow.World(
        size=(30, 12),
        seed=seed,
        player={"at": START, "facing": "right", **(player or {})},
        entities=[{"name": "it", "at": AHEAD, **options}, *others],
        **(level or {}),
    )
    return world, world["it"]


def of_type(world, name):
    return [entity for entity in world.entities if entity.type == name]


def use(world, ability):
    return world.step(ability=ability) + world.step()
