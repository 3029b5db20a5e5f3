"""The world: the one object that a game talks to."""

import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from overworld.characters.cast import Character
from overworld.core import limits, shapes
from overworld.core.conditions import CONDITION, holds
from overworld.core.definition import shape_of, table_of
from overworld.core.entity import ENTITY_TYPES, PLAYER, STEPS, EntityDef, Step, compiled
from overworld.core.errors import OverworldError, Problem, quoted, refusal, suggestion
from overworld.core.events import Event, InsideChanged
from overworld.core.fields import Radius
from overworld.core.files import read_bytes, write_atomically
from overworld.core.orders import Call, Plan, Run, Say
from overworld.core.protocols import Me
from overworld.core.shapes import Reading
from overworld.core.states import ANY_ABILITY, Ability, Advantage, BattleResult, Skill
from overworld.core.terrain import BARRIER, WALL, GroundKind
from overworld.core.units import FRAME_RATE, XY, Units
from overworld.formats import read_draft
from overworld.formats.native import with_includes
from overworld.kernels import columns as c
from overworld.kernels import jit
from overworld.level.draft import Draft
from overworld.level.ground import Area
from overworld.level.level import Level, build_level
from overworld.level.references import Known, Mention, dangling, mentions
from overworld.level.report import key_text
from overworld.world import arguments, interaction, saving, violence
from overworld.world.actor import GONE, Actor
from overworld.world.arguments import argument
from overworld.world.atlas import Atlas
from overworld.world.bodies import SHUNNED
from overworld.world.entity import Entity
from overworld.world.executor import checked, is_order
from overworld.world.explain import explain
from overworld.world.flags import Flags
from overworld.world.game import Game, Trip
from overworld.world.interaction import Tile
from overworld.world.inventory import Inventory
from overworld.world.keys import Input
from overworld.world.noises import Noise
from overworld.world.router import Mover
from overworld.world.talk import Dialogue
from overworld.world.violence import Battle

FilePath = str | os.PathLike[str]

_MOST_CATCH_UP = 15
"""Frames in one `advance`. After a longer stall the world falls behind, and does not rush."""
_ROUNDING = 1e-6
_THROW_HEIGHT = 0.5
_SKILL = shape_of(Skill)
_ABILITY = shapes.OneOf(ANY_ABILITY)
_TILE_SIZE = shapes.Number(1e-3, 1e6)


class Route(msgspec.Struct, frozen=True):
    """The answer of `find_path`."""

    found: bool
    points: tuple[XY, ...] = ()
    """From the start to the goal, both included."""
    length: float = 0.0


