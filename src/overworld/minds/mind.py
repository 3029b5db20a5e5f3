"""A mind's options."""

from difflib import get_close_matches
from typing import Annotated, Any, Literal

from overworld.core import shapes
from overworld.core.entity import BEHAVIORS, CLUE_KINDS, Behavior
from overworld.core.errors import quoted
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
from overworld.core.shapes import Invalid, Reading, folded

GoalAction = Literal[
    "nothing", "face", "walk", "run", "goal", "retreat", "wander", "shield_walk", "route", "pace"
]
FoundAction = Literal[GoalAction, "talk"]
Band = Literal["near", "mid", "far", "out"]

_SLIP = 0.85
_REACH_WORDS = ("reach", "range", "attackrange", "attackradius")
_REST_WORDS = ("cooldown", "attackcooldown")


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
    """The behavior that a goal stands for, or None for a number that is not registered."""
    if not isinstance(goal, int):
        return goal
    # Folding a name drops its minus sign, and a negative id means "none" anyway.
    cls = BEHAVIORS.find(f"{family} {goal}") if goal >= 0 else None
    behavior: Behavior | None = table_of(cls).read({}, reading) if cls else None
    return behavior


class Move(Definition):
    """One of a mind's attacks. A bare name is a melee attack."""

    shorthand = "name"

    name: str = "melee"
    """The attack's name in the `attacked` event."""
    band: Band = "near"
    """The band of distance in which the attack is chosen."""
    seconds: Duration = 0.5
    """How long the attack takes."""
    rest: Duration = 0.5
    """How long the attacker rests before it asks for another attack slot."""
    weight: Factor = 1.0
    """The attack's chance, relative to the others in its band."""
    damage: Factor = 1.0
    """What it takes from a target that has `health`, and is still in the band as it ends."""

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) in _REACH_WORDS:
            return "An attack reaches to the end of its band. Set the mind's near, mid or far."
        return "Write rest." if folded(key) in _REST_WORDS else None


