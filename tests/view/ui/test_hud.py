"""The goal and the inventory."""

import pytest

import overworld as ow
from overworld.view.render.renderer import Renderer
from overworld.view.ui.dialogue import DialogueBox
from overworld.view.ui.hud import draw_hud, goal_of

from support import run
from support.view_scenes import picture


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
