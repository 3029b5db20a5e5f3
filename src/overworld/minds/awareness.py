"""What a mind knows, and the senses through which it learns."""

from typing import Protocol

import msgspec

from overworld.core.events import Alert
from overworld.core.protocols import Me
from overworld.core.units import XY


class Awareness(msgspec.Struct, omit_defaults=True):
    """A mind's saved state."""

    alert: Alert = "idle"
    spurned: bool = False
    """It gave up at its leash, and takes no notice of the target until that comes within it."""


class Wits(Protocol):
    """The engine's side of a mind. Lengths are in the game's units."""

    @property
    def target(self) -> Me | None: ...
    @property
    def senses_target(self) -> bool: ...
    @property
    def last_known(self) -> XY: ...
    def watch(self, inner: float = 0.0, outer: float | None = None) -> None:
        """Wake when the sensed target is nearer or farther than this."""

    def alarm(self, seconds: float | None) -> None: ...
    def leash(self, anchor: XY, length: float | None) -> None:
        """Go no farther from a point than this, and wake on being held back."""
