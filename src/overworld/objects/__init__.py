"""Map objects, one family to a file. Importing the package registers every type."""

from overworld.objects import (
    boomerangs,
    doors,
    exits,
    forces,
    gates,
    pickups,
    plates,
    platforms,
    projectiles,
    rocks,
    scenery,
    spawners,
    switches,
    water,
    zones,
)

__all__ = [
    "boomerangs",
    "doors",
    "exits",
    "forces",
    "gates",
    "pickups",
    "plates",
    "platforms",
    "projectiles",
    "rocks",
    "scenery",
    "spawners",
    "switches",
    "water",
    "zones",
]
