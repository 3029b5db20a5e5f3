"""Draws each how-to's picture from the page's own code. Run it with `python run.py pictures`.

The picture is the first of these that the page has:

- A file named after the page, which one of its commands writes.
- The pygame window that its program opens.
- Its `world`, as its first Python block leaves it, drawn with the overlay.
"""

import contextlib
import io
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from overworld.view.debug import overlay
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.layers import SCENE_LAYERS, draw_cones
from overworld.view.render.renderer import Renderer
from overworld.view.ui.dialogue import DialogueBox

from contracts.test_docs import HOW_TOS, blocks_of, furnish, run_block
from support import ROOT

PIXELS_A_TILE = 48
FRAMES = {"horde": 190}
"""How long a page's program runs, if not for a second."""


def world_picture(world):
    scale = PIXELS_A_TILE / world.tile_size
    canvas = ImageCanvas(tuple(round(side * scale) for side in world.size))
    scene = [layer for layer in SCENE_LAYERS if layer is not draw_cones]
    layers = [*scene, overlay.draw_ranges, overlay.draw_states, DialogueBox()]
    Renderer(world, layers).render(canvas)
    return canvas.image


def screen_picture(screen):
    return Image.frombytes("RGB", screen.get_size(), pygame.image.tobytes(screen, "RGB"))


def picture_of(page):
    """Runs the page in the current folder."""
    names, picture, name = {}, None, Path(page).stem
    for block in blocks_of(page):
        run_block(block, page, names, frames=FRAMES.get(name, 60))
        if picture is None and "world" in names and "screen" not in names:
            picture = world_picture(names["world"])
    if Path(f"{name}.png").exists():
        return Image.open(f"{name}.png").convert("RGB")
    return picture or screen_picture(pygame.display.get_surface())


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for page in HOW_TOS:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            furnish(Path(folder))
            with contextlib.redirect_stdout(io.StringIO()):
                picture = picture_of(page)
        path = (ROOT / page).with_suffix(".png")
        picture.save(path, optimize=True)
        print(f"Wrote {path.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
