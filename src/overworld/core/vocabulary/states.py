"""What can be the matter with an entity, and what can be done to it."""

from typing import Literal, NamedTuple, get_args

from overworld.core.geometry.units import XY

State = Literal[
    # The engine acts on these.
    "dead",  # from the first moment of its death
    "dizzy",
    "frozen",
    "trapped",  # held fast: it does not move, sense or feel
    "overridden",  # its behaviors do not run
    "digging",  # underground: unseen, and untouched by hits
    "invulnerable",
    "shielded",
    "tattling",
    "flying",
    "interacting",
    # Types and renderers read these.
    "attacking",
    "disguised",
    "asleep",
    "hidden",
    "on_ice",
]
STATES: tuple[State, ...] = get_args(State)

Ability = Literal["strike", "dash", "freeze", "boomerang"]
ANY_ABILITY: tuple[Ability, ...] = get_args(Ability)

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
