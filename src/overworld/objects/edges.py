"""The open sides of a map, where another map adjoins it."""

from typing import Annotated, Literal

from overworld.core import shapes
from overworld.core.entity import Me, Portal, Scene, is_open_at, register, set_timer
from overworld.core.geometry.units import FRAME_SECONDS, XY
from overworld.core.schema.fields import MapName
from overworld.objects.leading import is_led
from overworld.objects.triggered import Zone

Side = Literal["left", "right", "up", "down"]
FarPoint = Annotated[XY, shapes.UnconvertedPosition()]

OUTWARD: dict[Side, XY] = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SLACK_TILES = 0.02
_WATCH = "watch"


@register("edge")
class Edge(Zone, Portal):
    """Lies along a side of the map. Walking off it enters the next map at the same place."""

    to: MapName
    """The other map's file, relative to this level's."""
    side: Side
    """The side of the box that is the map's edge, as the screen shows it."""
    first: FarPoint
    """Where the box's left or upper end leads, in the other file's units."""
    last: FarPoint
    """Where its right or lower end leads."""

    def destination(self) -> tuple[str, XY]:
        return self.to, self._beyond(0.5)

    def seam(self) -> XY:
        x, y = OUTWARD[self.side]
        return abs(y), abs(x)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self.timer_due(me, world, _WATCH)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        set_timer(me, None, _WATCH)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name != _WATCH:
            super().timer_due(me, world, name)
            return
        # To be in the box is not enough: the player may walk along the edge, or have just come.
        set_timer(me, FRAME_SECONDS, _WATCH)
        player = world.player
        offset = player.pos[0] - me.pos[0], player.pos[1] - me.pos[1]
        length = _dot(self.size, self.seam())
        along = _dot(_on_screen(offset, world), self.seam()) + length / 2
        if 0 <= along <= length and self._is_walking_off(offset, world) and not is_led(player):
            margin = min(player.radius, length / 2)
            place = self._beyond(min(max(along, margin), length - margin) / length)
            if is_open_at(world, self.to, place):
                world.change_map(self.to, place)
                self.set_flags(world)

    def _is_walking_off(self, offset: XY, world: Scene) -> bool:
        player, outward = world.player, OUTWARD[self.side]
        depth = abs(_dot(self.size, outward))
        gap = depth / 2 - _dot(_on_screen(offset, world), outward)
        wanted, moved = (
            _dot(_on_screen(it, world), outward) for it in (player.wanted_velocity, player.velocity)
        )
        slack = _SLACK_TILES * world.tile_size
        # Objects cannot import the characters, which are above them.
        if getattr(player.definition, "movement", None) == "grid":
            return gap <= world.tile_size / 2 + slack and wanted > 0 and not moved
        return gap <= player.radius + slack and max(wanted, moved) > 0

    def _beyond(self, share: float) -> XY:
        (x0, y0), (x1, y1) = self.first, self.last
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def _on_screen(step: XY, world: Scene) -> XY:
    return (step[0], -step[1]) if world.y_up else step


def _dot(a: XY, b: XY) -> float:
    return a[0] * b[0] + a[1] * b[1]
