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
from overworld.core.schema.fields import Distance, Height, Point, ScriptName
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.states import Ability

BodyClass = Literal["player", "npc", "enemy", "object"]


class InteractionOptions(Definition):
    """The options of every `Interaction`."""

    prompt: str | None = "talk"
    """The icon to show while it is the key's target."""
    turns: bool = True
    """Whether a character faces the player for it."""


class BodyOptions(Definition):
    """An entity's name, place and body."""

    body_class: ClassVar[BodyClass] = "object"

    name: str = ""
    """Its name on this map. An empty or repeated one gets a suffix, as in `twin#2`."""
    at: Point
    """Where it starts, which is its home."""
    z: Height | None = None
    """The height of its base. Left out, it stands on the ground."""
    height: Distance = Tiles(1.0)
    """How tall it is."""
    solid: bool = True
    """Whether it stops other bodies."""


class PresenceOptions(BodyOptions):
    """When an entity exists, runs and is visible."""

    exists_when: Condition = ALWAYS
    """It is in the world only while this holds."""
    always_active: bool = False
    """It runs even when the camera gate would put it to sleep."""
    active_in_pause: bool = False
    """It runs on through pauses, cutscenes and dialogue."""
    active_in_cutscenes: bool = False
    """It runs on through cutscenes."""
    dummy: bool = False
    """It only stands there, unless a script moves it."""
    inside: str = ""
    """The room on this map that it belongs to: "" for outdoors, "*" for all."""
    hidden_outside: bool = False
    """It is not to be seen from outdoors either, only from within its room."""
    vanish_beyond: Distance | None = None
    """It is removed once the player is farther off than this."""
    drop_to_ground: bool = False
    """It starts on the ground under `z`, which is then its home."""
    starts_airborne: bool = False
    """It does not count as on the ground until its first frame has run."""
    persistent: bool = True
    """Its removal, `on` and memory last when the player leaves the map and comes back."""


class UseOptions(PresenceOptions):
    """How the player can use or examine an entity."""

    talk: Script = ()
    """The script that runs when the player interacts with it."""
    interaction: InteractionOptions | None = None
    """What the interact key does, if more than running `talk`."""
    on_touch: ScriptName | None = None
    """The script that runs when the player touches it."""
    use_range: Distance | None = None
    """How near the player must be to use it, where a level's `interact` is `nearest`."""
    interact_by: tuple[Ability, ...] = ()
    """Hits that count as interacting with it."""
    tattle: str | None = None
    """What `world.tattle` says of it."""
    detectable: bool = True
    """Whether the player's detector may signal what it hides."""
    detectable_within: Distance | None = None
    """The detector signals it only from this near."""


class EntityOptions(UseOptions):
    """All the options that entities share. This is the type of `me.definition`."""

    death: Death = Death()
    """How it dies. Left out, it is simply removed."""
    appearance: Appearance = Appearance()
    """How it looks, for the game's renderer."""
    props: dict[str, Any] = msgspec.field(default_factory=dict)
    """The game's own data, passed through."""
    kept: dict[str, Any] = msgspec.field(default_factory=dict)
    """What the file it was converted from held besides, for converting back. It has no effect."""

    @property
    def breakable(self) -> bool:
        """Whether a dash clears it away, so that a mind with a `break_attack` tries one."""
        return False
