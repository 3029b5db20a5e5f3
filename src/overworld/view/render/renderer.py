"""Draws a world on a canvas. Screenshots, GIFs and windows all use it."""

from collections.abc import Sequence

from overworld import World
from overworld.core.entity import MapObject
from overworld.view.art.textures import DOTS, MATERIAL
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import Canvas
from overworld.view.render.cast import Casting
from overworld.view.render.context import Layer, RenderContext, bounds_of
from overworld.view.render.entity_sprites import look_of
from overworld.view.render.layers import SCENE_LAYERS
from overworld.view.render.terrain import FloorCover, TerrainRenderer
from overworld.world.inspect import Inspector

_SMALLEST_FITTED_SCALE = 16
_MOST_TILES_FITTED = 40
_TILES_HIGH_WHEN_FOLLOWING = 18
_OVERHANG = 3.0
"""Tiles by which a sprite may reach past its body."""


class Renderer:
    """Draws the terrain, and then each layer in order. An overlay is one more layer."""

    def __init__(self, world: World, layers: Sequence[Layer] = SCENE_LAYERS) -> None:
        self.inspector = Inspector(world)
        self.layers = list(layers)
        self._terrain = TerrainRenderer(self.inspector)
        self._casting = Casting(self.inspector)

    def camera(self, size: tuple[int, int]) -> Camera:
        """The default camera. It shows all of a small map, or follows the world's camera."""
        inspector, world = self.inspector, self.inspector.world
        bounds = inspector.bounds if inspector.is_bounded else None
        if bounds:
            whole = Camera.fitting(bounds, size)
            if whole.scale >= max(_SMALLEST_FITTED_SCALE, size[0] / _MOST_TILES_FITTED):
                return whole
        point = world.player.draw_pos if world.camera == world.player.pos else world.camera
        scale = max(round(size[1] / _TILES_HIGH_WHEN_FOLLOWING / DOTS), 1) * DOTS
        return Camera.following(inspector.in_tiles(point), bounds, size, scale)

    def render(self, canvas: Canvas, camera: Camera | None = None) -> None:
        camera = camera or self.camera(canvas.size)
        (left, top), (right, bottom) = camera.tile((0, 0)), camera.tile(canvas.size)
        view = left - _OVERHANG, top - _OVERHANG, right + _OVERHANG, bottom + _OVERHANG
        entities, cast = self.inspector.entities_in(view), self._casting.cast_in(view)
        covers: list[FloorCover] = [
            (look_of(obj), bounds_of(self.inspector.box(obj)))
            for obj in entities
            if isinstance(obj.definition, MapObject) and look_of(obj) in MATERIAL
        ]
        self._terrain.render(canvas, camera, covers)
        scenery = list(self._terrain.tile_looks.scenery_in(view))
        context = RenderContext(canvas, camera, self.inspector, entities, scenery, cast)
        for layer in self.layers:
            layer(context)
