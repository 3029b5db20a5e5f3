"""The base classes of entities, behaviors, steps and interactions, and their registries."""

from overworld.core.entity.behavior import BEHAVIORS, Behavior, Grant
from overworld.core.entity.entity_def import ENTITY_TYPES, EntityDef
from overworld.core.entity.functions import (
    BUILT_IN_FUNCTIONS,
    FUNCTIONS,
    built_in_function,
    find_function,
)
from overworld.core.entity.interaction import INTERACTIONS, Interaction
from overworld.core.entity.interfaces import (
    CLUE_KINDS,
    Adjustable,
    Clue,
    Companion,
    Escort,
    Explainable,
    Gate,
    Hideout,
    LightSource,
    Muffler,
    Passable,
    Portal,
    Pressable,
    Timed,
    Undoable,
    Veil,
    Waymark,
    Wired,
)
from overworld.core.entity.map_object import MapObject
from overworld.core.entity.names import EVERYWHERE, PLAYER
from overworld.core.entity.options import BodyClass, EntityOptions
from overworld.core.entity.private import (
    displace,
    holds_for,
    is_away,
    is_open_at,
    notes_of,
    set_timer,
)
from overworld.core.entity.protocols import Me, Outcome, Scene
from overworld.core.entity.registration import register
from overworld.core.entity.step import STEPS, Script, Step, compile_script

__all__ = [
    "BEHAVIORS",
    "BUILT_IN_FUNCTIONS",
    "CLUE_KINDS",
    "ENTITY_TYPES",
    "EVERYWHERE",
    "FUNCTIONS",
    "INTERACTIONS",
    "PLAYER",
    "STEPS",
    "Adjustable",
    "Behavior",
    "BodyClass",
    "Clue",
    "Companion",
    "EntityDef",
    "EntityOptions",
    "Escort",
    "Explainable",
    "Gate",
    "Grant",
    "Hideout",
    "Interaction",
    "LightSource",
    "MapObject",
    "Me",
    "Muffler",
    "Outcome",
    "Passable",
    "Portal",
    "Pressable",
    "Scene",
    "Script",
    "Step",
    "Timed",
    "Undoable",
    "Veil",
    "Waymark",
    "Wired",
    "built_in_function",
    "compile_script",
    "displace",
    "find_function",
    "holds_for",
    "is_away",
    "is_open_at",
    "notes_of",
    "register",
    "set_timer",
]
