"""overworld runs a game map's villagers, guards, monsters, doors and platforms from data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from overworld.core.entity import Behavior, Interaction, MapObject, Me, Scene, Step, register
from overworld.core.errors import OverworldError, OverworldWarning
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Direction, Distance, Duration, Point, Speed
from overworld.core.vocabulary.conditions import Condition
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import (
    Attack,
    Call,
    Choice,
    Direct,
    Face,
    Flee,
    Follow,
    Glide,
    If,
    Launch,
    MoveTo,
    Option,
    Order,
    Plan,
    Roam,
    Run,
    Say,
    SetFlag,
    Wait,
)
from overworld.core.vocabulary.states import Hit

if TYPE_CHECKING:
    from overworld import events
    from overworld.world.entity import Entity
    from overworld.world.world import World, load

__all__ = [
    "Attack",
    "Behavior",
    "Call",
    "Choice",
    "Condition",
    "Direct",
    "Direction",
    "Distance",
    "Duration",
    "Entity",
    "Event",
    "Face",
    "Flee",
    "Follow",
    "Glide",
    "Hit",
    "If",
    "Interaction",
    "Launch",
    "MapObject",
    "Me",
    "MoveTo",
    "Option",
    "Order",
    "OverworldError",
    "OverworldWarning",
    "Plan",
    "Point",
    "Roam",
    "Run",
    "Say",
    "Scene",
    "SetFlag",
    "Speed",
    "Step",
    "Tiles",
    "Wait",
    "World",
    "events",
    "load",
    "register",
]

# These bring in the runtime, which the file tools have no use for.
_ON_FIRST_USE = {"Entity": "world.entity", "World": "world.world", "load": "world.world"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "events":
            return import_module("overworld.events")
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'overworld' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"overworld.{_ON_FIRST_USE[name]}"), name)
        return globals()[name]
