"""Text and panels, rendered to images so that they look the same on every canvas."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from overworld.core.errors import printable
from overworld.view.art.palette import INK, PAPER
from overworld.view.render.canvas import Color

_LONGEST_LINE = 300


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=512)
def text_image(text: str, size: int, color: Color = PAPER) -> Image.Image:
    """One line of text on a transparent background."""
    text, font = printable(text[:_LONGEST_LINE]), _font(size)
    image = Image.new("RGBA", (int(font.getlength(text)) + 2, line_height(size)), (*color[:3], 0))
    ImageDraw.Draw(image).text((0, 0), text, color, font)
    return image


def line_height(size: int) -> int:
    return round(size * 1.35)


@lru_cache(maxsize=64)
def wrap_text(text: str, size: int, width: int) -> tuple[str, ...]:
    """Break text into lines of at most `width` pixels. A longer word is split."""
    font = _font(size)
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for letter in printable(paragraph):
            line += letter
            if len(line) > 1 and font.getlength(line) > width:
                head, _, tail = line.rpartition(" ")
                lines.append(head or line[:-1])
                line = tail if head else letter
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=64)
def panel(width: int, height: int, rim: int = 0) -> Image.Image:
    image = Image.new("RGBA", (width, height))
    box, radius = (0, 0, width - 1, height - 1), max(rim * 3, 4)
    ImageDraw.Draw(image).rounded_rectangle(box, radius, INK, PAPER if rim else None, rim)
    return image


@lru_cache(maxsize=256)
def label(text: str, size: int, color: Color = PAPER) -> Image.Image:
    """One line of text on a dark panel."""
    words, margin = text_image(text, size, color), size // 2
    image = panel(words.width + 2 * margin - 2, words.height + 2).copy()
    image.alpha_composite(words, (margin, 1))
    return image
