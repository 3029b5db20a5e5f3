"""The layers of light and sight: darkness, the glow of lamps, and what each watcher can see."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from overworld import Entity
from overworld.view.render.context import RenderContext
from overworld.view.render.entity_sprites import look_of
from overworld.world.inspect import Patch, mind_of

CALM, WARY, ALARMED = (255, 244, 170), (255, 176, 64), (255, 80, 72)
ALERT_COLORS = {"caution": WARY, "search": WARY, "found": ALARMED, "battle": ALARMED}
NIGHT, _DARKEST = (10, 12, 40), 190
"""Even with no light at all, a player must be able to find the way."""
_GLOW, _WARMEST = (255, 176, 72), 72
_SHADES = 20
"""Light is drawn in this many steps, which suits pixel art and a GIF's few colors."""
_OPAQUE = 255

_BLIND_STATES = {"dead", "frozen", "trapped"}
_CONE_OPACITY, _CONE_OPACITY_AT_NIGHT = 84, 132
_MOST_CONES_CUT_BY_LIGHT = 24
_DOTS_TO_A_SAMPLE = 4

_Watcher = tuple[tuple[int, int, int], Entity]


def draw_darkness(context: RenderContext) -> None:
    """Shade the ground by its light, and warm what lamps add to the darkest of it."""
    if (patch := context.inspector.light_in(context.view)) is None:
        return
    bounds, light = patch
    light = np.round(light * _SHADES) / _SHADES
    warmth = (light - light.min()) * _WARMEST / _OPAQUE
    shade = (1 - light) * _DARKEST / _OPAQUE * (1 - warmth)
    opacity = shade + warmth
    share = np.divide(warmth, opacity, out=np.zeros_like(light), where=opacity > 0)
    context.tint(bounds, NIGHT + share[..., None] * np.subtract(_GLOW, NIGHT), opacity * _OPAQUE)


def draw_cones(context: RenderContext) -> None:
    """Draw the ground on which each watcher would see someone. A crowd's cones ignore the dark."""
    watchers = [
        (ALERT_COLORS.get(entity.alert, CALM), entity)
        for entity in context.inspector.watchers_in(context.view)
        if entity.visible and look_of(entity) != "none" and not entity.states & _BLIND_STATES
    ]
    if not watchers:
        return
    # The more alarmed the redder, and those go on top.
    watchers.sort(key=lambda watcher: watcher[0], reverse=True)
    is_crowd = len(watchers) > _MOST_CONES_CUT_BY_LIGHT
    if patch := None if is_crowd else context.inspector.light_in(context.view):
        _draw_cones_in_the_dark(context, watchers, patch)
    else:
        context.canvas.glaze(
            (context.cone_of(entity, len(watchers)), (*color, _CONE_OPACITY))
            for color, entity in watchers
        )


def _draw_cones_in_the_dark(
    context: RenderContext, watchers: Sequence[_Watcher], patch: Patch
) -> None:
    bounds, samples = patch
    size = samples.shape[1] * _DOTS_TO_A_SAMPLE, samples.shape[0] * _DOTS_TO_A_SAMPLE
    light = Image.fromarray(samples.astype(np.float32)).resize(size, Image.Resampling.BILINEAR)
    dots = size[0] / (bounds[2] - bounds[0])
    sheet = Image.new("RGBA", size)
    for color, entity in watchers:
        outline = (context.inspector.cone_array(entity) - bounds[:2]) * dots
        if not len(outline):
            continue
        left, top = (math.floor(edge) for edge in outline.min(axis=0))
        right, bottom = (math.floor(edge) + 1 for edge in outline.max(axis=0))
        left, top, right, bottom = max(left, 0), max(top, 0), *map(min, (right, bottom), size)
        if left >= right or top >= bottom:
            continue
        outline -= (left, top)
        cone = Image.new("1", (right - left, bottom - top))
        ImageDraw.Draw(cone).polygon(outline.ravel().tolist(), 1)
        seen, mind = np.array(cone), mind_of(entity)
        if not mind.night_vision:
            ys, xs = np.indices(seen.shape) + 0.5
            reach = np.asarray(light.crop((left, top, right, bottom))) * mind.sight
            away = np.hypot(xs - outline[0, 0], ys - outline[0, 1]) / dots
            seen &= away * context.world.tile_size <= reach
        sheet.paste((*color, _CONE_OPACITY_AT_NIGHT), (left, top), Image.fromarray(seen))
    context.spread(sheet, bounds)
