"""Which keys do what. The rest of the game sees only the names of actions."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import pygame

BINDINGS = {
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "up": (pygame.K_UP, pygame.K_w),
    "down": (pygame.K_DOWN, pygame.K_s),
    "run": (pygame.K_LSHIFT, pygame.K_RSHIFT),
    "use": (pygame.K_e, pygame.K_RETURN),
    "act": (pygame.K_SPACE,),
    "overlay": (pygame.K_F1,),
    "restart": (pygame.K_F2,),
    "save": (pygame.K_F5,),
    "load": (pygame.K_F9,),
    "quit": (pygame.K_ESCAPE,),
}


@dataclass(frozen=True)
class Controls:
    """One frame of input."""

    move: tuple[float, float] = (0, 0)
    pressed: Collection[str] = ()
    """The actions whose keys went down on this frame."""
    held: Collection[str] = ()


def read_controls(events: Iterable[pygame.Event]) -> Controls:
    down, pressed = pygame.key.get_pressed(), set[str]()
    for event in events:
        if event.type == pygame.QUIT:
            pressed.add("quit")
        elif event.type == pygame.KEYDOWN:
            pressed.update(name for name, keys in BINDINGS.items() if event.key in keys)
    # A tap can begin and end between two frames, so a press also counts as held.
    held = pressed | {n for n, keys in BINDINGS.items() if any(down[k] for k in keys)}
    move = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
    return Controls(move, pressed, held)
