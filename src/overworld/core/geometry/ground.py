"""The kinds of ground, and the bit that stands for each in a cell."""

from typing import Literal, get_args

GroundKind = Literal[
    "floor", "wall", "water", "pit", "hazard", "barrier", "enemy_barrier", "counter"
]
KINDS: tuple[GroundKind, ...] = get_args(GroundKind)

# A cell holds its kind as one bit, so that "what stops this body" is a mask. While a map runs,
# more bits tell route searches where solid things stand. Saves hold masks, so add only at the end.
(
    FLOOR,
    WALL,
    WATER,
    PIT,
    HAZARD,
    BARRIER,
    ENEMY_BARRIER,
    COVERED,
    DOORWAY,  # under an automatic door
    GATED,  # under a door that opens only for some teams
    COUNTER,
    STANDER,  # under a character that has held a walker up, and will not make way
) = (1 << n for n in range(12))
_KIND_BITS = FLOOR, WALL, WATER, PIT, HAZARD, BARRIER, ENEMY_BARRIER, COUNTER
BIT_OF: dict[GroundKind, int] = dict(zip(KINDS, _KIND_BITS, strict=True))
KIND_OF = {bit: kind for kind, bit in BIT_OF.items()}
ANY_KIND = sum(_KIND_BITS)
SOLID_GROUND = WALL | BARRIER | COUNTER
"""These stop every body, and whatever is thrown."""
UPRIGHT = SOLID_GROUND | ENEMY_BARRIER
"""These stop a body at any height. Water, pits and hazards only turn away one who walks."""

STEP_HEIGHT = 0.5
"""The rise or drop that a body walks over."""
