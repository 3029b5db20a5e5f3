"""The kinds of ground, and the bit that stands for each in a cell."""

from typing import Literal, get_args

GroundKind = Literal["floor", "wall", "water", "pit", "hazard", "barrier", "enemy_barrier"]
KINDS: tuple[GroundKind, ...] = get_args(GroundKind)

# A cell holds its kind as one bit, so that "what stops this body" is a mask.
FLOOR, WALL, WATER, PIT, HAZARD, BARRIER, ENEMY_BARRIER = (1 << n for n in range(len(KINDS)))
BIT_OF: dict[GroundKind, int] = {kind: 1 << n for n, kind in enumerate(KINDS)}
KIND_OF = {bit: kind for kind, bit in BIT_OF.items()}
ANY_KIND = (1 << len(KINDS)) - 1

# While a map runs, more bits tell route searches where solid things stand.
COVERED = ANY_KIND + 1
DOORWAY = COVERED << 1
GATED = DOORWAY << 1
"""Under a door that opens only for some teams."""

STEP_HEIGHT = 0.5
"""The rise or drop that a body walks over."""
