"""A diagram of one mind's senses, attack bands and leash, in metres, each at its own scale."""

from collections.abc import Collection, Sequence
from itertools import cycle
from typing import NamedTuple

from overworld.minds.mind import Mind
from overworld.view.diagrams import range_styles as ranges
from overworld.view.diagrams.fonts import LINE_HEIGHT
from overworld.view.diagrams.geometry import box, polar
from overworld.view.diagrams.labels import Labels
from overworld.view.diagrams.page import (
    FRAME,
    MARGIN,
    Diagram,
    LegendEntry,
    heading,
    legend,
    round_step,
)
from overworld.view.diagrams.sheet import BLACK, Sheet, Style

UNLIMITED = 999.0
"""A distance this large means "no limit". It is not drawn to scale."""

_SIDE = 460
_RIM = 44
_UP = 270.0
_LABEL_SIDES = (-35.0, 125.0, -125.0, 55.0, 175.0)
_BATTLE = Style("battle starts", (201, 42, 42), width=2, dashed=True)
_REENGAGE = Style("fights on within", (201, 42, 42), 30, 1, dashed=True)
_BANDS = {
    band: Style(f"{band} attacks", color, 22, 1)
    for band, color in (
        ("out", (73, 80, 87)),
        ("far", (11, 114, 133)),
        ("mid", (200, 110, 0)),
        ("near", (166, 30, 77)),
    )
}
_CHANGED_FILL = 20
_GUARD = Style("", BLACK, 255)


class _Range(NamedTuple):
    style: Style
    reach: float
    angle: float = 360.0
    out: float = 0.0
    """The distance from the panel's center to the range's center."""
    side: str = ""
    """Which of two minds has the range, if they differ in it."""

    @property
    def label(self) -> str:
        return f"{self.side}{self.style.meaning} {self.reach:g} m"

    @property
    def text(self) -> str:
        return f"{self.label}, {self.angle:g} degrees" if self.angle < 360 else self.label


_Panels = dict[str, list[_Range]]


def mind_diagram(mind: Mind, given: Collection[str], title: str, notes: Sequence[str]) -> Diagram:
    """`given` names the options that the source sets. The others are not drawn."""
    return _page(_panels(mind, given), title, notes)


def two_minds_diagram(
    a: Mind, b: Mind, given: Collection[str], title: str, notes: Sequence[str]
) -> Diagram:
    """One mind over the other. Where they differ, A is dashed and B is filled. The rest is thin."""
    old, new = _panels(a, given), _panels(b, given)
    panels: _Panels = {name: [] for name in old}
    for name, panel in panels.items():
        own, other = ({each.style: each for each in side[name]} for side in (old, new))
        for style in {**own, **other}:
            before, after = own.get(style), other.get(style)
            if before and before == after:
                panel.append(before._replace(style=style._replace(fill=0, width=0.7, dashed=False)))
                continue
            if before:
                dashed = style._replace(fill=0, width=2, dashed=True)
                panel.append(before._replace(style=dashed, side="A: "))
            if after:
                solid = style._replace(fill=style.fill or _CHANGED_FILL, width=2, dashed=False)
                panel.append(after._replace(style=solid, side="B: "))
    return _page(panels, title, ["A thin line is a range that both have.", *notes])


def _panels(mind: Mind, given: Collection[str]) -> _Panels:
    senses = [_Range(*sense) for sense in ranges.senses(mind)]
    battle = _given(mind, given, {**_BANDS, "battle_range": _BATTLE})
    leash = _given(mind, given, {"leash": ranges.LEASH, "soft_leash": ranges.SOFT_LEASH})
    if "reengage_range" in given and mind.soft_leash and mind.soft_leash < UNLIMITED:
        leash.append(_Range(_REENGAGE, mind.reengage_range, out=mind.soft_leash))
    return {
        "Senses, facing up": senses,
        "Battle, from the guard": battle,
        "Leash, from home": leash,
    }


def _page(panels: _Panels, title: str, notes: Sequence[str]) -> Diagram:
    width = len(panels) * (_SIDE + MARGIN) - MARGIN
    head, foot = heading(title, width), legend([], width, notes)
    keys = [[_key(each) for each in panel] for panel in panels.values()]
    legends = [legend(each, _SIDE) for each in keys]
    top = MARGIN + head.size[1] + LINE_HEIGHT + 10
    bottom = top + _SIDE + max(each.size[1] for each in legends) + MARGIN
    page = Sheet((width + 2 * MARGIN, bottom + foot.size[1] + MARGIN))
    page.paste(head, (MARGIN, MARGIN))
    page.paste(foot, (MARGIN, bottom))
    boxes = {}
    for number, (name, panel) in enumerate(panels.items()):
        left = MARGIN + number * (_SIDE + MARGIN)
        sheet, labels = _panel(panel)
        boxes.update(labels.draw((left, top)))
        page.paste(sheet, (left, top))
        page.paste(legends[number], (left, top + _SIDE + 10))
        page.shape(box(left, top, _SIDE, _SIDE), FRAME)
        page.text((left, top - LINE_HEIGHT - 2), name)
    meanings = [key.style.meaning for each in keys for key in each]
    return Diagram(page.picture(), boxes, meanings, list(notes))


def _given(mind: Mind, given: Collection[str], styles: dict[str, Style]) -> list[_Range]:
    return [_Range(style, getattr(mind, key)) for key, style in styles.items() if key in given]


def _key(each: _Range) -> LegendEntry:
    text = f"{each.text}: off the scale" if each.reach >= UNLIMITED else each.text
    return LegendEntry(each.style._replace(meaning=text), "area" if each.style.fill else "line")


def _panel(panel: list[_Range]) -> tuple[Sheet, Labels]:
    sheet, middle = Sheet((_SIDE, _SIDE)), (_SIDE / 2, _SIDE / 2)
    labels = Labels(sheet)
    panel = sorted((each for each in panel if each.reach and each.angle), key=lambda r: -r.reach)
    measured = [each for each in panel if each.reach < UNLIMITED]
    extent = max((each.out + each.reach for each in measured), default=10.0)
    scale = (_SIDE / 2 - _RIM) / extent
    for each in panel:
        center = polar(middle, each.out * scale, 0)
        radius = each.reach * scale if each.reach < UNLIMITED else sheet.far
        sheet.sector(center, radius, each.style, each.angle, _UP)
        sheet.sector(center, 2.5, _GUARD)
        labels.keep_clear(center, 14)
    sheet.sector(middle, 2.5, _GUARD)

    step = round_step(50 / scale)
    left, low = 12.0, _SIDE - 12.0
    right = left + step * scale
    sheet.line([(left, low - 5), (left, low), (right, low), (right, low - 5)], _GUARD)
    sheet.text((left + 5, low - LINE_HEIGHT - 2), f"{step:g} m")
    for x in range(int(left), int(right) + 10, 10):
        labels.keep_clear((x, low - 10), 14)

    for each, side in zip(measured, cycle(_LABEL_SIDES)):
        turn = side if each.angle >= 360 else side / 360 * each.angle
        anchor = polar(polar(middle, each.out * scale, 0), each.reach * scale, _UP + turn)
        sheet.sector(anchor, 2, Style("", each.style.color, 255))
        labels.keep_clear(anchor, 4)
        labels.place(each.label, anchor, each.style.color)
    if unlimited := [each.side + each.style.meaning for each in panel if each.reach >= UNLIMITED]:
        labels.place(f"off the scale: {', '.join(unlimited)}", (_SIDE, 0))
    return sheet, labels
