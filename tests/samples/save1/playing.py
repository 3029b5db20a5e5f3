"""Plays a world on and notes what it shows, through the public API only. It serves both the
release that wrote the saves and the test that reads them."""

import json

BETWEEN_LOOKS = 10
OWN_MEMORY = ("side", "strokes", "lengths", "sheep", "plays")
"""What the game's own types remember. The engine's keys may change."""
OF_ENTITIES = [
    "type",
    "pos",
    "z",
    "facing",
    "yaw",
    "velocity",
    "home",
    "exists",
    "solid",
    "grounded",
    "on",
    "alert",
    "control",
    "is_busy",
    "anim",
    "emote",
    "props",
]
OF_THE_WORLD = ("frame", "map_name", "inside", "water_level", "cutscene", "held_ability")


def plain(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 6))


def own(memory):
    return {key: memory[key] for key in OWN_MEMORY if key in memory}


def look(world, spots=()):
    line, battle = world.dialogue, world.battle
    shown = {name: getattr(world, name) for name in OF_THE_WORLD} | {
        "flags": sorted(world.flags),
        "inventory": dict(world.inventory),
        "memory": own(world.memory),
        "dialogue": line and [line.speaker, line.text, line.choices],
        "battle": battle and [battle.entity, battle.enemies, battle.advantage],
        "ground": [world.terrain_at(tuple(spot)) for spot in spots],
    }
    entities = {
        entity.name: {name: getattr(entity, name) for name in OF_ENTITIES}
        | {
            "states": sorted(entity.states),
            "memory": own(entity.memory),
            "standing_on": entity.standing_on and entity.standing_on.name,
        }
        for entity in (world.player, *world.entities)
    }
    return plain({"world": shown, "entities": entities})


def play_on(world, scene):
    """A scene's `calls` are [frame, method, arguments], and its `keys` [first, last, keys]."""
    looks, events = [look(world, scene["spots"])], []
    for frame in range(1, scene["frames"] + 1):
        for at, method, arguments in scene["calls"]:
            if at == frame:
                getattr(world, method)(*arguments)
        keys = next((keys for first, last, keys in scene["keys"] if first <= frame <= last), {})
        events += [event.as_dict() for event in world.step(**keys)]
        if frame % BETWEEN_LOOKS == 0:
            looks.append(look(world, scene["spots"]))
    return looks, plain(events)
