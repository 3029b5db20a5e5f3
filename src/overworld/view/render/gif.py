"""Collects images into an animated GIF."""

import io
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from overworld.core.files import write_atomically
from overworld.core.geometry.units import FRAME_RATE

FRAMES_PER_IMAGE = 3
"""GIF delays are in hundredths of a second, and three frames are exactly five of those."""
_MILLISECONDS = 1000 * FRAMES_PER_IMAGE // FRAME_RATE
_MOST_COLORS = 255
"""The last palette entry is transparent, for pixels that did not change."""
_MOST_COMMON = 80
_GAPS, _MOST_MISSED = (16, 48), (0.005, 0.0001)
"""A palette suits an image until these shares of it are drawn this far off: ground, and sprites."""
_SAMPLE_STEP = 4


class Gif:
    """Images share a palette for as long as it suits them, so that colors do not flicker."""

    def __init__(
        self, preview: Image.Image | None = None, milliseconds: int = _MILLISECONDS
    ) -> None:
        """A `preview` has the colors to come, and so spares changes of palette, which are large."""
        self._milliseconds = milliseconds
        self._images: list[Image.Image] = []
        self._palette = _palette_of(preview) if preview else None
        self._missed_at_first = np.zeros(len(_GAPS))

    @property
    def seconds(self) -> float:
        return len(self._images) * self._milliseconds / 1000

    def add(self, image: Image.Image) -> None:
        sample = image.resize(
            (math.ceil(image.width / _SAMPLE_STEP), math.ceil(image.height / _SAMPLE_STEP)),
            Image.Resampling.NEAREST,
        )
        allowed = self._missed_at_first + _MOST_MISSED
        if self._palette is None or any(_share_missed(sample, self._palette) > allowed):
            self._palette = _palette_of(image)
            self._missed_at_first = _share_missed(sample, self._palette)
        self._images.append(_in_palette(image, self._palette))

    def save(self, path: Path) -> None:
        first, *rest = self._images
        data, milliseconds = io.BytesIO(), self._milliseconds
        first.save(data, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
        write_atomically(path, data.getvalue())


def _palette_of(image: Image.Image) -> Image.Image:
    """The commonest colors, and a spread of the rest, so that a small sprite keeps its own."""
    counted = sorted(image.getcolors(image.width * image.height) or [], reverse=True)
    colors = np.array([color for _, color in counted], np.uint8)
    common, rest = np.split(colors, [_MOST_COMMON])
    chosen = common.ravel().tolist()
    if len(rest):
        spread = Image.fromarray(rest[None]).quantize(
            _MOST_COLORS - _MOST_COMMON, Image.Quantize.MAXCOVERAGE
        )
        chosen += spread.getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(chosen)
    return palette


def _in_palette(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _share_missed(image: Image.Image, palette: Image.Image) -> NDArray[np.float64]:
    drawn = _in_palette(image, palette).convert("RGB")
    red, green, blue = ImageChops.difference(image, drawn).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return np.array([sum(counts[gap:]) / sum(counts) for gap in _GAPS])
