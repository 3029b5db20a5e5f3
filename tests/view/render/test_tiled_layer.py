"""A Tiled map's own tiles."""

from PIL import Image

import overworld as ow
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.render.tiled_layer import TiledLayer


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
        Renderer(ow.load(tmp_path / "map.tmx"), [TiledLayer()]).render(canvas, Camera(16, 0, 0))
        return [canvas.image.getpixel((x, 8)) for x in (4, 12, 20, 28)]

    assert quarters() == [blue, red, red, blue]
    (tmp_path / "sheet.png").write_text("no picture")
    assert not {red, blue} & set(quarters())
