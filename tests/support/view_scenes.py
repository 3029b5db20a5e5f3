"""Small worlds and images for the tests of the view."""

import numpy as np

import overworld as ow
from overworld.view.render.canvas import ImageCanvas

SIZE = (384, 224)


def picture(renderer, size=SIZE):
    canvas = ImageCanvas(size)
    renderer.render(canvas)
    return np.asarray(canvas.image).astype(int)


def room(tile=1, y_up=False):
    """12 by 7 tiles, with a wall from x = 6 to 7 and a guard who looks at it."""

    def at(x, y):
        return x * tile, (7 - y if y_up else y) * tile

    level = {"size": (12 * tile, 7 * tile), "walls": [(6 * tile, 0, tile, 7 * tile)]}
    world = ow.World(**level, tile_size=tile, y_up=y_up, player={"at": at(1, 1)})
    mind = {"sight": 5 * tile, "sight_angle": 90, "leash": 3 * tile}
    world.spawn("guard", type="enemy", at=at(4, 3), facing="right", mind=mind)
    world.spawn("crate", type="prop", at=at(9, 2), size=(2 * tile, tile), yaw=90)
    return world
