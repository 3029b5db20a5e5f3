"""The survey, the painter and the window."""

import math

import numpy as np
import pygame
import pytest
from PIL import Image

import overworld as ow
from overworld.demo import FIRST_MAP
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import ImageCanvas
from overworld.view.render.gif import Gif
from overworld.view.render.layers import SCENE_LAYERS
from overworld.view.render.pygame_canvas import PygameCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.render.text import text_image, wrap_text
from overworld.view.ui.dialogue import DialogueBox
from overworld.view.ui.hud import draw_hud, goal_of
from overworld.view.ui.window import Window, has_display
from overworld.world.survey import Survey

from support import real_file, run

SIZE = (384, 224)


def picture(renderer, size=SIZE):
    canvas = ImageCanvas(size)
    renderer.render(canvas)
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


def test_the_survey_measures_in_tiles():
    world = room(32, y_up=True)
    inspector = Survey(world)
    apex, *rim = inspector.cone(world["guard"])
    assert apex == (4, 3)
    assert [x for x, _ in rim] == pytest.approx([6] * len(rim))
    assert (rim[0][1], rim[-1][1]) == pytest.approx((1, 5))
    assert inspector.leash(world["guard"]) == ([(4, 3)], 3)
    assert np.allclose(inspector.box(world["crate"]), [(9.5, 1), (9.5, 3), (8.5, 3), (8.5, 1)])


def test_a_route_goes_round_the_wall_to_the_goal():
    world = ow.World(size=(12, 7), walls=[(6, 0, 1, 5)])
    patrol = {"type": "patrol", "route": [(9.5, 1.5)]}
    walker = world.spawn("walker", type="npc", at=(3.5, 1.5), behavior=patrol)
    run(world, 5)
    route = Survey(world).route(walker)
    assert (route[0], route[-1]) == (walker.pos, (9.5, 1.5))
    assert max(y for _, y in route) > 5


def test_units_do_not_change_the_picture():
    assert (picture(Renderer(room())) == picture(Renderer(room(32, y_up=True)))).all()


def test_painting_changes_nothing_and_follows_the_terrain():
    world = room()
    renderer, before = Renderer(world), world.state_hash()
    assert picture(renderer)[176, 336].argmax() == "rgb".index("g")
    assert world.state_hash() == before
    world.set_terrain((10.5, 5.5), "water")
    assert picture(renderer)[176, 336].argmax() == "rgb".index("b")


def posed(**options):
    world = ow.World(size=(12, 7), player={"at": (1, 1)})
    world.spawn("bait", type="enemy", at=(1, 6))
    return world, world.spawn("it", at=(6, 4), **options)


NEEDS = {"exit": {"to": "village.toml"}, "boomerang": {"to": (9, 4)}, "projectile": {"to": (9, 4)}}
OBJECTS = [
    "pressure_plate",
    "door",
    "exit",
    "entrance",
    "platform",
    "unstable_platform",
    "logic_gate",
    "sliding_block",
    "switch",
    "ice_switch",
    "water_switch",
    "crank",
    "spring",
    "wind",
    "trigger",
    "switch_zone",
    "checkpoint",
    "camera_zone",
    "battle_zone",
    "music_zone",
    "save_point",
    "item",
    "grass",
    "dig_spot",
    "snare",
    "rock",
    "rolling_rock",
    "spawner",
    "drip",
    "ice_cube",
    "geyser",
    "prop",
    "projectile",
]


def test_no_two_object_types_look_alike():
    seen = {picture(Renderer(posed(type="prop", props={"look": "none"})[0])).tobytes(): "nothing"}
    for name in OBJECTS:
        world, it = posed(type=name, **NEEDS.get(name, {}))
        it.set_state("hidden", False)
        assert seen.setdefault(picture(Renderer(world)).tobytes(), name) == name


@pytest.mark.parametrize("name", ["pressure_plate", "switch", "crank", "logic_gate", "geyser"])
def test_on_and_off_differ(name):
    world, it = posed(type=name)
    before = picture(Renderer(world))
    it.on = not it.on
    assert (picture(Renderer(world)) != before).any()


def test_no_two_states_look_alike():
    states = [
        "dizzy",
        "frozen",
        "digging",
        "shielded",
        "attacking",
        "disguised",
        "asleep",
        "hidden",
    ]
    seen = set()
    for state in [*states, "dead", "emoting", "well"]:
        world, it = posed(type="npc", death="ko")
        if state in states:
            it.set_state(state)
        elif state == "dead":
            world.kill(it)
        elif state == "emoting":
            it.show_emote("!")
        seen.add(picture(Renderer(world)).tobytes())
    assert len(seen) == len(states) + 3


