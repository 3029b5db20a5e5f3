"""What the renderer draws for terrain, objects and states."""

import numpy as np
import pygame
import pytest

import overworld as ow
from overworld.demo import FIRST_MAP
from overworld.view.render.layers import SCENE_LAYERS
from overworld.view.render.pygame_canvas import PygameCanvas
from overworld.view.render.renderer import Renderer
from overworld.view.ui.dialogue import DialogueBox

from support import real_file, run
from support.view_scenes import SIZE, picture, room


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


def test_npcs_with_no_sprite_differ_by_name():
    def portrait(name):
        world = ow.World(size=(12, 7), player={"at": (1, 1)})
        world.spawn(name, type="npc", at=(6, 3))
        return picture(Renderer(world)).tobytes()

    assert len({portrait(name) for name in ("dog", "keeper", "chandler", "dog")}) == 3
