"""A guard in an Arcade game that keeps its own physics, with y up.

Walk with the arrow keys. The lines marked `# +` are all that the guard adds.
"""

import arcade

import overworld as ow  # +

WALLS = [(288, 288, 32, 192), (128, 128, 192, 32)]  # left, bottom, width, height
SPEED = 160


class Game(arcade.Window):
    def __init__(self) -> None:
        super().__init__(640, 480, "A guard", antialiasing=False)
        self.background_color = arcade.color.DARK_OLIVE_GREEN
        self.keys: set[int] = set()
        self.walls = arcade.SpriteList()
        for x, y, w, h in WALLS:
            self.walls.append(
                arcade.SpriteSolidColor(w, h, x + w / 2, y + h / 2, arcade.color.GRAY)
            )
        self.hero = arcade.SpriteSolidColor(24, 24, 80, 384, arcade.color.SKY_BLUE)
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.walls)

        self.world = ow.World(size=(640, 480), tile_size=32, y_up=True, walls=WALLS)  # +
        mind = {"sight": 200, "hearing": 96, "leash": 280}  # +
        self.world.spawn("guard", type="enemy", at=(464, 208), behavior="wander", mind=mind)  # +

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.keys.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        keys, stride = self.keys, SPEED * min(delta_time, 0.1)
        self.hero.change_x = stride * ((arcade.key.RIGHT in keys) - (arcade.key.LEFT in keys))
        self.hero.change_y = stride * ((arcade.key.UP in keys) - (arcade.key.DOWN in keys))
        self.physics.update()

        self.world.player.moved_to(self.hero.position)  # +
        for event in self.world.advance(delta_time):  # +
            if event.kind == "attacked":  # +
                print(f"The {event.entity} hits you.")  # +

    def on_draw(self) -> None:
        self.clear()
        self.walls.draw()
        arcade.draw_sprite(self.hero)

        guard = self.world["guard"]  # +
        (x, y), (dx, dy) = guard.draw_pos, guard.facing  # +
        color = arcade.color.DARK_RED if guard.alert == "idle" else arcade.color.ORANGE  # +
        arcade.draw_circle_filled(x, y, guard.radius, color)  # +
        arcade.draw_line(x, y, x + 20 * dx, y + 20 * dy, arcade.color.WHITE, 2)  # +


if __name__ == "__main__":
    Game().run()
