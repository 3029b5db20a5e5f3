"""A small life sim. The people, their days and their lines are in town.toml."""

from typing import ClassVar

from kit.game import Game
from kit.text import label


class MyGame(Game):
    title = "Town"
    level = "town.toml"
    hint = "Arrows: walk    E: talk or use"
    colors: ClassVar = {
        "town.toml": {"wall": "#b8664f"},
        "bakery.toml": {"floor": "#d2a86f", "wall": "#b8664f"},
    }

    def draw_scene(self) -> None:
        super().draw_scene()
        self.view.draw_darkness(self.world)

    def draw_hud(self) -> None:
        super().draw_hud()
        world, screen = self.world, self.screen
        if clock := world.clock:
            date = f"Day {clock.day}, {clock.weekday.title()} {clock.time}"
            label(screen, date, topright=(screen.width - 8, 8))
        goal = f"Bring Gran bread: {world.vars['hearts']} of 2"
        bag = [f"{world.item_name(item)} x{n}" for item, n in world.inventory.items()]
        label(screen, "\n".join([goal, *bag]), topleft=(8, 8))


if __name__ == "__main__":
    MyGame.main()
