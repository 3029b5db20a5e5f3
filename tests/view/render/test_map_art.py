"""A Tiled map's own tiles."""

import pytest
from PIL import Image

import overworld as ow
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.layers import SCENE_LAYERS
from overworld.view.render.map_art import MapArt
from overworld.view.render.renderer import Renderer

from support import run
from support.drawn_maps import (
    entities,
    entity,
    level,
    thing,
    things,
    tile_layer,
    tiled_properties,
    tiles,
    write_ldtk,
    write_tiled,
)


def test_a_tiled_map_is_drawn_with_its_own_tiles(tmp_path):
    red, blue = (255, 0, 0), (0, 0, 255)
    sheet = Image.new("RGB", (19, 10), red)
    sheet.paste(blue, (10, 1, 14, 9))
    sheet.save(tmp_path / "sheet.png")
    (tmp_path / "map.tmx").write_text(
        f"""<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="1" spacing="1"
          tilecount="2" columns="2"><image source="sheet.png" width="19" height="10"/></tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">2,{2 + 2**31}</data></layer>
        </map>"""
    )

    def quarters():
        canvas = ImageCanvas((32, 16))
        Renderer(ow.load(tmp_path / "map.tmx"), MapArt().around(SCENE_LAYERS)[:1]).render(
            canvas, Camera(16, 0, 0)
        )
        return [canvas.image.getpixel((x, 8)) for x in (4, 12, 20, 28)]

    assert quarters() == [blue, red, red, blue]
    (tmp_path / "sheet.png").write_text("no picture")
    assert not {red, blue} & set(quarters())


RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def write_sheet(folder):
    """Tiles 0 to 2 are red, green and blue. Tile 3 is white on its left, and red on its right."""
    sheet = Image.new("RGB", (32, 32), RED)
    for color, box in (
        (GREEN, (16, 0, 32, 16)),
        (BLUE, (0, 16, 16, 32)),
        (WHITE, (16, 16, 24, 32)),
    ):
        sheet.paste(color, box)
    sheet.save(folder / "sheet.png")


def painter(world):
    renderer = Renderer(world, MapArt().around(SCENE_LAYERS))

    def color_at(x, y):
        canvas = ImageCanvas((128, 128))
        renderer.render(canvas, Camera(16, 0, 0))
        return canvas.image.getpixel((x, y))

    return color_at


def tiled_world(folder, *layers, rules="", animation=()):
    write_sheet(folder)
    frames = [{"tileid": tile, "duration": lasts} for tile, lasts in animation]
    tileset = {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "sheet.png"}
    write_tiled(
        folder / "map.tmj",
        *layers,
        tilesets=[tileset | {"tiles": [{"id": 0, "animation": frames}]}],
    )
    (folder / "map.toml").write_text(f"[tiled]\nfile = 'map.tmj'\n{rules}")
    return ow.load(folder / "map.toml")


FLOOR, PEOPLE = tiles("Grass", "11/11"), things("People", thing(1, "player", (1, 1.2)))


@pytest.mark.parametrize(
    ("layers", "rules", "is_covered"),
    [
        ([FLOOR, PEOPLE, tiles("Leaves", "22/22")], "", True),
        ([FLOOR, tiles("Roofs", "22/22"), PEOPLE], "", True),
        ([FLOOR, tiles("Leaves", "22/22"), PEOPLE], "above = 'Leaves'", True),
        (
            [FLOOR, tiles("Leaves", "22/22", properties=tiled_properties({"above": True})), PEOPLE],
            "",
            True,
        ),
        ([FLOOR, tiles("Leaves", "22/22"), PEOPLE], "", False),
        ([PEOPLE, FLOOR, tiles("Leaves", "22/22")], "", False),
        ([FLOOR, PEOPLE, tiles("Roofs", "22/22")], "below = 'Roofs'", False),
    ],
)
def test_a_layer_covers_characters_where_the_map_means_it(tmp_path, layers, rules, is_covered):
    color_at = painter(tiled_world(tmp_path, *layers, rules=rules))
    assert (color_at(16, 16) == GREEN, color_at(1, 1)) == (is_covered, GREEN)


def test_tiles_are_animated_by_the_worlds_frames(tmp_path):
    world = tiled_world(tmp_path, FLOOR, animation=[(1, 100), (2, 200)])
    color_at, colors = painter(world), []
    for _ in range(7):
        colors.append(color_at(4, 4))
        run(world, 3)
    assert colors == [GREEN, GREEN, BLUE, BLUE, BLUE, BLUE, GREEN]


def test_ldtk_tiles_are_stacked_flipped_faded_and_off_the_grid(tmp_path):
    write_sheet(tmp_path)
    placed = [
        ((0, 0), 1),
        ((0, 0), 2),
        ((16, 0), 3, 1),
        ((37, 0), 1),
        ((64, 0), 0),
        ((64, 0), 2, 0, 0.5),
    ]
    layers = entities(entity("Player", (120, 120))), tile_layer("Art", placed, "AutoLayer")
    color_at = painter(ow.load(write_ldtk(tmp_path, level("A", *layers))))
    assert [color_at(x, 4) for x in (4, 20, 28, 52, 70)] == [BLUE, RED, WHITE, GREEN, (127, 0, 128)]
    assert color_at(36, 4) != GREEN
