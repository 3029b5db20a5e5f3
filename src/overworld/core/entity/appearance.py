"""How an entity looks. The engine draws nothing: it keeps this for the game's renderer."""

from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Distance, Factor, Height, Offset
from overworld.core.vocabulary.conditions import ALWAYS, Condition

_EMOTICON_DEPTH, _EMOTICON_HEIGHT = 15.0, 2.0


class Cue(Definition):
    """An animation or a bubble to show while a condition holds."""

    shorthand = "show"

    show: str | None = None
    """The name of the animation or bubble. Left out, nothing is shown."""
    when: Condition = ALWAYS
    """The condition under which the cue applies."""


class Attachment(Definition):
    """Where something is drawn, relative to the entity's feet."""

    offset: Offset = (0.0, 0.0)
    """The offset along the ground."""
    up: Height = 0.0
    """The offset upward."""
    size: tuple[Distance, ...] = ()
    """The width, depth and height, for something that has a size."""


class Appearance(Definition):
    """Hints for the game's renderer. The engine evaluates only the cues: `entity.emote` and
    `entity.anim` give the cue that applies."""

    sprite: str | None = None
    """Which of the game's pictures to use."""
    anims: tuple[Cue, ...] = ()
    """The entity's resting animations. The last cue that applies is used."""
    emoticons: tuple[Cue, ...] = ()
    """The bubbles over the entity's head while the player is near. The last cue that applies is
    used."""
    emotes_from_afar: bool = False
    """Show the bubble wherever the player is."""
    bubble: Attachment | None = None
    """Where the bubble goes."""
    ice_block: Attachment | None = None
    """The ice around the entity while it is frozen."""
    hologram: bool = False
    """Draw the entity see-through."""
    silhouette: bool = False
    """Draw the entity as a dark shape."""
    always_flips: bool = False
    """Mirror the sprite to the entity's facing on every frame, even while the entity is
    inactive."""
    shows_item: str | None = None
    """An item that the entity holds up."""
    splashes: bool = False
    """Add water effects when the entity is hit."""
    tag_color: tuple[float, ...] = ()
    """The red, green, blue and alpha of the entity's label in an editor."""
    bob_range: Distance = 0.0
    """How far the entity bobs up and down. `entity.bob` is the current offset."""
    bob_speed: Factor = 0.0
    """How fast the entity bobs, in radians a second."""

    def shows_emoticons(self, depth: float, height: float) -> bool:
        """With the player so many tiles up or down the screen, and above or below."""
        is_near = abs(depth) < _EMOTICON_DEPTH and abs(height) < _EMOTICON_HEIGHT
        return is_near or self.emotes_from_afar
