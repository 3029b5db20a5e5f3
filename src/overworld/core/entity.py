"""What every entity, behavior and script step is made from, and the registries that name them."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, TypeVar

import msgspec

from overworld.core import released, shapes
from overworld.core.appearance import Appearance
from overworld.core.conditions import ALWAYS, Condition
from overworld.core.death import Death
from overworld.core.definition import Definition, Table, table_of
from overworld.core.errors import quoted, refusal, suggestion
from overworld.core.fields import Direction, Distance, Height, Offset, Point, ScriptName, Size
from overworld.core.orders import If, Order, Plan
from overworld.core.protocols import BodyClass, Me, Scene
from overworld.core.registry import Registry, key_like
from overworld.core.shapes import Invalid, Reading, Shape, folded
from overworld.core.states import Ability, BattleResult, Hit
from overworld.core.units import XY, Tiles

T = TypeVar("T")
PLAYER = "player"
EVERYWHERE = "*"
"""The `inside` of what belongs to every room and to the outdoors, as a door between them does."""

Grant = Literal["always_active", "active_in_pause", "floats", "unshakable"]


class Behavior(Definition):
    """What a character does when left to itself. Declare options as fields, and write `plan`."""

    @classmethod
    def shape(cls) -> Shape:
        return BEHAVIORS

    def plan(self, me: Me, world: Scene) -> Plan:
        """The next orders. It is asked again when they end; none means stand still."""
        raise NotImplementedError(f"{type(self).__name__} needs a plan(self, me, world) method")

    def stop(self, me: Me, world: Scene) -> None:
        """Something else took control."""

    def start(self, me: Me, world: Scene) -> None:
        """Its entity came into the world. This is called whether or not it is in control."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """Its entity was hit while it was in control."""

    def animated(self, me: Me, world: Scene) -> None:
        """Its entity's `anim` changed while it was in control."""

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """A timer of its entity ran out while it was in control."""

    def grants(self) -> frozenset[Grant]:
        """What an entity gains by having this behavior in either slot."""
        return frozenset()

    def territory(self) -> tuple[XY, ...]:
        """The line that a leash is measured from, if not home."""
        return ()


class Step(Definition):
    """One step of a script. It is registered under the key that marks it, such as `say`."""

    when: Condition = ALWAYS
    """Skip the step unless this holds."""

    @classmethod
    def shape(cls) -> Shape:
        return STEPS

    def orders(self) -> Plan:
        raise NotImplementedError(f"{type(self).__name__} needs an orders(self) method")


Script = tuple[Step, ...]


def compiled(script: Script) -> tuple[Order, ...]:
    """A script as one plan."""
    plan: list[Order] = []
    for step in script:
        orders = tuple(step.orders())
        plan += orders if step.when == ALWAYS else [If(step.when, orders)]
    return tuple(plan)


class Interaction(Definition):
    """What the interact key does to an entity, such as opening a shop."""

    prompt: str | None = "talk"
    """The icon to show while it is the key's target."""
    turns: bool = True
    """Whether a character faces the player for it."""

    @classmethod
    def shape(cls) -> Shape:
        return INTERACTIONS

    def offered(self, owner: "EntityDef") -> bool:
        """Whether there is anything to do."""
        return True

    def available(self, me: Me, world: Scene) -> bool:
        """Whether there is just now."""
        return True

    def start(self, me: Me, world: Scene) -> None:
        """Its entity came into the world."""

    def use(self, me: Me, world: Scene) -> None:
        """The player used its entity. A script started here holds both until it ends."""
        raise NotImplementedError(f"{type(self).__name__} needs a use(self, me, world) method")


