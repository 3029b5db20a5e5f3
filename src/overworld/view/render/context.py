"""What the renderer hands to each layer, with helpers that place things on the canvas."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from overworld import Entity, World
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import Canvas
from overworld.view.render.cast import Cast
from overworld.view.render.text import label
from overworld.world.inspect import Bounds, Inspector

_ABOVE_OBJECTS, ABOVE_PEOPLE = 0.75, 1.25
"""Tiles from an entity's position up to a label over its sprite."""
_FORESHORTENING = 0.7
"""How far up the image a sprite moves, in tiles, for each tile of height."""
_FINE_CONES, _COARSEST_CONE = 24, 3
PLATFORM_TYPES = {"platform", "unstable_platform", "sliding_block"}


class RenderContext(NamedTuple):
    """The canvas, camera and contents of the image that is being rendered."""

    canvas: Canvas
    camera: Camera
    inspector: Inspector
    entities: Sequence[Entity]
    """The entities whose bodies or senses may reach into view."""
    scenery: Sequence[tuple[XY, str]] = ()
    """The map scenery that may be in view: each piece's anchor, in tiles, and its look."""
    cast: Cast | None = None
    """The entities to draw. An overlay needs none."""

    @property
    def world(self) -> World:
        return self.inspector.world

    @property
    def figures(self) -> Sequence[Entity]:
        """Those that are drawn one by one, which all objects are."""
        return self.cast.figures if self.cast else self.entities

    @property
    def view(self) -> Bounds:
        return *self.camera.tile((0, 0)), *self.camera.tile(self.canvas.size)

    def tint(self, bounds: Bounds, color: ArrayLike, opacity: NDArray[Any]) -> None:
        """Tint a rectangle of ground. Each of its squares has an opacity, and may have a color."""
        squares = np.empty((*opacity.shape, len("rgba")), np.uint8)
        squares[..., :-1], squares[..., -1] = color, opacity
        self.spread(Image.fromarray(squares), bounds)

    def spread(self, image: Image.Image, bounds: Bounds) -> None:
        """Stretch an RGBA image over a rectangle of ground."""
        (left, top), (right, bottom) = self.camera.pixels([bounds[:2], bounds[2:]])
        size = max(round(right - left), 1), max(round(bottom - top), 1)
        self.canvas.stretch(image, (left, top), size)

    def pixel_of(self, entity: Entity) -> XY:
        return self.camera.pixel(self.inspector.in_tiles(entity.draw_pos))

    def cone_of(self, entity: Entity, among: int) -> list[XY]:
        """The outline of what it sees. The more cones there are to draw, the coarser each is."""
        coarseness = min(1 + among // _FINE_CONES, _COARSEST_CONE)
        outline: list[XY] = self.camera.pixel_array(
            self.inspector.cone_array(entity, coarseness)
        ).tolist()
        return outline

    def stamp_anchored(self, image: Image.Image, foot: XY) -> None:
        """Draw an image with the middle of its lower edge at `foot`."""
        self.canvas.stamp(image, (foot[0] - image.width / 2, foot[1] - image.height))

    def lift_of(self, entity: Entity) -> float:
        """The pixels between an entity and its shadow. Ground and platforms are drawn flat."""
        world, floor = self.world, entity.z
        is_object = isinstance(entity.definition, MapObject)
        if is_object or not entity.grounded or entity.standing_on:
            is_adrift = not self.inspector.is_bounded and entity.type != "drip"
            floor = entity.home_z if is_adrift else world.terrain_at(entity.pos)[1]
            if not entity.grounded or entity.standing_on:
                floor = max([floor, *self._platforms_under(entity)])
        height = entity.z - floor + entity.hover + entity.bob
        return height / world.tile_size * self.camera.scale * _FORESHORTENING

    def _platforms_under(self, entity: Entity) -> Iterator[float]:
        x, y = self.inspector.in_tiles(entity.pos)
        for platform in self.figures:
            if platform.type in PLATFORM_TYPES and platform.z < entity.z:
                left, top, right, bottom = bounds_of(self.inspector.box(platform))
                if platform is entity.standing_on or (left <= x <= right and top <= y <= bottom):
                    yield min(platform.z + platform.definition.height, entity.z)

    def above_head(self, entity: Entity) -> XY:
        """The pixel just above an entity's sprite."""
        x, y = self.pixel_of(entity)
        above = _ABOVE_OBJECTS if isinstance(entity.definition, MapObject) else ABOVE_PEOPLE
        return x, y - self.camera.scale * above - self.lift_of(entity)

    def draw_label(self, entity: Entity, text: str, color: tuple[int, int, int]) -> None:
        """Draw a label above an entity."""
        self.stamp_anchored(
            label(text, max(round(self.camera.scale * 0.45), 10), color), self.above_head(entity)
        )


Layer = Callable[[RenderContext], None]


def bounds_of(points: Sequence[XY]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