class World:
    """A running level. `load` makes one from a file; this constructor takes a level's keys."""

    def __init__(self, *, seed: int = 0, entities: Sequence[Any] = (), **level: Any) -> None:
        """For example `World(size=(1280, 720), tile_size=32, walls=rects)` or `World(map=text)`."""
        if entities:
            level["entity"] = entities
        self._begin(build_level(with_includes(Draft(level))), seed)

    def _begin(self, level: Level, seed: int) -> None:
        seed = argument("seed", shapes.Whole(), seed)
        jit.compile_all()
        self._owed = 0.0
        self._lag = 0.0
        """The share of a frame by which `draw_pos` trails `pos`."""
        self._game = Game(self, Atlas(level), seed)
        self._game.begin()
        self._game.raise_error()

    # Time

    def step(
        self,
        move: XY = (0.0, 0.0),
        interact: bool = False,
        *,
        run: bool = False,
        jump: bool = False,
        ability: Skill | None = None,
    ) -> list[Event]:
        """Run one frame of 1/60 s, and return its events.

        `move` is the stick: its length, up to 1, is the share of the player's speed. The others say
        which keys are down. Only a fresh press interacts, jumps or uses an ability.
        """
        events = self._run(1, _input(move, interact, run, jump, ability))
        self._lag = 0.0
        return events

    def advance(
        self,
        dt: float,
        move: XY = (0.0, 0.0),
        interact: bool = False,
        *,
        run: bool = False,
        jump: bool = False,
        ability: Skill | None = None,
    ) -> list[Event]:
        """Run the frames that fit in `dt` seconds, at any frame rate, and return their events."""
        given = _input(move, interact, run, jump, ability)
        owed = self._owed + arguments.number("dt", dt, arguments.AMOUNT) * FRAME_RATE
        frames = int(owed + _ROUNDING)
        self._owed = owed - frames
        self._lag = min(1.0 - self._owed, 1.0)
        return self._run(min(frames, _MOST_CATCH_UP), given)

    def _run(self, frames: int, given: Input) -> list[Event]:
        self._refuse_inside_frame("step")
        game = self._game
        game.keys.note(given)
        game.is_stepping = True
        try:
            for _ in range(frames):
                game.step(given)
                game.raise_error()
        finally:
            game.is_stepping = False
        events, game.events = game.events, []
        return events

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._game.frame

    @property
    def paused(self) -> bool:
        """While this is set, frames pass and nothing moves."""
        return self._game.paused

    @paused.setter
    def paused(self, value: bool) -> None:
        self._game.paused = bool(value)

    @property
    def cutscene(self) -> bool:
        """While this is set the player is held, and only what scripts direct moves."""
        return self._game.cutscene

    @cutscene.setter
    def cutscene(self, value: bool) -> None:
        self._game.cutscene = bool(value)

    # Entities

    def __getitem__(self, name: str) -> Entity:
        return self._named(name).handle

    def __contains__(self, name: object) -> bool:
        """Whether an entity of that name exists just now."""
        return isinstance(name, str) and self._game.stage.present(name) is not None

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.entities)

    @property
    def player(self) -> Entity:
        return self._game.stage.player.handle

    @property
    def entities(self) -> list[Entity]:
        """All but the player, in file order and then as spawned. Test `exists` before drawing."""
        return [actor.handle for actor in self._game.stage.actors[1:] if actor.row != GONE]

    def spawn(self, name: str | EntityDef = "", /, **options: Any) -> Entity:
        """Add an entity, with the keys of an `[[entity]]`. A name in use gets a suffix."""
        stage = self._game.stage
        given = ENTITY_TYPES.write(name) if isinstance(name, EntityDef) else {"name": name}
        table = {**given, **options}
        name = str(table.get("name", ""))
        if len(stage.by_name) > limits.ENTITIES:
            raise refusal(f"the map has its limit of {limits.ENTITIES:,} entities", "Remove some.")
        definition = argument("", stage.entity_shape, table, stage.reading, name)
        # It may name entities that are spawned after it, but no script can be added later.
        known = Known(stage.by_name, stage.level.scripts, stage.level.folder)
        for mention in mentions(definition, ENTITY_TYPES):
            if mention.of == "script" and (fault := dangling(mention, known)):
                raise refusal(fault.cause, fault.fix, entity=name, key=key_text(fault.path))
        actor = stage.spawn(definition)
        self._game.raise_between_frames()
        return actor.handle

    def remove(self, entity: Me | str) -> None:
        """Take an entity out for good."""
        actor = self._actor(entity)
        if actor.name == PLAYER:
            raise refusal("the player cannot be removed", "Move it instead.")
        actor.stage.vanish(actor, for_good=True)
        self._game.raise_between_frames()

    def respawn(self, entity: Me | str = PLAYER) -> None:
        """Put an entity back at its `home`, which for the player is the respawn point."""
        actor = self._present(entity)
        actor.stage.control.send_home(actor, "sent")

    def nearby(self, point: XY, within: float, *, z: float | None = None) -> list[Entity]:
        """Those whose bodies come within a distance of a point, the player included. With `z`,
        only those that the player could touch if it stood at that height."""
        stage = self._game.stage
        space, scale = stage.space, stage.units.tile_size
        spot = stage.units.to_tiles(arguments.point("point", point))
        rows = space.rows_near(spot, arguments.number("within", within, arguments.AMOUNT) / scale)
        if z is not None:
            low = arguments.number("z", z) / scale
            high = low + space.real[c.HEIGHT][c.PLAYER_ROW]
            rows = [row for row in rows if space.span(row)[0] <= high and space.span(row)[1] >= low]
        return [stage.actors[row].handle for row in rows if stage.is_at_hand(stage.actors[row])]

    def explain(self, entity: Me | str) -> str:
        """What an entity is doing and why, and why it does or does not notice its target."""
        return explain(self._actor(entity))

    # Fighting

    def noise(self, at: XY, loudness: float = 1.0, *, by: Me | str | None = None) -> None:
        """Make a noise, which minds hear on the next frame. Loudness 1 is an ordinary one.

        If a character made it, only those that hunt its team take notice.
        """
        stage = self._game.stage
        x, y = stage.units.to_tiles(arguments.point("at", at))
        loudness = arguments.number("loudness", loudness, arguments.AMOUNT)
        source = None if by is None else self._actor(by)
        z = stage.space.real[c.Z][source.row] if source else stage.space.terrain.at(x, y)[1]
        stage.noises.add(Noise(x, y, z, loudness, source.name if source else None))

    def hit(
        self,
        target: Me | str,
        ability: Ability = "strike",
        *,
        by: Me | str = PLAYER,
        origin: XY | None = None,
    ) -> bool:
        """Land a blow, from where `by` is or from `origin`. Returns whether it could land."""
        ability = argument("ability", _ABILITY, ability)
        origin = None if origin is None else arguments.point("origin", origin)
        landed = violence.hit(self._game, self._actor(target), ability, self._actor(by), origin)
        self._game.raise_between_frames()
        return landed

    def kill(self, entity: Me | str) -> None:
        """Play an entity's death, after which it drops its loot and is removed."""
        violence.kill(self._game, self._actor(entity))
        self._game.raise_between_frames()

    def revive(self, name: str, *, at: XY | None = None, z: float | None = None) -> Entity:
        """Bring back one that is dead, or one of the level's that was removed, at home or `at`."""
        at = None if at is None else arguments.point("at", at)
        z = None if z is None else arguments.number("z", z)
        actor = violence.revive(self._game, name, at, z)
        self._game.raise_between_frames()
        return actor.handle

    @property
    def battle(self) -> Battle | None:
        """The turn-based battle that holds the world, if any."""
        return self._game.battle

    def start_battle(
        self, entity: Me | str, enemies: Sequence[str], advantage: Advantage | None = None
    ) -> None:
        """Hold the world for a battle, as an enemy's touch does. One at a time."""
        enemies = argument("enemies", shapes.ListOf(shapes.Text()), enemies)
        advantage = argument("advantage", shape_of(Advantage | None), advantage)
        violence.start_battle(
            self._game, Battle(self._actor(entity).name, tuple(enemies), advantage)
        )

    def end_battle(self, result: BattleResult, *, money: int = 0) -> None:
        """Say how it went: `won`, `fled` or `enemy_fled`. A beaten enemy drops the money."""
        result = argument("result", shape_of(BattleResult), result)
        violence.end_battle(self._game, result, argument("money", shapes.Whole(0), money))
        self._game.raise_between_frames()

    # Story

    @property
    def interact_target(self) -> Entity | Tile | None:
        """What the interact key would act on now, for showing a prompt."""
        game = self._game
        target = interaction.target_of(game.stage) if game.player_is_free else None
        return target.handle if isinstance(target, Actor) else target

    def interact(self, entity: Me | str) -> None:
        """Use an entity as the key would, wherever the player is."""
        actor = self._present(entity)
        interaction.interact(actor.stage, actor)
        self._game.raise_between_frames()

    def touch(self, entity: Me | str, by: Me | str = PLAYER) -> None:
        """Have a body brush against an entity, wherever the two are."""
        game, actor, body = self._game, self._present(entity), self._present(by)
        if isinstance(actor.definition, Character):
            game.stage.control.touch(actor, began=True)
        else:
            game.stage.touches.tell_touched(body, actor)
            if body not in game.stage.touches.on_box.get(actor, ()):
                game.stage.touches.tell_left([(body, actor)])
        game.raise_between_frames()

    @property
    def inventory(self) -> Inventory:
        """What the player owns, by item. Money is the item `money`."""
        return self._game.inventory

    @property
    def memory(self) -> dict[str, Any]:
        """What belongs to no one entity or map, as JSON values. Saves keep it."""
        return self._game.memory

    @property
    def held_ability(self) -> Skill | None:
        """The ability whose key is down."""
        return self._game.keys.ability

    @property
    def detected(self) -> list[Entity]:
        """What the player's detector signals, while its `detector_when` holds."""
        if not self.holds(self._game.player.detector_when):
            return []
        return [
            entity
            for entity in self.entities
            if entity.exists and (definition := entity.definition).detectable
            if entity.distance_to(self.player) < (definition.detectable_within or math.inf)
            if definition.hides_something(entity, self)
        ]

    def tattle(self, entity: Me | str) -> str | None:
        """Show an entity's tattle text, if it has any, and return it."""
        text = self._actor(entity).definition.tattle
        if text is not None:
            begin, end = (
                Call("state.set", {"state": "tattling", "value": v}) for v in (True, False)
            )
            plan: Plan = [begin, Say(text), end]
            self.run_script(plan, self.player)
        return text

    @property
    def flags(self) -> Flags:
        return self._game.flags

    def holds(self, condition: Any) -> bool:
        """Whether a condition, written as in a level, holds."""
        return holds(argument("condition", CONDITION, condition), self._game)

    @property
    def dialogue(self) -> Dialogue | None:
        """The line that is showing, if any."""
        return self._game.talk.line

    def choose(self, choice: int | str) -> None:
        """Answer the line that is showing, by a choice's number from 0 or by its text."""
        self._game.talk.choose(choice)
        self._game.raise_between_frames()

    def run_script(
        self, script: str | Sequence[Step] | Plan, owner: Me | str | None = None
    ) -> None:
        """Start one of the level's scripts, some steps, or a plan. `owner` speaks and moves."""
        game = self._game
        actor = None if owner is None else self._actor(owner)
        if isinstance(script, str):
            known = Known((), game.stage.level.scripts, Path())
            if fault := dangling(Mention((), "script", script), known):
                raise refusal(fault.cause, fault.fix)
            plan = checked(Run(script))
        elif isinstance(script, Sequence) and all(map(is_order, script)):
            plan = checked(script)
        elif isinstance(script, Sequence) and all(isinstance(step, Step) for step in script):
            plan = compiled(tuple(step for step in script if isinstance(step, Step)))
        else:
            plan = compiled(argument("script", shapes.ListOf(STEPS), script, game.stage.reading))
        game.scripts.start(plan, actor, face_to_face=game.is_interacting)
        self._game.raise_between_frames()

    def emit(self, event: Event) -> None:
        """Add an event to those that the current or next step returns."""
        if not isinstance(event, Event):
            raise refusal(f"{quoted(event)} is not an event", "Derive its class from Event.")
        self._game.emit(event)

    # The map

    @property
    def tile_size(self) -> float:
        return self._game.stage.units.tile_size

    @property
    def y_up(self) -> bool:
        return self._game.stage.units.y_up

    @property
    def map_name(self) -> str:
        """The current map's file, from the folder of the first."""
        return self._game.atlas.title(self._game.stage.key)

    @property
    def camera(self) -> XY:
        """The middle of the view. It follows the player until assigned; assign None to let it."""
        game = self._game
        return game.stage.units.from_tiles(*game.camera) if game.camera else self.player.pos

    @camera.setter
    def camera(self, value: XY | None) -> None:
        game = self._game
        units = game.stage.units
        game.camera = None if value is None else units.to_tiles(arguments.point("camera", value))
        game.aim_camera()

    @property
    def inside(self) -> str:
        """The room on this map that the player is in. Outdoors is ""."""
        return self._game.stage.inside

    @inside.setter
    def inside(self, value: str) -> None:
        old, new = self.inside, argument("inside", shapes.Text(), value)
        if new != old:
            self._game.stage.enter_room(new)
            self._game.emit(InsideChanged(PLAYER, self.frame, old, new))

    @property
    def water_level(self) -> float:
        """Where those that float lie, on open ground."""
        return self._game.stage.water_level

    @water_level.setter
    def water_level(self, value: float) -> None:
        self._game.stage.water_level = arguments.number("water_level", value)
        self._game.stage.bodies.float_all()

    def raycast(self, start: XY, end: XY, z: float | None = None) -> XY:
        """How far a thrown thing gets: `end`, or where it meets something solid. It flies at
        height `z`, or else half a tile over the ground at `start`."""
        stage = self._game.stage
        units, ends = stage.units, (arguments.point("start", start), arguments.point("end", end))
        (x0, y0), (x1, y1) = map(units.to_tiles, ends)
        level = stage.space.terrain.at(x0, y0)[1] + _THROW_HEIGHT
        level = level if z is None else arguments.number("z", z) / units.tile_size
        clear = stage.space.cast((x0, y0, level), (x1, y1, level), WALL | BARRIER, c.IS_OBJECT)[0]
        return (
            ends[1]
            if clear == 1
            else units.from_tiles(x0 + (x1 - x0) * clear, y0 + (y1 - y0) * clear)
        )

    def change_map(self, to: str, arrive: str | XY | None = None, *, then: Plan = ()) -> None:
        """Go to another map as the current or next frame ends. `to` is a path from this map's
        file. `arrive` names an entity there, or is a point in that file's units."""
        game = self._game
        key = game.atlas.key_for(os.fspath(to), game.stage.key)
        game.atlas.level(key)
        if arrive is not None and not isinstance(arrive, str):
            arrive = arguments.point("arrive", arrive)
        game.trip = game.trip or Trip(key, arrive, checked(then))

    def terrain_at(self, point: XY) -> tuple[GroundKind, float]:
        """The kind and the height of the ground."""
        stage = self._game.stage
        kind, height = stage.space.terrain.at(
            *stage.units.to_tiles(arguments.point("point", point))
        )
        return kind, height * stage.units.tile_size

    def has_room(self, point: XY, radius: float) -> bool:
        """Whether a body of that radius fits wholly on free floor there."""
        stage = self._game.stage
        radius = argument("radius", shape_of(Radius), radius, stage.reading) / self.tile_size
        return stage.space.has_room(stage.units.to_tiles(arguments.point("point", point)), radius)

    def set_terrain(
        self, where: Sequence[float], kind: GroundKind | None = None, *, height: float | None = None
    ) -> None:
        """Change the ground in a rectangle (x, y, w, h), or of the tile that holds a point.

        Whoever a wall would bury is moved to the nearest free spot.
        """
        stage = self._game.stage
        units, terrain = stage.units, stage.space.terrain
        is_point = hasattr(where, "__len__") and len(where) == len("xy")
        table = {"rect": (0, 0, 0, 0) if is_point else where, "kind": kind, "height": height}
        area = argument("", table_of(Area), table, Reading(units, Units(bottom=units.bottom)))
        rect = area.rect
        if is_point:
            x, y = units.to_tiles(arguments.point("where", where))
            # With y up, a tile's own corner is its lower one, as it is its upper with y down.
            rect = (x // 1, -(-y // 1) - 1 if units.y_up else y // 1, 1.0, 1.0)
        if not terrain.cells[terrain.window(rect)].size:
            raise refusal(f"{quoted(where)} is outside the map", "Give a place on it.")
        stage.bodies.edit_terrain((rect, area.kind, area.height))

    def find_path(
        self, start: XY, goal: XY, *, smooth: bool = True, walker: Me | str | None = None
    ) -> Route:
        """The shortest way on the grid for the player's body, or `walker`'s. It changes nothing."""
        stage = self._game.stage
        space, units = stage.space, stage.units
        row = c.PLAYER_ROW if walker is None else self._actor(walker).row
        mover = Mover(space.real[c.RADIUS][row], space.whole[c.STOPPED_BY][row] | SHUNNED)
        ends = (arguments.point("start", start), arguments.point("goal", goal))
        route = space.router.find(
            units.to_tiles(ends[0]), units.to_tiles(ends[1]), mover, smooth=smooth
        )
        points = tuple(units.from_tiles(x, y) for x, y in route.points)
        return Route(route.outcome == "found", points, route.length * units.tile_size)

    # Saves

    def state_hash(self) -> str:
        """Equal for the same version, level, seed and inputs, on any machine."""
        return saving.state_hash(self._game)

    def snapshot(self) -> bytes:
        """The whole state, as `save` would write it."""
        self._refuse_inside_frame("save")
        return saving.snapshot(self._game)

    def save(self, path: FilePath) -> None:
        """Write the whole state. An earlier file of that name stays whole if this fails."""
        write_atomically(Path(path), self.snapshot())

    def restore(self, save: FilePath | bytes) -> None:
        """Go back to a saved file or a snapshot. A damaged one is refused, and changes nothing."""
        self._refuse_inside_frame("restore")
        file = None if isinstance(save, bytes | bytearray | memoryview) else Path(save)
        data = read_bytes(file) if file else bytes(save)  # type: ignore[arg-type]
        self._game = saving.restored(self._game, data, file)
        self._owed = self._lag = 0.0

    def _named(self, name: str) -> Actor:
        named = self._game.stage.by_name
        if not isinstance(name, str) or name not in named:
            raise UnknownEntity(
                Problem(f"no entity is named {quoted(name)}", suggestion(name, named))
            )
        return named[name]

    def _actor(self, entity: Me | str) -> Actor:
        if not isinstance(entity, Entity):
            return self._named(entity)  # type: ignore[arg-type]
        if entity._live.stage is not self._game.stage:
            raise refusal("it belongs to another world", "Look it up by name.", entity=entity.name)
        return entity._actor

    def _present(self, entity: Me | str) -> Actor:
        actor = self._actor(entity)
        if not actor.handle.exists:
            raise refusal(
                "it is not in the world just now", "Test .exists first.", entity=actor.name
            )
        return actor

    def _refuse_inside_frame(self, action: str) -> None:
        if self._game.is_stepping:
            raise refusal(f"cannot {action} in the middle of a frame", "Do it after step returns.")


def _input(move: XY, interact: bool, run: bool, jump: bool, ability: Skill | None) -> Input:
    ability = None if ability is None else argument("ability", _SKILL, ability)
    return Input(arguments.point("move", move), bool(interact), bool(run), bool(jump), ability)


class UnknownEntity(OverworldError, KeyError):
    """Also a KeyError, as `world[name]` looks like a dictionary."""


def load(
    path: FilePath, *, seed: int = 0, tile_size: float | None = None, y_up: bool | None = None
) -> World:
    """Start a world from a level file: .toml, a Tiled map, entity data or a Moving AI .map.

    With `tile_size` or `y_up`, the world works in those units, whatever the file is written in.
    """
    if not isinstance(path, str | os.PathLike):
        raise refusal(f"{quoted(path)} is not a path", "Give the name of a level file.")
    if tile_size is not None:
        tile_size = arguments.number("tile_size", tile_size, _TILE_SIZE)
    world = World.__new__(World)
    world._begin(build_level(read_draft(Path(path)), tile_size, y_up), seed)
    return world
