"""The game's update rules, frame by frame and as plainly as they can be put.

It shares no code with the engine. Lines marked "choice" are listed in docs/bug-fables-rules.md.
"""

import math
from dataclasses import dataclass, field


@dataclass
class Scene:
    view: tuple[float, float]
    distance: float
    tilt: float
    limit_behavior: bool
    camera: tuple[float, float] = (0, 0)
    player: tuple[float, float] = (0, 0)
    player_states: set = field(default_factory=set)
    inside: str = ""
    pause: bool = False
    minipause: bool = False
    message: bool = False
    in_event: bool = False


@dataclass
class Npc:
    at: tuple[float, float]
    is_enemy: bool
    radius: float
    inside: str
    always_active: bool
    active_on_pause: bool
    active_in_events: bool
    dummy: bool
    walks: bool
    """Its behavior is one endless forced move."""
    states: set = field(default_factory=set)
    has_forced_behavior: bool = False
    age: int = 0
    in_range: bool = False
    force_move: bool = False
    touch_cooldown: int = 0


def viewport_position(npc, scene):
    """x and y run from 0 to 1 across the view, and z is the depth."""
    right, up = npc.at[0] - scene.camera[0], scene.camera[1] - npc.at[1]
    return 0.5 + right / scene.view[0], 0.5 + up / scene.view[1], scene.distance + up * scene.tilt


def is_active(npc, scene):
    if npc.always_active or "dead" in npc.states:  # choice: a death plays out anywhere
        return True
    x, y, z = viewport_position(npc, scene)
    in_camera = 0 <= x <= 1 and 0 <= y <= 1 and z >= 0
    if not in_camera or npc.inside != scene.inside:
        return False
    if npc.age < 50:
        return True
    if not scene.limit_behavior:
        return z < 25
    return z < 15 and (npc.force_move or 0.25 < x < 0.75)


def has_main_update(npc, scene):
    trapped = "trapped" in npc.states
    return (
        (npc.active_in_events and (scene.minipause or scene.in_event) and not trapped)
        or npc.active_on_pause
        or not (scene.pause or scene.minipause or scene.message or "dead" in npc.states or trapped)
    )


def refresh_range(npc, scene):
    if scene.in_event or scene.minipause:
        return
    in_range = math.dist(npc.at, scene.player) < npc.radius and npc.inside == scene.inside
    if not (in_range and npc.states & {"dizzy", "frozen"}):
        npc.in_range = in_range


def update(npc, scene):
    """One frame. Returns whether it is active, and which behavior runs, if any."""
    npc.age += 1
    if not is_active(npc, scene):
        npc.force_move = False
        return False, None
    if npc.dummy:
        return True, None
    npc.touch_cooldown = max(npc.touch_cooldown - 1, 0)
    if not has_main_update(npc, scene) or "trapped" in npc.states:
        return True, None
    refresh_range(npc, scene)  # choice: on each frame that it updates, and on no other
    if npc.states & {"dizzy", "frozen", "overridden", "dead"}:
        return True, None
    if not (npc.is_enemy or npc.always_active or viewport_position(npc, scene)[2] < 20):
        return True, None
    npc.force_move = npc.walks
    if npc.has_forced_behavior:  # choice: even while the player digs
        return True, "forced"
    if scene.player_states & {"digging", "invulnerable"}:
        return True, "default"
    return True, "near" if npc.in_range else "default"
