"""Collects images into an animated GIF."""

import io
import math
from pathlib import Path

from PIL import Image

from overworld.core.files import write_atomically
from overworld.core.geometry.units import FRAME_RATE

FRAMES_PER_IMAGE = 3
"""GIF delays are in hundredths of a second, and three frames are exactly five of those."""
_MOST_COLORS = 255
"""The last palette entry is transparent, for pixels that did not change."""
_PIXELS_OF_A_COMMON_COLOR = 100
_GAP_FOR_COMMON, _GAP_FOR_RARE = 4, 20


class Gif:
    """All images share one palette, which only grows, so that colors do not flicker."""

    def __init__(self) -> None:
        self._images: list[Image.Image] = []
        self._colors: list[tuple[int, ...]] = []
        self._offered: set[tuple[tuple[int, ...], bool]] = set()
        self._palette = Image.new("P", (1, 1))

    @property
    def seconds(self) -> float:
        return len(self._images) * FRAMES_PER_IMAGE / FRAME_RATE

    def add(self, image: Image.Image) -> None:
        known = len(self._colors)
        for count, color in sorted(image.getcolors(image.width * image.height) or [], reverse=True):
            if isinstance(color, tuple):
                self._offer(color, is_common=count >= _PIXELS_OF_A_COMMON_COLOR)
        if len(self._colors) > known:
            self._palette = Image.new("P", (1, 1))
            self._palette.putpalette([part for color in self._colors for part in color])
        self._images.append(image.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def save(self, path: Path) -> None:
        for picture in self._images:
            picture.putpalette(self._palette.getpalette() or [])
        first, *rest = self._images
        data, milliseconds = io.BytesIO(), 1000 * FRAMES_PER_IMAGE // FRAME_RATE
        first.save(data, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
        write_atomically(path, data.getvalue())

    def _offer(self, color: tuple[int, ...], is_common: bool) -> None:
        """Add a color if it is distinct enough. Antialiased text would fill the palette."""
        if (color, is_common) in self._offered or len(self._colors) == _MOST_COLORS:
            return
        self._offered.add((color, is_common))
        gap = _GAP_FOR_COMMON if is_common else _GAP_FOR_RARE
        if all(math.dist(color, other) > gap for other in self._colors):
            self._colors.append(color)
