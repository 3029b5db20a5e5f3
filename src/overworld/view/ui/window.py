"""A world in a resizable window, played with a keyboard or a gamepad."""

from functools import partial

import msgspec
import pygame

from overworld import World
from overworld.core.geometry.units import FRAME_RATE
from overworld.view.render.layers import SCENE_LAYERS, draw_interact_hint
from overworld.view.render.pygame_canvas import PygameCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.ui.controls import Controls
from overworld.view.ui.dialogue import BATTLE_RESULTS, DialogueBox, prompt_of
from overworld.view.ui.display import HEADLESS_DRIVERS
from overworld.view.ui.hud import draw_hud, draw_key_hints
from overworld.world.replay import Rules, Turn

_HINT = "Arrows: walk    Shift: run    E: talk    Space: jump    F: strike    Esc: quit"
_SIZES = ((1152, 672), (768, 448))
_SMALLEST = (576, 336)
_MAX_REFRESH_RATE = 240
_MOST_CATCH_UP = 15
_ROUNDING = 1e-6


class Window:
    """`run` repeats `handle`, `update` and `draw`. Override them, or add to `renderer.layers`."""

    def __init__(
        self, world: World, title: str, rules: Rules | None = None, hint: str = _HINT
    ) -> None:
        self.world, self.rules = world, rules
        self.box = DialogueBox()
        hint_layer = partial(draw_key_hints, text=hint)
        self.renderer = Renderer(
            world, [*SCENE_LAYERS, draw_interact_hint, draw_hud, hint_layer, self.box]
        )
        self.is_open = True
        self.pace = 1
        """How many times as fast as real time the world runs."""
        self._frames_due = 0.0
        self._answer: int | None = None
        pygame.display.init()
        self.controls = Controls()
        room = pygame.display.get_desktop_sizes()[0]
        size = next((s for s in _SIZES if s[0] < room[0] and s[1] < room[1]), _SMALLEST)
        if pygame.display.get_driver() in HEADLESS_DRIVERS:
            size = _SIZES[0]
        self._window = pygame.Window(title, size, resizable=True)
        self._window.minimum_size = _SMALLEST

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def run(self) -> None:
        """Run until the window is closed."""
        clock = pygame.time.Clock()
        rate = min(max(pygame.display.get_desktop_refresh_rates()[0], 60), _MAX_REFRESH_RATE)
        try:
            while self.is_open:
                for event in pygame.event.get():
                    self.handle(event)
                self.update(clock.tick(rate) / 1000)
                self.draw()
        finally:
            self.close()

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()

    def handle(self, event: pygame.Event) -> None:
        is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if is_escape or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        action, prompt = self.controls.handle(event), prompt_of(self.world)
        if action == "jump" and prompt:
            self.controls.consume(action)
            action = self.controls.tap("interact")
        if action and prompt and prompt.choices:
            self.controls.consume(action)
            move = (action == "down") - (action == "up")
            self.box.selected = (self.box.selected + move) % len(prompt.choices)
            if action == "interact":
                self._answer = self.box.selected

    def update(self, dt: float) -> None:
        """Run the frames that fit in `dt` seconds. Drawing interpolates the remainder."""
        due = self._frames_due + dt * FRAME_RATE * self.pace
        frames = int(due + _ROUNDING)
        self._frames_due = due - frames
        for _ in range(min(frames, max(_MOST_CATCH_UP, self.pace))):
            self.step()
        self.renderer.inspector.draw_behind(min(1.0 - self._frames_due, 1.0))

    def step(self) -> None:
        """Run one frame."""
        self.next_turn().play(self.world, self.rules)

    def next_turn(self) -> Turn:
        turn, answer = self.controls.turn(self.world.y_up), self._answer
        if answer is None:
            return turn
        self._answer, self.box.selected = None, 0
        if self.world.battle:
            return msgspec.structs.replace(turn, battle=BATTLE_RESULTS[answer])
        return msgspec.structs.replace(turn, choose=answer)

    def draw(self) -> None:
        self.render(self.surface)
        self._window.flip()

    def render(self, surface: pygame.Surface) -> None:
        self.renderer.render(PygameCanvas(surface))
