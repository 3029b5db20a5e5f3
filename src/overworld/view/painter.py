"""Draws a world. Pictures, films and the window all come from here."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from overworld.characters.player import Player
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.view import sprites, trinkets
from overworld.view.backdrop import Backdrop, Paving
from overworld.view.canvas import Camera, Canvas
from overworld.view.figures import art_of, figure, flickering, look_of
from overworld.view.fixtures import paint_fixture
from overworld.view.lettering import GOLD, label
from overworld.view.scenery import SCENERY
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
_FORESHORTENING = 0.7
"""Tiles up the picture for each tile of height."""
_SUNK = 1.0
"""What has gone this far under the ground is out of sight."""
_DECKS = {"platform", "unstable_platform", "sliding_block"}
_UNSEEING = {"dead", "frozen", "trapped"}
_SIDES_OF_A_DISC, _FRAMES_PER_ORBIT, _LONGEST_EMOTE = 24, 60, 12
_FROST = (184, 240, 244, 96)
_HALOS = {"frozen": (_FROST, 4), "shielded": ((250, 204, 96, 80), _SIDES_OF_A_DISC)}
_SWISHES = {"strike": (255, 255, 255), "freeze": _FROST[:3]}
_CRESCENT = [
    (0.4, -0.7),
    (0.9, -0.45),
    (1.1, 0),
    (0.9, 0.45),
    (0.4, 0.7),
    (0.75, 0.3),
    (0.75, -0.3),
]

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
    scenery: Sequence[tuple[XY, str]] = ()
    """The same of the map's own scenery: each piece's foot, in tiles, and its look."""

    def pixel_of(self, entity: Entity) -> XY:
        return self.camera.pixel(self.survey.in_tiles(entity.draw_pos))

    def stand(self, image: Image.Image, foot: XY) -> None:
        """Lay on an image by the middle of its lower edge."""
        self.canvas.stamp(image, (foot[0] - image.width / 2, foot[1] - image.height))

    def lift_of(self, entity: Entity) -> float:
        """How many pixels over its shadow to draw it. Ground and platforms are drawn level."""
        world = self.survey.world
        floor = entity.z
        is_object = isinstance(entity.definition, MapObject)
        if is_object or not entity.grounded or entity.standing_on:
            is_adrift = not self.survey.is_bounded and entity.type != "drip"
            floor = entity.home_z if is_adrift else world.terrain_at(entity.pos)[1]
            if not entity.grounded or entity.standing_on:
                floor = max([floor, *self._decks_under(entity)])
        height = entity.z - floor + entity.hover + entity.bob
        return height / world.tile_size * self.camera.scale * _FORESHORTENING

    def _decks_under(self, entity: Entity) -> Iterator[float]:
        x, y = self.survey.in_tiles(entity.pos)
        for deck in self.entities:
            if deck.type in _DECKS and deck.z < entity.z:
                left, top, right, bottom = _extent(self.survey.box(deck))
                if deck is entity.standing_on or (left <= x <= right and top <= y <= bottom):
                    yield min(deck.z + deck.definition.height, entity.z)

    def over(self, entity: Entity) -> XY:
        """The pixel just over its head."""
        x, y = self.pixel_of(entity)
        above = _OVER_THINGS if isinstance(entity.definition, MapObject) else _OVER_PEOPLE
        return x, y - self.camera.scale * above - self.lift_of(entity)

    def tag(self, entity: Entity, text: str, color: tuple[int, int, int]) -> None:
        """Write over an entity's head."""
        self.stand(label(text, max(round(self.camera.scale * 0.45), 10), color), self.over(entity))


Layer = Callable[[Shot], None]


def paint_fixtures(shot: Shot) -> None:
    things = [thing for thing in _shown(shot) if isinstance(thing.definition, MapObject)]
    for thing in sorted(things, key=lambda thing: thing.z):
        if thing.type == "ice_switch" and (radius := thing.memory.get("radius")):
            reach = radius / shot.survey.world.tile_size * shot.camera.scale
            shot.canvas.polygon(_ring(shot.pixel_of(thing), reach, reach, _SIDES_OF_A_DISC), _FROST)
        if not art_of(thing) and look_of(thing) not in MATERIAL:
            corners = shot.camera.pixels(shot.survey.box(thing))
            paint_fixture(shot.canvas, corners, thing, shot.survey.world)


def paint_cones(shot: Shot) -> None:
    for entity in _shown(shot):
        if (outline := shot.survey.cone(entity)) and not entity.states & _UNSEEING:
            color = _ALERT_COLORS.get(entity.alert, _CALM)
            shot.canvas.polygon(shot.camera.pixels(outline), (*color, _CONE_OPACITY))


