"""Records a running world into a GIF, with its HUD and dialogue."""

from overworld import World
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.gif import FRAMES_PER_IMAGE, Gif
from overworld.view.render.layers import SCENE_LAYERS, draw_interact_hint
from overworld.view.render.map_art import MapArt
from overworld.view.render.renderer import Renderer
from overworld.view.ui.dialogue import DialogueBox
from overworld.view.ui.hud import draw_hud

_SIZE = (768, 448)


class GifRecorder:
    def __init__(self, world: World, first_frame: int = 0) -> None:
        self._world, self._first_frame = world, first_frame
        self._gif, self._canvas = Gif(), ImageCanvas(_SIZE)
        self._painter = Renderer(
            world, [*MapArt().around(SCENE_LAYERS), draw_interact_hint, draw_hud, DialogueBox()]
        )

    def capture(self) -> None:
        """Call this after every frame. Frames before `first_frame` are left out."""
        frames = self._world.frame - self._first_frame
        if frames > 0 and frames % FRAMES_PER_IMAGE == 1:
            self._add()

    def finish(self) -> Gif:
        """Add an image of the last frame, and return the GIF."""
        self._add()
        return self._gif

    def _add(self) -> None:
        self._painter.render(self._canvas)
        self._gif.add(self._canvas.image)
