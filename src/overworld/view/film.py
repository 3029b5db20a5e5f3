"""Collects pictures into an animated GIF."""

import io
import math
from pathlib import Path

from PIL import Image

from overworld.core.files import write_atomically
from overworld.core.geometry.units import FRAME_RATE
from overworld.view.canvas import PictureCanvas
from overworld.view.dialogue import DialogueBox
from overworld.view.hud import paint_hud
from overworld.view.painter import SCENE, Painter, paint_prompt
from overworld.view.tiled_art import TiledArt
from overworld.world.world import World

FRAMES_PER_PICTURE = 3
"""GIF counts in hundredths of a second, and three frames are a whole number of them."""

_SIZE = (768, 448)
_MOST_COLORS = 255
"""One more is left for "as in the picture before"."""
_PIXELS_OF_A_COMMON_COLOR = 100
_GAP_FOR_COMMON, _GAP_FOR_RARE = 4, 20


class Film:
    """All its pictures share one palette that only grows, so that nothing flickers."""

    def __init__(self) -> None:
        self._pictures: list[Image.Image] = []
        self._colors: list[tuple[int, ...]] = []
        self._offered: set[tuple[tuple[int, ...], bool]] = set()
        self._palette = Image.new("P", (1, 1))

    @property
    def seconds(self) -> float:
        return len(self._pictures) * FRAMES_PER_PICTURE / FRAME_RATE

    def add(self, image: Image.Image) -> None:
        known = len(self._colors)
        for count, color in sorted(image.getcolors(image.width * image.height) or [], reverse=True):
            if isinstance(color, tuple):
                self._offer(color, is_common=count >= _PIXELS_OF_A_COMMON_COLOR)
        if len(self._colors) > known:
            self._palette = Image.new("P", (1, 1))
            self._palette.putpalette([part for color in self._colors for part in color])
        self._pictures.append(image.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def save(self, path: Path) -> None:
        for picture in self._pictures:
            picture.putpalette(self._palette.getpalette() or [])
        first, *rest = self._pictures
        data, milliseconds = io.BytesIO(), 1000 * FRAMES_PER_PICTURE // FRAME_RATE
        first.save(data, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
        write_atomically(path, data.getvalue())

    def _offer(self, color: tuple[int, ...], is_common: bool) -> None:
        """The soft edges of letters would fill the palette, so a rare color must stand out."""
        if (color, is_common) in self._offered or len(self._colors) == _MOST_COLORS:
            return
        self._offered.add((color, is_common))
        gap = _GAP_FOR_COMMON if is_common else _GAP_FOR_RARE
        if all(math.dist(color, other) > gap for other in self._colors):
            self._colors.append(color)


class Filming:
    """Films a world as it runs, from a frame on."""

    def __init__(self, world: World, first_frame: int = 0) -> None:
        self._world, self._first_frame = world, first_frame
        self._film, self._canvas = Film(), PictureCanvas(_SIZE)
        self._painter = Painter(world, [TiledArt(), *SCENE, paint_prompt, paint_hud, DialogueBox()])

    def shoot(self) -> None:
        """Call it after every frame."""
        frames = self._world.frame - self._first_frame
        if frames > 0 and frames % FRAMES_PER_PICTURE == 1:
            self._add()

    def finish(self) -> Film:
        """With a last picture, of how things ended."""
        self._add()
        return self._film

    def _add(self) -> None:
        self._painter.paint(self._canvas)
        self._film.add(self._canvas.image)
