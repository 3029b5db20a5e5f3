"""The survey, the painter, the window and the demo."""

import math
from itertools import islice

import numpy as np
import pygame
import pytest
from PIL import Image

import overworld as ow
from overworld.demo import game
from overworld.demo.tour import tour
from overworld.view.canvas import Camera, PictureCanvas
from overworld.view.dialogue import DialogueBox
from overworld.view.film import Film
from overworld.view.lettering import lettered, wrapped
from overworld.view.painter import SCENE, Painter
from overworld.view.pilot import walk_to
from overworld.view.screen import SurfaceCanvas
from overworld.view.window import Window, has_display
from overworld.world.survey import Survey

from support import of_kind, real_file, run

SIZE = (384, 224)


def picture(painter, size=SIZE):
    canvas = PictureCanvas(size)
    painter.paint(canvas)
    return np.asarray(canvas.image).astype(int)


def room(tile=1, y_up=False):
    """12 by 7 tiles, with a wall from x = 6 to 7 and a guard who looks at it."""

    def at(x, y):
        return x * tile, (7 - y if y_up else y) * tile

    level = {"size": (12 * tile, 7 * tile), "walls": [(6 * tile, 0, tile, 7 * tile)]}
    world = ow.World(**level, tile_size=tile, y_up=y_up, player={"at": at(1, 1)})
    mind = {"sight": 5 * tile, "sight_angle": 90, "leash": 3 * tile}
    world.spawn("guard", type="enemy", at=at(4, 3), facing="right", mind=mind)
    world.spawn("crate", type="prop", at=at(9, 2), size=(2 * tile, tile), yaw=90)
    return world


def play(world, keys):
    events = []
    for pressed in islice(keys, 3600):
        events += (new := world.step(*pressed))
        game.rules(world, new)
    return events


def test_the_survey_measures_in_tiles():
    world = room(32, y_up=True)
    survey = Survey(world)
    apex, *rim = survey.cone(world["guard"])
    assert apex == (4, 3)
    assert [x for x, _ in rim] == pytest.approx([6] * len(rim))
    assert (rim[0][1], rim[-1][1]) == pytest.approx((1, 5))
    assert survey.leash(world["guard"]) == ([(4, 3)], 3)
    assert np.allclose(survey.box(world["crate"]), [(9.5, 1), (9.5, 3), (8.5, 3), (8.5, 1)])


def test_a_route_goes_round_the_wall_to_the_goal():
    world = ow.World(size=(12, 7), walls=[(6, 0, 1, 5)])
    patrol = {"type": "patrol", "route": [(9.5, 1.5)]}
    walker = world.spawn("walker", type="npc", at=(3.5, 1.5), behavior=patrol)
    run(world, 5)
    route = Survey(world).route(walker)
    assert (route[0], route[-1]) == (walker.pos, (9.5, 1.5))
    assert max(y for _, y in route) > 5


def test_units_do_not_change_the_picture():
    assert (picture(Painter(room())) == picture(Painter(room(32, y_up=True)))).all()


def test_painting_changes_nothing_and_follows_the_terrain():
    world = room()
    painter, before = Painter(world), world.state_hash()
    assert picture(painter)[176, 336].argmax() == "rgb".index("g")
    assert world.state_hash() == before
    world.set_terrain((10.5, 5.5), "water")
    assert picture(painter)[176, 336].argmax() == "rgb".index("b")


def test_both_canvases_show_the_same():
    world = game.begin()
    world.run_script("errand", "Baker")
    run(world, 1)
    painter, surface = Painter(world, [*SCENE, DialogueBox()]), pygame.Surface((768, 448))
    painter.paint(SurfaceCanvas(surface))
    gap = abs(pygame.surfarray.array3d(surface).swapaxes(0, 1) - picture(painter, (768, 448)))
    assert (gap.max(axis=2) > 4).mean() < 0.005


@pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")
@pytest.mark.parametrize(
    "name", ["entitydata/clean/1.bytes", "tiled/community-rpg/maps/main_map.json"]
)
def test_real_levels_show_their_player(name):
    world = ow.load(real_file(name))
    painter = Painter(world)
    x, y = painter.camera(SIZE).pixel(painter.survey.in_tiles(world.player.pos))
    assert (picture(painter) != picture(Painter(world, [])))[int(y), int(x)].any()


def test_the_camera_stops_at_the_maps_edge():
    camera = Camera.following((1, 99), (0, 0, 100, 100), (320, 160), 16)
    assert (camera.tile((0, 0)), camera.tile((320, 160))) == ((0, 90), (20, 100))


def test_wrapping_loses_no_letter():
    text = "A few words, and then " + "o" * 80
    lines = wrapped(text, 16, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(lettered(line, 16).width for line in lines) <= 122


def test_a_film_keeps_its_colors_and_its_pace(tmp_path):
    film, colors = Film(), [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
    for color in colors:
        film.add(Image.new("RGB", (16, 16), color))
    film.save(tmp_path / "film.gif")
    with Image.open(tmp_path / "film.gif") as gif:
        for number, color in enumerate(colors):
            gif.seek(number)
            assert (gif.convert("RGB").getpixel((0, 0)), gif.info["duration"]) == (color, 50)


def test_the_tour_shows_everything_and_the_game_can_be_finished():
    world = game.begin()
    events = play(world, tour(world))
    assert any("leash" in event.cause for event in of_kind(events, "alert_changed"))
    assert not of_kind(events, "fell") + of_kind(events, "attacked")
    assert world.flags["errand"]
    assert world.flags["found_jar"]
    world.player.pos = (6, 7)
    for goal in ("stairs up", "inner plate", "Baker"):
        play(world, walk_to(world, goal))
    assert "The end" in world.dialogue.text


def test_the_guard_sends_back_a_player_whom_he_catches():
    world = game.begin()
    world.player.pos = (20.5, 9)
    for _ in range(180):
        game.rules(world, world.step())
    assert world.dialogue.speaker == "Guard"
    assert world.player.pos[0] < 10


def test_the_window_walks_talks_and_answers():
    assert not has_display()
    world = game.begin()
    window = Window(world, "test")

    def press(key, seconds=0.0):
        window.handle(pygame.Event(pygame.KEYDOWN, key=key))
        window.update(seconds)
        window.handle(pygame.Event(pygame.KEYUP, key=key))
        window.update(0.05)
        window.draw()

    window.update(0.05)
    x, y = world.player.pos
    press(pygame.K_w, 0.2)
    assert math.dist(world.player.pos, (x, y - 1)) < 0.01
    world.run_script("errand", "Baker")
    window.update(0.05)
    press(pygame.K_DOWN)
    press(pygame.K_e)
    assert "crackers" in world.dialogue.text
    press(pygame.K_SPACE)
    assert world.dialogue is None
    press(pygame.K_ESCAPE)
    assert not window.is_open
    window.close()
