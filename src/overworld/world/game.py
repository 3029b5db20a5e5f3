"""All of a world's state. Restoring a save builds another of these, and swaps it in."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from overworld.core.entity import PLAYER
from overworld.core.errors import OverworldError, Problem
from overworld.core.geometry.units import XY
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.conditions import Fact
from overworld.core.vocabulary.events import Event, FlagChanged, ItemChanged, MapChanged
from overworld.core.vocabulary.orders import Direct, Order
from overworld.kernels import columns as c
from overworld.world import maps
from overworld.world.actor import Actor
from overworld.world.atlas import FIRST, Atlas
from overworld.world.executor import Executor
from overworld.world.flags import Flags
from overworld.world.inventory import Inventory
from overworld.world.keys import Input, Keys, act
from overworld.world.stage import Stage
from overworld.world.talk import Talk
from overworld.world.threads import Threads
from overworld.world.violence import Battle

if TYPE_CHECKING:
    from overworld.world.world import World


_HELPLESS = ("dead", "dizzy", "frozen", "trapped", "overridden", "interacting", "tattling")
_OF_THIS_MAP = "map:"
_REGIONAL = "regional:"


class Trip(NamedTuple):
    """A change of map that takes place as the frame ends."""

    key: str
    arrive: str | XY | None
    then: tuple[Order, ...]


class Game:
    def __init__(self, world: "World", atlas: Atlas, seed: int) -> None:
        """A game with no map yet: `begin` or a save gives it one."""
        self.world = world
        self.atlas = atlas
        self.seed = seed
        self.player = atlas.first.settings.player
        self.frame = 0
        self.events: list[Event] = []
        self.flags = Flags(self._flag_changed)
        self.executor = Executor(self)
        self.scripts = Threads(self)
        self.talk = Talk(self)
        self.records: dict[str, maps.Record] = {}
        """Of each map that has been entered, in that order. The current one's is out of date."""
        self.trip: Trip | None = None
        self.camera: XY | None = None
        """In tiles. With none, the camera follows the player."""
        self.paused = False
        self.cutscene = False
        self.battle: Battle | None = None
        self.keys = Keys()
        self.inventory = Inventory(self.player.carry_limits, self._item_changed)
        self.memory: dict[str, Any] = {}
        self.is_interacting = False
        self.is_stepping = False
        self.error: OverworldError | None = None
        self.stage: Stage

    def begin(self) -> None:
        self.flags.load(self.atlas.first.settings.flags)
        self.inventory.load(self.player.inventory)
        self.stage = maps.build_stage(self, FIRST, None)
        self.records[FIRST] = maps.Record()
        maps.start_stage(self.stage)

    def fact(self, fact: Fact) -> int:
        source, name = fact
        if source == "on":
            actor = self.stage.present(name)
            return int(actor is not None and actor.on)
        return int(name in self.flags) if source == "flag" else self.inventory[name]

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def call(self, actor: Actor, hook: Callable[..., Any], *arguments: Any) -> None:
        """Run a hook. If it raises, the frame is still finished, and the error follows it."""
        try:
            hook(actor.handle, self.world, *arguments)
        except Exception as error:
            self.blame(actor, error)

    def blame(self, actor: Actor | None, error: Exception) -> None:
        if self.error is not None:
            return
        name = actor.name if actor else None
        if isinstance(error, OverworldError):
            problem = error.problems[0]
            problem = msgspec.structs.replace(problem, entity=problem.entity or name)
        elif isinstance(error, Invalid):
            problem = Problem(error.faults[0].cause, error.faults[0].fix, entity=name)
        else:
            problem = Problem(f"its code raised {type(error).__name__}: {error}", entity=name)
        self.error = OverworldError(problem)
        self.error.__cause__ = error

    def raise_error(self) -> None:
        error, self.error = self.error, None
        if error is not None:
            raise error

    def raise_between_frames(self) -> None:
        """Inside a frame, an error waits for its end."""
        if not self.is_stepping:
            self.raise_error()

    def step(self, given: Input) -> None:
        self.frame += 1
        stage = self.stage
        dial = stage.space.dial
        dial[c.FRAME] = float(self.frame)
        act(self, given)
        stage.wiring.settle()
        holds = self._holds()
        dial[c.HOLDS] = float(holds)
        stage.timers.clock += not holds
        self.aim_camera()
        stage.run_frame()
        stage.timers.tick()
        if self.scripts.running:
            self.scripts.tick()
        stage.wiring.settle()
        if stage.resting:
            stage.restamp_objects()
        if self.trip is not None:
            self._travel(self.trip)

    def aim_camera(self) -> None:
        space = self.stage.space
        space.dial[c.CAMERA_X], space.dial[c.CAMERA_Y] = self.camera or space.xy(c.PLAYER_ROW)

    @property
    def is_stopped(self) -> bool:
        """Whether even scripts and the player wait."""
        return self.paused or self.battle is not None

    @property
    def player_is_held(self) -> bool:
        """By a line, a script or a cutscene."""
        if self.cutscene or self.talk.line is not None or self.stage.player.director is not None:
            return True
        return bool(self.scripts.running) and self.scripts.hold_player

    @property
    def player_is_free(self) -> bool:
        is_able = self.stage.player.states.isdisjoint(_HELPLESS)
        return is_able and not self.is_stopped and not self.player_is_held

    def _holds(self) -> int:
        holds = c.BATTLE * (self.battle is not None) | c.PAUSE * self.paused
        holds |= c.CUTSCENE * self.cutscene
        if (self.scripts.running or self.talk.line) and self.stage.level.settings.dialogue_pauses:
            holds |= c.MESSAGE * (self.talk.line is not None)
            holds |= c.CUTSCENE * self.scripts.hold_player
        return holds

    def _travel(self, trip: Trip) -> None:
        self.trip, old = None, self.stage
        self.records[old.key] = maps.record_of(old)
        flags = list(self.flags)
        try:
            if self.atlas.level(trip.key).settings.area != old.level.settings.area:
                self.flags.load(flag for flag in flags if not flag.startswith(_REGIONAL))
            stage = maps.build_stage(self, trip.key, trip.arrive)
        except OverworldError as error:
            self.flags.load(flags)
            self.error = self.error or error
            return
        finally:
            left, self.records[old.key] = self.records[old.key], maps.Record()
        self.events += [FlagChanged(None, self.frame, f, False) for f in flags if not self.flags[f]]
        self.scripts.stop_all()
        self.talk.abandon()
        self.records[old.key], self.records[trip.key] = left, maps.Record()
        player, facing = stage.player, (c.FACE_X, c.FACE_Y)
        player.handle, player.memory = old.player.handle, old.player.memory
        player.handle._actor = player
        player.states = old.player.states
        stage.states.apply(player)
        for name, due in old.player.timers.items():
            stage.timers.set(player, name, due - old.timers.clock)
        for column in facing:
            stage.space.real[column][c.PLAYER_ROW] = old.space.real[column][c.PLAYER_ROW]
        old.close()
        self.stage, self.camera = stage, None
        stage.space.dial[c.FRAME] = float(self.frame)
        titles = self.atlas.title(old.key), self.atlas.title(trip.key)
        self.emit(MapChanged(player.name, self.frame, *titles))
        for key in [key for key in self.memory if key.startswith(_OF_THIS_MAP)]:
            del self.memory[key]
        maps.start_stage(stage)
        if trip.then:
            self.scripts.start((Direct(player.name, trip.then),), None)

    def _flag_changed(self, name: str, value: bool) -> None:
        self.emit(FlagChanged(None, self.frame, name, value))
        self.stage.wiring.changed(("flag", name))

    def _item_changed(self, item: str, old: int, new: int) -> None:
        self.emit(ItemChanged(PLAYER, self.frame, item, old, new))
        self.stage.wiring.changed(("has", item))