class EntityDef(Definition):
    """The options of every entity, and the hooks through which its type answers the world."""

    body_class: ClassVar[BodyClass] = "object"

    name: str = ""
    """Its name on this map. An empty or repeated one gets a suffix, as in `twin#2`."""
    at: Point
    """Where it starts, which is its home."""
    z: Height | None = None
    """The height of its base. Left out, it stands on the ground."""
    height: Distance = Tiles(1.0)
    """How tall it is."""
    solid: bool = True
    """Whether it stops other bodies."""
    exists_when: Condition = ALWAYS
    """It is in the world only while this holds."""
    always_active: bool = False
    """It runs even when the camera gate would put it to sleep."""
    active_in_pause: bool = False
    """It runs on through pauses, cutscenes and dialogue."""
    active_in_cutscenes: bool = False
    """It runs on through cutscenes."""
    dummy: bool = False
    """It only stands there, unless a script moves it."""
    inside: str = ""
    """The room on this map that it belongs to: "" for outdoors, "*" for all."""
    hidden_outside: bool = False
    """It is not to be seen from outdoors either, only from within its room."""
    vanish_beyond: Distance | None = None
    """It is removed once the player is farther off than this."""
    drop_to_ground: bool = False
    """It starts on the ground under `z`, which is then its home."""
    starts_airborne: bool = False
    """It does not count as on the ground until its first frame has run."""
    persistent: bool = True
    """Its removal, `on` and memory last when the player leaves the map and comes back."""
    talk: Script = ()
    """The script that runs when the player interacts with it."""
    interaction: Interaction | None = None
    """What the interact key does, if more than running `talk`."""
    on_touch: ScriptName | None = None
    """The script that runs when the player touches it."""
    use_range: Distance | None = None
    """How near the player must be to use it, where a level's `interact` is `nearest`."""
    interact_by: tuple[Ability, ...] = ()
    """Hits that count as interacting with it."""
    tattle: str | None = None
    """What `world.tattle` says of it."""
    detectable: bool = True
    """Whether the player's detector may signal what it hides."""
    detectable_within: Distance | None = None
    """The detector signals it only from this near."""
    death: Death = Death()
    """How it dies. Left out, it is simply removed."""
    appearance: Appearance = Appearance()
    """How it looks, for the game's renderer."""
    props: dict[str, Any] = msgspec.field(default_factory=dict)
    """The game's own data, passed through."""
    kept: dict[str, Any] = msgspec.field(default_factory=dict)
    """What the file it was converted from held besides, for converting back. It has no effect."""

    @classmethod
    def shape(cls) -> Shape:
        return ENTITY_TYPES

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) in ("pos", "position", "x", "y"):
            return "Give its place as at = [x, y]."
        fields = {field.key: field.shape for field in table_of(cls).fields}
        for part in ("mind", "behavior", "interaction"):
            if part in fields and folded(key) in _keys_in(fields[part]):
                return f"It goes inside {part} = {{ ... }}."
        return None

    @property
    def usable(self) -> bool:
        """Whether the interact key does anything to it."""
        return self.interaction.offered(self) if self.interaction else bool(self.talk)

    @property
    def turns_to_player(self) -> bool:
        """Whether it faces the player on being used."""
        return self.interaction is None or self.interaction.turns

    def hides_something(self, me: Me, world: Scene) -> bool:
        """Whether the player's detector should signal it."""
        return False

    @property
    def watches(self) -> tuple[str, ...]:
        """The entities whose `on`, coming or going also leads to `rewire`."""
        return ()

    @property
    def follows_water(self) -> bool:
        """Whether a change of the water level does."""
        return False

    @property
    def breakable(self) -> bool:
        """Whether a dash clears it away, so that a mind with a `break_attack` tries one."""
        return False

    def start(self, me: Me, world: Scene) -> None:
        """It came into the world. Restoring a save does not call this."""

    def stop(self, me: Me, world: Scene) -> None:
        """It is about to leave the world."""

    def rewire(self, me: Me, world: Scene) -> None:
        """Something that one of its conditions reads has changed. Also follows `start`."""

    def plan(self, me: Me, world: Scene) -> Plan:
        """Its next orders, when nothing else controls it."""
        return ()

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        """Contact with another body began."""

    def left(self, me: Me, world: Scene, other: Me) -> None:
        """Contact ended. `other` may no longer exist."""

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """A timer set with `me.after` ran out."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """It was hit."""

    def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None:
        """The battle that it started is over."""

    def death_of(self, me: Me) -> Death:
        return self.death

    def dying(self, me: Me, world: Scene) -> None:
        """It was killed, and its death's effects are about to play."""

    def dead(self, me: Me, world: Scene) -> None:
        """Those effects are over."""
        if not self.death_of(me).leaves_body:
            world.remove(me)

    def interact(self, me: Me, world: Scene) -> None:
        """The player used it."""
        if self.interaction is None:
            world.run_script(self.talk, me)
        else:
            self.interaction.use(me, world)


