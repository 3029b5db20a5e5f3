"""A day as a timeline: a bar for each traveller, colored by the map that it is on."""

import colorsys
from collections.abc import Mapping, Sequence
from itertools import islice

from overworld.core.vocabulary.calendar import DAY, HOUR, time_text
from overworld.view.diagrams.fonts import LINE_HEIGHT, text_width
from overworld.view.diagrams.geometry import box
from overworld.view.diagrams.page import MARGIN, Diagram, LegendEntry, heading, legend
from overworld.view.diagrams.sheet import BLACK, GRAY, Rgb, Sheet, Style

Span = tuple[float, float, str, str, str]
"""Its first and last minute, the map, `walking`, `there` or `blocked`, and the stop."""

_HOUR_WIDTH, _ROW, _BAR = 44, 28, 22
_MOST_ROWS, _MOST_MAPS_LISTED, _LONGEST_NAME = 200, 40, 24
_HOURS_A_LABEL = 2
_GOLDEN_TURN = 0.381966
_RULE = Style("", (222, 226, 230), width=1)
_WALKING = Style("walking", BLACK, width=2)
_BLOCKED = Style("no way to the stop", (224, 49, 49), width=2, dashed=True)


def day_diagram(spans: Mapping[str, Sequence[Span]], title: str) -> Diagram:
    rows = {name[:_LONGEST_NAME]: spans[name] for name in islice(spans, _MOST_ROWS)}
    maps = dict.fromkeys(map_ for each in rows.values() for _, _, map_, _, _ in each)
    styles = {name: Style(name, _color(index), 255, 0) for index, name in enumerate(maps)}
    left = MARGIN + round(max(map(text_width, rows), default=0)) + MARGIN
    width = left + DAY // HOUR * _HOUR_WIDTH + MARGIN
    keys = [LegendEntry(style, "area") for style in islice(styles.values(), _MOST_MAPS_LISTED)]
    keys.append(LegendEntry(_WALKING))
    if any(state == "blocked" for each in rows.values() for _, _, _, state, _ in each):
        keys.append(LegendEntry(_BLOCKED))
    notes = ["As it goes if the player does nothing, and nobody is in the way."]
    if len(spans) > _MOST_ROWS:
        notes.append(f"Only the first {_MOST_ROWS} are drawn. Pick another with --entity.")
    head, foot = heading(title, width - 2 * MARGIN), legend(keys, width - 2 * MARGIN, notes)
    top = MARGIN + head.size[1] + LINE_HEIGHT + 4
    bottom = top + len(rows) * _ROW
    sheet = Sheet((width, bottom + MARGIN + foot.size[1] + MARGIN))
    sheet.paste(head, (MARGIN, MARGIN))
    sheet.paste(foot, (MARGIN, bottom + MARGIN))
    for hour in range(DAY // HOUR + 1):
        x = left + hour * _HOUR_WIDTH
        sheet.line([(x, top), (x, bottom)], _RULE)
        if hour % _HOURS_A_LABEL == 0 and hour < DAY // HOUR:
            text = time_text(hour * HOUR)
            sheet.text((x - text_width(text) / 2, top - LINE_HEIGHT), text, color=GRAY)
    labels = {}
    for number, (name, each) in enumerate(rows.items()):
        y = top + number * _ROW + (_ROW - _BAR) / 2
        sheet.text((MARGIN, y + 3), name)
        labels[name] = MARGIN, round(y), round(text_width(name)), _BAR
        for span in each:
            _draw_span(sheet, span, (left, y), styles)
    return Diagram(sheet.picture(), labels, [key.style.meaning for key in keys], notes)


def _draw_span(
    sheet: Sheet, span: Span, corner: tuple[float, float], styles: Mapping[str, Style]
) -> None:
    (start, end, map_, state, stop), (left, y) = span, corner
    x0, x1 = (left + minute / HOUR * _HOUR_WIDTH for minute in (start, end))
    sheet.shape(box(x0, y, x1 - x0, _BAR), styles[map_])
    if state != "there":
        middle = y + _BAR / 2
        sheet.line([(x0, middle), (x1, middle)], _WALKING if state == "walking" else _BLOCKED)
    elif text_width(stop) + 8 <= x1 - x0:
        sheet.text((x0 + 4, y + 3), stop)


def _color(index: int) -> Rgb:
    """Pale, so that text reads on it, and far in hue from those before it."""
    red, green, blue = colorsys.hls_to_rgb((0.33 + index * _GOLDEN_TURN) % 1, 0.8, 0.65)
    return round(red * 255), round(green * 255), round(blue * 255)
