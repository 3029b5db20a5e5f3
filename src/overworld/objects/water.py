"""Water that can be frozen: geysers, drips, and the ice cubes that they lift and make."""

import math

from overworld.core.entity import (
    BodyClass,
    MapObject,
    Me,
    Scene,
    Timed,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.trig import length, unit_vector
from overworld.core.geometry.units import FRAME_SECONDS, Tiles
from overworld.core.origin import is_built_in
from overworld.core.schema.fields import Count, Distance, Duration, Factor, Speed
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.orders import Glide, Plan, Wait
from overworld.core.vocabulary.states import Hit
from overworld.objects.coordinates import Shift, Spot
from overworld.objects.rocks import Rock

_LEG_FRAMES = 6
"""A geyser moves in straight legs this long, between points that are on its true curve."""
_LEG_SECONDS = _LEG_FRAMES * FRAME_SECONDS
_SINK_RATE = 0.025
_LEFT_AFTER_A_LEG = math.prod([1.0 - _SINK_RATE] * _LEG_FRAMES)
_AT_REST_TILES = 0.01
_LIFT_RATE = 0.1


@register("ice_cube")
class IceCube(Rock):
    """A rock of ice. Geysers lift it, and it breaks in a pit or against a lookout."""

    range: Distance | None = None
    """The cube breaks when it gets farther than this from `range_from`."""
    range_from: Spot | None = None
    """The point that `range` is measured from. Left out, it is the cube's home."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("npc", "enemy", *super().feels)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        behavior = other.behavior
        if is_built_in(type(behavior)) and getattr(behavior, "lookout", None) is not None:
            world.kill(me)
        else:
            super().touched(me, world, other)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        set_timer(me, FRAME_SECONDS, "watch")
        super().struck(me, world, hit)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "lifetime" or self._has_fallen(me, world) or self._has_strayed(me):
            world.kill(me)
        elif name != "watch":
            super().timer_due(me, world, name)
        elif me.is_busy or not me.grounded or me.standing_on is not None:
            set_timer(me, FRAME_SECONDS, "watch")

    def _has_fallen(self, me: Me, world: Scene) -> bool:
        kind, brink = world.terrain_at(me.pos)
        return me.outcome == "failed" or (kind == "pit" and me.z + self.height < brink)

    def _has_strayed(self, me: Me) -> bool:
        if self.range is None:
            return False
        anchor = self.range_from or Spot(at=me.home, z=me.home_z)
        above = 0.0 if anchor.z is None else me.z - anchor.z
        return length(me.distance_to(anchor.at), above) > self.range


@register("drip", "Dropplet")
class Drip(MapObject):
    """A drop that falls from `z` to the ground again and again, and can be frozen into a cube."""

    solid: bool = False
    interval: Duration = 0.5
    """The time from one drop landing to the next falling. The splash can be frozen meanwhile."""
    fall_speed: Speed = Tiles(10.0)
    """How fast a drop falls."""
    push_speed: Speed = Tiles(5.0)
    """How fast a strike sends the cube away."""
    hop_speed: Speed = Tiles(10.0)
    """How fast a strike sends the cube up."""
    directions: Count | None = None
    """The cube moves only in this many evenly spaced directions."""
    cube_range: Distance | None = None
    """The cube breaks when it gets farther than this from the drip."""
    range_offset: Shift | None = None
    """The offset from the drip's start to the point that `cube_range` is measured from. Left out,
    the range is measured along the ground."""
    cube_lifetime: Duration | None = None
    """The cube breaks after this long."""

    def plan(self, me: Me, world: Scene) -> Plan:
        ground = self._ground(me, world)
        if ground == me.home_z or not self.fall_speed:
            return ()
        me.z = me.home_z
        return [Glide((me.home_z - ground) / self.fall_speed, z=ground), Wait(self.interval)]

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability != "freeze":
            return
        old = notes_of(me).get("cube")
        if old in world and isinstance(world[str(old)].definition, IceCube):
            world.kill(str(old))
        (x, y), offset = me.home, self.range_offset
        anchor: dict[str, object] = {"at": (x, y)}
        if offset is not None:
            anchor = {"at": (x + offset.by[0], y + offset.by[1]), "z": me.home_z + offset.up}
        cube = world.spawn(
            f"{me.name} cube",
            type="ice_cube",
            at=me.pos,
            z=self._ground(me, world),
            push_speed=self.push_speed,
            hop_speed=self.hop_speed,
            directions=self.directions,
            range=self.cube_range,
            range_from=anchor,
            lifetime=self.cube_lifetime,
            inside=self.inside,
            always_active=True,
            persistent=False,
        )
        cube.z, notes_of(me)["cube"] = me.z, cube.name
        set_timer(cube, FRAME_SECONDS, "watch")
        me.replan()

    def _ground(self, me: Me, world: Scene) -> float:
        return min(world.terrain_at(me.pos)[1], me.home_z)


@register("geyser", "Geizer")
class Geyser(MapObject, Timed):
    """A jet that lifts ice cubes, and that can be frozen to stand on. It is on while powered."""

    solid: bool = False
    height: Distance = Tiles(3.0)
    powered_when: Condition = ALWAYS
    """The geyser spouts while this holds."""
    sink: Distance = Tiles(10.0)
    """How far the geyser sinks without power."""
    starts_sunk: bool = False
    """The geyser starts sunk. With power, it then rises."""
    bob_height: Distance = 0.0
    """How far the geyser's top swings up and down."""
    bob_period: Duration = 4.0
    """The time of one whole swing."""
    frozen_for: Duration = 5.0
    """How long the geyser stays frozen."""
    long_freeze_factor: Factor = 3.0
    """Multiplies `frozen_for` while the player's `long_freeze_when` holds."""
    freezes_in_ice_field: bool = True
    """An ice switch's field also freezes the geyser, and keeps it frozen."""
    on_water: bool = False
    """The geyser's base follows the water's height."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("object",)

    @property
    def follows_water(self) -> bool:
        return self.on_water

    def start(self, me: Me, world: Scene) -> None:
        depth = self.sink if self.starts_sunk else 0.0
        notes_of(me).update(depth=depth, phase=me.random(0, 360), cubes=[], in_field=False)
        me.z = self._level(me, world)

    def rewire(self, me: Me, world: Scene) -> None:
        me.on = world.holds(self.powered_when)
        in_field = self.freezes_in_ice_field and me.on and "on_ice" in me.states
        if in_field != notes_of(me)["in_field"]:
            notes_of(me)["in_field"] = in_field
            if in_field or "frozen" in me.states:
                self._freeze(me, world)
        if not me.is_busy:
            me.replan()

    def plan(self, me: Me, world: Scene) -> Plan:
        notes, goal = notes_of(me), 0.0 if me.on else self.sink
        if notes["depth"] != goal:
            left = (notes["depth"] - goal) * _LEFT_AFTER_A_LEG
            notes["depth"] = goal + left if abs(left) > _AT_REST_TILES * world.tile_size else goal
            self._look_for_cubes(me, world)
        if me.on and self.bob_height and self.bob_period:
            notes["phase"] = (notes["phase"] + 360.0 * _LEG_SECONDS / self.bob_period) % 360.0
        elif me.z == self._level(me, world):
            return ()
        return [Glide(_LEG_SECONDS, z=self._level(me, world))]

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability == "freeze" and me.on:
            self._freeze(me, world)
        elif hit.ability in ("strike", "dash") and me.solid and not notes_of(me)["in_field"]:
            world.noise(me.pos, by=hit.by)
            self._thaw(me, world)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if isinstance(other.definition, IceCube):
            set_timer(me, FRAME_SECONDS, "lift")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "thaw":
            self._thaw(me, world)
        else:
            self._lift(me, world)

    def stop(self, me: Me, world: Scene) -> None:
        for cube in self._held(me, world):
            cube.set_state("flying", False)
        notes_of(me)["cubes"] = []

    def _level(self, me: Me, world: Scene) -> float:
        base = world.water_level if self.on_water else me.home_z
        bob = self.bob_height * unit_vector(notes_of(me)["phase"])[1]
        return float(base - notes_of(me)["depth"] + bob)

    def _freeze(self, me: Me, world: Scene) -> None:
        is_long = world.holds(getattr(world.player.definition, "long_freeze_when", False))
        seconds = self.frozen_for * (self.long_freeze_factor if is_long else 1.0)
        set_timer(me, None if notes_of(me)["in_field"] else seconds, "thaw")
        me.set_state("frozen")
        me.solid = True
        for cube in self._held(me, world):
            cube.z = self._top(me)
        self._lift(me, world)

    def _thaw(self, me: Me, world: Scene) -> None:
        set_timer(me, None, "thaw")
        me.set_state("frozen", False)
        me.solid = self.solid
        self._look_for_cubes(me, world)

    def _look_for_cubes(self, me: Me, world: Scene) -> None:
        """Nudge the cubes nearby, since a cube at rest reports no contacts."""
        for other in world.nearby(me.pos, length(*self.size) / 2):
            if isinstance(other.definition, IceCube):
                other.nudge()
                set_timer(me, FRAME_SECONDS, "lift")

    def _lift(self, me: Me, world: Scene) -> None:
        if not me.on or "frozen" in me.states:
            self.stop(me, world)
            return
        cubes = {cube.name: cube for cube in self._held(me, world)}
        in_jet = [other for other in me.touching if isinstance(other.definition, IceCube)]
        caught = notes_of(me)["cubes"]
        for cube in in_jet:
            # A cube that was struck off the top is not lifted until it has landed or left the jet.
            if cube.name not in caught or not (cube.is_busy or "flying" in cube.states):
                cube.replan()
                cube.set_state("flying")
                cubes[cube.name] = cube
        for cube in cubes.values():
            dx, dy = me.pos[0] - cube.pos[0], me.pos[1] - cube.pos[1]
            cube.nudge((dx * _LIFT_RATE, dy * _LIFT_RATE), up=(self._top(me) - cube.z) * _LIFT_RATE)
        notes_of(me)["cubes"] = sorted({*cubes, *(cube.name for cube in in_jet)})
        if cubes or in_jet:
            set_timer(me, FRAME_SECONDS, "lift")

    def _held(self, me: Me, world: Scene) -> list[Me]:
        cubes = (world[name] for name in notes_of(me)["cubes"] if name in world)
        return [cube for cube in cubes if "flying" in cube.states]

    def _top(self, me: Me) -> float:
        return me.z + self.box_z + self.height
