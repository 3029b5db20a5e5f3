"""Status effects and what they do, and the kinds of hit."""

from enum import Flag, auto
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from overworld.core import shapes
from overworld.core.geometry.units import XY

BuiltInState = Literal[
    "dead",
    "dizzy",
    "frozen",
    "trapped",
    "overridden",
    "digging",
    "invulnerable",
    "shielded",
    "tattling",
    "flying",
    "interacting",
    "attacking",
    "disguised",
    "asleep",
    "hidden",
    "on_ice",
]
State: TypeAlias = str
"""A built-in one, or one of a level's `states`."""
STATES: tuple[State, ...] = get_args(BuiltInState)
CRAWL_SHARE = 0.6


class StateRule(Flag):
    """What the engine does about an entity that is in a state."""

    STUNS = auto()
    """It drops its plan and its hover, and makes no new plan."""
    SUSPENDS_BEHAVIORS = auto()
    """Its behaviors and its mind give no orders."""
    TRAPS = auto()
    """It does not move, sense or feel."""
    CONCEALS = auto()
    """No mind sees it, and its steps make no sound."""
    INVISIBLE = auto()
    """It is not to be drawn."""
    UNHITTABLE = auto()
    UNUSABLE = auto()
    """The interact key passes it over."""
    SHIELDS = auto()
    """Hazards do not hurt it."""
    FLIES = auto()
    """It does not fall."""
    BLINDS = auto()
    """Its mind does not see."""
    CALMS = auto()
    """Nobody flees from it."""
    BLOCKS_INPUT = auto()
    """The player cannot act."""
    CRAWLS = auto()
    """The player moves at `CRAWL_SHARE` of its speed, and cannot run or jump."""
    OUT_OF_RANGE = auto()
    """Characters act as if the player were outside their `near_range`."""
    SET_BY_BEHAVIORS = auto()
    """It ends when a character is set up anew after an edit to its level."""


_R = StateRule
STATE_RULES: dict[BuiltInState, StateRule] = {
    "dead": _R.STUNS | _R.BLOCKS_INPUT | _R.UNHITTABLE | _R.UNUSABLE,
    "dizzy": _R.STUNS | _R.BLOCKS_INPUT,
    "frozen": _R.STUNS | _R.BLOCKS_INPUT,
    "trapped": _R.TRAPS | _R.SUSPENDS_BEHAVIORS | _R.BLOCKS_INPUT | _R.UNHITTABLE | _R.UNUSABLE,
    "overridden": _R.SUSPENDS_BEHAVIORS | _R.BLOCKS_INPUT,
    "digging": (
        _R.CONCEALS
        | _R.UNHITTABLE
        | _R.UNUSABLE
        | _R.CRAWLS
        | _R.OUT_OF_RANGE
        | _R.SET_BY_BEHAVIORS
    ),
    "invulnerable": _R.UNHITTABLE | _R.OUT_OF_RANGE,
    "shielded": _R.SHIELDS,
    "tattling": _R.CALMS | _R.BLOCKS_INPUT,
    "flying": _R.FLIES,
    "interacting": _R.BLOCKS_INPUT,
    "attacking": _R.SET_BY_BEHAVIORS,
    "disguised": _R.SET_BY_BEHAVIORS,
    "asleep": _R.BLINDS,
    "hidden": _R.CONCEALS | _R.INVISIBLE | _R.UNUSABLE,
}
"""A state that is not here is only read by types and renderers."""


def states_that(rule: StateRule) -> frozenset[State]:
    return frozenset(state for state, rules in STATE_RULES.items() if rule in rules)


ANY_ABILITY = ("strike", "dash", "freeze", "boomerang")
HARMLESS = ("dash", "freeze", "boomerang")
"""These do no damage unless they are given some."""
ABILITY = shapes.BuiltInOrDeclared("hit", ANY_ABILITY)
Ability = Annotated[str, ABILITY]
"""A kind of hit: one of the player's, or one of a level's `hits`."""

Skill = Literal["strike", "dash", "freeze", "boomerang", "dig", "fly", "shield"]
"""What the player can do: the abilities that hit, and three that last while their key is held."""

BattleResult = Literal["won", "fled", "enemy_fled"]
Advantage = Literal["player", "enemy"]


class Hit(NamedTuple):
    """One blow."""

    ability: Ability
    by: str
    """The name of whoever dealt it."""
    origin: XY
    direction: XY
    """A unit vector, away from the origin."""
