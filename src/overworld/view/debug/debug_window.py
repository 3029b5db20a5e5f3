"""A window with debug tools: the overlay, an entity inspector and a time bar."""

import math
from collections.abc import Callable

import pygame

from overworld import Entity
from overworld.core.entity import PLAYER, MapObject
from overworld.core.errors import OverworldError
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.view.art.palette import FAINT, GOLD, PAPER
from overworld.view.debug import overlay, panels
from overworld.view.debug.panels import Row
from overworld.view.debug.timeline import Timeline
from overworld.view.render.camera import Camera
from overworld.view.render.context import Layer, RenderContext
from overworld.view.render.layers import SCENE_LAYERS, draw_interact_hint
from overworld.view.render.lighting import draw_cones
from overworld.view.render.map_art import EDGE, MapArt
from overworld.view.render.pygame_canvas import PygameCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.render.text import line_height
from overworld.view.ui.hud import draw_hud
from overworld.view.ui.window import Window
from overworld.world.replay import Recorder

_TOOL_KEYS = (
    ("Click", "Inspect an entity"),
    ("P", "Pause, or go on"),
    ("Comma, dot", "One frame back, or on"),
    ("Hold R", "Rewind (or drag the bar)"),
    ("T", "Faster, or real time again"),
    ("Wheel, + -", "Zoom"),
    ("Tab", "Overlay on or off"),
    ("H", "This panel on or off"),
    ("Esc", "Quit"),
)
_PAD_HELP = (
    "A: talk, B: jump, X: ability, Y: next ability, RB: run, LB: rewind, Start: pause,"
    " Back: overlay"
)
_PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_START: pygame.K_p,
    pygame.CONTROLLER_BUTTON_BACK: pygame.K_TAB,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: pygame.K_r,
}
_ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), -1),
}
_SCALES = (1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96)
_SMALLEST_FITTED_SCALE = 10
_PANEL_LETTERS = 21
_CLICK_TILES, _CLICK_PIXELS = 0.9, 12
_REWIND_SPEED = 2
_PACES = (1, 4, 16, 60)
_MOST_FRAMES_SOUGHT = 300
"""Per redraw, so that the window stays responsive during a long seek."""
_NOTICE_SECONDS = 4.0


