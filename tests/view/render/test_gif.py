"""Animated GIFs."""

import numpy as np
from PIL import Image, ImageChops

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


def test_a_scene_of_new_colors_gets_a_palette_of_its_own(tmp_path):
    ramp = Image.linear_gradient("L").resize((48, 48))
    black, film = Image.new("L", ramp.size), Gif()
    scenes = [
        Image.merge("RGB", bands)
        for bands in [(ramp, ramp.rotate(90), black), (black, ramp.rotate(90), ramp)]
    ]
    for scene in scenes:
        film.add(scene)
    film.save(tmp_path / "film.gif")
    with Image.open(tmp_path / "film.gif") as gif:
        for number, scene in enumerate(scenes):
            gif.seek(number)
            # 175 colors spread over a square of 256 lie about 20 apart.
            assert np.asarray(ImageChops.difference(gif.convert("RGB"), scene)).max() < 30