class MapObject(EntityDef):
    """A box that reacts to contacts and timers, and has an `on` state that others read."""

    notices_arrival: ClassVar[bool] = True
    """Whether a player who enters the map inside it counts as having walked in."""

    size: Size = (Tiles(1.0), Tiles(1.0))
    """Its width and depth."""
    yaw: Direction = 0.0
    """How far it is turned, in degrees clockwise."""
    box_offset: Offset = (0.0, 0.0)
    """From `at` to the middle of its box, before turning."""
    box_z: Height = 0.0
    """From `z` to the underside of its box."""
    opaque: bool = True
    """Whether it hides what is behind it while it is solid."""

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        """A body that touches it came into a state, or out of one."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        """The bodies whose contacts it is told of."""
        return ()

    @property
    def loose(self) -> bool:
        """Whether it falls, can be launched, and is stopped by walls."""
        return False

    @property
    def openable(self) -> bool:
        """Whether it gives way to a character that walks into it, so that routes may cross it."""
        return False


def _keys_in(shape: Shape) -> set[str]:
    """The folded keys of a table, or of all the types in a registry."""
    if isinstance(shape, shapes.Maybe):
        return _keys_in(shape.item)
    if isinstance(shape, Registry):
        return {key for cls in shape.types.values() for key in _keys_in(table_of(cls))}
    return {folded(field.key) for field in shape.fields} if isinstance(shape, Table) else set()


class _Steps(Registry[Step]):
    """A step's type is told by which key it has. Bare text is said."""

    def write(self, value: Any) -> Any:
        return table_of(type(value)).write(value) if isinstance(value, Step) else value

    def read(self, value: Any, reading: Reading) -> Step:
        table = {"say": value} if isinstance(value, str) else self.write(value)
        if not isinstance(table, Mapping):
            raise shapes.expected("a script step", value, '"Hello" or { set = "flag" }')
        verbs = self._verbs_in(table)
        if not verbs:
            key = next((str(key) for key in table if shapes.folded(str(key)) != "when"), "")
            raise Invalid(f"unknown step {quoted(key)}", suggestion(key, self.types))
        if len(verbs) > 1:
            raise Invalid(f"one step has both {verbs[0]} and {verbs[1]}", "Make it two steps.")
        with reading.nested():
            step: Step = table_of(self.types[verbs[0]]).read(table, reading)
        return step

    def _verbs_in(self, table: Mapping[str, Any]) -> list[str]:
        """A later built-in verb does not count where it is a field of an older or a game's step."""
        verbs = [verb for verb in self.types if key_like(verb, table)]
        if len(verbs) < 2:
            return verbs
        older = [verb for verb in verbs if not self.is_later_built_in(verb)]
        fields = {key for verb in older for key in _keys_in(table_of(self.types[verb]))}
        return [verb for verb in verbs if verb in older or folded(verb) not in fields]

    def _set_aside(self, name: str, cls: type[Step]) -> None:
        """A step's verb is one of its fields, so it cannot go by another name."""


BEHAVIORS: Registry[Behavior] = Registry(
    "behavior",
    fixes={"follow": 'To follow the player, write "chase".'},
    released=released.BEHAVIORS,
)
ENTITY_TYPES: Registry[EntityDef] = Registry(
    "entity type",
    usual=("npc", "enemy", "item", "door", "exit", "prop", "pressure_plate", "switch", "trigger"),
    fixes={
        "shop": 'Give an npc interaction = { type = "shop", goods = [...] }.',
        "lock": 'Give a door interaction = { type = "lock", key = "..." }.',
    },
    released=released.ENTITY_TYPES,
)
INTERACTIONS: Registry[Interaction] = Registry("interaction", released=released.INTERACTIONS)
STEPS: Registry[Step] = _Steps("script step", released=released.STEPS)
FUNCTIONS: dict[str, Callable[..., Plan | None]] = {}

_FAMILIES: tuple[tuple[type[Definition], Registry[Any]], ...] = (
    (Behavior, BEHAVIORS),
    (EntityDef, ENTITY_TYPES),
    (Interaction, INTERACTIONS),
    (Step, STEPS),
)


def register(name: str, *spellings: str) -> Callable[[T], T]:
    """Name a behavior, an object type, an interaction, a step or a function for levels."""
    if not isinstance(name, str):
        raise refusal("register needs a name", 'Write @register("name").')

    def add(thing: Any) -> Any:
        if not isinstance(thing, type):
            _add_function(name, thing)
            return thing
        for family, registry in _FAMILIES:
            if issubclass(thing, family):
                return registry.register(name, *spellings)(thing)
        fix = "Derive it from Behavior, MapObject, Interaction or Step."
        raise refusal(f"cannot register the class {thing.__name__}", fix)

    return add


def _add_function(name: str, function: Callable[..., Plan | None]) -> None:
    is_later = released.is_built_in(function) and folded(name) not in released.FUNCTIONS
    if not is_later or released.is_built_in(FUNCTIONS.get(name, function)):
        FUNCTIONS[name] = function
