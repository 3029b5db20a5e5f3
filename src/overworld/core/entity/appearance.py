"""How an entity looks. The engine draws nothing: it keeps this for the game's renderer."""

from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Distance, Factor, Height, Offset
from overworld.core.vocabulary.conditions import ALWAYS, Condition


class Cue(Definition):
    """Something to show while a condition holds."""

    shorthand = "show"

    show: str | None = None
    """Its name. Left out, it shows nothing."""
    when: Condition = ALWAYS
    """When it applies."""


class Attachment(Definition):
    """Where something is drawn, from the entity's feet."""

    offset: Offset = (0.0, 0.0)
    """Along the ground."""
    up: Height = 0.0
    """Upward."""
    size: tuple[Distance, ...] = ()
    """Its width, depth and height, where it has a size."""


class Appearance(Definition):
    """What a renderer may want to know. Only the cues are worked out: `entity.emote` and
    `entity.anim` give the one that applies."""

    sprite: str | None = None
    """Which of the game's pictures to use."""
    anims: tuple[Cue, ...] = ()
    """Its resting animation: the last that applies."""
    emoticons: tuple[Cue, ...] = ()
    """The bubble over its head while the player is near: the last that applies."""
    emotes_from_afar: bool = False
    """Show that bubble wherever the player is."""
    bubble: Attachment | None = None
    """Where the bubble goes."""
    ice_block: Attachment | None = None
    """The ice around it while it is frozen."""
    hologram: bool = False
    """Draw it see-through."""
    silhouette: bool = False
    """Draw it as a dark shape."""
    always_flips: bool = False
    """Mirror its picture to its facing on every frame, also while it is inactive."""
    shows_item: str | None = None
    """An item that it holds up."""
    splashes: bool = False
    """Add water effects when it is hit."""
    tag_color: tuple[float, ...] = ()
    """The red, green, blue and alpha of its label in an editor."""
    bob_range: Distance = 0.0
    """How far it bobs up and down. `entity.bob` is where it has got to."""
    bob_speed: Factor = 0.0
    """How fast, in radians a second."""
