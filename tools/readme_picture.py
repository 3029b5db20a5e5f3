"""Makes the README's picture: the demo's village and its keep, played side by side."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

from PIL import Image

import overworld as ow
from overworld.demo import FIRST_MAP, tour
from overworld.view.art.palette import GOLD, INK
from overworld.view.debug.overlay import draw_searches
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.gif import Gif
from overworld.view.render.layers import SCENE_LAYERS, draw_status
from overworld.view.render.renderer import Renderer
from overworld.view.render.text import text_image
from overworld.world.replay import Turn

IMAGES, IMAGES_TO_A_PREVIEW = 120, 6
MILLISECONDS, VILLAGE_PACE, KEEP_PACE = 80, 7, 6
"""How long an image is shown, and how many frames each map runs meanwhile."""
SCALE, PANEL, GAP = 32, (480, 416), 8
TEXT_SIZE, CAPTION_HEIGHT, MARGIN = 18, 36, 10


def village() -> Iterator[Image.Image]:
    world = with_the_dog()
    world.player.pos, world["Biscuit"].pos = (6.5, 6.6), (5.7, 7.5)
    clock = world.clock
    assert clock is not None
    clock.skip_to("18:22")

    def caption() -> str:
        if world.holds({"between": ["18:22", "18:28"]}):
            return "Villagers keep hours"
        if world.holds({"between": ["18:28", "18:50"]}):
            return "They take turns on the bridge"
        return "They go home. The dog comes along"

    stroll = chain(tour.pause(9), tour.walk(world, (16.3, 6.3)))
    return panels(world, stroll, (4.75, 0.25), lambda: f"{clock.time}  {caption()}", VILLAGE_PACE)


def keep() -> Iterator[Image.Image]:
    world = with_the_dog()
    world.change_map("keep.toml")
    world.step()
    captions = {
        "found": "Seen! He calls the other guard",
        "search": "They share out the search, dot by dot",
        "caution": "Something is odd. Suspicion grows",
    }

    def caption() -> str:
        alerts = world["Guard"].alert, world["Corporal"].alert
        said = (text for alert, text in captions.items() if alert in alerts)
        return next(said, "Guards see as far as the light lets them")

    return panels(world, tour.keep(world), (1.25, 0.25), caption, KEEP_PACE)


def with_the_dog() -> ow.World:
    world = ow.load(FIRST_MAP)
    world.flags["errand"] = True
    world.step()
    return world


def panels(
    world: ow.World,
    turns: Iterator[Turn],
    corner: tuple[float, float],
    caption: Callable[[], str],
    pace: int,
) -> Iterator[Image.Image]:
    """Play the turns, and picture the map from `corner`, every `pace` frames."""
    layers = list(SCENE_LAYERS)
    layers.insert(layers.index(draw_status), draw_searches)
    renderer, canvas = Renderer(world, layers), ImageCanvas(PANEL)
    camera = Camera(SCALE, round(corner[0] * SCALE), round(corner[1] * SCALE))
    for frame, turn in enumerate(islice(chain(turns, repeat(Turn())), IMAGES * pace)):
        turn.play(world)
        if frame % pace == 0:
            renderer.render(canvas, camera)
            panel = Image.new("RGB", (PANEL[0], PANEL[1] + CAPTION_HEIGHT), INK)
            panel.paste(canvas.image, (0, CAPTION_HEIGHT))
            words = text_image(caption(), TEXT_SIZE, GOLD)
            panel.paste(words, (MARGIN, (CAPTION_HEIGHT - words.height) // 2), words)
            yield panel


def side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    width, height = images[0].size
    row = Image.new("RGB", ((width + GAP) * len(images) - GAP, height), INK)
    for number, image in enumerate(images):
        row.paste(image, (number * (width + GAP), 0))
    return row


def picture() -> Gif:
    images = [side_by_side(pair) for pair in zip(village(), keep(), strict=True)]
    film = Gif(side_by_side(images[::IMAGES_TO_A_PREVIEW]), MILLISECONDS)
    for image in images:
        film.add(image)
    return film


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the GIF to write")
    picture().save(parser.parse_args().output)
