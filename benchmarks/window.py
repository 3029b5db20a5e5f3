"""A frame of the window, stepped and drawn off screen, with 3,000 entities on the map."""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path

import crowd_scene as rules
import numpy as np
import pygame
from crowd import Crowd
from harness import positive, show
from mixed import Mixed

import overworld as ow
from overworld.view.debug.level_window import LevelWindow
from overworld.view.ui.window import Window
from overworld.world.replay import Start

SETTLE = 90


def throng(count):
    """Wanderers with no minds, one to every three tiles."""
    side, dice = round((3 * count) ** 0.5), random.Random(1)
    world = ow.World(size=(side, side))
    tiles = dice.sample([(x + 0.5, y + 0.5) for x in range(side) for y in range(side)], count)
    world.spawn_many("villager", tiles, type="npc", behavior="wander")
    return world


def played(count, folder):
    """The window of `overworld play` on the crowd, with its overlay, panel and recording."""
    scene, level = rules.crowd_scene(count), Path(folder, "crowd.toml")
    rows = "\n".join(scene.rows)
    entities = "".join(f'{{ kind = "npc", at = {list(at)} }},\n' for at in scene.homes)
    level.write_text(
        f'map = """\n{rows}\n"""\nplayer.at = {list(scene.player)}\nentity = [\n{entities}]\n'
        '[kinds.npc]\ntype = "npc"\nbehavior = "wander"\nmind = { sight = 8 }'
    )
    return LevelWindow(Start(str(level)), print)


SCENES = {
    "crowd": lambda count, _: Window(Crowd(rules.crowd_scene(count)).world, "crowd"),
    "mixed": lambda count, _: Window(Mixed(rules.crowd_scene(count)).world, "mixed"),
    "throng": lambda count, _: Window(throng(count), "throng"),
    "play": played,
}


def measure(name, window, frames, pictures):
    times = []
    for _ in range(SETTLE + frames):
        began = time.thread_time()
        window.update(1 / 60)
        window.draw()
        times.append((time.thread_time() - began) * 1000)
    camera, size = window.renderer.camera(window.surface.get_size()), window.surface.get_size()
    shown = window.renderer.inspector.in_view((*camera.tile((0, 0)), *camera.tile(size)))
    if pictures:
        pygame.image.save(window.surface, f"{pictures}/{name}.png")
    window.close()
    return name, len(shown), *(f"{it:.1f}" for it in np.percentile(times[SETTLE:], (50, 99)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=positive, default=3000)
    parser.add_argument("--frames", type=positive, default=120)
    parser.add_argument("--pictures", metavar="FOLDER", help="also save each scene's last frame")
    options = parser.parse_args()
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    show(("scene", "in view", "median ms", "99th ms"))
    for name, make in SCENES.items():
        with tempfile.TemporaryDirectory() as folder:
            show(measure(name, make(options.count, folder), options.frames, options.pictures))
