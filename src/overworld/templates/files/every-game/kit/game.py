"""The loop: read the keys, advance the world, answer its events, draw."""

import sys
from pathlib import Path
from typing import ClassVar

import overworld as ow
import pygame
from overworld.view import draw_overlay

from kit.controls import Controls, read_controls
from kit.dialogue import DialogueBox, Line
from kit.text import GOLD, INK, label
from kit.view import TILE, View

FOLDER = Path(__file__).parents[1]
WINDOW = (960, 600)
FRAME_RATE = 60
NOTICE_SECONDS = 3


class Game:
    """Subclass it in main.py. Keep state in `world.memory`, and it is saved too."""

    title: ClassVar[str]
    level: ClassVar[str]
    hint: ClassVar[str]
    colors: ClassVar[dict[str, dict[str, str]]] = {}
    """For each map, the colors of its kinds of ground."""

    def __init__(self, save_file: Path = FOLDER / "game.save") -> None:
        pygame.init()
        pygame.display.set_caption(self.title)
        self.screen = pygame.display.set_mode(WINDOW)
        self.view, self.box = View(self.screen), DialogueBox()
        self.save_file = save_file
        self.shows_overlay = False
        self.notice, self.notice_left = "", 0.0
        self.world = self.new_world()
        self.enter_map()

    # --- What a game overrides ---

    def new_world(self) -> ow.World:
        return ow.load(FOLDER / self.level, tile_size=TILE)

    def enter_map(self) -> None:
        """Called at the start, on a change of map and after loading a save."""
        colors = self.colors.get(self.world.map_name, {})
        self.ground = self.view.paint_ground(self.world, colors)

    def advance(self, dt: float, controls: Controls, use: bool) -> list[ow.Event]:
        return self.world.advance(dt, controls.move, use, run="run" in controls.held)

    def on_event(self, event: ow.Event) -> None:
        match event:
            case ow.events.MapChanged():
                self.enter_map()
            case ow.events.SaveRequested() | ow.events.Signaled(signal="save"):
                self.save()
            case ow.events.Signaled(signal="ending"):
                self.end(event.details["text"])
            case ow.events.Said() if not self.world.dialogue:  # It has wait = false.
                self.notify(event.text)
            case ow.events.PickedUp() if event.item:
                self.notify(f"Got: {self.world.item_name(event.item)}")

    def line(self) -> Line | None:
        """What the dialogue box shows."""
        if (said := self.world.dialogue) is None:
            return None
        title = None
        if said.speaker and said.speaker in self.world:
            title = self.world[said.speaker].props.get("title")
        return Line(title, said.text, said.choices)

    def answer(self, number: int) -> None:
        self.world.choose(number)

    def draw_scene(self) -> None:
        self.screen.blit(self.ground, self.view.on_screen((0, 0)))
        self.view.draw_entities(self.world)

    def draw_hud(self) -> None:
        self.view.draw_emotes(self.world)
        if not self.box.line and (target := self.world.interact_target):
            x, y = self.view.on_screen(target.pos)
            label(self.screen, "E", 20, GOLD, midbottom=(x, y - TILE))
        if not self.box.line:
            keys = f"{self.hint}    F5: save    F9: load"
            label(self.screen, keys, 20, bottomleft=(8, self.screen.height - 8))

    # --- The loop ---

    @classmethod
    def main(cls) -> None:
        try:
            game = cls()
        except ow.OverworldError as error:
            sys.exit("\n".join(map(str, error.problems)))
        game.run()

    def run(self) -> None:
        clock = pygame.time.Clock()
        while "quit" not in (controls := read_controls(pygame.event.get())).pressed:
            self.update(clock.tick(FRAME_RATE) / 1000, controls)
            self.draw()
            pygame.display.flip()

    def update(self, dt: float, controls: Controls) -> None:
        self.notice_left -= dt
        self.shows_overlay ^= "overlay" in controls.pressed
        commands = {"save": self.save, "load": self.load, "restart": self.restart}
        for action, command in commands.items():
            if action in controls.pressed:
                command()
        if not self.ending:
            use = "use" in controls.pressed
            if line := self.box.line:
                answer = self.box.update(dt, controls)
                use = answer is not None and not line.choices
                if answer is not None and line.choices:
                    self.answer(answer)
            for event in self.advance(dt, controls, use):
                self.on_event(event)
        self.box.show(self.line())

    def draw(self) -> None:
        screen = self.screen
        screen.fill(INK)
        self.view.follow(self.world)
        self.draw_scene()
        if self.shows_overlay:
            draw_overlay(screen, self.world, self.view.camera.topleft)
        self.draw_hud()
        self.box.draw(screen)
        x, y = screen.get_rect().center
        if self.notice_left > 0:
            label(screen, self.notice, midtop=(x, 48))
        if self.ending:
            label(screen, self.ending, 48, GOLD, midbottom=(x, y))
            label(screen, "F2: new game    F9: load", midtop=(x, y + 8))

    def notify(self, text: str) -> None:
        self.notice, self.notice_left = text, NOTICE_SECONDS

    # --- Endings and saves ---

    @property
    def ending(self) -> str | None:
        return self.world.memory.get("ending")

    def end(self, text: str) -> None:
        self.world.memory["ending"] = text

    def restart(self) -> None:
        """This reads the level again, so it also shows your edits."""
        try:
            self.world = self.new_world()
        except ow.OverworldError as error:
            self.notify(str(error))
        else:
            self.resume("New game.")

    def save(self) -> None:
        if self.ending:  # It would replace the save that the player can go back to.
            return
        try:
            self.world.save(self.save_file)
        except ow.OverworldError as error:
            self.notify(f"Not saved: {error}")
        else:
            self.notify("Saved.")

    def load(self) -> None:
        if not self.save_file.exists():
            self.notify("There is no save yet.")
            return
        try:
            self.world.restore(self.save_file)
        except ow.OverworldError as error:
            self.notify(f"Not loaded: {error.problems[0].cause}")
        else:
            self.resume("Loaded.")

    def resume(self, notice: str) -> None:
        self.box.show(None)
        self.enter_map()
        self.notify(notice)