def paint_figures(shot: Shot) -> None:
    """People, upright objects and scenery, from the back to the front."""
    scale, frame = shot.camera.scale, shot.survey.world.frame
    figures: list[tuple[XY, float, Image.Image]] = []
    for foot, look in shot.scenery:
        art = SCENERY[look]
        image = sprites.thing(art, flickering(art, frame), scale, sprites.Finish())
        figures.append((shot.camera.pixel(foot), 0.0, image))
    for entity in _shown(shot):
        x, y = shot.pixel_of(entity)
        width, foot = 1.0, (x, y + _FEET * scale)
        if isinstance(entity.definition, MapObject):
            if not art_of(entity):
                continue
            left, _, right, bottom = _extent(shot.survey.box(entity))
            width, foot = right - left, shot.camera.pixel(((left + right) / 2, bottom))
        elif support := entity.standing_on:
            # In front of the rock that it stands on, and not behind it.
            front = shot.camera.pixel(_extent(shot.survey.box(support))[2:])[1] + 1
            foot = foot if support.type in _DECKS else (x, max(foot[1], front))
        image, lift = figure(entity, frame, scale, width), shot.lift_of(entity)
        if lift < -_SUNK * scale:
            continue
        if image.width <= 2 * scale and lift >= 0:
            shade = sprites.shadow(max(round(image.width / scale * DOTS * 0.8), 1), scale)
            shot.stand(shade, (foot[0], foot[1] + shade.height / 3))
        figures.append((foot, lift, image))
    for (x, y), lift, image in sorted(figures, key=lambda figure: figure[0][1]):
        shot.stand(image, (x, y - lift))


def paint_alerts(shot: Shot) -> None:
    """Bubbles, and the states that are drawn round a sprite."""
    world, scale = shot.survey.world, shot.camera.scale
    for entity in _shown(shot):
        states = entity.states
        if states & _HALOS.keys():
            x, y = shot.over(entity)
            middle = x, y + scale * (_OVER_PEOPLE - _FEET)
            for state in sorted(states & _HALOS.keys()):
                color, sides = _HALOS[state]
                shot.canvas.polygon(_ring(middle, scale * 0.7, scale * 0.9, sides), color)
        if "dizzy" in states:
            star = sprites.thing(trinkets.STAR, False, scale, sprites.Finish())
            turn = world.frame / _FRAMES_PER_ORBIT
            for x, y in _ring(shot.over(entity), scale * 0.45, scale * 0.15, 3, turn):
                shot.stand(star, (x, y + star.height))
        if emote := entity.emote or ("Zz" if "asleep" in states else None):
            shot.tag(entity, emote[:_LONGEST_EMOTE], GOLD)
        elif mark := _ALERT_MARKS.get(entity.alert):
            shot.tag(entity, mark, _WARY if entity.alert in _ALERT_COLORS else _CALM)


def paint_strike(shot: Shot) -> None:
    """A swish ahead of the player, while the key is down."""
    world, scale = shot.survey.world, shot.camera.scale
    skill, hero = world.held_ability, world.player.definition
    if skill is None or skill not in _SWISHES or not isinstance(hero, Player):
        return
    if world.holds(getattr(hero.abilities, skill)) and "interacting" not in world.player.states:
        (x, y), (dx, dy) = shot.pixel_of(world.player), world.player.facing
        dy, y = -dy if world.y_up else dy, y - shot.lift_of(world.player)
        crescent = [
            (x + (dx * ahead - dy * aside) * scale, y + (dy * ahead + dx * aside) * scale)
            for ahead, aside in _CRESCENT
        ]
        shot.canvas.polygon(crescent, _SWISHES[skill])


def paint_prompt(shot: Shot) -> None:
    if not shot.survey.world.dialogue and (target := shot.survey.usable()):
        shot.tag(target, "E", GOLD)


SCENE: tuple[Layer, ...] = (paint_fixtures, paint_cones, paint_figures, paint_strike, paint_alerts)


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
        entities = self.survey.entities_in(view)
        pavings: list[Paving] = [
            (look_of(thing), _extent(self.survey.box(thing)))
            for thing in entities
            if isinstance(thing.definition, MapObject) and look_of(thing) in MATERIAL
        ]
        self._backdrop.paint(canvas, camera, pavings)
        scenery = list(self._backdrop.dressing.scenery_in(view))
        shot = Shot(canvas, camera, self.survey, entities, scenery)
        for layer in self.layers:
            layer(shot)


def _shown(shot: Shot) -> Iterator[Entity]:
    return (entity for entity in shot.entities if entity.visible and look_of(entity) != "none")


def _ring(middle: XY, across: float, down: float, count: int, turn: float = 0.0) -> list[XY]:
    """Points spaced evenly round an ellipse."""
    angles = (math.tau * (turn + (point + 0.5) / count) for point in range(count))
    return [(middle[0] + across * math.cos(at), middle[1] + down * math.sin(at)) for at in angles]


def _extent(points: Sequence[XY]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
