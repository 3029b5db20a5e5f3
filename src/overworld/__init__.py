"""overworld runs a game map's villagers, guards, monsters, doors and platforms from data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from overworld.core.entity import (
    Behavior,
    EntityDef,
    Interaction,
    MapObject,
    Me,
    Scene,
    Step,
    register,
)
from overworld.core.errors import OverworldError, OverworldWarning, Problem
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Direction, Distance, Duration, Point, Speed
from overworld.core.vocabulary.arrays import Arrays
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
    Pick,
    Plan,
    Roam,
    Routine,
    Run,
    Say,
    SetFlag,
    Wait,
)
from overworld.core.vocabulary.routes import Route
from overworld.core.vocabulary.states import Hit

if TYPE_CHECKING:
    from overworld import events
    from overworld.world.entity import Entity
    from overworld.world.gameplay.interaction import Tile
    from overworld.world.gameplay.variables import Flags, Inventory, Vars
    from overworld.world.state.game import Battle
    from overworld.world.state.scripts import Dialogue
    from overworld.world.whereabouts import Clock, Place
    from overworld.world.world import World, load

__all__ = [
    "Arrays",
    "Attack",
    "Battle",
    "Behavior",
    "Call",
    "Choice",
    "Clock",
    "Condition",
    "Dialogue",
    "Direct",
    "Direction",
    "Distance",
    "Duration",
    "Entity",
    "EntityDef",
    "Event",
    "Face",
    "Flags",
    "Flee",
    "Follow",
    "Glide",
    "Hit",
    "If",
    "Interaction",
    "Inventory",
    "Launch",
    "MapObject",
    "Me",
    "MoveTo",
    "Option",
    "Order",
    "OverworldError",
    "OverworldWarning",
    "Pick",
    "Place",
    "Plan",
    "Point",
    "Problem",
    "Roam",
    "Route",
    "Routine",
    "Run",
    "Say",
    "Scene",
    "SetFlag",
    "Speed",
    "Step",
    "Tile",
    "Tiles",
    "Vars",
    "Wait",
    "World",
    "events",
    "load",
    "register",
]

# These bring in the runtime, which the file tools have no use for.
_ON_FIRST_USE = {
    "Battle": "world.state.game",
    "Clock": "world.whereabouts",
    "Dialogue": "world.state.scripts",
    "Entity": "world.entity",
    "Flags": "world.gameplay.variables",
    "Inventory": "world.gameplay.variables",
    "Place": "world.whereabouts",
    "Tile": "world.gameplay.interaction",
    "Vars": "world.gameplay.variables",
    "World": "world.world",
    "load": "world.world",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "events":
            return import_module("overworld.events")
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'overworld' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"overworld.{_ON_FIRST_USE[name]}"), name)
        return globals()[name]
