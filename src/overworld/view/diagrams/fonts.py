"""Chooses a font for a diagram's text, and measures and wraps the text."""

from functools import cache, lru_cache

from PIL import ImageFont

from overworld.core.errors import printable

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
TEXT_SIZE = 13
LINE_HEIGHT = 18

SUPERSAMPLING = 2
"""Pillow does not smooth edges, so everything is drawn this much larger and then reduced."""
_FONTS = (
    *("DejaVuSans.ttf", "arial.ttf", "Arial.ttf"),
    *("msgothic.ttc", "Arial Unicode.ttf", "NotoSansCJK-Regular.ttc"),
)
_NO_LETTER = "\U0010fffd"


def text_width(text: str, size: int = TEXT_SIZE) -> float:
    text, font = fit_font(text, size)
    return font.getlength(text) / SUPERSAMPLING


def wrapped(text: str, width: float, size: int = TEXT_SIZE) -> list[str]:
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if text_width(lines[-1], size) > width:
            head, _, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if head else [tail[:-1], letter]
    return lines


def is_legible(text: str) -> bool:
    """Whether an installed font has every character of the text."""
    return fit_font(text, TEXT_SIZE)[0] == printable(text)


@lru_cache(maxsize=4096)
def fit_font(text: str, size: int) -> tuple[str, Font]:
    """The font that covers most of a text, and the text with missing characters as `?`."""
    text = printable(text)
    font = max(_fonts(size), key=lambda font: sum(_has(font, letter) for letter in text))
    return "".join(letter if _has(font, letter) else "?" for letter in text), font


@cache
def _fonts(size: int) -> list[Font]:
    fonts: list[Font] = []
    for name in _FONTS:
        try:
            fonts.append(ImageFont.truetype(name, size * SUPERSAMPLING))
        except OSError:
            continue
    return [*fonts, ImageFont.load_default(size * SUPERSAMPLING)]


@lru_cache(maxsize=4096)
def _has(font: Font, letter: str) -> bool:
    return letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))