def test_a_jumper_rises_and_its_shadow_stays():
    world, it = posed(type="npc")
    bare = picture(Renderer(world, []))[:, 160:224]

    def rows():
        return np.flatnonzero((picture(Renderer(world))[:, 160:224] != bare).any(axis=(1, 2)))

    standing = rows()
    it.jump(10)
    run(world, 15)
    assert rows()[0] < standing[0] - 16
    assert rows()[-1] == standing[-1]


def test_a_legend_dresses_its_tiles():
    def drawn(**look):
        world = ow.World(map="...\n.T.\n...", legend={"T": look}, player={"at": (0.5, 0.5)})
        return picture(Renderer(world), (96, 96))[48, 48]

    assert drawn(kind="wall").argmax() == "rgb".index("b")
    assert drawn(kind="wall", look="bush").argmax() == "rgb".index("g")
    assert drawn(look="carpet").argmax() == "rgb".index("r")
    assert (drawn(kind="wall", look="the game's own") == drawn(kind="wall")).all()


@pytest.mark.parametrize(
    ("goals", "shown"),
    [
        ([{"text": "A"}, {"text": "B", "when": {"not": "x"}}, {"text": "C", "when": "x"}], "B"),
        ([{"text": "A", "when": {"nott": "x"}}], "props.goals: "),
        (7, ""),
        ([None, {}], ""),
    ],
)
def test_the_goal_is_the_last_that_applies(goals, shown):
    world = ow.World(size=(12, 7), player={"props": {"goals": goals}})
    assert (goal_of(world) or "").startswith(shown)
    is_drawn = (picture(Renderer(world, [draw_hud])) != picture(Renderer(world, []))).any()
    assert is_drawn == bool(shown)


def test_both_canvases_show_the_same():
    world = ow.load(FIRST_MAP)
    world.run_script("errand", "Baker")
    run(world, 1)
    renderer, surface = Renderer(world, [*SCENE_LAYERS, DialogueBox()]), pygame.Surface((768, 448))
    renderer.render(PygameCanvas(surface))
    gap = abs(pygame.surfarray.array3d(surface).swapaxes(0, 1) - picture(renderer, (768, 448)))
    assert (gap.max(axis=2) > 4).mean() < 0.005


@pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")
@pytest.mark.parametrize(
    "name", ["entitydata/clean/1.bytes", "tiled/community-rpg/maps/main_map.json"]
)
def test_real_levels_show_their_player(name):
    world = ow.load(real_file(name))
    renderer = Renderer(world)
    x, y = renderer.camera(SIZE).pixel(renderer.inspector.in_tiles(world.player.pos))
    assert (picture(renderer) != picture(Renderer(world, [])))[int(y), int(x)].any()


def test_the_camera_stops_at_the_maps_edge():
    camera = Camera.following((1, 99), (0, 0, 100, 100), (320, 160), 16)
    assert (camera.tile((0, 0)), camera.tile((320, 160))) == ((0, 90), (20, 100))


def test_wrapping_loses_no_letter():
    text = "A few words, and then " + "o" * 80
    lines = wrap_text(text, 16, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_image(line, 16).width for line in lines) <= 122


def test_a_film_keeps_its_colors_and_its_pace(tmp_path):
    film, colors = Gif(), [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
    for color in colors:
        film.add(Image.new("RGB", (16, 16), color))
    film.save(tmp_path / "film.gif")
    with Image.open(tmp_path / "film.gif") as gif:
        for number, color in enumerate(colors):
            gif.seek(number)
            assert (gif.convert("RGB").getpixel((0, 0)), gif.info["duration"]) == (color, 50)


def test_the_window_walks_talks_and_answers():
    assert not has_display()
    world = ow.load(FIRST_MAP)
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


@pytest.mark.parametrize("y", [0.5, 6.5])
def test_the_dialogue_box_leaves_the_inventory_in_view(y):
    player = {"at": (6, y), "inventory": {"a long brass key": 2}}
    world = ow.World(size=(12, 7), player=player, scripts={"hello": ["Hello."]})
    world.run_script("hello")
    run(world, 1)
    bare = picture(Renderer(world, []))
    hud, box = ((picture(Renderer(world, [it])) != bare).any(2) for it in (draw_hud, DialogueBox()))
    assert hud.any()
    assert box.any()
    assert not (hud & box).any()


def test_npcs_with_no_sprite_differ_by_name():
    def portrait(name):
        world = ow.World(size=(12, 7), player={"at": (1, 1)})
        world.spawn(name, type="npc", at=(6, 3))
        return picture(Renderer(world)).tobytes()

    assert len({portrait(name) for name in ("dog", "keeper", "chandler", "dog")}) == 3