class DebugWindow(Window):
    """The base of the level window and the replay window."""

    def __init__(self, recorder: Recorder, title: str, tell: Callable[[str], None]) -> None:
        """`tell` prints an error in the terminal."""
        super().__init__(recorder.world, f"{title} - overworld")
        self.is_paused, self.shows_overlay, self.shows_panel = False, True, True
        self.selected: str | None = None
        self.error_text = ""
        self._report_error = tell
        self._scale: float | None = None
        self._scroll = 0
        self._is_rewinding = self._is_dragging = False
        self._seek_target: float | None = None
        self._notice, self._notice_seconds = "", 0.0
        self._use_recorder(recorder)

    def _use_recorder(self, recorder: Recorder) -> None:
        self.timeline, self.world, self._art = Timeline(recorder), recorder.world, MapArt()
        scene = [layer for layer in SCENE_LAYERS if layer is not draw_cones]
        layers: list[Layer] = [
            *self._art.around(scene),
            self._draw_overlay,
            draw_interact_hint,
            draw_hud,
            self.box,
        ]
        self.renderer = Renderer(self.world, layers)
        self._seek_target, self._answer, self.box.selected = None, None, 0

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        scene, side, bar, _ = self._layout()
        match event.type:
            case pygame.KEYDOWN:
                self._press(event.key)
            case pygame.CONTROLLERBUTTONDOWN if event.button in _PAD_KEYS:
                self._press(_PAD_KEYS[event.button])
            case pygame.KEYUP if event.key == pygame.K_r:
                self._is_rewinding = False
            case pygame.CONTROLLERBUTTONUP if _PAD_KEYS.get(event.button) == pygame.K_r:
                self._is_rewinding = False
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._is_dragging = bar.collidepoint(event.pos)
                if scene.collidepoint(event.pos):
                    self._select(event.pos[0] - scene.x, event.pos[1] - scene.y)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._is_dragging = False
            case pygame.MOUSEWHEEL if side.collidepoint(pygame.mouse.get_pos()):
                self._scroll -= 3 * event.y
            case pygame.MOUSEWHEEL if event.y:
                self._zoom(event.y)
        if self._is_dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            first, last = self.timeline.first, self.timeline.last
            share = panels.share_at(event.pos[0], bar.width, self._text_size)
            self.is_paused, self._seek_target = True, first + share * (last - first)

    def _press(self, key: int) -> None:
        match key:
            case pygame.K_p:
                self.is_paused, self._seek_target = not self.is_paused, None
            case pygame.K_PERIOD if self.world.frame == self.timeline.last:
                self.is_paused = True
                self.step()
            case pygame.K_PERIOD | pygame.K_COMMA:
                self.is_paused = True
                self._seek(self.world.frame + (1 if key == pygame.K_PERIOD else -1))
            case pygame.K_r:
                self.is_paused = self._is_rewinding = True
            case pygame.K_t:
                self.pace = _PACES[(_PACES.index(self.pace) + 1) % len(_PACES)]
            case pygame.K_TAB if not pygame.key.get_mods() & pygame.KMOD_ALT:
                self.shows_overlay = not self.shows_overlay
            case pygame.K_h | pygame.K_F1:
                self.shows_panel = self.selected is not None or not self.shows_panel
                self.selected, self._scroll = None, 0
            case _ if key in _ZOOM_KEYS:
                self._zoom(_ZOOM_KEYS[key])

    def update(self, dt: float) -> None:
        self._notice_seconds -= dt
        if self._is_rewinding:
            now = self.world.frame if self._seek_target is None else self._seek_target
            self._seek_target = now - dt * FRAME_RATE * _REWIND_SPEED
        if self._seek_target is not None:
            goal = round(self._seek_target)
            self._seek(min(goal, self.world.frame + _MOST_FRAMES_SOUGHT))
            if not self._is_rewinding and self.world.frame >= goal:
                self._seek_target = None
        if self.is_paused:
            self.renderer.inspector.draw_behind(0.0)
        else:
            super().update(dt)

    def _seek(self, frame: int) -> None:
        """Go to a frame, and drop any dialogue answer that was chosen while paused."""
        self._answer, self.box.selected = None, 0
        self.timeline.seek(frame)

    def show_error(self, heading: str, error: OverworldError) -> None:
        self.error_text = f"{heading}\n{error}"
        for problem in error.problems:
            self._report_error(f"error: {problem}")

    def show_notice(self, notice: str) -> None:
        self._notice, self._notice_seconds = notice, _NOTICE_SECONDS

    def render(self, surface: pygame.Surface) -> None:
        scene, side, bar, banner = (PygameCanvas(surface.subsurface(r)) for r in self._layout())
        size, timeline = self._text_size, self.timeline
        self._art.shows_edges = self.shows_overlay
        self.renderer.render(scene, self._camera(scene.size))
        if self.shows_panel:
            rows = self._help() if self.selected is None else self._inspection(self.selected)
            self._scroll = panels.draw_rows(side, rows, size, self._scroll)
        if self.error_text:
            panels.draw_banner(banner, self._banner(), size)
        share = (self.world.frame - timeline.first) / max(timeline.last - timeline.first, 1)
        hints = ["H: keys", "P: go on" if self.is_paused else "P: pause", "Hold R: rewind"]
        panels.draw_bar(bar, share, self._status(), hints, size)

    def pixel_of(self, entity: Entity) -> XY:
        """An entity's position in the window."""
        scene = self._layout()[0]
        x, y = self._camera(scene.size).pixel(self.renderer.inspector.in_tiles(entity.draw_pos))
        return x + scene.x, y + scene.y

    @property
    def _text_size(self) -> int:
        return panels.panel_text_size(self.surface.get_size())

    def _banner(self) -> tuple[str, ...]:
        return panels.banner_lines(self.error_text, self._text_size, self.surface.get_size())

    def _layout(self) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect, pygame.Rect]:
        """The map, the side panel, the time bar and the banner. None covers another."""
        whole, size = self.surface.get_rect(), self._text_size
        top = len(self._banner()) * line_height(size) + size if self.error_text else 0
        bottom = whole.height - panels.bar_height(size)
        left = whole.width - _PANEL_LETTERS * size * self.shows_panel
        return (
            pygame.Rect(0, top, left, bottom - top).clip(whole),
            pygame.Rect(left, top, whole.width - left, bottom - top).clip(whole),
            pygame.Rect(0, bottom, whole.width, whole.height - bottom).clip(whole),
            pygame.Rect(0, 0, whole.width, top).clip(whole),
        )

    def _camera(self, size: tuple[int, int]) -> Camera:
        inspector = self.renderer.inspector
        bounds = inspector.bounds if inspector.is_bounded else None
        usual = self.renderer.camera(size)
        if self._scale is None:
            whole = Camera.fitting(bounds, size) if bounds else None
            return whole if whole and whole.scale >= _SMALLEST_FITTED_SCALE else usual
        return Camera.following(
            inspector.in_tiles(self.world.player.draw_pos), bounds, size, self._scale
        )

    def _zoom(self, way: int) -> None:
        now = self._camera(self._layout()[0].size).scale
        further = [scale for scale in _SCALES if (scale - now) * way > 0]
        self._scale = min(further, key=lambda scale: abs(scale - now), default=now)

    def _select(self, x: float, y: float) -> None:
        inspector, camera = self.renderer.inspector, self._camera(self._layout()[0].size)
        reach = max(_CLICK_TILES, _CLICK_PIXELS / camera.scale)
        x, y = camera.tile((x, y))

        def gap(entity: Entity) -> float:
            to_middle = math.dist(inspector.in_tiles(entity.draw_pos), (x, y))
            if not isinstance(entity.definition, MapObject):
                return to_middle
            xs, ys = zip(*inspector.box(entity), strict=True)
            is_inside = min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)
            return min(to_middle, reach) if is_inside else to_middle

        near = inspector.entities_in((x - reach, y - reach, x + reach, y + reach))
        found = min((entity for entity in near if gap(entity) <= reach), key=gap, default=None)
        self.selected, self._scroll = found.name if found else None, 0
        self.shows_panel |= found is not None

    def _draw_overlay(self, context: RenderContext) -> None:
        if self.shows_overlay:
            overlay.draw_ranges(context)
            overlay.draw_states(context)
        for entity in context.entities:
            if entity.name == self.selected:
                overlay.draw_outline(context, entity, GOLD)

    def _inspection(self, name: str) -> list[Row]:
        try:
            heading, *facts = self.world.explain(name).split("\n")
        except OverworldError:
            heading, facts = name, ["It is not on this map just now."]
        if name == PLAYER:
            owned = (f"{item} x{count}" for item, count in self.world.inventory.items())
            facts.append(f"owns: {', '.join(owned) or 'nothing'}")
            facts.append(f"flags set: {', '.join(self.world.flags) or 'none'}")
        rows = [Row(heading, GOLD), Row("")]
        for fact in facts:
            rows += [Row(fact.strip()), Row("")]
        return [*rows, Row("Click the ground for the keys.", FAINT)]

    def _keys(self) -> list[tuple[str, str]]:
        return list(_TOOL_KEYS)

    def _help(self) -> list[Row]:
        rows = [Row("Keys", FAINT), *(Row(text, PAPER, key) for key, text in self._keys())]
        if self.controls.has_gamepad:
            rows += [Row(""), Row("Gamepad", FAINT), Row(_PAD_HELP)]
        if self.shows_overlay:
            edges = [(EDGE, "Where the floor ends")] if self._art.is_drawn else []
            legend = (Row(text, PAPER, color) for color, text in (*overlay.LEGEND, *edges))
            rows += [Row(""), Row("Overlay", FAINT), *legend]
        return rows

    def _status(self) -> Row:
        frame, last = self.world.frame, self.timeline.last
        text = f"Frame {frame}" if frame == last else f"Frame {frame} of {last}"
        text += f"   {self.pace}x" if self.pace > 1 else ""
        if self._notice_seconds > 0:
            return Row(f"{self._notice}   {text}", GOLD)
        return Row(f"Paused   {text}", GOLD) if self.is_paused else Row(text)
