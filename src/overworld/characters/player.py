"""The player: how it moves, what it can do, and the equipment that changes the rules."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec

from overworld.characters.walker import Walker
from overworld.core.entity import EVERYWHERE, BodyClass, Me, Scene, Timed, notes_of, set_timer
from overworld.core.entity.death import Death
from overworld.core.geometry.units import FRAME_SECONDS, Tiles, frames_in
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.fields import Count, Distance, Duration, Factor, Point, Speed
from overworld.core.shapes import Shape
from overworld.core.vocabulary.conditions import ALWAYS, NEVER, Condition
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import MoveTo
from overworld.core.vocabulary.states import Ability, BattleResult, Skill, State
from overworld.objects.boomerangs import bodies_along

BOOMERANG = "player boomerang"
"""The name of the boomerang while it is in the air."""
_WHILE_HELD: dict[Skill, State] = {"dig": "digging", "fly": "flying", "shield": "shielded"}
_DASH_REACH_TILES = 0.25
_DASH_PATIENCE = 0.1
_FLIGHT_TILES = 0.6


class AbilityUsed(Event, frozen=True):
    """The player used an ability."""

    ability: Skill


class Luck(Definition):
    """Changes the odds of a drop from enemies that have `drop_blanks`."""

    blanks: Count
    """The number of blanks, in place of the enemy's `drop_blanks`."""
    when: Condition
    """The condition under which these odds apply."""


class Abilities(Definition):
    """When the player can use each ability."""

    strike: Condition = ALWAYS
    """Hits what is just ahead."""
    dash: Condition = ALWAYS
    """Rushes ahead, and hits what it meets."""
    boomerang: Condition = ALWAYS
    """Throws a boomerang, which hits what it passes and fetches items."""
    freeze: Condition = ALWAYS
    """Freezes what is ahead."""
    dig: Condition = ALWAYS
    """While held, the player is underground."""
    fly: Condition = ALWAYS
    """While held, and for a limited time, the player does not fall."""
    shield: Condition = ALWAYS
    """While held, hazards and missiles do nothing, and enemies that touch are dazed."""


