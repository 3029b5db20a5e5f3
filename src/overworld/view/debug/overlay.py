"""The debug overlay: senses, leashes, paths, wires and alert states."""

import math
from collections.abc import Sequence

import numpy as np

from overworld import Entity, World
from overworld.core import shapes
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.view.art.palette import PAPER
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import Canvas, Color, rectangle
from overworld.view.render.context import RenderContext
from overworld.view.render.lighting import NIGHT, draw_darkness
from overworld.view.render.text import label
from overworld.world import arguments
from overworld.world.inspect import Inspector

SIGHT, WARY, ALARMED = (255, 244, 170), (255, 176, 64), (255, 96, 88)
HEARING, SMELL, NOISE = (40, 110, 255), (190, 255, 90), (255, 255, 255)
LEASH, PATH = (206, 130, 255), (70, 255, 230)
HELD = (255, 214, 110)
WIRE, LIVE_WIRE = (205, 205, 215), (255, 110, 200)
CHEAP, DEAR = (255, 255, 255), (90, 40, 20)

LEGEND: tuple[tuple[Color, str], ...] = (
    (SIGHT, "Sight, cut by walls"),
    (HEARING, "Hears a footstep within"),
    (SMELL, "Smells within"),
    (NOISE, "A noise: wider is louder"),
    (HEARING, "Filled: where the last noise carries"),
    (NIGHT, "Darkness"),
    (WARY, "Where a search has yet to look"),
    (LEASH, "Leash"),
    (PATH, "Path being walked; a bridge"),
    (CHEAP, "Ground that costs under 1"),
    (DEAR, "Ground that costs over 1"),
    (HELD, "Tile held on the grid"),
    (WIRE, "Wire, from cause to effect"),
    (LIVE_WIRE, "Wire whose cause is on"),
)

_ALERT_COLORS = {"caution": WARY, "search": WARY, "found": ALARMED, "battle": ALARMED}
_CONE_OPACITY = _COST_OPACITY = 70
_NOISE_FRAMES, _REACH_OPACITY = 24, 50
_DOT, _GOAL_RADIUS = 0.07, 0.4
_ARC_STEPS = 64
_BARB_PIXELS, _BARB_RADIANS = 9, 0.45
_TEXT_SIZE = 12
_TILE_OUTLINE = ((-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45), (-0.45, -0.45))
_MOST_MINDS = 64
"""In a crowd, only this many characters are drawn: those nearest the canvas's center."""
_SCALE = shapes.Number(1e-6, 1e6)


def draw(canvas: Canvas, world: World, offset: XY = (0, 0), scale: float = 1.0) -> None:
    """Draw the whole overlay over a game's own image."""
    left, top = arguments.point("offset", offset)
    pixels_a_tile = world.tile_size * arguments.number("scale", scale, _SCALE)
    camera, inspector = Camera(pixels_a_tile, round(left), round(top)), Inspector(world)
    view = *camera.tile((0, 0)), *camera.tile(canvas.size)
    context = RenderContext(canvas, camera, inspector, inspector.entities_in(view))
    draw_darkness(context)
    draw_ranges(context)
    draw_states(context)


