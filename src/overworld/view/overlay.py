"""What the engine knows and a player cannot see, drawn over any picture of a world."""

import math
from collections.abc import Sequence

import numpy as np

from overworld.core import shapes
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.view.canvas import Camera, Canvas, Color
from overworld.view.lettering import PAPER, label
from overworld.view.painter import Shot
from overworld.world import arguments
from overworld.world.entity import Entity
from overworld.world.survey import Survey
from overworld.world.world import World

SIGHT, WARY, ALARMED = (255, 244, 170), (255, 176, 64), (255, 96, 88)
HEARING, SMELL, NOISE = (40, 110, 255), (190, 255, 90), (255, 255, 255)
LEASH, PATH = (206, 130, 255), (70, 255, 230)
WIRE, LIVE_WIRE = (205, 205, 215), (255, 110, 200)

LEGEND: tuple[tuple[Color, str], ...] = (
    (SIGHT, "Sight, cut by walls"),
    (HEARING, "Hears a footstep within"),
    (SMELL, "Smells within"),
    (NOISE, "A noise: wider is louder"),
    (LEASH, "Leash"),
    (PATH, "Path being walked"),
    (WIRE, "Wire, from cause to effect"),
    (LIVE_WIRE, "Wire whose cause is on"),
)

_ALERT_COLORS = {"caution": WARY, "search": WARY, "found": ALARMED, "battle": ALARMED}
_CONE_OPACITY = 70
_NOISE_FRAMES = 24
_ARC_STEPS = 64
_BARB_PIXELS, _BARB_RADIANS = 9, 0.45
_TEXT_SIZE = 12
_MOST_MINDS = 64
"""In a crowd, only so many nearest to the middle of the picture are drawn."""
_SCALE = shapes.Number(1e-6, 1e6)


def draw(canvas: Canvas, world: World, offset: XY = (0, 0), scale: float = 1.0) -> None:
    """On a canvas that a game has drawn on in its own way."""
    left, top = arguments.point("offset", offset)
    pixels_a_tile = world.tile_size * arguments.number("scale", scale, _SCALE)
    camera, survey = Camera(pixels_a_tile, round(left), round(top)), Survey(world)
    view = *camera.tile((0, 0)), *camera.tile(canvas.size)
    shot = Shot(canvas, camera, survey, survey.entities_in(view))
    paint_ranges(shot)
    paint_states(shot)


def paint_ranges(shot: Shot) -> None:
    """All that lies on the ground."""
    survey, canvas, camera = shot.survey, shot.canvas, shot.camera
    for entity in _characters(shot):
        if outline := camera.pixels(survey.cone(entity)):
            color = _ALERT_COLORS.get(entity.alert, SIGHT)
            canvas.polygon(outline, (*color, _CONE_OPACITY))
            canvas.line([*outline, outline[0]], color)
        for outline, color in ((survey.earshot(entity), HEARING), (survey.scent(entity), SMELL)):
            if outline:
                canvas.line(camera.pixels(outline), color, 2)
        if leash := survey.leash(entity):
            for part in _border(*leash):
                canvas.line(camera.pixels(part), LEASH, 2)
        if route := camera.pixels(survey.route(entity)):
            _arrow(canvas, route, PATH)
    for source, target, is_live in survey.wires():
        ends = [shot.pixel_of(source), shot.pixel_of(target)]
        _arrow(canvas, ends, LIVE_WIRE if is_live else WIRE)
    for at, loudness, age in survey.noises(_NOISE_FRAMES):
        share = (age + 1) / _NOISE_FRAMES
        ring = camera.pixels(_circle(at, min(loudness, 8.0) * share))
        canvas.line(ring, (*NOISE, round(255 - 200 * share)), 2)


def paint_states(shot: Shot) -> None:
    """Each mind's alert state, under its feet. A label that would cover another is left out."""
    taken: list[tuple[float, float, int]] = []
    width, height = shot.canvas.size
    for entity in _characters(shot):
        x, y = shot.pixel_of(entity)
        if not getattr(entity.definition, "mind", None) or not (0 <= x < width and 0 <= y < height):
            continue
        state = entity.alert if entity.active else "inactive"
        image = label(state, _TEXT_SIZE, _ALERT_COLORS.get(state, PAPER))
        y += entity.radius / shot.survey.world.tile_size * shot.camera.scale + image.height + 3
        x, y = min(max(x, image.width / 2), width - image.width / 2), min(y, height)
        if all(
            abs(x - other_x) * 2 >= image.width + other_width or abs(y - other_y) >= image.height
            for other_x, other_y, other_width in taken
        ):
            taken.append((x, y, image.width))
            shot.stand(image, (x, y))


def paint_outline(shot: Shot, entity: Entity, color: Color) -> None:
    """An entity's body, as it collides."""
    survey = shot.survey
    if isinstance(entity.definition, MapObject):
        points = survey.box(entity)
    else:
        points = _circle(survey.in_tiles(entity.draw_pos), entity.radius / survey.world.tile_size)
    shot.canvas.line(shot.camera.pixels([*points, points[0]]), color, 2)


def _characters(shot: Shot) -> list[Entity]:
    found = [entity for entity in shot.entities if not isinstance(entity.definition, MapObject)]
    if len(found) > _MOST_MINDS:
        middle = shot.canvas.size[0] / 2, shot.canvas.size[1] / 2
        found.sort(key=lambda entity: math.dist(shot.pixel_of(entity), middle))
    return found[:_MOST_MINDS]


def _circle(center: XY, radius: float) -> list[XY]:
    angles = (math.tau * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    return [(center[0] + radius * math.cos(a), center[1] + radius * math.sin(a)) for a in angles]


def _border(line: Sequence[XY], distance: float) -> list[list[XY]]:
    """The edge of all that is within a distance of a line, in pieces."""
    if len(line) == 1:
        return [_circle(line[0], distance)]
    starts, ends = np.array(line[:-1]), np.array(line[1:])
    ways = ends - starts
    lengths = np.linalg.norm(ways, axis=1, keepdims=True).clip(1e-9)
    sides = ways[:, ::-1] * (1, -1) / lengths * distance
    outlines = [np.array(_circle(corner, distance)) for corner in line]
    for sign in (1, -1):
        outlines += list(np.linspace(starts + sign * sides, ends + sign * sides, 16, axis=1))
    pieces = []
    for outline in outlines:
        gaps = outline[:, None] - starts
        along = ((gaps * ways).sum(axis=2) / lengths[:, 0] ** 2).clip(0, 1)
        nearest = np.linalg.norm(gaps - along[..., None] * ways, axis=2).min(axis=1)
        kept = np.flatnonzero(nearest >= distance * 0.995)
        for run in np.split(kept, np.flatnonzero(np.diff(kept) > 1) + 1):
            if len(run) > 1:
                pieces.append([(x, y) for x, y in outline[run].tolist()])
    return pieces


def _arrow(canvas: Canvas, points: Sequence[XY], color: Color) -> None:
    (from_x, from_y), (x, y) = points[-2:]
    back = math.atan2(from_y - y, from_x - x)
    left, right = (
        (x + _BARB_PIXELS * math.cos(angle), y + _BARB_PIXELS * math.sin(angle))
        for angle in (back - _BARB_RADIANS, back + _BARB_RADIANS)
    )
    canvas.line(points, color, 2)
    canvas.polygon([left, (x, y), right], color)
