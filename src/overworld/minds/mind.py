"""A mind's options."""

from typing import Annotated, Any, Literal

from overworld.core import shapes
from overworld.core.entity import BEHAVIORS, Behavior
from overworld.core.geometry.units import Tiles
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.fields import (
    Cone,
    Count,
    Distance,
    Duration,
    Factor,
    Fraction,
    ScriptName,
)
from overworld.core.shapes import Invalid, Reading

GoalAction = Literal[
    "nothing", "face", "walk", "run", "goal", "retreat", "wander", "shield_walk", "route", "pace"
]
Band = Literal["near", "mid", "far", "out"]


class _GoalShape(shapes.Shape):
    def read(self, value: Any, reading: Reading) -> Behavior | int:
        if type(value) is int or (isinstance(value, str) and value.lstrip("-").isdecimal()):
            return shapes.Int().read(value, reading)
        return BEHAVIORS.read(value, reading)

    def write(self, value: Any) -> Any:
        return BEHAVIORS.write(value)


Goal = Annotated[Behavior | int, _GoalShape()]
"""A behavior, or a number that stands for the one registered as `goal 12` or `logic 12`."""


def resolve_goal(goal: Behavior | int | None, family: str, reading: Reading) -> Behavior | None:
    """The behavior that a goal stands for. A number that nothing is registered under has none."""
    if not isinstance(goal, int):
        return goal
    # Folding a name drops its minus sign, and a negative id means "none" anyway.
    cls = BEHAVIORS.find(f"{family} {goal}") if goal >= 0 else None
    behavior: Behavior | None = table_of(cls).read({}, reading) if cls else None
    return behavior


class Move(Definition):
    """One of a mind's attacks. A bare name is a blow at close quarters."""

    shorthand = "name"

    name: str = "melee"
    """What the `attacked` event calls it."""
    band: Band = "near"
    """The band of distance in which it is chosen."""
    seconds: Duration = 0.5
    """How long it takes."""
    rest: Duration = 0.5
    """How long until its owner asks for another turn."""
    weight: Factor = 1.0
    """Its chance, against the others of its band."""


class Mind(Definition):
    """Senses, and what a character does about what it notices. A sense left out is off."""

    sight: Distance = 0.0
    """How far it sees."""
    sight_angle: Cone = 120.0
    """The whole width of its view, in degrees."""
    sight_angle_vertical: Cone = 180.0
    """The whole height of its view."""
    hearing: Distance = 0.0
    """How far off it hears an ordinary noise. A noise twice as loud carries twice as far."""
    hearing_bonus: Distance = 0.0
    """Added to that distance, however loud the noise is."""
    sound_cut: Distance = 0.0
    """Taken from it. A noise that carries less than this is not heard at all."""
    hearing_angle: Cone = 360.0
    """The whole width of what it hears."""
    hearing_angle_vertical: Cone = 180.0
    """The whole height of what it hears."""
    smell: Distance = 0.0
    """How far it smells, through anything."""
    forget: Duration = 4.0
    """How long it searches after losing its target."""
    forget_sound: Duration | None = None
    """How long a noise keeps it cautious, if not as long as `forget`."""

    hostile_to: tuple[str, ...] | None = None
    """The teams that it hunts. Left out, `player`; or `enemies`, if it is on the player's team."""
    call_range: Distance = 0.0
    """On finding a target, it calls those of its team that are this near."""
    on_found: ScriptName | None = None
    """The script that runs when it finds a target."""

    caution_action: GoalAction = "walk"
    """What it does about a noise."""
    found_action: GoalAction = "run"
    """What it does about a target that is beyond `battle_range`."""
    moves_on_sound: bool = True
    """If not, it only turns to a noise, where its action would take it there."""
    caution_goal: Goal | None = None
    """What it does about a noise, if its action is `goal`."""
    found_goal: Goal | None = None
    """What it does about a target, if its action is `goal`."""
    battle_goal: Goal | None = None
    """What it does in battle, in place of taking turns at its `attacks`."""
    logic: Goal | None = None
    """What it does when idle, in place of its `behavior`."""
    walk_share: Fraction = 0.6
    """The share of its speed at which it walks. It runs at the whole."""
    approach_gap: Distance = Tiles(0.5)
    """How far short of a noise it stops. A target it goes right up to, or into battle with."""
    watch_range: Distance = 0.0
    """It only watches a noise that is already this near."""
    straight: bool = False
    """Move in straight lines, and search for no routes."""
    arrives_unseen: bool = False
    """Being near a spot is having arrived, even with a wall between."""

    attacks: tuple[Move, ...] | None = None
    """Left out, an enemy has one half-second blow, unless its touch starts a `battle`."""
    attack_cost: Count = 50
    """Its share of its team's 100. Nobody begins an attack on a target while 100 is taken."""
    battle_range: Distance | None = None
    """A target this near is fought. Left out, two tiles past its longest attack."""
    near: Distance | None = None
    """The end of the nearest band. Left out, half a tile past touching."""
    mid: Distance = Tiles(3.0)
    """The end of the middle band."""
    far: Distance = Tiles(6.0)
    """The end of the far band."""
    out: Distance = Tiles(12.0)
    """The end of the last band. No attack is made from farther off."""
    break_attack: str | None = None
    """The attack that it makes on something breakable in its way."""

    leash: Distance | None = None
    """It is never farther than this from home, or from its route."""
    soft_leash: Distance | None = None
    """It goes only for a target within this distance. Farther than this from home, it goes on only
    while the target is within `reengage_range`."""
    reengage_range: Distance = 0.0
    """See `soft_leash`. A target this near also turns it back from going home."""
    give_up_time: Duration = 2.0
    """Once it has given up, it keeps to that for this long."""
    look_back_time: Duration = 0.0
    """How long it keeps facing its target on the way home."""
    look_back_range: Distance = Tiles(10.0)
    """It does so only while the target is this near."""
    enemy_wall_time: Duration = 0.0
    """On running into an enemy barrier, it goes home and keeps to that for this long."""

    def check(self) -> None:
        if self.attacks and not any(attack.weight for attack in self.attacks):
            raise Invalid("no attack has a weight", "Give one a weight above 0.", "attacks")
