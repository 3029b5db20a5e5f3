"""Animated GIFs."""

from PIL import Image

from overworld.view.render.gif import Gif


def test_a_film_keeps_its_colors_and_its_pace(tmp_path):
    film, colors = Gif(), [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
    for color in colors:
        film.add(Image.new("RGB", (16, 16), color))
    film.save(tmp_path / "film.gif")
    with Image.open(tmp_path / "film.gif") as gif:
        for number, color in enumerate(colors):
            gif.seek(number)
            assert (gif.convert("RGB").getpixel((0, 0)), gif.info["duration"]) == (color, 50)
