"""The world: the one object that a game talks to. Each method checks its arguments, converts
units, and hands the work to a system."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any, Unpack

from overworld.core import shapes
from overworld.core.entity import PLAYER, EntityOptions, Me
from overworld.core.entity.protocols import Steps, Vector
from overworld.core.errors import input_error, quoted
from overworld.core.files import read_bytes, write_atomically
from overworld.core.geometry.ground import SOLID_GROUND, GroundKind
from overworld.core.geometry.units import FRAME_RATE, XY, Units
from overworld.core.level_keys import LevelKeys
from overworld.core.schema.definition import shape_of
from overworld.core.schema.fields import Arrival, Radius
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Reading
from overworld.core.vocabulary.arrays import Arrays
from overworld.core.vocabulary.conditions import CONDITION, holds
from overworld.core.vocabulary.events import Event, InsideChanged
from overworld.core.vocabulary.orders import Order, Plan
from overworld.core.vocabulary.routes import Route
from overworld.core.vocabulary.states import ABILITY, Ability, Advantage, BattleResult, Skill
from overworld.formats import read_draft
from overworld.formats.native import with_includes
from overworld.level.draft import Draft
from overworld.level.level import Level, build_level
from overworld.scripts.speech import tattling
from overworld.world import arguments, whereabouts
from overworld.world.arguments import argument, truth
from overworld.world.entity import (
    Entity,
    actor_anywhere,
    actor_for,
    handle_of,
    name_for,
    unknown_entity,
)
from overworld.world.explain import explain, explain_absent
from overworld.world.gameplay import (
    added_maps,
    authoring,
    combat,
    contacts,
    crossing,
    doubts,
    interaction,
    lifecycle,
    spawning,
    transitions,
)
from overworld.world.gameplay.interaction import Tile
from overworld.world.gameplay.variables import Flags, Inventory, Vars
from overworld.world.hooks import Handles, Hooks
from overworld.world.physics.shapes import SHUNNED
from overworld.world.plans import decisions, dialogue, executor, wording
from overworld.world.plans.checking import checked
from overworld.world.saves import capture, codec
from overworld.world.saves.restore import restore
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.atlas import Atlas
from overworld.world.state.game import Battle, Trip
from overworld.world.state.map import Noise
from overworld.world.state.player import Input
from overworld.world.state.scripts import Dialogue, Line
from overworld.world.state.wiring import WATER_LEVEL
from overworld.world.step import step
from overworld.world.whereabouts import Clock, Place

FilePath = str | os.PathLike[str]

_MOST_CATCH_UP = 15
"""Frames in one `advance`. After a longer stall the world falls behind, and does not rush."""
_ROUNDING = 1e-6
_THROW_HEIGHT = 0.5
_TILE_SIZE = shapes.Number(1e-3, 1e6)
_RECT = shapes.Rectangle()
_SKILL = shape_of(Skill)


class World:
    """A running level. `load` makes one from a file; this constructor takes a level's keys."""

    def __init__(
        self,
        *,
        seed: int = 0,
        name: str | None = None,
        entities: Sequence[Any] = (),
        **level: Unpack[LevelKeys],
    ) -> None:
        """For example `World(size=(1280, 720), tile_size=32, walls=rects)` or `World(map=text)`.

        With a `name`, the maps of `add_map` can lead back to this one.
        """
        name = None if name is None else argument("name", shapes.Text(), name)
        first = build_level(with_includes(Draft(_tables(level, entities))))
        self._begin(Atlas(first, name), seed)

    def _begin(self, atlas: Atlas, seed: int) -> None:
        hooks = Hooks(self, Handles(lambda actor: Entity(self._sim, actor)))
        seed = argument("seed", shapes.Int(), seed)
        self._sim: Simulation = transitions.new_game(hooks, atlas, seed)
        self._flags, self._inventory = Flags(self._sim), Inventory(self._sim)
        self._vars, self._clock = Vars(self._sim), Clock(self._sim)
        self._owed = 0.0
        """The share of a frame that `advance` has been given, and has not run."""
        transitions.start_game(self._sim)
        hooks.raise_error()

    # --- Time ---

    def step(
        self,
        move: Vector = (0.0, 0.0),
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
        self._refuse_inside_frame("step")
        return self._run(1, _input(move, interact, run, jump, ability), 0.0)

    def advance(
        self,
        dt: float,
        move: Vector = (0.0, 0.0),
        interact: bool = False,
        *,
        run: bool = False,
        jump: bool = False,
        ability: Skill | None = None,
    ) -> list[Event]:
        """Run the frames that fit in `dt` seconds, at any frame rate, and return their events."""
        self._refuse_inside_frame("step")
        given = _input(move, interact, run, jump, ability)
        owed = self._owed + arguments.number("dt", dt, arguments.AMOUNT) * FRAME_RATE
        frames = int(owed + _ROUNDING)
        self._owed = owed - frames
        return self._run(min(frames, _MOST_CATCH_UP), given, min(1.0 - self._owed, 1.0))

    def _run(self, frames: int, given: Input, draw_lag: float) -> list[Event]:
        sim = self._sim
        game, hooks = sim.game, sim.hooks
        game.keys.note(given)
        hooks.is_in_frame = True
        try:
            for _ in range(frames):
                step(sim, given)
                hooks.raise_error()
        finally:
            hooks.is_in_frame, sim.draw_lag = False, draw_lag
        events = game.events and [
            wording.delivered(it, game, hooks.translate) for it in game.events
        ]
        game.events = []
        return events

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._sim.game.frame

    @property
    def clock(self) -> Clock | None:
        """The day and the time, if the game's first map has a `clock`."""
        return self._clock if self._sim.game.time.minute else None

    @property
    def paused(self) -> bool:
        """While this is set, frames pass and nothing moves."""
        return self._sim.game.paused

    @paused.setter
    def paused(self, value: bool) -> None:
        self._sim.game.paused = truth("paused", value)

    @property
    def cutscene(self) -> bool:
        """While this is set the player is held, and only what scripts direct moves."""
        return self._sim.game.cutscene

    @cutscene.setter
    def cutscene(self, value: bool) -> None:
        self._sim.game.cutscene = truth("cutscene", value)

    def emit(self, event: Event) -> None:
        """Add an event to those that the current or next step returns."""
        if not isinstance(event, Event):
            raise input_error(f"{quoted(event)} is not an event", "Derive its class from Event.")
        self._sim.emit(event)

    # --- Entities ---

    def __getitem__(self, name: str) -> Entity:
        return handle_of(self._sim, actor_anywhere(self._sim, name))

    def __contains__(self, name: object) -> bool:
        """Whether an entity, given by name or by handle, exists in this world just now."""
        if isinstance(name, Entity):
            return name._sim is self._sim and name.exists
        return isinstance(name, str) and self._sim.map.present(name) is not None

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.entities)

    @property
    def player(self) -> Entity:
        return handle_of(self._sim, self._sim.game.player)

    @property
    def entities(self) -> list[Entity]:
        """All but the player, in file order and then as spawned. Test `exists` before drawing."""
        return self._handles(self._sim.map.residents)

    def spawn(self, name: str | EntityOptions = "", /, **options: Any) -> Entity:
        """Add an entity, with the keys of an `[[entity]]`. A name in use gets a suffix."""
        sim = self._sim
        actor = spawning.spawn(sim, authoring.read_entity(sim, name, options))
        sim.hooks.raise_between_frames()
        return handle_of(sim, actor)

    def spawn_many(
        self, name: str | EntityOptions, points: Iterable[Vector], /, **options: Any
    ) -> list[Entity]:
        """As `spawn` at each point in turn, but quicker. If one is refused, none is added."""
        sim, spots = self._sim, authoring.read_points(self._sim, points)
        if key_like("at", options):
            raise input_error("each has its place in the points", "Leave it out.", key="at")
        definition = authoring.read_entity(
            sim, name, {**options, "at": spots[0] if spots else (0, 0)}
        )
        actors = spawning.spawn_all(sim, definition, spots)
        sim.hooks.raise_between_frames()
        return self._handles(actors)

    def remove(self, entity: Me | str) -> None:
        """Take an entity out for good."""
        sim, actor = self._sim, actor_anywhere(self._sim, entity)
        if actor.name == PLAYER:
            raise input_error("the player cannot be removed", "Move it instead.")
        if actor.row == GONE:
            sim.game.travellers.strike_off(actor)
            sim.handles.pass_on(actor, None)
        else:
            lifecycle.vanish(sim, actor, for_good=True)
        sim.hooks.raise_between_frames()

    def where(self, entity: Me | str) -> Place | None:
        """An entity's map and position, on any map. None while it does not exist."""
        sim, name = self._sim, name_for(self._sim, entity)
        if not self._stays_elsewhere(entity):
            return whereabouts.place_of(sim, actor_anywhere(sim, entity))
        if name not in (spots := whereabouts.spots_elsewhere(sim)):
            known = [*sim.map.by_name, *sorted(sim.game.travellers.names), *spots]
            raise unknown_entity(name, dict.fromkeys(known))
        return whereabouts.place_at(sim, spot) if (spot := spots[name]) else None

    def respawn(self, entity: Me | str = PLAYER) -> None:
        """Put an entity back at its `home`, which for the player is the respawn point."""
        decisions.send_home(self._sim, self._present(entity), "sent")

    def nearby(self, point: Vector, within: float, *, z: float | None = None) -> list[Entity]:
        """The entities whose bodies come within a distance of a point, the player included. With
        `z`, only those that the player could touch if it stood at that height."""
        sim, scale = self._sim, self.tile_size
        within = arguments.number("within", within, arguments.AMOUNT) / scale
        rows = sim.queries.rows_near(self._in_tiles("point", point), within)
        if z is not None:
            low, span = arguments.number("z", z) / scale, sim.queries.span
            high = low + sim.bodies.height(sim.game.player.row)
            rows = [row for row in rows if span(row)[0] <= high and span(row)[1] >= low]
        return self._handles(filter(sim.map.is_at_hand, (sim.map.actors[row] for row in rows)))

    def arrays(self) -> Arrays:
        """NumPy arrays over all that exist, the player first. They are copies, of this frame."""
        return self._sim.poses.of_all(self._sim.draw_lag)

    def in_view(self, rect: Vector) -> list[Entity]:
        """The visible entities whose `rect` meets (x, y, width, height), from back to front."""
        sim, units = self._sim, self._sim.units
        rect = argument("rect", _RECT, rect, Reading(units, Units(bottom=units.bottom)))
        return self._handles(map(sim.map.actors.__getitem__, sim.poses.rows_in_view(rect).tolist()))

    def explain(self, entity: Me | str) -> str:
        """What an entity is doing and why, and why it does or does not notice its target."""
        if self._stays_elsewhere(entity):
            return explain_absent(str(entity), self.where(entity))
        return explain(self._sim, actor_anywhere(self._sim, entity))

    # --- Fighting ---

    def noise(self, at: Vector, loudness: float = 1.0, *, by: Me | str | None = None) -> None:
        """Make a noise, which minds hear on the next frame. Loudness 1 is an ordinary one.

        If a character made it, only minds that hunt its team take notice.
        """
        sim, (x, y) = self._sim, self._in_tiles("at", at)
        loudness = arguments.number("loudness", loudness, arguments.AMOUNT)
        source = None if by is None else self._actor(by)
        z = sim.bodies.z(source.row) if source else sim.map.terrain.at(x, y)[1]
        sim.map.noises.append(Noise(x, y, z, loudness, source.name if source else None))

    def hit(
        self,
        target: Me | str,
        ability: Ability = "strike",
        *,
        by: Me | str = PLAYER,
        origin: Vector | None = None,
        damage: float | None = None,
    ) -> bool:
        """Land a blow, from where `by` is or from `origin`. Returns whether it could land.

        A target with `health` takes `damage`: by default 1, or none from a dash, a freeze or a
        boomerang.
        """
        ability = authoring.read_word(self._sim, "ability", ability, ABILITY)
        damage = None if damage is None else arguments.number("damage", damage, arguments.AMOUNT)
        origin = None if origin is None else arguments.point("origin", origin)
        landed = combat.hit(
            self._sim, self._actor(target), ability, self._actor(by), origin, damage
        )
        self._sim.hooks.raise_between_frames()
        return landed

    def kill(self, entity: Me | str) -> None:
        """Play an entity's death, after which it drops its loot and is removed."""
        combat.kill(self._sim, self._actor(entity))
        self._sim.hooks.raise_between_frames()

    def revive(self, name: Me | str, *, at: Vector | None = None, z: float | None = None) -> Entity:
        """Bring back a dead entity, or one of the level's that was removed, at home or `at`."""
        at = None if at is None else arguments.point("at", at)
        z = None if z is None else arguments.number("z", z)
        actor = combat.revive(self._sim, name_for(self._sim, name), at, z)
        self._sim.hooks.raise_between_frames()
        return handle_of(self._sim, actor)

    @property
    def battle(self) -> Battle | None:
        """The turn-based battle that holds the world, if any."""
        return self._sim.game.battle

    def start_battle(
        self, entity: Me | str, enemies: Sequence[str], advantage: Advantage | None = None
    ) -> None:
        """Hold the world for a battle, as an enemy's touch does. One at a time."""
        enemies = argument("enemies", shapes.ListOf(shapes.Text()), enemies)
        advantage = argument("advantage", shape_of(Advantage | None), advantage)
        combat.start_battle(self._sim, Battle(self._actor(entity).name, tuple(enemies), advantage))

    def end_battle(self, result: BattleResult, *, money: int = 0) -> None:
        """Say how it went: `won`, `fled` or `enemy_fled`. A beaten enemy drops the money."""
        result = argument("result", shape_of(BattleResult), result)
        combat.end_battle(self._sim, result, argument("money", shapes.Int(0), money))
        self._sim.hooks.raise_between_frames()

    # --- The player and the story ---

    @property
    def flags(self) -> Flags:
        return self._flags

    @property
    def inventory(self) -> Inventory:
        """What the player owns, by item. Money is the item `money`."""
        return self._inventory

    @property
    def vars(self) -> Vars:
        """The variables that the game's maps declare."""
        return self._vars

    def item_name(self, item: str) -> str:
        """The name to show for an item, translated."""
        sim = self._sim
        name = wording.item_name(sim.game, argument("item", shapes.Text(), item), sim.map.key)
        return wording.translated(name, sim.hooks.translate)

    @property
    def translate(self) -> Callable[[str], str]:
        """Gives each line, choice and item's name in the player's language. It is no part of a
        save. Assign None for the language that the levels are written in."""
        return self._sim.hooks.translate

    @translate.setter
    def translate(self, value: Callable[[str], str] | None) -> None:
        if value is not None and not callable(value):
            fix = "Give a function from text to text, such as a catalog's gettext."
            raise input_error(f"{quoted(value)} cannot translate", fix, key="translate")
        self._sim.hooks.translate = str if value is None else value

    @property
    def memory(self) -> dict[str, Any]:
        """What belongs to no one entity, as JSON values. Saves keep it. Keys that begin
        with `map:` are dropped on leaving the map."""
        return self._sim.game.variables.memory

    def _is_open_at(self, to: str, point: XY) -> bool:
        sim = self._sim
        ground = sim.ways.unseen_ground(sim.game.atlas.key_for(to, sim.map.key))
        place, mover = ground.place(point), sim.routes.mover(sim.game.player.row, SHUNNED)
        return place is not None and ground.has_room(place.at, mover)

    @property
    def _notes(self) -> dict[str, Any]:
        return self._sim.game.variables.notes

    def holds(self, condition: Any) -> bool:
        """Whether a condition, written as in a level, holds."""
        test = argument("condition", CONDITION, condition)
        if test is not condition:
            doubts.warn_of_test(self._sim.game, test)
        return holds(test, self._sim.game)

    @property
    def held_ability(self) -> Skill | None:
        """The ability whose key is down."""
        return self._sim.game.keys.ability

    @property
    def detected(self) -> list[Entity]:
        """What the player's detector signals, while its `detector_when` holds."""
        return self._handles(transitions.detected(self._sim))

    @property
    def interact_target(self) -> Entity | Tile | None:
        """What the interact key would act on now, for showing a prompt."""
        target = interaction.target_of(self._sim)
        return handle_of(self._sim, target) if isinstance(target, Actor) else target

    def interact(self, entity: Me | str) -> None:
        """Use an entity as the key would, wherever the player is."""
        interaction.interact(self._sim, self._present(entity))
        self._sim.hooks.raise_between_frames()

    def touch(self, entity: Me | str, by: Me | str = PLAYER) -> None:
        """Have a body brush against an entity, wherever the two are."""
        contacts.brush(self._sim, self._present(entity), self._present(by))
        self._sim.hooks.raise_between_frames()

    def tattle(self, entity: Me | str) -> str | None:
        """Show an entity's tattle text, if it has any, and return it."""
        text = self._actor(entity).definition.tattle
        if text is None:
            return None
        self.run_script(tattling(text), self.player)
        return wording.worded(Line(None, text), self._sim.game, self.translate).text

    @property
    def dialogue(self) -> Dialogue | None:
        """The line that is showing, if any."""
        game = self._sim.game
        return wording.worded(game.talk.line, game, self.translate) if game.talk else None

    def choose(self, choice: int | str) -> None:
        """Answer the line that is showing, by a choice's number from 0 or by its text."""
        choice = shapes.unboxed(choice)
        if not isinstance(choice, str | int | float):
            raise input_error(f"{quoted(choice)} is not a choice", "Give its number or its text.")
        executor.close_line(self._sim, dialogue.plan_of_choice(self._sim, choice))
        self._sim.hooks.raise_between_frames()

    def run_script(self, script: str | Steps, owner: Me | str | None = None) -> None:
        """Start one of the level's scripts, some steps, or a plan. `owner` speaks and moves."""
        sim, actor = self._sim, None if owner is None else self._actor(owner)
        plan = authoring.read_script(sim, script, actor)
        executor.start_script(sim, plan, actor, face_to_face=sim.hooks.is_interacting)
        sim.hooks.raise_between_frames()

    # --- The map ---

    @property
    def tile_size(self) -> float:
        return self._sim.units.tile_size

    @property
    def y_up(self) -> bool:
        return self._sim.units.y_up

    @property
    def size(self) -> XY | None:
        """The map's width and height. Open ground has none."""
        terrain, scale = self._sim.map.terrain, self.tile_size
        return (terrain.size[0] * scale, terrain.size[1] * scale) if terrain.bounded else None

    @property
    def map_name(self) -> str:
        """The current map's file, from the folder of the first, or its name if it has no file."""
        return self._sim.game.atlas.title(self._sim.map.key)

    def add_map(
        self, name: str, /, *, entities: Sequence[Any] = (), **level: Unpack[LevelKeys]
    ) -> None:
        """Add a map with a level's keys, which exits then lead to by its name. Saves hold it."""
        name = argument("name", shapes.Text(), name)
        added_maps.add_map(self._sim, name, _tables(level, entities))

    def change_map(
        self, to: FilePath, arrive: str | Vector | None = None, *, then: Plan | Order = ()
    ) -> None:
        """Go to another map as the current or next frame ends. `to` is a path from this map's
        file. `arrive` names an entity there, or is a point in that file's units."""
        game, origin = self._sim.game, self._sim.hooks.origin
        name = str(arguments.path("to", to))
        key = game.atlas.key_for(name, game.map.key if origin is None else origin)
        game.atlas.level(key)
        if arrive is not None:
            arrive = argument("arrive", shape_of(Arrival), arrive)
        trip = Trip(key, arrive, checked(then, self.tile_size))
        game.trip = game.trip or trip

    @property
    def camera(self) -> XY:
        """The middle of the view. It follows the player until assigned; assign None to let it."""
        camera = self._sim.game.camera
        return self._sim.units.from_tiles(*camera) if camera else self.player.pos

    @camera.setter
    def camera(self, value: Vector | None) -> None:
        self._sim.game.camera = None if value is None else self._in_tiles("camera", value)
        self._sim.scheduler.aim_camera(self._sim.game.camera)

    @property
    def inside(self) -> str:
        """The room on this map that the player is in. Outdoors is ""."""
        return self._sim.map.inside

    @inside.setter
    def inside(self, value: str) -> None:
        old, new = self.inside, argument("inside", shapes.Text(), value)
        if new != old:
            self._sim.map.enter_room(new)
            crossing.share_room(self._sim, self._sim.game.player, new)
            self._sim.emit(InsideChanged(PLAYER, self.frame, old, new))

    @property
    def water_level(self) -> float:
        """Where floating entities lie, on open ground."""
        return self._sim.map.water_level

    @water_level.setter
    def water_level(self, value: float) -> None:
        self._sim.map.water_level = arguments.number("water_level", value)
        self._sim.placement.follow_water()
        self._sim.map.wiring.changed(WATER_LEVEL)

    def terrain_at(self, point: Vector) -> tuple[GroundKind, float]:
        """The pair (kind, height) of the ground, such as ("floor", 0.0). Off the map is wall."""
        kind, height = self._sim.map.terrain.at(*self._in_tiles("point", point))
        return kind, height * self.tile_size

    def light_at(self, point: Vector) -> float:
        """From 0 to 1: the map's own light, and that of each lamp whose light gets there."""
        return self._sim.lighting.at(self._in_tiles("point", point))

    def set_terrain(
        self,
        where: Vector,
        kind: GroundKind | None = None,
        *,
        height: float | None = None,
        cost: float | None = None,
    ) -> None:
        """Change the ground in a rectangle (x, y, w, h), or of the tile that holds a point.

        Whoever a wall would bury is moved to the nearest free spot.
        """
        edit = authoring.read_edit(self._sim.map, where, kind, height, cost)
        self._sim.placement.edit_terrain(edit)
        self._sim.obstacles.terrain_changed(edit.rect)

    def has_room(self, point: Vector, radius: float) -> bool:
        """Whether a body of that radius fits wholly on free floor there."""
        radius = argument("radius", shape_of(Radius), radius, self._sim.map.reading)
        return self._sim.queries.has_room(self._in_tiles("point", point), radius / self.tile_size)

    def raycast(self, start: Vector, end: Vector, z: float | None = None) -> XY:
        """How far a thrown thing gets: `end`, or where it meets something solid. It flies at
        height `z`, or else half a tile over the ground at `start`."""
        sim, end = self._sim, arguments.point("end", end)
        (x0, y0), (x1, y1) = self._in_tiles("start", start), sim.units.to_tiles(end)
        level = sim.map.terrain.at(x0, y0)[1] + _THROW_HEIGHT
        level = level if z is None else arguments.number("z", z) / self.tile_size
        clear = sim.queries.cast((x0, y0, level), (x1, y1, level), SOLID_GROUND).clear
        if clear == 1:
            return end
        return sim.units.from_tiles(x0 + (x1 - x0) * clear, y0 + (y1 - y0) * clear)

    def find_path(
        self, start: Vector, goal: Vector, *, smooth: bool = True, walker: Me | str | None = None
    ) -> Route:
        """The cheapest way on the grid for the player's body, or `walker`'s. It changes nothing."""
        sim = self._sim
        mover = sim.routes.mover(self._actor(PLAYER if walker is None else walker).row, SHUNNED)
        ends = self._in_tiles("start", start), self._in_tiles("goal", goal)
        route = sim.router.find(*ends, mover, smooth=truth("smooth", smooth))
        points, scale = tuple(starmap(sim.units.from_tiles, route.points)), self.tile_size
        cost = sim.router.cost_of(route.points) if sim.router.is_weighted else route.length
        return Route(route.outcome == "found", points, route.length * scale, cost * scale)

    # --- Saves ---

    def state_hash(self) -> str:
        """Equal for the same version, level, seed and inputs, on any machine."""
        return codec.hash_of(capture.state_of(self._sim))

    def snapshot(self) -> bytes:
        """The whole state, as `save` would write it."""
        self._refuse_inside_frame("save")
        return codec.encode(capture.save_of(self._sim), self._sim.game.atlas)

    def save(self, path: FilePath) -> None:
        """Write the whole state. An earlier file of that name stays whole if this fails."""
        write_atomically(arguments.path("path", path), self.snapshot())

    def restore(self, save: FilePath | bytes) -> None:
        """Go back to a saved file or a snapshot. A damaged one is refused, and changes nothing."""
        self._refuse_inside_frame("restore")
        if isinstance(save, bytes | bytearray | memoryview):
            restore(self._sim, bytes(save), None)
        else:
            file = arguments.path("save", save)
            restore(self._sim, read_bytes(file), file)
        self._owed = 0.0

    def _refuse_inside_frame(self, action: str) -> None:
        if self._sim.hooks.is_in_frame:
            raise input_error(
                f"cannot {action} in the middle of a frame", "Do it after step returns."
            )

    def _stays_elsewhere(self, entity: object) -> bool:
        """Whether this is a name, and neither of an entity on this map nor of a traveller."""
        sim = self._sim
        return isinstance(entity, str) and not (
            entity in sim.map.by_name or sim.game.travellers.named(entity)
        )

    def _in_tiles(self, name: str, point: Vector) -> XY:
        return self._sim.units.to_tiles(arguments.point(name, point))

    def _handles(self, actors: Iterable[Actor]) -> list[Entity]:
        return list(map(self._sim.handles.__getitem__, actors))

    def _actor(self, entity: Me | str) -> Actor:
        return actor_for(self._sim, entity)

    def _present(self, entity: Me | str) -> Actor:
        actor = self._actor(entity)
        if not self._sim.map.exists(actor):
            cause = "it is not in the world just now"
            raise input_error(cause, "Test .exists first.", entity=actor.name)
        return actor