class Player(Walker, Timed):
    """The character that the input moves."""

    body_class: ClassVar[BodyClass] = "player"

    at: Point | None = None  # type: ignore[assignment]
    """Where the game begins. Left out, a free spot is found."""
    speed: Speed = Tiles(5.0)
    """The player's speed at full input."""
    run_factor: Factor = 1.6
    """Multiplies `speed` while the player runs."""
    jump_speed: Speed = Tiles(10.0)
    """How fast a jump leaves the ground. Gravity is 40 tiles a second, each second."""
    footsteps: Factor = 1.0
    """How loud the player's steps are at `speed`, where 1 is an ordinary noise. Slower is
    quieter."""
    reach: Distance = Tiles(0.5)
    """How far past the player's body the interact key works."""
    abilities: Abilities = Abilities()
    """When the player can use each ability."""
    strike_reach: Distance = Tiles(1.0)
    """How far past the player's body a strike lands."""
    strike_damage: Factor = 1.0
    """What a strike takes from a character that has `health`."""
    safe_time: Duration = 0.5
    freeze_reach: Distance = Tiles(2.0)
    """How far past the player's body the freeze ability works."""
    dash_speed: Speed = Tiles(12.0)
    """The speed of a dash."""
    dash_distance: Distance = Tiles(4.0)
    """The length of a dash."""
    throw_distance: Distance = Tiles(5.0)
    """How far the boomerang goes."""
    boomerang_stalls_when: Condition = NEVER
    """While this holds, the boomerang hovers at its far point for as long as its key is down."""
    fly_time: Duration = 2.0
    """How long the player can fly."""
    inventory: dict[str, Count] = msgspec.field(default_factory=dict)
    """The items that the player starts with. Money is the item `money`."""
    carry_limits: dict[str, Count] = msgspec.field(default_factory=lambda: {"money": 999})
    """The most that the player can own of each item."""
    death: Death = Death(leaves_body=True)
    """How the player dies. The body always stays."""
    safe_after_battle: Duration = 2.0
    """How long the player is invulnerable after a battle."""
    long_freeze_when: Condition = NEVER
    """While this holds, whatever the player freezes stays frozen longer."""
    detector_when: Condition = NEVER
    """While this holds, `world.detected` lists the entities that hide something, and entering a map
    that has any sends `detected`."""
    alert_when: Condition = NEVER
    """While this holds, no enemy starts a battle with the advantage."""
    luck: tuple[Luck, ...] = ()
    """Changes to the odds of enemies' drops. The last that applies is used."""

    @classmethod
    def shape(cls) -> Shape:
        return table_of(cls)

    def blanks_in_drops(self, world: Scene, usual: int) -> int:
        return next((luck.blanks for luck in self.luck[::-1] if world.holds(luck.when)), usual)

    def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None:
        if frames_in(self.safe_after_battle):
            me.set_state("invulnerable", seconds=self.safe_after_battle)

    def dead(self, me: Me, world: Scene) -> None:
        """Do nothing: the game decides what follows the player's death."""

    def use(self, me: Me, world: Scene, ability: Skill) -> None:
        """Called when an ability's key is pressed."""
        if not self._can_use(me, world, ability):
            return
        world.emit(AbilityUsed(me.name, world.frame, ability))
        if ability == "strike":
            self._hit_ahead(me, world, "strike", self.strike_reach)
        elif ability == "freeze":
            self._hit_ahead(me, world, "freeze", self.freeze_reach)
        elif ability == "dash":
            self._dash(me, world)
        elif ability == "boomerang":
            self._throw(me, world)
        elif ability == "fly":
            me.set_state("flying", seconds=self.fly_time)
            me.nudge(up=_FLIGHT_TILES * world.tile_size)
        else:
            me.set_state(_WHILE_HELD[ability])

    def release(self, me: Me, world: Scene, ability: Skill) -> None:
        """Called when an ability's key is released."""
        if ability in _WHILE_HELD:
            me.set_state(_WHILE_HELD[ability], False)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "dash" and "dashed" in notes_of(me):
            reach = (_DASH_REACH_TILES * world.tile_size) + self.dash_speed * FRAME_SECONDS
            hit = self._hit_ahead(me, world, "dash", reach, spare=notes_of(me)["dashed"])
            notes_of(me)["dashed"] += hit
            if me.is_busy:
                set_timer(me, FRAME_SECONDS, "dash")
            else:
                del notes_of(me)["dashed"]

    def _can_use(self, me: Me, world: Scene, ability: Skill) -> bool:
        if not world.holds(getattr(self.abilities, ability)) or "digging" in me.states:
            return False
        if ability == "boomerang":
            return BOOMERANG not in world
        if me.is_busy or (ability == "dig" and me.standing_on is not None):
            return False
        return me.grounded or ability not in ("dig", "fly", "dash")

    def _throw(self, me: Me, world: Scene) -> None:
        world.spawn(
            BOOMERANG,
            type="boomerang",
            at=me.pos,
            z=me.z,
            to=_ahead(me, self.throw_distance),
            stalls_when=world.holds(self.boomerang_stalls_when),
            inside=EVERYWHERE,
            persistent=False,
        )

    def _dash(self, me: Me, world: Scene) -> None:
        goal = _ahead(me, self.dash_distance)
        me.run(
            [MoveTo(goal, self.dash_speed, straight=True, patience=_DASH_PATIENCE, or_else="go_on")]
        )
        notes_of(me)["dashed"] = []
        self.timer_due(me, world, "dash")

    def _hit_ahead(
        self, me: Me, world: Scene, ability: Ability, reach: float, spare: Sequence[str] = ()
    ) -> list[str]:
        """Hit every entity in front, up to a wall. Returns the names of those that were hit."""
        tip = world.raycast(me.pos, _ahead(me, reach), me.z + self.height / 2)
        found = [other for other in bodies_along(me, world, me.pos, tip) if other.name not in spare]
        return [other.name for other in found if other.exists and world.hit(other, ability)]


def _ahead(me: Me, distance: float) -> tuple[float, float]:
    (x, y), (dx, dy) = me.pos, me.facing
    return x + dx * distance, y + dy * distance
