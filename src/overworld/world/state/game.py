"""All of a world's state. Restoring a save builds another of these, and swaps it in."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import msgspec

from overworld.characters.player import Player
from overworld.core.entity import PLAYER
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.conditions import Fact, Facts
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Order
from overworld.core.vocabulary.states import Advantage, StateRule, states_that
from overworld.level.level import Level
from overworld.world.state.actor import Actor, new_actor
from overworld.world.state.atlas import Atlas
from overworld.world.state.map import Map
from overworld.world.state.overrides import overridden
from overworld.world.state.player import Keys
from overworld.world.state.records import Record
from overworld.world.state.scripts import RunningScript, Talk
from overworld.world.state.time import Time
from overworld.world.state.travellers import Travellers
from overworld.world.state.variables import Variables

_BLOCKING_INPUT = states_that(StateRule.BLOCKS_INPUT)


class Trip(NamedTuple):
    """A change of map that takes place as the frame ends."""

    key: str
    arrive: str | XY | None
    then: tuple[Order, ...]


class Battle(msgspec.Struct, frozen=True):
    """The turn-based battle that holds the world."""

    entity: str
    """The enemy on the map that started it."""
    enemies: tuple[str, ...]
    advantage: Advantage | None


@dataclass(eq=False, slots=True)
class Game:
    atlas: Atlas
    seed: int
    map: Map
    variables: Variables
    frame: int = 0
    records: dict[str, Record] = field(default_factory=dict)
    """Of each map that has been entered, in that order. The current one's is empty."""
    events: list[Event] = field(default_factory=list)
    """Those that no step has returned yet."""
    scripts: list[RunningScript] = field(default_factory=list)
    directors: dict[Actor, RunningScript] = field(default_factory=dict)
    """The script that each actor in a cast belongs to."""
    talk: Talk | None = None
    keys: Keys = field(default_factory=Keys)
    trip: Trip | None = None
    camera: XY | None = None
    """In tiles. With none, the camera follows the player."""
    paused: bool = False
    cutscene: bool = False
    battle: Battle | None = None
    time: Time = field(default_factory=Time)
    travellers: Travellers = field(init=False)
    player_options: Player = field(init=False)
    player: Actor = field(init=False)

    def __post_init__(self) -> None:
        self.player_options = self.atlas.first.settings.player
        self.player = self.new_player()
        self.travellers = Travellers(self.time)

    def new_player(self) -> Actor:
        at = self.player_options.at or (0.0, 0.0)
        return new_actor(msgspec.structs.replace(self.player_options, name=PLAYER, at=at))

    def configure_player(self, options: dict[str, Any]) -> None:
        """So that the player has them on every map."""
        configured = overridden(self.player_options, options, self.map.reading)
        assert isinstance(configured, Player)
        self.player_options = configured

    def fact(self, fact: Fact) -> Any:
        source, name = fact
        if source == "on":
            actor = self.map.present(name)
            return int(actor is not None and actor.on)
        if source == "flag":
            return int(name in self.variables.flags)
        if source == "has":
            return self.variables.inventory.get(name, 0)
        return self.variables.vars.get(name) if source == "var" else self.time.minutes

    def facts_on(self, key: str) -> Facts:
        """What conditions read on any map."""
        return self if key == self.map.key else RecordedFacts(self, self.records.get(key))

    def origin_of(self, actor: Actor) -> str:
        """The map whose file an actor's names refer to."""
        return self.map.key if actor.journey is None else actor.journey.origin

    def declared(self, key: Literal["states", "hits"]) -> tuple[str, ...]:
        """Those of the first map, which hold on all, and those of the running one."""
        return (*getattr(self.atlas.first.settings, key), *getattr(self.map.level.settings, key))

    def declare_vars(self, level: Level) -> None:
        for name, value in level.settings.vars.items():
            self.variables.vars.setdefault(name, value)

    @property
    def is_stopped(self) -> bool:
        """Whether even scripts and the player wait."""
        return self.paused or self.battle is not None

    @property
    def script_holds_player(self) -> bool:
        return bool(self.scripts) and any(script.holds_player for script in self.scripts)

    @property
    def player_is_held(self) -> bool:
        """By a line, a script or a cutscene."""
        if self.cutscene or self.talk is not None:
            return True
        return bool(self.scripts) and (self.player in self.directors or self.script_holds_player)

    @property
    def player_is_free(self) -> bool:
        is_able = self.player.states.isdisjoint(_BLOCKING_INPUT)
        return is_able and not self.is_stopped and not self.player_is_held


class RecordedFacts(NamedTuple):
    """On a map that is not running, an entity is on if it was when the map was left."""

    game: Game
    record: Record | None

    def fact(self, fact: Fact) -> Any:
        if fact[0] != "on":
            return self.game.fact(fact)
        kept = self.record.kept.get(fact[1]) if self.record else None
        return int(kept is not None and kept.on)
