"""The chart of how often and how soon the player is seen or caught, for each setting."""

import math
from collections.abc import Sequence

from PIL import Image

from overworld.sweeps.tables import OUTCOMES, Outcome, Tally, key_names, percent
from overworld.view.diagrams.fonts import LINE_HEIGHT, text_width, wrapped
from overworld.view.diagrams.geometry import box
from overworld.view.diagrams.page import FRAME, MARGIN, LegendEntry, heading, legend, round_step
from overworld.view.diagrams.sheet import BLACK, GRAY, Rgb, Sheet, Style

_COLORS: dict[Outcome, Rgb] = {
    "heard": (86, 160, 211),
    "seen": (230, 159, 0),
    "caught": (214, 69, 80),
}

_MOST_ROWS = 60
_MOST_DOTS = 200
_PANEL = 380
_GAP = 60
_LONGEST_LABEL = 240
_LANE = 17
_PADDING = 8
_CONFIDENCE_Z = 1.96
_RULE = Style("", (222, 226, 230), width=1)
_INTERVAL = Style("95% interval", BLACK, width=1)
_MEDIAN = Style("", BLACK, width=2)


def chart(rows: Sequence[Tally], title: str, remark: str) -> Image.Image:
    shown = rows[:_MOST_ROWS]
    outcomes = [m for m in OUTCOMES if m != "heard" or any(row.seconds(m) for row in shown)]
    labels = [_lines(", ".join(row.setting.values) or "as written", 2) for row in shown]
    corner = _lines(", ".join(key_names(rows)), 6)
    left = MARGIN + math.ceil(max(map(text_width, sum(labels, corner)))) + 2 * _PADDING
    right = left + _PANEL + _GAP
    width, row_height = right + _PANEL + 2 * MARGIN, len(outcomes) * _LANE + 2 * _PADDING

    notes = [remark, "A dot is the first time in one run. The upright stroke is their median."]
    if len(rows) > len(shown):
        notes.append(f"Only the first {len(shown)} of {len(rows):,} settings are drawn.")
    keys = [
        *(LegendEntry(Style(m, _COLORS[m], 255, 0), "area") for m in outcomes),
        LegendEntry(_INTERVAL),
    ]
    head, foot = heading(title, width - 2 * MARGIN), legend(keys, width - 2 * MARGIN, notes)
    top = MARGIN + head.size[1] + _PADDING + max(len(corner), 1) * LINE_HEIGHT + 4
    bottom = top + len(shown) * row_height
    page = Sheet((width, bottom + 2 * LINE_HEIGHT + foot.size[1] + 2 * MARGIN))
    page.paste(head, (MARGIN, MARGIN))
    page.paste(foot, (MARGIN, bottom + 2 * LINE_HEIGHT + MARGIN))

    latest = max((max(row.seconds(m), default=0) for row in shown for m in outcomes), default=0)
    step = round_step(max(latest, 1) / 6)
    steps = math.floor(max(latest, 1) / step) + 1
    shares, times = [f"{n * 25}%" for n in range(5)], [f"{n * step:g}" for n in range(steps + 1)]
    _panel(page, left, top, bottom, "How often", "share of runs", shares)
    _panel(page, right, top, bottom, "How soon", "seconds from the start", times)
    _label(page, corner, left, top - 4 - len(corner) * LINE_HEIGHT, GRAY)
    for number, (row, label) in enumerate(zip(shown, labels, strict=True)):
        y = top + number * row_height
        _label(page, label, left, y + (row_height - len(label) * LINE_HEIGHT) / 2, BLACK)
        for x in (left, right) if number else ():
            page.line([(x, y), (x + _PANEL, y)], _RULE)
        for lane, outcome in enumerate(outcomes):
            middle = y + _PADDING + (lane + 0.5) * _LANE
            _bar(page, row, outcome, left, middle)
            _dots(page, row, outcome, right, middle, _PANEL / (steps * step))
    return page.picture()


def interval(share: float, runs: int) -> tuple[float, float]:
    """Wilson's confidence interval, which is valid at 0% and 100% too."""
    spread = _CONFIDENCE_Z * _CONFIDENCE_Z / runs
    half = math.sqrt(spread * share * (1 - share) + spread * spread / 4)
    return (share + spread / 2 - half) / (1 + spread), (share + spread / 2 + half) / (1 + spread)


def _lines(text: str, most: int) -> list[str]:
    lines = wrapped(text[: most * _LONGEST_LABEL], _LONGEST_LABEL)
    return lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1]}..."]


def _label(page: Sheet, lines: list[str], edge: float, top: float, color: Rgb) -> None:
    for number, line in enumerate(lines):
        corner = edge - _PADDING - text_width(line), top + number * LINE_HEIGHT
        page.text(corner, line, color=color)


def _panel(
    page: Sheet, left: int, top: int, bottom: int, name: str, unit: str, ticks: list[str]
) -> None:
    for number, tick in enumerate(ticks):
        x = left + _PANEL * number / (len(ticks) - 1)
        page.line([(x, top), (x, bottom)], _RULE)
        page.text((x - text_width(tick) / 2, bottom + 4), tick, color=GRAY)
    page.shape(box(left, top, _PANEL, bottom - top), FRAME)
    page.text((left + (_PANEL - text_width(name)) / 2, top - LINE_HEIGHT - 4), name)
    page.text((left + (_PANEL - text_width(unit)) / 2, bottom + LINE_HEIGHT + 4), unit, color=GRAY)


def _bar(page: Sheet, row: Tally, outcome: Outcome, left: float, y: float) -> None:
    share, half = row.share(outcome), _LANE / 2 - 2
    if share:
        page.shape(
            box(left, y - half, share * _PANEL, 2 * half), Style("", _COLORS[outcome], 255, 0)
        )
    page.line([(left + end * _PANEL, y) for end in interval(share, len(row.runs))], _INTERVAL)
    page.text((left + _PANEL + 6, y - LINE_HEIGHT / 2 + 1), percent(share))


def _dots(page: Sheet, row: Tally, outcome: Outcome, left: float, y: float, scale: float) -> None:
    if (median := row.median(outcome)) is None:
        page.text((left + _PADDING, y - LINE_HEIGHT / 2 + 1), f"never {outcome}", color=GRAY)
        return
    seconds = sorted(row.seconds(outcome))
    for time in seconds[:: math.ceil(len(seconds) / _MOST_DOTS)]:
        page.sector((left + time * scale, y), 3.5, Style("", _COLORS[outcome], 130, 0))
    x = left + median * scale
    page.line([(x, y - _LANE / 2 + 1), (x, y + _LANE / 2 - 1)], _MEDIAN)
