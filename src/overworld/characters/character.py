"""The base class of the characters that a behavior or a mind moves."""

from overworld.behaviors.standing import Stand
from overworld.characters.walker import Walker
from overworld.core.entity import Behavior, Grant, Me, Scene
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Distance, Factor, FlagName
from overworld.core.vocabulary.states import Hit
from overworld.minds.mind import Mind, Move

_BLOW = (Move(),)


class Character(Walker):
    """The options of everyone but the player."""

    behavior: Behavior = Stand()
    """What it does when left alone."""
    near: Behavior | None = None
    """What it does while the player is within `near_range`."""
    near_range: Distance = Tiles(2.0)
    """Center to center."""
    mind: Mind | None = None
    """Its senses, and what it does about what it notices."""
    pinned: bool = False
    """Nothing moves it, not even gravity, and routes go round it."""
    opens_doors: bool = True
    """Whether it uses doors that open to a push."""
    touch_range: Distance | None = None
    """How near the player's center counts as a touch. Left out, their bodies must meet."""
    fixed_facing: bool = False
    """It never turns by itself."""
    timeout_scale: Factor = 1.0
    """Multiplies the time that it is given for each walk that has a time limit."""
    hover: Distance = 0.0
    """How high over its feet it is drawn. `entity.hover` drops to 0 when it is stunned."""
    returns_to_hover: bool = True
    """It then rises again, by a tenth of the way each frame."""
    sets: tuple[FlagName, ...] = ()
    """The flags that its death sets."""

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
        """For a mind that lists none."""
        return _BLOW if self.body_class == "enemy" and not self.reacts_to_touch else ()

    @property
    def granted(self) -> frozenset[Grant]:
        return self.behavior.grants() | self.near.grants() if self.near else self.behavior.grants()

    def default_behavior(self, me: Me) -> Behavior:
        return self.behavior

    def start(self, me: Me, world: Scene) -> None:
        self.default_behavior(me).start(me, world)
        if self.near is not None:
            self.near.start(me, world)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if me.behavior is not None:
            me.behavior.struck(me, world, hit)

    def timer(self, me: Me, world: Scene, name: str) -> None:
        if me.behavior is not None:
            me.behavior.timer(me, world, name)

    def dying(self, me: Me, world: Scene) -> None:
        for flag in self.sets:
            world.flags[flag] = True

    def range_changed(self, me: Me, world: Scene, in_range: bool) -> None:
        """The player came within `near_range`, or left it."""

    def pressed_against(self, me: Me, world: Scene) -> None:
        """The player is within touch. This is called on every such frame."""
