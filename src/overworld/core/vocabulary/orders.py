"""Orders: the plain data that plans are made of. Lengths are in the game's units.

An order either ends at once or holds its plan until it is done. One that cannot be done fails,
which ends the whole plan with `me.outcome == "failed"`. A field's annotation gives the values that
it may have, which are checked when the plan is handed over.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, Union

import msgspec

from overworld.core import limits, shapes
from overworld.core.geometry.units import XY
from overworld.core.schema.fields import Distance, Duration, Factor, Speed
from overworld.core.vocabulary.conditions import Test, as_test

SignedSpeed = Annotated[float, shapes.Length(-limits.SPEED, limits.SPEED)]
BEHIND = "behind"
"""For `Face`: the other way from that in which the entity is facing."""
LEG = "leg"
"""With a routine's name after it, the key in an entity's notes of the walk that it is on."""
_Condition = Test | str | int | Sequence[Any] | Mapping[str, Any]
"""As a level writes one. Orders that take more than they keep say so in an `__init__`."""


class _Order(msgspec.Struct, frozen=True, tag=True, omit_defaults=True, gc=False):
    """A plan that can be saved has no cycle, so the garbage collector need not walk it."""


class Wait(_Order, frozen=True):
    """Stand still for `seconds`. Without it, stand until something else takes control."""

    seconds: Duration | None = None


class Face(_Order, frozen=True):
    """Turn to an entity, a point, a named direction, `"behind"` or degrees clockwise from right.

    It is done when the turn is. With `seconds`, stand at least that long and keep an entity in
    front. `keep` does so without end.
    """

    toward: str | XY | float
    seconds: Duration = 0.0
    keep: bool = False
    away: bool = False


class MoveTo(_Order, frozen=True):
    """Walk to a point or to an entity. Fails with no route, when stuck, or after `timeout`."""

    to: XY | str
    speed: Speed | None = None
    within: Distance | None = None
    straight: bool = False
    """Head straight there, and search for no route."""
    timeout: Duration | None = None
    patience: Duration | None = 3.0
    """How many seconds the walker may be stuck. None means no limit."""
    or_else: Literal["fail", "go_on", "warp"] = "fail"
    """What happens if the walk fails: the plan fails, goes on, or goes on after a teleport."""
    slows: bool = False
    """Within a tile of the goal, slow down with the square of the distance."""
    jumps: bool = False
    """Jump at whatever is in the way, and off ledges."""
    watch: str | None = None
    """An entity to keep facing on the way."""
    blind: bool = False
    """Count being `within` the goal as arriving, even with a wall between."""


class Follow(_Order, frozen=True):
    """Keep within reach of an entity, for `seconds` or without end. Fails when it is gone.

    With no route to it, the follower heads straight there as far as it can.
    """

    target: str
    speed: Speed | None = None
    within: Distance | None = None
    straight: bool = False
    seconds: Duration | None = None
    watch: bool = False
    """Keep facing the target, whichever way the route leads."""


class Flee(_Order, frozen=True):
    """Run from an entity or a point, until `distance` from it or for `seconds`."""

    threat: str | XY
    speed: Speed | None = None
    distance: Distance | None = None
    seconds: Duration | None = None
    keep: bool = False
    """Do not finish at `distance`: rest there, and run again when the threat comes nearer."""
    straight: bool = False
    """Head straight away, veering only at what is just ahead, and look for no way out."""


class Roam(_Order, frozen=True):
    """Pause, walk to a random spot near `around` (home by default), and repeat."""

    within: Distance
    pause: tuple[Duration, Duration] = (0.5, 2.0)
    speed: Speed | None = None
    around: XY | None = None
    seconds: Duration | None = None


class Glide(_Order, frozen=True):
    """Move, rise and turn on rails for exactly `seconds`. What is left out stays as it is.

    Nothing stops an object that glides. Walls still stop a character.
    """

    seconds: Duration
    to: XY | None = None
    z: float | None = None
    yaw: float | None = None
    ease: Literal["linear", "smooth"] = "linear"
    arc: float = 0.0
    """Extra height at the middle of the way."""


class Launch(_Order, frozen=True):
    """Leave the ground at a velocity. The order ends on landing."""

    up: SignedSpeed
    velocity: tuple[SignedSpeed, SignedSpeed] = (0.0, 0.0)


class Attack(_Order, frozen=True):
    """Stand and face a target for `seconds`, and report `attacked` as the swing begins.

    As it ends, it hits a target that has `health` and is still within reach.
    """

    target: str
    seconds: Duration = 0.5
    name: str = "melee"
    damage: Factor = 1.0
    reach: Distance | None = None
    """Center to center. Left out, it is half a tile past touching."""
    beyond: Distance = 0.0
    """It misses a target that is nearer than this."""
    ranged: bool = False
    """It goes over fences."""
    always_hits: bool = False
    """It also hits a target that has no `health`."""


class Routine(_Order, frozen=True):
    """Carry out walks to points, waits and turns one after another, with no Python in between.

    It fails when one of its walks does, and an object cannot run one.
    """

    orders: "tuple[Order, ...]"
    repeat: bool = False
    name: str | None = None
    """With a name, a routine that was cut short goes on with the walk that it was on."""

    if TYPE_CHECKING:

        def __init__(
            self, orders: "Plan", repeat: bool = False, name: str | None = None
        ) -> None: ...


class Say(_Order, frozen=True):
    """Show a line until the player presses interact. With `wait=False`, only report it."""

    text: str
    speaker: str | None = None
    wait: bool = True
    props: dict[str, Any] = {}
    """The game's own data, which `world.dialogue` and `said` pass on."""


