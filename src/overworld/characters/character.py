"""The base class of the characters that a behavior or a mind moves."""

from typing import Any

from overworld.behaviors.delegation import pass_timer
from overworld.behaviors.standing import Stand
from overworld.characters.schedule import UNDER_WAY, Schedule
from overworld.characters.walker import Walker
from overworld.core.entity import Behavior, Companion, Grant, Me, Scene, Timed, Wired, notes_of
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Distance, Factor, FlagName
from overworld.core.shapes import folded
from overworld.core.vocabulary.states import Hit
from overworld.minds.awareness import HAS_TALKED
from overworld.minds.mind import Mind, Move

_MELEE = (Move(),)


class Character(Walker, Timed):
    """The options of every character but the player."""

    behavior: Behavior = Stand()
    """What the character does when left alone."""
    schedule: Schedule = ()
    """Where the character goes at which time of day, on any map. It needs a `clock`."""
    near: Behavior | None = None
    """The behavior while the player is within `near_range`. A mind's `near` is another option: the
    reach of its closest attacks."""
    near_range: Distance = Tiles(2.0)
    """How near the player must be for `near` to run, center to center."""
    mind: Mind | None = None
    """The character's senses, and how it reacts to what it notices."""
    pinned: bool = False
    """Nothing moves the character, not even gravity, and routes go round it."""
    avoids: bool = True
    """The character steers round others before they touch, and makes way for them."""
    opens_doors: bool = True
    """Whether the character goes through automatic doors, and those that open for its team."""
    touch_range: Distance | None = None
    """How near the player's center counts as a touch. Left out, their bodies must meet."""
    fixed_facing: bool = False
    """The character never turns by itself."""
    timeout_scale: Factor = 1.0
    """Multiplies the time limit of each walk that has one."""
    hover: Distance = 0.0
    """How high above its feet the character is drawn. `entity.hover` drops to 0 on a stun."""
    returns_to_hover: bool = True
    """After a stun, the character rises again by a tenth of the way each frame."""
    sets: tuple[FlagName, ...] = ()
    """The flags that are set when the character dies."""

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) == "damage":
            return "It goes inside one of the mind's attacks, or inside a behavior that attacks."
        return super().fix_for_key(key)

    @property
    def reacts_to_touch(self) -> bool:
        """Whether `pressed_against` is to be called."""
        return False

    @property
    def hostile_to(self) -> tuple[str, ...]:
        if self.mind is None:
            return ()
        usual = ("enemies",) if self.team_name == "player" else ("player",)
        return usual if self.mind.hostile_to is None else self.mind.hostile_to

    @property
    def default_attacks(self) -> tuple[Move, ...]:
        """The attacks of a mind that lists none."""
        return _MELEE if self.body_class == "enemy" and not self.reacts_to_touch else ()

    @property
    def granted(self) -> frozenset[Grant]:
        grants = (
            self.behavior.grants() | self.near.grants() if self.near else self.behavior.grants()
        )
        if not self.schedule:
            return grants
        # It keeps its hours wherever the camera is.
        doings = (entry.do.grants() for entry in self.schedule if entry.do)
        return grants.union(*doings, {"always_active"})

    @property
    def may_travel(self) -> bool:
        """Whether its options can take it to another map."""
        follows = isinstance(self.behavior, Companion) and self.behavior.leaders()
        return bool(self.schedule or follows or (self.mind and self.mind.chases_through_exits))

    def wired_behaviors(self) -> list[Wired]:
        """Those of its behaviors that have conditions."""
        behaviors: list[object] = [self.behavior, self.near]
        if self.schedule:
            behaviors += (entry.do for entry in self.schedule)
        if mind := self.mind:
            behaviors += mind.logic, mind.caution_goal, mind.found_goal, mind.battle_goal
        return [behavior for behavior in behaviors if isinstance(behavior, Wired)]

    def default_behavior(self, me: Me) -> Behavior:
        return self.behavior_with(notes_of(me))

    def behavior_with(self, notes: dict[str, Any]) -> Behavior:
        """Its `behavior`, unless its notes tell of something that has replaced that."""
        return self.behavior

    def start(self, me: Me, world: Scene) -> None:
        self.default_behavior(me).start(me, world)
        if self.near is not None:
            self.near.start(me, world)

    def interact(self, me: Me, world: Scene) -> None:
        if self.mind is not None and self.mind.found_action == "talk":
            notes_of(me)[HAS_TALKED] = True
        super().interact(me, world)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if me.behavior is not None:
            me.behavior.struck(me, world, hit)

    def timer(self, me: Me, world: Scene, name: str) -> None:
        behavior = self.default_behavior(me) if me.behavior is UNDER_WAY else me.behavior
        if behavior is not None:
            behavior.timer(me, world, name)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if (behavior := me.behavior) is not None:
            pass_timer(behavior, me, world, name)

    def rewire(self, me: Me, world: Scene) -> None:
        if isinstance(behavior := me.behavior, Wired):
            behavior.rewire(me, world)

    def dying(self, me: Me, world: Scene) -> None:
        for flag in self.sets:
            world.flags[flag] = True

    def range_changed(self, me: Me, world: Scene, in_range: bool) -> None:
        """Called when the player enters or leaves `near_range`."""

    def pressed_against(self, me: Me, world: Scene) -> None:
        """Called on every frame in which the player touches the character."""
