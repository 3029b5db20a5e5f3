"""The options that every entity has, grouped by concern. They are data only: see `hooks`.

A msgspec Struct cannot inherit fields from two bases, so the groups form a chain.
"""

from typing import Any, ClassVar, Literal

import msgspec

from overworld.core.entity.appearance import Appearance
from overworld.core.entity.death import Death
from overworld.core.entity.step import Script
from overworld.core.geometry.units import Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Distance, Height, Point, ScriptName, Shown
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.states import Ability

BodyClass = Literal["player", "npc", "enemy", "object"]


class InteractionOptions(Definition):
    """The options of every `Interaction`."""

    prompt: str | None = "talk"
    """The icon to show while the entity is the interact key's target."""
    turns: bool = True
    """Whether a character faces the player during the interaction."""


class BodyOptions(Definition):
    """An entity's name, place and body."""

    body_class: ClassVar[BodyClass] = "object"

    name: str = ""
    """The entity's name on this map. An empty or repeated name gets a suffix, as in `twin#2`."""
    at: Point
    """The entity's starting point, which is also its home."""
    z: Height | None = None
    """The height of the entity's base. Left out, the entity stands on the ground."""
    height: Distance = Tiles(1.0)
    """How tall the entity is."""
    solid: bool = True
    """Whether the entity stops other bodies."""


class PresenceOptions(BodyOptions):
    """When an entity exists, runs and is visible."""

    exists_when: Condition = ALWAYS
    """The entity is in the world only while this holds."""
    always_active: bool = False
    """The entity runs even when camera activation would put it to sleep."""
    active_in_pause: bool = False
    """The entity keeps running during pauses, cutscenes and dialogue."""
    active_in_cutscenes: bool = False
    """The entity keeps running during cutscenes."""
    dummy: bool = False
    """The entity does nothing unless a script moves it."""
    inside: str = ""
    """The room that the entity belongs to: "" for outdoors, "*" for all rooms."""
    hidden_outside: bool = False
    """The entity is visible only from within its room, and not from outdoors."""
    vanish_beyond: Distance | None = None
    """The entity is removed once the player is farther away than this."""
    drop_to_ground: bool = False
    """The entity starts on the ground below `z`, and has its home there."""
    starts_airborne: bool = False
    """The entity does not count as grounded until its first frame has run."""
    persistent: bool = True
    """The entity's removal, `on` and memory are kept when the player leaves the map and returns."""


class UseOptions(PresenceOptions):
    """How the player can use or examine an entity."""

    talk: Script = ()
    """The script that runs when the player interacts with the entity."""
    interaction: InteractionOptions | None = None
    """What the interact key does, if more than running `talk`."""
    on_touch: ScriptName | None = None
    """The script that runs when the player touches the entity."""
    use_range: Distance | None = None
    """How near the player must be to use the entity, if the level's `interact` is `nearest`."""
    interact_by: tuple[Ability, ...] = ()
    """The abilities whose hits count as interacting with the entity."""
    tattle: Shown | None = None
    """The description that `world.tattle` gives."""
    detectable: bool = True
    """Whether the player's detector may signal what the entity hides."""
    detectable_within: Distance | None = None
    """The detector signals the entity only within this distance."""


class EntityOptions(UseOptions):
    """All the options that entities share. This is the type of `me.definition`."""

    death: Death = Death()
    """How the entity dies. Left out, it is simply removed."""
    appearance: Appearance = Appearance()
    """How the entity looks, for the game's renderer."""
    props: dict[str, Any] = msgspec.field(default_factory=dict)
    """The game's own data, passed through."""
    kept: dict[str, Any] = msgspec.field(default_factory=dict)
    """Extra data from the file that was converted, kept for converting back. It has no effect."""

    @property
    def breakable(self) -> bool:
        """Whether a dash destroys the entity, so that a mind with a `break_attack` attacks it."""
        return False
