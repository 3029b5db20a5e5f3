"""A game for mypy to check. A line that ends in `# error: CODE` must be rejected with that code."""

from pathlib import Path
from typing import Any, assert_type

import numpy as np
import pygame

import overworld as ow


@ow.register("typed_sentry")
class Sentry(ow.Behavior):
    stride: ow.Distance = ow.Tiles(2)

    def plan(self, me: ow.Me, world: ow.Scene) -> ow.Plan:
        route = world.find_path(me.pos, me.home, walker=me)
        assert_type(route, ow.Route)
        if me.alert == "battle" or me.props["timid"] or me.sees("player"):
            me.facing = "left"
            return [ow.MoveTo(point) for point in route.points]
        if world.dialogue and world.dialogue.choices:
            world.choose(world.dialogue.choices[0])
        if me.definition.interaction and me.definition.interaction.available(me, world):
            me.definition.rewire(me, world)
        world.spawn(me.definition, at=me.pos)
        answers = [ow.Option("Yes", [ow.SetFlag("asked")], when={"not": "asked"})]
        return [
            ow.If("dawn", [ow.Wait(1)], (ow.Choice("Well?", answers),)),
            ow.If(["dusk", {"has": "key"}], [ow.Direct("cat", [ow.Face("up")])]),
        ]

    def stop(self, me: ow.Me, world: ow.Scene) -> None:
        print(me.propz)  # error: attr-defined
        world.step()  # error: attr-defined
        me.definition.rewire(me)  # error: call-arg
        me.run([ow.If("dawn", ["wait"])])  # error: list-item
        me.run([ow.Say(25)])  # error: arg-type


def play(level: dict[str, Any]) -> None:
    world = ow.World(size=(1280, 720), tile_size=32, walls=[pygame.Rect(0, 0, 8, 8)], seed=7)
    world = ow.World(**level)
    world = ow.World(sise=(1280, 720))  # error: call-arg
    world = ow.World(tile_size=[32])  # error: arg-type
    cat = world.spawn("cat", type="typed_cat", at=(1, 1), whiskers=12)
    Sentry().plan(cat, world)
    world.step(pygame.Vector2(1, 0))
    world.advance(0.1, [1, 0])
    cat.pos = np.array([1.0, 2.0])
    cat.pos = "home"  # error: assignment
    assert_type(cat.pos, tuple[float, float])
    cat.run(ow.Wait(1))
    world.set_terrain(pygame.Rect(0, 0, 8, 8), "wall")
    world.run_script(["Hello.", {"wait": 1}, {"clear": "dawn"}], cat)
    world.change_map(Path("yard.toml"))
    assert_type(world.dialogue, ow.Dialogue | None)
    assert_type(world.battle, ow.Battle | None)
    assert_type(world.interact_target, ow.Entity | ow.Tile | None)
    assert_type((world.flags, world.inventory), tuple[ow.Flags, ow.Inventory])
    assert_type(cat.definition, ow.EntityDef)
    assert_type(ow.OverworldError().problems[0], ow.Problem)
