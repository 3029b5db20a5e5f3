"""Turns keyboard and gamepad events into the player's input."""

from typing import get_args

import pygame
from pygame._sdl2 import controller

from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.states import Skill
from overworld.world.replay import Turn

SKILLS: tuple[Skill, ...] = get_args(Skill)

_KEYS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), "left"),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), "right"),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), "up"),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), "down"),
    **dict.fromkeys((pygame.K_e, pygame.K_RETURN, pygame.K_KP_ENTER), "interact"),
    **dict.fromkeys((pygame.K_LSHIFT, pygame.K_RSHIFT), "run"),
    pygame.K_SPACE: "jump",
    pygame.K_f: "ability",
    pygame.K_q: "next ability",
    **{pygame.K_1 + number: skill for number, skill in enumerate(SKILLS)},
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "interact",
    pygame.CONTROLLER_BUTTON_B: "jump",
    pygame.CONTROLLER_BUTTON_X: "ability",
    pygame.CONTROLLER_BUTTON_Y: "next ability",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "run",
}
_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_FULL_TILT, _DEAD_ZONE, _FLICK = 32767, 0.2, 0.6
_STICK_DIGITS = 2
"""The stick is rounded, or its jitter would make every frame of a replay differ."""


class Controls:
    def __init__(self) -> None:
        self.skill: Skill = SKILLS[0]
        """The ability that the ability key uses."""
        self._held: dict[tuple[str, int], str] = {}
        self._tapped: set[str] = set()
        """The actions pressed since the last frame, so that a very short press is not lost."""
        self._tilt = [0.0, 0.0]
        self._pads: list[controller.Controller] = []
        controller.init()

    @property
    def has_gamepad(self) -> bool:
        return bool(self._pads)

    def handle(self, event: pygame.Event) -> str | None:
        """Handle an event. Returns the action that it starts, if any."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press(("key", event.key), _KEYS.get(event.key))
            case pygame.CONTROLLERBUTTONDOWN:
                return self._press(("button", event.button), _BUTTONS.get(event.button))
            case pygame.KEYUP:
                self._held.pop(("key", event.key), None)
            case pygame.CONTROLLERBUTTONUP:
                self._held.pop(("button", event.button), None)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                axis, tilt = _AXES.index(event.axis), event.value / _FULL_TILT
                was, self._tilt[axis] = self._tilt[axis], tilt
                if axis and abs(was) < _FLICK <= abs(tilt):
                    return "down" if tilt > 0 else "up"
            case pygame.CONTROLLERDEVICEADDED | pygame.CONTROLLERDEVICEREMOVED:
                numbers = filter(controller.is_controller, range(controller.get_count()))
                self._pads = [controller.Controller(number) for number in numbers]
                self._held = {at: action for at, action in self._held.items() if at[0] == "key"}
                self._tilt = [0.0, 0.0]
        return None

    def tap(self, action: str) -> str:
        self._tapped.add(action)
        return action

    def consume(self, action: str) -> None:
        """Hide a press from the world, because a menu has used it."""
        self._tapped.discard(action)
        self._held = {at: held for at, held in self._held.items() if held != action}

    def turn(self, y_up: bool) -> Turn:
        """The input of the next frame."""
        tapped, self._tapped = self._tapped, set()
        down = tapped | {*self._held.values()}
        x, y = self._stick(down)
        return Turn(
            (x, 0.0 - y if y_up else y),
            # Only a new press counts: a held key would hide the next one.
            interact="interact" in tapped,
            run="run" in down,
            jump="jump" in tapped,
            ability=self.skill if "ability" in down else None,
        )

    def _press(self, source: tuple[str, int], action: str | None) -> str | None:
        if action == "next ability":
            self.skill = SKILLS[(SKILLS.index(self.skill) + 1) % len(SKILLS)]
        for skill in SKILLS:
            if action == skill:
                self.skill, action = skill, "ability"
        if action:
            self._held[source] = action
            self._tapped.add(action)
        return action

    def _stick(self, down: set[str]) -> XY:
        x, y = ("right" in down) - ("left" in down), ("down" in down) - ("up" in down)
        tilt = length(*self._tilt)
        if x or y or tilt <= _DEAD_ZONE:
            return float(x), float(y)
        share = min((tilt - _DEAD_ZONE) / (1 - _DEAD_ZONE), 1.0) / tilt
        across, along = (round(part * share, _STICK_DIGITS) for part in self._tilt)
        return across, along
