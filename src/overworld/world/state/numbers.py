"""The bounds that a save's counts are held to."""

from typing import Annotated

import msgspec

MOST_NATURAL = 1 << 53
Natural = Annotated[int, msgspec.Meta(ge=0, le=MOST_NATURAL)]