def draw_ranges(context: RenderContext) -> None:
    """Draw costs, bridges, senses, leashes, paths, wires and noises."""
    inspector, canvas, camera = context.inspector, context.canvas, context.camera
    view = context.view
    if patch := inspector.carrying(view, _NOISE_FRAMES):
        bounds, is_heard = patch
        context.tint(bounds, HEARING, is_heard * _REACH_OPACITY)
    for (left, top, right, bottom), cost in inspector.costs_in(view):
        corners = camera.pixels([(left, top), (right, top), (right, bottom), (left, bottom)])
        canvas.polygon(corners, (*(CHEAP if cost < 1 else DEAR), _COST_OPACITY))
    for entity in context.entities:
        if corners := camera.pixels(inspector.deck(entity)):
            canvas.line([*corners, corners[0]], PATH)
    characters = _characters(context)
    cones = [
        (outline, _ALERT_COLORS.get(entity.alert, SIGHT))
        for entity in characters
        if (outline := context.cone_of(entity, len(characters)))
    ]
    cones.sort(key=lambda cone: cone[1] != SIGHT)  # The alarmed go on top.
    if cones:
        canvas.glaze((outline, (*color, _CONE_OPACITY)) for outline, color in cones)
    for outline, color in cones:
        canvas.line([*outline, outline[0]], color)
    for entity in characters:
        for outline, color in (
            (inspector.earshot(entity), HEARING),
            (inspector.scent(entity), SMELL),
        ):
            if outline:
                canvas.line(camera.pixels(outline), color, 2)
        if leash := inspector.leash(entity):
            for part in _border(*leash):
                canvas.line(camera.pixels(part), LEASH, 2)
        for x, y in inspector.held_tiles(entity):
            canvas.line(camera.pixels([(x + dx, y + dy) for dx, dy in _TILE_OUTLINE]), HELD)
        if route := camera.pixels(inspector.route(entity)):
            _arrow(canvas, route, PATH)
    draw_searches(context)
    for source, target, is_live in inspector.wires():
        ends = [context.pixel_of(source), context.pixel_of(target)]
        _arrow(canvas, ends, LIVE_WIRE if is_live else WIRE)
    for at, loudness, age in inspector.noises(_NOISE_FRAMES):
        share = (age + 1) / _NOISE_FRAMES
        ring = camera.pixels(_circle(at, min(loudness, 8.0) * share))
        canvas.line(ring, (*NOISE, round(255 - 200 * share)), 2)


def draw_searches(context: RenderContext) -> None:
    unseen: dict[XY, None] = {}
    for entity in _characters(context):
        places, goal = context.inspector.search(entity)
        unseen.update(dict.fromkeys(places))
        if goal is not None:
            context.canvas.line(context.camera.pixels(_circle(goal, _GOAL_RADIUS)), WARY, 2)
    for x, y in unseen:
        dot = rectangle(x - _DOT, y - _DOT, x + _DOT, y + _DOT)
        context.canvas.polygon(context.camera.pixels(dot), WARY)


def draw_states(context: RenderContext) -> None:
    """Draw each mind's alert state and suspicion below it, skipping labels that would overlap."""
    taken: list[tuple[float, float, int]] = []
    width, height = context.canvas.size
    for entity in _characters(context):
        x, y = context.pixel_of(entity)
        mind = getattr(entity.definition, "mind", None)
        if not mind or not (0 <= x < width and 0 <= y < height):
            continue
        state = entity.alert if entity.active else "inactive"
        is_weighing = mind.notice_time and 0 < entity.suspicion < 1
        text = f"{state} {entity.suspicion:.0%}" if is_weighing else state
        image = label(text, _TEXT_SIZE, _ALERT_COLORS.get(state, PAPER))
        y += entity.radius / context.world.tile_size * context.camera.scale + image.height + 3
        x, y = min(max(x, image.width / 2), width - image.width / 2), min(y, height)
        if all(
            abs(x - other_x) * 2 >= image.width + other_width or abs(y - other_y) >= image.height
            for other_x, other_y, other_width in taken
        ):
            taken.append((x, y, image.width))
            context.stamp_anchored(image, (x, y))


def draw_outline(context: RenderContext, entity: Entity, color: Color) -> None:
    """Draw an entity's collision shape."""
    inspector = context.inspector
    if isinstance(entity.definition, MapObject):
        points = inspector.box(entity)
    else:
        points = _circle(
            inspector.in_tiles(entity.draw_pos), entity.radius / inspector.world.tile_size
        )
    context.canvas.line(context.camera.pixels([*points, points[0]]), color, 2)


def _characters(context: RenderContext) -> list[Entity]:
    found = [entity for entity in context.entities if not isinstance(entity.definition, MapObject)]
    if len(found) > _MOST_MINDS:
        middle = context.canvas.size[0] / 2, context.canvas.size[1] / 2
        found.sort(key=lambda entity: math.dist(context.pixel_of(entity), middle))
    return found[:_MOST_MINDS]


def _circle(center: XY, radius: float) -> list[XY]:
    angles = (math.tau * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    return [(center[0] + radius * math.cos(a), center[1] + radius * math.sin(a)) for a in angles]


def _border(line: Sequence[XY], distance: float) -> list[list[XY]]:
    """The outline of the area within `distance` of a polyline, as separate pieces."""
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