class Option(msgspec.Struct, frozen=True):
    """One answer to a `Choice`, or one branch of a `Pick`. It is on offer while `when` holds."""

    text: str
    then: "tuple[Order, ...]" = ()
    when: Test | None = None
    fill: dict[str, Any] = {}
    """As a `Choice` has."""

    if TYPE_CHECKING:

        def __init__(
            self,
            text: str,
            then: "Plan" = (),
            when: _Condition | None = None,
            fill: Mapping[str, Any] = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        if self.when is not None:
            msgspec.structs.force_setattr(self, "when", as_test(self.when))


class Choice(_Order, frozen=True):
    """Show a line with answers, and run the orders of the one that is chosen."""

    text: str
    options: tuple[Option, ...]
    speaker: str | None = None
    props: dict[str, Any] = {}
    fill: dict[str, Any] = {}
    """Values for the text's `{blanks}`, before variables. Text among them names an item."""

    if TYPE_CHECKING:

        def __init__(
            self,
            text: str,
            options: Sequence[Option],
            speaker: str | None = None,
            props: Mapping[str, Any] = ...,
            fill: Mapping[str, Any] = ...,
        ) -> None: ...


class Recite(Choice, frozen=True):
    """A line of an Ink story, which is neither filled in nor translated. Games do not use this."""

    tags: tuple[str, ...] = ()


class Narrate(_Order, frozen=True):
    """Take an Ink story a line further: from a knot, after an answer, or from where it is.

    Games use the `ink` step instead.
    """

    story: str
    knot: str | None = None
    answer: float | None = None


class Pick(_Order, frozen=True):
    """Run the orders of one option, at random among those whose `when` holds."""

    options: tuple[Option, ...]

    if TYPE_CHECKING:

        def __init__(self, options: Sequence[Option]) -> None: ...


class KeepRunning(_Order, frozen=True):
    """Say whether the script outlives a change of map. Games use the `keep_running` step."""

    value: bool = True


class SetFlag(_Order, frozen=True):
    """Set a flag, or clear it."""

    flag: str
    value: bool = True


class If(_Order, frozen=True):
    """Test a condition, written as in a level, when the plan gets here, and run one branch."""

    condition: Test
    then: "tuple[Order, ...]" = ()
    otherwise: "tuple[Order, ...]" = ()

    if TYPE_CHECKING:

        def __init__(
            self, condition: _Condition, then: "Plan" = (), otherwise: "Plan" = ()
        ) -> None: ...

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "condition", as_test(self.condition))


class Run(_Order, frozen=True):
    """Run one of the level's scripts here, and then go on."""

    script: str


class Call(_Order, frozen=True):
    """Call a registered function as `function(me, world, **arguments)`.

    If it returns a list of orders, they run next.
    """

    function: str
    arguments: dict[str, Any] = {}


class BuiltInCall(Call, frozen=True):
    """Call one of the engine's functions. Games do not use this."""


class Direct(_Order, frozen=True):
    """In a script: make another entity carry out orders, and wait for it unless told not to."""

    who: str
    orders: "tuple[Order, ...]"
    wait: bool = True

    if TYPE_CHECKING:

        def __init__(self, who: str, orders: "Plan", wait: bool = True) -> None: ...


Order: TypeAlias = Union[  # noqa: UP007 - msgspec resolves it by name
    Wait,
    Face,
    MoveTo,
    Follow,
    Flee,
    Roam,
    Glide,
    Launch,
    Attack,
    Routine,
    Say,
    Choice,
    Recite,
    Narrate,
    Pick,
    KeepRunning,
    SetFlag,
    If,
    Run,
    Call,
    BuiltInCall,
    Direct,
]
Plan: TypeAlias = Sequence[Order]