class Mind(Definition):
    """Senses, and what a character does about what it notices. A sense left out is off."""

    sight: Distance = 0.0
    """How far the character sees a target in full light."""
    sight_angle: Cone = 120.0
    """The full width of the field of view, in degrees."""
    sight_angle_vertical: Cone = 180.0
    """The full height of the field of view, in degrees."""
    sight_width: Distance | None = None
    """The field of view is also no wider than this. A tile's width makes it a line."""
    night_vision: bool = False
    """The character sees as well in the dark."""
    notice_time: Duration = 0.0
    """How long it takes to see a still, fully lit target that is straight ahead at full range."""
    calm_time: Duration = 4.0
    """How long full suspicion takes to drain."""
    wary_time: Duration = 30.0
    """For this long after an alarm, suspicion rises twice as fast."""
    notices: tuple[str, ...] = ()
    """The evidence that it looks out for: `bodies`, `doors`, `lights`, `loot`, or the `clue` of an
    `evidence`."""
    hearing: Distance = 0.0
    """How far away the character hears an ordinary noise. Twice as loud carries twice as far."""
    hearing_bonus: Distance = 0.0
    """Added to the hearing distance, however loud the noise is."""
    sound_cut: Distance = 0.0
    """Taken from the hearing distance. A noise that carries less than this is not heard at all."""
    hearing_angle: Cone = 360.0
    """The full width of the field of hearing, in degrees."""
    hearing_angle_vertical: Cone = 180.0
    """The full height of the field of hearing, in degrees."""
    smell: Distance = 0.0
    """How far the character smells. Nothing blocks smell."""
    forget: Duration = 4.0
    """How long the character searches after losing its target."""
    search: Literal["spot", "sweep"] = "spot"
    """Whether it searches only where the target last was, or wherever it could have gone."""
    forget_sound: Duration | None = None
    """How long a noise keeps the character cautious. Left out, it is `forget`."""

    hostile_to: tuple[str, ...] | None = None
    """The teams that the character hunts. Left out, it is `player`, or `enemies` for a character on
    the player's team."""
    call_range: Distance = 0.0
    """On finding a target, the character calls the teammates within this distance."""
    on_found: ScriptName | None = None
    """The script that runs when the character finds a target."""
    on_noticed: ScriptName | None = None
    """The script that runs when the character notices evidence."""

    caution_action: GoalAction = "walk"
    """What the character does about a noise."""
    found_action: FoundAction = "run"
    """What the character does about a target beyond `battle_range`. With `talk`, it holds the
    player, walks up and talks, unless they have talked before."""
    moves_on_sound: bool = True
    """Whether the character may walk to a noise. If false, it only turns to face the noise."""
    caution_goal: Goal | None = None
    """The behavior for a noise, if `caution_action` is `goal`."""
    found_goal: Goal | None = None
    """The behavior for a target, if `found_action` is `goal`."""
    battle_goal: Goal | None = None
    """The behavior in battle, in place of the `attacks`."""
    logic: Goal | None = None
    """The behavior when idle, in place of the character's `behavior`."""
    walk_share: Fraction = 0.6
    """The walking speed, as a share of `speed`. The character runs at full `speed`."""
    approach_gap: Distance = Tiles(0.5)
    """How far short of a noise the character stops. This does not apply to a target."""
    watch_range: Distance = 0.0
    """The character only watches a noise within this distance, and does not approach."""
    straight: bool = False
    """Move in straight lines, and search for no routes."""
    arrives_unseen: bool = False
    """Count being near a spot as arriving, even with a wall between."""

    attacks: tuple[Move, ...] | None = None
    """The character's attacks. Left out, an enemy has one half-second melee attack, unless its
    touch starts a `battle`."""
    attack_cost: Count = 50
    """The cost of an attack slot. A team has 100 to spend on each target, and nobody begins an
    attack while all of it is taken."""
    battle_range: Distance | None = None
    """Battle starts within this distance. Left out, it is two tiles past the longest attack."""
    near: Distance | None = None
    """How far attacks of the `near` band reach. Left out, half a tile past touching. This is a
    distance, unlike the character's own `near`, which is a behavior."""
    mid: Distance = Tiles(3.0)
    """The end of the middle band."""
    far: Distance = Tiles(6.0)
    """The end of the far band."""
    out: Distance = Tiles(12.0)
    """The end of the last band. No attack is made from farther off."""
    break_attack: str | None = None
    """The attack that the character makes on something breakable in its way."""

    leash: Distance | None = None
    """The character never goes farther than this from home, or from its route."""
    soft_leash: Distance | None = None
    """The character chases only a target within this distance. When farther than this from home, it
    keeps chasing only a target within `reengage_range`."""
    reengage_range: Distance = 0.0
    """See `soft_leash`. A target this near also turns the character back on its way home."""
    give_up_time: Duration = 2.0
    """How long the character ignores targets after giving up a chase."""
    patience: Duration | None = 8.0
    """The character gives up on a target that it has had no way to get at for this long."""
    look_back_time: Duration = 0.0
    """How long the character keeps facing its target on the way home."""
    look_back_range: Distance = Tiles(10.0)
    """The character looks back only while the target is within this distance."""
    enemy_wall_time: Duration = 0.0
    """On running into an enemy barrier, the character gives up the chase for this long."""
    chases_through_exits: bool = False
    """The character comes after a player who flees through an exit, and later goes home again."""

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) in _REACH_WORDS:
            return "Write near for the reach of its attacks, or sight for how far it sees."
        if folded(key) in _REST_WORDS:
            return "Write attacks = [{ rest = ... }]."
        return "Write attacks = [{ damage = ... }]." if folded(key) == "damage" else None

    def earshot(self, loudness: float = 1.0) -> float:
        """How far off it hears a noise."""
        carries = self.hearing * loudness - self.sound_cut
        return carries + self.hearing_bonus if carries >= 0 else 0.0

    def check(self) -> None:
        for index, kind in enumerate(self.notices):
            # Any other word may be a game's own kind, but one this near is a slip.
            word = kind.lower()
            meant = get_close_matches("bodies" if word == "body" else word, CLUE_KINDS, 1, _SLIP)
            if meant and kind != meant[0]:
                cause, fix = f"unknown evidence {quoted(kind)}", f"Did you mean {quoted(meant[0])}?"
                raise Invalid(cause, fix, "notices", index)
        if self.attacks and not any(attack.weight for attack in self.attacks):
            raise Invalid("no attack has a weight", "Give one a weight above 0.", "attacks")
