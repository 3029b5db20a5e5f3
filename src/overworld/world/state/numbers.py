"""The bounds that a save's counts are held to."""

from typing import Annotated

import msgspec

MOST_NATURAL = 1 << 53
Natural = Annotated[int, msgspec.Meta(ge=0, le=MOST_NATURAL)]
_DIGITS = 9


def plain_number(amount: float) -> float:
    """Without the error that sums of tenths pick up."""
    amount = round(amount, _DIGITS)
    return int(amount) if amount == int(amount) else amount
