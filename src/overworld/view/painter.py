"""Draws a world. Pictures, films and the window all come from here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from overworld.core.entity import MapObject
from overworld.core.units import XY
from overworld.view import sprites
from overworld.view.backdrop import Backdrop, Paving
from overworld.view.canvas import Camera, Canvas
from overworld.view.fixtures import paint_fixture
from overworld.view.lettering import GOLD, label
from overworld.view.textures import DOTS, MATERIAL
from overworld.world.entity import Entity
from overworld.world.survey import Bounds, Survey
from overworld.world.world import World

_SMALLEST_FITTED_SCALE = 16
_MOST_TILES_FITTED = 40
_TILES_HIGH_WHEN_FOLLOWING = 18
_OVERHANG = 3.0
"""Tiles by which a sprite may reach past its body."""
_FEET, _OVER_THINGS, _OVER_PEOPLE = 0.3, 0.75, 1.25
_STRIDES, _FRAMES_PER_STRIDE = (1, 0, -1, 0), 7

_CALM, _WARY, _ALARMED = (255, 244, 170), (255, 176, 64), (255, 80, 72)
_ALERT_COLORS = {"caution": _WARY, "search": _WARY, "found": _ALARMED, "battle": _ALARMED}
_ALERT_MARKS = {"caution": "?", "search": "?", "found": "!", "battle": "!", "home": "..."}
_CONE_OPACITY = 84


class Shot(NamedTuple):
    """One picture in the making, as each layer is handed it."""

    canvas: Canvas
    camera: Camera
    survey: Survey
    entities: Sequence[Entity]
    """Those that may be in view."""

    def pixel_of(self, entity: Entity) -> XY:
        return self.camera.pixel(self.survey.in_tiles(entity.draw_pos))

    def stand(self, image: Image.Image, foot: XY) -> None:
        """Lay on an image by the middle of its lower edge."""
        self.canvas.stamp(image, (foot[0] - image.width / 2, foot[1] - image.height))

    def tag(self, entity: Entity, text: str, color: tuple[int, int, int]) -> None:
        """Write over an entity's head."""
        (x, y), scale = self.pixel_of(entity), self.camera.scale
        above = _OVER_THINGS if isinstance(entity.definition, MapObject) else _OVER_PEOPLE
        self.stand(label(text, max(round(scale * 0.45), 10), color), (x, y - scale * above))


Layer = Callable[[Shot], None]


def paint_fixtures(shot: Shot) -> None:
    things = [thing for thing in shot.entities if isinstance(thing.definition, MapObject)]
    for thing in sorted(things, key=lambda thing: thing.z):
        if _look(thing) not in sprites.SCENERY and _look(thing) not in MATERIAL:
            corners = shot.camera.pixels(shot.survey.box(thing))
            paint_fixture(shot.canvas, corners, thing, shot.survey.world)


def paint_cones(shot: Shot) -> None:
    for entity in shot.entities:
        if outline := shot.survey.cone(entity):
            color = _ALERT_COLORS.get(entity.alert, _CALM)
            shot.canvas.polygon(shot.camera.pixels(outline), (*color, _CONE_OPACITY))


def paint_figures(shot: Shot) -> None:
    """People and upright scenery, from the back to the front."""
    scale = shot.camera.scale
    figures: list[tuple[XY, Image.Image]] = []
    for entity in shot.entities:
        (x, y), look = shot.pixel_of(entity), _look(entity)
        if look in sprites.SCENERY:
            image = sprites.scenery(look, scale)
        elif not isinstance(entity.definition, MapObject):
            outfit = look if look in sprites.OUTFITS else entity.definition.body_class
            beat = shot.survey.world.frame // _FRAMES_PER_STRIDE % len(_STRIDES)
            stride = _STRIDES[beat] if entity.moving else 0
            image = sprites.person(outfit, entity.direction, stride, scale)
        else:
            continue
        if isinstance(entity.definition, MapObject):
            foot = x, shot.camera.pixel(_extent(shot.survey.box(entity))[2:])[1]
        else:
            foot = x, y + _FEET * scale
        if image.width <= 2 * scale:
            shade = sprites.shadow(max(round(image.width / scale * DOTS * 0.8), 1), scale)
            shot.stand(shade, (foot[0], foot[1] + shade.height / 3))
        figures.append((foot, image))
    for foot, image in sorted(figures, key=lambda figure: figure[0][1]):
        shot.stand(image, foot)


def paint_alerts(shot: Shot) -> None:
    for entity in shot.entities:
        if mark := _ALERT_MARKS.get(entity.alert):
            shot.tag(entity, mark, _WARY if entity.alert in _ALERT_COLORS else _CALM)


def paint_prompt(shot: Shot) -> None:
    if target := shot.survey.usable():
        shot.tag(target, "E", GOLD)


SCENE: tuple[Layer, ...] = (paint_fixtures, paint_cones, paint_figures, paint_alerts)


class Painter:
    """Paints the terrain, and then each of its layers. An overlay is one more layer."""

    def __init__(self, world: World, layers: Sequence[Layer] = SCENE) -> None:
        self.survey = Survey(world)
        self.layers = list(layers)
        self._backdrop = Backdrop(self.survey)

    def camera(self, size: tuple[int, int]) -> Camera:
        """All of a small map, or else the part around the world's camera."""
        survey, world = self.survey, self.survey.world
        bounds = survey.bounds if survey.is_bounded else None
        if bounds:
            whole = Camera.fitting(bounds, size)
            if whole.scale >= max(_SMALLEST_FITTED_SCALE, size[0] / _MOST_TILES_FITTED):
                return whole
        point = world.player.draw_pos if world.camera == world.player.pos else world.camera
        scale = max(round(size[1] / _TILES_HIGH_WHEN_FOLLOWING / DOTS), 1) * DOTS
        return Camera.following(survey.in_tiles(point), bounds, size, scale)

    def paint(self, canvas: Canvas, camera: Camera | None = None) -> None:
        camera = camera or self.camera(canvas.size)
        (left, top), (right, bottom) = camera.tile((0, 0)), camera.tile(canvas.size)
        view = left - _OVERHANG, top - _OVERHANG, right + _OVERHANG, bottom + _OVERHANG
        shot = Shot(canvas, camera, self.survey, self.survey.entities_in(view))
        pavings: list[Paving] = [
            (_look(thing), _extent(self.survey.box(thing)))
            for thing in shot.entities
            if isinstance(thing.definition, MapObject) and _look(thing) in MATERIAL
        ]
        self._backdrop.paint(canvas, camera, pavings)
        for layer in self.layers:
            layer(shot)


def _look(entity: Entity) -> str:
    return str(entity.props.get("look", ""))


def _extent(points: Sequence[XY]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