def _tables(level: LevelKeys, entities: Any) -> dict[str, Any]:
    has_entities = not isinstance(entities, Sequence | None) or entities
    return {**level, "entity": entities} if has_entities else dict(level)


def _input(move: Vector, interact: bool, run: bool, jump: bool, ability: Skill | None) -> Input:
    ability = None if ability is None else argument("ability", _SKILL, ability)
    keys = truth("interact", interact), truth("run", run), truth("jump", jump)
    return Input(arguments.point("move", move), *keys, ability)


def world_of(level: Level, seed: int) -> World:
    world = World.__new__(World)
    world._begin(Atlas(level), seed)
    return world


def load(
    path: FilePath, *, seed: int = 0, tile_size: float | None = None, y_up: bool | None = None
) -> World:
    """Start a world from a level file: .toml, a Tiled or LDtk map, entity data or a .map.

    A project begins in the level that has the player, or with `"game.ldtk#Cave"` in that one.
    With `tile_size` or `y_up`, the world works in those units, whatever the file is written in.
    """
    file, y_up = arguments.path("path", path), None if y_up is None else truth("y_up", y_up)
    if tile_size is not None:
        tile_size = arguments.number("tile_size", tile_size, _TILE_SIZE)
    return world_of(build_level(read_draft(file), tile_size, y_up), seed)
